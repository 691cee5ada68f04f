"""The way in: `execute` a command, or open a journal to read it."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from eventsourcing.application import Application
from eventsourcing.utils import Environment, EnvType
from tarry.journal.domain.entry import Entry
from tarry.journal.projections.snapshots import Snapshots
from tarry.journal.queries.encounter import EncounterView, touched
from tarry.journal.record.journal import Journal
from tarry.journal.record.visible import for_seat
from tarry.journal.store import file
from tarry.journal.store.chain import read_receipt, receipt
from tarry.journal.store.entries import read_entry
from tarry.journal.store.recorder import EntryMapper, Factory
from tarry.journal.store.rows import Store
from tarry.journal.unit_of_work import Circumstances, UnitOfWork
from tarry.rules.characters.sheet import Sheet
from tarry.rules.facts import Undo
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.story.counts import Counts

if TYPE_CHECKING:
    from tarry.journal.posts import Post

Made = TypeVar("Made", covariant=True)
USUAL = Circumstances()


class Command(Protocol[Made]):
    """Something that can be asked for, as a value."""

    def handle(self, work: UnitOfWork) -> Made:
        """Load aggregates and call them. Whatever it gives back goes into the result."""


class AlsoRead(NamedTuple):
    """What is to be read along with a step's result."""

    post: bool = False
    medium: str | None = None
    shown: Callable[[Journal], Mapping[str, object]] | None = None


NOTHING_MORE = AlsoRead()


class StepResult(NamedTuple, Generic[Made]):
    made: Made
    entries: list[Entry]
    undone: list[Entry]  # by this step
    encounter: EncounterView | None
    receipt: str | None
    post: "Post | None"
    shown: Mapping[str, object]
    counts: Counts = {}  # if the step gives a sheet, whose slots and experience are among them


class Tarry(Application[str]):
    def __init__(self, store: Store) -> None:
        self.store = store
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """An empty environment, since the user's variables could name any module to import."""
        return Environment(name, {})

    def construct_factory(self, env: Environment) -> Factory:
        return Factory(self.store)

    def construct_mapper(self) -> EntryMapper:
        return EntryMapper()

    def construct_snapshot_store(self) -> Any:
        return Snapshots(self.store.db)

    def journal(self) -> Journal:
        return Journal(self.store, self.repository)

    def execute(
        self, command: Command[Made], given: Circumstances = USUAL, wanted: AlsoRead = NOTHING_MORE
    ) -> StepResult[Made]:
        """The result is built under the lock, so it sees this step and no later one."""
        with UnitOfWork.begin(self.store, self.journal, given) as work:
            made = command.handle(work)
            entries, journal = work.commit(self.save), work.journal
            first, view, posted = entries[0].fact, touched(journal, entries), None
            undone = journal.entries.of_step(first.step) if isinstance(first, Undo) else []
            if wanted.post:
                from tarry.journal.posts import post

                posted = post(journal, wanted.medium, str(view.number) if view else None)
            shown = wanted.shown(journal) if wanted.shown else {}
            counts = (
                journal.public_counts() if isinstance(getattr(made, "sheet", made), Sheet) else {}
            )
            return StepResult(made, entries, undone, view, journal.receipt(), posted, shown, counts)


def execute(
    path: Path,
    command: Command[Made],
    given: Circumstances = USUAL,
    wanted: AlsoRead = NOTHING_MORE,
) -> StepResult[Made]:
    if file.is_new(path):
        # A rehearsal with dummy dice, so that a refused first step makes no file.
        dummy = Random(0)
        with file.scratch() as store:
            chance = given._replace(chance=lambda ask, _: ask.lowest + dummy.randrange(ask.sides))
            Tarry(store).execute(command, chance, wanted)
    with file.writing(path) as store:
        given = given._replace(last_kept=file.last_kept(store))
        return Tarry(store).execute(command, given, wanted)


@contextmanager
def reading(
    path: Path, seat: str | None = None, *, still: bool = False, recalls: bool = False
) -> Iterator[Journal]:
    """Open a journal to read it, as a seat sees it.

    With `still`, for a short read, writers wait until it is over.
    """
    with file.reading(path) as store, store.still() if still else nullcontext():
        journal = Tarry(store).journal()
        journal.recalls = recalls
        yield for_seat(journal, seat)


@contextmanager
def writing(path: Path, seat: str | None = None) -> Iterator[Journal]:
    """Open and lock a journal, for what is no step: a post, an import, or rebuilding the views."""
    with file.writing(path) as store, file.locked(store):
        yield for_seat(Tarry(store).journal(), seat)


def require_play(path: Path) -> None:
    if file.is_new(path):
        raise Refusal("empty", "The journal is empty.", action=request("resume"))


def is_at(path: Path, code: str) -> str | None:
    """The receipt in its plain form, if the journal's head is where it says."""
    if not re.search(r"\d", code):
        return None
    step, chain = read_receipt(code)
    with file.reading(path) as store:
        last = store.last_row()
    is_the_last = last and last.hash.startswith(chain) and read_entry(last).step == step
    return receipt(step, chain) if is_the_last else None
