"""What `import` does with each kind of file: a copy of the journal, or a Lonelog log."""

import codecs
import re
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from tarry.journal.application import execute, reading
from tarry.journal.content.files import read_text
from tarry.journal.exchange.merge.plan import SIDES
from tarry.journal.queries import situation
from tarry.journal.service import answers
from tarry.journal.service.call import Call
from tarry.journal.service.layout import Row, say, to_type
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.shell import quote, shell_line
from tarry.journal.store.file import MAGIC, header
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.typed import one_of
from tarry.rules.wording import counted, listed

_SUFFIXES = (".md", ".markdown", ".lonelog", ".txt")
_JSONL = rb'\A\s*\{\s*("|\Z)|^\{"(format":"tarry-journal"|n":\d+,")'
_STRAY_NULS = 16  # a journal that has lost its header still has far more
_REMARKS_SHOWN = 5
_NOTHING_NEW = "There is nothing new in that file."


def is_log(file: Path) -> bool:
    """A journal or a JSONL export is none, however it is named and however it is damaged."""
    if file.suffix.lower() not in _SUFFIXES or not file.is_file():
        return False
    start = header(file, 4096).removeprefix(codecs.BOM_UTF8)
    binary = start.count(0) > _STRAY_NULS
    return not (MAGIC.startswith(start[:16]) or binary or re.search(_JSONL, start, re.M))


def import_copy(
    call: Call,
    file: Path,
    path: Path,
    name: str | None,
    merge: bool,
    keep: str | None,
    dry_run: bool,
) -> Reply:
    from tarry.journal.exchange.merge.copies import ImportOptions
    from tarry.journal.exchange.transfer import import_file

    side = None if keep is None else one_of(keep, SIDES, the_option("keep"))
    options = ImportOptions(merge or dry_run or bool(side), side, dry_run)
    done = import_file(file, path, options, call.front_end.progress)

    def rows() -> Iterator[Row]:
        size = f"{counted(done.steps, 'step')} ({counted(done.events, 'event')})"
        if done.merged:
            yield say("A merge would join:" if dry_run else "Merged. These have joined:")
            yield from (say(line, indent=2) for line in done.joining or ["no new step"])
        elif done.events:
            yield say(f"{'It would import' if dry_run else 'Imported'} {size}.")
        elif not (done.hidden or done.seals or done.filled_in or done.pictures):
            yield say(_NOTHING_NEW)
        if done.filled_in:
            withheld = counted(done.filled_in, "withheld event")
            yield say(f"The file {'would fill' if dry_run else 'filled'} in {withheld}.")
        if done.hidden:
            yield say(
                f"The file {'has' if dry_run else 'brought'} "
                f"{counted(done.hidden, 'hidden entry', 'hidden entries')}."
            )
        if done.pictures:
            yield say(
                f"The file {'has' if dry_run else 'brought'} {counted(done.pictures, 'picture')}."
            )
        if done.seals:
            yield say(f"The file brought the secret of {counted(done.seals, 'seal')}.")
        for clash in done.clashes if dry_run else ():
            yield from (
                say(line.strip(), indent=2 * line.startswith(" "))
                for line in str(clash).splitlines()
            )
        if done.clashes and not side:
            yield say("A merge needs --keep mine or --keep theirs.")
        elif done.struck:
            yield say(f"Struck through, and still on the record: {counted(done.struck, 'step')}.")
        yield from (say(f"Warning: {warning.message}") for warning in done.warnings)
        if dry_run:
            yield say("Nothing was written.")
        elif done.merged:
            yield say("Now take this journal to the other device, and import it there.")
        elif name is not None:
            yield _to_play(name)

    return Reply(lambda: answers.as_json(done) | {"path": str(path)}, rows)


def import_log(call: Call, file: Path, path: Path, name: str | None) -> Reply:
    from tarry.journal.commands.log_import import NOTHING_NEW, Added, ImportLog, ImportReport
    from tarry.journal.content.lonelog.reader import read_log

    log = read_log(read_text(file, pasted=False))
    try:
        done = execute(path, ImportLog(log)).made
    except Refusal as refusal:
        if refusal.code != NOTHING_NEW:
            raise
        done = ImportReport(Added(), [], [])

    def data() -> Mapping[str, object]:
        spell = partial(shell_line, journal=name) if name else call.spell
        with reading(path, still=True) as journal:
            now = answers.situation(situation.resume(journal, None), spell)
        return {**now, **done._asdict(), "added": done.added._asdict(), "path": str(path)}

    def rows() -> Iterator[Row]:
        nouns = ("play session", "scene", "note", "card", "clock", "gear item")
        made = [counted(n, noun) for n, noun in zip(done.added, nouns, strict=True) if n]
        yield say(f"Imported {listed(made)}." if made else _NOTHING_NEW)
        yield from _remarks("Left out", done.left_out)
        yield from _remarks("Assumed", done.assumed)
        if name is not None:
            yield _to_play(name)

    return Reply(data, rows)


def _to_play(name: str) -> Row:
    return say("To play it: ", to_type(f"tarry use {quote(name)}"))


def _remarks(heading: str, remarks: list[str]) -> Iterator[Row]:
    if remarks:
        yield say(f"{heading}:")
    yield from (say(remark, indent=2) for remark in remarks[:_REMARKS_SHOWN])
    if (more := len(remarks) - _REMARKS_SHOWN) > 0:
        yield say(f"... and {more:,} more. To see all: undo, and import with --json.", indent=2)
