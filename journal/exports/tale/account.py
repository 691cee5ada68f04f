"""A fight in a few sentences: who, against whom, what was said, how it ended, what it cost."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tarry.journal.exports.tale.parts import Fight, Mechanics, Passage, Prose
from tarry.journal.narration import sentence
from tarry.rules.characters.facts import Damage
from tarry.rules.combat import referee
from tarry.rules.combat.facts import DRAW, Ended, Fate, Move, Outcome
from tarry.rules.combat.fight import headcount
from tarry.rules.combat.fighter import Fighter, State
from tarry.rules.combat.moveset import Author
from tarry.rules.combat.referee import AnyFight
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.rolls import Roll
from tarry.rules.typed import counted, listed

_STATES = {
    State.DEAD: ("lies dead", "lie dead"),
    State.ESCAPED: ("gets away", "get away"),
    State.WITHDRAWN: ("withdraws", "withdraw"),
    State.CAPTURED: ("is taken captive", "are taken captive"),
    State.IGNORED: ("is left alone", "are left alone"),
}


class Account(NamedTuple):
    story: list[str | Passage]  # our own paragraphs, among what was written and asked meanwhile
    rolls: list[Mechanics]
    label: str  # of the rolls


def account(fight: Fight) -> Account:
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
    label = (
        f"The rolls of encounter {fight.number}, {referee.kind_of(terms.system, terms.peaceful)}"
    )
    return Account(story + [" ".join(said)] * bool(said), rolls, label)


def _side(fight: AnyFight, side: Side) -> list[Fighter]:
    return [fighter for fighter in fight.fighters if fighter.side is side]


def _do(fighters: list[Fighter], one: str, many: str) -> str:
    return f"{listed(headcount(fighters))} {one if len(fighters) == 1 else many}"


def _sides(fight: Fight) -> str:
    party, foes = (_side(fight.opening, side) for side in (Side.PARTY, Side.FOES))
    if not foes:
        return _do(party, "takes it on.", "take it on.")
    against, still = listed(headcount(foes)), "still " * fight.continued
    if fight.continued and fight.opening.ended:
        return f"The fight with {against} is over."
    return f"{_do(party, f'{still}faces', f'{still}face')} {against}."


def _words(step: Mechanics, fight: AnyFight) -> Iterator[str]:
    facts = [entry.fact for entry in step.entries]
    for at, fact in enumerate(facts):
        if isinstance(fact, Move) and fact.who:
            rolls = (roll for roll in facts[at:] if isinstance(roll, Roll) and roll.who == fact.who)
            yield _attempt(fact, next(rolls, None), fight)
        elif isinstance(fact, Move) and fact.say:
            yield sentence(fact._replace(orders=()))
        elif isinstance(fact, Fate) and (fact.words or fact.injury):
            yield sentence(fact)


def _attempt(move: Move, roll: Roll | None, fight: AnyFight) -> str:
    if roll is None or roll.success is None or move.move in ("surrender", "boon"):
        return sentence(move)
    # Only the post's moves are known to be verbs.
    moves = fight.terms.moves
    what = f"to {move.move}" if moves and moves.author is Author.POST else move.move.capitalize()
    tries = f"{move.who} tries {what}" + (f" with {move.attack}" if move.attack else "")
    result = "succeeds" if roll.success else "fails"
    return f'{tries}: "{move.say}" It {result}.' if move.say else f"{tries}, and {result}."


def _ending(fight: Fight, now: AnyFight, steps: list[Mechanics]) -> Iterator[str]:
    facts = [entry.fact for step in steps for entry in step.entries]
    rounds = [fact.choice for fact in facts if isinstance(fact, Move) and fact.move == "round"]
    for fact in facts:
        if isinstance(fact, Outcome):
            yield _outcome(fact, now, f" in round {rounds[-1]}" if rounds else "")
        elif isinstance(fact, Ended) and fact.abandoned:
            yield sentence(fact)
    changed = zip(fight.opening.fighters, now.fighters, strict=False)
    yield from _fates(new for old, new in changed if new.state is not old.state)
    if losses := list(_losses(fight.opening, now)):
        yield f"It costs {listed(losses)}."
    elif now.ended and not (fight.continued or now.terms.peaceful):
        party = {fighter.name: fighter for fighter in _side(now, Side.PARTY)}
        hurt = any(isinstance(fact, Damage) and fact.who in party for fact in facts)
        if not hurt and all(fighter.standing for fighter in party.values()):
            yield "It costs no blood."
    if not now.ended:
        yield "It is not over yet."


def _outcome(outcome: Outcome, fight: AnyFight, when: str) -> str:
    if outcome.winner == DRAW:
        return f"Nobody is left standing{when}."
    party, won = _side(fight, Side.PARTY), outcome.winner == Side.PARTY
    who = party[0].name if len(party) == 1 else "The party"
    if outcome.peaceful:
        did = "wins through" if won else "is thwarted"
    elif outcome.victory:
        victory = "a rout" if outcome.victory == "rout" else f"a {outcome.victory} victory"
        did = f"wins, and it is {victory}" if won else f"is beaten, and it is {victory} for the foe"
    else:
        did = "wins" if won else "is beaten"
    return f"{who} {did}{when}" + (f": {outcome.why}." if outcome.why else ".")


def _fates(fighters: Iterable[Fighter]) -> Iterator[str]:
    alike: dict[tuple[Side, State], list[Fighter]] = {}
    for fighter in fighters:
        alike.setdefault((fighter.side, fighter.state), []).append(fighter)
    for (_, state), group in alike.items():
        yield _do(group, *_STATES.get(state, (f"is {state}", f"are {state}"))) + "."


def _losses(before: AnyFight, now: AnyFight) -> Iterator[str]:
    for old, new in zip(_side(before, Side.PARTY), _side(now, Side.PARTY), strict=False):
        if old.hd is not None and new.hd is not None and new.hd < old.hd:
            yield f"{new.name} {counted(old.hd - new.hd, 'hit die', 'hit dice')}"
        elif old.hp is not None and new.hp is not None and new.hp < old.hp:
            yield f"{new.name} {old.hp - new.hp} hp ({new.hp} of {new.max_hp} left)"
