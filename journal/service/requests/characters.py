"""Characters."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from tarry.journal import clock
from tarry.journal.application import StepResult, reading
from tarry.journal.commands.characters import (
    AddCharacter,
    ChangeCharacter,
    ChangeHitPoints,
    Retire,
    TakeRest,
)
from tarry.journal.content.files import read_text
from tarry.journal.queries import finding
from tarry.journal.queries.biography import biography
from tarry.journal.queries.story import counts_of
from tarry.journal.service import answers
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import BLANK, Row, columns, dim, heading, say
from tarry.journal.service.outcomes import NeedsConfirmation, Reply, Unanswered
from tarry.journal.service.parameters import DICE, POST, Why, argument, flag, number, option
from tarry.journal.service.requests.sheet_options import SheetOptions
from tarry.journal.service.steps import take_step, take_step_and_offer
from tarry.journal.service.text import sheets
from tarry.journal.store import locations
from tarry.rules import limits
from tarry.rules.characters.sheet import Rest, Sheet
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.story.counts import Counts
from tarry.rules.story.facts import GEAR, TRACK
from tarry.rules.typed import as_name, one_of, whole

if TYPE_CHECKING:
    from tarry.journal.content.characters.conversion import Converted

_EPISODES = 12
_SPARED = "spared"


def _names(incomplete: str) -> list[str]:
    try:
        with reading(locations.locate(None)) as journal:
            return [name.name for name in journal.views.names.all() if name.name.isprintable()]
    except Refusal:
        return []


Name = Annotated[str, argument("NAME", "The character, or the start of their name.", _names)]
Amount = Annotated[str, argument("N", "Hit points, or dice such as 1d8+2.")]
CurrentHp = Annotated[int | None, number("current_hp", "Hit points now.", 0, 99_999)]


def its_sheet(result: StepResult[Sheet]) -> Mapping[str, object]:
    return answers.sheet(result.made, result.counts)


@command("pc add", "Thrip --class warlock --level 2 --hp 15 --slay +5 --flee +2 --parley +5", *POST)
def add(
    call: Call,
    name: Annotated[str, argument("NAME", "The character's name.")],
    figures: SheetOptions,
    current_hp: CurrentHp = None,
) -> Reply:
    """Make a character.

    Two moves need only --hp. A battle or a skirmish also needs --class and --ac.
    """
    edit = figures.edit()._replace(hp=current_hp)
    return take_step(call, AddCharacter(name, edit), extra=its_sheet)


@command("pc set", "Thrip --level 3 --hp 21", *POST)
def set_(
    call: Call,
    name: Name,
    figures: SheetOptions,
    current_hp: CurrentHp = None,
    new_name: Annotated[str | None, option("name", "NAME", "A new name.")] = None,
    drop: Annotated[list[str] | None, option("drop_attack", "NAME", "Remove an attack.")] = None,
    free: Annotated[bool, flag("free", "Set a captive free.")] = False,
    revive: Annotated[bool, flag("revive", "Bring back the dead or the retired.")] = False,
    why: Why = "",
) -> Reply:
    """Change a sheet, on the record."""
    edit = figures.edit()._replace(
        name=None if new_name is None else as_name(new_name),
        hp=current_hp,
        drop_attacks=tuple(drop or ()),
        free=free,
        revive=revive,
    )
    return take_step(call, ChangeCharacter(name, edit, why), extra=its_sheet)


@command("pc show", "Thrip")
def show(
    call: Call,
    name: Name,
    everything: Annotated[bool, flag("all", f"More than the last {_EPISODES} changes.")] = False,
) -> Reply:
    """Show a sheet, and how it came to be this way."""

    journal = call.read()
    character = finding.character(journal, name)
    gear, tracks = (counts_of(journal, character.sheet, kind) for kind in (GEAR, TRACK))
    counts = journal.public_counts()
    story = biography(journal, character, None if everything else _EPISODES)

    def rows() -> Iterator[Row]:
        yield from sheets.sheet(character.sheet, counts, gear, tracks)
        yield BLANK
        yield heading("How they came to be this way")
        yield from columns([[dim(clock.minute(one.at)[:10]), one.text] for one in story])

    more = {
        "fighting_in": character.encounter,
        "gear": list(map(answers.track, gear)),
        "tracks": list(map(answers.track, tracks)),
        "history": [one._asdict() for one in story],
    }
    return Reply(lambda: {**answers.sheet(character.sheet, counts), **more}, rows)


@command("pc list", "")
def list_(call: Call) -> Reply:
    """List the characters."""
    journal = call.read()
    found, counts = finding.sheets(journal), journal.public_counts()
    nobody = call.suggest("There are no characters yet.", finding.FIRST_CHARACTER)
    return Reply(
        lambda: {"characters": [answers.sheet(one, counts) for one in found]},
        lambda: sheets.party(found, counts) if found else [nobody],
    )


@command("pc retire", "Thrip", *POST)
def retire(call: Call, name: Name) -> Reply:
    """Take a character out of play."""
    return take_step(call, Retire(name), extra=its_sheet)


@command("pc import", "thrip.json --name Thrip")
def import_(
    call: Call,
    file: Annotated[Path, argument("FILE", "A D&D Beyond character, or a Foundry dnd5e actor.")],
    name: Annotated[str | None, option("name", "NAME", "Their name, over the file's.")] = None,
) -> Reply:
    """Make or update a character from a 5e sheet's JSON.

    Importing again updates the character of that name, and keeps their wounds.
    """
    from tarry.journal.commands.sheet_import import ImportCharacter, Unchanged
    from tarry.journal.content.characters.reader import read_hero

    hero = read_hero(read_text(file))
    try:
        return take_step(
            call,
            ImportCharacter(hero, name),
            extra=lambda result: _imported(result.made, result.counts, changed=True),
            after=lambda result: sheets.derivation(result.made, hero.source),
        )
    except Unchanged as unchanged:
        same, message = unchanged.result, unchanged.message
    standing = answers.standing(None, (), call.read().receipt(), call.spell)
    return Reply(
        lambda: {**standing, **_imported(same, call.read().public_counts(), changed=False)},
        lambda: [say(message), *sheets.derivation(same, hero.source)],
    )


def _imported(made: "Converted", counts: Counts, *, changed: bool) -> Mapping[str, object]:
    account = {"derived": dict(made.derived), "assumed": list(made.assumed), "changed": changed}
    return {**answers.sheet(made.sheet, counts), **account}


def _change_hp(call: Call, name: str, amount: str, why: str, *, heal: bool) -> Reply:
    dice = re.search(r"(?i)d ?[\d%f]", amount)
    points = amount if dice else whole(amount, "The amount", 1, limits.NUMBER)
    return take_step_and_offer(call, ChangeHitPoints(name, points, heal, why))


@command("heal", 'Thrip 4 --why "a potion"', *DICE, *POST)
def heal(call: Call, name: Name, amount: Amount, why: Why = "") -> Reply:
    """Give hit points back, in a fight or out of one."""
    return _change_hp(call, name, amount, why, heal=True)


@command("hurt", 'Thrip 3 --why "a pit"', *DICE, *POST)
def hurt(call: Call, name: Name, amount: Amount, why: Why = "") -> Reply:
    """Take hit points away, in a fight or out of one."""
    return _change_hp(call, name, amount, why, heal=False)


@command("rest", "days 3", *DICE, *POST)
def rest(
    call: Call,
    kind: Annotated[str, argument("KIND", "short, night, long or days.")],
    days: Annotated[str | None, argument("[N]", "How many days.")] = None,
    names: Annotated[list[str] | None, option("pc", "NAME", "Who; by default everyone.")] = None,
) -> Reply:
    """Rest the party.

    A short rest brings back short-rest uses. A night brings back all uses and HD. Days do that
    and heal 1d3 hp each. A long rest brings back everything.
    """
    if days and kind.isdecimal():
        kind, days = days, kind
    chosen = one_of("days" if kind.lower() == "day" else kind, Rest, "The rest")
    if (chosen is Rest.DAYS) != (days is not None):
        message = "Say how many days." if days is None else f"A {chosen} rest takes no number."
        raise Refusal("usage", message, action=request("rest", "days", days or "3"))
    length = whole(days, "The number of days", 1, limits.DICE) if days else 0
    _offer_a_save(call, names)
    return take_step(call, TakeRest(chosen, length, tuple(names or ())))


def _offer_a_save(call: Call, names: list[str] | None) -> None:
    """A person is asked. A script is told, and has its rest."""
    with call.glance() as journal:
        resting = [finding.character(journal, name) for name in names or ()] or finding.party(
            journal
        )
        dying = [one.sheet.name for one in resting if one.state.dying]
    if dying:
        save = request("pc save", dying[0])
        warning = f"{dying[0]} is down, and has made no death save: {call.spell(save)}"
        if call.front_end.has_person and _SPARED not in call.request.confirmed:
            spared = call.request.confirming(_SPARED)
            raise Unanswered(
                NeedsConfirmation(warning, "Roll it first?", save, spared, safer=False)
            )
        call.warn(warning * (not call.front_end.has_person))
