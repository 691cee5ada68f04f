"""The sheet that carries between fights. Its events hold absolute values."""

from functools import partial
from typing import NamedTuple

from tarry.journal.domain.aggregate import Aggregate
from tarry.journal.domain.encounter import Encounter
from tarry.journal.domain.ids import CHARACTER, number_of
from tarry.rules.characters.facts import Cause, Created, Damage, DeathFaced, Healing, SheetChanged
from tarry.rules.characters.levels import levelled
from tarry.rules.characters.rest import rested
from tarry.rules.characters.sheet import GONE, Rest, Sheet, Status, changes, require_alive
from tarry.rules.combat.death import save_alone
from tarry.rules.dice.rolls import Dice
from tarry.rules.facts import Fact
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.request import request
from tarry.rules.solo.random_table import RandomTable


class Life(NamedTuple):
    sheet: Sheet | None = None
    encounter: int | None = None  # the open one
    dying: bool = False  # brought to 0 hp outside a fight, which would have settled it


class InAFight(Refusal):
    """A character knows only the number of their encounter; whoever has its title adds that."""

    def __init__(self, name: str, number: int, rule: str, hint: str = "", title: str = "") -> None:
        super().__init__(
            "in_a_fight",
            f'{name} is in encounter {number}, "{title}", and characters {rule}.',
            f"{hint}Finish it, or abandon it and keep the wounds.",
            request("abandon", encounter=number),
        )
        self.number, self.titled = number, partial(InAFight, name, number, rule, hint)


class Character(Aggregate[Life]):
    BLANK = Life()
    SNAPSHOTS = True
    COMMUTES = False

    @staticmethod
    def evolve(state: Life, fact: Fact, version: int) -> Life:
        if isinstance(fact, SheetChanged):
            dying = state.dying and not fact.sheet.hp and fact.sheet.status not in GONE
            return Life(fact.sheet, fact.encounter if fact.fighting else None, dying)
        if isinstance(fact, Created):
            return Life(fact.sheet)
        if isinstance(fact, Damage | Healing) and state.sheet:
            return Life(state.sheet._replace(hp=fact.after), state.encounter, not fact.after)
        return state

    @property
    def sheet(self) -> Sheet:
        if self.state.sheet is None:
            raise LookupError(f"{self.id} has no sheet")
        return self.state.sheet

    @property
    def encounter(self) -> int | None:
        return self.state.encounter

    def require_free(self, rule: str = "fight in one encounter at a time", hint: str = "") -> None:
        if self.encounter:
            raise InAFight(self.sheet.name, self.encounter, rule, hint)

    def create(self, sheet: Sheet) -> None:
        if self.state.sheet or sheet.number != number_of(self.id, CHARACTER):
            raise Refusal("conflict", f"Character {sheet.number} is made twice.")
        self.record(Created(sheet))

    def edited(self, new: Sheet, why: str) -> SheetChanged:
        """The change, for this stream or an open encounter's to record."""
        old = self.sheet
        if new == old:
            message = f"That changes nothing on {old.name}'s sheet."
            raise Refusal("no_change", message, action=request("pc set", help=True))
        if new.status != old.status:
            self.require_free("are not freed or revived in mid-fight")
        new = new._replace(number=old.number)
        return SheetChanged(new, Cause.EDIT, changes(old, new), why=why)

    def retire(self) -> None:
        self.require_free("do not retire in mid-fight")
        old = self.sheet
        require_alive(old)
        if old.status is Status.RETIRED:
            raise Refusal("no_change", f"{old.name} has already retired.")
        new = old._replace(status=Status.RETIRED)
        self.record(SheetChanged(new, Cause.RETIREMENT, changes(old, new)))

    def changed(self, new: Sheet, cause: Cause, why: str = "") -> SheetChanged:
        return SheetChanged(new, cause, changes(self.sheet, new), why=why)

    def gain_a_level(self, dice: Dice | None) -> None:
        self.require_free("do not gain a level in mid-fight")
        new, roll = levelled(self.sheet, dice)
        self.record(*[roll] if roll else (), self.changed(new, Cause.LEVEL))

    def save_or_die(self, table: RandomTable | None, dice: Dice) -> None:
        self.require_free("save as that fight's rules say")
        rolls, new, words = save_alone(self.sheet, table, dice)
        self.record(DeathFaced(new.name, table), *rolls, self.changed(new, Cause.SAVE, words))

    def die(self, why: str) -> None:
        self.require_free("meet their fate there")
        require_alive(self.sheet)
        self.record(self.changed(self.sheet._replace(hp=0, status=Status.DEAD), Cause.DEATH, why))

    def rest(self, kind: Rest, days: int, dice: Dice, *, alone: bool) -> None:
        old = self.sheet
        require_alive(old)
        hint = "" if alone else f"Name those who rest with {the_option('pc')}. Or: "
        self.require_free("do not rest in mid-fight", hint)
        new, roll = rested(old, kind, days, dice)
        if roll:
            self.record(roll)
        if new != old:
            self.record(SheetChanged(new, Cause.REST, changes(old, new)))

    def carry(self, encounter: Encounter) -> None:
        """Catch up with what a fight has done."""
        old, number, fight = self.sheet, encounter.number, encounter.fight
        if self.state.encounter != number:
            self.require_free()
        (sheet,) = [f.sheet for f in fight.fighters if f.sheet and f.sheet.number == old.number]
        if (old, self.state.encounter) != (sheet, None if fight.ended else number):
            changed = changes(old, sheet)
            self.record(SheetChanged(sheet, Cause.FIGHT, changed, number, not fight.ended))
