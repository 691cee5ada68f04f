"""Keeping the views. Each is a function of the events alone, so any of them can be rebuilt."""

from collections.abc import Callable, Iterable

from tarry.journal.entries import CHARACTER, ENCOUNTER, Entry, number_of
from tarry.journal.store.views import Views, searchable
from tarry.rules.characters.facts import Created, SheetChanged
from tarry.rules.characters.sheet import Sheet
from tarry.rules.combat.facts import Ended, Fate, Move, Outcome, Started
from tarry.rules.combat.fight import headcount
from tarry.rules.dice.rolls import HIT_POINTS, ORACLE, UNLABELLED, Roll
from tarry.rules.facts import Undo
from tarry.rules.solo.facts import Answer, Note, TableResult, Tracked
from tarry.rules.typed import fold


class Projection:
    def __init__(self, views: Views, read: Callable[[int, int], Iterable[Entry]]) -> None:
        self.views, self.run, self.read = views, views.db.execute, read

    def add(self, entries: list[Entry]) -> None:
        """All the events of one step."""
        first = entries[0]
        standing = not isinstance(first.fact, Undo)
        row = (first.step, first.n, entries[-1].n, first.at, standing)
        self.run("INSERT OR REPLACE INTO steps VALUES (?, ?, ?, ?, ?, NULL)", row)
        for entry in _with_subjects(entries):
            self._add(entry)
        for number, last in {entry.encounter: entry.n for entry in entries}.items():
            if number:
                update = "UPDATE encounters SET last_n = ?, last_at = ? WHERE number = ?"
                self.run(update, (last, first.at, number))

    def _add(self, entry: Entry) -> None:
        fact, number = entry.fact, entry.encounter
        match fact:
            case Roll():
                self._rolled(entry, fact)
            case Started():
                self._started(entry, fact)
            case Outcome():
                update = "UPDATE encounters SET won_step = ?, winner = ? WHERE number = ?"
                self.run(update, (entry.step, fact.winner, number))
            case Ended():
                update = "UPDATE encounters SET ended_step = ?, abandoned = ? WHERE number = ?"
                self.run(update, (entry.step, fact.abandoned, number))
            case Created() | SheetChanged() if number_of(entry.stream, CHARACTER):
                self._named(entry, fact.sheet)
            case Note():
                self.run("INSERT INTO notes VALUES (?, ?, ?)", (entry.n, entry.step, fact.amends))
            case Undo():
                self._undone(entry, fact.step)
        if text := _text_of(entry):
            self.run("INSERT INTO search (rowid, text) VALUES (?, ?)", (entry.n, searchable(text)))

    def _started(self, entry: Entry, fact: Started) -> None:
        terms, who = fact.terms, ", ".join(headcount(fact.fighters))
        self.run(
            "INSERT OR REPLACE INTO encounters "
            "(number, title, folded, system, peaceful, who, first_n, step) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                entry.encounter,
                terms.title,
                fold(terms.title),
                terms.system,
                terms.peaceful,
                who,
                *_place(entry),
            ),
        )
        for fighter in fact.fighters:
            if fighter.sheet:
                pair = (fighter.sheet.number, entry.encounter)
                self.run("INSERT OR IGNORE INTO fought VALUES (?, ?)", pair)

    def _named(self, entry: Entry, sheet: Sheet) -> None:
        query = "SELECT name, status FROM names WHERE number = ? ORDER BY step DESC LIMIT 1"
        if self.run(query, (sheet.number,)).fetchone() != (sheet.name, sheet.status):
            row = (sheet.number, entry.step, sheet.name, sheet.status)
            self.run("INSERT OR REPLACE INTO names VALUES (?, ?, ?, ?)", row)

    def _rolled(self, entry: Entry, roll: Roll) -> None:
        if roll.origin.word:
            self.run("INSERT OR IGNORE INTO words VALUES (?)", (roll.origin.word,))
        self.views.owed.rolled(entry.stream, roll)

    def _undone(self, entry: Entry, step: int) -> None:
        stream = entry.stream
        self.run(
            "UPDATE steps SET standing = 0, undone_n = coalesce(undone_n, ?) WHERE step = ?",
            (entry.n, step),
        )
        self.run("DELETE FROM notes WHERE step = ?", (step,))
        self.run("DELETE FROM snapshots WHERE stream = ? AND step >= ?", (stream, step))
        character = number_of(stream, CHARACTER)
        self.run("DELETE FROM names WHERE number = ? AND step = ?", (character, step))
        for undone in reversed(_with_subjects(list(self.read(*self.views.span(step))))):
            if undone.stream == stream:
                self._taken_back(undone)

    def _taken_back(self, entry: Entry) -> None:
        fact, where = entry.fact, f"WHERE number = {entry.encounter or 0}"
        if isinstance(fact, Roll):
            self.views.owed.undone(entry.stream, fact)
        elif isinstance(fact, Outcome):
            self.run(f"UPDATE encounters SET won_step = NULL, winner = NULL {where}")
        elif isinstance(fact, Ended):
            self.run(f"UPDATE encounters SET ended_step = NULL, abandoned = 0 {where}")
        elif isinstance(fact, Started):
            self.run(f"UPDATE encounters SET void = 1 {where}")
            self.views.owed.hand_down(entry.stream, f"{ENCOUNTER}{self.views.next_encounter()}")


def _with_subjects(step: list[Entry]) -> list[Entry]:
    """The oracle's rolls, with the question that their faces are owed to."""
    if not step or not isinstance(answer := step[-1].fact, Answer):
        return step
    from tarry.rules.solo.oracle import subject

    about = subject(answer.question, step[-1].revision)
    return [
        e._replace(fact=e.fact._replace(purpose=e.fact.purpose + about))
        if isinstance(e.fact, Roll)
        else e
        for e in step
    ]


def _place(entry: Entry) -> tuple[int, int]:
    return entry.n, entry.step


def _text_of(entry: Entry) -> str:
    """The notes, speech, titles and names in an event."""
    match fact := entry.fact:
        case Note():
            return fact.text
        case Move():
            return fact.say
        case Fate() | Ended():
            return fact.words
        case Started():
            return " ".join([fact.terms.title, *(f.name for f in fact.fighters)])
        case Created():
            return fact.sheet.name
        case SheetChanged() if not entry.echo:
            return (
                " ".join(change.after for change in fact.changes if change.field == "name")
                + f" {fact.why}".rstrip()
            )
        case Answer():
            return fact.question
        case TableResult():
            return f"{fact.table} {fact.text}"
        case Tracked():
            return f"{fact.name} {fact.why}"
        case Roll() if fact.expression and fact.purpose not in (UNLABELLED, HIT_POINTS):
            return "" if fact.who == ORACLE else fact.purpose
    return ""
