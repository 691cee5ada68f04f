"""How a character came to be this way."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from tarry.journal.domain.character import Character
from tarry.journal.domain.entry import Entry
from tarry.journal.narration import sentence
from tarry.journal.narration.sheets import changes_text
from tarry.journal.record.journal import Journal
from tarry.rules.characters.facts import Cause, SheetChanged
from tarry.rules.characters.sheet import Change
from tarry.rules.dice.rolls import Roll


class Episode(NamedTuple):
    n: int
    at: str
    encounter: int | None
    text: str


def biography(journal: Journal, character: Character, newest: int | None) -> list[Episode]:
    return list(islice(_backwards(journal, character), newest))[::-1]


def _fight_of(entry: Entry) -> int | None:
    fact = entry.fact
    return fact.encounter if isinstance(fact, SheetChanged) and fact.cause is Cause.FIGHT else None


def _backwards(journal: Journal, character: Character) -> Iterator[Episode]:
    standing = (e for e in journal.entries.standing(character.id) if not isinstance(e.fact, Roll))
    for number, group in groupby(standing, _fight_of):
        if number is None:
            yield from (Episode(e.n, e.at, None, sentence(e.fact)) for e in group)
        else:
            yield _fight(journal, number, list(group)[::-1])


def _fight(journal: Journal, number: int, entries: list[Entry]) -> Episode:
    net: dict[str, Change] = {}
    for entry in entries:
        for change in entry.fact.changes if isinstance(entry.fact, SheetChanged) else ():
            net[change.field] = net.get(change.field, change)._replace(after=change.after)
    changed = changes_text(tuple(c for c in net.values() if c.before != c.after))
    listing = journal.views.encounters.listing(number)
    about = f', "{listing.title}" ({listing.result})' if listing else ""
    text = f"Encounter {number}{about}: {changed or 'unscathed'}."
    return Episode(entries[-1].n, entries[-1].at, number, text)
