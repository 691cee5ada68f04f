"""An option or a refusal as a command to type. `journal` is the one that -j named, if any."""

import os
import re
from collections.abc import Iterable

from tarry.journal.queries.encounter import EncounterView
from tarry.rules.combat.facts import Move, Order
from tarry.rules.refusal import Refusal, as_flag
from tarry.rules.request import Request

_OWN_COMMAND = ("slay", "disarm", "flee", "parley", "next", "surrender")


def quote(word: str) -> str:
    """For POSIX shells, PowerShell and cmd alike, wherever one spelling suits them all."""
    windows_path = os.name == "nt" and re.fullmatch(r"[\w:.\\-]+", word)
    if windows_path or re.fullmatch(r"[\w+=:./-]+", word):
        return word
    if not re.search(r'["$`!“”]', word) and (os.name == "nt" or "\\" not in word):
        return f'"{word}"'
    return "'" + word.replace("'", "''" if os.name == "nt" else "'\\''") + "'"


def typed(words: Iterable[str], journal: str | None) -> str:
    named = () if journal is None else ("-j", journal)
    return " ".join(map(quote, ("tarry", *words, *named)))


def as_words(asked: Request) -> list[str]:
    """The words that would give the request on a command line."""
    flags: list[str] = []
    for name, given in asked.options.items():
        for value in given if isinstance(given, list | tuple) else [given]:
            flags += [as_flag(name)] if value is True else [as_flag(name), str(value)]
    if any(re.match(r"--|-[^\W\d]", argument) for argument in asked.arguments):
        return [*asked.command.split(), *flags, "--", *asked.arguments]
    return [*asked.command.split(), *asked.arguments, *flags]


def words_for(move: Move, view: EncounterView) -> list[str]:
    system, name = view.fight.terms.system, move.move
    if name in ("fate", "boon"):
        words = [name, move.choice, *(move.names or ())]
    elif name == "surrender" and view.fight.terms.peaceful:
        words = ["give-up"]
    elif name == "aftermath":
        words = ["next"]
    elif system != "moves":
        words = [system, name, *(["--none"] if move.names == () else move.names or ())]
    else:
        fits = name in _OWN_COMMAND and (name == "slay" or not (move.power or move.attack))
        words = [name] if fits else ["move", name]
        if move.power:
            words += ["--power", move.power]
        if move.attack:
            words += ["--attack", move.attack]
    return words + naming(view)


def naming(view: EncounterView | None) -> list[str]:
    """The words that say which encounter is meant, where a command needs them."""
    return ["-e", str(view.number)] if view and view.shared else []


def flags_for(orders: Iterable[Order]) -> list[str]:
    words = []
    for kind, who, target, dice, _ in orders:
        aim = ":".join(filter(None, (target, str(dice or ""))))
        words += [f"--{kind}", f"{who}={aim}" if aim else who]
    return words


def command_for(
    move: Move, view: EncounterView, journal: str | None, *, rolls: bool = False
) -> str:
    word = ["--word", "WORD"] if rolls and view.seal else []
    return typed([*words_for(move, view), *word], journal)


def with_choices(refusal: Refusal, view: EncounterView, journal: str | None) -> Refusal:
    """The refusal, and then what is allowed instead."""
    tries = [
        command_for(way.move, view, journal, rolls=way.rolls)
        + (f" (DC {way.dc}{', at disadvantage' if way.disadvantage else ''})" if way.dc else "")
        for option in view.options
        for way in option.ways
    ]
    lines = [refusal.hint, "Try: " + "\n or: ".join(tries) if tries else ""]
    return Refusal(refusal.code, refusal.message, "\n".join(filter(None, lines)))


def with_command(refusal: Refusal, journal: str | None) -> Refusal:
    lines = [
        refusal.hint.strip(),
        f"Try: {typed(as_words(refusal.action), journal)}" if refusal.action else "",
    ]
    return Refusal(refusal.code, refusal.message, "\n".join(filter(None, lines)))
