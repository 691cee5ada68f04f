"""Reading off a step, a fight or a roll what more than one finder needs."""

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.replay import Moment
from tarry.rules.combat import referee
from tarry.rules.combat.facts import Move, Started, Targets
from tarry.rules.combat.fighter import State
from tarry.rules.combat.referee import AnyFight
from tarry.rules.dice.rolls import Roll, Source
from tarry.rules.wording import brief


def fight_before(moment: Moment, entry: Entry) -> AnyFight:
    """The fight as it stood just before one event of the step."""
    fight: AnyFight = moment.before[entry.stream].fight
    for earlier in moment.entries:
        if earlier is entry:
            break
        if earlier.stream == entry.stream:
            fact = earlier.fact
            fight = referee.begin(fact) if type(fact) is Started else referee.evolve(fight, fact)
    return fight


def opening(moment: Moment, entry: Entry, started: Started) -> AnyFight:
    """The fight that the entry starts, before any move."""
    facts = (one.fact for one in moment.entries if one.stream == entry.stream)
    targets = next((fact for fact in facts if type(fact) is Targets), Targets())
    return referee.begin(started)._replace(targets=targets)


def names(fight: AnyFight) -> tuple[str, ...]:
    return tuple(sheet.name for sheet in fight.sheets())


def harm(fight: AnyFight) -> tuple[int, int]:
    """What the characters have suffered: the greater, the worse."""
    party = [fighter for fighter in fight.fighters if fighter.sheet]
    lost = sum(f.state in (State.DEAD, State.CAPTURED, State.INJURED) for f in party)
    return lost, -sum((f.hp or 0) + (f.hd or 0) for f in party)


def is_play(entry: Entry) -> bool:
    """A fight's own choice or roll, and no check or free roll that was made during it."""
    fact = entry.fact
    if type(fact) is Roll:
        return not fact.expression and not fact.check and entry.encounter is not None
    return type(fact) is Move


def shown(roll: Roll) -> str:
    return brief(", ".join(map(str, roll.faces)), 24) or f"a total of {roll.total}"


def modifier_needed(roll: Roll) -> int:
    """The least that could have given a d20's total."""
    return roll.modifier if roll.faces else (roll.total or 0) - 20


def beyond_the_die(roll: Roll, modifier: int | None) -> str:
    """The sentence for a reported total that a d20 with that modifier does not reach."""
    declared = "" if modifier is None else f" at {modifier:+}"
    return f"{roll.who} reported {roll.total}, which that die{declared} cannot give."


def on_trust(roll: Roll) -> bool:
    return roll.origin.source is Source.TYPED or roll.origin.source is Source.REPORTED
