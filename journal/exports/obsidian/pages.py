"""What each page says."""

import json
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from tarry.journal.exports.markdown import FRONT_MATTER, Blocks, escaped, prose
from tarry.journal.exports.narrative.cast import Cast, Member, description_of
from tarry.journal.exports.narrative.parts import Chapter, Narrative
from tarry.journal.exports.obsidian.names import Linker, PageNames, link
from tarry.journal.exports.plain_text import UNTITLED, temporary_text
from tarry.journal.narration.story_facts import NOUNS
from tarry.rules.characters.sheet import figures
from tarry.rules.story.cards import Card
from tarry.rules.story.mentions import Tenure, other_names, tenures

SESSIONS, CONTENTS, PICTURES = "Sessions", "Contents", "Pictures"
_ON_A_SHEET = ("max hp", "AC", "STR", "INT", "WIS", "DEX", "CON", "CHA", "attacks", "injuries")


class Piece(NamedTuple):
    """The pieces of a page come together, and in order."""

    path: str
    text: str | bytes


def pages(narrative: Narrative) -> Iterator[Piece]:
    cast, chapters = Cast(), dict[int, Chapter]()
    files: dict[str, str] = {}

    def picture(image: str) -> str:
        found = narrative.picture(image)
        return f"![[{files.setdefault(image, image[:16] + found.suffix)}]]" if found else ""

    blocks, number = Blocks(narrative, picture, chapter="#", folded=True), 0
    # A note may name a card before it is made, so links wait until the whole cast is known.
    with temporary_text() as story:
        for part in narrative.parts:
            cast.follow(part)
            if isinstance(part, Chapter):
                chapters[number := part.number] = part._replace(entries=())
            for block in blocks.of(part):
                story.write(json.dumps([number, block.text, block.story, cast.parts]) + "\n")
        named = _named(cast, chapters, story=narrative.story)
        linker = _linker(named, cast)
        appears: dict[str, dict[int, None]] = {page: {} for page in named}
        following = dict(zip(chapters, list(chapters.values())[1:], strict=False))
        story.seek(0)
        for number, group in groupby(map(json.loads, story), itemgetter(0)):
            path = f"{SESSIONS}/Session {number}.md"
            yield Piece(path, FRONT_MATTER)
            for _, written, is_story, place in group:
                text, mentioned = linker.linked(written, place) if is_story else (written, set())
                yield Piece(path, text)
                for page in mentioned:
                    appears[page][number] = None
            if number in following:
                yield Piece(path, f"\nNext: {_to(following[number])}\n")
    for page, member in named.items():
        sessions = [chapters[number] for number in appears[page] if number in chapters]
        text = _member(member, sessions, linker, narrative, picture)
        yield Piece(f"{member.group}/{page}.md", text)
    yield Piece(f"{CONTENTS}.md", _contents(narrative.title, list(chapters.values()), cast, named))

    for image, name in files.items():
        yield Piece(
            f"{PICTURES}/{name}", found.data if (found := narrative.picture(image)) else b""
        )


def _named(cast: Cast, chapters: dict[int, Chapter], *, story: bool) -> dict[str, Member]:
    """Each page's name. A story's cast is shorter, and has one page for a hireling with a card."""
    names = PageNames()
    for page in (CONTENTS, *(f"Session {number}" for number in chapters)):
        names.claim(page, "page")
    listed = set(map(id, cast.in_a_story() if story else cast.members))
    members = (member for member in cast.members if id(member) in listed)
    return {names.claim(member.figure.name, _noun(member)): member for member in members}


def _noun(member: Member) -> str:
    figure = member.figure
    return NOUNS.get(figure.kind, "card") if isinstance(figure, Card) else "character"


def _linker(named: dict[str, Member], cast: Cast) -> Linker:
    """Where a name is shared, a card has it before a character, and both before a former name."""
    page_of = {id(member): page for page, member in named.items()}
    pages = [page_of.get(id(member)) for member in cast.members]
    borne = tenures((at, page, name) for at, one, name in cast.namings if (page := pages[one]))

    def rank(one: Tenure[str]) -> tuple[bool, bool]:
        figure = named[one.owner].figure
        return figure.name != one.name, not isinstance(figure, Card)

    people = {page for page, member in named.items() if member.is_a_person}
    cards = {page: m.figure for page, m in named.items() if isinstance(m.figure, Card)}
    called = ((page, m.figure.name, getattr(m.figure, "aliases", ())) for page, m in named.items())
    also = [
        one
        for one in other_names(called)
        if one.owner not in cards or cards[one.owner].is_mentioned_as(one.name)
    ]
    return Linker([*sorted(borne, key=rank), *also], people)


def _to(chapter: Chapter) -> str:
    return link(f"Session {chapter.number}", chapter.heading)


def _member(
    member: Member,
    sessions: list[Chapter],
    linker: Linker,
    narrative: Narrative,
    picture: Callable[[str], str],
) -> str:
    figure, story = member.figure, narrative.story
    about = ", ".join(
        filter(None, [_noun(member).capitalize(), description_of(member, story=story)])
    )
    out = [f"# {escaped(figure.name)}", f"*{escaped(about)}*"]
    if isinstance(figure, Card):
        out.append(linker.linked(prose(figure.text, keep_markup=narrative.keep_markup))[0])
        out.append(figure.image and picture(figure.image))
    elif not story:
        shown = figures(figure)
        out.append("\n".join(f"- {k}: {escaped(shown[k])}" for k in _ON_A_SHEET if k in shown))
    if sessions:
        out += ["## Named in", "\n".join(f"- {_to(chapter)}" for chapter in sessions)]
    return _page(out)


def _contents(title: str, chapters: list[Chapter], cast: Cast, named: dict[str, Member]) -> str:
    out = [f"# {escaped(title or UNTITLED)}", "\n".join(f"- {_to(one)}" for one in chapters)]
    shown = {member.group for member in named.values()}
    for group in filter(shown.__contains__, cast.groups()):
        links = (link(page, one.figure.name) for page, one in named.items() if one.group == group)
        out += [f"## {group}", "\n".join(f"- {one}" for one in links)]
    return _page(out)


def _page(blocks: list[str]) -> str:
    return FRONT_MATTER + "".join(f"\n{block}\n" for block in blocks if block)
