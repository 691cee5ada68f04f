"""Levels, experience and treasure, set against what was overcome."""

from collections import Counter
from collections.abc import Iterator
from typing import TypedDict

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit import earnings
from tarry.journal.verification.audit.earnings import Credit, a_level, a_purse
from tarry.journal.verification.audit.home_made import worth_in
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.so_far import LEVELS, SoFar
from tarry.rules.characters.facts import Cause, Created, SheetChanged
from tarry.rules.characters.levels import XP_FOR_LEVEL
from tarry.rules.characters.sheet import Sheet
from tarry.rules.combat.facts import Outcome
from tarry.rules.combat.referee import AnyFight
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.rolls import Roll
from tarry.rules.solo.facts import Tracked
from tarry.rules.story.counts import as_counted
from tarry.rules.story.facts import THREAD, CardChanged, Check, Counted, LogImported, SceneOpened
from tarry.rules.wording import counted, listed

TREASURE, EXPERIENCE = "treasure", "experience"
_UNITS = {TREASURE: "gold", EXPERIENCE: "XP"}
_A_TRIFLE = 50  # a fight worth less than this part of a level is no milestone


class Earned(TypedDict):
    fights: int  # won
    worth: int  # of the foes in them, in experience
    levels: int
    experience: int
    treasure: int  # in gold pieces
    verdict: str  # earned or unearned
    text: str


class Career:
    def __init__(self, sheet: Sheet, step: int) -> None:
        self.level, self.made = sheet.level, step
        self.levels = Credit(1)
        self.experience = Credit(XP_FOR_LEVEL[min(max(1, sheet.level), len(XP_FOR_LEVEL) - 1)])
        self.since_a_level: float | None = None  # what has been earned since the last, in levels


