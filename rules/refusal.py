"""The one error that users see."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tarry.rules.request import Request
from tarry.rules.wording import listed

_OPTION, _COMMAND, _END = "\x01", "\x02", "\x03"
_MENTION = f"([{_OPTION}{_COMMAND}])([^{_OPTION}{_END}]*){_END}"
SHORT_FLAGS = {"encounter": "-e", "output": "-o", "journal": "-j"}


def the_option(name: str) -> str:
    """An option's name, for a refusal's text. Each front end words it in its own way."""
    return f"{_OPTION}{name}{_END}"


def the_options(names: str, joiner: str = "or") -> str:
    """Several, given with spaces between them, as a list in words."""
    return listed(map(the_option, names.split()), joiner)


def the_command(name: str) -> str:
    """A command's name, for a refusal's text."""
    return f"{_COMMAND}{name}{_END}"


class Wording(NamedTuple):
    """How a front end writes the name of an option, and of a command."""

    option: Callable[[str], str]
    command: Callable[[str], str]

    def of(self, text: str) -> str:
        ways = {_OPTION: self.option, _COMMAND: self.command}
        return re.sub(_MENTION, lambda found: ways[found[1]](found[2]), text)


def as_flag(name: str) -> str:
    return SHORT_FLAGS.get(name) or "--" + name.replace("_", "-")


SHELL = Wording(as_flag, "tarry {}".format)  # which the JSON has too


class Refusal(Exception):
    """A request that was not carried out.

    Nothing was done. `message` gives the rule or cause, and `hint` what to do instead. `action` is
    a request to try.
    """

    def __init__(
        self, code: str, message: str, hint: str = "", action: Request | None = None
    ) -> None:
        self.code, self.action, self.unworded = code, action, (message, hint)
        self.message, self.hint = self.worded(SHELL)
        super().__init__(self.message)

    def worded(self, wording: Wording) -> tuple[str, str]:
        """The message and the hint, as one front end would put them."""
        message, hint = (wording.of(text) if _END in text else text for text in self.unworded)
        return message, hint

    def told(self, wording: Wording, spell: Callable[[Request], str]) -> "Refusal":
        """The refusal in one front end's words, with the request to try after the hint."""
        message, hint = self.worded(wording)
        lines = [hint.strip(), f"Try: {spell(self.action)}" if self.action else ""]
        return Refusal(self.code, message, "\n".join(filter(None, lines)))
