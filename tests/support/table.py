"""The rules alone, with no journal."""

from tarry.rules.characters.sheet import Sheet
from tarry.rules.combat import referee
from tarry.rules.combat.facts import Move, Terms
from tarry.rules.combat.house import House
from tarry.rules.creatures.creature import Side
from tarry.rules.creatures.statline import read_troop
from tarry.rules.dice.rolls import Roll


class Scripted:
    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, ask):
        faces, self.faces = self.faces[: ask.dice], self.faces[ask.dice :]
        assert len(faces) == ask.dice, f"too few faces for {ask}"
        return Roll(ask.who, ask.purpose, ask.sides, tuple(faces))

    def goes_on(self):
        return bool(self.faces)


class Seeded:
    def __init__(self, random):
        self.random = random

    def roll(self, ask):
        faces = tuple(ask.lowest + self.random.randrange(ask.sides) for _ in range(ask.dice))
        return Roll(ask.who, ask.purpose, ask.sides, faces)

    def goes_on(self):
        return True


def pc(name, kind="fighter", level=1, hp=10, now=None, number=None, **figures):
    figures.setdefault("ac", 9)
    number = number or sum(map(ord, name))
    return Sheet(number, name, hp, hp if now is None else now, kind, level, **figures)


THRIP = pc("Thrip", "warlock", 2, 15, modifiers={"slay": 5, "flee": 2, "parley": 5}, strong_uses=2)


class Fight:
    def __init__(self, system, sheets, *foes, allies=(), house=None, **terms):
        troops = [read_troop(ally)._replace(side=Side.PARTY) for ally in allies]
        troops += map(read_troop, foes)
        terms = Terms("Test", system, tuple(troops), House(**(house or {})), **terms)
        started, *rest = referee.start(terms, list(sheets), Scripted())
        self.state = referee.begin(started)
        self.apply(rest)

    def apply(self, facts):
        for fact in facts:
            self.state = referee.evolve(self.state, fact)
        return facts

    def play(self, move, *faces, **details):
        dice = Scripted(*faces)
        facts = referee.decide(self.state, Move(move, **details), dice)
        assert not dice.faces, "too many faces"
        return self.apply(facts)

    def next(self, dice):
        return self.apply(referee.decide(self.state, referee.default(self.state), dice))

    def finish(self, dice):
        while not self.state.ended:
            self.next(dice)
        return self.state

    def __getitem__(self, name):
        return self.state.fighter(name)

    @property
    def options(self):
        return {option.name: option for option in referee.system(self.state).options(self.state)}

    @property
    def odds(self):
        return referee.system(self.state).odds(self.state)

    @property
    def winner(self):
        return self.state.outcome and self.state.outcome.winner


def only(facts, kind):
    return [fact for fact in facts if type(fact) is kind]
