"""A fight in a few sentences: who, against whom, what was said, how it ended, what it cost."""

from collections.abc import Iterator
from typing import NamedTuple

from tarry.journal.exports.narrative.parts import FightSection, Mechanics, Passage, Prose
from tarry.journal.exports.narrative.sides import capitalised, introduced, recalled
from tarry.journal.narration import sentence
from tarry.journal.narration.fighting import a_victory
from tarry.rules.characters.facts import Damage
from tarry.rules.combat import referee
from tarry.rules.combat.facts import DRAW, Ended, Fate, Move, Outcome
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.moveset import Author
from tarry.rules.combat.referee import AnyFight
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.rolls import Roll
from tarry.rules.wording import counted, listed

_FATES = {
    "dead": ("dies", "die"),
    "alive": ("survives", "survive"),
    "escaped": ("gets away", "get away"),
    "withdrawn": ("withdraws", "withdraw"),
}


class Account(NamedTuple):
    story: list[str | Passage]  # our own paragraphs, among what was written and asked meanwhile
    rolls: list[Mechanics]
    label: str  # of the rolls


def account(fight: FightSection) -> Account:
    story: list[str | Passage] = []
    rolls: list[Mechanics] = []
    said = ["Its start was undone." if fight.void else _sides(fight)]
    steps = [p for p in fight.passages if isinstance(p, Mechanics) and p.combat and not p.undone]
    for passage in fight.passages:
        if isinstance(passage, Prose) or not passage.combat:
            story += [" ".join(said), passage] if said else [passage]
            said = []
            continue
        rolls.append(passage)
        said += () if passage.undone else _words(passage, fight.opening)
        if steps and passage is steps[-1] and passage.fight:
            said += _ending(fight, passage.fight, steps)
    terms = fight.opening.terms
    kind = referee.kind_of(terms.system, terms.peaceful)
    label = f"The rolls of encounter {fight.number}, {kind}"
    return Account(story + [" ".join(said)] * bool(said), rolls, label)


def _sides(fight: FightSection) -> str:
    party, foes = fight.opening.side(Side.PARTY), fight.opening.side(Side.FOES)
    who, s = capitalised(introduced(party), party[0]) if party else "Nobody", "s" * (len(party) < 2)
    if not foes:
        return f"{who} take{s} it on."
    if not fight.continued:
        return f"{who} face{s} {introduced(foes)}."
    if fight.opening.ended:
        return f"The fight with {recalled(foes, foes)} is over."
    return f"{who} still face{s} {recalled(foes, foes)}."


def _words(step: Mechanics, fight: AnyFight) -> Iterator[str]:
    facts = [entry.fact for entry in step.entries]
    for at, fact in enumerate(facts):
        if type(fact) is not Move:
            continue
        if fact.who:
            rolls = (roll for roll in facts[at:] if isinstance(roll, Roll) and roll.who == fact.who)
            yield _attempt(fact, next(rolls, None), fight)
        elif fact.say:
            yield sentence(fact._replace(orders=()))


def _attempt(move: Move, roll: Roll | None, fight: AnyFight) -> str:
    if roll is None or roll.success is None or move.move in ("surrender", "boon"):
        return sentence(move)
    # Only the post's moves are known to be verbs.
    moves = fight.terms.moves
    what = f"to {move.move}" if moves and moves.author is Author.POST else move.move.capitalize()
    tries = f"{move.who} tries {what}" + (f" with {move.attack}" if move.attack else "")
    result = "succeeds" if roll.success else "fails"
    return f'{tries}: "{move.say}" It {result}.' if move.say else f"{tries}, and {result}."


def _ending(fight: FightSection, now: AnyFight, steps: list[Mechanics]) -> Iterator[str]:
    facts = [e.fact for step in steps for e in step.entries if type(e.fact) is not Roll]
    rounds = [fact.choice for fact in facts if type(fact) is Move and fact.is_a_round]
    for fact in facts:
        if type(fact) is Outcome and not _told_by_its_move(fact, now):
            yield _outcome(fact, now, f" in round {rounds[-1]}" if rounds else "")
        elif type(fact) is Ended and fact.abandoned:
            yield sentence(fact)
    yield from _fates(fight.opening, now, [fact for fact in facts if type(fact) is Fate])
    if losses := list(_losses(fight.opening, now)):
        yield f"It costs {listed(losses)}."
    elif now.ended and not (fight.continued or now.terms.peaceful):
        party = {fighter.name: fighter for fighter in now.side(Side.PARTY)}
        hurt = any(isinstance(fact, Damage) and fact.who in party for fact in facts)
        if not hurt and all(fighter.standing for fighter in party.values()):
            yield "It costs no blood."
    if not now.ended:
        yield "It is not over yet."


def _told_by_its_move(outcome: Outcome, fight: AnyFight) -> bool:
    won = outcome.winner == Side.PARTY
    return won and fight.terms.moves is not None and not outcome.why


def _outcome(outcome: Outcome, fight: AnyFight, when: str) -> str:
    if outcome.winner == DRAW:
        return f"Nobody is left standing{when}."
    party, won = fight.side(Side.PARTY), outcome.winner == Side.PARTY
    who = capitalised(recalled(party, party), party[0]) if len(party) == 1 else "The party"
    if outcome.peaceful:
        did = "wins through" if won else "is thwarted"
    elif outcome.victory:
        victory = a_victory(outcome.victory)
        did = f"wins, and it is {victory}" if won else f"is beaten, and it is {victory} for the foe"
    else:
        did = "wins" if won else "is beaten"
    return f"{who} {did}{when}" + (f": {outcome.why}." if outcome.why else ".")


def _fates(before: AnyFight, now: AnyFight, fates: list[Fate]) -> Iterator[str]:
    """A fate with an injury, or with the player's own words, has a sentence to itself."""
    apart = [fate for fate in fates if fate.words or fate.injury]
    yield from map(sentence, apart)
    last = {fate.who: fate for fate in fates}
    alike: dict[tuple[Side, str], list[Fighter]] = {}
    for old, new in zip(before.fighters, now.fighters, strict=False):
        if new.state is not old.state and (met := last.get(new.name)) not in apart:
            alike.setdefault((new.side, met.fate if met else new.state), []).append(new)
    for (side, fate), group in alike.items():
        befalls = _FATES.get(fate, (f"is {fate}", f"are {fate}"))[len(group) > 1]
        yield f"{capitalised(recalled(group, now.side(side)), group[0])} {befalls}."


def _losses(before: AnyFight, now: AnyFight) -> Iterator[str]:
    for old, new in zip(before.side(Side.PARTY), now.side(Side.PARTY), strict=False):
        dice, points = (old.hd or 0) - (new.hd or 0), (old.hp or 0) - (new.hp or 0)
        if points > 0:
            also = f"{counted(dice, 'hit die', 'hit dice')} and " if dice > 0 else ""
            yield f"{new.name} {also}{points} hp ({new.hp} of {new.max_hp} left)"
        elif dice > 0:
            yield f"{new.name} {counted(dice, 'hit die', 'hit dice')}"
