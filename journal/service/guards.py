"""What a player's step may touch. It is checked under the lock, and before any die is rolled.

A use case that is not named here is refused. A player may do nothing that the audit would question,
so its finders set the limits; they are slow to import, and most steps need none.
"""

from typing import Any, Generic, NamedTuple, TypeVar, cast

from tarry.journal.application import Command
from tarry.journal.commands.cards import PickCard
from tarry.journal.commands.checks import MakeCheck, RollWaitingCheck
from tarry.journal.commands.content import RollTables
from tarry.journal.commands.counts import ChangeCount
from tarry.journal.commands.fights import GiveOrders, TakeDefault
from tarry.journal.commands.living import CastSpell, GainLevel, SaveOrDie
from tarry.journal.commands.moves import MakeMove, MakeNamedMove
from tarry.journal.commands.notes import WriteNote
from tarry.journal.commands.redo import BringBack
from tarry.journal.commands.solo import AskOracle, RollDice
from tarry.journal.commands.undo import TakeBack
from tarry.journal.domain.entry import Entry
from tarry.journal.queries import finding, history
from tarry.journal.service.policy import forbidden, may_choose, plays_alone
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.characters.levels import level_is_due
from tarry.rules.characters.sheet import GONE, Sheet
from tarry.rules.combat import referee
from tarry.rules.combat.facts import Ordered
from tarry.rules.combat.fate import FATE
from tarry.rules.facts import Hidden
from tarry.rules.refusal import the_option
from tarry.rules.seats import Seat, SeatRole
from tarry.rules.solo.facts import Note
from tarry.rules.story.facts import GEAR, Counted
from tarry.rules.typed import fold
from tarry.rules.wording import listed

Made = TypeVar("Made")
_LOOK_BACK = 400  # events, for a question that was asked already


class Guarded(NamedTuple, Generic[Made]):
    command: Command[Made]

    def handle(self, work: UnitOfWork) -> Made:
        if (seat := work.seat) is None or seat.sees_everything:
            return self.command.handle(work)
        if seat.role is not SeatRole.PLAYER:
            raise forbidden(seat, "take a step")
        return cast(Made, _Player(seat, work).take(self.command))


