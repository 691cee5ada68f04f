"""What the player may do now in a two-move encounter, and what is at stake."""

from tarry.rules.characters.sheet import STRONG
from tarry.rules.combat.facts import Move
from tarry.rules.combat.fate import FATES, fate_options
from tarry.rules.combat.moves.attempt import attack_of, chances, cost, dc_of, ways_to
from tarry.rules.combat.moves.state import BOON, NEXT, SURRENDER, Encounter, hero, move_set
from tarry.rules.combat.system import Option
from tarry.rules.creatures.creature import Side


def stage(fight: Encounter) -> str:
    progress, name = fight.progress, hero(fight).name
    if progress.boons:
        return f"A natural 20: {name} chooses a boon."
    if fight.outcome:
        return f"{name} has {'failed' if fight.terms.peaceful else 'lost'}, and waits for a fate."
    if progress.unrolled:
        return (
            f"{name} has declared {progress.unrolled.move.capitalize()}, which waits for its roll."
        )
    if progress.failed:
        return f"{progress.failed[0].capitalize()} failed: {name} has one move left."
    return f"{name} has two moves, and needs one success."


def options(fight: Encounter) -> list[Option]:
    progress = fight.progress
    if fight.ended:
        return []
    if progress.boons:
        return [
            Option(BOON, f"Boon {number}", Move(BOON, choice=str(number)), boon)
            for number, boon in enumerate(progress.boons, 1)
        ]
    if fight.outcome:
        return fate_options(fight.side(Side.PARTY), FATES, save=False)
    if progress.unrolled:
        way = _way(fight, progress.unrolled)
        title = move_set(fight).rule(progress.unrolled.move).title
        return [way._replace(name=NEXT, label=f"Roll {title}", move=Move(NEXT), chooser=None)]
    found = []
    for rule in move_set(fight).moves:
        ways = [_way(fight, move) for move in ways_to(fight, rule)]
        if ways:
            variants = tuple(ways) if rule.powers or len(ways) > 1 else ()
            first = ways[0]._replace(name=rule.name, label=rule.title, variants=variants)
            found.append(first._replace(stakes=rule.success) if variants else first)
    label, lose = ("Give up", "fail") if fight.terms.peaceful else ("Surrender", "lose")
    return [*found, Option(SURRENDER, label, Move(SURRENDER), f"{lose} without a roll")]


def _way(fight: Encounter, move: Move) -> Option:
    sheet, rule = hero(fight), move_set(fight).rule(move.move)
    success, failure = cost(fight, move)
    stakes = [] if rule.powers else [rule.success]
    if success or failure:
        stakes.append(f"costs {success} hp, or {failure} on a failure")
    if success >= sheet.hp:
        stakes.append("even a success leaves 0 hp")
    if failure >= sheet.hp:
        stakes.append(f"failing means 0 hp and {'the end' if fight.terms.peaceful else 'defeat'}")
    attack = attack_of(sheet, move)
    if attack and attack.uses is not None:
        stakes.append(f"{sheet.uses_left(attack)} left")
    elif move.power == STRONG:
        stakes.append(f"{sheet.uses_left()} left")
    label = move.attack or move.power
    return Option(
        plan_name(move),
        label or rule.title,
        Move(move.move, power="" if move.attack else move.power, attack=move.attack),
        "; ".join(stakes),
        dc_of(fight, move.move),
        move.disadvantage and not move.advantage,
        sum(chance for chance, _, result in chances(fight, move) if result.success),
        (success, failure) if success or failure else None,
        failure >= sheet.hp,
        rolls=True,
    )


def plan_name(move: Move) -> str:
    return ":".join(filter(None, (move.move, move.attack or move.power)))
