"""A stat block as a book or a web page sets it: a name, then figures, then traits and actions."""

import re

from tarry.rules.creatures.abilities import ABILITY
from tarry.rules.creatures.stats import FIRST_STAT
from tarry.rules.creatures.titles import TYPE_LINE, only_name, unmarked, untagged
from tarry.rules.refusal import Refusal
from tarry.rules.typed import visible

_LONGEST = 150  # lines of figures; a web page may give each cell one, and a blank
_KEY = r"a?ac|hd|hp|cr|armou?r class|hit dice|hit points|challenge(?: rating)?"
_LABEL = re.compile(
    rf"(?:{_KEY}|speed|initiative|skills|senses|languages?|speaks|proficiency|pb|gear|xp"
    r"|(?:damage |condition )?(?:immunit|resistanc|vulnerabilit)\w+|saving throws?|saves?|sv"
    r"|ability|scores?|mod|modifiers?|attacks?|att?|atk|dam|dmg|thac0|mv|move|ml|al|to[ -]hit)"
    rf"(?![a-z])|{ABILITY}",
    re.I,
)
_HEADING = r"(?:(?:Bonus|Legendary|BONUS|LEGENDARY) )?(?:Traits|Actions|Reactions|TRAITS|ACTIONS)\b"
_TRAIT = r"[A-Z][a-z][A-Za-z'’ -]{1,40}(?: \([^)]{1,60}\))?\. [A-Z][a-z ]"
_PROSE = re.compile(rf"{_HEADING}|{_TRAIT}")
_PROSE_RUN_ON = re.compile(rf" {_HEADING}|(?<=[)\d]) (?!Languages|Speaks){_TRAIT}")
_OLD_HD = re.compile(r"\b(?:hd|hit dice)[ :=.]*(?:[½¼]|\d+(?![\dd]))", re.I)
# Not the "beast of CR 2 or lower" of a trait.
_RATED = re.compile(
    r"\b(?:CR|(?i:challenge(?: rating)?|(?<=[,;:] )cr))[ :]*[\d/½¼⅛]++(?! [a-z]|-|\. [A-Z][a-z])"
)


def tidy_lines(text: str) -> list[str]:
    """The lines, without quote marks, links, rules and table borders.

    Each line keeps its number.
    """
    lines: list[list[str]] = []
    label: list[str] | None = None  # a line that ends in a label, and waits for its figure
    for line in map(_tidy, visible(text).splitlines()):
        lines.append([])
        if line:
            bare = unmarked(line)
            whole = label if label and re.match(r"[-−–+]?[\d½¼⅛]", bare) else lines[-1]
            whole.append(line)
            label = whole if re.search(rf"\b(?:{_KEY}) ?:?$", bare, re.I) else None
    return [" ".join(parts) for parts in lines]


def _tidy(line: str) -> str:
    line = untagged(re.sub(r"<br ?/?>| :: ", " ", line)).strip()
    line = re.sub(r"^(?:> ?)+|!\[[^\[\]]*\]\([^()]*\)", "", line)
    line = re.sub(r"\[([^\[\]]*)\]\((?:https?:|[/#])[^()]*\)", r"\1", line)
    if re.fullmatch(r"[-_*=|: ]{3,}|[|:]|\{\{.*|\}\}", line):
        return ""
    return " ".join((line.replace("|", " ") if line.startswith("|") else line).split())


def keys(line: str) -> set[str]:
    """Which of AC, HD and CR a line gives. A creature has one of each."""
    short = {"armo": "ac", "hit d": "hd", "chall": "cr", "ac": "ac", "hd": "hd", "cr": "cr"}
    stats = [found[0].lower() for found in FIRST_STAT.finditer(line)]
    return {key for stat in stats for start, key in short.items() if stat.startswith(start)}


