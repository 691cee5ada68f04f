"""The style and the scripts. Each address has its file's hash, so a browser may keep it."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from tarry.journal.service.markup import TYPOGRAPHY
from tarry.web.pages.visit import PageResponse

_WEB = Path(__file__).parents[1]
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@cache
def files() -> dict[str, bytes]:
    found = {path.name: path.read_bytes() for path in (_WEB / "static").iterdir()}
    found["table.css"] = TYPOGRAPHY.encode() + found["table.css"]
    # A page on plain http has no SHA-256 of its own, so it borrows the players' checker's.
    checker = (_WEB.parent / "docs" / "check.html").read_text(encoding="utf-8")
    dice = checker[checker.index("// ---- SHA-256") : checker.index("// ---- From pasted text")]
    found["table.js"] = dice.encode() + found["table.js"]
    return found


@cache
def address(name: str) -> str:
    return f"/static/{name}?{sha256(files()[name]).hexdigest()[:10]}"


def asset(name: str) -> PageResponse | None:
    if name not in files():
        return None
    kept = {"Cache-Control": "public, max-age=31536000, immutable"}
    return PageResponse(files()[name], 200, _TYPES[Path(name).suffix], kept)
