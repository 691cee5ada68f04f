"""Making, changing, healing and resting characters."""

from tarry.journal import fights
from tarry.journal.aggregates import Character
from tarry.journal.queries import finding
from tarry.journal.step import Step
from tarry.rules.characters.edits import Edit, edited, hp_change, new_sheet, require_alive
from tarry.rules.characters.facts import Cause, Created, Damage, Healing, Rested, SheetChanged
from tarry.rules.characters.rest import rested
from tarry.rules.characters.sheet import GONE, Rest, Sheet, Status, changes
from tarry.rules.combat import referee
from tarry.rules.dice.rolls import HARM, HEALING
from tarry.rules.refusal import Refusal
from tarry.rules.typed import as_name, as_text, fold


def add(step: Step, name: str, edit: Edit) -> None:
    number = step.journal.views.next_character()
    sheet = new_sheet(number, as_name(name), edit)
    _require_unique(step, sheet)
    step.record(step.journal.character(number), Created(sheet))


def change(step: Step, name: str, edit: Edit, why: str = "") -> None:
    character = finding.character(step.journal, name)
    old = character.sheet
    new = edited(old, edit)
    if not (changed := changes(old, new)) and new == old:
        message = f"That changes nothing on {old.name}'s sheet."
        raise Refusal("no_change", message, command=("pc", "set", "--help"))
    if new.name != old.name or new.status != old.status:
        _require_unique(step, new)
    if number := character.life.encounter:
        _check_in_fight(step, character, number, new)
    _apply(step, character, SheetChanged(new, Cause.EDIT, changed, why=as_text(why)))


def _check_in_fight(step: Step, character: Character, number: int, new: Sheet) -> None:
    fight, old = step.journal.encounter(number).fight, character.sheet
    if new.status != old.status:
        fights.require_free(step, character, "are not freed or revived in mid-fight")
    others = {
        fold(name) for f in fight.fighters if f.name != old.name for name in (f.name, f.group)
    }
    if new.name != old.name and fold(new.name) in others:
        raise Refusal("name_taken", f"Someone in the same fight is called {new.name}.")
    referee.system(fight).equip(fight.fighter(old.name).with_sheet(new))


def _require_unique(step: Step, sheet: Sheet) -> None:
    for number, name, status in step.journal.views.names():
        gone = status in GONE and number < sheet.number
        if number != sheet.number and fold(name) == fold(sheet.name) and not gone:
            message = f"There is already a character called {name}."
            raise Refusal("name_taken", message, command=("pc", "show", name))


def change_hp(step: Step, name: str, amount: int | str, why: str, *, heal: bool) -> None:
    """The amount is a number, or dice, which give at least 1."""
    character = finding.character(step.journal, name)
    if isinstance(amount, str):
        from tarry.rules.dice.expression import roll_expression

        number = character.life.encounter
        place = step.journal.encounter(number) if number else step.journal.campaign()
        purpose = HEALING if heal else HARM
        roll = roll_expression(amount, character.sheet.name, purpose, step.dice(place))
        step.record(place, roll)
        amount = max(1, roll.total or 0)
    _apply(step, character, hp_change(character.sheet, amount, as_text(why), heal=heal))


def _apply(step: Step, character: Character, fact: Damage | Healing | SheetChanged) -> None:
    if number := character.life.encounter:
        fights.by_hand(step, step.journal.encounter(number), fact)
    else:
        step.record(character, fact)


def retire(step: Step, name: str) -> None:
    character = finding.character(step.journal, name)
    fights.require_free(step, character, "do not retire in mid-fight")
    old = character.sheet
    require_alive(old)
    if old.status is Status.RETIRED:
        raise Refusal("no_change", f"{old.name} has already retired.")
    new = old._replace(status=Status.RETIRED)
    step.record(character, SheetChanged(new, Cause.RETIREMENT, changes(old, new)))


def rest(step: Step, kind: Rest, days: int, names: list[str]) -> None:
    """With no names, everyone who is free to."""
    journal = step.journal
    named = {one.id: one for one in (finding.character(journal, name) for name in names)}
    free = [one for one in finding.party(journal) if one.sheet.status is Status.ACTIVE]
    resting = sorted(named.values(), key=lambda one: one.sheet.number) or free
    if not resting:
        raise Refusal("no_side", "There is nobody to rest.", command=("pc", "list"))
    for character in resting:
        require_alive(character.sheet)
        hint = "Name those who rest with --pc. Or: " if len(resting) > 1 else ""
        fights.require_free(step, character, "do not rest in mid-fight", hint)
    step.record(journal.campaign(), Rested(kind, tuple(one.sheet.name for one in resting), days))
    for character in resting:
        old = character.sheet
        new, roll = rested(old, kind, days, step.dice(character))
        if roll:
            step.record(character, roll)
        if new != old:
            step.record(character, SheetChanged(new, Cause.REST, changes(old, new)))
