"""The bundled monsters, with the journal's own laid over them."""

from collections.abc import Iterable
from pathlib import Path

from journal.record import Journal
from journal.step import Step
from rules.creature import Creature, Side, Troop
from rules.facts import Monsters
from rules.names import pick, singular, unknown
from rules.refusal import Refusal
from rules.statline import Dialect, read_troop
from rules.typed import fold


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
    def __init__(self, journal: Journal) -> None:
        self.creatures = {fold(creature.name): creature for creature in bundled()}
        for fact in map(journal.campaign_fact, journal.campaign().world.monsters):
            for creature in fact.creatures if isinstance(fact, Monsters) else ():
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
            or self.creatures[fold(pick(query, self.names(), "monster", ("bestiary", "list")))]
        )

    def troop(self, text: str, side: Side, dialect: Dialect | None, *, figures: bool) -> Troop:
        """A full stat line stands alone. Where no `figures` are needed, any name will do."""
        troop = read_troop(text, dialect)._replace(side=side)
        given = troop.creature
        known = self.exactly(troop.group, given.name)
        if given != Creature(given.name):
            whole = given.hd is not None and given.ac is not None
            return troop._replace(creature=_completed(given, known, whole=whole))
        if known is None:
            if figures:
                refusal = unknown(given.name, self.names(), "monster in the bestiary")
                refusal.hint += f' Or give its figures: "{given.name}: AC 6, HD 1, CR 1/2".'
                raise refusal
            return troop
        if troop.number == "1" and fold(known.name) != fold(given.name) and text.strip()[0] != "1":
            if not figures:
                return troop
            message = f"How many {troop.group}?"
            raise Refusal("needs_count", message, f'Put a number in front: "3 {troop.group}"')
        return troop._replace(creature=known, group=known.name)


def _completed(given: Creature, known: Creature | None, *, whole: bool) -> Creature:
    if known is None:
        return given
    if whole:
        return given._replace(cr=given.cr or known.cr, languages=given.languages or known.languages)
    merged = given.over(known)
    if given.hp or given.hp_dice:
        merged = merged._replace(hp=given.hp, hp_dice=given.hp_dice)
    return merged._replace(
        ac=merged.ac if given.ac is None else given.ac,
        save=given.save or merged.save,
        to_hit=given.to_hit,
    )


def add(step: Step, creatures: Iterable[Creature]) -> None:
    step.record(step.journal.campaign(), Monsters(tuple(creatures)))
