"""How rare the d20s that had a target were, with typed dice apart from generated ones."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from math import erfc, sqrt
from typing import TypedDict

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.chance import UNUSUAL, at_least, how_often
from tarry.journal.verification.audit.evidence import on_trust
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.so_far import SoFar
from tarry.rules.combat.facts import Ended, Started
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.rolls import Roll, Source
from tarry.rules.wording import counted

IN_QUESTION = {"typed": 0.01, "generated": 0.001}
# Three tests share the chance of a false alarm.
_TWENTIES, _AVERAGE, _SUCCESSES = 0.6, 0.2, 0.2
_MOST_EXACT = 30  # dice, beyond which their sum is as good as normal


class Run(TypedDict):
    rolls: int
    twenties: int
    average: float | None
    successes: int
    expected_successes: float
    chance: float  # that honest dice look as good
    verdict: str  # ordinary, lucky or rare
    text: str


class RollsReport(TypedDict):
    chance: float  # the lesser
    text: str
    generated: Run
    typed: Run


class Faces:
    """Each face is turned so that high is good for the party."""

    def __init__(self, source: str) -> None:
        self.source, self.last = source, list[Entry]()
        self.faces: Counter[int] = Counter()
        self.chances: Counter[float] = Counter()
        self.successes = 0

    def add(self, roll: Roll, theirs: bool) -> None:
        target, low = roll.target or 0, theirs != roll.under
        needed = target - roll.modifier
        passes = max(0, min(20, needed if roll.under else 21 - needed))
        for face in roll.faces or [max(1, min(20, (roll.total or 0) - roll.modifier))]:
            self.faces[21 - face if low else face] += 1
            self.chances[(20 - passes if theirs else passes) / 20] += 1
            self.successes += (face <= needed if roll.under else face >= needed) != theirs

    def run(self) -> Run:
        rolls, twenties = self.faces.total(), self.faces[20]
        total = sum(face * times for face, times in self.faces.items())
        chance = min(
            1.0,
            at_least(twenties, Counter({1 / 20: rolls})) / _TWENTIES,
            _sum_at_least(total, rolls) / _AVERAGE,
            at_least(self.successes, self.chances) / _SUCCESSES,
        )
        rare = chance < IN_QUESTION[self.source]
        verdict = "rare" if rare else "lucky" if chance < UNUSUAL else "ordinary"
        text = f"{counted(rolls, f'{self.source} d20')}: {total / max(1, rolls):.1f} on average, "
        text += f"{counted(twenties, 'natural 20')}, {self.successes:,} good enough."
        if verdict != "ordinary":
            text += f" Honest dice do as well {how_often(chance)}."
        return Run(
            rolls=rolls,
            twenties=twenties,
            average=total / rolls if rolls else None,
            successes=self.successes,
            expected_successes=sum(chance * times for chance, times in self.chances.items()),
            chance=chance,
            verdict=verdict,
            text=text,
        )


class LuckyRolls(Finder):
    """Finds d20s that did too well.

    Only rolls that stand are counted, so second tries show as luck.
    """

    WATCHES = (Roll, Started, Ended)
    SEES_UNDONE = True

    def __init__(self, so_far: SoFar) -> None:
        super().__init__(so_far)
        self.generated, self.typed = Faces("generated"), Faces("typed")
        self.foes: dict[str, set[str]] = {}  # by stream, the names that they roll under
        self.undone_typed: set[tuple[int, ...]] = set()  # they stay typed if they are reused

    def see(self, moment: Moment) -> tuple[()]:
        for entry in moment.entries:
            if type(fact := entry.fact) is Roll:
                if fact.sides == 20 and fact.target is not None and not fact.expression:
                    self._roll(entry, fact)
            elif type(fact) is Started:
                foes = ((f.name, f.group) for f in fact.fighters if f.side is Side.FOES)
                self.foes[entry.stream] = {Side.FOES.roller, *chain.from_iterable(foes)}
            elif type(fact) is Ended and not entry.undone:
                self.foes.pop(entry.stream, None)
        return ()

    def _roll(self, entry: Entry, roll: Roll) -> None:
        reused = roll.origin.source is Source.REUSED and roll.faces in self.undone_typed
        typed = reused or on_trust(roll)
        if entry.undone:
            self.undone_typed |= {roll.faces} if typed else set()
        elif self.so_far.filters.admit(entry, roll):
            theirs = not roll.check and roll.who in self.foes.get(entry.stream, ())
            faces = self.typed if typed else self.generated
            faces.add(roll, theirs)
            faces.last = [entry]

    def close(self) -> Iterator[Liberty]:
        for faces in (self.typed, self.generated):
            if (run := faces.run())["verdict"] == "rare":
                yield Liberty(faces.last[0], "luck", run["text"], weight=0.5)

    def report(self) -> RollsReport:
        generated, typed = self.generated.run(), self.typed.run()
        return RollsReport(
            chance=min(generated["chance"], typed["chance"]),
            text="\n".join(run["text"] for run in (generated, typed) if run["rolls"]),
            generated=generated,
            typed=typed,
        )


def _sum_at_least(total: int, dice: int) -> float:
    if dice > _MOST_EXACT:
        return erfc((total - 0.5 - 10.5 * dice) / sqrt(2 * 33.25 * dice)) / 2
    spread = [1.0]  # from the least sum up
    for _ in range(dice):
        spread = [sum(spread[max(0, at - 19) : at + 1]) / 20 for at in range(len(spread) + 19)]
    return sum(spread[max(0, total - dice) :])
