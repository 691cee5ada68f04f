"""What befalls a character between fights: spells, conditions, levels and death."""

from typing import NamedTuple

from tarry.journal.domain import fighting
from tarry.journal.queries import finding
from tarry.journal.record.tables import death_table_in_force
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.characters.conditions import KNOWN, with_condition, without_condition
from tarry.rules.characters.facts import Cause
from tarry.rules.characters.sheet import Condition, Rest, Sheet, require_alive
from tarry.rules.typed import as_name, as_text, fold


class CastSpell(NamedTuple):
    spell: str
    level: int | None = None
    who: str | None = None

    def handle(self, work: UnitOfWork) -> Sheet:
        casters = [one for one in finding.party(work.journal) if one.sheet.slots]
        sheet = (
            casters[0]
            if len(casters) == 1 and not self.who
            else finding.one_meant(work.journal, self.who)
        ).sheet
        work.streams.campaign().cast(sheet, as_name(self.spell, "spell"), self.level)
        return sheet


class ChangeCondition(NamedTuple):
    name: str
    who: str | None = None
    until: Rest | None = None
    drop: bool = False

    def handle(self, work: UnitOfWork) -> Sheet:
        who, name = self._named(work)
        character, name = finding.one_meant(work.journal, who), as_name(name, "condition")
        require_alive(old := character.sheet)
        name = fold(name) if fold(name) in KNOWN else name
        new = (
            without_condition(old, name)
            if self.drop
            else with_condition(old, Condition(name, self.until))
        )
        fighting.by_hand(work, character, character.changed(new, Cause.CONDITION))
        return character.sheet

    def _named(self, work: UnitOfWork) -> tuple[str | None, str]:
        """Who, and what. The character may come first, as with `hurt` and `heal`."""
        words, names = self.name.split(), work.views.names.by_name()
        for size in () if self.who else range(min(len(words), 10) - 1, 0, -1):
            if fold(who := " ".join(words[:size])) in map(fold, names):
                return who, " ".join(words[size:])
        return self.who, self.name


class GainLevel(NamedTuple):
    name: str | None
    average: bool = False

    def handle(self, work: UnitOfWork) -> Sheet:
        character = finding.one_meant(work.journal, self.name)
        character.gain_a_level(None if self.average else work.dice(character.id))
        return character.sheet


class SaveOrDie(NamedTuple):
    name: str | None

    def handle(self, work: UnitOfWork) -> Sheet:
        character = finding.one_meant(work.journal, self.name)
        table = death_table_in_force(work.journal.whole, work.streams.campaign().state)
        character.save_or_die(table, work.dice(character.id))
        return character.sheet


class Die(NamedTuple):
    name: str
    why: str = ""

    def handle(self, work: UnitOfWork) -> Sheet:
        character = finding.character(work.journal, self.name)
        character.die(as_text(self.why))
        return character.sheet
