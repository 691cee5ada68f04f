"""Starting a fight, in any system."""

from functools import partial
from typing import NamedTuple

from tarry.journal.commands.fights import defaults
from tarry.journal.content.bestiary import Bestiary
from tarry.journal.domain import fighting
from tarry.journal.domain.character import Character
from tarry.journal.queries import finding, shelf
from tarry.journal.record import Journal
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.characters.sheet import unfit
from tarry.rules.combat.facts import Terms
from tarry.rules.creatures.creature import Dialect, Need, Side
from tarry.rules.refusal import Refusal
from tarry.rules.typed import as_name


class StartFight(NamedTuple):
    terms: Terms
    troops: tuple[tuple[str, Side], ...] = ()  # as typed
    characters: tuple[str, ...] = ()
    whole_party: bool = False
    dialect: Dialect | None = None
    need: Need = Need.HIT_DICE
    finish: bool = False

    def handle(self, work: UnitOfWork) -> int:
        journal, terms = work.journal, self.terms
        if terms.sealed and self.finish:
            message = (
                "Sealed dice wait for the player's word, so a sealed fight cannot --finish at once."
            )
            raise Refusal("sealed", message)
        bestiary = Bestiary(shelf.monsters(journal))
        troops = tuple(bestiary.troop(*troop, self.dialect, self.need) for troop in self.troops)
        terms = terms._replace(title=as_name(terms.title, "title"), troops=troops)
        if work.streams.campaign().state.house.death == "table":
            terms = terms._replace(death_table=shelf.death_table(journal))
        characters = self._enlisted(journal)
        allies = any(troop.side is Side.PARTY for troop in troops)
        if not characters and not allies and not finding.party(journal):
            message = "There is no character in play to fight."
            raise Refusal("no_side", message, command=finding.FIRST_CHARACTER)
        encounter = fighting.start(work, terms, characters)
        if self.finish:
            fighting.play(work, encounter, defaults(encounter))
        return encounter.number

    def _enlisted(self, journal: Journal) -> list[Character]:
        chosen = {one.id: one for one in map(partial(finding.character, journal), self.characters)}
        if self.whole_party or not chosen:
            party = finding.party(journal)
            able = [member for member in party if not unfit(member.sheet)]
            free = [member for member in able if not member.encounter]
            if self.whole_party or len(party) == 1:
                chosen |= {member.id: member for member in free or able or party}
        return list(chosen.values())
