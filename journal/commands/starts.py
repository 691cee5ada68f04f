"""Starting a fight, in any system: now, or as it was prepared."""

from typing import NamedTuple

from tarry.journal.commands.fights import defaults
from tarry.journal.commands.secrets import reveal_event
from tarry.journal.domain import fighting
from tarry.journal.domain.encounter import Encounter
from tarry.journal.domain.hiding import subject_of
from tarry.journal.domain.ids import HIDDEN
from tarry.journal.queries import finding, library
from tarry.journal.queries.story import prepared
from tarry.journal.record.tables import death_table_in_force
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.characters.sheet import Sheet, unfit
from tarry.rules.combat import referee
from tarry.rules.combat.facts import Prepared, Terms
from tarry.rules.creatures.creature import Dialect, Need, Side
from tarry.rules.dice.rolls import Lowest
from tarry.rules.names import pick
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.request import request
from tarry.rules.typed import as_name


class StartFight(NamedTuple):
    terms: Terms
    troops: tuple[tuple[str, Side], ...] = ()  # as typed
    characters: tuple[str, ...] = ()
    whole_party: bool = False
    dialect: Dialect | None = None
    need: Need = Need.HIT_DICE
    finish: bool = False
    later: bool = False

    def handle(self, work: UnitOfWork) -> None:
        if self.finish and self.later:
            raise Refusal(
                "usage", f"A fight for {the_option('later')} cannot {the_option('finish')} at once."
            )
        if self.finish and self.terms.sealed:
            cause = "Sealed dice wait for the player's word"
            raise Refusal(
                "sealed", f"{cause}, so a sealed fight cannot {the_option('finish')} at once."
            )
        bestiary = library.bestiary(work.journal)
        troops = tuple(bestiary.troop(*troop, self.dialect, self.need) for troop in self.troops)
        terms = self.terms._replace(title=as_name(self.terms.title, "title"), troops=troops)
        fight = Prepared(terms, _numbers(work, self.characters), self.whole_party)
        if self.later:
            _prepare(work, fight)
            return
        encounter = _start(work, fight)
        if self.finish:
            fighting.play(work, encounter, defaults(encounter))


class BeginFight(NamedTuple):
    title: str
    characters: tuple[str, ...] = ()  # in place of those it was prepared for
    whole_party: bool = False

    def handle(self, work: UnitOfWork) -> None:
        ready = {fight.terms.title: (n, fight) for n, fight in prepared(work.journal)}
        n, fight = ready[pick(self.title, ready, "prepared fight", request("begin"))]
        if self.characters or self.whole_party:
            fight = Prepared(fight.terms, _numbers(work, self.characters), self.whole_party)
        reveal_event(work, n)
        _start(work, fight)


def _numbers(work: UnitOfWork, names: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(finding.character(work.journal, name).sheet.number for name in names)


def _prepare(work: UnitOfWork, fight: Prepared) -> None:
    """What can be told now is refused now. The characters are looked at when it begins."""
    terms = fight.terms
    if work.views.secrets.about(subject_of(HIDDEN, fight)):
        raise Refusal(
            "name_taken", f'"{terms.title}" is prepared already.', action=request("begin")
        )
    stand_in = Sheet(0, "The party", 1, 1, "fighter", ac=9)
    referee.start(terms, [stand_in], Lowest())
    work.streams[HIDDEN].record(fight)


def _start(work: UnitOfWork, fight: Prepared) -> Encounter:
    journal, terms = work.journal, fight.terms
    table = death_table_in_force(journal.whole, work.streams.campaign().state)
    terms = terms._replace(death_table=table)
    chosen, party = dict.fromkeys(fight.characters), finding.party(journal)
    if fight.whole_party or (not chosen and len(party) == 1):
        able = [member for member in party if not unfit(member.sheet)]
        free = [member for member in able if not member.encounter]
        chosen |= dict.fromkeys(member.sheet.number for member in free or able or party)
    if not chosen and not party and not any(troop.side is Side.PARTY for troop in terms.troops):
        message = "There is no character in play to fight."
        raise Refusal("no_side", message, action=finding.FIRST_CHARACTER)
    return fighting.start(work, terms, list(map(work.streams.character, chosen)))
