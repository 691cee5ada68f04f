"""The forms of export. Each is a style of the one narration, and escapes text once."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from tarry.journal.queries.history import Chapter, History
from tarry.rules.refusal import Refusal
from tarry.rules.typed import fold, listed, one_of

FORMATS = ("text", "markdown", "lonelog", "html", "csv", "jsonl")
_EXTENSIONS = {
    "txt": "text", "log": "text", "md": "markdown", "htm": "html", "ndjson": "jsonl",
} | {name: name for name in FORMATS}  # fmt: skip


def format_for(name: str | None, target: Path | None) -> str:
    if name is not None:
        return one_of(_EXTENSIONS.get(fold(name), name), FORMATS, "The format")
    if target and fold(target.name).endswith(".lonelog.md"):
        return "lonelog"
    extension = fold(target.suffix[1:]) if target else ""
    if extension and extension not in _EXTENSIONS:
        hint = f"Add --format {listed(FORMATS, 'or')}."
        raise Refusal("bad_format", f'No format goes with the extension ".{extension}".', hint)
    return _EXTENSIONS.get(extension, "text")


def render(name: str, history: History, *, undone: bool = True) -> Iterator[str]:
    """Any format but JSONL, which is the journal itself and no telling of it."""
    chapters = history.chapters() if undone else _standing(history.chapters())
    parts: Iterator[str] = import_module(f"{__name__}.{name}").render(chapters)
    return parts


def _standing(chapters: Iterator[Chapter]) -> Iterator[Chapter]:
    for chapter in chapters:
        if kept := [entry for entry in chapter.entries if entry.stands]:
            yield chapter._replace(entries=kept)
