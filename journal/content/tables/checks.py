"""Turning a draft into a table, if its rows cover each number that the dice can show, once."""

from itertools import pairwise

from tarry.journal.content.files import naming_the_place
from tarry.journal.content.tables.dice import NAME_THE_DICE, usual_dice
from tarry.journal.content.tables.draft import Draft, check_rows, unclear
from tarry.journal.content.tables.ranges import OPEN, RollRange
from tarry.journal.content.tables.side_by_side import with_columns_parted
from tarry.rules import limits
from tarry.rules.dice.reach import reach
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.solo.random_table import RandomTable, Row
from tarry.rules.typed import as_text, fold

_D66 = [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]
_NUMBER_THEM = (
    'Number the rows with no gap or overlap: "1-2 Goblins", then "3 Wolves". '
    'If the numbers are quantities, start each row with "- ".'
)

Placed = list[tuple[Row, int]]  # each row with its line


def checked(name: str, draft: Draft, given: str | None) -> tuple[RandomTable, list[str]]:
    """The table, and what was assumed about its dice and its lines."""
    if not draft.rows:
        raise Refusal("bad_table", "That table has no rows.", 'Write one to a line: "1-2 Goblins".')
    dice = given or draft.dice
    draft, assumed = with_columns_parted(draft, dice) if draft.from_lines else (draft, [])
    check_rows(len(draft.rows))
    placed = _placed(draft, dice)
    (first, line), (last, _) = placed[0], placed[-1]
    low, high = first.low, last.high
    limits.at_most(high - low + 1, limits.SIDES, "sides on a die")
    d66 = (low, high) == (11, 66) and fold(dice or "d66").removeprefix("1") == "d66"
    _no_gap_or_overlap(placed, d66)
    run = f"rows run from {low} to {high}"
    if d66:
        rolled = "1d6*10+1d6"
    elif dice:
        if (shown := reach(dice)) != (low, high):
            cause = f"{dice} gives {shown.low} to {shown.high}, and the {run}"
            raise unclear(line, cause, NAME_THE_DICE)
        rolled = fold(dice)
    elif not (rolled := usual_dice(low, high) or ""):
        message = f"Line {line}: the {run}, as no usual dice do. Is the first one missing?"
        raise Refusal("bad_table", message, NAME_THE_DICE)
    if not dice:
        why = f"the {run}" if draft.rows[0].span else "rows with no numbers are equally likely"
        assumed.append(f"the dice are {rolled}, as {why}")
    elif given and draft.dice and fold(given) != fold(draft.dice):
        assumed.append(f"the dice given, {given}, take the place of the file's {draft.dice}")
    return RandomTable(name, rolled, tuple(row for row, _ in placed)), assumed


def _placed(draft: Draft, dice: str | None) -> Placed:
    placed = []
    for place, (line, span, text) in enumerate(draft.rows, 1):
        low, high = span or (place, place)
        with naming_the_place(f"Line {line}"):
            for end in {abs(low), abs(high)} - {OPEN}:
                limits.at_most(end, limits.SIDES, "sides on a die")
            text = as_text(text)
        if OPEN in (-low, high):
            low, high = _closed(RollRange(low, high), dice, line)
        if low > high:
            raise unclear(line, f"the range {low}-{high} runs backwards")
        if not text:
            label = f"{low}" if low == high else f"{low}-{high}"
            raise unclear(line, f"row {label} is empty: it has a number and no text")
        placed.append((Row(low, high, text), line))
    return sorted(placed, key=lambda pair: pair[0].low)


def _closed(span: RollRange, dice: str | None, line: int) -> RollRange:
    """With "2 or less" and "12+" cut to what the dice can show."""
    if dice is None:
        hint = f"Name them with {the_option('die')}."
        raise unclear(line, "open-ended rows do not tell the dice", hint)
    shown = reach(dice)
    if span.high == OPEN:
        return RollRange(span.low, max(span.low, shown.high))
    return RollRange(min(span.high, shown.low), span.high)


def _no_gap_or_overlap(placed: Placed, d66: bool) -> None:
    for (before, earlier), (after, line) in pairwise(placed):
        if after.low <= before.high:
            message = f"Lines {earlier} and {line}: Two rows both cover {after.low}."
            raise Refusal("bad_table", message, _NUMBER_THEM)
        for face in range(before.high + 1, after.low):
            if not d66 or face in _D66:
                raise unclear(line, f"No row covers {face}", _NUMBER_THEM)
