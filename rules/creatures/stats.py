"""The figures in a stat line, in the common old-school dialects."""

import re
from fractions import Fraction
from typing import NamedTuple

from tarry.rules import limits
from tarry.rules.creatures.abilities import read_scores
from tarry.rules.creatures.armour import other_scale
from tarry.rules.creatures.creature import ANY_LANGUAGE, CHALLENGE_RATINGS, Creature, Dialect
from tarry.rules.creatures.saves import read_save
from tarry.rules.dice.notation import parse
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.typed import fold, plain, whole
from tarry.rules.wording import brief

_KEYS = r"A?AC|HD|hp|CR|Armou?r Class|Hit Dice|Hit Points|Challenge(?: Rating)?"
FIRST_STAT = re.compile(rf"(?<![^\W_])(?:{_KEYS})[\s:：=.*_]*[-−–+]?[\d½¼⅛]", re.I)

_SYNONYMS = {
    r"armou?r class": "ac",
    r"hit dice|hit die": "hd",
    r"hit points?": "hp",
    r"challenge(?: rating)?": "cr",
    r"saves? as(?=[ :]*\d)": "sv level",
    r"saving throws?|saves?(?: as)?": "sv",
}
# A clause of its own, and so not "harmed only by magic weapons".
_MAGIC_WEAPON = (
    r"[,;] ?(?:an? )?magic (?:weapon|sword|axe|mace|spear|bow|dagger)(?: \+\d)?(?=[,;.)]|$)"
)
_NEXT_STAT = r"a?ac|hd|at|att|atk|dam|dmg|mv|move|sv|ml|al|xp|cr|thac0"
_AFTER_LANGUAGES = r"cr|hd|a?ac|hp|sv|str|dex|int|proficiency|pb|senses|speed"
_END = r"(?![\d/]|\.\d)"


class Stats(NamedTuple):
    creature: Creature
    hit_points: tuple[int, ...]


def read_stats(name: str, text: str, dialect: Dialect | None) -> Stats:
    line = re.sub(r"[*_]", "", text.lower()).replace("⁄", "/")
    scores, line = read_scores(line, name)
    for pattern, key in _SYNONYMS.items():
        line = re.sub(rf"\b(?:{pattern})\b", key, line)
    # Only the label: the word comes again in "any two languages".
    line = re.sub(r"\b(?:languages?|speaks)\b", "speaks", line, count=1)
    line = re.sub(r"\b(a?ac|hd|hp|cr|sv)[ :=.]*(?=[-+\d½¼⅛])", r"\1 ", line)
    line = re.sub(r"\b(sv|speaks)[ :=.]+", r"\1 ", line)
    for key in ("hd", "ac"):
        if len(re.findall(rf"(?<!vs )(?<!vs\. )\b{key} [-+\d½¼]", line)) > 1:
            message = f"The line for {name} gives {key.upper()} twice."
            raise Refusal("bad_statline", message, "Give one creature to a line, with one of each.")
    hd, bonus = read_hit_dice(found[1], name) if (found := _after("hd", line)) else (None, 0)
    hit_points, hp_dice = _hit_points(line, name)
    to_hit = re.search(r"(?:^|[,;]) ?to[ -]hit:? ?([+-]\d\d?)\b", line)
    rating = re.search(r"\bcr (1 ?/ ?[248]\b|0,(?:5|25|125)\b|[\d/.½¼⅛]+)", line)
    spoken = re.search(rf"\bspeaks ([^;.|]*?)(?=,? ?\b(?:{_AFTER_LANGUAGES})[ :]|[;.|]|$)", line)
    creature = Creature(
        name,
        hd,
        bonus,
        _armour(line, name, dialect),
        hit_points[0] if len(hit_points) == 1 else None,
        hp_dice,
        read_save(line, hd, bonus),
        int(to_hit[1]) if to_hit else 0,
        bool(re.search(_MAGIC_WEAPON, line)),
        read_rating(rating[1].rstrip(".").replace(" ", "")) if rating else None,
        scores.get("dex"),
        scores.get("int"),
        read_languages(spoken[1]) if spoken else (),
    )
    return Stats(creature, hit_points if len(hit_points) > 1 else ())


def _after(key: str, line: str) -> re.Match[str] | None:
    return re.search(rf"\b{key} (.*)", line)


def read_hit_dice(text: str, name: str) -> tuple[float, int]:
    """Whole hit dice, or 0.5, and the hit points added to them."""
    if re.match(r"½|¼|1/[248]\b|0?\.(5|25)\b|0\b(?!\.)|1d[1-4]\b|1(-[2-6])? ?hp\b(?! \d)", text):
        return 0.5, 0
    found = re.match(rf"(\d{{1,9}})(?:d\d+)?(?: ?([+-]) ?(\d{{1,3}})(?![\dd]))?{_END}", text)
    if not found or text[found.end() :].lstrip().startswith("½"):
        raise Refusal("bad_statline", f'Cannot read the HD of {name}: "{brief(text, 12)}".')
    dice, bonus = int(found[1]), int(found[2] + found[3]) if found[2] else 0
    span = bonus < -1 and -bonus > dice
    if span or re.match(r" ?(to|or|-) ?\d+(?![d\d])", text[found.end() :]):
        raise Refusal("bad_statline", f"{name} has a range of HD: pick one HD.")
    limits.at_most(dice, limits.HIT_DICE, "HD on one participant")
    return dice or 0.5, bonus


