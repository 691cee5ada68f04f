"""Build a journal of real play: python tests/bench/make_journal.py PATH EVENTS

Four long-lived characters fight in all three systems over ten years, with notes, rolls, rests and
undos between. It ends with a two-move encounter open, in which Parley is available.
"""

import sys
from datetime import timedelta
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tarry.journal import characters, clock, fights, solo, undo
from tarry.journal.content.bestiary import Bestiary
from tarry.journal.queries import finding
from tarry.journal.record import writing
from tarry.journal.step import Step
from tarry.rules.characters.edits import Edit
from tarry.rules.characters.sheet import Rest, Status
from tarry.rules.combat import referee
from tarry.rules.combat.facts import DC, Terms
from tarry.rules.combat.moves.tables import COMBAT
from tarry.rules.creatures.creature import Need, Side

PARTY = {"Thrip": "warlock", "Brann": "fighter", "Osric": "cleric", "Pip": "thief"}
FOES = ("2 goblins", "3 kobolds", "4 orcs", "2 gnolls", "ogre", "3 wolves", "5 skeletons")
WORDS = """the a an old red door gate bridge crypt tower river ford lantern rope map coin rumour
witch baron priest smith tracks smoke ash bones barred locked broken hidden north south under
beyond found lost heard promised owes fears at by with and but before after dawn dusk""".split()  # noqa: SIM905
DCS = (DC("slay", 15), DC("flee", 13), DC("parley", 10))
LONGEST_ROUND = 400  # in events: room is left for it, and notes make up the number


class Player:
    def __init__(self, journal, events):
        self.journal, self.events, self.random = journal, events, Random(1)
        self.bestiary = Bestiary(journal)

    def step(self, act, *args, **options):
        ago = timedelta(days=3650) * (1 - self.journal.head.n / self.events)
        with clock.shifted(-max(ago, timedelta(minutes=1))):
            step = Step(self.journal, chance=self.face)
        result = act(step, *args, **options)
        step.save()
        return result

    def face(self, ask, position):
        return ask.lowest + self.random.randrange(ask.sides)

    def words(self, number):
        return " ".join(self.random.choices(WORDS, k=number)).capitalize()

    def start(self, system, names, foe):
        troop = self.bestiary.troop(foe, Side.FOES, None, Need.HIT_DICE)
        terms = Terms(self.words(3), system, (troop,))
        if system == "moves":
            terms = terms._replace(moves=COMBAT, dcs=DCS)
        return self.step(fights.start, terms, names).number

    def fight(self, system):
        names = [self.random.choice(list(PARTY))] if system == "moves" else list(PARTY)
        number = self.start(system, names, self.random.choice(FOES))
        while not (encounter := self.journal.encounter(number)).fight.ended:
            move = referee.default(encounter.fight)._replace(say=self.words(4))
            self.step(fights.play, encounter, [move])
            if self.random.random() < 0.03:
                self.step(undo.undo, None)
        for name in names:
            if finding.character(self.journal, name).sheet.status is Status.DEAD:
                self.step(characters.change, name, Edit(revive=True))
        self.step(characters.rest, Rest.LONG, 0, [])

    def between(self):
        for _ in range(self.random.randint(1, 4)):
            self.step(solo.note, self.words(12), None)
        self.step(solo.ask, self.words(5) + "?", "even", None)
        self.step(solo.roll, "2d6+1", self.words(2), None, None)
        self.step(solo.track, "gold", self.random.randint(1, 99), None, "", relative=True)

    def play(self):
        for name, kind in PARTY.items():
            modifiers = {"slay": 5, "flee": 2, "parley": 5}
            edit = Edit(class_name=kind, level=6, max_hp=30, ac=4, modifiers=modifiers)
            self.step(characters.add, name, edit._replace(scores={"DEX": 12}))
        while (room := self.events - self.journal.head.n) > 40:
            systems = ("moves", "moves", "battle", "skirmish")
            self.fight(self.random.choice(systems) if room > LONGEST_ROUND else "moves")
            self.between()
        while self.events - self.journal.head.n > 3:
            self.step(solo.note, self.words(12), None)
        self.start("moves", ["Thrip"], "2 goblins")


def make_journal(path, events):
    with writing(path) as journal:
        Player(journal, events).play()
        return journal.head.n


if __name__ == "__main__":
    if len(sys.argv) != 3 or not sys.argv[2].isdecimal() or Path(sys.argv[1]).exists():
        sys.exit("Usage: python tests/bench/make_journal.py NEW_PATH EVENTS")
    print(f"{make_journal(Path(sys.argv[1]), max(1, int(sys.argv[2]))):,} events")
