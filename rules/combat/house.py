"""The house rules. An encounter keeps those it started with."""

import re
from typing import NamedTuple

from tarry.rules.typed import fold, one_of, whole


class House(NamedTuple):
    half_combatants: str = "off"
    rout_cap: str = "off"
    attack_dice: str = "all"
    skirmish_order: str = "simultaneous"
    death: str = "save"
    natural_one: str = "slay"
    knockout: str = "martial"
    player_dice: str = "rolled"
    session_gap: str = "6"

    def value(self, name: str) -> str:
        return self[list(HOUSE_RULES).index(name)]

    def changed(self, name: str, value: str) -> "House":
        return self._replace(**{name.replace("-", "_"): value})


class HouseRule(NamedTuple):
    values: tuple[str, ...]
    meaning: str


NEVER, SESSION_GAP = "never", "session-gap"
HOUSE_RULES = {
    "half-combatants": HouseRule(
        ("off", "on"), "Clerics, druids and elves fight battles with half their HD"
    ),
    "rout-cap": HouseRule(("off", "on"), "A rout costs no more points than a triumph costs dice"),
    "attack-dice": HouseRule(
        ("all", "roll-10", "best-10"), "In a skirmish, roll at most 10 dice, or keep the best 10"
    ),
    "skirmish-order": HouseRule(
        ("simultaneous", "party-first", "foes-first"), "Whose blows land first in a round"
    ),
    "death": HouseRule(
        ("save", "table"), 'A death and dismemberment table: ours, or yours named "death"'
    ),
    "natural-one": HouseRule(("slay", "all", "never"), "Which moves a natural 1 fails"),
    "knockout": HouseRule(("martial", "any"), "Which attacks may knock out"),
    "player-dice": HouseRule(("rolled", "typed"), "Whether a player's seat may type its own dice"),
    "session-gap": HouseRule(("6", NEVER), "The idle hours, any number, that begin a play session"),
}
OF_A_FIGHT = tuple(HOUSE_RULES)[: tuple(HOUSE_RULES).index("player-dice")]


def read_house_rule(name: str, value: str) -> tuple[str, str]:
    name = one_of(name, HOUSE_RULES, "The house rule")
    if name == SESSION_GAP and fold(value) != NEVER:
        hours = re.sub(r" ?h(ours?|rs?)?$", "", fold(value))
        return name, str(whole(hours, f'{name}, if it is not "{NEVER}",', 1, 100_000))
    return name, one_of(value, HOUSE_RULES[name].values, name)
