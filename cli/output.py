"""The one place that prints. Whatever came from a user or a journal is made inert here."""

import errno
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import IO

from tarry.journal.service import Done, Refusal
from tarry.journal.service.layout import Pause, Row
from tarry.journal.service.vocabulary import inert, text_of

_ASCII_BARS = str.maketrans("█░", "#.")


def prepare() -> None:
    """Set the output's encoding.

    Windows gives a file or a pipe its legacy code page, which lacks most of the letters.
    """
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
    """Whether the pipe has closed. It is for the help, which typer prints by itself."""
    try:
        with suppress(Refusal), _writing():
            sys.stdout.flush()
    except BrokenPipeError:
        return True
    return False


def _discard(stream: IO[str]) -> None:
    """Point the stream at the null device.

    Or Python would try to flush it again on the way out, and complain.
    """
    with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


def reply(done: Done, *, as_json: bool) -> None:
    warn(*done.notices())
    if as_json:
        with _writing():
            sys.stdout.writelines(_json(done.data()))
    else:
        show(done.rows())
    warn(*done.notices())


def warn(*notices: str) -> None:
    """Print notices for the person, beside the answer."""
    for notice in filter(None, notices):
        print(inert(notice), file=sys.stderr)


def ask(question: str) -> str:
    return input(inert(question))


def _goes_on() -> bool:
    try:
        return ask("  Enter for more, q to stop: ").strip().lower() not in ("q", "quit")
    except EOFError:
        return False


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
            if isinstance(row, Pause):
                if _goes_on():
                    continue
                return
            if terminal:
                from tarry.cli.painting import Painter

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


def refuse(told: Refusal, *, as_json: bool) -> None:
    if as_json:
        error = {"code": told.code, "message": told.message, "hint": told.hint}
        with suppress(BrokenPipeError), _writing():
            print(json.dumps({"error": error}))
        return
    try:
        print(inert("\n".join(filter(None, (told.message, told.hint)))), file=sys.stderr)
    except OSError:  # nobody is reading, and the exit status still tells
        _discard(sys.stderr)


def progress(done: int, total: int) -> None:
    """Show a bar for a long read, on a terminal."""
    global _shown
    share = 100 * done // total
    if total > 5_000 and share != _shown and sys.stderr.isatty():
        _shown = share
        text = f"[{'#' * (share // 5):.<20}] Checking {total:,} events: {share}%"
        sys.stderr.write(f"\r{text}" if done < total else f"\r{' ' * len(text)}\r")
        sys.stderr.flush()


_shown = -1
