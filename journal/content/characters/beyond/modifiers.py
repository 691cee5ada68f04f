"""Which of a character's modifiers are in force, and where each comes from."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.hero import MODIFIERS, SCORES, Term
from tarry.rules import limits

_OPTION = 258900837  # the type of a component that was chosen within a feature
_ADDS_PROFICIENCY = 1  # among a modifier's bonusTypes


class Modifier(NamedTuple):
    node: Node
    group: str  # race, class, background, feat, condition or item
    source: str
    levels: int | None = None  # of the class that grants it
    item: Node | None = None

    @property
    def value(self) -> int:
        return self.node.at("value").whole() or self.node.at("fixedValue").whole()

    @property
    def ability(self) -> str | None:
        return ability_of(self.node.at("statId"))

    @property
    def subject(self) -> str:
        return self.node.at("subType").label().replace("-", " ")

    @property
    def restriction(self) -> str:
        return self.node.at("restriction").label()


class Build:
    """A character's modifiers. `abilities` and `proficiency` are filled in as they are derived."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self.inventory = root.at("inventory").each()
        self.assumed: list[str] = []
        self.abilities: dict[str, Term] = {}
        self.proficiency = 0
        self._modifiers: dict[tuple[str, str], list[Modifier]] = defaultdict(list)
        self._sought: set[tuple[str, str]] = set()
        self._bonuses: dict[str, list[Term]] = {}
        for count, one in enumerate([*_of_features(root), *_of_items(self.inventory)], 1):
            limits.at_most(count, MODIFIERS, "modifiers on a character")
            key = one.node.at("type").keyword(), one.node.at("subType").keyword()
            self._modifiers[key].append(one)
        self._custom = {
            (one.at("typeId").text(), one.at("valueId").text()): one.at("value")
            for one in root.at("characterValues").each()
        }

    def find(self, kind: str, *subjects: str) -> list[Modifier]:
        self._sought.update((kind, subject) for subject in subjects)
        return [one for subject in subjects for one in self._modifiers.get((kind, subject), ())]

    def every(self, kind: str) -> dict[str, list[Modifier]]:
        return {subject: ones for (k, subject), ones in self._modifiers.items() if k == kind}

    def unused(self, about: str) -> list[Modifier]:
        """Those whose subject matches, and which no calculation has asked for."""
        return [
            one
            for (kind, subject), ones in self._modifiers.items()
            if kind in ("bonus", "set") and (kind, subject) not in self._sought
            if re.search(about, subject)
            for one in ones
        ]

    def bonuses(self, *subjects: str) -> list[Term]:
        for subject in subjects:
            if subject not in self._bonuses:
                self._bonuses[subject] = self.terms(self.find("bonus", subject))
        return [term for subject in subjects for term in self._bonuses[subject]]

    def terms(self, modifiers: list[Modifier]) -> list[Term]:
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

    def term(self, one: Modifier) -> Term:
        amount = one.value
        if one.ability in self.abilities:
            amount += max(0, self.abilities[one.ability].amount)
        if any(kind.value == _ADDS_PROFICIENCY for kind in one.node.at("bonusTypes").each()):
            amount += self.proficiency
        return Term(one.source, amount)

    def custom(self, kind: int, subject: object = None) -> Node:
        """What the player typed over the sheet, for a skill or an item if one is given by id."""
        if subject is None:
            found = (node for (k, _), node in self._custom.items() if k == str(kind))
            return next(found, Node(None))
        return self._custom.get((str(kind), str(subject)), Node(None))


def ability_of(node: Node) -> str | None:
    number = node.whole()
    return SCORES[number - 1] if 1 <= number <= len(SCORES) else None


def in_use(item: Node) -> bool:
    definition = item.at("definition")
    if definition.at("isConsumable").flag():
        return False
    if definition.at("canAttune").flag() and not item.at("isAttuned").flag():
        return False
    return item.at("equipped").flag() or definition.at("canEquip").value is False


def _of_items(inventory: list[Node]) -> Iterator[Modifier]:
    """The file's own list of item modifiers includes those of items that lie in a pack."""
    for item in filter(in_use, inventory):
        name = item.at("definition.name").label("an item")
        for node in item.at("definition.grantedModifiers").each():
            yield Modifier(node, "item", name, item=item)


def _of_features(root: Node) -> Iterator[Modifier]:
    for group, holders in {
        "race": root.at("race.racialTraits"),
        "background": Node(None),
        "feat": root.at("feats"),
        "condition": Node(None),
    }.items():
        names = {one.at("definition.id").text(): one for one in holders.each()}
        for node in root.at("modifiers").at(group).each():
            holder = names.get(node.at("componentId").text(), Node(None))
            yield Modifier(node, group, holder.at("definition.name").label(group))
    yield from _of_classes(root)


def _of_classes(root: Node) -> Iterator[Modifier]:
    features = {
        feature.at("id").text(): (feature, career)
        for career in root.at("classes").each()
        for feature in (
            *career.at("definition.classFeatures").each(),
            *career.at("subclassDefinition.classFeatures").each(),
            *(one.at("definition") for one in career.at("classFeatures").each()),
        )
    }
    options = {one.at("definition.id").text(): one for one in root.at("options.class").each()}
    optional = root.at("optionalClassFeatures").each()
    replaced = {one.at("affectedClassFeatureId").text() for one in optional}
    for node in root.at("modifiers.class").each():
        key, name = node.at("componentId").text(), ""
        if node.at("componentTypeId").whole() == _OPTION:
            option = options.get(key, Node(None))
            key, name = option.at("componentId").text(), option.at("definition.name").label()
        if not key or key not in features:
            yield Modifier(node, "class", name or "class")
            continue
        feature, career = features[key]
        level = career.at("level").whole()
        first_class_only = (
            node.at("availableToMulticlass").value is False
            and node.at("type").keyword() == "proficiency"
            and career.at("isStartingClass").value is False
        )
        if (
            feature.at("requiredLevel").whole() <= level
            and key not in replaced
            and not first_class_only
        ):
            yield Modifier(node, "class", name or feature.at("name").label("class"), level)
