"""The other steps of a fight: orders, rounds, defaults, pursuit and giving it up."""

from collections.abc import Iterator
from typing import NamedTuple

from tarry.journal.commands.moves import encounter_to_step, play
from tarry.journal.domain import fighting
from tarry.journal.domain.encounter import Encounter
from tarry.journal.queries import finding
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.characters.spells import slot_for
from tarry.rules.combat import referee
from tarry.rules.combat.facts import Move, Ordered
from tarry.rules.creatures.creature import Side
from tarry.rules.typed import as_text


class FightRound(NamedTuple):
    orders: tuple[tuple[str, str], ...]  # each kind, with the text that was typed for it
    say: str = ""
    encounter: str | None = None

    def handle(self, work: UnitOfWork) -> None:
        from tarry.rules.combat.skirmish.orders import read_orders

        encounter = encounter_to_step(work, self.encounter, "skirmish")
        orders = read_orders(encounter.fight, self.orders)
        play(work, encounter, Move("round", orders=orders, say=self.say))


class GiveOrders(NamedTuple):
    """Players' orders may land at any moment, so these do not race each other."""

    who: str
    orders: tuple[tuple[str, str], ...]  # each kind, with the targets that were typed for it
    standing: bool = False
    say: str = ""
    encounter: str | None = None

    def encounter_meant(self, work: UnitOfWork) -> Encounter:
        query = self.encounter
        if query is None and len(work.views.encounters.open()) > 1:
            query = self.who
        encounter = work.streams.encounter(finding.to_step(work.journal, query).number)
        encounter.require_system("skirmish")
        return encounter

    def handle(self, work: UnitOfWork) -> Ordered:
        from tarry.rules.combat.skirmish.orders import read_orders

        encounter = self.encounter_meant(work)
        named = encounter.fight.named(self.who)
        who = named[0].name if len(named) == 1 else named[0].group
        typed = [(kind, f"{who}={aim}" if aim else who) for kind, aim in self.orders]
        orders = read_orders(encounter.fight, typed)
        given = Ordered(who, orders, self.standing, as_text(self.say), named[0].side is Side.FOES)
        for sheet in fighting.casters(encounter.fight, orders):
            slot_for(sheet, None, work.streams.campaign().state.counts)
        encounter.take_orders(given)
        return given


class TakeDefault(NamedTuple):
    say: str = ""
    encounter: str | None = None

    def handle(self, work: UnitOfWork) -> None:
        encounter = encounter_to_step(work, self.encounter)
        play(work, encounter, referee.default(encounter.fight)._replace(say=self.say))


class Finish(NamedTuple):
    encounter: str | None = None

    def handle(self, work: UnitOfWork) -> None:
        encounter = encounter_to_step(work, self.encounter)
        fighting.play(work, encounter, defaults(encounter))


class Pursue(NamedTuple):
    say: str = ""
    encounter: str | None = None

    def handle(self, work: UnitOfWork) -> None:
        encounter = encounter_to_step(work, self.encounter, "battle")
        fighting.pursue(work, encounter, Move("pursue", say=as_text(self.say)))


class Abandon(NamedTuple):
    say: str = ""
    encounter: str | None = None

    def handle(self, work: UnitOfWork) -> None:
        fighting.abandon(work, encounter_to_step(work, self.encounter), as_text(self.say))


def defaults(encounter: Encounter) -> Iterator[Move]:
    """The default choices, to the end."""
    yield referee.default(encounter.fight)
    while not encounter.fight.ended:
        yield referee.default(encounter.fight)
