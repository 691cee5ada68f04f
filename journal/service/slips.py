"""Catching a typed line whose `--hidden` or `--to` was swallowed by its text.

A person is asked. A script is refused only where the flag is a word of its own, and text from a
program is always just text.
"""

import re

from tarry.journal.service.call import FrontEnd
from tarry.journal.service.catalog import Declaration
from tarry.journal.service.outcomes import NeedsConfirmation, Unanswered
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.request import Request
from tarry.rules.seats import THE_GM, Seat, runs_the_game

AS_TYPED = "as_typed"  # confirms that the text is meant to the letter
_DASH = r"(?<!\S)[-–—−]{1,2}"
_HIDDEN = rf"(?i){_DASH}(?:hid+[ae]?n|hide|secret|private)[.!]?(?!\S)"
_TO = rf"(?i){_DASH}to[ =]([^\s,.;:!?]+(?: [^\s,.;:!?]+)?)\s*$"


def catch(asked: Request, declared: Declaration, front_end: FrontEnd, seat: Seat | None) -> None:
    line, options = " ".join(asked.arguments), asked.options
    private = options.get("hidden") or options.get("to")
    if "hidden" not in declared.shared or private or AS_TYPED in asked.confirmed:
        return
    whispers = any(one.field == "to" for one in declared.parameters)
    if not (slip := re.search(_HIDDEN, line) or (whispers and re.search(_TO, line))):
        return
    typed, reader = slip[0].strip(), slip[1] if slip.lastindex else None
    if not reader and whispers and not runs_the_game(seat):
        reader = THE_GM
    warning = f'"{typed}" is part of the text here, so every player would see it all.'
    if front_end.has_person:
        meant = _without(asked, slip).with_options(**{"to" if reader else "hidden": reader or True})
        question = f"Send it only to {reader}?" if reader else "Keep it hidden?"
        as_it_is = asked.confirming(AS_TYPED)
        raise Unanswered(NeedsConfirmation(warning, question, meant, as_it_is, safer=True))
    if front_end.has_menus or re.split("[ =]", typed)[0] in asked.arguments:
        flag = the_option("to" if reader else "hidden")
        raise Refusal("ambiguous", warning, f"Give {flag}; or put -- before text that is meant so.")


def _without(asked: Request, slip: re.Match[str]) -> Request:
    """The match is in the arguments as they are when joined by spaces."""
    kept, at = [], 0
    for word in asked.arguments:
        start, end = (min(len(word), max(0, edge - at)) for edge in slip.span())
        rest = f"{word[:start].rstrip()} {word[end:].lstrip()}".strip() if start < end else word
        kept += [rest] if rest or not word else []
        at += len(word) + 1
    return asked._replace(arguments=tuple(kept))
