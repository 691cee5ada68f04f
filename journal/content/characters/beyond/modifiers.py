"""Which of a character's modifiers are in force, and where each comes from."""

from collections.abc import Iterator
from typing import NamedTuple

from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.hero import SCORES

_OPTION = 258900837  # the type of a component that was chosen within a feature
# On a weapon, these change that weapon alone.
_OF_THE_WEAPON = ("magic", "self", "weapon-property", "replace-weapon-ability")


class Modifier(NamedTuple):
    node: Node
    group: str  # race, class, background, feat, condition or item
    source: str
    levels: int | None = None  # of the class that grants it
    item: Node | None = None
    career: str = ""  # the class that grants it, in lower case

    @property
    def key(self) -> tuple[str, str]:
        return self.node.at("type").keyword(), self.node.at("subType").keyword()

    @property
    def component(self) -> str:
        """The id of the feature or feat that grants it."""
        return self.node.at("componentId").text()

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


def ability_of(node: Node) -> str | None:
    number = node.whole()
    return SCORES[number - 1] if 1 <= number <= len(SCORES) else None


def in_force(root: Node, inventory: list[Node]) -> Iterator[Modifier]:
    """The file's own list of item modifiers includes those of items that lie in a pack."""
    yield from _of_features(root)
    yield from _of_classes(root)
    for item in filter(_is_in_use, inventory):
        is_weapon = as_weapon(item) is not None
        for one in granted_by(item):
            if not (is_weapon and any(word in _OF_THE_WEAPON for word in one.key)):
                yield one


def granted_by(item: Node) -> Iterator[Modifier]:
    """An item's modifiers, less those that wait for it to be attuned."""
    definition = item.at("definition")
    unattuned = definition.at("canAttune").flag() and not item.at("isAttuned").flag()
    name = definition.at("name").label("an item")
    for node in definition.at("grantedModifiers").each():
        if not unattuned or node.at("requiresAttunement").value is False:
            yield Modifier(node, "item", name, item=item)


def as_weapon(item: Node) -> Node | None:
    """A weapon's definition. A staff is gear that behaves as a weapon."""
    definition = item.at("definition")
    if definition.at("filterType").keyword() == "weapon" and definition.at("attackType").whole():
        return definition
    return next(iter(definition.at("weaponBehaviors").each()), None)


def class_features(root: Node) -> dict[str, tuple[Node, Node]]:
    """Each class feature by its id, with its class, whether or not its level has been reached."""
    return {
        feature.at("id").text(): (feature, career)
        for career in root.at("classes").each()
        for feature in (
            *career.at("definition.classFeatures").each(),
            *career.at("subclassDefinition.classFeatures").each(),
            *(one.at("definition") for one in career.at("classFeatures").each()),
        )
    }


def _is_in_use(item: Node) -> bool:
    definition = item.at("definition")
    worn = item.at("equipped").flag() or definition.at("canEquip").value is False
    return worn and not definition.at("isConsumable").flag()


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


def _of_classes(root: Node) -> Iterator[Modifier]:
    features = class_features(root)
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
            source = name or feature.at("name").label("class")
            yield Modifier(
                node, "class", source, level, None, career.at("definition.name").keyword()
            )
