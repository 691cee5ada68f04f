"""Bonuses to checks and free rolls that nothing on a sheet explains."""

from collections.abc import Iterator

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.evidence import beyond_the_die, modifier_needed
from tarry.journal.verification.audit.excuses import A_BLESSING, REASONED, VERY_EASY, by_its_gain
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.so_far import JUST_BEFORE
from tarry.rules.characters.checks import chance_of
from tarry.rules.characters.sheet import GONE, Sheet, ability_modifier, proficiency_at
from tarry.rules.characters.skills import listed_bonus
from tarry.rules.combat.facts import Move
from tarry.rules.dice.expression import roll_expression
from tarry.rules.dice.notation import Pool, parse
from tarry.rules.dice.rolls import PLAYER, UNLABELLED, Lowest, Roll, Source
from tarry.rules.facts import Revealed
from tarry.rules.story.facts import Check
from tarry.rules.wording import brief, percent

LOWEST_DC, LOW_DC = 5, 7  # SRD 5.1's "very easy" is 5, and its "easy" is 10
ORDINARY = 5  # a good score and training, which a sheet need not list


class Bonuses(Finder):
    WATCHES = (Roll, Check)

    def see(self, moment: Moment) -> Iterator[Liberty]:
        entries = moment.entries
        if Move in moment.kinds:
            return
        for entry in entries:
            fact = entry.fact
            if type(fact) is Check:
                told = self.so_far.paid >= max(entry.step - JUST_BEFORE, self.so_far.rolled, 1)
                yield from _checked(entry, fact, self._sheets(fact.who, moment), told=told)
                yield from _too_easy(entry, fact)
            elif type(fact) is Roll and fact.check:
                for check in (one.fact for one in entries if type(one.fact) is Check):
                    yield from _reported(entry, fact, check) if check.who == fact.who else ()
            elif type(fact) is Roll and fact.expression and _is_free(entries) and _padded(fact):
                sheets = self._sheets(fact.who, moment)
                if sheets or fact.who == PLAYER:
                    yield from _rolled(entry, fact, sheets)

    def _sheets(self, who: str, moment: Moment) -> list[Sheet]:
        """The player may roll for any of them."""
        sheets = self.so_far.sheets(moment)
        return [s for s in sheets if s.status not in GONE and who in (s.name, PLAYER)]


def _is_free(step: list[Entry]) -> bool:
    """Rolled for its own sake: no table, oracle or rule called for it."""
    return all(type(entry.fact) in (Roll, Revealed) for entry in step)


def _padded(roll: Roll) -> bool:
    return roll.modifier > ORDINARY or any(term.sides == 20 for term in roll.terms)


def _best(sheets: list[Sheet]) -> int:
    figures = [ORDINARY]
    for sheet in sheets:
        figures += [sheet.to_hit, *sheet.modifiers.values()]
        figures += [*sheet.skills.values(), *sheet.saves.values()]
        figures += [attack.modifier or 0 for attack in sheet.attacks]
        figures += [
            ability_modifier(n) + proficiency_at(sheet.level) for n in sheet.scores.values()
        ]
    return max(figures)


def _rolled(entry: Entry, roll: Roll, sheets: list[Sheet]) -> Iterator[Liberty]:
    most, kind = _best(sheets), "free_roll"
    d20s = [term for term in roll.terms if term.sides == 20]
    kept = [face for t in d20s for at, face in enumerate(t.faces) if at not in t.dropped]
    said = f"{roll.who} rolled {brief(roll.expression)}"
    text = f"{said}; nothing on a sheet gives more than {most:+}."
    if len(kept) == 1 and not {"*", "/"} & set(roll.expression):
        excessive = (roll.total or 0) - kept[0] > most
        pool = d20s[0]
        if not excessive and pool.dropped and kept[0] == max(pool.faces) and _keeps_high(pool.text):
            excessive, kind, text = True, "advantage", f"{said}, keeping the better die."
    else:
        excessive = roll.modifier > max(2 * most, sum(t.sides * len(t.faces) for t in roll.terms))
    if excessive:
        reason = "" if roll.purpose == UNLABELLED else roll.purpose
        excuse = REASONED if reason and kind == "advantage" else None
        yield Liberty(entry, kind, text, (roll.who,), reason=reason, excuse=excuse)


def could_be_padded(expression: str, sheets: list[Sheet]) -> bool:
    """Whether any way that the dice may fall would be questioned. Nothing is rolled."""
    roll, most = roll_expression(expression, "", "", Lowest()), _best(sheets)
    d20s = [term for term in roll.terms if term.sides == 20]
    others = sum(term.sides * len(term.faces) for term in roll.terms if term.sides != 20)
    if sum(len(term.faces) - len(term.dropped) for term in d20s) != 1:
        return roll.modifier > max(2 * most, others + sum(20 * len(t.faces) for t in d20s))
    better = any(pool.dropped and _keeps_high(pool.text) for pool in d20s)
    return better or "!" in roll.expression or roll.modifier + others > most


def _keeps_high(pool: str) -> bool:
    return isinstance(parsed := parse(pool)[1], Pool) and parsed.high


def _too_easy(entry: Entry, check: Check) -> Iterator[Liberty]:
    """The DC alone is judged: one who cannot fail a fair DC has earned that."""
    dc = 21 - check.dc if check.under else check.dc
    chance = chance_of(check._replace(advantage=False, disadvantage=False))
    if dc > LOW_DC or (check.under and check.ability) or (dc >= LOWEST_DC and chance < 0.9):
        return
    needing = f"needing {check.dc} or less" if check.under else f"at DC {check.dc}"
    text = f'{check.who} tried "{brief(check.what)}" {needing}, which can hardly fail.'
    excuse = VERY_EASY if dc >= LOWEST_DC and chance < 1 else None
    weight = chance - chance_of(check._replace(dc=10))
    yield Liberty(entry, "check_dc", text, (check.who,), excuse=excuse, weight=weight)


def _checked(entry: Entry, check: Check, sheets: list[Sheet], *, told: bool) -> Iterator[Liberty]:
    most = _best(sheets)
    if check.ability and sheets:
        score = 10 if check.under else sheets[0].scores.get(check.ability, 10)
        most = ability_modifier(score) + proficiency_at(sheets[0].level)
    if check.skill and sheets and (trained := listed_bonus(sheets[0], check.skill)) is not None:
        most = trained
    advantage = check.advantage and not check.disadvantage
    if check.modifier <= most and not advantage:
        return
    plain = check._replace(modifier=min(most, check.modifier), advantage=False, disadvantage=False)
    if chance_of(check) < chance_of(plain):
        return
    text = f'{check.who} tried "{brief(check.what)}"' + " with advantage" * advantage
    if check.modifier > most:
        text += f" at {check.modifier:+}; the sheet explains {most:+}"
    text += f". Chance to pass {percent(chance_of(plain))} → {percent(chance_of(check))}."
    gain, modest = chance_of(check) - chance_of(plain), check.modifier - most <= A_BLESSING
    excuse = REASONED if told and modest else by_its_gain(gain, reasoned=False) if modest else None
    yield Liberty(entry, "check", text, (check.who,), excuse=excuse, weight=gain)


def _reported(entry: Entry, roll: Roll, check: Check) -> Iterator[Liberty]:
    if roll.origin.source not in (Source.REPORTED, Source.REUSED):
        return
    too_low = (roll.total or 0) < 1 or (bool(roll.faces) and roll.modifier < 0)
    if too_low if check.under else modifier_needed(roll) > check.modifier:
        text = beyond_the_die(roll, None if check.under else check.modifier)
        yield Liberty(entry, "total", text, (roll.who,))
