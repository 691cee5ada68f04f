"""`check`."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from tarry.journal.application import StepResult
from tarry.journal.commands.checks import CancelCheck, MakeCheck, RollWaitingCheck
from tarry.journal.queries import finding
from tarry.journal.record.journal import Journal
from tarry.journal.service import Refusal, request
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import Row, say, to_type
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import (
    DICE,
    ENCOUNTER,
    HIDE,
    POST,
    argument,
    flag,
    number,
    option,
)
from tarry.journal.service.policy import sets_a_dc
from tarry.journal.service.results import roll_json
from tarry.journal.service.steps import take_aside, take_step
from tarry.rules.characters.skills import (
    SAVE,
    SKILLS,
    ability_for,
    bonus_named,
    listed_bonus,
    read_ability,
)
from tarry.rules.dice.rolls import PLAYER, Roll
from tarry.rules.names import pick
from tarry.rules.refusal import SHELL, the_option, the_options
from tarry.rules.story.facts import Check
from tarry.rules.wording import listed


class How(NamedTuple):
    dc: Annotated[int | None, number("dc", "The number to meet.", 1)] = None
    who: Annotated[str, option("pc", "NAME", "Who; by default the only character.")] = ""
    modifier: Annotated[int, number("mod", "Added to the roll, and to the sheet's bonus.")] = 0
    ability: Annotated[str, option("ability", "KIND", "Add its modifier: str, dex and so on.")] = ""
    skill: Annotated[str, option("skill", "SKILL", "Add the sheet's bonus to it.")] = ""
    save: Annotated[str, option("save", "KIND", "Add the sheet's save: str, dex and so on.")] = ""
    advantage: Annotated[bool, flag("advantage", "Roll two dice, and keep the better.")] = False
    disadvantage: Annotated[bool, flag("disadvantage", "Keep the worse.")] = False
    under: Annotated[bool, flag("under", "Roll the score, or else the DC, or less.")] = False
    asked: Annotated[bool, flag("ask", "Declare it, for each player to roll.")] = False
    sealed: Annotated[bool, flag("sealed", "Declare it with a seal; --word then rolls it.")] = False

    def check(self, what: str) -> Check:
        if (self.dc is None) != bool(self.under and self.ability):
            dc, under, ability = map(the_option, ("dc", "under", "ability"))
            message = f"Give {dc} N; or else {under} with {ability}, where the score is the number."
            raise Refusal("usage", message, action=request("check", help=True))
        if sum(map(bool, (self.skill, self.save, self.ability or self.under))) > 1:
            raise Refusal("usage", f"Give only one of {the_options('skill save ability')}.")
        skill = self.skill and (bonus_named(self.skill) or pick(self.skill, SKILLS, "skill"))
        skill = read_ability(self.save) + SAVE if self.save else skill
        return Check(
            what or skill,
            self.who,
            self.dc or 0,
            self.modifier,
            self.ability and read_ability(self.ability),
            self.advantage,
            self.disadvantage,
            self.under,
            asked=self.asked,
            skill=skill,
        )


@command("check", "Perception --dc 13 --party", "total", "word", *DICE, *HIDE, *ENCOUNTER, *POST)
def check(
    call: Call,
    how: How,
    words: Annotated[list[str] | None, argument("[WHAT]", "A skill, or what is tried.")] = None,
    party: Annotated[bool, flag("party", "Everyone, each with a roll of their own.")] = False,
    cancel: Annotated[bool, flag("cancel", "Drop a check that waits for its player.")] = False,
) -> Reply:
    """Roll a d20 against a DC, outside a fight's own moves.

    A skill that is on the sheet brings its bonus. Alone, this rolls the check that is waiting.
    """
    declared = bool(words or any(how._replace(who="")))
    if party and how.who:
        raise Refusal("usage", f"Give {the_options('pc party')}, not both.")
    if cancel and (declared or call.word):
        raise Refusal("usage", f"{the_option('cancel')} takes only {the_options('pc party')}.")
    if cancel:
        return take_aside(call, CancelCheck(how.who, party), shown=_waiting_for)
    if call.word is None and (words or how.skill or how.save):
        if call.seat and not call.sees_everything and not how.under:
            raise sets_a_dc(call.seat)
        made = MakeCheck(how.check(" ".join(words or ())), call.encounter, how.sealed, party)

        def after(result: StepResult[None]) -> list[Row]:
            return _unlisted(call, made.check, result) + _to_post(call, result)

        return take_step(call, made, extra=_checked, after=after, shown=_waiting_for)
    bare = call.word is None and not (how.who or party)
    if declared or call.hidden or (bare and not _is_any_waiting(call)):
        message = "Say what is tried; or give nothing, to roll a check that is waiting."
        raise Refusal("usage", message, action=request("check", help=True))
    return take_aside(call, RollWaitingCheck(how.who, party), _checked, _waiting_for)


def _is_any_waiting(call: Call) -> bool:
    with call.glance() as journal:
        return bool(journal.world.checks)


def _waiting_for(journal: Journal) -> Mapping[str, object]:
    names = [check.who for check in journal.world.checks]
    return {"waiting_for": names} if names else {}


def _unlisted(call: Call, check: Check, result: StepResult[None]) -> list[Row]:
    """A name alone brings only a bonus that is on the sheet, though 5e would add the ability's."""
    named = bonus_named(check.what)
    if not named or check.skill or check.ability or check.under or check.modifier:
        return []
    rolling = {e.fact.who for e in result.entries if isinstance(e.fact, Roll | Check)}
    ability = ability_for(named)
    with call.glance() as journal:
        sheets = [one.sheet for one in finding.party(journal) if one.sheet.name in rolling]
    lacking = [s.name for s in sheets if listed_bonus(s, named) is None and ability in s.scores]
    if not lacking:
        return []
    given = SHELL.of(the_option("save" if named.endswith(SAVE) else "skill"))
    said = f"No {named} bonus is on the sheet of {listed(lacking)}. {given} would add {ability}."
    return [say(said, dim=True)]


def _to_post(call: Call, result: StepResult[None]) -> list[Row]:
    if not isinstance(waiting := result.entries[-1].fact, Check):
        return []
    commands = (
        request("post"),
        request("check", pc=waiting.who, word=(waiting.seal and "WORD") or None),
    )
    post, roll = (to_type(call.spell(asked)) for asked in commands)
    then = "pass on the player's word" if waiting.seal else "each player rolls, or you do for them"
    rows = [say("Send ", post, f", then {then}: ", roll, dim=True)]
    if waiting.who == PLAYER and call.sees_everything:
        with call.glance() as journal:
            if finding.party(journal):
                which = SHELL.of(the_options("pc party"))
                rows.append(
                    say(f"It is no character's. For one of theirs, undo it and add {which}.")
                )
    return rows


def _checked(result: StepResult[None]) -> Mapping[str, object]:
    rolls = [entry.fact for entry in result.entries if type(entry.fact) is Roll]
    results = [{"who": roll.who, "total": roll.total, "success": roll.success} for roll in rolls]
    if isinstance(last := result.entries[-1].fact, Check):
        return {"total": None, "success": None, "seal": last.seal or None, "results": []}
    return {**roll_json(result), "success": rolls[0].success, "seal": None, "results": results}