class _Player:
    def __init__(self, seat: Seat, work: UnitOfWork) -> None:
        self.seat, self.work, self.journal = seat, work, work.journal

    def take(self, command: Command[Any]) -> object:
        self._require_rolled_dice()
        match command:
            case WriteNote():
                self._amends_own_words(command)
            case TakeBack():
                self._own_words(self.journal.entries.of_step(command.step_meant(self.journal)))
            case BringBack():
                self._own_words(self.journal.whole.entries.of_step(command.step_meant(self.work)))
            case RollDice():
                self._rolls_plainly(command)
            case AskOracle():
                self._not_again(None, command.question)
            case MakeCheck():
                who = self._own(command.check.who).name
                self._not_again(who, command.check.what)
                command = command._replace(check=command.check._replace(who=who))
            case RollWaitingCheck():
                waiting = {check.who for check in self.journal.world.checks}
                asked = next((one.name for one in self._sheets() if one.name in waiting), None)
                command = RollWaitingCheck(self._own(command.who or asked).name)
            case CastSpell():
                command = command._replace(who=self._own(command.who).name)
            case GainLevel():
                if not level_is_due(sheet := self._own(command.name), self.journal.public_counts()):
                    raise forbidden(
                        self.seat, "gain a level that is not due", "The GM can give one."
                    )
                command = command._replace(name=sheet.name)
            case SaveOrDie():
                command = SaveOrDie(self._own(command.name).name)
            case MakeMove() | MakeNamedMove() | TakeDefault():
                self._makes_own_move(command)
            case GiveOrders():
                return self._given_orders(command)
            case ChangeCount() if command.kind == GEAR:
                return self._kept_gear(command)
            case RollTables() | PickCard():
                pass
            case _:
                raise forbidden(self.seat, "take that step", "That is the GM's.")
        return command.handle(self.work)

    def _require_rolled_dice(self) -> None:
        rolling = self.work.rolling
        typed = rolling.faces is not None or rolling.total is not None
        if typed and self.journal.world.house.player_dice != "typed":
            hint = "The GM can allow it with the house rule player-dice."
            raise forbidden(self.seat, "type dice", hint)

    def _sheets(self) -> list[Sheet]:
        lives = (self.work.streams.character(number).state for number in self.seat.characters)
        return [life.sheet for life in lives if life.sheet and life.sheet.status not in GONE]

    def _own(self, name: str | None) -> Sheet:
        """The character who is named, or else the seat's only one."""
        if name:
            sheet = finding.character(self.journal, name).sheet
            if sheet.number not in self.seat.characters:
                raise forbidden(self.seat, f"act for {sheet.name}")
            return sheet
        if len(own := self._sheets()) == 1:
            return own[0]
        which = f"Say whether it is {listed((one.name for one in own), 'or')}"
        hint = f"{which}, with {the_option('pc')}." if own else "The seat has none in play."
        raise forbidden(self.seat, "do that without a character", hint)

    def _wrote(self, entry: Entry) -> bool:
        return fold(entry.by) == fold(self.seat.name) and type(entry.fact) in (Note, Hidden)

    def _amends_own_words(self, note: WriteNote) -> None:
        if note.amends is not None and not self._wrote(self.journal.entries.at(note.amends)):
            raise forbidden(self.seat, "amend another's words")

    def _own_words(self, step: list[Entry]) -> None:
        if not all(map(self._wrote, step)):
            raise forbidden(self.seat, "undo dice, or another's step", "The GM can.")

    def _rolls_plainly(self, roll: RollDice) -> None:
        from tarry.journal.verification.audit.finders import bonuses

        if roll.who is not None:
            named = finding.roller(self.journal, roll.who)
            if named not in finding.characters_of(self.journal, self.seat):
                raise forbidden(self.seat, f"roll for {named}")
        sheets = [s for s in self._sheets() if roll.who is None or s.name == named]
        if bonuses.could_be_padded(roll.expression, sheets):
            what = "roll with advantage, or with more than the sheet explains"
            raise forbidden(self.seat, what, "The GM can roll it.")

    def _not_again(self, who: str | None, subject: str) -> None:
        """Refuse someone's second try at a check; or with nobody, at a question."""
        from tarry.journal.verification.audit.finders import asking_again

        sort = asking_again.QUESTION if who is None else asking_again.CHECK
        lately = list(history.newest(self.journal, _LOOK_BACK))
        if earlier := asking_again.tried_already(lately, sort, who or "", subject, self.work.at):
            hint = f"See event {earlier}. It can be tried again once the story has moved on."
            raise forbidden(self.seat, "try that a second time", hint)

    def _makes_own_move(self, command: MakeMove | MakeNamedMove | TakeDefault) -> None:
        listing = finding.to_step(self.journal, command.encounter)
        fight = self.work.streams.encounter(listing.number).fight
        if not plays_alone(self.seat, fight):
            theirs = any(sheet.number in self.seat.characters for sheet in fight.sheets())
            hint = "Send orders." if fight.terms.system == "skirmish" else "Tell the GM."
            hint = hint if theirs else "No character of theirs is in it."
            raise forbidden(self.seat, f'choose for others in "{listing.title}"', hint)
        move = referee.default(fight) if isinstance(command, TakeDefault) else command.move
        named = [o for o in referee.system(fight).options(fight) if o.move.move == move.move]
        unlisted_fate = move.move == FATE and not named and fight.outcome and not fight.ended
        if unlisted_fate or not all(may_choose(self.seat, fight, one) for one in named):
            raise forbidden(self.seat, "act for the foes", "That is the GM's to settle.")

    def _given_orders(self, command: GiveOrders) -> Ordered:
        from tarry.journal.verification.audit.finders import orders

        encounter = command.encounter_meant(self.work)
        for one in encounter.fight.named(command.who):
            if not one.sheet or one.sheet.number not in self.seat.characters:
                raise forbidden(self.seat, f"give orders to {one.name}")
        given = command.handle(self.work)
        if excesses := orders.within_their_power(given.orders, encounter.fight)[1]:
            raise forbidden(self.seat, "cast more than the sheet allows", " ".join(excesses))
        return given

    def _kept_gear(self, command: ChangeCount) -> Counted:
        from tarry.journal.verification.audit.finders import counts

        change = command._replace(who=self._own(command.who).name).handle(self.work)
        if change.change >= (most := min(counts.LEAST[GEAR])):
            raise forbidden(self.seat, f"gain {most} or more of a thing at once", "The GM can.")
        return change
