"""Asking for dice, and for leave to drop a seal, while the journal is not locked."""

import sys
from collections.abc import Callable
from typing import TypeVar

from tarry.cli.call import Call
from tarry.journal.dice.roller import Rolling, WantsDie, read_faces
from tarry.rules.refusal import Refusal
from tarry.rules.typed import fold, inert

Result = TypeVar("Result")


def _rolling(call: Call) -> Rolling:
    asking = fold(call.dice or "") == "ask"
    if asking and not call.may_prompt:
        hint = "Give the faces themselves, as in --dice 5,2."
        raise Refusal("no_terminal", "--dice ask needs a terminal to ask on.", hint)
    faces = None if call.dice is None else () if asking else read_faces(call.dice)
    word = None
    if call.word is not None:
        from tarry.journal.dice.seals import as_word

        word = as_word(call.word)
    return Rolling(faces, call.total, call.reroll, word, asking)


def with_prompts(call: Call, attempt: Callable[[Rolling], Result]) -> Result:
    """The step is tried afresh with each new face, so the journal is never locked at a prompt."""
    rolling = _rolling(call)
    while True:
        faces = rolling.faces or ()
        try:
            return attempt(rolling)
        except WantsDie as want:
            if not rolling.asking:
                raise
            if want.code == "bad_face":
                print(inert(f"{want.message} {want.hint}"), file=sys.stderr)
                faces = faces[: want.position]
            question = f"{want.ask.who}, for {want.ask.purpose}: roll a {want.ask.die}"
        except Refusal as refusal:
            if refusal.code == "no_secret" and _drops_the_seal(call, refusal):
                rolling = rolling._replace(unsealing=True)
                continue
            if refusal.code == "too_many_dice" and rolling.asking:
                print(refusal.message, file=sys.stderr)
                rolling = rolling._replace(faces=())
                continue
            if refusal.code != "needs_face" or not call.may_prompt:
                raise
            question, rolling = f"{refusal.message}\nThe die showed", rolling._replace(asking=True)
        rolling = rolling._replace(faces=faces + _ask(question))


def _drops_the_seal(call: Call, refusal: Refusal) -> bool:
    """A person is asked. A script is told, and gets its roll."""
    call.warn(f"{refusal.message} {refusal.hint}")
    if call.at_terminal and fold(input("Roll without the seal? (y/n) [n]: ")) not in ("y", "yes"):
        raise Refusal(refusal.code, "Nothing was rolled.", "Roll on the device that made the seal.")
    return True


def _ask(question: str) -> tuple[int, ...]:
    while True:
        try:
            return read_faces(input(inert(f"{question}: ")))
        except Refusal as refusal:
            print(inert(refusal.message), file=sys.stderr)
