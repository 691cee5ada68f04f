"""Ability scores, whether they stand in a table or one by one."""

import re

from tarry.rules.refusal import Refusal
from tarry.rules.typed import whole

HIGHEST_SCORE = 999  # the rules stop at 30, and published monsters do not

# A PDF's small capitals come apart: "S tr".
ABILITY = (
    r"\b(?:s ?tr(?:ength)?|d ?ex(?:terity)?|c ?on(?:stitution)?|i ?nt(?:elligence)?"
    r"|w ?is(?:dom)?|c ?ha(?:risma)?)(?![a-z])"
)
_GAP = r"[ |,;:./]*+"
_FIGURE = r"(?:\( ?[+-]? ?\d+ ?\)|[+-] ?\d+|\d+|-(?= |$))"
_FIGURES = rf"(?:{_GAP}{_FIGURE})"
_ACROSS = re.compile(
    rf"((?:{ABILITY}{_GAP}){{3,6}}+)(?:(?:score|value)s?)?({_FIGURES}*+)"
    rf"(?:{_GAP}(?:mod(?:ifier)?|save)s?{_FIGURES}++)*+"
)
_DOWN = re.compile(
    rf"(?:{ABILITY}[ |:=.]*+\d++{_FIGURES}{{0,3}}+"
    rf"(?:{_GAP}(?:ability|score|mod|save))*+{_GAP}){{3,6}}"
)


def read_scores(line: str, name: str) -> tuple[dict[str, int], str]:
    """The scores by their three letters, and the line without its tables. It is in lower case."""
    pairs: list[tuple[str, str]] = []

    def across(table: re.Match[str]) -> str:
        abilities = re.findall(ABILITY, table[1])
        if not table[2] and len(abilities) < 6:
            return table[0]  # a list of the saves that it is good at
        cells = [cell for cell in re.findall(_FIGURE, table[2]) if cell == "-" or cell.isdecimal()]
        if len(cells) != len(abilities):
            message = (
                f"The ability table of {name} has {len(abilities)} headings "
                f"and {len(cells)} scores."
            )
            raise Refusal("bad_statline", message, "Give a score for each, or leave the table out.")
        pairs.extend(zip(abilities, cells, strict=True))
        return " ; "

    def down(table: re.Match[str]) -> str:
        pairs.extend(re.findall(rf"({ABILITY})[ |:=.]*(\d+)", table[0]))
        return " ; "

    line = _ACROSS.sub(across, _DOWN.sub(down, line))
    pairs += re.findall(r"\b(dex|int)[ :=.]*(\d+)\b(?!-)", line)
    figures = {ability.replace(" ", "")[:3]: figure for ability, figure in reversed(pairs)}
    return {
        ability: whole(figure, f"The {ability.upper()} of {name}", 0, HIGHEST_SCORE)
        for ability, figure in figures.items()
        if figure != "-"
    }, line
