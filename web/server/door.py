"""Who gets in. Every request passes here before it reaches a page."""

import logging
from functools import partial
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from tarry.journal.service import Refusal
from tarry.journal.service.admission import (
    JOIN,
    Admission,
    GameSeat,
    admitted,
    is_known,
    is_quick_to_admit,
)
from tarry.web.pages.app import GUEST, Pages, response, sorry
from tarry.web.pages.rendering import render
from tarry.web.pages.visit import Guest, PageResponse, Visit, home_of, redirect
from tarry.web.server import limits
from tarry.web.server.streams import Streams
from tarry.web.server.workers import Workers

_COOKIE = "tarry-"
_A_YEAR = 365 * 24 * 60 * 60
_MOST_COOKIES = 50
_A_CROWD = 20  # open pages
_STRANGER = Guest(Admission())


def _refused(status: int, message: str, hint: str = "") -> Response:
    return response(sorry(_STRANGER, status, message, hint))


def _no_link() -> Response:
    hint = "Ask your GM for a new one. If you run the table, `tarry serve` prints yours."
    return _refused(403, "You need a link that is still good to come to this table.", hint)


class Door:
    def __init__(self, address: str, only: Path | None, workers: Workers) -> None:
        """`only` is the one journal to serve, if not all are to be."""
        self._address, self._only = address, only
        self._workers = workers
        self._pages, self._streams = Pages(self._respond), Streams(self._workers)
        self._steps = limits.Pace(limits.STEPS_A_MINUTE)
        self._copies = limits.Pace(limits.COPIES_A_MINUTE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        asked = Request(scope, receive)
        try:
            await (self._turned_away(asked) or await self._let_in(asked))(scope, receive, send)
        except ClientDisconnect:
            pass
        except Refusal:
            await _refused(503, "The game cannot be opened just now.")(scope, receive, send)
        except Exception:
            logging.getLogger("tarry").exception("A page could not be made.")
            hint = "Look at the story to see whether it was kept."
            await _refused(500, "Tarry could not finish that.", hint)(scope, receive, send)

    async def _respond(self, visit: Visit) -> PageResponse:
        return await self._workers.respond(visit, busy=self._streams.count > _A_CROWD)

    def _turned_away(self, asked: Request) -> Response | None:
        host, public = asked.headers.get("host", "").lower(), urlsplit(self._address)
        own = {"localhost", public.hostname, asked.scope["server"][0].removeprefix("::ffff:")}
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if name not in own:
            hint = "Whoever runs it can name its address with --url."
            return _refused(400, "The table does not answer to that name.", hint)
        if asked.method in ("GET", "HEAD"):
            return None
        if asked.method != "POST":
            return _refused(405, "The table takes only its own pages' requests.")
        if asked.headers.get("origin", self._address) not in (self._address, f"http://{host}"):
            return _refused(403, "That was sent from another site.")
        size = asked.headers.get("content-length", "")
        if not size.isdecimal() or "transfer-encoding" in asked.headers:
            return _refused(411, "The table must be told how long a request is.")
        uploads = asked.headers.get("content-type", "").startswith("multipart/")
        if int(size) > (most := limits.UPLOAD_BYTES if uploads else limits.FORM_BYTES):
            return _refused(413, f"That is larger than the limit of {most // 1_000_000} MB.")
        return None

    async def _let_in(self, asked: Request) -> ASGIApp:
        path: str = asked.scope["path"]
        if path.startswith(JOIN):
            return await self._joined(asked, path.removeprefix(JOIN))
        if path.startswith("/static/") and asked.method != "POST":
            asked.scope[GUEST] = _STRANGER
            return self._pages
        cookies = [value for name, value in asked.cookies.items() if name.startswith(_COOKIE)]
        tokens = sorted(cookies)[:_MOST_COOKIES]
        admit = partial(admitted, tokens, self._only)
        admission = admit() if is_quick_to_admit(tokens) else await self._workers.in_a_thread(admit)
        if not (admission.places or admission.everywhere):
            return _no_link()
        parts = path.split("/")
        place = admission.at(parts[2]) if parts[1:2] == ["g"] and parts[2:] else None
        if parts[1:2] == ["g"] and place is None:
            return _refused(404, "There is no such page, or your link does not open it.")
        form_token = sha256(f"form {tokens}".encode()).hexdigest()[:32]
        asked.scope[GUEST] = Guest(admission, form_token, self._address)
        if place and parts[3:] == ["stream"]:
            return self._stream(place, tokens)
        pace = self._copies if parts[3:4] == ["copy"] else asked.method == "POST" and self._steps
        if pace and not pace.allows(place):
            return _refused(429, "That is too much at once.", "Wait a minute, and try again.")
        return self._pages

    async def _joined(self, asked: Request, token: str) -> Response:
        """A link's preview only fetches it. A person's browser posts it, and gets the cookie."""
        if asked.method != "POST":
            return response(render("join", Visit(_STRANGER, asked.scope["path"])))
        admission = await self._workers.in_a_thread(lambda: admitted([token], self._only))
        if not (admission.places or admission.everywhere):
            return _no_link()
        place = next(iter(admission.places), None)
        answer = response(redirect(f"{home_of(place)}#turn" if place else "/"))
        whose = f"{place.path} {place.seat is None}" if place else "holder"
        answer.set_cookie(
            _COOKIE + sha256(whose.encode(errors="replace")).hexdigest()[:10],
            token,
            _A_YEAR,
            secure=asked.headers.get("origin", self._address).startswith("https:"),
            httponly=True,
            samesite="lax",
        )
        return answer

    def _stream(self, place: GameSeat, tokens: list[str]) -> Response:
        if not self._streams.has_room(place):
            return _refused(429, "That seat has too many pages open.")
        good = list(filter(is_known, tokens))
        events = self._streams.events(place, lambda: all(map(is_known, good)))
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        return StreamingResponse(events, headers=headers, media_type="text/event-stream")
