"""The story and the journal, as files to keep."""

from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import quote

from tarry.journal.service import Refusal, request
from tarry.journal.service.admission import GameSeat
from tarry.web.pages.visit import THE_TABLE, PageResponse, game_at

_HTML = "text/html"
COPIES = {
    "story.html": (request("export", format="html", story=True), _HTML),
    "record.html": (request("export", format="html", all=True), _HTML),
    "story.md": (request("export", format="markdown", story=True), "text/markdown"),
    "lonelog.md": (request("export", format="lonelog", all=True), "text/markdown"),
    "rolls.csv": (request("export", format="csv", all=True), "text/csv"),
    "journal.jsonl": (request("export", format="jsonl"), "application/jsonl"),
    "backup.tarry": (request("backup"), "application/octet-stream"),
}
# An export has its style and its pictures inside it, and no script.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


def copy(place: GameSeat, name: str) -> PageResponse:
    if name not in COPIES:
        raise Refusal("not_found", "There is no such copy.")
    asked, media_type = COPIES[name]
    with NamedTemporaryFile(suffix=Path(name).suffix, delete=False) as file:
        path = Path(file.name)
    try:
        if asked.command == "backup":
            path.unlink()
            asked = asked._replace(arguments=(str(path),))
        else:
            asked = asked.with_options(output=str(path), force=True)
        game_at(place, THE_TABLE._replace(has_files=True)).answer(asked)
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    how = "inline" if media_type == _HTML else "attachment"
    called = quote(f"{place.name}-{name}", safe="")
    headers = {
        "Content-Disposition": f"{how}; filename*=UTF-8''{called}",
        "Content-Security-Policy": _POLICY,
    }
    return PageResponse(path, 200, media_type, headers)
