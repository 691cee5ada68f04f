"""The end of a post: who stands at what, and what the player is asked."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tarry.journal.narration.spans import roll_call
from tarry.journal.queries.encounter import EncounterView
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.system import Option
from tarry.rules.creatures.creature import Side
from tarry.rules.story.facts import Check
from tarry.rules.wording import listed

_ORDERS = (
    "Attack: name a target, or split your dice (one for each HD)",
    "Spell or heal: name a target, and the spell's dice",
    "Move, or withdraw",
)


class Choices(NamedTuple):
    roster: list[str]
    asked: list[str]  # its last line introduces the menu, if there is one
    menu: list[str]
    after: list[str]

    def lines(self, known: "Choices | None" = None) -> list[str]:
        """The choices, without what the players were last told, if it has not changed."""
        roster = [] if known and known.roster == self.roster else self.roster
        if not (self.menu and known and known.menu == self.menu):
            return [*roster, *self.asked, *self.menu, *self.after]
        return [
            *roster,
            *self.asked[:-1],
            f"{self.asked[-1][:-1]}. The choices are the same.",
            *self.after,
        ]


def choices(view: EncounterView) -> Choices:
    shown = view.options and view.fight.terms.system != "moves"
    theirs = [option for option in view.options + view.sequels if option.chooser is Side.PARTY]
    rolls = view.seal and any(option.rolls for option in view.options)
    word = " and a new word" if rolls else ""
    asked = [f"Next: {o.label.lower()}: {o.stakes}." for o in view.options if _dice_alone(o)]
    menu, after = [line for option in theirs for line in _option(option)], []
    if any(option.dc for option in theirs):
        asked.append(f"Reply with a move{word}:")
    elif theirs and theirs[0].name == "round":
        asked += _round(view, theirs[0], word)
        menu = list(_ORDERS) if asked[-1].endswith(":") else []
    elif theirs:
        lead = f"{view.stage} Reply with a choice{word}"
        if any(map(_dice_alone, view.options)):
            lead = "To spare the foes, reply with a choice"
        asked.append(f"{lead if view.options else 'If you wish, reply'}:")
    if view.options and not any(option.chooser is Side.PARTY for option in view.options):
        if any(option.chooser for option in view.options):
            after.append(f"{view.stage} That is the GM's to settle.")
        after.append("Reply with a new word." if rolls else "No reply is needed.")
    elif rolls and any(map(_dice_alone, view.options)):
        after.append("Either way, reply with a new word.")
    after += [f"Seal {view.seal}"] if view.seal else []
    return Choices(list(_roster(view.fight.fighters)) if shown else [], asked, menu, after)


def to_check(checks: list[Check]) -> Iterator[str]:
    for what, alike in groupby((one for one in checks if not one.seal), attrgetter("what")):
        yield f"{listed(one.who for one in alike)}: roll for {what}."
    for check in (one for one in checks if one.seal):
        yield f"{check.who}: reply with a new word, to roll for {check.what}."
        yield f"Seal {check.seal}"


def _round(view: EncounterView, option: Option, word: str) -> Iterator[str]:
    from tarry.rules.combat.skirmish.ahead import in_hand

    awaited, default = view.waiting_for(), option.stakes.partition(";")[0]
    given = [who + " (standing)" * standing for who, standing in in_hand(view.fight).items()]
    if not given:
        yield f"{option.label}: unless you say otherwise, {default}."
    else:
        rest = f" Without one, {default}." if awaited else ""
        yield f"{option.label}: orders are in for {listed(given)}.{rest}"
    if given and not awaited:
        yield "Reply with a new word, and any change." if word else "Reply only to change one."
        return
    ours = awaited or ["anyone whose orders change"]
    yield f"Reply with an order for {listed(ours)}{word and ','}{word}:"


def _dice_alone(option: Option) -> bool:
    return option.chooser is None


def _roster(fighters: tuple[Fighter, ...]) -> Iterator[str]:
    for side in Side:
        members = [fighter for fighter in fighters if fighter.side is side]
        parts = []
        for (_, state), alike in groupby(members, lambda f: (f.group or f.name, _state(f))):
            names = [fighter.name for fighter in alike]
            each = " each" if len(names) > 1 and state[0].isdecimal() else ""
            parts.append(f"{listed(roll_call(names))} {'at ' * state[0].isdecimal()}{state}{each}")
        yield f"{side.capitalize()}: {'; '.join(parts)}"


def _state(fighter: Fighter) -> str:
    if not fighter.standing:
        return fighter.state.value
    left, most, unit = fighter.hp, fighter.max_hp, "hp"
    if fighter.hd is not None:
        left, most, unit = fighter.hd, fighter.max_hd, "HD"
    return f"{left}/{most} {unit}" if fighter.sheet else f"{left} {unit}"


def _option(option: Option) -> Iterator[str]:
    if option.dc is None:
        ask = {"damage": "; or say who takes how many", "flee": "; say who runs"}
        more = ask.get(option.name, "") if option.picks else ""
        yield option.label + ("" if option.name == "surrender" else f": {option.stakes}{more}")
        return
    text = f"{option.label} DC {option.dc}" + (" at disadvantage" if option.disadvantage else "")
    costs = [
        (way.label, f"{way.cost[0]}/{way.cost[1]}{' fatal' if way.fatal else ''}")
        for way in option.ways
        if way.cost
    ]
    if not option.variants:
        yield text + "".join(f", hp lost on win/fail: {cost}" for _, cost in costs)
        return
    yield text + (", hp lost on win/fail:" if costs else "")
    yield from (f"- {label} {cost}" for label, cost in costs)
