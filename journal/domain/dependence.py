"""What a step changes and what it needs, so that an old one is undone only if nothing rests on it.

A later step rests on an earlier one if it needs, or changes again, something that the earlier one
changed. Of a kind of fact that is not named here, each rests on the one before it.
"""

from collections.abc import Iterator

from tarry.journal.domain.campaign import DEATH
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.events import incidental, type_of
from tarry.journal.domain.hiding import subject_of
from tarry.journal.domain.ids import CHARACTER, stream_of
from tarry.journal.domain.references import referred_to
from tarry.journal.domain.streams import aggregate_of
from tarry.rules.characters.facts import (
    Created,
    Damage,
    DeathFaced,
    Healing,
    Rested,
    SheetChanged,
    SpellCast,
)
from tarry.rules.combat.facts import (
    Ended,
    Fate,
    HouseRuleSet,
    Move,
    Ordered,
    Outcome,
    Prepared,
    Started,
    Targets,
    Tie,
    UseSpent,
)
from tarry.rules.combat.house import OF_A_FIGHT
from tarry.rules.creatures.facts import Monsters
from tarry.rules.dice.facts import Seal, SealLost
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Hidden, Merged, Revealed, Undo
from tarry.rules.seats import Seated
from tarry.rules.solo.facts import (
    Answer,
    CardRolled,
    Happened,
    Note,
    SceneTested,
    Shuffled,
    TableDropped,
    TableResult,
    TableSaved,
    Tracked,
)
from tarry.rules.story.counts import as_counted, count_of
from tarry.rules.story.facts import (
    SLOT,
    CardChanged,
    CardPicked,
    CardSecret,
    Check,
    CheckCancelled,
    Counted,
    LogImported,
    Retitled,
    SceneOpened,
    SessionOpened,
)
from tarry.rules.typed import fold

# Outside their own fight, these change nothing and need nothing.
SELF_CONTAINED = frozenset(
    [Targets, Move, Tie, UseSpent, Outcome, Fate, Ended, SealLost, Ordered, Answer, Undo, Merged]
)
_LEAVE_NOTHING = (
    SceneTested,
    Happened,
    CardRolled,
    SpellCast,
    Roll,
    Check,
    Answer,
    TableResult,
    CardPicked,
    Rested,
    LogImported,
    Seal,
    SealLost,
)
COUNT = "count:"
_PARTY = "who is in play"


def changed_by(entry: Entry) -> Iterator[str]:
    fact, stream = entry.fact, entry.stream
    if ordered := not aggregate_of(stream).COMMUTES and not incidental(fact):
        yield stream
    match fact:
        case Note():
            yield f"event:{entry.n}"
            yield from [f"amending:{fact.amends}"] if fact.amends else ()
        case Hidden() | SceneOpened() | SessionOpened():
            yield f"event:{entry.n}"
        case Started():
            yield f"made:{stream}"
        case Created():
            yield from (f"made:{stream}", _character(fact.sheet.name), _sheet(fact.sheet.name))
        case SheetChanged():
            yield from _of_a_sheet(fact)
        case Damage() | Healing():
            yield from [_sheet(fact.who)] if fact.by_hand else ()
        case CardChanged():
            yield from _of_a_card(stream, fact)
        case CardSecret():
            yield f"{stream}:secret"
        case Counted() | Tracked():
            yield COUNT + count_of(as_counted(fact)).key
        case Shuffled():
            yield f"deck:{fold(fact.table)}"
        case TableResult() if fact.cards:
            yield f"drawn:{fold(fact.table)}"
        case Check() if fact.waits:
            yield f"check:{fact.who}"
        case CheckCancelled():
            yield f"check:{fact.who}"
        case TableSaved():
            yield f"table:{fold(fact.table.name)}"
        case TableDropped():
            yield f"table:{fold(fact.name)}"
        case Monsters():
            yield from (f"monster:{fold(one.name)}" for one in fact.creatures)
        case HouseRuleSet():
            yield f"house:{fact.name}"
        case Seated():
            yield f"seat:{fold(fact.seat.name)}"
        case Retitled():
            yield f"title:{fact.kind}:{fact.event}"
        case Prepared():
            yield subject_of(stream, fact)
        case Revealed():
            yield f"revealing:{fact.event}"
        case _ if not ordered and not isinstance(fact, _LEAVE_NOTHING):
            yield entry.type