def rated_end(lines: list[str], start: int) -> int | None:
    """Where the figures that begin at `start` end, if they are 5e's: a CR and no old-school HD."""
    seen: set[str] = set()
    end, last = start, ""
    for at in range(start, min(len(lines), start + _LONGEST)):
        if not (line := unmarked(lines[at])):
            continue
        stat = FIRST_STAT.search(line)
        another = keys(line) & seen or (stat and line[: stat.start()].rstrip().endswith(":"))
        if last and (another or ("cr" in seen and not _holds_figures(line, last))):
            break
        if _OLD_HD.search(line):
            return None
        seen |= keys(line)
        end, last = at + 1, line
    return end if "cr" in seen else None


def _holds_figures(line: str, last: str) -> bool:
    if _PROSE.match(line):
        return False
    figures_only = re.fullmatch(r"[-−–—+\d()| ,/]+|\(.*XP.*\)", line)
    label = _LABEL.match(line)
    # "Speed Demon" is the next monster, where "Speed 30 ft." and "STR DEX CON" are figures.
    rest = line[label.end() :] if label else ""
    named = re.fullmatch(r"( [A-Z][a-z]+)+", rest) and not _LABEL.match(rest.strip())
    spoken = re.match(r"(?i)languages?|speaks|skills|gear|.*(immunit|resistanc|vulnerab)", line)
    wrapped = last.endswith((",", ";")) or re.fullmatch(r"(?i)languages:?", last)
    return bool(
        figures_only or wrapped or TYPE_LINE.match(line) or (label and (spoken or not named))
    )


def opens_creature(lines: list[str], at: int) -> bool:
    """Among traits and actions, the AC of a web or the CR of a summoned beast opens none."""
    line = unmarked(lines[at])
    stat = FIRST_STAT.search(line)
    head = line[: stat.start()].strip() if stat else line
    named = head.endswith(":") and not _PROSE.match(line)
    if _OLD_HD.search(line):
        return named or not head or "ac" in keys(line)
    if end := rated_end(lines, at):
        text = "\n".join(map(unmarked, lines[at:end]))
        several = len(FIRST_STAT.findall(text)) > 1 and not _PROSE.match(line)
        return bool(_RATED.search(text)) and (named or several)
    following = next((unmarked(one) for one in lines[at + 1 : at + 4] if one), "")
    return named or (not head and bool(FIRST_STAT.match(following) and _OLD_HD.search(following)))


def as_line(text: str) -> str:
    """One creature's name and figures on one line, without the prose around them."""
    lines = [line for line in tidy_lines(text) if line]
    start = next((at for at, line in enumerate(lines) if FIRST_STAT.search(line)), None)
    if start is None:
        return " ".join(visible(text).split())
    stat = FIRST_STAT.search(lines[start])
    head, lines[start] = _parted(lines[start], stat.start() if stat else 0)
    name = only_name(lines[:start], head)
    if (end := rated_end(lines, start)) is None:
        return f"{name}{' '.join(lines[start:])}"
    figures = "".join(
        f"{'; ' if at and _LABEL.match(line) and not re.match(ABILITY, line, re.I) else ' '}{line}"
        for at, line in enumerate(map(unmarked, lines[start:end]))
    ).strip()
    rating = re.search(r"\b(?:cr|challenge)", figures, re.I)
    prose = _PROSE_RUN_ON.search(figures, rating.end() if rating else 0)
    figures, run_on = _parted(figures, prose.start() if prose else len(figures))
    later = (at for at in range(end, len(lines)) if FIRST_STAT.search(lines[at]))
    runs_into_another = "ac" in keys(run_on) and _RATED.search(run_on)
    if runs_into_another or any(opens_creature(lines, at) for at in later):
        hint = "Give one creature at a time, or put them in a file for bestiary import."
        raise Refusal("bad_statline", "That text gives AC or CR twice.", hint)
    return f"{name}{figures}"


def _parted(text: str, at: int) -> tuple[str, str]:
    return text[:at], text[at:]
