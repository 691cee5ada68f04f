"""Windows' streams, imitated: its code page, and its error for a pipe that nobody reads."""

import errno
import io
import os
from contextlib import redirect_stderr, redirect_stdout

import pytest
from tarry.cli.main import main


class Failing(io.RawIOBase):
    def __init__(self, number):
        self.number = number

    def writable(self):
        return True

    def write(self, data):
        if self.number:
            raise OSError(self.number, os.strerror(self.number))
        return len(data)


class Console(io.BytesIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def no_chosen_encoding(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)


def run(game, line, out, err):
    """Gives the status, and the encoding that the output ended with."""
    streams = [io.TextIOWrapper(raw, "cp1252", line_buffering=True) for raw in (out, err)]
    with redirect_stdout(streams[0]), redirect_stderr(streams[1]):
        status = main(["-j", str(game.path), *line.split()])
    encoding = streams[0].encoding
    for raw in (out, err):
        if isinstance(getattr(raw, "raw", None), Failing):
            raw.raw.number = 0
    for stream in streams:
        stream.detach()
    return status, encoding


def failing(number):
    return io.BufferedWriter(Failing(number))


@pytest.mark.parametrize("line", ["log", "export", "log --json", "post", "--help"])
def test_a_pager_that_quits_is_a_quiet_exit(goblins, line):
    err = io.BytesIO()
    assert run(goblins, line, failing(errno.EINVAL), err)[0] == 0
    assert err.getvalue() == b""


@pytest.mark.parametrize("line", ["disarm", "disarm --json"])
def test_a_refusal_that_nobody_reads_is_still_a_failure(goblins, line):
    assert run(goblins, line, failing(errno.EINVAL), failing(errno.EINVAL))[0] == 1


def test_a_full_disk_is_no_quiet_exit(goblins):
    err = io.BytesIO()
    assert run(goblins, "log", failing(errno.ENOSPC), err)[0] == 1
    assert b"Cannot write the output" in err.getvalue()


@pytest.mark.parametrize("chosen", ["", ":strict"])
def test_a_screen_or_a_refusal_sent_to_a_file_is_utf_8(game, monkeypatch, chosen):
    monkeypatch.setenv("PYTHONIOENCODING", chosen)
    out, err = io.BytesIO(), io.BytesIO()
    run(game, "pc add Łucja --hp 5", out, err)
    run(game, "pc show Żaneta", out, err)
    assert "Łucja" in out.getvalue().decode()
    assert "Żaneta" in err.getvalue().decode()


def test_a_chosen_encoding_is_honoured(game, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    out = io.BytesIO()
    run(game, "pc add Łucjé --hp 5", out, io.BytesIO())
    assert b"?ucj\xe9" in out.getvalue()


def test_a_terminal_keeps_its_own_encoding(goblins):
    assert run(goblins, "receipt", Console(), io.BytesIO()) == (0, "cp1252")
