"""What the player set by hand on the sheet, which the file calls `characterValues`."""

from collections import defaultdict
from enum import IntEnum

from tarry.journal.content.characters.document import Node
from tarry.rules.wording import listed


class Setting(IntEnum):
    """The types that can change a figure, by `typeId`."""

    AC_OVERRIDE = 1
    AC_MAGIC_BONUS = 2
    AC_BONUS = 3
    BASE_ARMOUR = 4
    HIT_BONUS = 12
    HIT_OVERRIDE = 13
    PROFICIENT = 17
    OFF_HAND = 18
    SKILL_OVERRIDE = 23
    SKILL_BONUS = 24
    SKILL_MAGIC_BONUS = 25
    SKILL_TRAINING = 26
    SKILL_ABILITY = 27
    PACT_WEAPON = 28
    HEX_WEAPON = 29
    WEAPON_TRAINING = 33
    LANGUAGE = 35
    SAVE_OVERRIDE = 38
    SAVE_BONUS = 39
    SAVE_MAGIC_BONUS = 40
    SAVE_TRAINING = 41
    DEDICATED_WEAPON = 48


NOT_PROFICIENT = 1  # among the levels of training

# What each known type is about, for the report of those that changed no figure.
_TOPICS = {
    "AC": (1, 2, 3, 4),
    "passive scores": (5, 6, 7),
    "names": (8,),
    "notes": (9,),
    "damage": (10, 11, 30, 31),
    "bonuses to hit": (12, 13),
    "save DCs": (14, 15),
    "how attacks are shown": (16,),
    "weapon proficiencies": (17, 33),
    "how weapons are held": (18,),
    "costs": (19,),
    "metals": (20, 21),
    "weights": (22, 49, 50),
    "skills": (23, 24, 25, 26, 27),
    "bonded weapons": (28, 29, 48),
    "armour proficiencies": (32,),
    "tool proficiencies": (34,),
    "senses": (36,),
    "speeds": (37,),
    "saving throws": (38, 39, 40, 41),
    "companions": (42, 43, 44, 45, 46, 47),
}
_TOPIC_OF = {str(kind): topic for topic, kinds in _TOPICS.items() for kind in kinds}


class ByHand:
    """The values that a player typed over D&D Beyond's own.

    It remembers which values were asked for, so that the rest can be reported.
    """

    def __init__(self, root: Node) -> None:
        self._values: dict[str, dict[str, Node]] = defaultdict(dict)
        self._asked: set[tuple[str, str]] = set()
        for one in root.at("characterValues").each():
            if one.at("value").value not in (None, ""):
                self._values[one.at("typeId").text()][one.at("valueId").text()] = one

    def entry(self, kind: Setting, subject: object) -> Node:
        """The whole entry for the skill, item or attack of that id."""
        self._asked.add((str(kind), str(subject)))
        return self._values[str(kind)].get(str(subject), Node(None))

    def value(self, kind: Setting, subject: object = None) -> Node:
        """A value for the subject of that id or, with none, for the whole character."""
        if subject is None:
            subject = next(iter(self._values[str(kind)]), "")
        return self.entry(kind, subject).at("value")

    def entries(self, kind: Setting) -> list[Node]:
        return [self.entry(kind, subject) for subject in self._values[str(kind)]]

    def report(self) -> list[str]:
        unused = dict.fromkeys(
            kind
            for kind, entries in self._values.items()
            if any((kind, subject) not in self._asked for subject in entries)
        )
        notes = [
            f"Left out a value set by hand, of type {Node(kind).label('none')}, which Tarry does "
            "not know. Compare the figures with the site's."
            for kind in unused
            if kind not in _TOPIC_OF
        ]
        if topics := dict.fromkeys(_TOPIC_OF[kind] for kind in unused if kind in _TOPIC_OF):
            notes.append(f"Some values set by hand change no figure here: {listed(topics)}.")
        return notes
