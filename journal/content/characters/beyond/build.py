"""A character's modifiers: looking them up, what each adds, and which were left out."""

import re
from collections import defaultdict

from tarry.journal.content.characters.beyond.by_hand import ByHand
from tarry.journal.content.characters.beyond.modifiers import Modifier, in_force
from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.hero import MODIFIERS, Addend
from tarry.rules import limits

_ADDS_PROFICIENCY, _ADDS_ATTUNED_ITEMS = 1, 2  # among a modifier's bonusTypes

# Types that alter no figure of a sheet, or that are read wherever they fit.
_SETTLED_TYPES = (
    "advantage", "carrying-capacity", "damage", "disadvantage", "eldritch-blast", "enable-feature",
    "ignore", "ignore-weapon-property", "immunity", "kensei", "language", "monk-weapon",
    "natural-weapon", "protection", "replace-damage-type", "replace-weapon-ability", "resistance",
    "sense", "size", "speed-reduction", "stealth-disadvantage", "vulnerability", "weapon-mastery",
    "weapon-property",
)  # fmt: skip
# Types whose bearing depends on their subject.
_GENERAL_TYPES = (
    "bonus", "expertise", "half-proficiency", "half-proficiency-round-up", "proficiency", "set",
    "set-base", "stacking-bonus", "twice-proficiency",
)  # fmt: skip
_OF_A_FIGURE = re.compile(
    r"armor|^ac-|(?<!temporary-)hit-point|attack|-score|^magic$|^proficiency|checks$|skill"
    r"|athletics|acrobatics|persuasion|intimidation|deception"
)
# Rules that are known, and merely do not apply just now.
_IDLE = re.compile(
    r"bonus:(armored|unarmored|dual-wield)-armor-class|set:ac-max-dex-[\w-]*"
    r"|bonus:(((one|two)-handed|thrown|melee|ranged)-)?(weapon|melee|ranged|natural|unarmed)-attacks"
    r"|bonus:(\w+-)?spell-attacks|bonus:(strength|dexterity)-attacks|bonus:magic-item-attack-.*"
    r"|.*:(constitution|intelligence|wisdom|strength|dexterity|charisma)-ability-checks"
    r"|.*:(choose-.*|extra-attacks|unarmored-movement|spell-attack-range-multiplier)"
    r"|proficiency:.*-armor"
)


class Build:
    """A D&D Beyond character, as it is worked out.

    `abilities` and `proficiency` are filled in as they are derived.
    """

    def __init__(self, root: Node) -> None:
        self.root = root
        self.inventory = root.at("inventory").each()
        self.by_hand = ByHand(root)
        self.assumed: list[str] = []
        self.abilities: dict[str, Addend] = {}
        self.proficiency = 0
        self._attuned = sum(item.at("isAttuned").flag() for item in self.inventory)
        self._modifiers: dict[tuple[str, str], list[Modifier]] = defaultdict(list)
        self._sought: set[tuple[str, str]] = set()
        self._bonuses: dict[str, list[Addend]] = {}
        for count, one in enumerate(in_force(root, self.inventory), 1):
            limits.at_most(count, MODIFIERS, "modifiers on a character")
            self._modifiers[one.key].append(one)

    def find(self, kind: str, *subjects: str) -> list[Modifier]:
        self._sought.update((kind, subject) for subject in subjects)
        return [one for subject in subjects for one in self._modifiers.get((kind, subject), ())]

    def every(self, kind: str) -> dict[str, list[Modifier]]:
        return {subject: ones for (k, subject), ones in self._modifiers.items() if k == kind}

    def unsought(self) -> list[Modifier]:
        """Those that no calculation has asked for."""
        groups = (ones for key, ones in self._modifiers.items() if key not in self._sought)
        return [one for ones in groups for one in ones]

    def bonuses(self, *subjects: str) -> list[Addend]:
        for subject in subjects:
            if subject not in self._bonuses:
                self._bonuses[subject] = self.terms(self.find("bonus", subject))
        return [term for subject in subjects for term in self._bonuses[subject]]

    def terms(self, modifiers: list[Modifier]) -> list[Addend]:
        """Those that always apply. One with a condition in words, or with dice, is reported."""
        terms = []
        for one in modifiers:
            what = f"{one.source}'s bonus to {one.subject}"
            if one.restriction:
                self.assumed.append(f'Left out {what}, which has a condition: "{one.restriction}"')
            elif one.node.at("dice.diceCount").flag():
                self.assumed.append(f"Left out {what}, which is a roll.")
            else:
                terms.append(self.term(one))
        return terms

    def term(self, one: Modifier) -> Addend:
        amount = one.value
        if one.ability in self.abilities:
            amount += max(0, self.abilities[one.ability].amount)
        return Addend(one.source, amount + self.extras(one))

    def extras(self, one: Modifier) -> int:
        """What a modifier gains from the character's proficiency, or from their attuned items."""
        kinds = [kind.value for kind in one.node.at("bonusTypes").each()]
        worth = {_ADDS_PROFICIENCY: self.proficiency, _ADDS_ATTUNED_ITEMS: self._attuned}
        return sum(amount for kind, amount in worth.items() if kind in kinds)


def unapplied(build: Build) -> list[str]:
    """Report the modifiers that could alter a figure, and that no calculation took up."""
    notes = []
    for one in build.unsought():
        kind, subject = one.key
        if kind in _GENERAL_TYPES:
            if _OF_A_FIGURE.search(subject) and not _IDLE.fullmatch(f"{kind}:{subject}"):
                notes.append(f'Left out "{one.subject}", from {one.source}.')
        elif kind and kind not in _SETTLED_TYPES:
            unknown = one.node.at("type").label()
            notes.append(f'Left out "{one.subject}", from {one.source}: its type is "{unknown}".')
    return notes
