"""Which game each channel has, and who sits where. It is kept beside the journals, in none."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from tarry.journal.service import SHELL, FrontEnd, Game, Refusal
from tarry.journal.service.admission import GameSeat, new_game
from tarry.journal.service.lines import line_for
from tarry.journal.service.vocabulary import EVERY_PLAYER, data_folder, replacing

MEDIUM = "discord"
MOST_GAMES = 25  # in one server
_CHAT = FrontEnd(
    lambda asked: f"/gm {line_for(asked)}",
    SHELL._replace(command="/gm {}".format),
    as_data=False,
    has_menus=True,
    takes_lines=True,
)


@dataclass
class Table:
    server: int
    channel: int
    journal: str
    host: int  # who began it, and is told of any trouble
    seats: dict[str, str] = field(default_factory=dict)  # by member
    whispered: dict[str, str] = field(default_factory=dict)  # the receipt that each is told up to

    @property
    def place(self) -> GameSeat:
        return GameSeat(Path(self.journal))

    @property
    def holders(self) -> Game:
        """The game with no seat, for what goes to everyone.

        No member's request is ever sent to this.
        """
        return Game(self.place.path)

    def game_of(self, member: int | str) -> Game:
        return Game(self.place.path, _CHAT, self.seats.get(str(member), EVERY_PLAYER))

    def keep(self) -> None:
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(_folder() / f"{self.channel}.json") as draft:
            draft.write_text(json.dumps(asdict(self)), encoding="utf-8")

    def forget(self) -> None:
        (_folder() / f"{self.channel}.json").unlink(missing_ok=True)


def _folder() -> Path:
    return data_folder() / "discord"


def every_table() -> dict[int, Table]:
    tables = (Table(**json.loads(path.read_bytes())) for path in _folder().glob("[0-9]*.json"))
    return {table.channel: table for table in tables}


def new_journal(title: str, channel: int) -> Path:
    """The path for a new game.

    Its name ends with the channel's number, so that no member can name or probe another.
    """
    stem = " ".join(re.findall(r"[^\W_]+", title))[:24].strip() or "Discord"
    for again in range(100):
        try:
            return new_game(f"{stem} {channel}" + f" {again + 1}" * bool(again)).path
        except Refusal as refusal:
            if refusal.code != "name_taken":
                raise
    raise Refusal("limit", "This channel has had too many games of that name.")
