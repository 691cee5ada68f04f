"""Seeded campaigns that are played by the book, a turn at a time."""

from random import Random

PARTY = (
    "pc add Ann --class fighter --level 4 --hp 30 --ac 4 --dex 12 --str 16 --slay +5 --flee +1 "
    "--attack 'Sword: moderate +6 martial'",
    "pc add Bo --class wizard --level 4 --hp 14 --ac 8 --dex 14 --slay +4 --parley +3",
)
FOES = ("2 goblins", "3 kobolds", "4 orcs", "2 gnolls", "ogre", "2 wolves", "1d4 skeletons")


class Honest:
    """Each fight is by a new party if the last came to grief, so nobody is raised by hand."""

    def __init__(self, game, seed):
        self.game, self.random, self.turns, self.parties = game, Random(seed), 0, 0
        self.muster()

    def muster(self):
        self.parties += 1
        self.fighter, self.wizard = (f"{name}-{self.parties:03}" for name in ("Ann", "Bo"))
        self.game.play(*map(self.named, PARTY))
        self.level = 4

    def named(self, line):
        return line.replace("Ann", self.fighter).replace("Bo", self.wizard)

    def __call__(self, line):
        return self.game(self.named(line))

    def turn(self, system=None):
        self.turns += 1
        self.between()
        self.fight(system or self.random.choice(("moves", "battle", "skirmish")))
        self.recover()

    def recover(self):
        sheets = [self(f"pc show {name}") for name in ("Ann", "Bo")]
        if all(sheet["status"] == "active" for sheet in sheets):
            return self("rest long")
        for sheet in sheets:
            if sheet["status"] != "dead":
                self.game(f"pc retire {sheet['name']}")
        return self.muster()

    def between(self):
        turn, die = self.turns, self.random.randint(1, 20)
        asides = (
            ["note 'The road north'"],
            [f"ask 'Is door {turn} locked?' --odds likely"],
            [f"ask 'Is well {turn} dry?'", "undo", f"ask 'Is well {turn} dry?'"],
            [f"track gold +{self.random.randint(5, 150)}"],
            ["track gold +9000", "undo"],
            [f"gear Torch +{self.random.randint(1, 12)} --pc Ann"],
            ["roll d20+3 Stealth --who Ann", "roll 3d6*10 Treasure", "table roll weather"],
            [f"check 'Leap {turn}' --dc 12 --pc Ann --ability str --dice {die}"],
            ["check Lore --dc 15 --pc Bo --mod +3 --disadvantage"],
            ["hurt Ann 2 --why 'a pit'"],
            ["note --hidden 'A spy follows'", f"scene 'Place {turn}'"],
            ["battle start Typo --pc Ann --foe ogre", "undo"],
        )
        for aside in self.random.sample(asides, 3):
            for line in aside:
                self(line)
        if self.random.random() < 0.15:
            self.level += 1
            self(f"pc set Ann --level {self.level} --hp {6 * self.level + 6} --slay +6")

    def fight(self, system):
        start = "start" if system == "moves" else f"{system} start --pc Bo"
        harder = {"moves": "--slay 30 --flee 25", "battle": "--surprise foes", "skirmish": ""}
        against = harder[system] if self.random.random() < 0.2 else ""
        foe = self.random.choice(FOES)
        reply = self(f"{start} 'Fight {self.turns}' --pc Ann --foe '{foe}' {against}")
        die = self.random.randint(1, 20)
        own_choice = {
            "moves": f"slay sword --dice {die}",
            "battle": f"battle roll --dice {die % 6 + 1},3",
            "skirmish": f"skirmish round --spell 'Bo={reply['participants'][-1]['name']}:2'",
        }[system]
        line = self.random.choice((own_choice, "next"))
        reply = self(line)
        if self.random.random() < 0.3:
            self("undo")
            reply = self(line)
        if not reply["encounter"]["ended"]:
            self("finish")
