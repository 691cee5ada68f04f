"""One request for a page, and its answer, as plain values that any thread or process can carry."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from tarry.journal.service import FrontEnd, Game, Wording
from tarry.journal.service.admission import Admission, GameSeat

WORDING = Wording(lambda name: f"“{name.replace('_', ' ')}”", str)
THE_TABLE = FrontEnd(wording=WORDING, has_person=True, has_menus=True, shows_seals=True)


class Guest(NamedTuple):
    """Who is asking. Whatever carries the request vouches for this."""

    admission: Admission
    form_token: str = ""
    address: str = ""  # at which others reach the table. With none, nobody else can


class Upload(NamedTuple):
    name: str
    data: bytes


class Visit(NamedTuple):
    guest: Guest
    path: str
    query: Mapping[str, str] = {}
    form: Mapping[str, list[str]] | None = None  # of a POST
    uploads: Mapping[str, Upload] = {}
    unasked: bool = False  # a page is bringing itself up to date, and nobody has tapped

    def field(self, name: str) -> str:
        return (self.form or {}).get(name, [""])[-1]


class PageResponse(NamedTuple):
    body: bytes | Path = b""  # a file is temporary, and goes once it is sent
    status: int = 200
    media_type: str = "text/html"
    headers: Mapping[str, str] = {}


class Problem(NamedTuple):
    """A refusal, in the table's words."""

    message: str
    hint: str = ""


def redirect(to: str) -> PageResponse:
    return PageResponse(status=303, headers={"Location": to})


def home_of(place: GameSeat) -> str:
    return f"/g/{quote(place.name, safe='')}/"


def game_at(place: GameSeat, front_end: FrontEnd = THE_TABLE) -> Game:
    return Game(place.path, front_end, place.seat)
