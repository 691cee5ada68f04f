"""How often `luck` calls an honest campaign lucky or rare: python tests/bench/luck.py [CAMPAIGNS]

Each seeded campaign is 5 to 30 fights in all three systems, played to the end with the defaults.
"""

import sys
from collections import Counter
from contextlib import ExitStack
from random import Random

from tarry.journal.application import Tarry
from tarry.journal.commands.characters import AddCharacter, TakeRest
from tarry.journal.commands.starts import StartFight
from tarry.journal.store import file
from tarry.journal.unit_of_work import Circumstances
from tarry.journal.verification.audit.chance import UNUSUAL
from tarry.journal.verification.audit.luck import RARE
from tarry.journal.verification.audit.report import audit
from tarry.journal.verification.audit.rolls import Filters
from tarry.rules.characters.edits import Edit
from tarry.rules.characters.sheet import Rest, Status
from tarry.rules.combat.facts import Terms
from tarry.rules.combat.moves.tables import COMBAT
from tarry.rules.creatures.creature import Side

FOES = ("2 goblins", "3 kobolds", "3 orcs", "2 gnolls", "ogre", "2 wolves", "3 skeletons")
FIGHTER = Edit(class_name="fighter", level=4, max_hp=24, ac=4, modifiers={"slay": 5, "flee": 1})


def campaign(seed):
    random = Random(seed)
    dice = Circumstances(chance=lambda ask, _: ask.lowest + random.randrange(ask.sides))
    with file.scratch() as store, ExitStack() as resources:
        game, hero = Tarry(store), None
        for number in range(random.randint(5, 30)):
            hero = hero or game.execute(AddCharacter(f"Hero {number}", FIGHTER), dice).made.name
            system = random.choice(("moves", "battle", "skirmish"))
            terms = Terms(f"Fight {number}", system, moves=COMBAT if system == "moves" else None)
            start = StartFight(terms, ((random.choice(FOES), Side.FOES),), (hero,), finish=True)
            (sheet,) = game.execute(start, dice).scene.fight.sheets()
            if sheet.status is Status.ACTIVE:
                game.execute(TakeRest(Rest.LONG, names=(hero,)), dice)
            else:
                hero = None
        return audit(game.journal(), Filters(), resources, rolls=False)


def main(campaigns):
    verdicts, totals = Counter(), Counter()
    for report in map(campaign, range(campaigns)):
        assert report.verdict.ok and not report.verdict.warnings
        verdicts[report.luck["generated"]["verdict"]] += 1
        totals.update({key: report.luck[key] for key in ("fights", "wins", "expected_wins")})
        totals["irregularities"] += len(report.irregularities)
    print(", ".join(f"{key} {value:,.0f}" for key, value in totals.items()))
    print(f"lucky or rare: {verdicts['lucky'] + verdicts['rare']}; claimed, {UNUSUAL:.0%} at most")
    print(f"rare: {verdicts['rare']}; claimed, {RARE:.0%} at most")
    print(f"unlucky: {verdicts['unlucky']}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000)
