"""Build a journal of real play: python tests/bench/make_journal.py PATH EVENTS

Four long-lived characters fight in all three systems over ten years, with scenes, 200 cards,
clocks, gear, checks, secrets, notes, rolls, rests and undos between. It ends with a two-move
encounter open, in which Parley is available.
"""

import sys
from datetime import timedelta
from pathlib import Path
from random import Random

from tarry.journal.application import Tarry, writing
from tarry.journal.commands.cards import WriteCard
from tarry.journal.commands.characters import AddCharacter, ChangeCharacter, TakeRest
from tarry.journal.commands.checks import MakeCheck
from tarry.journal.commands.counts import ChangeCount
from tarry.journal.commands.fights import TakeDefault
from tarry.journal.commands.living import CastSpell, ChangeCondition
from tarry.journal.commands.notes import WriteNote
from tarry.journal.commands.redo import BringBack
from tarry.journal.commands.seats import ChangeSeat
from tarry.journal.commands.secrets import Reveal
from tarry.journal.commands.solo import AskOracle, RollDice
from tarry.journal.commands.starts import StartFight
from tarry.journal.commands.story import OpenScene
from tarry.journal.commands.surprises import RollEvent, SceneWithATest
from tarry.journal.commands.undo import TakeBack
from tarry.journal.unit_of_work import Circumstances

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tarry.journal import clock
from tarry.rules.characters.edits import Edit
from tarry.rules.characters.sheet import Rest, Status
from tarry.rules.combat.facts import DC, Terms
from tarry.rules.combat.moves.tables import COMBAT
from tarry.rules.creatures.creature import Side
from tarry.rules.story.facts import CARD_KINDS, CLOCK, DAY, GEAR, Check

PARTY = {"Thrip": "warlock", "Brann": "fighter", "Osric": "cleric", "Pip": "thief"}
FOES = ("2 goblins", "3 kobolds", "4 orcs", "2 gnolls", "ogre", "3 wolves", "5 skeletons")
WORDS = """the a an old red door gate bridge crypt tower river ford lantern rope map coin rumour
witch baron priest smith tracks smoke ash bones barred locked broken hidden north south under
beyond found lost heard promised owes fears at by with and but before after dawn dusk""".split()  # noqa: SIM905
DCS = (DC("slay", 15), DC("flee", 13), DC("parley", 10))
CARDS = 200
EVENING = 100  # events to a play session
LONGEST_ROUND = 400  # in events: room is left for it, and notes make up the number


class Player:
    def __init__(self, store, events):
        self.application, self.events, self.random = Tarry(store), events, Random(1)
        self.scenes = 0

    @property
    def journal(self):
        return self.application.journal()

    def step(self, command, hidden=False):
        ago = timedelta(days=3650) * (
            (self.events - self.journal.head.n) // EVENING * EVENING / self.events
        )
        with clock.shifted(-max(ago, timedelta(minutes=1))):
            return self.application.execute(command, Circumstances(chance=self.face, hidden=hidden))

    def face(self, ask, position):
        return ask.lowest + self.random.randrange(ask.sides)

    def words(self, number):
        return " ".join(self.random.choices(WORDS, k=number)).capitalize()

    def start(self, system, names, foe):
        terms = Terms(self.words(3), system)
        if system == "moves":
            terms = terms._replace(moves=COMBAT, dcs=DCS)
        return self.step(StartFight(terms, ((foe, Side.FOES),), tuple(names))).encounter

    def fight(self, system):
        names = [self.random.choice(list(PARTY))] if system == "moves" else list(PARTY)
        scene = self.start(system, names, self.random.choice(FOES))
        while not scene.fight.ended:
            scene = self.step(TakeDefault(self.words(4))).encounter
            if self.random.random() < 0.03:
                scene = self.step(TakeBack()).encounter
        for sheet in scene.fight.sheets():
            if sheet.status is Status.DEAD:
                self.step(ChangeCharacter(sheet.name, Edit(revive=True)))
        self.step(TakeRest(Rest.LONG))

    def between(self):
        for _ in range(self.random.randint(1, 4)):
            self.step(WriteNote(self.words(12)))
        self.step(AskOracle(self.words(5) + "?"))
        self.step(RollDice("2d6+1", self.words(2)))
        self.step(ChangeCount("track", "gold", self.random.randint(1, 99), relative=True))

    def story(self):
        self.scenes += 1
        card, clock = self.scenes % CARDS, f"Omen {self.scenes // 6}"
        self.step((OpenScene if self.scenes % 3 else SceneWithATest)(self.words(3)))
        if self.scenes % 5 == 0:
            self.newer_steps()
        self.step(
            WriteCard(CARD_KINDS[card % 3], f"Name {card:03}", f"{self.words(8)} {self.scenes}")
        )
        self.step(WriteNote(f"{self.words(8)} Name {self.random.randint(0, card):03}"))
        self.step(ChangeCount(CLOCK, clock, self.scenes % 6, size=6))
        if self.scenes % 6 == 5:
            self.step(ChangeCount(CLOCK, clock, None))
        self.step(ChangeCount(DAY, "Day", 1, relative=True))
        self.step(ChangeCount(GEAR, "Torch", 1 + self.scenes % 5, who="Pip"))
        self.step(MakeCheck(Check(self.words(2), "Pip", 12)))
        if self.scenes % 10 == 0:
            hidden = self.step(WriteNote(self.words(12)), hidden=True).entries[0].n
            if self.scenes % 20 == 0:
                self.step(Reveal(str(hidden)))

    def newer_steps(self):
        self.step(RollEvent())
        self.step(CastSpell("Light", who="Thrip"))
        self.step(ChangeCondition("charmed", "Pip", Rest.SHORT))
        self.step(ChangeCount("track", "xp", 50, relative=True))
        self.step(MakeCheck(Check("Perception", "", 12), None, False, True))
        self.step(WriteNote(self.words(6)))
        self.step(TakeBack())
        self.step(BringBack())

    def play(self):
        for name, kind in PARTY.items():
            modifiers = {"slay": 5, "flee": 2, "parley": 5}
            edit = Edit(class_name=kind, level=6, max_hp=30, ac=4, modifiers=modifiers)
            self.step(AddCharacter(name, edit._replace(scores={"DEX": 12})))
        self.step(ChangeCharacter("Thrip", Edit(slots="1=2")))
        self.step(ChangeSeat("Ann", characters=("Thrip",)))
        while (room := self.events - self.journal.head.n) > 50:
            systems = ("moves", "moves", "battle", "skirmish")
            self.fight(self.random.choice(systems) if room > LONGEST_ROUND else "moves")
            self.between()
            self.story()
        while self.events - self.journal.head.n > 3:
            self.step(WriteNote(self.words(12)))
        self.start("moves", ["Thrip"], "2 goblins")


def make_journal(path, events):
    with writing(path) as journal:
        Player(journal.store, events).play()
        return journal.store.head().n


if __name__ == "__main__":
    if len(sys.argv) != 3 or not sys.argv[2].isdecimal() or Path(sys.argv[1]).exists():
        sys.exit("Usage: python tests/bench/make_journal.py NEW_PATH EVENTS")
    print(f"{make_journal(Path(sys.argv[1]), max(1, int(sys.argv[2]))):,} events")
