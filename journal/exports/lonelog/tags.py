"""Cards, clocks and gear as Lonelog's tags.

The notation has no escapes, so its marks are replaced wherever they occur in users' text.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from tarry.journal.content.lonelog.exported import IN_A_NAME, LOOK_ALIKES, SIGNS
from tarry.journal.exports.narrative.cast import Cast
from tarry.journal.exports.plain_text import one_line
from tarry.journal.narration import sentence
from tarry.rules.facts import Fact
from tarry.rules.story.facts import CLOCK, GEAR, NPC, PLACE, THREAD, CardChanged, Counted
from tarry.rules.story.tags.cards import CardTag
from tarry.rules.story.tags.clocks import ClockTag
from tarry.rules.story.tags.finding import find_tags
from tarry.rules.story.tags.gear import GearTag
from tarry.rules.story.tags.packs import gear_key
from tarry.rules.story.tags.reading import read_if_sound
from tarry.rules.typed import fold

_MARKS = str.maketrans(LOOK_ALIKES)
_LABELS = {NPC: "N", PLACE: "L", THREAD: "Thread"}
_STATES = ("Open", "Closed")
_TIMES = re.compile(r"(?:×|(?<= )x)(?= ?\d+$)")
_TIMES_OR_SIGN = re.compile(r"[×x+-](?= ?\d+$)")


def safe(text: str) -> str:
    return one_line(text).translate(_MARKS).replace("=>", "⇒").replace("->", "‐>")


def tag(kind: str, name: str, *parts: str) -> str:
    return f"[{kind}:{'|'.join([safe(name), *parts])}]"


class Tags:
    def __init__(self) -> None:
        self._cast = Cast()
        self._stated: set[str] = set()  # the threads that are known to be open, or closed

    def of(self, fact: CardChanged | Counted, written: str) -> Iterator[str]:
        """A fact's lines, or none if the user has `written` its tag in a note of their own."""
        lines = self._card(fact) if isinstance(fact, CardChanged) else [_count(fact)]
        if _subject(fact.kind, fact.name) not in _subjects(written):
            yield from lines

    def follow(self, facts: Iterable[Fact]) -> None:
        """Learn of changes that need no lines."""
        for fact in facts:
            if isinstance(fact, CardChanged):
                self._card(fact)

    def _card(self, change: CardChanged) -> list[str]:
        card, label = self._cast.card(change), _LABELS.get(change.kind, "N")
        if change.new or change.was:  # to Lonelog, a new name is a new card
            state, tags = ["Closed"] * card.closed, list(map(_part, card.tags))
        else:
            state = {None: [], True: ["Closed"], False: ["-Closed"]}[change.closed]
            tags = [f"+{_part(new)}" for new in change.tags]
            tags += [f"-{_part(old)}" for old in change.untags]
        tags = [f"+{one}" if one in _STATES else one for one in tags]
        if change.kind == THREAD and self._knows_the_state(change):
            state = [_STATES[card.closed]]
        about = [f"was {change.was}"] if change.was else []
        about += [card.text.replace("\n", "↵")] if change.text is not None or change.added else []
        aside = f" (note: {safe('; '.join(about))})" if about else ""
        name = _uncounted(change.name) if change.kind == NPC else change.name
        lines = [tag(label, name, *state, *tags) + aside]
        # To the Obsidian plugin, a thread's state is all that follows the name in its last tag.
        return lines + [tag(label, name, *state)] * bool(change.kind == THREAD and state and tags)

    def _knows_the_state(self, change: CardChanged) -> bool:
        """Of a thread that was made before the range, it may not."""
        if change.new or change.closed is not None or fold(change.was) in self._stated:
            self._stated.add(fold(change.name))
        return fold(change.name) in self._stated


def _part(text: str) -> str:
    """A card's tag, whose own arrow or sign would read as a change."""
    text = safe(text).replace("→", "⇢").replace(">", "›")
    return {**SIGNS, "−": SIGNS["-"]}.get(text[:1], text[:1]) + text[1:]


def _uncounted(name: str, marks: re.Pattern[str] = _TIMES) -> str:
    """A name whose own ending, as in `Arrow +2`, would read as a count or a change."""
    return marks.sub(lambda mark: IN_A_NAME[mark[0]], name)


def _count(fact: Counted) -> str:
    if fact.kind == GEAR:
        name = _uncounted(fact.name, _TIMES_OR_SIGN)
        return tag("Inv", name, str(fact.after or 0)) + _note(sentence(fact))
    if fact.kind == CLOCK and fact.after is not None:
        return tag("Clock", f"{fact.name} {fact.after}/{fact.size}") + _note(fact.why)
    if fact.kind == CLOCK:
        return tag("Clock", fact.name, "Dropped") + _note(fact.why)
    return _note(sentence(fact)).lstrip()


def _note(text: str) -> str:
    return f" (note: {safe(text)})" if text else ""


def _subject(kind: str, name: str) -> tuple[str, str]:
    return kind, gear_key(name) if kind == GEAR else fold(name)


@lru_cache(maxsize=1)  # a note's changes come one after another
def _subjects(text: str) -> set[tuple[str, str]]:
    """The cards, clocks and gear that the text has tags for."""
    subjects = set()
    for found in find_tags(text):
        match tag := read_if_sound(found):
            case CardTag() | ClockTag():
                subjects.add(_subject(str(found.kind), tag.name))
            case GearTag():
                subjects.update(_subject(GEAR, item.name) for item in tag.items)
    return subjects
