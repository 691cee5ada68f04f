"""The options that write a sheet."""

from typing import Annotated, NamedTuple

from tarry.journal.service.parameters import flag, number, option
from tarry.journal.service.requests.grammar import pairs
from tarry.rules.characters.classes import Role
from tarry.rules.characters.edits import Edit, read_attack
from tarry.rules.characters.sheet import Rest
from tarry.rules.characters.skills import SAVE, SKILLS, ability_for, bonus_named
from tarry.rules.creatures.armour import other_scale
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.typed import as_name, one_of


class SheetOptions(NamedTuple):
    class_name: Annotated[str | None, option("class", "CLASS", "Such as fighter or wizard.")] = None
    level: Annotated[int | None, number("level", "1 by default.", 0, 9_999)] = None
    hp: Annotated[int | None, number("hp", "Maximum hit points.", 1, 99_999)] = None
    slay: Annotated[int | None, number("slay", "Modifier to Slay.")] = None
    disarm: Annotated[int | None, number("disarm", "Modifier to Disarm.")] = None
    flee: Annotated[int | None, number("flee", "Modifier to Flee.")] = None
    parley: Annotated[int | None, number("parley", "Modifier to Parley.")] = None
    bonuses: Annotated[
        list[str] | None,
        option("bonus", "NAME=N", 'To a skill, a save as "dex save=3", or any move.'),
    ] = None
    strong_uses: Annotated[
        int | None, number("strong_uses", "Strong attacks per rest; 1 by default.", 0, 999)
    ] = None
    strong_rest: Annotated[
        str | None, option("strong_rest", "KIND", "The rest that restores them: short or long.")
    ] = None
    attacks: Annotated[
        list[str] | None,
        option(
            "attack", "TEXT", 'Like "Longsword: moderate +5 martial", or "Hex: strong 2/short".'
        ),
    ] = None
    languages: Annotated[
        list[str] | None, option("language", "NAME", "All that they speak; Common by default.")
    ] = None
    ac: Annotated[int | None, number("ac", "Armour class, descending from 9.", -20, 40)] = None
    aac: Annotated[int | None, number("aac", "Armour class, ascending from 10.", 0, 40)] = None
    strength: Annotated[int | None, number("str", "Strength.", 1, 30)] = None
    intelligence: Annotated[int | None, number("int", "Intelligence.", 1, 30)] = None
    wisdom: Annotated[int | None, number("wis", "Wisdom.", 1, 30)] = None
    dexterity: Annotated[int | None, number("dex", "Dexterity, to flee a battle.", 1, 30)] = None
    constitution: Annotated[int | None, number("con", "Constitution.", 1, 30)] = None
    charisma: Annotated[int | None, number("cha", "Charisma.", 1, 30)] = None
    to_hit: Annotated[int | None, number("to_hit", "Modifier to hit in a skirmish.")] = None
    magic_weapon: Annotated[bool | None, flag("magic_weapon", "Worth 1 in a battle.")] = None
    role: Annotated[
        str | None, option("role", "ROLE", "combatant, half-combatant or non-combatant.")
    ] = None
    hd: Annotated[int | None, number("hd", "HD in a skirmish, over the class's.", 1, 9_999)] = None
    save: Annotated[int | None, number("save", "Death save, over the class's.", 1, 20)] = None
    hireling: Annotated[bool | None, flag("hireling", "A hired hand.")] = None
    slots: Annotated[str | None, option("slots", "L=N", "Spell slots by level: 1=4,2=3.")] = None

    def edit(self) -> Edit:
        modifiers = {move: getattr(self, move) for move in ("slay", "disarm", "flee", "parley")}
        bonuses = [
            (bonus_named(text), text, n) for text, n in pairs(self.bonuses, "bonus", -99, 99)
        ]
        modifiers |= {text.lower(): n for named, text, n in bonuses if not named.endswith(SAVE)}
        scores = {
            "STR": self.strength, "INT": self.intelligence, "WIS": self.wisdom,
            "DEX": self.dexterity, "CON": self.constitution, "CHA": self.charisma,
        }  # fmt: skip
        spoken = [name for text in self.languages or () for name in text.split(",") if name.strip()]
        rests = (Rest.SHORT, Rest.LONG)
        return Edit(
            class_name=None if self.class_name is None else as_name(self.class_name, "class"),
            level=self.level,
            max_hp=self.hp,
            strong_uses=self.strong_uses,
            strong_rest=one_of(self.strong_rest, rests, "The rest") if self.strong_rest else None,
            ac=self._descending_ac(),
            to_hit=self.to_hit,
            magic_weapon=self.magic_weapon,
            role=one_of(self.role, Role, "The role") if self.role else None,
            hd=self.hd,
            save=self.save,
            hireling=self.hireling,
            modifiers={move: n for move, n in modifiers.items() if n is not None},
            scores={ability: n for ability, n in scores.items() if n is not None},
            languages=tuple(as_name(name, "language") for name in spoken),
            skills={named.lower(): n for named, _, n in bonuses if named in SKILLS},
            saves={ability_for(named): n for named, _, n in bonuses if named.endswith(SAVE)},
            slots=self.slots,
            attacks=tuple(map(read_attack, self.attacks or ())),
        )

    def _descending_ac(self) -> int | None:
        ac, aac = the_option("ac"), the_option("aac")
        if self.ac is not None and self.aac is not None:
            raise Refusal("usage", f"Give {ac} (descending) or {aac} (ascending), not both.")
        if self.ac is not None and self.ac > 12:
            message = f"{ac} descends from 9, so {self.ac} would be worse than no armour at all."
            raise Refusal("ambiguous_ac", message, f"For ascending AC, give {aac} {self.ac}.")
        return self.ac if self.aac is None else other_scale(self.aac)
