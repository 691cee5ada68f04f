"""Making or updating a character from another program's file."""

from typing import NamedTuple

from tarry.journal.content.characters.conversion import Converted, converted, newcomer, slots_spent
from tarry.journal.content.characters.hero import Hero
from tarry.journal.domain import fighting
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.characters.sheet import GONE
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.typed import as_name, fold


class Unchanged(Refusal):
    """A step must record something, so an import that changes nothing backs out with its result."""

    def __init__(self, result: Converted) -> None:
        message = f"{result.sheet.name} is unchanged: the sheet already matches the file."
        super().__init__("no_change", message)
        self.result = result


class ImportCharacter(NamedTuple):
    hero: Hero
    name: str | None = None  # or else the name in the file

    def handle(self, work: UnitOfWork) -> Converted:
        if self.name is None and not self.hero.name:
            raise Refusal(
                "empty",
                "The character in the file has no name.",
                f"Give one with {the_option('name')}.",
            )
        name = as_name(self.hero.name if self.name is None else self.name)
        # Only a whole name matches: by its start, importing Ann would overwrite Annika.
        present = (one for one in work.views.names.all() if one.status not in GONE)
        numbers = [one.number for one in present if fold(one.name) == fold(name)]
        if not numbers:
            number = work.views.names.next_number()
            result = converted(self.hero, newcomer(self.hero, number, name))
            work.streams.character(number).create(result.sheet)
            for slots, used in slots_spent(self.hero, result.sheet):
                work.streams.campaign().spend(result.sheet, slots, used)
            return result
        character = work.streams.character(max(numbers))
        result = converted(self.hero, character.sheet)
        if result.sheet == character.sheet:
            raise Unchanged(result)
        why = f"imported from {self.hero.source}"
        fighting.by_hand(work, character, character.edited(result.sheet, why))
        return result._replace(sheet=character.sheet)
