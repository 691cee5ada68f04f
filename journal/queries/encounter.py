"""One encounter as it stands, and what may be done in it."""

from functools import cached_property

from tarry.journal.dice import seals
from tarry.journal.domain.entry import Entry
from tarry.journal.record.journal import Journal
from tarry.rules.characters.sheet import GONE
from tarry.rules.combat import referee
from tarry.rules.combat.facts import Move, Started
from tarry.rules.combat.system import Odds, Option
from tarry.rules.creatures.creature import Side
from tarry.rules.names import listed_briefly
from tarry.rules.wording import percent

_LIKELY = 0.25


class EncounterView:
    """An encounter as it stands.

    It keeps nothing of the journal, and works out the choices only when they are asked for.
    """

    def __init__(self, journal: Journal, number: int, *, settled: bool = True) -> None:
        """In the middle of a step nothing is `settled`, and there are no options."""
        encounter, encounters = journal.streams.encounter(number), journal.views.encounters
        self.number, self.fight, self._settled = number, encounter.fight, settled
        self.seat = journal.seat
        present = sum(name.status not in GONE for name in journal.views.names.all())
        self.apart = present > len(self.fight.sheets())  # some of the party are not in it
        self.seal = None if self.fight.ended else encounter.seal
        self.seal_is_lost = bool(self.seal) and not seals.find(self.seal or "", journal.local)
        self.owes_dice = journal.views.owed.any_on(encounter.id)
        # Whether a command must name it, because it would not be taken for the one meant.
        self.shared = any(listing.number != number for listing in encounters.open())
        if self.fight.ended and not self.shared:
            last = encounters.last_played()
            self.shared = last is None or last.number != number

    @cached_property
    def _choices(self) -> list[Option]:
        return referee.system(self.fight).options(self.fight) if self._settled else []

    @property
    def options(self) -> list[Option]:
        return [] if self.fight.ended else self._choices

    @property
    def sequels(self) -> list[Option]:
        """What may follow it once it has ended."""
        return self._choices if self.fight.ended else []

    @property
    def stage(self) -> str:
        going = self._settled and not self.fight.ended
        return referee.system(self.fight).stage(self.fight) if going else ""

    def waiting_for(self) -> list[str]:
        """The characters whose players have still to answer."""
        for option in self.options:
            if option.awaited is not None:
                return list(option.awaited)
            if option.chooser is Side.PARTY or (option.rolls and self.seal):
                return [
                    f.name
                    for f in self.fight.side(Side.PARTY)
                    if f.sheet and (f.standing or len(self.fight.sheets()) == 1)
                ]
        return []

    def danger(self, option: Option) -> str:
        """A warning, if the option is likely to bring a character down."""
        chances = referee.system(self.fight).dangers(self.fight, option)
        at_risk = [
            f"{name}{' (1 HD)' * (self.fight.fighter(name).hd == 1)} has {percent(chance)}"
            for name, chance in chances.items()
            if chance >= _LIKELY
        ]
        return f"Danger: {listed_briefly(at_risk, 'and')} to fall, and may die" if at_risk else ""

    def first_moves(self) -> list[Move]:
        """Those that a two-move encounter began with, whatever has been tried since."""
        fight = self.fight
        if fight.terms.system != "moves":
            return []
        fresh = referee.begin(Started(fight.terms, fight.fighters))._replace(targets=fight.targets)
        return [way.move for one in referee.system(fresh).options(fresh) for way in one.ways]

    def odds(self) -> Odds:
        return referee.system(self.fight).odds(self.fight)

    def odds_in_brief(self) -> str:
        """The short form, where it is quick."""
        rules = referee.system(self.fight)
        quick = self.options and not self.fight.outcome and rules.odds_are_quick(self.fight)
        return self.odds().summary() if quick else ""


def touched(journal: Journal, entries: list[Entry]) -> EncounterView | None:
    """The encounter that a step leaves the player in."""
    for number in dict.fromkeys(entry.encounter for entry in reversed(entries)):
        listing = journal.views.encounters.listing(number) if number else None
        if number and listing and not listing.void and listing.last_n >= entries[0].n:
            return EncounterView(journal, number)
    return None
