"""Whom a link lets in, and to which games."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tarry.journal.application import reading
from tarry.journal.store import links, locations
from tarry.journal.store.file import is_new
from tarry.journal.store.links import Link
from tarry.rules.refusal import Refusal
from tarry.rules.seats import seat_called
from tarry.rules.typed import as_name
from tarry.rules.wording import brief

JOIN = "/join/"


class GameSeat(NamedTuple):
    """A seat at one game. With no seat, it is the holder's."""

    path: Path
    seat: str | None = None

    @property
    def name(self) -> str:
        return self.path.stem

    def discreet(self, text: str) -> str:
        """The text without the journal's path.

        Nobody is told where on the holder's machine a journal lies.
        """
        text = text.replace(str(self.path), self.name)
        return text.replace(str(self.path.parent), "the data folder")


class Admission(NamedTuple):
    places: tuple[GameSeat, ...] = ()
    everywhere: bool = False  # the holder of every journal in the data folder

    def games(self) -> list[GameSeat]:
        every = map(GameSeat, locations.journals() if self.everywhere else ())
        return list({place.name: place for place in (*self.places, *every)}.values())

    def at(self, name: str) -> GameSeat | None:
        """The name is only ever compared, and never made into a path."""
        return next((place for place in self.games() if place.name == name), None)

    def new_game(self, name: str) -> GameSeat:
        if not self.everywhere:
            raise Refusal("forbidden", "Only the holder of the journals can begin a game.")
        return new_game(name)


def new_game(name: str) -> GameSeat:
    if re.search(r"[./\\]", name := as_name(name, "game's name")) or len(name.encode()) > 120:
        raise Refusal("bad_name", "A game's name is short, and has no full stop or slash.")
    if not is_new(path := locations.locate(name)):
        raise Refusal("name_taken", f'There is already a game called "{path.stem}".')
    return GameSeat(path)


def admitted(tokens: Iterable[str], only: Path | None) -> Admission:
    """What those links open. `only` is the one journal that is served, if not all are."""
    found, everywhere = [], False
    for token in tokens:
        if (link := links.find(token)) is None:
            continue
        links.note_use(token)
        path = Path(link.journal) if link.journal else only
        if path is None:
            everywhere = True
        elif _is_served(path, only) and (link.seat is None or _is_seated(path, link)):
            found.append(GameSeat(path, link.seat))
    return Admission(tuple(sorted(found, key=lambda place: place.seat is None)), everywhere)


def is_quick_to_admit(tokens: Iterable[str]) -> bool:
    """Whether no journal need be opened, which may have to wait for its lock."""
    found = filter(None, map(links.find, tokens))
    return all(not link.seat or _key(link) in _CHECKED for link in found)


def _key(link: Link) -> tuple[int, Link]:
    path = Path(link.journal or "")
    return path.stat().st_ino if path.exists() else 0, link


def _is_served(path: Path, only: Path | None) -> bool:
    return path == only if only else path.parent == locations.data_folder().resolve()


def _is_seated(path: Path, link: Link) -> bool:
    if (key := _key(link)) not in _CHECKED:
        with reading(path, still=True) as journal:
            if journal.head.id != link.id or not seat_called(link.seat or "", journal.world.seats):
                return False
        _CHECKED.add(key)
    return True


# Each request is still made as its seat, and is refused if that has since been dropped.
_CHECKED: set[tuple[int, Link]] = set()


def is_known(token: str) -> bool:
    return links.find(token) is not None


def holders_link(url: str, only: Path | None) -> str:
    """A new link for the holder, for a table that has begun to listen at that address."""
    links.note_address(url)
    return url + JOIN + links.issue(Link(str(only) if only else None))


def as_address(text: str) -> str:
    text = text.strip().rstrip("/")
    if not re.fullmatch(r"(?i)https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?", text):
        hint = "Give it as https://table.example.org, or http://192.168.1.20:8277, with no path."
        raise Refusal("usage", f'"{brief(text)}" is not the address of a table.', hint)
    return re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", text.lower())
