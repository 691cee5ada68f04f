"""How many fights were won, beside how many the opening odds would have given."""

from collections import Counter
from typing import NamedTuple, TypedDict

from tarry.journal.domain.entry import NONSENSE, Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.chance import UNUSUAL, at_least, how_often
from tarry.journal.verification.audit.evidence import names, on_trust, opening
from tarry.journal.verification.audit.finders.lucky_rolls import RollsReport
from tarry.journal.verification.audit.rolls import Filters
from tarry.journal.verification.audit.weighing import WinChances
from tarry.rules.combat.facts import Ended, Move, Outcome, Started
from tarry.rules.combat.referee import AnyFight
from tarry.rules.combat.skirmish.state import ROUND
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.rolls import Roll
from tarry.rules.refusal import Refusal
from tarry.rules.wording import counted

RARE = 0.01


class Streak(TypedDict):
    fights: int
    wins: int
    expected_wins: float
    chance: float  # that honest dice win at least as many
    verdict: str  # ordinary, unlucky, lucky or rare
    text: str


class LuckReport(TypedDict):
    fights: int
    wins: int
    expected_wins: float
    too_large: int  # fights left out, as they are past the odds' limits
    text: str
    generated: Streak
    typed: Streak
    rolls: RollsReport


class Underway(NamedTuple):
    opening: AnyFight
    typed: bool = False
    ordered: bool = False  # a skirmish's odds are for the default orders


class Results:
    def __init__(self) -> None:
        self.fights = self.wins = 0
        self.expected = 0.0
        self.judged: Counter[float] = Counter()  # the opening odds of those with no orders
        self.judged_wins = 0

    def add(self, chance: float, won: bool, ordered: bool) -> None:
        self.fights, self.wins = self.fights + 1, self.wins + won
        self.expected += chance
        if not ordered:
            self.judged[chance] += 1
            self.judged_wins += won

    def run(self) -> Streak:
        as_many = at_least(self.judged_wins, self.judged)
        as_few = 1 - at_least(self.judged_wins + 1, self.judged)
        verdict, words = "ordinary", "Nothing unusual."
        if as_many < UNUSUAL:
            verdict = "rare" if as_many < RARE else "lucky"
            words = f"{verdict.capitalize()}: honest dice do as well {how_often(as_many)}."
        elif as_few < UNUSUAL:
            verdict, words = "unlucky", "Unlucky, or the moves chosen were not the best."
        if ordered := self.fights - self.judged.total():
            words += f" Not judged: {counted(ordered, 'skirmish', 'skirmishes')} with orders."
        return Streak(
            fights=self.fights,
            wins=self.wins,
            expected_wins=self.expected,
            chance=as_many,
            verdict=verdict,
            text=f"{_tally(self.fights, self.wins, self.expected)} {words}",
        )


class Luck:
    def __init__(self, filters: Filters, chances: WinChances) -> None:
        self.filters, self.chances = filters, chances
        self.underway: dict[str, Underway] = {}
        self.generated, self.typed, self.too_large = Results(), Results(), 0

    def see(self, moment: Moment) -> None:
        for entry in () if moment.entries[0].aside else moment.entries:
            fact, stream = entry.fact, entry.stream
            if type(fact) is Started:
                if not entry.undone:
                    self.underway[stream] = Underway(opening(moment, entry, fact))
            elif (fight := self.underway.get(stream)) is None:
                continue
            elif type(fact) is Roll:
                if on_trust(fact) and not (fact.expression or fact.check):
                    self.underway[stream] = fight._replace(typed=True)
            elif entry.undone:
                continue
            elif type(fact) is Move and fact.orders and fact.move == ROUND:
                self.underway[stream] = fight._replace(ordered=True)
            elif type(fact) is Outcome:
                self._decided(entry, self.underway.pop(stream), fact.winner == Side.PARTY)
            elif type(fact) is Ended:
                del self.underway[stream]

    def _decided(self, entry: Entry, fight: Underway, won: bool) -> None:
        theirs = not self.filters.who or any(map(self.filters.concern, names(fight.opening)))
        if not theirs or not self.filters.in_scope(entry):
            return
        try:
            chance = self.chances.win(fight.opening)
        except (Refusal, *NONSENSE):  # a forged start, which `verify` names
            return
        if chance is None:
            self.too_large += 1
        else:
            (self.typed if fight.typed else self.generated).add(chance, won, fight.ordered)

    def report(self, rolls: RollsReport) -> LuckReport:
        generated, typed = self.generated.run(), self.typed.run()
        runs = {"Generated": generated, "Typed": typed}
        said = [f"{name} dice: {run['text']}" for name, run in runs.items() if run["fights"]]
        if self.too_large:
            said.append(f"Left out: {counted(self.too_large, 'fight')} too large for exact odds.")
        return LuckReport(
            fights=generated["fights"] + typed["fights"],
            wins=generated["wins"] + typed["wins"],
            expected_wins=generated["expected_wins"] + typed["expected_wins"],
            too_large=self.too_large,
            text="\n".join(said) or "No fight has been decided.",
            generated=generated,
            typed=typed,
            rolls=rolls,
        )


def _tally(fights: int, wins: int, expected: float) -> str:
    return f"won {wins:,} of {counted(fights, 'fight')}, with {expected:,.1f} expected."
