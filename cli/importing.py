"""The part of `import` that reads a Lonelog log."""

import codecs
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from tarry.cli.call import Call, Reply
from tarry.cli.screens.layout import Row, say, to_type
from tarry.journal.application import execute, reading
from tarry.journal.queries import answers, situation
from tarry.journal.queries.hints import quote
from tarry.journal.store.file import MAGIC
from tarry.rules.refusal import Refusal
from tarry.rules.typed import counted, listed

_SUFFIXES = (".md", ".markdown", ".lonelog", ".txt")
_JSONL = rb'\A\s*\{\s*("|\Z)|^\{"(format":"tarry-journal"|n":\d+,")'
_STRAY_NULS = 16  # a journal that has lost its header still has far more
_REMARKS_SHOWN = 5


def is_log(file: Path) -> bool:
    """A journal or a JSONL export is none, however it is named and however it is damaged."""
    if file.suffix.lower() not in _SUFFIXES or not file.is_file():
        return False
    with file.open("rb") as opened:
        start = opened.read(4096).removeprefix(codecs.BOM_UTF8)
    binary = start.count(0) > _STRAY_NULS
    return not (MAGIC.startswith(start[:16]) or binary or re.search(_JSONL, start, re.M))


def import_log(call: Call, file: Path, path: Path, name: str | None) -> Reply:
    from tarry.journal.commands.log_import import NOTHING_NEW, Added, ImportLog, LogImported
    from tarry.journal.content.files import read_text
    from tarry.journal.content.lonelog.reader import read_log

    log = read_log(read_text(file, pasted=False))
    try:
        done = execute(path, ImportLog(log)).made
    except Refusal as refusal:
        if refusal.code != NOTHING_NEW:
            raise
        done = LogImported(Added(), [], [])

    def data() -> Mapping[str, object]:
        with reading(path, still=True) as journal:
            now = answers.situation(situation.resume(journal, None), name or call.journal)
        return {**now, **done._asdict(), "added": done.added._asdict(), "path": str(path)}

    def screen() -> Iterator[Row]:
        nouns = ("play session", "scene", "note", "card", "clock", "gear item")
        made = [counted(n, noun) for n, noun in zip(done.added, nouns, strict=True) if n]
        yield say(f"Imported {listed(made)}." if made else "There is nothing new in that file.")
        yield from _remarks("Left out", done.left_out)
        yield from _remarks("Assumed", done.assumed)
        if name is not None:
            yield say("To play it: ", to_type(f"tarry use {quote(name)}"))

    return Reply(data, screen)


def _remarks(heading: str, remarks: list[str]) -> Iterator[Row]:
    if remarks:
        yield say(f"{heading}:")
    yield from (say(remark, indent=2) for remark in remarks[:_REMARKS_SHOWN])
    if (more := len(remarks) - _REMARKS_SHOWN) > 0:
        yield say(f"... and {more:,} more. To see all: undo, and import with --json.", indent=2)
