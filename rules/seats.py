"""Who sits at the table. With no seat, the holder of the journal does and sees everything."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from tarry.rules.facts import fact
from tarry.rules.refusal import Refusal
from tarry.rules.typed import fold

THE_GM = "gm"  # whom a player whispers to, whatever the GM's seat is called
MOST_SEATS = 100


class SeatRole(StrEnum):
    VIEWER = "viewer"
    PLAYER = "player"
    GM = "gm"


class Seat(NamedTuple):
    name: str
    role: SeatRole = SeatRole.PLAYER
    characters: tuple[int, ...] = ()

    @property
    def sees_everything(self) -> bool:
        return self.role is SeatRole.GM


PLAYERS = Seat("players", SeatRole.VIEWER)  # built in: it sees what every player sees


@fact
class Seated(NamedTuple):
    """A seat is made, changed or dropped."""

    seat: Seat
    names: tuple[str, ...] = ()  # of its characters, as they then were
    dropped: bool = False


def runs_the_game(seat: Seat | None) -> bool:
    """Whether it is a GM's seat, or no seat at all: the holder of the journal."""
    return seat is None or seat.sees_everything


def readers_named(to: Iterable[str], writer: str) -> list[str]:
    """Whom a whisper is for, as a sentence names them. Its writer goes without saying."""
    return ["the GM" if fold(seat) == THE_GM else seat for seat in to if seat != writer]


def seats_after(seats: tuple[Seat, ...], change: Seated) -> tuple[Seat, ...]:
    by_name = {fold(seat.name): seat for seat in seats} | {fold(change.seat.name): change.seat}
    if change.dropped:
        del by_name[fold(change.seat.name)]
    return tuple(by_name.values())


def seat_called(name: str, seats: tuple[Seat, ...]) -> Seat | None:
    """A seat, only by its whole name, so that nobody is ever taken for someone else."""
    return next((seat for seat in (PLAYERS, *seats) if fold(seat.name) == fold(name)), None)


def require_sound(seat: Seat) -> None:
    if fold(seat.name) == PLAYERS.name:
        raise Refusal("name_taken", f'"{PLAYERS.name}" is built in: it is what every player sees.')
    if fold(seat.name) == THE_GM and seat.role is not SeatRole.GM:
        raise Refusal("name_taken", f'Only a GM\'s seat can be called "{seat.name}".')
    if seat.characters and seat.role is SeatRole.VIEWER:
        raise Refusal("usage", "A viewer has no characters.")
