"""What a step is about, so that two copies' steps about the same thing are found to clash.

These are the things that only one line of play can have changed. A count, a table or a house
rule can be settled without losing a step, which `values.py` does.
"""

from collections import Counter
from collections.abc import Callable, Iterator

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.events import incidental
from tarry.journal.domain.hiding import digest_of_hidden
from tarry.journal.domain.ids import CAMPAIGN
from tarry.journal.domain.streams import aggregate_of
from tarry.rules.characters.facts import Created, Damage, Healing, Rested, SheetChanged
from tarry.rules.combat.facts import Started
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Hidden, Revealed
from tarry.rules.seats import Seated
from tarry.rules.solo.facts import Note
from tarry.rules.story.facts import (
    Check,
    CheckCancelled,
    LogImported,
    Retitled,
    SceneOpened,
    SessionOpened,
)
from tarry.rules.typed import fold

SECRET, LOG, REDO = "secret:", "log:", "redo:"


def subjects_of(step: list[Entry], note: Callable[[Entry], str]) -> frozenset[str]:
    """What a step is about, for finding clashes.

    `note` names the note that an entry writes or amends, as every copy would.
    """
    found = {f"note:{note(entry)}" for entry in step if type(entry.fact) is Note}
    chained = (entry for entry in step if entry.version)
    return frozenset(found.union(*(_subjects(entry, step[0]) for entry in chained)))


def _subjects(entry: Entry, first: Entry) -> Iterator[str]:
    fact = entry.fact
    if not aggregate_of(entry.stream).COMMUTES and not incidental(fact):
        yield entry.stream
    names: list[str] = []
    match fact:
        case Created():
            names = [fact.sheet.name]
        case SheetChanged():
            names = [fact.sheet.name, *(c.before for c in fact.changes if c.field == "name")]
        case Damage() | Healing() if fact.by_hand:
            names = [fact.who]
        case Rested():
            names = list(fact.names)
        case Check() if fact.waits:
            yield f"check:{fact.who}"
        case CheckCancelled():
            yield f"check:{fact.who}"
        case Retitled():
            yield from (f"{fact.kind}:{title or fact.number}" for title in (fact.was, fact.title))
        case Roll() if fact.check and entry.stream == CAMPAIGN:
            yield from () if isinstance(first.fact, Check | Revealed) else [f"check:{fact.who}"]
        case Hidden():
            yield SECRET + fact.digest
        case Revealed():
            yield SECRET + digest_of_hidden(fact)
        case Seated():
            yield f"seat:{fold(fact.seat.name)}"
        case LogImported():
            yield LOG + fact.log
    yield from (f"name:{fold(name)}" for name in names)


def content_of(step: list[Entry], subjects: frozenset[str]) -> Counter[object]:
    """All that a step brings, if another copy's step can bring the very same.

    That is a log's passages, some secrets, or a redo. Any other step has no such content.
    """
    if type(step[-1].fact) is LogImported:
        facts = (entry.fact for entry in step)
        return Counter((type(f), f[0]) for f in facts if type(f) in _PASSAGES)
    fights = any(type(entry.fact) is Started for entry in step)
    shared = REDO if step[0].redoes else () if fights else SECRET
    return Counter(one for one in subjects if one.startswith(shared))


_PASSAGES = (Note, SceneOpened, SessionOpened)
