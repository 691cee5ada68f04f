"""The ASGI app. Whatever carries it says who the guest is, and where the work is to be done."""

from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send
from tarry.web.pages.rendering import render
from tarry.web.pages.routes import respond
from tarry.web.pages.visit import Guest, PageResponse, Problem, Upload, Visit

GUEST = "tarry.guest"  # its key in the scope
MOST_FIELDS = 2_000
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    # No other site is told of the table. With "no-referrer", our own posts would have no Origin.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
MultiPartParser.spool_max_size = 1 << 30  # a file on disk would be written by a thread


async def _at_once(visit: Visit) -> PageResponse:
    return respond(visit)


class Pages:
    def __init__(self, run: Callable[[Visit], Awaitable[PageResponse]] = _at_once) -> None:
        self._run = run

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        asked, guest = Request(scope, receive), scope[GUEST]
        try:
            visit = await _visit(asked, guest)
        except HTTPException:
            answer = sorry(guest, 400, "That form could not be read.")
        else:
            if visit.form is not None and visit.field("token") != guest.form_token:
                answer = sorry(guest, 403, "That form is out of date.", "Go back, and reload.")
            else:
                answer = await self._run(visit)
        await response(answer)(scope, receive, send)


async def _visit(asked: Request, guest: Guest) -> Visit:
    visit = Visit(guest, asked.scope["path"], dict(asked.query_params))
    if asked.method != "POST":
        return visit._replace(unasked="tarry-update" in asked.headers)
    fields: dict[str, list[str]] = {}
    uploads = {}
    async with asked.form(max_files=2, max_fields=MOST_FIELDS) as form:
        for name, value in form.multi_items():
            if not isinstance(value, UploadFile):
                fields.setdefault(name, []).append(value)
            elif value.filename:
                uploads[name] = Upload(value.filename, await value.read())
    return visit._replace(form=fields, uploads=uploads)


def sorry(guest: Guest, status: int, message: str, hint: str = "") -> PageResponse:
    return render("sorry", Visit(guest, ""), status, problem=Problem(message, hint))


def response(answer: PageResponse) -> Response:
    body, status, media_type, headers = answer
    if isinstance(body, Path):
        return StreamingResponse(_once(body), status, _HEADERS | dict(headers), media_type)
    return Response(body, status, _HEADERS | dict(headers), media_type)


async def _once(path: Path) -> AsyncIterator[bytes]:
    try:
        with path.open("rb") as file:
            while chunk := file.read(1 << 18):
                yield chunk
    finally:
        path.unlink()
