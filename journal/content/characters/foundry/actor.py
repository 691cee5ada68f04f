"""An actor's numbers as Foundry would prepare them: formulas worked out, and effects applied."""

import math
import re

from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.formulas import Unreadable, evaluate
from tarry.journal.content.characters.foundry.effects import Change, Subject, affected, enchanted
from tarry.journal.content.characters.hero import Term, amount_of
from tarry.rules import limits
from tarry.rules.typed import plain

_FORMULA_CHARACTERS = 200_000
_DICE = re.compile(r"(?<![\w.@])[0-9]*d[0-9]+\w*")
_FLAVOUR = re.compile(r"\[[^\[\]]*\]")


class Actor:
    """`known` holds what formulas may refer to. It and `abilities` grow as figures are derived."""

    def __init__(self, root: Node, system: Node) -> None:
        self.items = [enchanted(item) for item in root.at("items").each()]
        self.own = affected(root, system, self.items)
        self.assumed: list[str] = []
        self.known: dict[str, float] = {}
        self.abilities: dict[str, Term] = {}
        self.proficiency = 0
        self._worked = 0
        self._bonuses: dict[str, list[Term]] = {}

    def of_kind(self, *kinds: str) -> list[Subject]:
        return [item for item in self.items if item.kind in kinds]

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

    def stored(self, formula: Node, source: str) -> Term:
        return Term(source, math.floor(self.number(formula, source) or 0))

    def terms(self, subject: Subject, path: str, source: str) -> list[Term]:
        return self.changed([self.stored(subject.system.at(path), source)], subject, path)

    def bonuses(self, *paths: str) -> list[Term]:
        for path in paths:
            if path not in self._bonuses:
                self._bonuses[path] = self.terms(self.own, path, "bonus")
        return [term for path in paths for term in self._bonuses[path]]

    def changed(self, terms: list[Term], subject: Subject, path: str) -> list[Term]:
        terms = list(terms)
        now = amount_of(terms)
        for change in subject.changes.get(path, ()):
            after = math.floor(self.after(now, change))
            if change.mode == "override" and after != now:
                terms = [Term(change.source, after)]
            else:
                terms.append(Term(change.source, after - now))
            now = after
        return terms

    def after(self, now: float, change: Change) -> float:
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

    def note_if_temporary(self, change: Change) -> None:
        if change.temporary:
            self.assumed.append(f"Counted {change.source}, which is in force but will wear off.")

    def magic(self, item: Subject, path: str) -> Term:
        works = item.attuned_enough and "mgc" in item.words("properties")
        bonus = amount_of(self.terms(item, path, item.name)) if works else 0
        return Term(f"magic of {item.name}", bonus)

    def _look_up(self, reference: str) -> float | None:
        if reference in self.known:
            return self.known[reference]
        value = self.own.system.value
        for key in reference.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return value if isinstance(value, int | float) else None
