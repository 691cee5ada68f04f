"""Pasted text: a row to a line, under any titles. A row may start with its range."""

import re
from itertools import groupby, pairwise

from tarry.journal.content.tables.dice import DICE, dice_in
from tarry.journal.content.tables.draft import Draft, DraftRow, LeftOut, TableLine, unclear
from tarry.journal.content.tables.ranges import Opening, follow_on, opening, span_of
from tarry.rules import limits
from tarry.rules.typed import fold
from tarry.rules.wording import brief

QUANTITIES = "the numbers that start rows are part of their text"

_HEADING = re.compile(r"#+ .*|.*:|<!--.*-->")
_TITLE = re.compile(
    rf"#.*|.*\((?:{DICE.pattern})\)|d\d+ .*|roll (?:an? )?(?:{DICE.pattern}).*"
    rf"|(?:roll|(?:dice: ?)?(?:{DICE.pattern}))?[,;| ]*(?:results?|entry|text|outcome)?"
)
_SAY_WHICH = 'Number every row, as in "1. Oak"; or, to keep the numbers, start each with "- ".'


def read_pasted(name: str, source: list[str], dice: str | None) -> Draft:
    lines = _lines(source)
    openings = _openings(lines)
    first = min(openings, default=0)
    named = dice_in(line.text for line in lines if line.number < first)
    if _are_rolls(lines, openings, bool(dice or named)):
        return _numbered(lines, openings)._replace(dice=named)
    draft = _unnumbered(name, lines, source)
    rows = draft.rows
    if any(row.text[:1].isdigit() for row in rows):
        draft.assumed.append(QUANTITIES)
    if len(rows) > 1 and all(re.search(r"[,;\t] ", row.text) for row in rows):
        draft.assumed.append(f"this is text and not CSV, so line {rows[0].line} is a row")
    if any(after.line > before.line + 1 for before, after in pairwise(rows)):
        draft.assumed.append("the rows on both sides of a blank line are one table")
    return draft


def _lines(source: list[str]) -> list[TableLine]:
    # A spreadsheet's empty columns end every line alike; a comma on some lines only is text.
    padded = all(line.rstrip()[-1:] in ",;" for line in source)
    bare = [line.strip().strip("|,;" if padded else "|").strip() for line in source]
    return [
        TableLine(number, re.sub(r'^[-*+]\s+|^"([^"]*)"$', r"\1", line))
        for number, line in enumerate(bare, 1)
        if line.strip("-=*_: |,;")
    ]


def _openings(lines: list[TableLine]) -> dict[int, Opening]:
    """By line. A PDF puts a row's text under its number, and that text may start with one too."""
    found = {line.number: start for line in lines if (start := opening(line.text))}
    alone = {number for number, start in found.items() if not start.rest}
    first = min(found, default=0)
    body = [line.number for line in lines if alone and line.number >= first]
    alternate = len(body) % 2 == 0 and len(body) > 2 and alone.issuperset(body[::2])
    if alternate and follow_on([found[number].span for number in body[::2]]):
        return {number: found[number] for number in body[::2]}
    for above, below in pairwise(body):
        if above in alone and below in found and below not in alone:
            next_row = follow_on([found[above].span, found[below].span])
            if alternate or not next_row:
                del found[below]
    return found


def _are_rolls(lines: list[TableLine], openings: dict[int, Opening], has_dice: bool) -> bool:
    """Whether the numbers that start lines are the rows' own, and not quantities."""
    if not openings:
        return False
    first, spans = min(openings), [start.span for start in openings.values()]
    body = [line for line in lines if line.number >= first]
    if any(start.marked for start in openings.values()):
        if len(openings) == 1 and len(lines) > 1 and not has_dice:
            limits.at_most(abs(spans[0].low), limits.SIDES, "sides on a die")
            if spans[0].high <= limits.SIDES:
                raise unclear(first, "only this row starts with a number or range", _SAY_WHICH)
        return True
    bonuses = all(line.text.startswith("+") for line in body if line.number in openings)
    if bonuses or all(line.number in openings and span_of(line.text) for line in body):
        return False
    if len(body) == 1 and re.match(r"0?1 (?>.+? 0?2 ).+ 0?3 .", body[0].text):
        return True  # a whole table on one line
    under = sum(not start.rest for start in openings.values())
    most = 2 * len(openings) > len(lines) - under
    in_order = len(spans) > 1 and follow_on(spans)
    if in_order and (most or has_dice or under > 1):
        return True
    rising = spans[0].low == 1 and spans == sorted(set(spans))
    if most and (rising or (has_dice and follow_on(sorted(spans)))):
        return True
    if in_order and spans[0].low == 1:
        raise unclear(first, "only some of the lines are numbered", _SAY_WHICH)
    if most and any(follow_on([before, after]) for before, after in pairwise(spans)):
        odd = next(
            below
            for above, below in pairwise(openings)
            if not follow_on([openings[above].span, openings[below].span])
        )
        raise unclear(odd, "the numbers are out of order, so they may be quantities", _SAY_WHICH)
    return False


