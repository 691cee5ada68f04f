"""Each encounter in a line, and who fought in it."""

from typing import NamedTuple

from tarry.journal.domain.entry import Entry, streams_of
from tarry.journal.domain.events import kinds_on, type_of
from tarry.journal.domain.ids import ENCOUNTER
from tarry.journal.projections.view import View
from tarry.rules import FORMAT_3
from tarry.rules.combat.facts import Ended, Outcome, Started
from tarry.rules.combat.fight import headcount, result_of
from tarry.rules.facts import Undo, Withheld
from tarry.rules.typed import fold


class Listing(NamedTuple):
    number: int
    title: str
    system: str
    who: str
    first_n: int
    last_n: int
    last_at: str
    winner: str | None
    ended: bool
    abandoned: bool
    void: bool  # its start was undone
    peaceful: bool

    @property
    def result(self) -> str:
        return result_of(self.winner, self.ended, self.abandoned, self.peaceful)


class Encounters(View):
    TABLES = {
        "encounters": "(number INTEGER PRIMARY KEY, title, folded, system, peaceful, who, first_n,"
        " last_n, last_at, winner, ended DEFAULT 0, abandoned DEFAULT 0, void DEFAULT 0)",
        "fought": "(character, encounter, PRIMARY KEY (character, encounter)) WITHOUT ROWID",
    }
    INDEXES = {
        "played": "encounters (last_n)",
        "unfinished": "encounters (last_n) WHERE NOT ended AND NOT void",
    }
    FOLLOWS = (*(kind.fact for kind in kinds_on(ENCOUNTER)), Withheld)
    FOR_RULES = (Started, Withheld)
    BATCHED = "UPDATE encounters SET last_n = ?, last_at = ? WHERE number = ?"

    def apply(self, step: list[Entry]) -> None:
        last: dict[str, Entry] = {}
        for entry in step:
            if entry.stream.startswith(ENCOUNTER):
                last[entry.stream] = entry
                if type(entry.fact) in (Started, Outcome, Ended):
                    self._turned(entry.encounter or 0, entry)
                elif entry.withheld:
                    self.set_aside([entry])
        for entry in last.values():
            if entry.origin:
                change = "last_n = ?, last_at = max(?, coalesce(last_at, ''))"
                self._set(entry.encounter, change, entry.n, entry.at)
            elif type(entry.fact) is Undo and entry.revision >= FORMAT_3:
                # An old fight stays an old one.
                self.run(f"{self.BATCHED} AND NOT ended", entry.n, entry.at, entry.encounter)
            else:
                self.put(entry.encounter, (entry.n, entry.at, entry.encounter))

    def _turned(self, number: int, entry: Entry) -> None:
        if isinstance(fact := entry.fact, Started):
            self._started(number, entry.n, fact)
        elif isinstance(fact, Outcome):
            self._set(number, "winner = ?", fact.winner)
        elif isinstance(fact, Ended):
            self._set(number, "ended = 1, abandoned = ?", int(fact.abandoned))

    def retract(self, step: list[Entry], undo: Entry) -> None:
        undoing = {Started: "void = 1", Outcome: "winner = NULL", Ended: "ended = 0, abandoned = 0"}
        for entry in step:
            if change := undoing.get(type(entry.fact)):
                self._set(entry.encounter, change)
            if type(entry.fact) is Ended and undo.revision >= FORMAT_3 and not undo.origin:
                n = undo.n + streams_of(step).index(entry.stream)
                self._set(entry.encounter, "last_n = max(last_n, ?), last_at = ?", n, undo.at)

    def set_aside(self, step: list[Entry]) -> None:
        for entry in step:
            if isinstance(entry.fact, Started) and entry.version == 1:  # its number is taken
                self._started(entry.encounter or 0, entry.n, entry.fact)
                self._set(entry.encounter, "void = 1, last_n = ?, last_at = ?", entry.n, entry.at)
            elif type_of(entry.fact) is Started and entry.version == 1:  # it is withheld
                row = (entry.encounter, entry.n, entry.n, entry.at)
                void = "(?, '', '', 'moves', 0, '', ?, ?, ?, NULL, 0, 0, 1)"
                self.run(f"INSERT OR IGNORE INTO encounters VALUES {void}", *row)

    def _set(self, number: int | None, change: str, *values: object) -> None:
        self.run(f"UPDATE encounters SET {change} WHERE number = ?", *values, number)

    def _started(self, number: int, n: int, fact: Started) -> None:
        terms, who = fact.terms, ", ".join(headcount(fact.fighters))
        columns = "number, title, folded, system, peaceful, who, first_n"
        row = (number, terms.title, fold(terms.title), terms.system, terms.peaceful, who, n)
        self.run(f"INSERT OR REPLACE INTO encounters ({columns}) VALUES (?,?,?,?,?,?,?)", *row)
        fought = [(fighter.sheet.number, number) for fighter in fact.fighters if fighter.sheet]
        self.db.executemany("INSERT OR IGNORE INTO fought VALUES (?, ?)", fought)

    def _listings(self, where: str, *values: object) -> list[Listing]:
        rows = self.run(f"SELECT {', '.join(Listing._fields)} FROM encounters {where}", *values)
        return [Listing._make((*row[:8], *map(bool, row[8:]))) for row in rows]

    def listing(self, number: int) -> Listing | None:
        return next(iter(self._listings("WHERE number = ?", number)), None)

    def listings(self, newest: int = -1) -> list[Listing]:
        return self._listings("WHERE NOT void ORDER BY number DESC LIMIT ?", newest)[::-1]

    def open(self) -> list[Listing]:
        """The last played first."""
        return self._listings("WHERE NOT ended AND NOT void ORDER BY last_n DESC")

    def last_played(self) -> Listing | None:
        return next(iter(self._listings("WHERE NOT void ORDER BY last_n DESC LIMIT 1")), None)

    def beside(self, one: Listing) -> list[Listing]:
        """The encounters that were open at some time when that one was."""
        since = self._listings("WHERE NOT void AND ended AND last_n > ?", one.first_n)
        return [
            other
            for other in self.open() + since
            if other.number != one.number and (not one.ended or other.first_n < one.last_n)
        ]

    def played_before(self, n: int) -> int:
        """The last event of the last encounter that was over by that event."""
        where = "last_n < ? AND ended AND NOT void"
        return int(self.one(f"SELECT max(last_n) FROM encounters WHERE {where}", n) or 0)

    def titled(self, part: str) -> list[Listing]:
        where = "WHERE NOT void AND instr(folded, ?) ORDER BY number DESC"
        return self._listings(where, fold(part))

    def last_fight_of(self, character: int) -> list[Listing]:
        join = "JOIN fought ON encounter = number WHERE character = ? AND NOT void"
        return self._listings(f"{join} ORDER BY encounter DESC LIMIT 1", character)

    def has_any_of(self, number: int, characters: tuple[int, ...]) -> bool:
        query = "SELECT 1 FROM fought WHERE character = ? AND encounter = ?"
        return any(self.one(query, character, number) for character in characters)

    def next_number(self) -> int:
        return int(self.one("SELECT max(number) FROM encounters") or 0) + 1
