"""Reading a foe as it is typed ("2 goblins") or pasted from an adventure."""

import re

from tarry.rules import limits
from tarry.rules.creatures.creature import Creature, Dialect, Troop
from tarry.rules.creatures.statblock import as_line
from tarry.rules.creatures.stats import FIRST_STAT, read_stats
from tarry.rules.creatures.titles import EMPHASIS, OTHER_STAT
from tarry.rules.dice.notation import parse
from tarry.rules.names import singular
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.typed import NUMBER_WORDS, as_name, as_text, plain
from tarry.rules.wording import brief

_NUMBER = r"\d*d\d+(?: ?[+\-−–] ?\d+)?|\d+ ?[-−–] ?\d+|\d+"
_LEADING = re.compile(rf"({_NUMBER}|{'|'.join(NUMBER_WORDS)}|an?(?= ))(?: ?[x×] | ?×| )(.+)", re.I)
_TRAILING = re.compile(rf"(.+?)(?: ?\(({_NUMBER})\)|(?: x| ?×) ?({_NUMBER}))", re.I)
_OPEN, _CLOSE = "[(\\[{<（［｛【〔〈《⟨「]", "[)\\]}>）］｝】〕〉》⟩」]"
_COUNT = rf"{_OPEN} ?[x×]? ?({_NUMBER}|{'|'.join(NUMBER_WORDS)}) ?[x×]? ?"

_OTHER_STAT = re.compile(rf"[:(\[,;.] ?{OTHER_STAT}", re.I)
_ADJECTIVE = re.compile(rf"(?:{'|'.join(NUMBER_WORDS)}) \w+ed .*[^s]", re.I)  # "two headed troll"


def read_troop(text: str, dialect: Dialect | None = None) -> Troop:
    """The troop's `group` is its name as typed; its creature has the singular."""
    line = as_line(as_text(text))
    line = re.sub(r"\b(A\.C|H\.[DP])\b\.?", lambda key: key[1].replace(".", ""), line, flags=re.I)
    start = FIRST_STAT.search(line)
    if start is None:
        return _named(_unbracketed(line))
    head = re.sub(r"^(?:[-*•>#]+ |\d+[.)] )+", "", line[: start.start()])
    head = re.sub(EMPHASIS, "", head)
    head = _OTHER_STAT.split(head)[0].rstrip(" :：;,.([{（|-–—").lstrip(" :：;,.|-–—")
    head = _unbracketed(re.sub(r"^[(\[](?!.*[)\]]) ?", "", head))
    head = re.sub(rf"^.*[:.] (?=(?:{_NUMBER}) \D)", "", head)  # "Guard Room: 3 Orcs"
    if not head:
        hint = f'Put a name and a colon in front: "Goblin: {brief(line, 30)}"'
        raise Refusal("bad_statline", "That stat line has no name.", hint)
    troop = _named(head)
    stats = read_stats(troop.creature.name, plain(line[start.start() :]), dialect)
    number, listed = troop.number, len(stats.hit_points)
    if listed and troop.group == head:
        if pair := re.search(r"\d+/\d+(?= ?hp)|(?<=hp )\d+/\d+", line, re.I):
            message = f"hp {pair[0]} could be two creatures, or one that is wounded."
            raise Refusal("bad_statline", message, "Give one figure, or put their number in front.")
        troop = _named(f"{listed} {head}")
    elif listed and number != str(listed):
        message = (
            f"The line lists hp for {listed} {troop.group}, and gives their number as {number}."
        )
        raise Refusal("bad_statline", message)
    creature = stats.creature._replace(name=troop.creature.name)
    return troop._replace(creature=creature, hit_points=stats.hit_points)


def _unbracketed(text: str) -> str:
    """A count in any brackets, as a leading count or as a trailing one in round brackets."""
    limits.at_most(len(text), limits.NAME * 2, "characters in a name and its number")
    if found := re.fullmatch(rf"(?:.*[:.] )?{_COUNT}{_CLOSE}(?: ?[x×] )?[ :]*(.+)", text, re.I):
        if _named(_unbracketed(found[2])).number != "1":
            hint = 'Give one number, like "2 goblins".'
            raise Refusal("bad_statline", f'"{brief(text)}" has two numbers.', hint)
        return f"{found[1]} {found[2]}"
    return re.sub(rf"(?<=\S) ?{_COUNT}{_CLOSE}?$", r" (\1)", text, flags=re.I)


def _named(text: str) -> Troop:
    number, name = "1", text
    if not _ADJECTIVE.fullmatch(text) and (found := _LEADING.fullmatch(text)):
        number, name = _number(found[1]), found[2]
    elif found := _TRAILING.fullmatch(text):
        number, name = _number(found[2] or found[3]), found[1]
    name = as_name(name)
    if re.search(rf"(?:,| and| &| \+) (?:{_NUMBER}) \D", name):
        foe = the_option("foe")
        hint = f'Give each kind by itself, as in {foe} "2 orcs" {foe} "3 goblins".'
        raise Refusal("bad_statline", f'"{brief(text)}" names more than one kind.', hint)
    if re.fullmatch(r"[\d ]+", name) or re.match(r"[-−–]\d+ ", name):
        raise Refusal("bad_statline", f'"{name}" is not a number and a name, like "2 goblins".')
    if re.fullmatch(r"[a-z ]+", name):
        name = re.sub(r"\b(?!(?<=. )(?:of|the)\b)[a-z]", lambda letter: letter[0].upper(), name)
    return Troop(Creature(name if number == "1" else singular(name)), number, group=name)


def _number(text: str) -> str:
    number = plain(text).lower().replace(" ", "")
    limits.at_most(len(number), 12, "digits in a number")
    if number in ("a", "an"):
        return "1"
    if number in NUMBER_WORDS:
        return str(NUMBER_WORDS.index(number) + 1)
    if span := re.fullmatch(r"(\d+)-(\d+)", number):
        number = range_as_dice(int(span[1]), int(span[2]))
    if not number.isdecimal():
        parse(number)
        return number
    if not int(number):
        raise Refusal("bad_statline", "There must be at least one of them.")
    limits.at_most(int(number), limits.PARTICIPANTS, "participants")
    return str(int(number))


def range_as_dice(low: int, high: int) -> str:
    """Old modules print 2-8 for 2d4, and 2-5 for 1d4+1."""
    if not 0 < low < high:
        raise Refusal("bad_statline", f"{low}-{high} is not a range of numbers.")
    if high % low == 0 and high // low in (3, 4, 6, 8, 10, 12, 20):
        return f"{low}d{high // low}"
    return f"1d{high - low + 1}" + (f"+{low - 1}" if low > 1 else "")
