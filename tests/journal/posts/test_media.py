import re
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tarry.journal.narration.prose import Run
from tarry.journal.posts.lines import PostLine
from tarry.journal.posts.media import MEDIA, messages

LINKS = (
    "https://example.com/my_map",
    "https://example.com/@gm",
    "http://example.com:8080/~gm/a_b_c?x=1&y=*#top:left:up",
    "https://example.com/wiki/Orc_(folk)",
    "https://example.com/wiki/Sword–board",
    "https://example.com/watch?v=ends_",
)
every_medium = pytest.mark.parametrize("medium", MEDIA)


def split(line, medium):
    return messages([PostLine([Run(line)])], medium)


def sent(medium, line):
    (message,) = split(line, MEDIA[medium])
    return message


@every_medium
@pytest.mark.parametrize("link", LINKS)
def test_a_link_in_a_note_is_posted_as_typed(game, medium, link):
    game("note", f"See {link} now")
    assert f"See {link} now\n" in game.text("post --for", medium)


@every_medium
@pytest.mark.parametrize(
    "form", ["*{}*", "_{}_", "[{}]", "<{}>", "`{}`", "||{}||", "[url={}]map[/url]", "[url]{}[/url]",
             "({}).", "“{}”", "[map]({})", "{}—there"],
)  # fmt: skip
def test_a_link_takes_in_none_of_the_marks_around_it(medium, form):
    link = re.search(r"https://\S+", sent(medium, form.format(LINKS[0])))[0]
    assert link.rstrip(".)\"'") == LINKS[0]


def test_discord_would_take_an_exclamation_mark_into_a_link():
    assert sent("discord", f"{LINKS[0]}!") == f"{LINKS[0]} !"
    assert sent("sms", f"{LINKS[0]}!") == f"{LINKS[0]}!"


@pytest.mark.parametrize("medium", ["discord", "whatsapp", "bbcode"])
@pytest.mark.parametrize("path", ["@everyone", "a@here", "@all", "a,@gm"])
def test_a_link_pings_nobody_and_keeps_its_address(medium, path):
    link, mention = sent(medium, f"https://example.com/{path} @gm").split()
    assert "@" not in link
    assert unquote(link) == f"https://example.com/{path}"
    assert mention == "@\u200bgm"


@pytest.mark.parametrize(
    ("medium", "path", "safe"),
    [("bbcode", "?a[b]=1", "?a%5Bb%5D=1"), ("whatsapp", "_map_/", "%5Fmap_/"),
     ("discord", "a||b", "a%7C%7Cb")],
)  # fmt: skip
def test_markup_inside_a_link_is_percent_encoded(medium, path, safe):
    assert sent(medium, f"https://example.com/{path}") == f"https://example.com/{safe}"


@pytest.mark.parametrize("medium", ["sms", "whatsapp", "bbcode"])
@pytest.mark.parametrize(
    "link", ["www.example.com/my_map", "example.com/@gm", "the_gm@example.com"]
)
def test_phones_and_forums_need_no_scheme(medium, link):
    assert sent(medium, f"See {link}.") == f"See {link}."


@every_medium
@pytest.mark.parametrize("lead", ["", "x" * 300 + " ", "word " * 150])
def test_a_link_that_fits_a_message_is_never_split(medium, lead):
    link = "https://example.com/" + "a" * (MEDIA[medium].limit - 40)
    found = split(f"{lead}{link} {'*_' * 200}", MEDIA[medium])
    assert any(link in message for message in found)


@pytest.mark.parametrize(
    ("letter", "pair", "part"), [("a", "€", 153), ("a", "[", 153), ("ł", "🐉", 67)]
)
def test_a_two_unit_character_is_never_split_across_segments(letter, pair, part):
    def count(before):
        return len(split(letter * before + pair + letter * (10 * part - before - 2), sms))

    sms = MEDIA["sms"]
    assert [count(part - 2), count(part - 1), count(part)] == [1, 2, 1]


@pytest.mark.parametrize(("pair", "most"), [("€", 760), ("🐉", 330)])
def test_ten_segments_hold_only_whole_pairs(pair, most):
    assert [len(split(pair * n, MEDIA["sms"])) for n in (most, most + 1)] == [1, 2]


@every_medium
@given(st.lists(st.sampled_from([*LINKS, " ", "@everyone", *"*_[]<(€🐉"]), max_size=12))
def test_no_mix_of_links_and_marks_overflows_a_message_or_pings(medium, parts):
    for message in split("".join(parts) * 60, MEDIA[medium]):
        assert MEDIA[medium].size(message) <= MEDIA[medium].limit
        assert medium == "sms" or "@everyone" not in message
