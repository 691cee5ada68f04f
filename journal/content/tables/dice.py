"""The dice that a heading names, or that a table's rows imply."""

import re
from collections.abc import Iterable

from tarry.rules.creatures.statline import range_as_dice
from tarry.rules.refusal import the_option
from tarry.rules.typed import plain

NAME_THE_DICE = f"Mend the rows, or name the dice with {the_option('die')}."

_POOL = r"\d*d(?:\d+|%|f)(?:[kd][hl]\d*|k\d+|r[or]?[<>=]*\d+| ?(?:adv|dis)(?:advantage|antage)?\b)*"
DICE = re.compile(rf"(?<![^\W_]){_POOL}(?: ?[-+*] ?(?:{_POOL}|\d+))*(?![^\W_])", re.I)
_TO_ROLL = re.compile(rf"(?:^|\b(?:roll|throw|use)\w* (?:\w+ )?)[*_`]*({DICE.pattern})", re.I)


def dice_in(headings: Iterable[str]) -> str | None:
    """The last that are named, as those are nearest to the rows."""
    named: list[str] = []
    for heading in map(plain, headings):
        # A sentence may speak of other dice: "It rains for 1d4 days."
        named += (_TO_ROLL if heading.endswith((".", "!", "?")) else DICE).findall(heading)
    return named[-1] if named else None


def usual_dice(low: int, high: int) -> str | None:
    if low <= 1:
        return f"1d{high - low + 1}" + (f"{low - 1}" if low < 1 else "")
    if low < high and "+" not in (dice := range_as_dice(low, high)):
        return dice
    return None
