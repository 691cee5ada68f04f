"""The one place that prints. Whatever came from a user or a journal is made inert here."""

import errno
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import IO

from tarry.cli.call import Call, Reply
from tarry.cli.screens.layout import Row
from tarry.journal.narration import text_of
from tarry.rules.refusal import Refusal
from tarry.rules.typed import inert

_ASCII_BARS = str.maketrans("█░", "#.")


def prepare() -> None:
    """Windows gives a file or a pipe its legacy code page, which lacks most of the letters."""
    chosen = os.environ.get("PYTHONIOENCODING", "").partition(":")[0]
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            encoding = None if chosen or stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace")


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        _discard(sys.stdout)
        # Windows reports a pipe whose reader has gone as an invalid argument.
        invalid = error.errno == errno.EINVAL and error.filename is None
        if invalid or isinstance(error, BrokenPipeError):
            raise BrokenPipeError from None
        raise Refusal("file", f"Cannot write the output: {error.strerror}.") from None


def reader_has_gone() -> bool:
    """For help, which the option parser prints by itself."""
    try:
        with suppress(Refusal), _writing():
            sys.stdout.flush()
    except BrokenPipeError:
        return True
    return False


def _discard(stream: IO[str]) -> None:
    """Or Python would try to flush it again on the way out, and complain."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


def reply(given: Reply, call: Call) -> None:
    if call.json and given.data is not dict:
        with _writing():
            sys.stdout.writelines(_json(given.data()))
    else:
        show(given.screen())


def _json(data: Mapping[str, object]) -> Iterator[str]:
    """A value that is an iterator is written as it comes, so no history is ever held whole."""
    yield "{"
    for position, (key, value) in enumerate(data.items()):
        yield f"{', ' if position else ''}{json.dumps(key)}: "
        if isinstance(value, Iterator):
            yield "["
            yield from ((", " if at else "") + json.dumps(item) for at, item in enumerate(value))
            yield "]"
        else:
            yield json.dumps(value)
    yield "}\n"


def show(rows: Iterable[Row | str]) -> None:
    out = sys.stdout
    unicode, painter = "utf" in (out.encoding or "").lower(), None
    terminal = out.isatty()
    with _writing():
        for row in rows:
            if isinstance(row, str):
                _verbatim(out, row, terminal)
                continue
            if terminal:
                from tarry.cli.screens.painting import Painter

                painter = painter or Painter(out)
            text = painter.paint(row) if painter else _plain(row)
            out.write(text if unicode else text.translate(_ASCII_BARS))


def _verbatim(out: IO[str], text: str, terminal: bool) -> None:
    """Exports and posts are UTF-8 with their own line ends, wherever they are redirected."""
    if terminal or not hasattr(out, "buffer"):
        out.write(inert(text) if terminal else text)
    else:
        out.flush()
        out.buffer.write(text.encode("utf-8", "replace"))


def _plain(row: Row) -> str:
    lead = " " * row.indent + " ".join(inert(text_of(row.lead)).split("\n"))
    text = inert(text_of(row.spans)).replace("\n", f"\n{' ' * (len(lead) + 2)}| ")
    return f"{lead}{text}".rstrip() + "\n"


def refuse(refusal: Refusal, call: Call) -> None:
    from tarry.journal.queries.hints import with_command

    told = with_command(refusal, call.journal)
    if call.json:
        error = {"code": told.code, "message": told.message, "hint": told.hint}
        with suppress(BrokenPipeError), _writing():
            print(json.dumps({"error": error}))
        return
    try:
        print(inert("\n".join(filter(None, (told.message, told.hint)))), file=sys.stderr)
    except OSError:  # nobody is reading, and the exit status still tells
        _discard(sys.stderr)


def progress(done: int, total: int) -> None:
    """For a long read, on a terminal."""
    global _shown
    share = 100 * done // total
    if total > 5_000 and share != _shown and sys.stderr.isatty():
        _shown = share
        text = f"[{'#' * (share // 5):.<20}] Checking {total:,} events: {share}%"
        sys.stderr.write(f"\r{text}" if done < total else f"\r{' ' * len(text)}\r")
        sys.stderr.flush()


_shown = -1
