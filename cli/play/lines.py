"""What a line typed at the prompt means: a note, a question, a command or a number."""

import os
import re
from typing import NamedTuple

from tarry.cli import commands
from tarry.journal.service import Refusal, Request
from tarry.journal.service.catalog import GROUPS
from tarry.journal.service.lines import line_for, split
from tarry.journal.service.lookups import split_odds
from tarry.journal.service.vocabulary import as_number
from tarry.journal.service.words import named_in

ODDS_BY_SIGN = {
    "++": "almost-certain",
    "+": "likely",
    "": "even",
    "-": "unlikely",
    "--": "almost-impossible",
}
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
    if (number := as_number(text)) is not None:
        return Number(number)
    if text == "?":
        return Command(["help"])
    if text.startswith("/"):
        words = split(text[1:], os.path.expanduser)
        words = (words[1:] or ["resume"]) if words[:1] == ["tarry"] else words
        if not passage or _begins_with_a_command(words):
            return Command(words or ["help"])
    if not passage and (asked := re.fullmatch(r"\?(\+\+?|--?|)(.*)", text)):
        question, odds = split_odds(asked[2].strip())
        if flag := _ODDS_FLAG.search(question):
            question, odds = question[: flag.start()].strip(), flag[1].lower().replace(" ", "-")
        return Question(question, odds or ODDS_BY_SIGN[asked[1]])
    return Prose(text)


def is_command(word: str) -> bool:
    return bool(word) and (word in GROUPS or commands.find(word) is not None)


def _begins_with_a_command(words: list[str]) -> bool:
    try:
        return bool(named_in(words, commands.GRAMMAR).command)
    except Refusal:
        return is_command(words[0].lower())


def typed(asked: Request) -> str:
    """The line that would run it."""
    return "/" + line_for(asked)
