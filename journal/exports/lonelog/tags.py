"""Cards, clocks and gear as Lonelog's tags.

The notation has no escapes, so its marks are replaced wherever they occur in users' text.
"""

from collections.abc import Iterator
from functools import lru_cache

from tarry.journal.exports.pages import one_line
from tarry.journal.exports.tale.cast import Cast
from tarry.journal.narration import sentence
from tarry.rules.story.facts import CLOCK, GEAR, NPC, PLACE, THREAD, CardChanged, Counted
from tarry.rules.story.tags.cards import CardTag
from tarry.rules.story.tags.clocks import ClockTag
from tarry.rules.story.tags.finding import find_tags
from tarry.rules.story.tags.gear import GearTag
from tarry.rules.story.tags.packs import gear_key
from tarry.rules.story.tags.reading import read_if_sound
from tarry.rules.typed import fold

_MARKS = str.maketrans("[]|`<@", "⟦⟧¦ˋ‹＠")
_LABELS = {NPC: "N", PLACE: "L", THREAD: "Thread"}


def safe(text: str) -> str:
    return one_line(text).translate(_MARKS).replace("=>", "⇒").replace("->", "‐>")


def tag(kind: str, name: str, *parts: str) -> str:
    return f"[{kind}:{'|'.join([safe(name), *parts])}]"


class Tags:
    def __init__(self) -> None:
        self._cast = Cast()

    def of(self, fact: CardChanged | Counted, written: str) -> Iterator[str]:
        """Nothing, if the user has `written` the tag in a note that is passed through."""
        line = self._card(fact) if isinstance(fact, CardChanged) else _count(fact)
        if _subject(fact.kind, fact.name) not in _subjects(written):
            yield line

    def _card(self, change: CardChanged) -> str:
        card, thread = self._cast.card(change), change.kind == THREAD
        if change.new or change.was:  # to Lonelog, a new name is a new card
            parts = ["Closed"] if card.closed else ["Open"] * thread
            parts += map(_part, card.tags)
        else:
            states = {None: [], True: ["Closed"], False: ["Open" if thread else "-Closed"]}
            parts = states[change.closed] + [f"+{_part(new)}" for new in change.tags]
            parts += [f"-{_part(old)}" for old in change.untags]
        about = [f"was {change.was}"] if change.was else []
        about += [] if change.text is None else [change.text.replace("\n", "↵")]
        aside = f" (note: {safe('; '.join(about))})" if about else ""
        return tag(_LABELS.get(card.kind, "N"), change.name, *parts) + aside


def _part(text: str) -> str:
    """A tag's own arrow or sign would read as a change."""
    text = safe(text).replace("→", "⇢")
    return {"+": "＋", "-": "‐", "−": "‐"}.get(text[:1], text[:1]) + text[1:]


def _count(fact: Counted) -> str:
    if fact.kind == GEAR:
        return tag("Inv", fact.name, str(fact.after or 0)) + _note(sentence(fact))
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
