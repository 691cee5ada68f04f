"""Looking things up in a character's JSON, without trusting its shape."""

import json
import re
from typing import NamedTuple

from tarry.journal.content.files import AGAIN, documents
from tarry.rules import limits
from tarry.rules.refusal import Refusal
from tarry.rules.typed import fold, inert, plain
from tarry.rules.wording import brief

CHARACTERS = 20_000_000

VALUES = 1_000_000
ENTRIES = 5_000
LARGEST = 10**12


class Node(NamedTuple):
    """A place in the file. What is absent reads as empty; what has the wrong type is refused."""

    value: object
    path: str = ""

    def at(self, dotted: str) -> "Node":
        node = self
        for key in dotted.split("."):
            node = Node(node._members().get(key), f"{node.path}.{key}")
        return node

    def has(self, key: str) -> bool:
        return isinstance(self.value, dict) and self.value.get(key) is not None

    def named(self) -> dict[str, "Node"]:
        members = self._members()
        limits.at_most(len(members), ENTRIES, "entries in one list of a character file")
        return {key: Node(value, f"{self.path}.{key}") for key, value in members.items()}

    def each(self) -> list["Node"]:
        """Foundry has turned several of its lists into objects, keyed by id."""
        if not isinstance(self.value, list):
            return list(self.named().values())
        limits.at_most(len(self.value), ENTRIES, "entries in one list of a character file")
        return [Node(value, f"{self.path}[{n}]") for n, value in enumerate(self.value)]

    def text(self) -> str:
        if isinstance(self.value, dict | list):
            raise self.wrong("text")
        if isinstance(self.value, float) and self.value.is_integer():
            return str(int(self.value))  # so that the id 19.0 is the id 19
        return "" if self.value is None else str(self.value).strip()

    def keyword(self) -> str:
        """One of the format's own words, however someone has retyped it."""
        return fold(self.text()[:1000]).rstrip(".")

    def label(self, otherwise: str = "") -> str:
        """Text that is safe to show."""
        return brief(inert(self.text()[:1000])) or otherwise

    def flag(self) -> bool:
        if isinstance(self.value, str):
            return self.value.strip().lower() not in ("", "false", "0")
        return bool(self.value)

    def maybe(self) -> int | None:
        """A whole number, or None if there is none. Both formats sometimes quote their numbers."""
        value = self.value
        if isinstance(value, str):
            value = plain(value)
            if re.fullmatch(r"[+-]?[0-9]{1,13}(\.0+)?", value):
                value = float(value)
        if value is None or value == "":
            return None
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise self.wrong("a whole number")
        if not abs(value) <= LARGEST or value != int(value):
            raise self.wrong("a whole number of ordinary size")
        return int(value)

    def whole(self) -> int:
        return self.maybe() or 0

    def required(self) -> int:
        number = self.maybe()
        if number is None:
            raise self.missing()
        return number

    def missing(self) -> Refusal:
        return Refusal("bad_file", f"The file has no {self._place()}.", AGAIN)

    def wrong(self, wanted: str) -> Refusal:
        if isinstance(self.value, dict | list):
            found = "a list" if isinstance(self.value, list) else "an object"
        else:
            found = brief(json.dumps(self.value))
        return Refusal("bad_file", f"{self._place()} should be {wanted}, not {found}.", AGAIN)

    def _place(self) -> str:
        return brief(inert(self.path.lstrip(".")), 100)

    def _members(self) -> dict[str, object]:
        if isinstance(self.value, dict):
            return self.value
        if self.value in (None, "", []):
            return {}
        raise self.wrong("an object")


def load(text: str) -> Node:
    limits.at_most(len(text), CHARACTERS, "characters in a character file")
    found = documents(text, VALUES)
    return Node(found if found[1:] else found[0])
