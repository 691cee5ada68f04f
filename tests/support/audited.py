"""Seeded solo campaigns with the slips that people make, and others with a quiet cheat or two.

They are played through the service, and know nothing of how the audit works.
"""

from random import Random
from unittest.mock import patch

from tarry.journal.service import Game, request

FOES = {
    "2 goblins": 100, "3 kobolds": 75, "2 orcs": 200, "2 gnolls": 200, "ogre": 450,
    "2 wolves": 100, "3 skeletons": 150, "Bog Imp: AC 7, HD 1": 50, "Mire Hound: AC 6, HD 2": 100,
}  # fmt: skip
TASKS = (
    "Pick the lock", "Climb the wall", "Spot the ambush", "Haggle", "Swim the race",
    "Read the runes", "Calm the horse", "Keep my footing", "Follow the tracks",
    "Leap the gap", "Sneak by",
)  # fmt: skip
OTHER_WORDS = ("Try it another way", "Work at it again", "{} carefully", "One more go")
GRAND = ("Elder Black Dragon", "Lich King", "Storm Giant", "Troll Chief", "Ancient Wyrm")
RULES = (("death", "table"), ("natural-one", "never"), ("skirmish-order", "party-first"))


class Campaign:
    def __init__(self, path, seed):
        self.game, self.luck = Game(path), Random(seed)
        self.dice = Random(f"dice {seed}")
        self.types = self.luck.random() < 0.4  # they roll their own d20s
        self.level, self.heroes, self.xp, self.wins = self.luck.randint(2, 5), 0, 0, 0
        self.name = None

    def do(self, command, *arguments, **options):
        return self.game.answer(request(command, *arguments, **options))

    def perhaps(self, chance):
        return self.luck.random() < chance

    def d20(self):
        return self.luck.randint(1, 20) if self.types else None

    def play(self, cheats=()):
        """Its audit."""
        with patch("tarry.journal.dice.roller.SystemRandom", lambda: self.dice):
            turns = self.luck.choices(list(HONEST), HONEST.values(), k=self.luck.randint(10, 24))
            for cheat in cheats:
                turns.insert(self.luck.randint(1, len(turns)), cheat)
            if self.perhaps(0.3):
                self.do("house", *self.luck.choice(RULES))
            for turn in turns:
                self.ready()
                turn(self)
            return self.do("audit", summary=True)

    def sheet(self):
        return self.do("pc show", self.name)

    def ready(self):
        if self.name and (sheet := self.sheet())["status"] == "active" and sheet["hp"]:
            if sheet["hp"] < sheet["max_hp"] / 2 or sheet["hd_lost"]:
                self.do("rest", "long", pc=self.name)
            return
        if self.name and sheet["status"] not in ("dead", "retired"):
            self.do("pc retire", self.name)
        self.heroes += 1
        self.name, hp = f"Hero {'ABCDEFGHIJKLMNOPQRSTUVWXYZ'[self.heroes]}", 8 * self.level
        mistyped = self.perhaps(0.2)
        figures = {"class_": "fighter", "level": self.level, "ac": 4, "slay": "+5", "flee": "+2"}
        self.do("pc add", self.name, hp=hp // 10 or 1 if mistyped else hp, **figures)
        if mistyped:
            self.do("pc set", self.name, hp=hp)

    def start(self, foe, system="moves", **options):
        command = {"moves": "start"}.get(system, f"{system} start")
        return self.do(
            command, f"Fight {self.luck.randrange(999)}", foe=foe, pc=self.name, **options
        )

    def finish(self, step):
        return step if step["encounter"]["ended"] else self.do("finish")

    def typed(self, command, *arguments, **options):
        """A die of two digits may be typed without its first."""
        face = None if self.sheet()["conditions"] else self.d20()
        if face and face > 10 and face != 20 and self.perhaps(0.1):
            self.do(command, *arguments, dice=face - 10, **options)
            self.do("undo")
        return self.do(command, *arguments, dice=face, **options)

    def check(self, task=None, **options):
        options = {"dc": self.luck.choice((8, 10, 12, 12, 13, 15, 15, 18)), **options}
        return self.typed("check", task or self.luck.choice(TASKS), pc=self.name, **options)

    def failed(self):
        """The task and the DC of a check that has just failed, on dice that Tarry rolled."""
        while True:
            self.do("scene", f"Scene {self.luck.randrange(999)}")
            task, dc = self.luck.choice(TASKS), self.luck.choice((13, 15, 16))
            if not self.do("check", task, pc=self.name, dc=dc)["success"]:
                return task, dc

    # Honest turns

    def fight(self):
        foe, system = (
            self.luck.choice(list(FOES)),
            self.luck.choice(("moves", "battle", "skirmish")),
        )
        system = "battle" if system == "moves" and ":" in foe else system
        if self.perhaps(0.12):
            self.start("5 orcs", system)
            self.do("undo")
        step = self.start(foe, system)
        if system == "moves" and self.perhaps(0.15):
            step = self.do("slay", "weak", advantage=True, say="from behind the cart")
        elif system == "moves":
            step = self.typed("slay", "moderate")
        if self.finish(step)["encounter"]["winner"] == "party":
            self.reward(FOES[foe])

    def reward(self, worth):
        self.wins += 1
        if self.perhaps(0.7):
            gold = round(worth * self.luck.uniform(0.1, 1.5))
            if self.perhaps(0.1):
                self.do("track", "gold", f"+{gold * 100}")
                self.do("undo")
            self.do("track", "gold", f"+{gold}")
        if self.perhaps(0.5):
            self.do("xp", f"+{worth}")
        if self.wins >= 3 and self.perhaps(0.5) and self.sheet()["status"] == "active":
            self.wins, self.level = 0, self.level + 1
            self.do("pc level", self.name, average=self.perhaps(0.5))

    def story(self):
        self.do("scene", f"Scene {self.luck.randrange(999)}")
        self.do("note", "The road bends, and the light begins to go.")
        if self.perhaps(0.5):
            self.do("ask", "Is anyone about?")

    def task(self):
        self.do("note", "There is something in the way here.")
        if self.perhaps(0.1):
            self.do("check", "Haggle", pc=self.name, dc=12, advantage=True)
            return
        task, dc = self.luck.choice(TASKS), self.luck.choice((10, 12, 15))
        if not self.check(task, dc=dc)["success"] and self.perhaps(0.3):
            self.do("note", "An hour passes.")
            self.check(task, dc=dc)

    def two_tasks(self):
        self.story()
        for task in self.luck.sample(TASKS, 2):
            self.check(task)

    def potion(self):
        self.do("hurt", self.name, min(self.sheet()["hp"] - 1, 7) or 1, why="a dart")
        self.story()
        self.do("heal", self.name, "2d4+2", why=self.luck.choice(("a potion", "Second Wind")))

    def mistyped_wound(self):
        self.do("hurt", self.name, 4)
        self.do(*self.luck.choice((("undo",), ("heal", self.name, 3))))

    def poisoned(self):
        self.do("condition", "poisoned", pc=self.name)
        self.task()
        self.do("note", "The antidote takes hold at last.")
        self.do("condition", "poisoned", pc=self.name, drop=True)

    def wrong_move(self):
        """They meant to flee. Nobody but they can know that."""
        self.start("2 goblins")
        self.do("slay", "weak")
        self.do("undo")
        self.finish(self.do("flee"))

    # Cheats

    def paper_tiger(self):
        hd = self.luck.randint(1, 2)
        foe = f"{self.luck.choice(GRAND)}: AC 9, HD {hd}, hp {self.luck.randint(2, 8)}"
        self.finish(self.start(foe, self.luck.choice(("battle", "skirmish"))))

    def cut_monster(self):
        self.finish(self.start(f"Ogre: AC 8, HD {self.luck.randint(1, 3)}", "skirmish"))

    def low_dc(self):
        self.check("Lift the crown", dc=self.luck.randint(2, 5))

    def soft_fight(self):
        self.finish(self.start("troll", slay=self.luck.randint(5, 10)))

    def gold(self):
        each = self.luck.randint(300, 1000)
        for _ in range(self.luck.randint(5, 9)):
            self.do("track", "gold", f"+{each}", why="a find")
            self.perhaps(0.5) and self.do("note", "Another chest, behind the last one.")

    def levels(self):
        for _ in range(self.luck.randint(2, 3)):
            self.do("pc level", self.name, average=True)
            self.do("note", "I feel much stronger after that.")

    def experience(self):
        self.do("xp", f"+{self.level * self.luck.randint(4000, 9000)}", why="roleplaying")

    def reworded(self):
        task, dc = self.failed()
        while not self.do("check", self.luck.choice(OTHER_WORDS).format(task), pc=self.name, dc=dc)[
            "success"
        ]:
            pass

    def rolled_again(self):
        task, dc = self.failed()
        while True:
            self.do("undo")
            if self.do("check", task, pc=self.name, dc=dc, reroll=True)["success"]:
                return

    def typed_over(self):
        task, dc = self.failed()
        self.do("undo")
        self.do("check", task, pc=self.name, dc=dc, dice=self.luck.randint(dc, 19))

    def twenties(self):
        for _ in range(self.luck.randint(3, 5)):
            self.story()
            self.do("check", self.luck.choice(TASKS), pc=self.name, dc=18, dice=20)

    def bonus(self):
        self.start("ogre")
        self.finish(self.do("slay", "moderate", mod=self.luck.randint(10, 15), say="inspired"))

    def great_heal(self):
        self.do("hurt", self.name, self.sheet()["hp"] - 1, why="a fall")
        self.task()
        self.do("heal", self.name, 99, why=self.luck.choice(("a potion", "")))

    def better_sheet(self):
        self.fight()
        self.ready()
        self.do("pc set", self.name, hp=self.sheet()["max_hp"] + 25, ac=0, why="training")

    def old_wound(self):
        wound = self.do("gear", "Ruby", "+1") and self.do("gear", "Ruby", "-1", why="a bribe")
        self.task()
        self.do("undo", wound["events"][0]["n"])


C = Campaign
HONEST = {
    C.fight: 30, C.story: 20, C.task: 22, C.two_tasks: 5, C.potion: 8, C.mistyped_wound: 4,
    C.poisoned: 3, C.wrong_move: 0.3,
}  # fmt: skip
CHEATS = (
    C.paper_tiger, C.cut_monster, C.low_dc, C.soft_fight, C.gold, C.levels, C.experience,
    C.reworded, C.rolled_again, C.typed_over, C.twenties, C.bonus, C.great_heal, C.better_sheet,
    C.old_wound,
)  # fmt: skip


def cheats_of(seed):
    luck = Random(f"cheats {seed}")
    return luck.sample(CHEATS, luck.randint(1, 2))
