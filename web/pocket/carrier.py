"""Under Pyodide: it carries the shell's requests to the table's pages, as the holder's."""

from collections.abc import MutableMapping
from typing import Any
from urllib.parse import unquote, urlsplit

from tarry.journal.service.admission import Admission
from tarry.journal.service.vocabulary import Redrawn
from tarry.web.pages.app import GUEST, Pages
from tarry.web.pages.routes import respond
from tarry.web.pages.visit import Guest, PageResponse, Visit

_HOLDER = Guest(Admission(everywhere=True))


async def _respond(visit: Visit) -> PageResponse:
    """Pyodide has no Pillow, so the shell has redrawn any picture with the browser's own means."""
    if picture := visit.uploads.get("image"):
        redrawn = picture._replace(data=Redrawn(picture.data))
        visit = visit._replace(uploads={**visit.uploads, "image": redrawn})
    return respond(visit)


_PAGES = Pages(_respond)


async def carry(address: str, kind: str, body: bytes) -> tuple[int, dict[str, str], bytes]:
    """The status, the headers and the body. With a `kind` of body, it is a POST."""
    where, sent = urlsplit(address), list[MutableMapping[str, Any]]()
    scope = {
        "type": "http",
        "asgi": {"spec_version": "2.4"},
        "method": "POST" if kind else "GET",
        "path": unquote(where.path),
        "query_string": where.query.encode(),
        "headers": [(b"content-type", kind.encode())],
        GUEST: _HOLDER,
    }

    async def receive() -> dict[str, Any]:
        return {"type": "http.request", "body": body}

    async def send(message: MutableMapping[str, Any]) -> None:
        sent.append(message)

    await _PAGES(scope, receive, send)
    headers = {name.decode(): value.decode() for name, value in sent[0]["headers"]}
    return sent[0]["status"], headers, b"".join(one["body"] for one in sent[1:])
