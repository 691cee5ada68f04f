"""Giving someone a seat, changing it, and taking it away."""

from typing import NamedTuple

from tarry.journal.queries import finding
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.names import name_taken, unknown
from tarry.rules.request import request
from tarry.rules.seats import Seat, Seated, SeatRole, seat_called
from tarry.rules.typed import as_name


class ChangeSeat(NamedTuple):
    name: str
    role: SeatRole | None = None  # or else as it is; for a new one, a player
    characters: tuple[str, ...] | None = None  # or else those that it has
    drop: bool = False
    only_new: bool = False

    def handle(self, work: UnitOfWork) -> None:
        campaign, name = work.streams.campaign(), as_name(self.name, "seat's name")
        seats = campaign.state.seats
        old = seat_called(name, seats)
        if old is None and self.drop:
            raise unknown(name, [seat.name for seat in seats], "seat", request("seat"))
        if old and self.only_new:
            raise name_taken("seat", old.name)
        seat = old or Seat(name)
        seat = seat._replace(role=self.role or seat.role)
        if self.characters is not None:
            named = (finding.character(work.journal, one).sheet.number for one in self.characters)
            seat = seat._replace(characters=tuple(dict.fromkeys(named)))
        elif seat.role is SeatRole.VIEWER:
            seat = seat._replace(characters=())
        campaign.seat(Seated(seat, finding.characters_of(work.journal, seat), self.drop))
