"""A line that is typed at a prompt or in a chat, where there is no shell to split it."""

import re
from collections.abc import Callable

from tarry.journal.service import catalog
from tarry.journal.service.shell import words_for
from tarry.journal.service.words import HELP, Grammar, request_from
from tarry.rules.request import Request

_APOSTROPHE = r"'\''"  # as a POSIX shell has it between single quotes, and so as hints do
_PIECE = re.compile(
    r"""
      "([^"]*)" | “([^”]*)”
    | (?<![^\s=]) '( (?>'\\''|.)*? )' (?=\s|$)  # a single quote inside a word is an apostrophe
    | (?<![^\s=]) ["“]( .*? ) (?=\s+--\w|$)     # left open, it ends at the next flag
    | ([^ \t])
    """,
    re.VERBOSE | re.DOTALL,
)


def split(text: str, from_home: Callable[[str], str] = str) -> list[str]:
    """A line's words. Unlike in a shell, no quoting is an error, and a backslash is only text."""
    words: list[str] = []
    end = -1
    for piece in _PIECE.finditer(text):
        part = next(group for group in piece.groups() if group is not None)
        if piece[3]:
            part = part.replace(_APOSTROPHE, "'")
        if piece.start() == end:
            words[-1] += part
        else:
            home = text.startswith(("~/", "~\\"), piece.start())
            words.append(from_home(part) if home else part)
        end = piece.end()
    return words


def quoted(word: str) -> str:
    if re.fullmatch(r"""[^\s"“'~][^\s"“]*""", word) and "='" not in word:
        return word
    return f'"{word}"' if '"' not in word else "'" + word.replace("'", _APOSTROPHE) + "'"


def line_for(asked: Request) -> str:
    """The line that `split` would read as the request."""
    words = words_for(asked)
    return " ".join(map(quoted, [HELP] if words == ["--help"] else words))


def request_in(line: str) -> Request:
    """The request that a chat's line makes. It may be only for a command about one journal."""

    def find(name: str) -> catalog.Declaration | None:
        return declared if (declared := catalog.find(name)) and declared.on_a_journal else None

    words = split(re.sub(r"(?i)^\s*/?tarry\b", "", line))
    return request_from(words, Grammar(find, lambda: list(filter(find, catalog.every()))))