def changed_by_step(step: list[Entry]) -> set[str]:
    changed = {subject for entry in step for subject in changed_by(entry)}
    if type(step[0].fact) in (Roll, SealLost):  # any check that it rolls was waiting
        changed |= {f"check:{e.fact.who}" for e in step if type(e.fact) is Roll and e.fact.check}
    return changed


def needed_by(entry: Entry) -> Iterator[str]:
    yield f"made:{entry.stream}"
    match fact := entry.fact:
        case Note():
            yield from [f"event:{fact.amends}"] if fact.amends else ()
            yield from (f"seat:{fold(seat)}" for seat in fact.to)
        case Revealed() | Retitled():
            yield f"event:{fact.event}"
        case Started() | Prepared():
            yield from (f"monster:{fold(troop.creature.name)}" for troop in fact.terms.troops)
            yield from (f"house:{name}" for name in OF_A_FIGHT)
            yield from [_PARTY, *[f"table:{DEATH}"] * bool(fact.terms.death_table)]
        case Rested():
            yield from (_PARTY, *map(_sheet, fact.names))
        case SpellCast():
            yield f"slots:{fact.character}"
        case DeathFaced():
            yield from ("house:death", f"table:{DEATH}")
        case Shuffled():
            yield f"drawn:{fold(fact.table)}"
        case Check():
            yield _character(fact.who)
        case Roll() if fact.check:
            yield f"check:{fact.who}"
        case TableResult():
            yield f"table:{fold(fact.table)}"
            yield from [f"deck:{fold(fact.table)}"] if fact.cards else ()
        case CardPicked():
            yield _card(fact.kind, fact.name)
    if type(fact) is Counted and fact.kind == SLOT:
        yield f"slots:{fact.character}"
    yield from (f"made:{stream_of(CHARACTER, n)}" for n in referred_to(fact, CHARACTER))


def _character(name: str) -> str:
    return f"character:{fold(name)}"


def _sheet(name: str) -> str:
    return f"sheet:{fold(name)}"


def _card(kind: str, name: str) -> str:
    return f"card:{kind}:{fold(name)}"


def _of_a_sheet(fact: SheetChanged) -> Iterator[str]:
    yield _sheet(fact.sheet.name)
    for change in fact.changes:
        if change.field == "name":
            yield from map(_character, (change.before, change.after))
        elif change.field == "slots":
            yield f"slots:{fact.sheet.number}"
        elif change.field == "status":  # the name of one who is gone may be taken
            yield from (_PARTY, _character(fact.sheet.name))


def _of_a_card(stream: str, fact: CardChanged) -> Iterator[str]:
    names = [*[fact.name] * (fact.new or bool(fact.was)), fact.was, *fact.aliases, *fact.unaliases]
    yield from (_card(fact.kind, name) for name in names if name)
    parts = {
        "text": fact.text is not None or fact.added,
        "closed": fact.closed is not None,
        "image": fact.image is not None,
    }
    yield from (f"{stream}:{part}" for part, changed in parts.items() if changed)
    yield from (f"{stream}:tag:{fold(tag)}" for tag in (*fact.tags, *fact.untags))
    yield from [f"made:{stream}"] if fact.new else ()


def is_alike(was: list[Entry], redone: list[Entry]) -> bool:
    """Whether one step could be the other brought back: the same kinds of fact and dice."""

    def outline(step: list[Entry]) -> list[type]:
        return [kind for e in step if (kind := type_of(e.fact)) not in (Seal, SealLost)]

    def decided(step: list[Entry]) -> list[object]:
        facts = [entry.fact for entry in step]
        faces = [(fact.faces, fact.total) for fact in facts if type(fact) is Roll]
        terms = [fact.terms._replace(pursues=None) for fact in facts if type(fact) is Started]
        return [
            *faces,
            *terms,
            *(f for f in facts if type(f) in (TableResult, CardPicked, SceneTested, Happened)),
        ]

    lacking = any(entry.withheld for entry in (*was, *redone))
    return outline(was) == outline(redone) and (lacking or decided(was) == decided(redone))
