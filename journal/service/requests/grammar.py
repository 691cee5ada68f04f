"""Arguments that have a small grammar of their own."""

import re

from tarry.rules import limits
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.solo.references import is_dice
from tarry.rules.typed import as_name, as_text, plain, whole
from tarry.rules.wording import brief

_AND = ("and", "plus", "then", "&", ",", ";")
_WANTS_MORE = r".*[-+*/x×÷(]|[/!.](roll|r)|(adv|dis)(advantage|antage)?|\d+"
_OPERAND = r"[\d(].*|d([\d%f].*)?"
_EDGE = r"(adv|dis)(advantage|antage|adv)?"
_OPERATION = rf"[-+*/x×÷]|[-+*/×÷] ?[-+\dd(].*|x ?[\d(].*|x\d*d\d.*|\).*|{_EDGE}"
# Other rollers' rules are here too, so that they are refused and do not pass for a label.
_RULE = (
    rf"[kd][hl]\d*|k\d*|d\d+|{_EDGE}|(?:r[ora]?|c[sf]|mi|ma|min|max)[<>=]*\d+|r[or]?[<>=]*"
    r"|!+[op]?[<>=]*\d*|[<>]=?\d*"
)
_RULES = rf"(?>{_RULE})+([-+*/×÷)\[].*|x\d.*)?"
_WANTS_NUMBER = r".*(\d ?[kd]( ?[hl])?|[%f] ?k[hl]?|r[or]?|[<>=])|(.*[-+*/x×÷( ])?d"
_SPELLED_OUT = (
    r"(keep|drop) (the )?((high|low)(est)?|best|worst|\d+)\b|reroll(ing)? (\d|ones)"
    r"|explod(e|es|ing)$|(with|at) (dis)?adv(antage)?$"
)


def split_label(expression: str, words: list[str]) -> tuple[str, str]:
    """Part a roll's dice from its label.

    With no quotes the shell splits `4d6 kh3 + 1`, and its end must not pass for a label.
    """
    texts = [plain(word).lower() for word in words]
    label = ""
    for at, word in enumerate(words):
        limits.at_most(len(expression), limits.EXPRESSION, "characters in a dice expression")
        joint = _joint(plain(expression).lower(), texts[at], texts[at + 1 :])
        if joint is None:
            label = " ".join(words[at:])
            if more := _more_dice(texts[at:]):
                hint = f"To add them up, write {expression.rstrip(',')}+{more}. Or quote the label."
                raise Refusal("bad_dice", f'"{more}" could be more dice, or a label.', hint)
            if " " not in texts[at] and re.match(_SPELLED_OUT, " ".join(texts[at:])):
                hint = "Write it like 4d6dl1, 4d6kh3, 2d6r1, 1d6! or d20adv, or quote the label."
                raise Refusal("bad_dice", f'"{brief(label)}" could be a rule, or a label.', hint)
            break
        expression += joint + word
    # The notation would run `d20adv dis` together as "disadv", as it has for the rolls on record.
    if re.search(r"(?i)d20adv.* dis\w*$|^dis\w* .*d20adv", plain(expression)):
        raise Refusal("bad_dice", "Dice take only one of adv and dis.")
    # The notation reads `d 66` as 66 sides, for the same reason.
    return re.sub(r"(?i)(?:(?<=\d) )?(?<![a-z])d ?66\b", "d66", expression), label


def _more_dice(words: list[str]) -> str:
    """The dice that a label begins with, as in `1d4 bless` or `and d4`.

    A quoted phrase has none, and nor has `d6 damage`, which reads as a kind of damage.
    """
    first, *later = [word.strip(",;") for word in words if word not in _AND] or [""]
    if later and first == words[0] and first[:1] == "d":
        return ""
    return first if is_dice(first) else ""


def _joint(sofar: str, word: str, later: list[str]) -> str | None:
    """What joins a word to the expression so far, or None if it begins the label."""
    if sofar.count("[") > sofar.count("]"):
        return " "
    if re.fullmatch(_WANTS_MORE, sofar) and re.fullmatch(_OPERAND, word):
        return "" if sofar.isdecimal() and word[0] == "d" else " "
    if re.fullmatch(_OPERATION, word):
        return " "
    if die := re.fullmatch(r"d(\d{1,9})", word):
        pools = re.findall(r"(?<![a-z\d])(\d{0,9}) ?d ?[\d%f]", sofar) or [""]
        droppable = int(die[1]) < max(2, int(pools[-1] or 1))
        return "" if droppable or not later or re.fullmatch(_OPERATION, later[0]) else None
    if word.startswith("["):
        tag = re.fullmatch(r"\[[^\]]*\] ?(\S+).*", " ".join([word, *later]))
        return "" if tag and re.fullmatch(_OPERATION, tag[1]) else None
    if re.fullmatch(rf"\d+(?:{_RULES}|[-+*/×÷)].*)?", word):
        counts_something = later and not re.fullmatch(f"{_OPERATION}|{_RULES}", later[0])
        explodes_on = sofar.endswith("!") and not counts_something
        return "" if explodes_on or re.fullmatch(_WANTS_NUMBER, sofar) else None
    if re.fullmatch(r"[hl]\d*", word):
        return "" if sofar.endswith(("k", "d")) else None
    if word.startswith("="):
        return "" if sofar.endswith(("!", "r", "ro", "<", ">")) else None
    drops = word == "d" and later and re.fullmatch(r"[hl]?\d*", later[0])
    if drops or re.fullmatch(_RULES, word.replace(" ", "")):
        return ""
    return None


def split_odds(question: str) -> tuple[str, str | None]:
    """Part a question from its odds.

    In `Is it dark? likely`: odds after the question mark must not pass for more of the question.
    """
    words = r"almost[- ](?:certain|impossible)|(?:very[- ])?(?:un)?likely|even|50/50"
    if found := re.search(rf"(?<=\?) *\(?({words})\)?$", question, re.I):
        return question[: found.start()], found[1].lower().replace(" ", "-")
    return question, None


def pairs(texts: list[str] | None, name: str, low: int, high: int) -> list[tuple[str, int]]:
    """Read names and numbers, as in `--dc creep=14`, repeated, or with commas between."""
    found, flag = [], the_option(name)
    for text in texts or ():
        for part in re.split(r"(?<=\d) ?[,;] ?(?=[^=]{1,200}=)", as_text(text)):
            if not (pair := re.fullmatch(r"(.+)[=:]([^=:]+)", part.strip())):
                raise Refusal("usage", f'{flag} takes NAME=N, not "{brief(text)}".')
            found.append((as_name(pair[1]), whole(pair[2], f"{flag} {pair[1]}", low, high)))
    return found
