"""Making, changing, healing and resting characters."""

from typing import NamedTuple

from tarry.journal.domain import fighting
from tarry.journal.queries import finding
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.characters.edits import Edit, edited, new_sheet
from tarry.rules.characters.sheet import GONE, Rest, Sheet, Status
from tarry.rules.names import name_taken
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.typed import as_name, as_text, fold


class AddCharacter(NamedTuple):
    name: str
    edit: Edit

    def handle(self, work: UnitOfWork) -> Sheet:
        sheet = new_sheet(work.views.names.next_number(), as_name(self.name), self.edit)
        _require_unique(work, sheet)
        work.streams.character(sheet.number).create(sheet)
        return sheet


class ChangeCharacter(NamedTuple):
    name: str
    edit: Edit
    why: str = ""

    def handle(self, work: UnitOfWork) -> Sheet:
        character = finding.character(work.journal, self.name)
        old, new = character.sheet, edited(character.sheet, self.edit)
        if new.name != old.name:
            work.streams.campaign().require_no_check(old.name)
        if new.name != old.name or new.status != old.status:
            _require_unique(work, new)
        fighting.by_hand(work, character, character.edited(new, as_text(self.why)))
        return character.sheet


class Retire(NamedTuple):
    name: str

    def handle(self, work: UnitOfWork) -> Sheet:
        character = finding.character(work.journal, self.name)
        character.retire()
        return character.sheet


class ChangeHitPoints(NamedTuple):
    name: str
    amount: int | str  # or dice
    heal: bool
    why: str = ""

    def handle(self, work: UnitOfWork) -> None:
        character = finding.character(work.journal, self.name)
        fighting.change_hp(work, character, self.amount, as_text(self.why), heal=self.heal)


class TakeRest(NamedTuple):
    kind: Rest
    days: int = 0
    names: tuple[str, ...] = ()  # or else everyone who is free to

    def handle(self, work: UnitOfWork) -> None:
        journal = work.journal
        named = {one.id: one for one in (finding.character(journal, name) for name in self.names)}
        free = [one for one in finding.party(journal) if one.sheet.status is Status.ACTIVE]
        resting = sorted(named.values(), key=lambda one: one.sheet.number) or free
        if not resting:
            raise Refusal("no_side", "There is nobody to rest.", action=request("pc list"))
        fighting.rest(work, self.kind, self.days, resting)


def _require_unique(work: UnitOfWork, sheet: Sheet) -> None:
    for number, name, status in work.views.names.all():
        gone = status in GONE and number < sheet.number
        if number != sheet.number and fold(name) == fold(sheet.name) and not gone:
            raise name_taken("character", name, request("pc show", name))
