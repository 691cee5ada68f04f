"""A stretch of the journal, read as a stream: in order, or as chapters."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tarry.journal.domain.entry import Entry, steps_of
from tarry.journal.domain.events import BY_FACT
from tarry.journal.domain.ids import ENCOUNTER, HIDDEN, SCENE, kind_of, stream_of
from tarry.journal.domain.replay import Replay, cancelled
from tarry.journal.queries import finding
from tarry.journal.queries.story import span_of
from tarry.journal.record.journal import Journal
from tarry.journal.record.scan import Progress, Scan
from tarry.journal.record.visible import Visible
from tarry.rules.combat.facts import Started
from tarry.rules.combat.referee import AnyFight
from tarry.rules.facts import Fact, Undo
from tarry.rules.names import listed_briefly
from tarry.rules.refusal import Refusal, the_option

INTERLUDE = 500  # the most entries in one chapter of play outside a fight


class Chapter(NamedTuple):
    entries: list[Entry]
    number: int | None = None
    started: Started | None = None

    @property
    def title(self) -> str:
        return self.started.terms.title if self.started else "Between fights"


class History:
    def __init__(
        self,
        journal: Journal,
        number: int | None = None,
        *,
        first: int = 1,
        last: int | None = None,
        alone: bool = False,
        hidden: bool = False,
        undone: set[int] | None = None,
        places: bool = False,
    ) -> None:
        """With a `number`, other fights are left out, and so is all else if it is `alone`."""
        self.journal, self.number, self.alone = journal, number, alone
        self.scan = scan = Scan(journal, first, last, hidden=hidden, undone=undone, places=places)
        self.last = scan.last
        starts = scan.of_kind(Started) if number else ()
        self._void = {start.stream for start in starts if start.step in scan.undone}

    def require_whole(self, progress: Progress | None = None) -> "History":
        deque(self.scan.batches(self.scan.rows(), progress), 0)
        for fault in self.scan.damage.faults:
            raise fault
        return self

    def wants(self, stream: str) -> bool:
        if self.number is None or stream == stream_of(ENCOUNTER, self.number):
            return True
        return not self.alone and (kind_of(stream) != ENCOUNTER or stream in self._void)

    def entries(self, kind: type[Fact] | None = None) -> Iterator[Entry]:
        topic = kind and BY_FACT[kind].topic
        rows = (r for r in self.scan.rows() if topic in (None, r.type) and self.wants(r.stream))
        for entry in self.scan.read(rows):
            # An undo is told once, unless its first telling is on a stream that is left out.
            if self.alone and isinstance(entry.fact, Undo) and not entry.unseen:
                yield entry._replace(fact=entry.fact._replace(echo=False))
            elif not entry.echo:
                yield entry

    def chapters(self) -> Iterator[Chapter]:
        """Each whole encounter where it began, and the play between."""
        between: list[Entry] = []
        rows = (r for r in self.scan.rows() if r.version == 1 or kind_of(r.stream) != ENCOUNTER)
        for entry in self.scan.read(row for row in rows if self.wants(row.stream)):
            if entry.echo:
                continue
            full = len(between) >= INTERLUDE and entry.step != between[-1].step
            if between and (entry.encounter or full):
                yield Chapter(between)
                between = []
            if not entry.encounter:
                between.append(entry)
            elif chapter := self._chapter(entry):
                yield chapter
        if between:
            yield Chapter(between)

    def _chapter(self, first: Entry) -> Chapter | None:
        rows = [r for r in self.journal.store.surviving_stream(first.stream) if r.n <= self.last]
        if not rows or rows[-1].version != len(rows):
            self.scan.damage.broken.setdefault(first.stream, first.n)
        if first.stream in self.scan.damage.broken:
            return None
        started = first.fact if isinstance(first.fact, Started) else None
        seen = (entry for entry in self.scan.read(rows[1:]) if not entry.unseen)
        return Chapter([first, *seen], first.encounter, started)

    def hidden_left_out(self) -> int:
        """How many hidden entries it leaves out.

        A journal that has none needs no views for this.
        """
        if (
            self.scan.hidden
            or self.scan.damage.faults
            or self.alone
            or not self.journal.store.version(HIDDEN)
        ):
            return 0
        return self.journal.whole.views.secrets.unrevealed(self.scan.first, self.last)

    def name_what_was_left_out(self) -> None:
        """Raise for any chapter that could not be saved, once they have been read."""
        faults, broken = self.scan.damage.faults, self.scan.damage.broken
        if not faults:
            return
        titles = {stream.replace("-", " "): self.journal.entries.title(stream) for stream in broken}
        fights = listed_briefly(
            [name + (title and f' "{title}"') for name, title in titles.items()], "and"
        )
        message = " ".join(fault.message for fault in faults[:5])
        hint = "The rest was saved." + (f" Left out: {fights}." if broken else "")
        raise Refusal("damaged", message, hint)


def chosen(
    journal: Journal,
    query: str | None,
    *,
    everything: bool = False,
    session: int | None = None,
    scene: int | None = None,
    hidden: bool = False,
) -> History:
    """What is named; or the encounter last played, with the play outside fights since it began."""
    given = {"encounter": query is not None, "all": everything, "session": session, "scene": scene}
    if len(flags := [the_option(name) for name, value in given.items() if value]) > 1:
        raise Refusal("usage", f"Give {flags[0]} or {flags[1]}, not both.")
    if number := session or scene:
        first, last = span_of(journal, "session" if session else SCENE, number)
        return stretch(journal, first, last, hidden=hidden, places=True)
    listing = None if everything else finding.to_read(journal, query)
    if listing is None:
        return History(journal, hidden=hidden)
    end = None if query is None else listing.last_n
    return History(
        journal, listing.number, first=listing.first_n, last=end, alone=bool(end), hidden=hidden
    )


def stretch(
    journal: Journal, first: int, last: int, *, hidden: bool = False, places: bool = False
) -> History:
    """The history between two events or places.

    It takes as long in an old journal as in a new one.
    """
    steps = map(journal.entries.step_at, journal.order.reach(first, last))
    undone = journal.views.steps.undone(next(steps), next(steps), journal.head.n)
    return History(journal, first=first, last=last, hidden=hidden, undone=undone, places=places)


def since(journal: Journal, after: int) -> History:
    """What a reader who knows the journal up to that event has still to learn."""
    if isinstance(journal, Visible):
        journal.gate.known = after
    return History(journal, first=after + 1, hidden=True)


def newest(journal: Journal, most: int) -> Iterable[Entry]:
    """The last so many events that a log shows."""
    reach, last = most, journal.head.n
    while last:
        first = max(1, last - 2 * reach)
        history = stretch(journal, first, last, hidden=True, places=True).require_whole()
        found = deque(history.entries(), most)
        if len(found) == most or first == 1:
            return found
        reach *= 2
    return ()


class ReplayedStep(NamedTuple):
    entries: list[Entry]
    fight: AnyFight | None  # as the step left it


def step_by_step(chapter: Chapter) -> Iterator[ReplayedStep]:
    replay = Replay(cancelled(chapter.entries))
    for entries in steps_of(chapter.entries):
        if chapter.started:
            replay.take(entries)
        yield ReplayedStep(
            entries, replay.state(entries[0].stream).fight if chapter.started else None
        )
