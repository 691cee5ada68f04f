"""Characters between fights: spells, conditions, experience, levels and death."""

from collections.abc import Mapping
from typing import Annotated

from tarry.journal.commands.living import CastSpell, ChangeCondition, Die, GainLevel, SaveOrDie
from tarry.journal.queries import finding
from tarry.journal.record.journal import Journal
from tarry.journal.service import answers
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import columns, say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import DICE, POST, Why, argument, flag, number, option
from tarry.journal.service.requests.characters import Name, its_sheet
from tarry.journal.service.requests.counts import Amount, counted_as_typed, require_a_name_to_drop
from tarry.journal.service.steps import take_aside, take_step, take_step_and_offer
from tarry.journal.service.text.sheets import experience
from tarry.rules.characters.conditions import KNOWN
from tarry.rules.characters.levels import XP
from tarry.rules.characters.sheet import Rest
from tarry.rules.names import misspelt
from tarry.rules.refusal import the_option
from tarry.rules.story.facts import TRACK
from tarry.rules.typed import fold, one_of
from tarry.rules.wording import brief, listed

Who = Annotated[str | None, option("pc", "NAME", "Who; by default the only character.")]
Whom = Annotated[str | None, argument("[NAME]", "By default, the only character.")]
_UNTIL = {"rest": Rest.SHORT, "short rest": Rest.SHORT, "long rest": Rest.LONG}


@command("cast", '"Magic Missile" --level 1', *POST)
def cast(
    call: Call,
    words: Annotated[list[str], argument("SPELL", "Its name.")],
    level: Annotated[
        int | None, number("level", "Of the slot; the lowest by default. 0 spends none.", 0, 9)
    ] = None,
    who: Who = None,
) -> Reply:
    """Cast a spell, and spend its slot."""
    return take_aside(call, CastSpell(" ".join(words), level, who), its_sheet)


@command("condition", "poisoned --until rest", *POST)
def condition(
    call: Call,
    words: Annotated[
        list[str] | None, argument("[NAME]", "Any word. With none, they are listed.", lambda: KNOWN)
    ] = None,
    who: Who = None,
    until: Annotated[str | None, option("until", "WHEN", '"rest", or "long rest".')] = None,
    drop: Annotated[bool, flag("drop", "It is over.")] = False,
) -> Reply:
    """Give a character a condition, end one, or list them.

    Poisoned, frightened and exhaustion give disadvantage on checks and moves. Blinded, prone and
    restrained give it on attacks.
    """
    require_a_name_to_drop(words, drop)
    if words:
        for known in () if drop or fold(words[-1]) in KNOWN else misspelt(words[-1], KNOWN, 0.8):
            call.warn(f'The rules give "{brief(words[-1])}" no effect. Did you mean {known}?')
        said = {"short": "short rest", "long": "long rest"}.get(fold(until or ""), until)
        ends = _UNTIL[one_of(said, _UNTIL, the_option("until"))] if said else None
        return take_step(call, ChangeCondition(" ".join(words), who, ends, drop), extra=its_sheet)
    party = [one.sheet for one in finding.party(call.read())]
    table = [[one.name, listed(map(str, one.conditions))] for one in party if one.conditions]
    data = [{"character": one.name, "name": c.name} for one in party for c in one.conditions]
    return Reply(
        lambda: {"conditions": data},
        lambda: columns(table, 0) if table else [say("Nobody has one.")],
    )


def _experience(journal: Journal) -> Mapping[str, object]:
    counts = journal.public_counts()
    return {"characters": [answers.sheet(one.sheet, counts) for one in finding.party(journal)]}


@command("xp", '+150 --why "the ogre"', *POST)
def xp(
    call: Call,
    amount: Amount = None,
    who: Annotated[str | None, option("pc", "NAME", "Whose; by default everyone gets it.")] = None,
    why: Why = "",
) -> Reply:
    """Give experience, or show how far the next level is."""
    if amount is not None:
        change = counted_as_typed(TRACK, XP, amount, False, why)._replace(who=who)
        return take_step_and_offer(call, change, shown=_experience)
    journal = call.read()
    table = [
        [one.sheet.name, experience(one.sheet, journal.public_counts()) or "none yet"]
        for one in finding.party(journal)
    ]
    return Reply(
        lambda: _experience(journal),
        lambda: columns(table, 0) if table else [say("Nobody is in play.")],
    )


@command("pc level", "Thrip --average", *DICE, *POST)
def level(
    call: Call,
    name: Whom = None,
    average: Annotated[
        bool, flag("average", "Take the hit die's average, and roll nothing.")
    ] = False,
) -> Reply:
    """Gain a level: hit points, and whatever follows from the level."""
    return take_step_and_offer(call, GainLevel(name, average), its_sheet)


@command("pc save", "Thrip", *DICE, *POST)
def save(call: Call, name: Whom = None) -> Reply:
    """Roll the death save, for one who is at 0 hp outside a fight."""
    return take_aside(call, SaveOrDie(name), its_sheet)


@command("pc die", 'Thrip --why "holds the bridge"', *POST)
def die(call: Call, name: Name, why: Why = "") -> Reply:
    """Record a death that the story decided."""
    return take_aside(call, Die(name, why), its_sheet)
