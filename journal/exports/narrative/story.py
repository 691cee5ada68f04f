"""The parts as a friend would want them: prose, and a line for what the dice decided."""

from collections.abc import Iterator
from typing import cast

from tarry.journal.content.lonelog.marks import without_marks
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.events import HEADLINES, is_a_turning_point
from tarry.journal.exports.narrative.parts import (
    Chapter,
    FightSection,
    Mechanics,
    Narrative,
    Part,
    Passage,
    Prose,
    Scene,
    Summary,
)
from tarry.journal.exports.narrative.sides import introduced
from tarry.journal.narration import sentence
from tarry.rules.characters.facts import Cause, SheetChanged
from tarry.rules.combat.facts import DRAW, Ended, Fate, Move, Outcome
from tarry.rules.combat.fighter import State
from tarry.rules.combat.referee import AnyFight
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.rolls import PLAYER, Roll
from tarry.rules.facts import Fact
from tarry.rules.solo.facts import Answer, Happened, Note
from tarry.rules.story.tags.prose import without_tags
from tarry.rules.wording import listed


def as_told(part: Part, narrative: Narrative) -> Iterator[Part]:
    """What is to be written for a part, which in a story may be little or nothing."""
    if not narrative.story or isinstance(part, Chapter):
        yield part
    elif isinstance(part, Scene):
        yield from [part] if part.entries else ()
    elif isinstance(part, FightSection):
        yield from _fight(part)
    elif isinstance(part, Prose | Mechanics):
        yield from _passage(part)


def _passage(passage: Passage) -> Iterator[Part]:
    if isinstance(passage, Mechanics):
        checks = [e.fact for e in passage.entries if type(e.fact) is Roll and e.fact.check]
        told = [_party_check(checks)] if checks[1:] else list(map(_line, passage.entries))
        yield from [Summary(text)] if (text := " ".join(filter(None, told))) else ()
        return
    text = without_tags(passage.text)
    if cast(Note, passage.entries[0].fact).source:
        text = without_marks(text)
    if text.strip() or passage.image:
        yield passage._replace(text=text, amended=False)


def _party_check(rolls: list[Roll]) -> str:
    passed = [roll.who for roll in rolls if roll.success]
    who = "everyone" if len(passed) == len(rolls) else listed(passed) if passed else "nobody"
    return f"{rolls[0].purpose}: {who} made it."


def _line(entry: Entry) -> str:
    match fact := entry.fact:
        case Answer():
            return f"{fact.question} {fact.answer.capitalize()}{'…' if ',' in fact.answer else '.'}"
        case Roll(check=True):
            who = "" if fact.who == PLAYER else f"{fact.who} "
            return f"{fact.purpose}: {who}{'made it' if fact.success else 'failed'}."
        case SheetChanged(cause=Cause.RETIREMENT):
            return sentence(fact)
        case SheetChanged() if is_a_turning_point(fact):
            return sentence(
                fact._replace(changes=tuple(c for c in fact.changes if c.field == "level"))
            )
        case Happened():
            return fact.text
    return sentence(fact) if type(fact) in HEADLINES else ""


def _fight(fight: FightSection) -> Iterator[Part]:
    """What was written during it comes first, and then how it ended."""
    title = fight.opening.terms.title * (not fight.continued)
    steps = [p for p in fight.passages if isinstance(p, Mechanics) and p.combat]
    said: list[str] = []
    for passage in fight.passages:
        if isinstance(passage, Mechanics) and passage.combat:
            said += (_quoted(words) for e in passage.entries if (words := _spoken(e.fact)))
            said += (
                [_ending(passage.fight, steps)] if passage is steps[-1] and passage.fight else []
            )
        elif told := list(_passage(passage)):
            yield from [Summary(" ".join(said), title)] if title or said else ()
            title, said = "", []
            yield from told
    yield from [Summary(text, title)] if (text := " ".join(filter(None, said))) or title else ()


def _quoted(words: str) -> str:
    """As a sentence of its own, so that it is not read as part of the next."""
    return f"“{words}{'.' * words[-1].isalnum()}”"


def _spoken(fact: Fact) -> str:
    return (
        fact.say if isinstance(fact, Move) else fact.words if isinstance(fact, Fate | Ended) else ""
    )


def _ending(now: AnyFight, steps: list[Mechanics]) -> str:
    party, foes, outcome = now.side(Side.PARTY), now.side(Side.FOES), now.outcome
    facts = [entry.fact for step in steps for entry in step.entries]
    if outcome is None or not any(type(fact) is Outcome for fact in facts):
        return ""
    who, them = party[0].name if len(party) == 1 else "The party", introduced(foes) if foes else ""
    moves = [fact.move for fact in facts if type(fact) is Move and fact.who]
    if outcome.winner == DRAW:
        result = "Nobody is left standing."
    elif now.terms.peaceful or not foes:
        result = f"{who} {'wins through' if outcome.winner == Side.PARTY else 'is thwarted'}."
    elif outcome.winner == Side.PARTY:
        did = next((_WON_BY[move] for move in reversed(moves) if move in _WON_BY), "defeats {}")
        result = f"{who} {did.format(them)}."
    else:
        result = f"{who} is beaten by {them}."
    characters = {fighter.name for fighter in party if fighter.sheet}
    lost = [f for f in facts if type(f) is Fate and f.who in characters and f.state in _LOST]
    return " ".join([result, *(f"{fate.who} {_LOST[fate.state]}." for fate in lost)])


_WON_BY = {
    "slay": "defeats {}",
    "disarm": "disarms {}",
    "flee": "escapes {}",
    "parley": "talks {} round",
}
_LOST = {State.DEAD: "dies", State.CAPTURED: "is taken"}
