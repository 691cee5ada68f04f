"""One fight, complete in itself: it holds copies of the sheets and rules that it began with."""

from collections.abc import Callable
from typing import NamedTuple

from tarry.journal.domain.aggregate import Place
from tarry.journal.domain.events import incidental
from tarry.journal.domain.ids import ENCOUNTER, number_of
from tarry.rules import REVISION
from tarry.rules.characters.facts import ByHand, SheetChanged
from tarry.rules.characters.sheet import Sheet
from tarry.rules.combat import referee
from tarry.rules.combat.facts import Move, Ordered, Started, Terms
from tarry.rules.combat.referee import AnyFight
from tarry.rules.dice.facts import Seal, SealLost
from tarry.rules.dice.rolls import Dice
from tarry.rules.facts import Fact, Undo
from tarry.rules.refusal import Refusal
from tarry.rules.typed import fold


class EncounterState(NamedTuple):
    fight: AnyFight | None = None
    seal: str | None = None


class Encounter(Place[EncounterState]):
    BLANK = EncounterState()
    COMMUTES = False

    @staticmethod
    def evolve(state: EncounterState, fact: Fact, version: int) -> EncounterState:
        fight, seal = state
        if type(fact) is Started:
            return EncounterState(referee.begin(fact), seal)
        if type(fact) is Seal or type(fact) is SealLost:
            return EncounterState(fight, fact.seal if type(fact) is Seal else None)
        if fight is None:
            if incidental(fact) or isinstance(fact, Undo):  # it outlives a fight that is struck out
                return state
            raise LookupError("the encounter has no start")
        after = referee.evolve(fight, fact)
        return state if after is fight else EncounterState(after, seal)

    @staticmethod
    def rewound(earlier: EncounterState, now: EncounterState) -> EncounterState:
        """An undo never brings a seal back, since its secret is out."""
        return EncounterState(earlier.fight, now.seal)

    @staticmethod
    def finished(state: EncounterState) -> bool:
        return state.fight is None or state.fight.ended is not None

    @property
    def number(self) -> int:
        return number_of(self.id, ENCOUNTER) or 0

    @property
    def fight(self) -> AnyFight:
        if self.state.fight is None:
            raise LookupError(f"encounter {self.number} has no start")
        return self.state.fight

    @property
    def seal(self) -> str | None:
        return self.state.seal

    def start(self, terms: Terms, sheets: list[Sheet], dice: Dice) -> None:
        self._require_unstarted()
        self.record(*referee.start(terms, sheets, dice))

    def pursue(self, earlier: "Encounter", sheet_of: Callable[[int], Sheet]) -> None:
        from tarry.rules.combat.battle.flight import pursuit

        self._require_unstarted()
        self.record(*referee.start_with(*pursuit(earlier.fight, earlier.number, sheet_of)))

    def _require_unstarted(self) -> None:
        if self.state.fight:
            raise Refusal("conflict", f"Encounter {self.number} has started already.")

    def require_system(self, system: str) -> None:
        terms = self.fight.terms
        if terms.system != system:
            self._require_open()
            kind = referee.kind_of(terms.system, terms.peaceful)
            wanted = referee.kind_of(system, False)
            message = f'"{terms.title}" is a {kind}, and that command is for a {wanted}.'
            raise Refusal("not_now", message)

    def _require_open(self) -> None:
        if self.fight.ended:
            raise referee.over(self.fight)

    def play(self, move: Move, dice: Dice, revision: int = REVISION) -> list[Fact]:
        self.record(*(facts := referee.decide(self.fight._replace(revision=revision), move, dice)))
        return facts

    def take_orders(self, given: Ordered) -> None:
        from tarry.rules.combat.skirmish.ahead import understood

        self.require_system("skirmish")
        self.record(understood(self.fight, given))

    def abandon(self, words: str, dice: Dice, revision: int = REVISION) -> None:
        self.record(*referee.abandon(self.fight._replace(revision=revision), words, dice))

    def by_hand(self, change: ByHand, dice: Dice, revision: int = REVISION) -> None:
        self._require_open()
        if isinstance(change, SheetChanged):
            self._require_fits(change.sheet)
        self.record(*referee.by_hand(self.fight._replace(revision=revision), change, dice))

    def _require_fits(self, new: Sheet) -> None:
        fight = self.fight
        (old,) = (f for f in fight.fighters if f.sheet and f.sheet.number == new.number)
        others = {fold(name) for f in fight.fighters if f is not old for name in (f.name, f.group)}
        if new.name != old.name and fold(new.name) in others:
            raise Refusal("name_taken", f"Someone in the same fight is called {new.name}.")
        referee.system(fight).equip(old.with_sheet(new))

    def reseal(self, seal: str) -> None:
        if not self.fight.terms.sealed:
            raise Refusal("not_sealed", "This encounter's dice are not sealed.")
        self.record(Seal(seal))

    def lose_seal(self) -> None:
        self.record(SealLost(self.seal or ""))
