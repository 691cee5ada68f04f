"""Which active effects are in force, on the actor and on each item."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.hero import MODIFIERS
from tarry.rules import limits

MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")  # by their numbers
_REQUIRES_ATTUNEMENT = ("required", "1")  # it was a number before dnd5e 3.2
_ATTUNED = "2"
CONDITIONAL = "if "  # before the path of a change that has a condition, so that nothing reads it


class EffectChange(NamedTuple):
    source: str
    mode: str
    value: Node
    priority: int
    temporary: bool


class ActorOrItem(NamedTuple):
    """An actor or an item: its stored `system`, and the changes to that, by path."""

    node: Node
    system: Node
    changes: Mapping[str, list[EffectChange]]

    @property
    def name(self) -> str:
        return self.node.at("name").label("an item")

    @property
    def kind(self) -> str:
        return self.node.at("type").keyword()

    @property
    def identifier(self) -> str:
        return self.word("identifier") or "-".join(self.name.lower().split())

    @property
    def is_modern(self) -> bool:
        """Whether it is of the 2024 rules."""
        return self.system.at("source").has("rules") and self.word("source.rules") == "2024"

    @property
    def is_attuned(self) -> bool:
        return self.system.at("attuned").flag() or self.word("attunement") == _ATTUNED

    @property
    def attuned_enough(self) -> bool:
        return self.word("attunement") not in _REQUIRES_ATTUNEMENT or self.is_attuned

    def advancements(self, kind: str) -> list[Node]:
        return [one for one in self.system.at("advancement").each() if one.at("type").value == kind]

    def word(self, path: str) -> str:
        changes = self.changes.get(path)
        return (changes[-1].value if changes else self.system.at(path)).text()

    def words(self, path: str) -> list[str]:
        stored = self.system.at(path)
        if isinstance(stored.value, dict):
            found = dict.fromkeys(key for key, on in stored.named().items() if on.flag())
        else:
            found = dict.fromkeys(one.text() for one in stored.each())
        for change in self.changes.get(path, ()):
            if change.mode == "override":
                found.clear()
            for word in re.findall(r"-?\w+", str(change.value.value or "")):
                if word.startswith("-") or change.mode == "subtract":
                    found.pop(word.lstrip("-"), None)
                else:
                    found[word] = None
        return list(found)

    def flag(self, name: str) -> bool:
        changes = self.changes.get(f"flags.dnd5e.{name}")
        return (changes[-1].value if changes else self.node.at(f"flags.dnd5e.{name}")).flag()


def enchanted(item: Node) -> ActorOrItem:
    """An enchantment that the item only offers to others is named by one of its activities."""
    system = item.at("system") if item.has("system") else item.at("data")
    offered = {
        one.at("_id").text()
        for activity in system.at("activities").each()
        for one in activity.at("effects").each()
    }
    applied = [
        effect
        for effect in item.at("effects").each()
        if _enchants(effect) and _has_origin(effect)
        if effect.at("_id").text() not in offered
    ]
    return ActorOrItem(item, system, _changes(applied))


def affected(root: Node, system: Node, items: list[ActorOrItem]) -> ActorOrItem:
    return ActorOrItem(root, system, _changes(_on_actor(root, items)))


def _on_actor(root: Node, items: list[ActorOrItem]) -> Iterator[Node]:
    """Before dnd5e 3 an item's effect was also copied to the actor, and the copy was in charge."""
    own = root.at("effects").each()
    origins = [(one.at("origin").text().rpartition("Item.")[2], _name(one)) for one in own]
    copied, idle = set(origins), set()
    for item in items:
        riders = {one.text() for one in item.node.at("flags.dnd5e.riders.effect").each()}
        for effect in item.node.at("effects").each():
            if _enchants(effect) or not effect.at("transfer").flag():
                continue
            key = (item.node.at("_id").text(), _name(effect))
            if not _in_use(item) or effect.at("_id").text() in riders:
                idle.add(key)
            elif not key[0] or key not in copied:
                yield effect
    for effect, key in zip(own, origins, strict=True):
        if not key[0] or key not in idle:
            yield effect


def _in_use(item: ActorOrItem) -> bool:
    return item.system.at("equipped").value is not False and item.attuned_enough


def _enchants(effect: Node) -> bool:
    return "enchantment" in (effect.at("type").value, effect.at("flags.dnd5e.type").value)


def _has_origin(effect: Node) -> bool:
    newer = effect.at("system.origin").named().values()
    return any(one.flag() for one in (effect.at("origin"), *newer))


def _has_conditions(holder: Node) -> bool:
    return holder.at("conditions").value not in (None, "", "{}", "[]", {}, [])


def _name(effect: Node) -> str:
    return effect.at("name").label() or effect.at("label").label("an effect")


def _numbered_mode(number: int) -> str:
    return MODES[number] if 0 <= number < len(MODES) else ""


def _changes(effects: Iterable[Node]) -> dict[str, list[EffectChange]]:
    found: list[tuple[str, EffectChange]] = []
    for effect in effects:
        if effect.at("disabled").flag() or effect.at("duration.expired").flag():
            continue
        spans = ("seconds", "rounds", "turns", "value")
        temporary = any(effect.at("duration").at(span).flag() for span in spans)
        for one in effect.at("changes").each() or effect.at("system.changes").each():
            mode = one.at("type").keyword() or _numbered_mode(one.at("mode").whole())
            priority = one.at("priority").maybe()
            if priority is None:
                priority = 10 * MODES.index(mode if mode in MODES else "add")
            path = re.sub(r"^(system|data)\.", "", one.at("key").text())
            if _has_conditions(one) or _has_conditions(effect.at("system")):
                path = CONDITIONAL + path
            found.append(
                (path, EffectChange(_name(effect), mode, one.at("value"), priority, temporary))
            )
        limits.at_most(len(found), MODIFIERS, "modifiers on a character")
    by_path = defaultdict(list)
    for path, change in sorted(found, key=lambda pair: pair[1].priority):
        by_path[path].append(change)
    return dict(by_path)
