"""What the game does unasked: scenes that are not as expected, and events.

The design and the odds are ours. Each point of tension is one face of a d20.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tarry.rules.dice.expression import roll_expression
from tarry.rules.dice.rolls import CHANCE, Dice, Roll
from tarry.rules.facts import Fact
from tarry.rules.solo.drawing import Find, FoundTable, draw
from tarry.rules.solo.facts import CardRolled, Happened, SceneTested, TableResult
from tarry.rules.solo.random_table import Edition, RandomTable, Row
from tarry.rules.story.cards import Card
from tarry.rules.story.facts import CLOCK, NPC, PLACE, THREAD
from tarry.rules.typed import as_name, fold
from tarry.rules.wording import brief

USUAL_TENSION = 3  # for a scene that is tested before any is set
EXPECTED, ALTERED, INTERRUPTED = "expected", "altered", "interrupted"
PC = "pc"
Own = Callable[[str], Sequence[str]]  # from a kind, the names of the open ones that players know


class Focus(NamedTuple):
    name: str
    kind: str  # of its subject
    text: str
    otherwise: str = ""  # if the journal has nothing of that kind


_STRANGER = Focus("stranger", "", "A stranger turns up, who wants to {do}.")
_MOVES = Focus("person acts", NPC, "{it} sets out to {do}.")
_LEAD = Focus("lead", THREAD, 'A way forward in "{it}": {do}.', "A new thread: someone must {do}.")
FOCI = (  # on a d12
    _STRANGER,
    _MOVES,
    _MOVES,
    Focus("person in need", NPC, "{it} needs your help to {do}."),
    Focus("person turns", NPC, "{it} will stand in your way, unless you {do}."),
    Focus("place stirs", PLACE, "Word comes from {it}: someone there means to {do}.",
          "Word comes from afar: someone means to {do}."),
    _LEAD,
    _LEAD,
    Focus("setback", THREAD, '"{it}" gets harder: someone is about to {do}.',
          "Trouble: someone is about to {do}."),
    Focus("time presses", CLOCK, '"{it}" draws nearer: someone has begun to {do}.',
          "Time presses: someone has begun to {do}."),
    Focus("good luck", PC, "{it} gets a chance to {do}.", "You get a chance to {do}."),
    Focus("bad luck", PC, "{it} is forced to {do}.", "You are forced to {do}."),
)  # fmt: skip
_NEW_CARDS = {NPC: ("name", "trait", "motive"), PLACE: ("landmark", "place")}


def scene_outcome(face: int, tension: int) -> str:
    return INTERRUPTED if face <= tension else ALTERED if face <= 2 * tension + 1 else EXPECTED


def brings_an_event(face: int, tension: int) -> bool:
    return face <= tension


def tested_scene(tension: int, find: Find, own: Own, dice: Dice) -> list[Fact]:
    roll = roll_expression("d20", CHANCE, "the scene", dice)
    facts: list[Fact] = [
        roll,
        SceneTested(tension, outcome := scene_outcome(roll.faces[0], tension)),
    ]
    if outcome == ALTERED:
        rolls, (text,), shipped = _drawn(["surprise"], find, dice)
        facts += [*rolls, Happened(ALTERED, f"{text.rstrip('.')}.", shipped=shipped)]
    return facts + (an_event(find, own, dice) if outcome == INTERRUPTED else [])


def after_an_answer(tension: int, find: Find, own: Own, dice: Dice) -> list[Fact]:
    """A player who types only the oracle's own two dice gets no event."""
    if not dice.goes_on():
        return []
    roll = roll_expression("d20", CHANCE, "a surprise", dice)
    return [roll, *(an_event(find, own, dice) if brings_an_event(roll.faces[0], tension) else [])]


def an_event(find: Find, own: Own, dice: Dice) -> list[Fact]:
    facts: list[Fact] = [roll := roll_expression(f"d{len(FOCI)}", CHANCE, "a focus", dice)]
    focus = FOCI[roll.faces[0] - 1]
    names, subject = own(focus.kind) if focus.kind else (), ""
    if names[1:]:
        facts.append(roll := roll_expression(f"d{len(names)}", CHANCE, "whom it touches", dice))
    if names:
        subject = names[roll.faces[0] - 1 if names[1:] else 0]
    elif not focus.otherwise:
        focus = _STRANGER
    rolls, (action, theme), shipped = _drawn(["deed", "stake"], find, dice)
    told = focus.text if subject or not focus.kind else focus.otherwise
    text = told.format(it=subject, do=f"{action[:1].lower()}{action[1:]} {theme}")
    return [*facts, *rolls, Happened(focus.name, text, subject, shipped)]


def a_new_card(kind: str, find: Find, dice: Dice) -> tuple[list[Fact], Card]:
    rolls, (name, *about), shipped = _drawn(_NEW_CARDS[kind], find, dice)
    if kind == NPC:
        about[1] = f"Wants: {about[1][:1].lower()}{about[1][1:]}"
    text = " ".join(f"{part.rstrip('.')}." for part in about)
    return [*rolls, CardRolled(kind, shipped)], Card(kind, as_name(brief(name, 100)), text)


def _drawn(
    tables: Sequence[str], find: Find, dice: Dice
) -> tuple[list[Fact], list[str], tuple[Edition, ...]]:
    facts = draw(tables, find, dice, who=CHANCE)
    results = [fact for fact in facts if isinstance(fact, TableResult)]
    shipped = tuple(edition for result in results for edition in result.shipped)
    return [fact for fact in facts if type(fact) is Roll], [one.text for one in results], shipped


def with_own(find: Find, own: Own) -> Find:
    """Offer the game's own cards as tables.

    They are `npc`, `place`, `thread` and `pc`, and each of the first three with `open` before it.
    """

    def source(name: str) -> FoundTable | None:
        kind = fold(name).removeprefix("open ")
        if (found := find(name)) or kind not in _NOBODY:
            return found
        if not (names := own(kind)) and fold(name) == kind != PC:
            return None
        rows = tuple(Row(at, at, one) for at, one in enumerate(names or [_NOBODY[kind]], 1))
        return FoundTable(RandomTable(fold(name), f"1d{len(rows)}" if rows[1:] else "1", rows))

    return source


_NOBODY = {NPC: "someone new", PLACE: "somewhere new", THREAD: "something new", PC: "you"}


def is_own(name: str) -> bool:
    return fold(name).removeprefix("open ") in _NOBODY
