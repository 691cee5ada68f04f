"""The forms of export. Each is a style of the one narration, and escapes text once."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from tarry.journal.queries.history import Chapter, History, chosen
from tarry.journal.record import Journal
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


class Export(NamedTuple):
    parts: Iterator[str]
    history: History

    def whole(self) -> Iterator[str]:
        yield from self.parts
        self.history.name_what_was_left_out()


def export(
    journal: Journal, kind: str, query: str | None, *, everything: bool = False, undone: bool = True
) -> Export:
    if not journal.head.n:
        raise Refusal("empty", "The journal is empty, so there is nothing to export.")
    if kind == "jsonl":  # the journal itself, and no telling of it
        if query or not undone:
            raise Refusal("usage", "JSONL is the whole journal, so it takes no -e or --no-undone.")
        from tarry.journal.exchange.jsonl import lines

        return Export(lines(journal), History(journal).require_whole())
    history = chosen(journal, query, everything=everything).surveyed()
    chapters = history.chapters() if undone else _standing(history.chapters())
    return Export(import_module(f"{__name__}.{kind}").render(chapters), history)


def _standing(chapters: Iterator[Chapter]) -> Iterator[Chapter]:
    for chapter in chapters:
        if kept := [entry for entry in chapter.entries if entry.stands]:
            yield chapter._replace(entries=kept)
