"""Refereeing a two-move encounter."""

from tarry.rules.characters.sheet import STRONG
from tarry.rules.combat.facts import Ended, Fate, Move, Outcome, UseSpent
from tarry.rules.combat.fate import FATE, decide_fate
from tarry.rules.combat.fighter import State
from tarry.rules.combat.moves.attempt import (
    MOST_MOVES,
    attack_of,
    dc_of,
    dice_for,
    result,
    understood,
    uses_spent,
    ways_to,
)
from tarry.rules.combat.moves.options import stage
from tarry.rules.combat.moves.state import (
    BOON,
    NEXT,
    SURRENDER,
    Encounter,
    Progress,
    hero,
    kept_face,
    move_set,
)
from tarry.rules.combat.system import Ruling
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.rolls import Ask, Roll, Source
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.typed import whole

Turn = Ruling[Progress]


def decide(ruling: Turn, move: Move) -> None:
    fight = ruling.fight
    progress, name = fight.progress, hero(fight).name
    rules = {rule.name: rule for rule in move_set(fight).moves}
    if move.move == BOON and progress.boons:
        _boon(ruling, move)
    elif move.move == FATE and fight.outcome and fight.outcome.winner == Side.FOES:
        decide_fate(ruling, move, fight.side(Side.PARTY), save=False)
    elif move.move == NEXT and progress.unrolled and not fight.outcome:
        _roll(ruling, progress.unrolled)
    elif fight.outcome or progress.unrolled or move.move in (BOON, FATE):
        raise Refusal("not_now", f"That cannot be done now. {stage(fight)}")
    elif move.move == SURRENDER:
        peaceful = _peaceful(fight)
        ruling.record(Move(SURRENDER, name, say=move.say, peaceful=peaceful))
        _decided(ruling, Side.FOES, f"{name} has {'given up' if peaceful else 'surrendered'}")
    elif move.move in rules:
        move = understood(fight, rules[move.move], move)
        ruling.record(move)
        if not move.declared:
            _roll(ruling, move)
    else:
        raise Refusal("illegal", f'This encounter has no move called "{move.move}".')


def _peaceful(fight: Encounter) -> bool:
    return fight.terms.peaceful and fight.revision > 1


def _decided(ruling: Turn, winner: Side, why: str = "") -> None:
    ruling.record(Outcome(winner, why, peaceful=_peaceful(ruling.fight)))


def _boon(ruling: Turn, move: Move) -> None:
    boons = ruling.fight.progress.boons
    if move.choice not in boons:
        move = move._replace(choice=boons[whole(move.choice, "The boon", 1, len(boons)) - 1])
    ruling.record(Move(BOON, hero(ruling.fight).name, choice=move.choice, say=move.say))


def _roll(ruling: Turn, move: Move) -> None:
    fight = ruling.fight
    sheet, rule = hero(fight), move_set(fight).rule(move.move)
    ask = Ask(sheet.name, rule.title, dice_for(move), 20, reportable=True)
    roll = _d20(fight, move, ruling.dice.roll(ask))
    outcome = result(fight, move, kept_face(roll), roll.total or 0)
    ruling.record(roll._replace(target=dc_of(fight, rule.name), success=outcome.success))
    for limited in uses_spent(fight, attack_of(sheet, move), move.power):
        use = limited.name if limited else STRONG
        ruling.record(UseSpent(sheet.name, use, max(0, sheet.uses_left(limited) - 1)))
    if outcome.damage:
        ruling.wound(sheet.name, outcome.damage, " ".join(filter(None, (move.power, rule.title))))
    if outcome.success:
        _win(ruling, move)


def _d20(fight: Encounter, move: Move, roll: Roll) -> Roll:
    modifier = move.modifier or 0
    if len(roll.faces) == 2:
        first, second = roll.faces
        roll = roll._replace(dropped=(int(first >= second if move.advantage else first <= second),))
    face = kept_face(roll)
    if roll.total is None:
        return roll._replace(modifier=modifier, total=(face or 0) + modifier)
    if face is not None:
        return roll._replace(modifier=roll.total - face)
    implied = roll.total - modifier
    hidden = 20 if implied >= 20 else 1 if implied <= 1 else None
    changes = result(fight, move, hidden, roll.total) != result(fight, move, None, roll.total)
    if changes and roll.origin.source is Source.REPORTED:
        raise Refusal(
            "needs_face",
            f"A total of {roll.total} at {modifier:+} may hide a natural {hidden}, "
            "which would change the result.",
            f"Ask what the die showed, and add it: "
            f"{the_option('total')} {roll.total} {the_option('dice')} FACE",
        )
    return roll._replace(modifier=modifier)


def _win(ruling: Turn, move: Move) -> None:
    fight = ruling.fight
    sheet, rule = hero(fight), move_set(fight).rule(move.move)
    _decided(ruling, Side.PARTY)
    fate, state = rule.foes or "left alone", State.STANDING if rule.escape else State.OVERCOME
    if rule.attack:
        knocked_out = ("knocked out", State.UNCONSCIOUS)
        fate, state = knocked_out if move.knock_out else (rule.foes or "slain", State.DEAD)
    for foe in fight.side(Side.FOES):
        ruling.record(Fate(foe.name, fate, state, 0 if rule.attack and foe.hp else None))
    if not sheet.hp:
        ruling.record(Fate(sheet.name, "unconscious and stable", State.DOWN))
    elif rule.escape:
        ruling.record(Fate(sheet.name, "escaped", State.ESCAPED))


def settle(ruling: Turn) -> None:
    if not ruling.fight.outcome and (why := _lost(ruling.fight)):
        _decided(ruling, Side.FOES, why)
    fight = ruling.fight
    if not fight.outcome or fight.progress.boons:
        return
    won, judged = fight.outcome.winner == Side.PARTY, fight.side(Side.PARTY)[0].fate
    if won or judged or not move_set(fight).fate:
        ruling.record(Ended())


def wounds_due(fight: Encounter) -> Move | None:
    return None


def _lost(fight: Encounter) -> str:
    if not hero(fight).hp:
        return f"{hero(fight).name} is at 0 hp"
    if len(fight.progress.failed) >= MOST_MOVES:
        return "both moves failed"
    left = fight.progress.unrolled or any(ways_to(fight, rule) for rule in move_set(fight).moves)
    return "" if left else "no move is left"
