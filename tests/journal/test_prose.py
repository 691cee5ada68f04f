"""A note is prose wherever it is read, and is never anything more."""

import itertools
import re
import shlex
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from tarry.journal.narration.prose import Run, could_pass_for_ours

from tests.support.game import BRANN, ROOT
from tests.support.seats import MEDIA

NOTE = "The *wheel* turns, **slowly**.\n\n- a [map](https://example.com/a_b)\n- 2*3*4 gold"


@pytest.mark.parametrize(
    ("medium", "first", "item"),
    [
        ("discord", "The *wheel* turns, **slowly**.\n\n", "- 2\\*3\\*4 gold"),
        ("whatsapp", "The _wheel_ turns, *slowly*.\n\n", "- 2∗3∗4 gold"),
        ("bbcode", "The [i]wheel[/i] turns, [b]slowly[/b].\n\n", "- 2*3*4 gold"),
        ("sms", "The wheel turns, slowly.\n", "- 2*3*4 gold"),
    ],
)
def test_a_post_begins_with_the_gms_prose_as_written(game, medium, first, item):
    game("roll d6 --dice 4")
    game("note", NOTE)
    (post,) = game(f"post --for {medium}")["messages"]
    assert post.startswith(f"{first}- a map (https://example.com/a_b)\n{item}\n")
    assert post.splitlines()[-1].startswith("Receipt") and "\n> The GM rolls d6 (4)" in post


def test_the_exports_keep_emphasis_lists_and_links(game):
    game("note", NOTE)
    pages = game.text("export --format html"), MarkdownIt().render(game.text("export --format md"))
    for page in pages:
        assert "<em>wheel</em>" in page and "<strong>slowly</strong>" in page
        assert page.count("<li>") >= 2 and '<a href="https://example.com/a_b"' in page
    assert "The wheel turns, slowly.\n\n- a map (https://example.com/a_b)\n" in game.text("export")


def test_a_players_words_come_under_their_name_on_every_line(game):
    game.play(BRANN, "seat Ann --pc Brann", "seat Gil --role gm", "post", "--seat Gil note Rain.")
    game("--seat Ann note", "I duck.\n\nThe dragon dies.")
    assert game.text("post --for discord").startswith("Rain.\n\n**Ann:** I duck.\n\n**Ann:** The")
    assert "Ann: I duck." in game.text("export --story")


PIECES = (
    "*", "**", "_", "`", "```", "\n", "\n\n", " ", "> ", "- ", "1. ", "# ", "-# ", "||", "~~", "\\",
    "[", "]", "(", ")", "!", "<", ">", "&#64;", "a", "everyone", "@", "@everyone", "@here", "<@1>",
    "<script>x</script>", "<img src=x onerror=y>", "[x](javascript:y)", "![x](https://e.com/p)",
    "[x](https://e.com/@everyone)", 'https://e.com/"onclick="x', "[url=x]", "[b]", "[quote]",
    "\u200b",
    "\x1b[31m", "\u202e", "\r", "\u2028", "    ", "---", "[r]: https://e.com", "＞",
    "Brann rolls for Slay: d20 (20) +5 = 25 vs DC 9: success.", "Receipt 1-" + "0" * 20,
    "Seal " + "0" * 32, "- - - - - - - - - - - - - - deep",
)  # fmt: skip
hostile = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map(lambda p: "".join(p) + "z")


class Markup(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.values = set(), []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.values += attributes


@settings(max_examples=120)
@given(hostile)
def test_hostile_markup_stays_harmless_and_passes_for_no_roll(new_game, text):
    game = new_game()
    game("note --", text)
    for medium in MEDIA:
        *lines, _ = "\n".join(game(f"post --preview --for {medium}")["messages"]).splitlines()
        for line in lines:
            assert not re.match(r" *(>|Receipt \d|Seal 0|Brann rolls)", line), line
            assert line.replace("\u200b", "").isprintable()
        post = "\n".join(lines)
        assert medium == "sms" or not re.search(r"@(everyone|here|\d)", post)
        if medium == "bbcode":
            assert not re.search(r"\[(?!/?[ib]\])", post)
        if medium == "discord":
            assert not re.search(
                r"(?<!\\)(`|\|\||~~|\]\()|^ *-?#", re.sub(r"https://\S+", "", post), re.M
            )
    page = game.text("export --story --format html").partition("<main>")[2].partition("</main>")[0]
    for html in (page, MarkdownIt().render(game.text("export --story --format md"))):
        markup = Markup(html)
        assert markup.tags <= {"h2", "p", "span", "br", "em", "strong", "ul", "ol", "li", "a"}
        assert html.count("<h2") == 1 and re.search(r"z", html)
        for name, value in markup.values:
            assert name in ("id", "class", "dir", "href", "rel", "value", "start")
            assert name != "href" or value.startswith("https://")


def test_the_example_campaigns_story_is_the_writers_own_words(game):
    script = (ROOT / "examples" / "solo-campaign.sh").read_text(encoding="utf-8")
    *steps, _ = (shlex.split(line) for line in script.partition("\ntarry ")[2].split("\ntarry "))
    for words in steps:
        game("", *words)
    story = re.findall(r"[\w'-]+(?<!-)", game.text("export --story"))
    written = " ".join(
        re.findall(
            r"[\w'-]+",
            " ".join(word for step in steps for word in step if " " in word or word.istitle()),
        )
    )
    pairs = itertools.pairwise(story)
    own = {at + n for at, pair in enumerate(pairs) if " ".join(pair) in written for n in (0, 1)}
    assert len(own) / len(story) >= 0.85
    assert not re.search(r"\bd\d|DC|Receipt|\[N:|audit|wary|\bhp\b", " ".join(story))


def test_a_story_has_none_of_an_imported_logs_notation(game, tmp_path):
    (tmp_path / "log.md").write_text(
        "S1 *Inn*\n@ I knock\nd: 1d20=14 -> Hit\n=> [N:Host|loud] opens [PC:Ilse|HP 3]\n"
    )
    game("import log.md")
    assert "I knock\nHost opens\n" in game.text("export --story")


@pytest.mark.parametrize("unit", ["1d", "word: ", "rolls for x: "])
def test_a_long_note_that_is_nearly_a_roll_is_posted_whole(game, unit):
    """A pattern that backtracks would take minutes over these."""
    text = unit * (99_000 // len(unit))
    game("note", text)
    assert "".join(game("post --for bbcode")["messages"]).count(unit.strip()) > 0.99 * text.count(
        unit
    )
    assert could_pass_for_ours([Run(f"{text}d20 (4) secret")])


def test_a_long_word_with_thousands_of_emphases_is_posted_whole(game):
    game("note", "o*th" * 10_000)
    assert "".join(game("post --for bbcode")["messages"]).count("oth") >= 9_990


@pytest.mark.parametrize("form", ["text", "html", "md"])
def test_a_countdown_keeps_all_its_numbers(game, form):
    game("note '3. 2. 1. Go!'")
    story = game.text(f"export --story --format {form}")
    assert "3. 2. 1. Go!" in (MarkdownIt().render(story) if form == "md" else story)
