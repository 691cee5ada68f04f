"""What a line typed at the prompt means: a note, a question, a command or a number."""

import os
import re
from typing import NamedTuple

from tarry.cli import commands
from tarry.cli.parsing import name_of
from tarry.journal.service import Request
from tarry.journal.service.catalog import GROUPS
from tarry.journal.service.requests.grammar import split_odds
from tarry.journal.service.shell import words_for

ODDS_BY_SIGN = {
    "++": "almost-certain",
    "+": "likely",
    "": "even",
    "-": "unlikely",
    "--": "almost-impossible",
}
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
_ODDS_FLAG = re.compile(r" --odds[ =]([\w /-]+)$", re.I)


class Prose(NamedTuple):
    text: str


class Question(NamedTuple):
    text: str
    odds: str


class Command(NamedTuple):
    words: list[str]


class Number(NamedTuple):
    chosen: int


def read(line: str) -> Prose | Question | Command | Number:
    """A pasted passage is prose, whatever it happens to begin with."""
    text = line.strip()
    passage = "\n" in text
    if text.isdecimal() and len(text) < 10:
        return Number(int(text))
    if text == "?":
        return Command(["help"])
    if text.startswith("/"):
        words = split(text[1:])
        words = (words[1:] or ["resume"]) if words[:1] == ["tarry"] else words
        if not passage or is_command(name_of(words)):
            return Command(words or ["help"])
    if not passage and (asked := re.fullmatch(r"\?(\+\+?|--?|)(.*)", text)):
        question, odds = split_odds(asked[2].strip())
        if flag := _ODDS_FLAG.search(question):
            question, odds = question[: flag.start()].strip(), flag[1].lower().replace(" ", "-")
        return Question(question, odds or ODDS_BY_SIGN[asked[1]])
    return Prose(text)


def is_command(word: str) -> bool:
    return bool(word) and (word in GROUPS or commands.find(word) is not None)


def split(text: str) -> list[str]:
    """As a shell would, but no quoting is an error and a backslash is only a backslash."""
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
            words.append(os.path.expanduser(part) if home else part)  # noqa: PTH111
        end = piece.end()
    return words


def quoted(word: str) -> str:
    if re.fullmatch(r"""[^\s"“'~][^\s"“]*""", word) and "='" not in word:
        return word
    return f'"{word}"' if '"' not in word else "'" + word.replace("'", _APOSTROPHE) + "'"


def typed(asked: Request) -> str:
    """The line that would run it."""
    words = words_for(asked)
    return "/" + " ".join(map(quoted, ["help"] if words == ["--help"] else words))
