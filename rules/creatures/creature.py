"""Monsters and others who fight without a sheet."""

from enum import StrEnum
from typing import NamedTuple

from tarry.rules.creatures.armour import both_scales


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"

    @property
    def other(self) -> "Side":
        return Side.FOES if self is Side.PARTY else Side.PARTY

    @property
    def hits(self) -> str:
        return "the party hits" if self is Side.PARTY else "the foes hit"

    @property
    def roller(self) -> str:
        """A side's name, when it rolls as one."""
        return f"The {self}"


ANY_LANGUAGE = "any"
CHALLENGE_RATINGS = ("0", "1/8", "1/4", "1/2", *map(str, range(1, 31)))


class Dialect(StrEnum):
    """How a bare AC is read."""

    DESCENDING = "descending"
    ASCENDING = "ascending"
    BASIC_FANTASY = "basic-fantasy"


class Need(StrEnum):
    """The figures that a fight needs of a creature."""

    NOTHING = "nothing"  # its DCs are given, so any name will do
    RATING = "rating"  # to suggest DCs
    HIT_DICE = "hit dice"


class Creature(NamedTuple):
    """Figures only. The old-school ones serve battles and skirmishes; CR suggests DCs."""

    name: str
    hd: float | None = None  # whole, or 0.5 for anything under 1
    hd_bonus: int = 0
    ac: int | None = None  # descending
    hp: int | None = None
    hp_dice: str = ""
    save: int | None = None
    to_hit: int = 0
    magic_weapon: bool = False
    cr: str | None = None
    dexterity: int | None = None
    intelligence: int | None = None
    languages: tuple[str, ...] = ()

    def figures(self) -> str:
        """A stat line's worth, to show how one was read."""
        hd = "1/2" if self.hd == 0.5 else f"{self.hd or 0:g}"
        shown = {
            "HD": self.hd and hd + (f"{self.hd_bonus:+}" if self.hd_bonus else ""),
            "AC": None if self.ac is None else both_scales(self.ac),
            "hp": self.hp or self.hp_dice or None,
            "save": self.save,
            "to hit": f"{self.to_hit:+}" if self.to_hit else None,
            "magic weapon": "+1" if self.magic_weapon else None,
            "CR": self.cr,
            "DEX": self.dexterity,
            "INT": self.intelligence,
            "speaks": " and ".join(self.languages) or None,
        }
        return ", ".join(f"{key} {value}" for key, value in shown.items() if value is not None)

    def over(self, base: "Creature") -> "Creature":
        """These figures, with the gaps filled from `base`.

        HD, AC, hp and save go as a set, so a 5e import leaves the old-school figures alone.
        """
        old = self if self.hd is not None or base.hd is None else base
        return old._replace(
            name=self.name,
            ac=base.ac if old.ac is None else old.ac,
            cr=self.cr or base.cr,
            dexterity=self.dexterity or base.dexterity,
            intelligence=self.intelligence or base.intelligence,
            languages=self.languages or base.languages,
        )


class Troop(NamedTuple):
    """Foes or allies of one kind, before their number and hit points are rolled."""

    creature: Creature
    number: str = "1"  # a number, or dice
    hit_points: tuple[int, ...] = ()  # each member's, where they are listed
    group: str = ""
    side: Side = Side.FOES