class Rewards(Finder):
    """Gains that outrun the deeds, one after another, are one question."""

    WATCHES = (Outcome, Created, SheetChanged, Counted, Tracked, CardChanged, SceneOpened, Check)

    def __init__(self, so_far: SoFar) -> None:
        super().__init__(so_far)
        self.careers: dict[int, Career] = {}
        self.level = 1  # the highest
        self.treasure, self.experience = Credit(a_purse(1)), Credit(a_level(1))
        self.totals: Counter[str] = Counter()  # of the part that is audited
        self.runs: dict[str, list[tuple[Entry, float]]] = {}  # of gains since the last deed
        self.lost: tuple[int, float] = 0, 0  # the step that last gave up money, and how much

    def see(self, moment: Moment) -> Iterator[Liberty]:
        brought = Created in moment.kinds or LogImported in moment.kinds
        for entry in moment.entries:
            kind, fact = type(entry.fact), entry.fact
            if kind is Roll:
                if type(fact) is Roll and fact.check and fact.success and (fact.target or 0) >= 10:
                    yield from self._deed(earnings.A_CHECK)
            elif type(fact) is SheetChanged:
                career = self.careers.get(fact.sheet.number)
                if career and fact.sheet.level != career.level:
                    yield from self._levelled(entry, fact, career)
            elif type(fact) is Outcome and fact.winner == Side.PARTY:
                yield from self._won(entry, moment.state(entry.stream).fight)
            elif type(fact) is Created:
                self.careers[fact.sheet.number] = Career(fact.sheet, entry.step)
                self._rises_to(fact.sheet.level)
            elif isinstance(fact, Counted | Tracked) and not brought:
                self._counted(entry, as_counted(fact))
            elif kind is SceneOpened:
                yield from self._deed(earnings.A_SCENE)
            elif type(fact) is CardChanged and fact.kind == THREAD and fact.closed:
                yield from self._deed(earnings.A_THREAD)

    def close(self) -> Iterator[Liberty]:
        for kind, run in self.runs.items():
            if over := [entry for entry, _ in run if entry.n in self.so_far.unearned]:
                gained = f"{sum(gain for _, gain in run):,.0f} {_UNITS[kind]}"
                text = f"{gained} was gained{f' in {len(run):,} steps' * (len(run) > 1)}, "
                text += "far more than what had been overcome is worth."
                self._add(over[-1], "unearned", 1)
                yield Liberty(over[-1], kind, text, weight=0.6)
        self.runs = {}

    def progress(self) -> Earned:
        fights, worth, levels, experience, treasure = (
            round(self.totals[key]) for key in ("fights", "worth", LEVELS, EXPERIENCE, TREASURE)
        )
        gains = [counted(levels, "level"), f"{experience:,} XP", f"{treasure:,} gold"]
        gained = listed([gain for gain in gains if not gain.startswith("0 ")] or ["nothing"])
        return Earned(
            fights=fights,
            worth=worth,
            levels=levels,
            experience=experience,
            treasure=treasure,
            verdict="unearned" if self.totals["unearned"] else "earned",
            text=f"Won {counted(fights, 'fight')}, worth {worth:,} XP; gained {gained}.",
        )

    def _add(self, entry: Entry, key: str, amount: float) -> None:
        self.totals[key] += round(amount) * self.so_far.filters.in_scope(entry)

    def _rises_to(self, level: int) -> None:
        if level > self.level:
            self.treasure.left += a_purse(level) - a_purse(self.level)
            self.level = level

    def _won(self, entry: Entry, fight: AnyFight) -> Iterator[Liberty]:
        foes = Counter(f.creature for f in fight.fighters if f.side is Side.FOES)
        bundled = self.so_far.book.bundled
        worth = sum(number * worth_in(fight, foe, bundled) for foe, number in foes.items() if foe)
        self._add(entry, "fights", 1)
        self._add(entry, "worth", worth)
        rated = all(foe and (foe.hd or foe.cr) for foe in foes)
        trifle = foes and rated and worth * _A_TRIFLE < a_level(self.level)
        return self._deed(earnings.A_SCENE if trifle else earnings.A_FIGHT, worth)

    def _deed(self, share: float, worth: int = 0) -> Iterator[Liberty]:
        """It is worth its foes, or its share of a level as a milestone, whichever is more."""
        if self.runs:
            yield from self.close()
        for career in self.careers.values():
            step = a_level(career.level)
            levels = max(share, earnings.TIMES * worth / step)
            career.levels.earn(levels, 1)
            career.experience.earn(levels * step, step)
            if career.since_a_level is not None:
                career.since_a_level += max(share, worth / step)
        self.experience.earn(max(share * a_level(1), earnings.TIMES * worth), a_level(1))
        purse = a_purse(self.level)
        self.treasure.earn(max(share * purse, earnings.TIMES * worth), purse)

    def _levelled(self, entry: Entry, change: SheetChanged, career: Career) -> Iterator[Liberty]:
        sheet = change.sheet
        gained, was, career.level = sheet.level - career.level, career.level, sheet.level
        if gained < 0:
            career.levels.left -= gained
            career.since_a_level = None
            self._add(entry, LEVELS, gained)
            return
        self._rises_to(sheet.level)
        unplayed = career.made >= self.so_far.rolled and career.since_a_level is None
        if unplayed and change.cause is Cause.EDIT:  # it is the level that they begin at
            self.careers[sheet.number] = Career(sheet, career.made)
            self.careers[sheet.number].since_a_level = 0
            return
        self.so_far.tally[LEVELS] += gained
        self._add(entry, LEVELS, gained)
        in_a_row = career.since_a_level is not None and career.since_a_level < earnings.A_CHECK
        covered = career.levels.covers(gained) and not (in_a_row and career.levels.left < 1)
        career.since_a_level = 0
        if not covered:
            why = "nothing overcome since the last level" if in_a_row else "too little overcome"
            self._add(entry, "unearned", 1)
            text = f"{sheet.name} rose from level {was} to {sheet.level}, with {why}."
            yield Liberty(entry, "level", text, (sheet.name,), weight=0.6)

    def _counted(self, entry: Entry, count: Counted) -> None:
        gain: float = earnings.in_gold(count)
        if gain:
            kind, credits = TREASURE, [self.treasure]
            handed_over = self.lost[1] if self.lost[0] >= entry.step - 1 else 0
            self.lost = entry.step, max(0, -gain)
            gain -= min(gain, handed_over) if gain > 0 else 0
        elif earnings.is_experience(count):
            theirs = [c for n, c in self.careers.items() if count.character in (n, None)]
            kind, credits = EXPERIENCE, [c.experience for c in theirs] or [self.experience]
            gain = count.change
        else:
            return
        run = self.runs.setdefault(kind, [])
        if gain > 0:
            self._add(entry, kind, gain)
            run.append((entry, gain))
            if not sum(credit.covers(gain) for credit in credits):  # each is drawn on
                self.so_far.unearned.add(entry.n)
        elif run and run[-1][0].step == entry.step - 1 and run[-1][0].n in self.so_far.unearned:
            self._mistyped(run, gain, kind)

    def _mistyped(self, run: list[tuple[Entry, float]], loss: float, kind: str) -> None:
        """A gain that is at once cut to a fifth or less was a slip of the finger."""
        entry, gain = run[-1]
        if gain + loss <= gain / 5:
            self.so_far.unearned.discard(entry.n)
            self._add(entry, kind, max(loss, -gain))
            run[-1] = entry, max(0, gain + loss)
