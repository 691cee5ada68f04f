"""Whether a move may be made, and what a die makes of it. Play and odds both ask here."""

from collections.abc import Callable
from typing import NamedTuple

from tarry.rules.characters.classes import Role
from tarry.rules.characters.conditions import hinders_attacks, hinders_checks
from tarry.rules.characters.sheet import STRONG, Attack, Sheet
from tarry.rules.combat.facts import Move
from tarry.rules.combat.moves.state import Encounter, hero, move_set
from tarry.rules.combat.moveset import MoveRule
from tarry.rules.names import pick
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.typed import one_of
from tarry.rules.wording import listed

MOST_MOVES = 2


class Result(NamedTuple):
    success: bool
    damage: int
    boon: bool


def dc_of(fight: Encounter, name: str) -> int | None:
    return next((dc.dc for dc in fight.targets.dcs if dc.move == name), None)


def barred(fight: Encounter, rule: MoveRule) -> str:
    """Why the move cannot be made now, or nothing if it can."""
    for declared in fight.targets.dcs:
        if declared.move == rule.name and declared.dc is None:
            return f"{rule.title} is unavailable: {declared.reason}."
    failed = fight.progress.failed
    if len(failed) >= MOST_MOVES:
        return "An encounter allows two moves."
    if failed:
        last = move_set(fight).rule(failed[-1])
        if rule.name not in last.follow_ups + last.at_disadvantage:
            return f"{rule.title} cannot follow a failed {last.title}."
    return ""


def hindered(fight: Encounter, rule: MoveRule) -> bool:
    """Whether a move is at disadvantage, by a condition, or by the move that failed.

    Any move but an attack is an ability check.
    """
    if (hinders_attacks if rule.attack else hinders_checks)(hero(fight)):
        return True
    return any(rule.name in move_set(fight).rule(m).at_disadvantage for m in fight.progress.failed)


def attack_of(sheet: Sheet, move: Move) -> Attack | None:
    return next((attack for attack in sheet.attacks if attack.name == move.attack), None)


def sheet_modifier(sheet: Sheet, move: Move) -> int:
    """The attack's own, or else the move's."""
    attack = attack_of(sheet, move)
    if attack and attack.modifier is not None:
        return attack.modifier
    return sheet.modifiers.get(move.move, 0)


def uses_spent(fight: Encounter, attack: Attack | None, power: str) -> list[Attack | None]:
    """An attack with uses of its own spends those alone. None stands for a strong attack."""
    strong: list[Attack | None] = [None] if power == STRONG else []
    if attack is None or attack.uses is None:
        return strong
    return [attack] if fight.revision > 1 else [*strong, attack]


def understood(fight: Encounter, rule: MoveRule, move: Move) -> Move:
    """The move as it is recorded: who makes it, at what power and with what modifier."""
    sheet = hero(fight)
    if reason := barred(fight, rule):
        raise Refusal("illegal", reason)
    if not rule.attack and (move.attack or move.knock_out or move.martial):
        raise Refusal("illegal", f"{rule.title} is not an attack.")
    if move.attack:
        names = [attack.name for attack in sheet.attacks]
        move = move._replace(attack=pick(move.attack, names, f"attack on {sheet.name}'s sheet"))
    attack = attack_of(sheet, move)
    power = _power(rule, move, attack)
    for limited in uses_spent(fight, attack, power):
        if not sheet.uses_left(limited):
            what = f"uses of {limited.name}" if limited else "strong attacks"
            rest = limited.rest if limited else sheet.strong_rest
            raise Refusal("no_uses", f"{sheet.name} has no {what} left before a {rest} rest.")
    armed = attack.martial if attack else move.martial or sheet.battle_role is Role.COMBATANT
    if move.knock_out and not armed and fight.terms.house.knockout == "martial":
        martial = the_option("martial")
        hint = f"Use a martial attack from the sheet, or add {martial} if this weapon is one."
        raise Refusal("illegal", "Only a martial weapon can knock out.", hint)
    return move._replace(
        move=rule.name,
        who=sheet.name,
        power=power,
        modifier=sheet_modifier(sheet, move) if move.modifier is None else move.modifier,
        disadvantage=move.disadvantage or hindered(fight, rule),
    )


def _power(rule: MoveRule, move: Move, attack: Attack | None) -> str:
    if not rule.powers:
        if move.power:
            raise Refusal("illegal", f"{rule.title} has no powers.")
        return ""
    if not move.power and not attack:
        message = f"{rule.title} needs a {the_option('power')}: {listed(rule.powers, 'or')}."
        raise Refusal("needs_power", message)
    power = one_of(move.power or (attack.power if attack else ""), rule.powers, "The power")
    if attack and power != attack.power:
        raise Refusal("illegal", f"{attack.name} is a {attack.power} attack, not a {power} one.")
    return power


def cost(fight: Encounter, move: Move) -> tuple[int, int]:
    """Hit points lost on a success and on a failure: a share of the maximum, rounded up."""
    success, failure = move_set(fight).rule(move.move).damage.get(move.power, (0, 0))
    most = hero(fight).max_hp
    return -(-most * success // 100), -(-most * failure // 100)


def result(fight: Encounter, move: Move, face: int | None, total: int) -> Result:
    return _judge(fight, move)(face, total)


def _judge(fight: Encounter, move: Move) -> Callable[[int | None, int], Result]:
    rule = move_set(fight).rule(move.move)
    fumbles = {"slay": rule.attack, "all": True}.get(fight.terms.house.natural_one, False)
    dc, (on_success, on_failure) = dc_of(fight, rule.name) or 0, cost(fight, move)
    success, failure = Result(True, on_success, False), Result(False, on_failure, False)

    def judge(face: int | None, total: int) -> Result:
        if face == 20:
            return Result(True, 0, bool(rule.boons))
        return success if total >= dc and not (face == 1 and fumbles) else failure

    return judge


def dice_for(move: Move) -> int:
    """Advantage and disadvantage cancel."""
    return 1 if move.advantage == move.disadvantage else 2


def chances(fight: Encounter, move: Move) -> list[tuple[float, int, Result]]:
    """Each face that may be kept, with its chance and its result."""
    rows, judge = [], _judge(fight, move)
    for face in range(1, 21):
        ways = 20 if dice_for(move) == 1 else 2 * face - 1 if move.advantage else 41 - 2 * face
        rows.append((ways / 400, face, judge(face, face + (move.modifier or 0))))
    return rows


def ways_to(fight: Encounter, rule: MoveRule) -> list[Move]:
    """Every legal way to make the move now: by each power and each named attack."""
    ways = [Move(rule.name, power=power) for power in rule.powers] or [Move(rule.name)]
    if rule.attack:
        ways += [Move(rule.name, attack=attack.name) for attack in hero(fight).attacks]
    legal = []
    for move in ways:
        try:
            legal.append(understood(fight, rule, move))
        except Refusal:
            continue
    return legal


def legal_moves(fight: Encounter) -> list[Move]:
    return [move for rule in move_set(fight).moves for move in ways_to(fight, rule)]


def as_meant(fight: Encounter, move: Move, way: str) -> Move:
    """The move, with the power or the attack that `way` names."""
    if not way:
        return move
    powers = [p for rule in move_set(fight).moves if rule.name == move.move for p in rule.powers]
    attacks = [attack.name for attack in hero(fight).attacks]
    meant = pick(way, [*powers, *attacks], "power or attack")
    if move.power if meant in powers else move.attack:
        raise Refusal("usage", f"The {'power' if meant in powers else 'attack'} is given twice.")
    return move._replace(power=meant) if meant in powers else move._replace(attack=meant)
