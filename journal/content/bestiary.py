"""The bundled monsters, with the journal's own laid over them."""

import re
from collections.abc import Iterable
from pathlib import Path

from tarry.rules.creatures.creature import Creature, Dialect, Need, Side, Troop
from tarry.rules.creatures.statline import read_troop
from tarry.rules.names import pick, singular, unknown
from tarry.rules.refusal import Refusal, the_command
from tarry.rules.request import request
from tarry.rules.typed import fold


def bundled() -> Iterable[Creature]:
    """Read directly: the careful readers of users' files would slow every start."""
    lines = Path(__file__).with_name("monsters.csv").read_text(encoding="utf-8").splitlines()
    for line in lines[1:]:
        name, hd, bonus, ac, hp, save, cr, dexterity, intelligence, languages = line.split(",")
        yield Creature(
            name,
            float(hd) if "." in hd else int(hd),
            int(bonus),
            int(ac),
            int(hp),
            save=int(save),
            cr=cr,
            dexterity=int(dexterity),
            intelligence=int(intelligence),
            languages=tuple(filter(None, languages.split("/"))),
        )


class Bestiary:
    def __init__(self, added: Iterable[Creature]) -> None:
        self.creatures = {fold(creature.name): creature for creature in bundled()}
        for creature in added:
            key = fold(creature.name)
            self.creatures[key] = creature.over(self.creatures.get(key, creature))

    def names(self) -> list[str]:
        return [creature.name for creature in self.creatures.values()]

    def exactly(self, *names: str) -> Creature | None:
        keys = [key for name in names for key in (fold(name), fold(singular(name)))]
        return next((self.creatures[key] for key in keys if key in self.creatures), None)

    def find(self, query: str) -> Creature:
        return (
            self.exactly(query)
            or self.creatures[fold(pick(query, self.names(), "monster", request("bestiary list")))]
        )

    def troop(self, text: str, side: Side, dialect: Dialect | None, need: Need) -> Troop:
        troop = read_troop(text, dialect)._replace(side=side)
        given = troop.creature
        known = self.exactly(troop.group, given.name)
        if given != Creature(given.name):
            return troop._replace(creature=_completed(given, known, need)) if known else troop
        counted = troop.number != "1" or re.match(r"\W*1", text)
        if known and (counted or fold(known.name) == fold(given.name)):
            return troop._replace(creature=known, group=known.name)
        if need is Need.NOTHING:
            return troop
        if known:
            message = f"How many {troop.group}?"
            raise Refusal("needs_count", message, f'Put a number in front: "3 {troop.group}"')
        refusal = unknown(given.name, self.names(), "monster in the bestiary")
        message, hint = refusal.unworded
        hint = hint or f"Choose one that `{the_command('bestiary')}` lists."
        hint += f' Or give its figures: "{given.name}: AC 6, HD 1, CR 1/2".'
        raise Refusal(refusal.code, message, hint, refusal.action)


def _completed(given: Creature, known: Creature, need: Need) -> Creature:
    """A stat line that has all that the fight needs stands alone."""
    if need is not Need.RATING and given.hd is not None and given.ac is not None:
        return given
    merged = given.over(known)
    if given.hp or given.hp_dice:
        merged = merged._replace(hp=given.hp, hp_dice=given.hp_dice)
    return merged._replace(
        ac=merged.ac if given.ac is None else given.ac,
        save=given.save or merged.save,
        to_hit=given.to_hit,
        magic_weapon=given.magic_weapon,
    )
