"""A journal and a seat at it: where a front end sends its requests."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from tarry.journal import clock
from tarry.journal.application import is_at, reading
from tarry.journal.record.journal import Journal
from tarry.journal.service import catalog, policy, slips
from tarry.journal.service.call import Call, FrontEnd
from tarry.journal.service.catalog import Declaration
from tarry.journal.service.outcomes import Done, Outcome, Reply, Unanswered
from tarry.journal.service.parameters import Parameter, groups_of, values_for
from tarry.journal.store import locations
from tarry.journal.store.file import is_new
from tarry.rules import limits
from tarry.rules.names import listed_briefly
from tarry.rules.refusal import Refusal
from tarry.rules.request import Request, request
from tarry.rules.seats import Seat, runs_the_game
from tarry.rules.wording import brief

_A_PROGRAM = FrontEnd()


class Game:
    """A journal and a seat at it.

    Nothing is held open between requests, so threads and processes may share the journal.
    """

    def __init__(
        self, journal: Path | str | None, front_end: FrontEnd = _A_PROGRAM, seat: str | None = None
    ) -> None:
        """The journal is a path, or a name as a person gives it; by default the one in use.

        With no seat it is the holder's, who does and sees everything.
        """
        self._journal, self.front_end, self.seat_name = journal, front_end, seat

    @property
    def path(self) -> Path:
        journal = self._journal
        return journal if isinstance(journal, Path) else locations.locate(journal)

    def do(self, asked: Request, seen: datetime | None = None) -> Outcome:
        """Run a request, and give its answer or its question.

        `seen` is when its sender last looked: a fight that has moved since refuses the step.
        """
        try:
            return self._run(asked, seen)
        except Unanswered as unanswered:
            return unanswered.question

    def answer(self, asked: Request, seen: datetime | None = None) -> Any:
        """The JSON, for a program, which is never asked a question."""
        return self._run(asked, seen).as_json()

    def changes(self, since: str | None) -> Any:
        """The events after a receipt, and the receipt now. If there are none, one row is read."""
        if since and (pinned := is_at(self.path, since)):
            return {"events": [], "receipt": pinned}
        return self.answer(request("changes", since=since))

    def seat(self) -> Seat | None:
        """The seat as it now stands."""
        if self.seat_name is None:
            return None
        with self.reading() as journal:
            return journal.seat

    def is_the_gms(self) -> bool:
        """Whether it is a GM's seat, or the holder's."""
        return runs_the_game(self.seat())

    def reading(self, *, still: bool = False) -> AbstractContextManager[Journal]:
        """Open the journal, for the service's own modules."""
        return reading(self.path, self.seat_name, still=still)

    def _run(self, asked: Request, seen: datetime | None) -> Done:
        if self.front_end.takes_lines and asked.options.get("help"):
            from tarry.journal.service.text.help import help_on

            rows = list(help_on(asked.command, self.seat(), self.front_end.spell))
            return Done(Reply(dict, lambda: rows))
        if (declared := catalog.find(asked.command)) is None:
            raise Refusal("usage", f'There is no command "{brief(asked.command)}".')
        seat = self.seat()
        named, seen = self._journal is not None, seen or clock.now()
        call = Call(asked, lambda: self.path, self.front_end, seen, seat, named=named)
        given = _values(declared, call)
        if self.front_end.takes_lines:
            slips.catch(asked, declared, self.front_end, seat)
        try:
            with call.resources, self._perhaps_new(call, declared):
                reply = _called(declared, call, given)
                return Done(reply, call.notices, call.resources.pop_all())
        except Refusal as refusal:
            if refusal.action and not call.may(refusal.action):
                refusal.action = None
            raise

    @contextmanager
    def _perhaps_new(self, call: Call, declared: Declaration) -> Iterator[None]:
        """A mistyped name is a new journal, so say when one is met or begun."""
        typed = declared.on_a_journal and not isinstance(self._journal, Path)
        if not typed or not is_new(path := self.path):
            yield
            return
        near = locations.near(path)
        yield
        begun = not is_new(path)
        named = (
            self._journal or locations.in_the_environment()
        ) and path.parent == locations.data_folder()
        if near or (begun and named):
            said = "Began a new journal" if begun else "There is no journal called"
            meant = f" Did you mean {listed_briefly(near)}?" if near else ""
            call.warn(f'{said} "{path.stem}".{meant}')


def _values(declared: Declaration, call: Call) -> dict[Parameter, object]:
    """What the request gives each parameter, if its seat and its front end may."""
    if call.seat:
        policy.require(call.seat, declared.name, ())
    given = values_for(declared.parameters, call.request)
    if call.seat:
        policy.require(call.seat, declared.name, given)
    writes = any(one.is_file and (one in given or one.default) for one in declared.parameters)
    if any(one.is_upload and isinstance(value, Path) for one, value in given.items()):
        call.require_files()
    if writes and not call.front_end.has_files:
        raise Refusal("usage", "A file cannot be named here.")
    return given


def _called(declared: Declaration, call: Call, given: dict[Parameter, object]) -> Reply:
    """The shared options go to the `Call`, and the rest to the command's body."""
    values = {one.field: value for one, value in given.items()}
    for name in values.keys() & declared.shared:
        setattr(call, name, values.pop(name))
    limits.at_most(len(call.say), limits.TEXT, "characters in a text")
    for name, group in groups_of(declared.body).items():
        values[name] = group(**{f: values.pop(f) for f in group._fields if f in values})
    return declared.body(call, **values)
