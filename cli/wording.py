"""Arguments that have a small grammar of their own."""

import re
from collections.abc import Iterator

from rules.facts import Order
from rules.refusal import Refusal
from rules.typed import as_name, as_text, brief, fold, plain, whole

_WANTS_MORE = r".*[-+*/x×(]|[/!.](roll|r)|(adv|dis)(advantage|antage)?|\d+"
_OPERAND = r"[\d(].*|d[\d%f].*"
_OPERATION = r"[-+*/x×]|[-+*/×] ?[\dd(].*|x\d+|adv|dis|advantage|disadvantage"
_POOL_RULE = r"([kd][hl]\d*|k\d+|ro?[<>=]*\d+|!)([-+*/!].*)?"


def split_label(expression: str, words: list[str]) -> tuple[str, str]:
    """With no quotes the shell splits `4d6 kh3 + 1`, and its end must not pass for a label."""
    for at, word in enumerate(words):
        sofar, text = plain(expression).lower(), plain(word).lower()
        goes_on = re.fullmatch(_WANTS_MORE, sofar) and re.fullmatch(_OPERAND, text)
        if re.fullmatch(_POOL_RULE, text) or (goes_on and sofar.isdecimal() and text[0] == "d"):
            expression += word
        elif goes_on or re.fullmatch(_OPERATION, text):
            expression += f" {word}"
        else:
            return expression, " ".join(words[at:])
    return expression, ""


def pairs(texts: list[str] | None, flag: str, low: int, high: int) -> list[tuple[str, int]]:
    """`--dc creep=14`, repeated, or with commas between."""
    found = []
    for text in texts or ():
        for part in re.split(r"(?<=\d) ?[,;] ?(?=[^=]{1,200}=)", as_text(text)):
            if not (pair := re.fullmatch(r"(.+)[=:]([^=:]+)", part.strip())):
                raise Refusal("usage", f'{flag} takes NAME=N, not "{brief(text)}".')
            found.append((as_name(pair[1]), whole(pair[2], f"{flag} {pair[1]}", low, high)))
    return found


def aimed_orders(kind: str, text: str, known: set[str]) -> Iterator[Order]:
    """`Brann=Goblins:2,Ogre:1`. A comma, colon or equals sign may be part of a known name."""
    splits = [(text[: at.start()], text[at.end() :]) for at in re.finditer("=", text)]
    who, targets = next((s for s in splits if fold(s[0]) in known), (splits or [("", "")])[0])
    if not who.strip() or not targets.strip(" ,;"):
        raise Refusal("usage", f'--{kind} takes WHO=TARGET:N, not "{brief(text)}".')
    parts = re.split("([,;])", targets)
    while parts:
        joined = ["".join(parts[:end]) for end in range(len(parts), 0, -2)]
        named = (one for one in joined if fold(re.sub(r":\s*\d+\s*$", "", one)) in known)
        target = next(named, parts[0])
        parts = parts[len(parts) - 2 * joined.index(target) + 1 :]
        name, colon, dice = target.rpartition(":")
        if not colon or fold(target) in known:
            if target.strip():
                yield Order(kind, who.strip(), target.strip())
        else:
            yield Order(kind, who.strip(), name.strip(), whole(dice, "The dice in an order"))
