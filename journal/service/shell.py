"""A request as a line to type in a shell, which is also how the JSON spells one."""

import os
import re

from tarry.rules.refusal import as_flag
from tarry.rules.request import Request


def quote(word: str) -> str:
    """Quote a word for POSIX shells, PowerShell and cmd alike, where one spelling suits all."""
    windows_path = os.name == "nt" and re.fullmatch(r"[\w:.\\-]+", word)
    if windows_path or re.fullmatch(r"[\w+=:./-]+", word):
        return word
    if not re.search(r'["$`!“”]', word) and (os.name == "nt" or "\\" not in word):
        return f'"{word}"'
    return "'" + word.replace("'", "''" if os.name == "nt" else "'\\''") + "'"


def words_for(asked: Request) -> list[str]:
    flags: list[str] = []
    for name, given in asked.options.items():
        for value in given if isinstance(given, list | tuple) else [given]:
            if value is not None and value is not False:
                flags += [as_flag(name)] if value is True else [as_flag(name), str(value)]
    if any(re.match(r"--|-[^\W\d]", argument) for argument in asked.arguments):
        return [*asked.command.split(), *flags, "--", *asked.arguments]
    return [*asked.command.split(), *asked.arguments, *flags]


def shell_line(asked: Request, **always: str | None) -> str:
    """The line that would run a request.

    `always` are the options that every line must repeat, such as the journal.
    """
    words = words_for(asked._replace(options={**asked.options, **always}))
    return " ".join(map(quote, ("tarry", *words)))