def _numbered(lines: list[TableLine], openings: dict[int, Opening]) -> Draft:
    draft = Draft([], None, [], [], from_lines=True)
    if not any(start.marked for start in openings.values()):
        draft.assumed.append("the numbers that start lines are rolls, not quantities")
    last = 0  # the last line that was part of a row
    for number, text in lines:
        if start := openings.get(number):
            draft.rows.append(DraftRow(number, start.span, start.rest))
        elif not draft.rows:
            draft.left_out.append(LeftOut(number, "title", text))
            continue
        elif not draft.rows[-1].text:
            draft.rows[-1] = draft.rows[-1]._replace(text=text)
        elif re.match(r"\d+(, ?\d\d?\b| ?[-–/] ?\d)", text):
            raise unclear(number, f'"{brief(text)}" does not start with a usable range')
        elif number > last + 1 or text.startswith("#"):
            draft.left_out.append(LeftOut(number, "prose", text))
            continue
        else:
            joined = f"{draft.rows[-1].text} {text}"
            limits.at_most(len(joined), limits.TEXT, "characters in a text")
            draft.rows[-1] = draft.rows[-1]._replace(text=joined)
            draft.assumed.append(f"line {number} goes on with the row above it")
            draft = draft._replace(wrapped=True)
        last = number
    return draft


def _unnumbered(name: str, lines: list[TableLine], source: list[str]) -> Draft:
    draft = Draft([], None, [], [])
    prose, dice = _prose(lines), None
    heading = None  # one that comes after some rows
    for number, text in lines:
        label = fold(text).strip("*_`")
        underlined = re.fullmatch(r"\s*(=+|-{3,})\s*", "".join(source[number : number + 1]))
        opens = number == lines[0].number and len(lines) > 1
        title = label == fold(name) or _TITLE.fullmatch(label) or (underlined and opens)
        if not draft.rows and (title or _HEADING.fullmatch(label) or number in prose):
            draft.left_out.append(LeftOut(number, prose.get(number, "title"), text))
            dice = dice_in([text]) or dice
        elif number in prose or re.fullmatch(r"#+ .*|<!--.*-->", label):
            draft.left_out.append(LeftOut(number, "prose", text))
            heading = number if label.startswith("#") else heading
        elif heading or (_HEADING.fullmatch(label) and not source[number - 2].strip()):
            hint = "Keep one table to a file."
            raise unclear(heading or number, "this heading starts a second table", hint)
        else:
            draft.rows.append(DraftRow(number, None, text))
    return draft._replace(dice=dice)


def _prose(lines: list[TableLine]) -> dict[int, str]:
    """The lines that blank lines set apart from a run of rows, each with what it seems to be."""
    runs = groupby(enumerate(lines), key=lambda pair: pair[1].number - pair[0])
    groups = [[line for _, line in run] for _, run in runs]
    long = [group for group in groups if len(group) > 1]
    sentences = [group for group in groups if group[-1].text.endswith((".", "!", "?"))]
    found = {}
    if len(long) == 1 and len(groups[0]) == 1 and groups[1] is long[0]:
        found[groups[0][0].number] = "title"
    if any(not any(line.text.endswith((".", "!", "?")) for line in group) for group in long):
        found |= {line.number: "prose" for group in sentences for line in group}
    return found
