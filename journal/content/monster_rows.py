"""One monster from named cells, whether a spreadsheet's or a JSON object's."""

import re

from tarry.rules import limits
from tarry.rules.creatures.abilities import HIGHEST_SCORE
from tarry.rules.creatures.creature import Creature, Dialect
from tarry.rules.creatures.stats import read_languages, read_rating, read_stats
from tarry.rules.creatures.titles import untagged
from tarry.rules.refusal import Refusal
from tarry.rules.typed import as_name, fold, plain, whole
from tarry.rules.wording import brief

_COLUMNS = {
    "name": "name monster creature monstername",
    "hd": "hd hitdice",
    "ac": "ac armorclass armourclass",
    "dac": "dac descendingac acdescending",
    "aac": "aac ascendingac acascending",
    "hp": "hp hitpoints",
    "save": "save sv savingthrow",
    "save as": "saveas savesas",
    "death save": "deathsave",
    "cr": "cr challenge challengerating",
    "dex": "dex dexterity abilityscoredexterity",
    "int": "int intelligence abilityscoreintelligence",
    "languages": "languages language speaks",
    "spoken": "languagesdesc",
    "to hit": "tohit",
}
_BY_HEADING = {heading: key for key, headings in _COLUMNS.items() for heading in headings.split()}
_DICE = r"\d*d\d+( ?[+-] ?\d+)?"
# A spreadsheet turns 1/2 and 1-1 into dates, so a cell must be a figure from end to end.
_SHAPES = {
    "hd": rf"(\d+( ?[+-] ?\d+)?|0?\.\d+|1/[248]|[½¼]|{_DICE}) ?\**( ?\(.*\))?",
    "ac": r"[+-]?\d+( ?[\[(].*[\])]| ?/ ?\d\d)?",
    "hp": rf"\d+( ?\(.*\))?|{_DICE}",
    "save": r"\d+\+?|[a-z][a-z\d :()-]*",
}


def column(heading: str) -> str:
    """The figure that a heading names, or nothing."""
    return _BY_HEADING.get(re.sub(r"[^a-z]", "", fold(heading)), "")


def creature_from(cells: dict[str, str], dialect: Dialect | None) -> Creature:
    cells = {key: untagged(cell).strip() for key, cell in cells.items()}
    name = as_name(cells.get("name", "").strip("*"))
    given = {key: figure for key, cell in cells.items() if (figure := _figure(cell))}
    # With a CR, hit dice such as 2d6 are 5e's, which are no old-school HD.
    if "cr" in given and re.fullmatch(_DICE, given.get("hd", "d6")):
        given.pop("hd", None)
        dialect = dialect or Dialect.ASCENDING
    if "hd" not in given and "cr" not in given:
        raise Refusal("bad_file", f"{name} has neither HD nor CR.")
    if "dac" in given:
        given["ac"], dialect = given["dac"], Dialect.DESCENDING
    elif "aac" in given and "ac" in given:
        dialect = Dialect.DESCENDING
    elif "aac" in given:
        given["ac"], dialect = given["aac"], Dialect.ASCENDING
    # These headings settle whether a bare number is a level or a save.
    for heading, form in (("save as", "level {}"), ("death save", "{}+")):
        if figure := given.get(heading, ""):
            given["save"] = form.format(figure) if figure.isdecimal() else figure
    for key, shape in _SHAPES.items():
        if key in given and not re.fullmatch(shape, given[key]):
            hint = "If a spreadsheet has turned it into a date, format the column as text."
            message = (
                f'Cannot read the {key.upper()} of {name}: "{brief(cells.get(key, given[key]))}".'
            )
            raise Refusal("bad_file", message, hint)
    line = ", ".join(f"{key} {given[key]}" for key in _SHAPES if key in given)
    creature = read_stats(name, line, dialect).creature
    if "save" in given and creature.save is None:
        raise Refusal("bad_file", f'Cannot read the save of {name}: "{brief(given["save"])}".')
    scores = {
        key: whole(_unglossed(given[key]), f"The {key.upper()} of {name}", 0, HIGHEST_SCORE)
        for key in ("dex", "int")
        if key in given
    }
    return creature._replace(
        cr=read_rating(_unglossed(given["cr"])) if "cr" in given else None,
        to_hit=whole(given.get("to hit", "0"), f"The to-hit bonus of {name}", -99, 99),
        dexterity=scores.get("dex"),
        intelligence=scores.get("int"),
        languages=read_languages(given.get("spoken") or given.get("languages", "")),
    )


def _unglossed(figure: str) -> str:
    return re.sub(r" ?\(.*\)$", "", figure)


def _figure(cell: str) -> str:
    """Without what spreadsheets add: a leading apostrophe, a decimal comma, `6.0`, `2.5e-01`."""
    limits.at_most(len(cell), limits.TEXT, "characters in a text")
    text = re.sub(r"^(\d+),(\d{1,2}|125|[25]\d0)$", r"\1.\2", plain(cell).lower().lstrip("'"))
    if re.fullmatch(r"[+-]?\d{1,9}(\.\d{1,9})?(e[+-]?\d\d?)?", text):
        text = f"{float(text):.9g}"
    return "" if text in ("-", "--", "n/a", "na", "none", "null") else text
