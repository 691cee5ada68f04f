"""Questions and numbered menus."""

import re
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import TypeVar

from tarry.cli.output import show
from tarry.journal.service import Refusal
from tarry.journal.service.layout import Cell, columns, say, to_type
from tarry.journal.service.vocabulary import Spans, fold, inert, spans, whole

Choice = TypeVar("Choice")

# Given a question and a draft of the answer. A pipe cannot be given a draft to mend.
ASKER: ContextVar[Callable[[str, str], str]] = ContextVar(
    "asker", default=lambda question, _: input(question)
)


def text(question: str, default: str = "", draft: str = "") -> str:
    asked = inert(f"{question}{f' [{default}]' if default else ''}: ")
    return ASKER.get()(asked, draft).strip() or default


def until_good(
    question: str, read: Callable[[str], Choice], default: str = "", *, mend: bool = False
) -> Choice:
    """A long answer is worth offering again to `mend`. A short one is only in the way."""
    answer = ""
    while True:
        answer = text(question, default, answer if mend and not answer.isdecimal() else "")
        try:
            return read(answer)
        except Refusal as refusal:
            show([say(refusal.message)])


def number(question: str, low: int, high: int, default: int | None = None) -> int:
    usual = "" if default is None else str(default)
    return until_good(question, lambda answer: whole(answer, "It", low, high), usual)


def yes(question: str, usual: str = "n") -> bool:
    return fold(text(f"{question} (y/n)", usual)) in ("y", "yes")


def menu(items: Sequence[tuple[str, Spans | str, Choice] | None], default: str = "") -> Choice:
    """A label, what it means, and what it gives; or None, to leave a number out.

    The start of a label will do for its number.
    """
    numbered = {str(at): item for at, item in enumerate(items, 1) if item}
    table: list[list[Cell]] = [
        [to_type(at), label, spans(about) if isinstance(about, str) else about]
        for at, (label, about, _) in numbered.items()
    ]
    show(columns(table, right=">"))

    def read(answer: str) -> Choice:
        key = fold(answer).rstrip(".)")
        named = [item for item in numbered.values() if key and fold(item[0]).startswith(key)]
        if not key.isdecimal() and len(named) == 1:
            return named[0][2]
        if (number := key.lstrip("0")) not in numbered:
            first, *_, last = [*numbered] * 2
            raise Refusal("bad_choice", f"Type a number from {first} to {last} that is listed.")
        return numbered[number][2]

    return until_good("Choose", read, default)


def one(names: Sequence[str], question: str) -> str:
    if len(names) == 1:
        return names[0]
    show([say(question)])
    return menu([(name, "", name) for name in names])


def several(names: Sequence[str], question: str) -> list[str]:
    """All of them, unless some are named."""
    if len(names) == 1:
        return list(names)
    numbered: list[list[Cell]] = [[to_type(str(at)), name] for at, name in enumerate(names, 1)]
    show([say(question), *columns(numbered, right=">")])

    def read(answer: str) -> list[str]:
        if fold(answer) == "all":
            return list(names)
        numbers = [
            whole(n, "Each", 1, len(names)) for n in re.split(r"[,; ]+", answer.strip(",; "))
        ]
        return [names[n - 1] for n in dict.fromkeys(numbers)]

    return until_good("Numbers, like 1 3", read, "all")
