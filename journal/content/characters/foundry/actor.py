"""An actor's numbers as Foundry would prepare them: formulas worked out, and effects applied."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.formulas import Unreadable, evaluate
from tarry.journal.content.characters.foundry.effects import (
    ActorOrItem,
    EffectChange,
    affected,
    enchanted,
)
from tarry.journal.content.characters.hero import Addend, amount_of
from tarry.rules import limits
from tarry.rules.typed import plain

_FORMULA_CHARACTERS = 200_000
_REFERENCES_DEEP = 5
_DICE = re.compile(r"(?<![\w.@])[0-9]*d[0-9]+\w*")
_FLAVOUR = re.compile(r"\[[^\[\]]*\]")


class Actor:
    """A Foundry character, as it is worked out.

    `known` and `derived` hold what formulas may refer to, and grow as figures are worked out.
    """

    def __init__(self, root: Node, system: Node) -> None:
        self.items = [enchanted(item) for item in root.at("items").each()]
        self.own = affected(root, system, self.items)
        self.classes = self.of_kind("class")
        self.assumed: list[str] = []
        self.known: dict[str, float] = {}
        self.derived: dict[str, Callable[[], float | None]] = {}  # worked out when asked for
        self.abilities: dict[str, Addend] = {}
        self.proficiency = 0
        self._worked = 0
        self._bonuses: dict[tuple[str, int | None], list[Addend]] = {}
        self._mod: int | None = None
        self._item: ActorOrItem | None = None
        self._open: list[str] = []  # the references that are being worked out

    def of_kind(self, *kinds: str) -> list[ActorOrItem]:
        return [item for item in self.items if item.kind in kinds]

    def has_class(self, identifier: str) -> bool:
        return any(item.identifier == identifier for item in self.classes)

    def casters(self) -> Iterator[tuple[ActorOrItem, str]]:
        """Each class or subclass that casts spells, with its ability."""
        for item in self.of_kind("class", "subclass"):
            if item.system.at("spellcasting").has("ability"):
                ability = item.word("spellcasting.ability").upper()
                if ability in self.abilities and item.word("spellcasting.progression") != "none":
                    yield item, ability

    @property
    def casting(self) -> str:
        """The actor's spellcasting ability, or else their first class's."""
        chosen = self.own.word("attributes.spellcasting").upper()
        return chosen or next((ability for _, ability in self.casters()), "")

    def set_abilities(self, abilities: dict[str, Addend]) -> None:
        self.abilities = abilities
        self._bonuses.clear()

    @contextmanager
    def rolling(self, ability: Addend, item: ActorOrItem | None = None) -> Iterator[None]:
        """Meanwhile `@mod` is that ability's modifier, and `@item` that item."""
        before, self._mod, self._item = (self._mod, self._item), ability.amount, item
        try:
            yield
        finally:
            self._mod, self._item = before

    def number(self, formula: Node, source: str) -> float | None:
        """None, and a report, if it cannot be worked out. Dice count for nothing."""
        text = plain(formula.text()[: limits.EXPRESSION * 10])
        # An item's formulas are worked out again for each of its attacks.
        self._worked += max(len(text), 10)
        limits.at_most(self._worked, _FORMULA_CHARACTERS, "characters of formulas to work out")
        certain = _DICE.sub("0", _FLAVOUR.sub("", text))
        try:
            value = evaluate(certain or "0", self._look_up)
        except Unreadable:
            self.assumed.append(
                f'Left out "{formula.label()}" ({source}): it cannot be worked out.'
            )
            return None
        if _DICE.search(text):
            self.assumed.append(f'Left out the dice in "{formula.label()}" ({source}).')
        return value

    def stored(self, formula: Node, source: str) -> Addend:
        return Addend(source, math.floor(self.number(formula, source) or 0))

    def terms(self, subject: ActorOrItem, path: str, source: str) -> list[Addend]:
        return self.changed([self.stored(subject.system.at(path), source)], subject, path)

    def bonuses(self, *paths: str) -> list[Addend]:
        for path in paths:
            if (path, self._mod) not in self._bonuses:
                self._bonuses[path, self._mod] = self.terms(self.own, path, "bonus")
        return [term for path in paths for term in self._bonuses[path, self._mod]]

    def amount(self, subject: ActorOrItem, path: str) -> float | None:
        """A stored number or formula, under its effects. None if the file has no such thing."""
        value = subject.system.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if isinstance(value, dict | list) or (value is None and path not in subject.changes):
            return None
        now = (
            value
            if isinstance(value, int | float)
            else self.number(Node(value), Node(path).label())
        )
        if now is None or not abs(now) <= limits.NUMBER:
            return None
        for change in subject.changes.get(path, ()):
            now = self.after(now, change)
        return now

    def changed(self, terms: list[Addend], subject: ActorOrItem, path: str) -> list[Addend]:
        terms = list(terms)
        now = amount_of(terms)
        for change in subject.changes.get(path, ()):
            after = math.floor(self.after(now, change))
            if change.mode == "override" and after != now:
                terms = [Addend(change.source, after)]
            else:
                terms.append(Addend(change.source, after - now))
            now = after
        return terms

    def after(self, now: float, change: EffectChange) -> float:
        number = self.number(change.value, change.source)
        if number is None or not change.value.text():
            return now
        results = {
            "add": now + number,
            "subtract": now - number,
            "multiply": now * number,
            "upgrade": max(now, number),
            "downgrade": min(now, number),
            "override": number,
        }
        # Modules give "custom" its meaning, and for a signed bonus that is to add it.
        adds = change.mode == "custom" and change.value.text()[0] in "+-"
        result = results.get("add" if adds else change.mode)
        if result is None or abs(result) > limits.NUMBER:
            self.assumed.append(f"Left out a change by {change.source} that Tarry cannot apply.")
            return now
        self.note_if_temporary(change)
        return result

    def note_if_temporary(self, change: EffectChange) -> None:
        if change.temporary:
            self.assumed.append(f"Counted {change.source}, which is in force but will wear off.")

    def magic(self, item: ActorOrItem, path: str) -> Addend:
        works = item.attuned_enough and "mgc" in item.words("properties")
        bonus = amount_of(self.terms(item, path, item.name)) if works else 0
        return Addend(f"magic of {item.name}", bonus)

    def _look_up(self, reference: str) -> float | None:
        if reference in self.known:
            return self.known[reference]
        if reference == "mod":
            return self._mod
        if reference in self._open or len(self._open) >= _REFERENCES_DEEP:
            return None
        self._open.append(reference)
        value = self.derived[reference]() if reference in self.derived else self._stored(reference)
        self._open.pop()
        return value

    def _stored(self, reference: str) -> float | None:
        head, _, rest = reference.partition(".")
        if head == "item":
            return self.amount(self._item, rest) if self._item else None
        if head == "flags":
            return self.amount(self.own._replace(system=self.own.node), reference)
        if head == "classes":
            name, _, path = rest.partition(".")
            found = [item for item in self.classes if item.identifier == name]
            return self.amount(found[0], path) if found else None
        return self.amount(self.own, reference)
