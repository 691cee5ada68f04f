"""Sorting a command's words into a request. The terminal, the prompt and the bot all do it here.

It is more forgiving than a shell's usual rules: a flag may have capitals or a phone's long dash,
and `-5` or `-orc` is an argument. The values stay as they were typed, for the service to read.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from tarry.journal.service.catalog import GROUPS, Declaration
from tarry.journal.service.parameters import SHARED, Parameter, flag
from tarry.rules.names import listed_briefly
from tarry.rules.refusal import Refusal, the_command
from tarry.rules.request import Request, request
from tarry.rules.wording import brief

HELP = "help"
_HELP = flag(HELP, "")
_ELSEWHERE_CALLED = {"status": ["resume"], "history": ["log"], "attack": ["slay"], "run": ["flee"]}


class Grammar(NamedTuple):
    """The commands that a front end has, and the options that it takes with any of them."""

    find: Callable[[str], Declaration | None]
    names: Callable[[], list[str]]
    everywhere: Sequence[Parameter] = ()


def request_from(words: list[str], grammar: Grammar) -> Request:
    """The request that a command's words make.

    With the option `help`, its command may be a group's name, or none.
    """
    if words[:1] == [HELP]:
        words = [*words[1:], "--help"]
    name, rest, before, *_ = named_in(words, grammar)
    if name in GROUPS:
        if HELP in before or (usual := GROUPS[name][1]) is None:
            return request(name, help=True)
        name = f"{name} {usual}".lstrip()
    parameters = declared.parameters if (declared := grammar.find(name)) else []
    options = _Options(name, [*parameters, *grammar.everywhere])
    arguments, later = list[str](), iter(rest)
    for word in later:
        if word == "--":
            arguments += later
        elif not options.take(word, later):
            arguments.append(word)
    if SHARED["encounter"] not in parameters:
        before = {option: value for option, value in before.items() if option != "encounter"}
    return Request(name, tuple(arguments), {**before, **options.given})


def named_in(words: list[str], grammar: Grammar) -> Request:
    """The command or group that they begin with, any options before it, and the words after it."""
    options, rest = _Options("", [SHARED["encounter"], *grammar.everywhere]), iter(words)
    for word in rest:
        if word == "--" or options.take(word, rest, leading=True):
            continue
        name = f"{options.command} {word.lower()}".lstrip()
        if not word or (name not in GROUPS and grammar.find(name) is None):
            raise _no_such_command(options.command, word, grammar.names())
        options.command = name
        if name not in GROUPS:
            break
    return Request(options.command, tuple(rest), options.given)


class _Options:
    def __init__(self, command: str, parameters: list[Parameter]) -> None:
        self.command = command
        self.given: dict[str, object] = {}
        self._known = {spelt: one for one in (*parameters, _HELP) for spelt in one.flags}
        self._off = {f"--no-{one.flags[0][2:]}": one for one in parameters if one.negatable}

    def take(self, word: str, later: Iterator[str], *, leading: bool = False) -> bool:
        """Take in a word and its value, if it is an option. `leading` is before the command."""
        head, equals, value = word.partition("=")
        spelt = (head if head.isascii() else re.sub("^[–—]-?", "--", head)).lower()
        joined = word.startswith(("-e", "-j")) and (leading or re.fullmatch(r"-e\d+", word))
        if joined and len(head) > 2:  # as in -e2
            spelt, equals, value = word[:2], "=", word[2:]
        if (one := self._known.get(spelt) or self._off.get(spelt)) is None:
            if word.startswith("-") and (leading or joined or _is_like_a_flag(head)):
                raise self._unknown(spelt)
            return False
        name = one.names[0]
        if name in self.given and not one.many:
            raise _usage(f"{spelt} is given twice.", self.command)
        if one.metavar is None:
            if equals:
                raise _usage(f"{spelt} takes no value.", self.command)
            self.given[name] = spelt in self._known
        elif (typed := value if equals else next(later, None)) is None:
            raise _usage(f"{spelt} needs a value.", self.command)
        elif isinstance(earlier := self.given.setdefault(name, [] if one.many else typed), list):
            earlier.append(typed)
        return True

    def _unknown(self, spelt: str) -> Refusal:
        near = get_close_matches(brief(spelt), [*self._known, *self._off], 3, 0.7)
        guess = f" Did you mean {listed_briefly(near)}?" if near and spelt.startswith("--") else ""
        return _usage(f"No such option: {brief(spelt)}{'.' * bool(guess)}{guess}", self.command)


def _is_like_a_flag(word: str) -> bool:
    return bool(re.fullmatch(r"--[^\W\d][\w-]*", word))


def _no_such_command(group: str, word: str, names: list[str]) -> Refusal:
    name = brief(f"{group} {word.lower()}")
    near = [full for full in names if full.split()[-1] == word.lower()]
    near = near or _ELSEWHERE_CALLED.get(name) or get_close_matches(name, [*names, *GROUPS], 3, 0.7)
    guess = (
        f" Did you mean {listed_briefly(list(map(the_command, near)))}?" if name and near else ""
    )
    if len(word.split()) > 2:
        guess = ' To keep it as a note, put "note" before it.'
    return _usage(f'There is no command "{name}".{guess}', group)


def _usage(message: str, command: str) -> Refusal:
    return Refusal("usage", message, action=request(command, help=True))
