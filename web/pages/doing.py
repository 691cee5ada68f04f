"""A form is sent: its request goes to the service, and the sender to where they were."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from tarry.journal.service import Done, Game, NeedsConfirmation, Refusal, Request
from tarry.journal.service.admission import GameSeat
from tarry.web.pages.forms import request_in
from tarry.web.pages.showing import PAGES, page, problem_of
from tarry.web.pages.visit import (
    THE_TABLE,
    PageResponse,
    Problem,
    Upload,
    Visit,
    game_at,
    home_of,
    redirect,
)

MOST_ROWS = 2_000


class _BesideAFile(NamedTuple):
    arguments: int = 0  # that come before it
    options: tuple[str, ...] = ()


_TAKE_A_FILE = {
    "pc import": _BesideAFile(options=("name",)),
    "table add": _BesideAFile(1, ("force",)),
    "table import": _BesideAFile(options=("force",)),
    "bestiary import": _BesideAFile(),
    "import": _BesideAFile(options=("merge", "keep")),
}


def do(visit: Visit, place: GameSeat) -> PageResponse:
    name, _, query = visit.field("back").partition("?")
    name, wanted = name if name in PAGES else "", dict(parse_qsl(query))
    wanted.pop("told", None)
    back = visit._replace(query=wanted)
    try:
        asked = request_in(visit)
        with sending(visit, place, asked._replace(once=_key(visit, place, asked))) as (game, sent):
            outcome = game.do(sent)
        if isinstance(outcome, NeedsConfirmation):
            return page(back, place, "question", question=outcome)
        if not isinstance(outcome, Done):
            raise Refusal("usage", "Give the faces of all the dice.")
        with outcome:
            shows = bool(visit.field("show"))
            data = dict(outcome.data()) if name or shows else {}
            rows = list(islice(outcome.rows(), MOST_ROWS + 1)) if shows else []
            notices = outcome.notices()
    except Refusal as refusal:
        if refusal.code != "repeat":
            return _refused(back, place, name, refusal)
        data, rows, notices = {}, [], []
    if rows or notices:
        result: dict[str, object] = {
            "rows": rows[:MOST_ROWS],
            "cut": len(rows) > MOST_ROWS,
            "notices": notices,
        }
        result |= {"command": asked.command, "link": data.get("link"), "back": name}
        return page(back, place, "result", 200, **result)
    return redirect(home_of(place) + _onward(visit, name, wanted, data))


def _onward(visit: Visit, name: str, wanted: dict[str, str], data: Mapping[str, Any]) -> str:
    if (then := visit.field("then")) and then.strip("/") in PAGES:
        name, wanted = then.strip("/"), {}
    if name == "card" and data.get("card"):  # it may have a new name
        wanted["name"] = data["card"]["name"]
    if name and (first := next(iter(data.get("events") or ()), None)):
        wanted["told"] = first["n"]
    return name + f"?{urlencode(wanted)}" * bool(wanted) + "#turn" * (not name)


def _refused(back: Visit, place: GameSeat, name: str, refusal: Refusal) -> PageResponse:
    status = {"forbidden": 403, "stale": 409}.get(refusal.code, 422)
    problem = problem_of(refusal, place)
    if refusal.code == "stale":
        problem = Problem("The game has moved on, so that was not done.")
    return page(back, place, name, status, problem=problem, draft=back.form)


def _key(visit: Visit, place: GameSeat, asked: Request) -> str:
    """The same form of the same page, filled in alike. A sealed roll's word may differ."""
    options = {k: value for k, value in asked.options.items() if k not in ("word", "expect")}
    sent = repr((visit.field("once"), place.seat, asked.command, asked.arguments, options))
    return sha256(sent.encode(errors="replace")).hexdigest() if visit.field("once") else ""


@contextmanager
def sending(visit: Visit, place: GameSeat, asked: Request) -> Iterator[tuple[Game, Request]]:
    """An upload is the one file that a request may have, and its name is of our choosing."""
    if asked.command not in _TAKE_A_FILE:
        yield game_at(place), asked
        return
    arguments, options = _TAKE_A_FILE[asked.command]
    upload = visit.uploads.get("file") or Upload("rows.txt", visit.field("rows").encode())
    if not upload.data or len(asked.arguments) != arguments or asked.options.keys() - options:
        raise Refusal("usage", "Choose a file, and fill in the form.")
    suffix = Path(upload.name).suffix.lower()
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload" + suffix * (suffix[1:].isalnum() and len(suffix) < 10))
        path.write_bytes(upload.data)
        game = game_at(place, THE_TABLE._replace(has_files=True))
        try:
            yield game, asked._replace(arguments=(*asked.arguments, str(path)))
        except Refusal as refusal:
            told = (text.replace(str(path), upload.name) for text in refusal.unworded)
            raise Refusal(refusal.code, next(told), next(told)) from None