def _armour(line: str, name: str, dialect: Dialect | None) -> int | None:
    found = re.search(r"\bac ([+-]?\d+)(?: ?([\[(/]) ?(?:aac )?([+-]?\d+) ?(?=[\])\s,;]|$))?", line)
    if found is None:
        if found := re.search(r"\baac (\d+)", line):
            return other_scale(whole(found[1], "AC", 0, 40))
        if unread := _after("ac", line):
            raise Refusal(
                "bad_statline", f'Cannot read the AC of {name}: "{brief(unread[1], 12)}".'
            )
        return None
    if re.match(r"\.\d| ?(to|or|-) ?\d+(?![d\d])", line[found.end() :]):
        raise Refusal("bad_statline", f"{name} has more than one AC: pick one AC.")
    first = whole(found[1], "AC", -20, 40)
    if found[3] and first + (second := whole(found[3], "AC", -20, 40)) in (19, 20):
        # Both scales are printed, descending first unless that figure is too high to descend.
        return second if first > 10 else first
    if found[2] == "[" and first < 10:
        return first
    return descending(first, dialect or _dialect(line, first), name)


def _dialect(line: str, ac: int) -> Dialect | None:
    """What the rest of the line tells of a bare AC. A CR with no old-school HD means 5e."""
    if re.search(r"\bcr [\d½¼⅛]", line) and not re.search(r"\bhd [\d½¼]+(?![\dd])", line):
        return Dialect.ASCENDING
    if ac < 10 or (ac == 10 and re.search(r"\bthac0\b", line)):
        return Dialect.DESCENDING
    marks = (r"#at\b|no\. of attacks", r"\bdam(age)?\b", r"\bsv\b", r"\bml\b|morale")
    if all(re.search(mark, line) for mark in marks) and ac > 10:
        return Dialect.BASIC_FANTASY
    return None


def descending(ac: int, dialect: Dialect | None, name: str) -> int:
    if dialect is None and ac >= 10:
        option = the_option("dialect")
        raise Refusal(
            "ambiguous_ac",
            f"AC {ac} for {name} is ambiguous: say whether AC ascends.",
            f"Add {option} ascending, {option} descending or {option} basic-fantasy.",
        )
    return {Dialect.ASCENDING: other_scale(ac), Dialect.BASIC_FANTASY: other_scale(ac) + 1}.get(
        dialect or Dialect.DESCENDING, ac
    )


def _hit_points(line: str, name: str) -> tuple[tuple[int, ...], str]:
    dice = r"\d{0,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?"
    # "hp 3" leads its figure and "(3hp)" follows it; in "HD 2 hp 9" the 2 is not one.
    one = r"\d+(?![\dd-]|\.\d)(?: ?hp)?"
    then = rf"(?= ?[,;)/&.#]| and | each| ?hp| (?:{_NEXT_STAT})\b|$)"
    several = rf"{one}(?:(?:, ?|/|,? and |,? & ){one}{then})*"
    figure = rf"({dice}|\d+-\d+|{several})"
    found = (
        re.search(rf"\bhp {figure}", line)
        or re.search(rf"\({figure} ?hp\b", line[: _attacks_at(line)])
        or re.search(rf"(?<= )({dice}|\d+-\d+|\d+) ?hp\b", line[: _attacks_at(line)])
    )
    if not found:
        if re.search(r"\bhp [-+]", line):
            raise Refusal("bad_statline", f"Cannot read the hp of {name}.")
        return (), ""
    if re.match(r"[\d, ]*[x×] ?\d", line[found.end() :]):
        raise Refusal("bad_statline", f"Cannot read the hp of {name}.", "List each one's: 6, 6, 5.")
    text = found[1].replace(" ", "") if re.fullmatch(dice, found[1]) else found[1]
    if re.fullmatch(dice, text):
        parse(text)
        return (), text
    if span := re.fullmatch(r"(\d+)-(\d+)", text):
        low = whole(span[1], "hp", 1, 9999)
        return (), f"1d{whole(span[2], 'hp', low, 9999) - low + 1}" + (
            f"+{low - 1}" if low > 1 else ""
        )
    return tuple(whole(n, f"The hp of {name}", 1, 99_999) for n in re.findall(r"\d+", text)), ""


def _attacks_at(line: str) -> int:
    """Hit points named from here on are damage dealt, as in "regenerates 3 hp"."""
    found = re.search(r"\b(att?|atk|attacks?|dam|damage|dmg|special|regenerates?)\b", line)
    return found.start() if found else len(line)


def read_rating(text: str) -> str:
    """A CR written as 0.25, 1/4, ¼ or 0.250."""
    number = plain(text).translate(str.maketrans({"½": "1/2", "¼": "1/4", "⅛": "1/8", ",": "."}))
    if re.fullmatch(r"\d{0,2}\.?\d{1,4}|\d/[1-9]", number) and (
        (rating := str(Fraction(number))) in CHALLENGE_RATINGS
    ):
        return rating
    raise Refusal("bad_rating", f'A CR is 0, 1/8, 1/4, 1/2 or 1 to 30, not "{brief(text)}".')


def read_languages(text: str) -> tuple[str, ...]:
    """Those it speaks. Ones it only understands do not count, and nor does telepathy."""
    spoken = re.sub(r"\([^)]*\)|understands.*|telepathy.*", "", fold(text))
    names = []
    for part in re.split(r"[,;/]|\band\b|\bplus\b", spoken):
        if re.search(r"\b(any|all|languages?)\b", part):
            names.append(ANY_LANGUAGE)
        elif part.strip(" -") not in ("", "none"):
            names.append(part.strip().title().replace("'S", "'s"))
    return tuple(dict.fromkeys(names))
