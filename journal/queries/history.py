"""A stretch of the journal, read as a stream: in order, or as chapters."""

from collections.abc import Iterator
from contextlib import suppress
from sqlite3 import DatabaseError
from typing import NamedTuple

from tarry.journal.entries import ENCOUNTER, Damaged, Entry, number_of, read_entry
from tarry.journal.events import EncounterEnded
from tarry.journal.queries import finding
from tarry.journal.record import Journal
from tarry.journal.store.chain import Row, empty_head, follows
from tarry.journal.store.tables import PAGE
from tarry.rules.combat.facts import Started
from tarry.rules.facts import Undo
from tarry.rules.names import some
from tarry.rules.refusal import Refusal

INTERLUDE = 500  # the most entries in one chapter of play outside a fight


class Chapter(NamedTuple):
    entries: list[Entry]
    number: int | None = None
    started: Started | None = None

    @property
    def title(self) -> str:
        return self.started.terms.title if self.started else "Between fights"


class History:
    """It needs no views, so it can still read what is whole in a damaged journal."""

    def __init__(
        self,
        journal: Journal,
        number: int | None = None,
        *,
        first: int = 1,
        last: int | None = None,
        alone: bool = False,
    ) -> None:
        """With a `number`, other fights are left out, and so is all else if it is `alone`."""
        self.journal, self.number, self.alone = journal, number, alone
        self.first, self.last = first, journal.head.n if last is None else last
        self.undone: set[int] = set()
        self.faults: list[Damaged] = []
        self.broken: dict[str, int] = {}  # streams, and the first bad event of each
        self._bad: set[int] = set()
        self._void: set[str] = set()
        self._survey()

    def _rows(self) -> Iterator[Row]:
        store = self.journal.store
        for after in range(self.first - 1, self.last, PAGE):
            upto = min(after + PAGE, self.last)
            try:
                page = list(store.rows(after, upto))
            except DatabaseError:  # a spoiled page of the file: take the rows around it
                page = []
                for n in range(after, upto):
                    with suppress(DatabaseError):
                        page += filter(None, [store.row(n + 1)])
            yield from page

    def _survey(self) -> None:
        opening = Row(0, "", 0, "", "", empty_head(self.journal.head.id).hash)
        before = self.journal.store.row(self.first - 1) or opening._replace(n=self.first - 1)
        starts: dict[int, str] = {}
        newest = 0
        for row in self._rows():
            if row.n != before.n + 1:
                self._missing(before)
            number = number_of(row.stream, ENCOUNTER) or 0
            if self.faults and self.first == 1:  # encounters start in order, so a gap shows
                for lost in range(newest + 1, min(number + (row.version > 1), newest + PAGE)):
                    self.broken.setdefault(f"{ENCOUNTER}{lost}", row.n)
            newest = max(newest, number)
            try:
                if row.n == before.n + 1 and not follows(row, before.hash):
                    raise Damaged(row.n, "has been altered: it does not match its hash")
                entry = read_entry(row)
            except Damaged as fault:
                self._fault(fault, row.stream)
            else:
                if isinstance(entry.fact, Undo):
                    self.undone.add(entry.fact.step)
                elif self.number and isinstance(entry.fact, Started):
                    starts[entry.step] = entry.stream
            before = row
        if before.n < self.last:
            self._missing(before)
        self._void = {stream for step, stream in starts.items() if step in self.undone}

    def _missing(self, before: Row) -> None:
        whole = before.type == EncounterEnded.TOPIC
        self._fault(Damaged(before.n + 1, "is missing"), "" if whole else before.stream)

    def _fault(self, fault: Damaged, stream: str) -> None:
        self._bad.add(fault.n)
        if len(self.faults) < 20:
            self.faults.append(fault)
        if number_of(stream, ENCOUNTER):
            self.broken.setdefault(stream, fault.n)

    def _wanted(self, row: Row) -> bool:
        if row.n in self._bad:
            return False
        if self.number is None or row.stream == f"{ENCOUNTER}{self.number}":
            return True
        outside = not row.stream.startswith(ENCOUNTER) or row.stream in self._void
        return outside and not self.alone

    def _entry(self, row: Row) -> Entry:
        entry = self.journal.placed(read_entry(row))
        return entry._replace(undone=True) if entry.step in self.undone else entry

    def entries(self, topic: str | None = None) -> Iterator[Entry]:
        for row in self._rows():
            if (topic is None or row.type == topic) and self._wanted(row):
                entry = self._entry(row)
                # An undo is told once, unless its first telling is on a stream that is left out.
                if self.alone and isinstance(entry.fact, Undo):
                    yield entry._replace(fact=Undo(entry.fact.step))
                elif not entry.echo:
                    yield entry

    def chapters(self) -> Iterator[Chapter]:
        """Each whole encounter where it began, and the play between."""
        between: list[Entry] = []
        for row in filter(self._wanted, self._rows()):
            fight = row.stream.startswith(ENCOUNTER)
            if fight and row.version > 1:
                continue
            entry = None if fight else self._entry(row)
            if entry and entry.echo:
                continue
            full = entry and len(between) >= INTERLUDE and entry.step != between[-1].step
            if between and (fight or full):
                yield Chapter(between)
                between = []
            if entry:
                between.append(entry)
            elif chapter := self._chapter(row):
                yield chapter
        if between:
            yield Chapter(between)

    def _chapter(self, first: Row) -> Chapter | None:
        rows: list[Row] = []
        with suppress(DatabaseError):
            rows = [row for row in self.journal.store.stream(first.stream) if row.n <= self.last]
        if not rows or rows[-1].version != len(rows):
            self.broken.setdefault(first.stream, first.n)
        if first.stream in self.broken:
            return None
        entries = list(map(self._entry, rows))
        started = entries[0].fact if isinstance(entries[0].fact, Started) else None
        return Chapter(entries, entries[0].encounter, started)

    def require_whole(self) -> "History":
        if self.faults:
            raise self.faults[0]
        return self

    def name_what_was_left_out(self) -> None:
        """Once the chapters have been read, raise for any that could not be saved."""
        if not self.faults:
            return
        fights = some([self._name(stream) for stream in self.broken], "and")
        message = " ".join(fault.message for fault in self.faults[:5])
        hint = "The rest was saved." + (f" Left out: {fights}." if self.broken else "")
        raise Refusal("damaged", message, hint)

    def _name(self, stream: str) -> str:
        name = stream.replace("-", " ")
        with suppress(Damaged, DatabaseError, IndexError):
            fact = read_entry(self.journal.store.stream(stream, limit=1)[0]).fact
            name += f' "{fact.terms.title}"' if isinstance(fact, Started) else ""
        return name


def chosen(journal: Journal, query: str | None, *, everything: bool = False) -> History:
    """The encounter named; or the last played, with the play outside fights since it began."""
    if everything and query is not None:
        raise Refusal("usage", "Give -e for one encounter or --all for everything, not both.")
    listing = None if everything else finding.to_read(journal, query)
    if listing is None:
        return History(journal)
    last = None if query is None else listing.last_n
    return History(journal, listing.number, first=listing.first_n, last=last, alone=bool(last))
