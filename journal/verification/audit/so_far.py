"""What every finder may know of the play before the step that it is looking at."""

import re
from collections import Counter

from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.by_the_book import BookMonsters
from tarry.journal.verification.audit.evidence import on_trust
from tarry.journal.verification.audit.rolls import Filters
from tarry.journal.verification.audit.weighing import WinChances
from tarry.rules.characters.facts import Created, Damage, SpellCast
from tarry.rules.characters.sheet import Sheet
from tarry.rules.combat.facts import Started
from tarry.rules.creatures.facts import Monsters
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Fact
from tarry.rules.solo.facts import Note
from tarry.rules.story.facts import CLOCK, GEAR, Counted

ROLLS, TYPED, CHECKS, FIGHTS, LEVELS = "rolls", "typed", "checks", "fights", "levels"
_TIME = re.compile(r"\b(hours?|minutes?|later|waits?|night|morning|dawn|days?)\b", re.IGNORECASE)
_A_SENTENCE = 5  # words
JUST_BEFORE = 3  # steps


class SoFar:
    """Each of its steps is the newest of its kind that stands, or 0."""

    def __init__(self, filters: Filters, chances: WinChances) -> None:
        self.filters, self.chances, self.book = filters, chances, BookMonsters()
        self.tally: Counter[str] = Counter()
        self.rolled = self.passed = self.fought = 0
        self.paid = 0  # the story went on, or something was given up
        self.unearned: set[int] = set()  # gains of treasure or experience, by event
        self._characters: list[str] = []  # their streams

    def sheets(self, moment: Moment) -> list[Sheet]:
        """Of everyone who was made before this step, oldest first, as it leaves them."""
        return [sheet for one in self._characters if (sheet := moment.state(one).sheet)]

    def see(self, moment: Moment) -> None:
        if (first := moment.entries[0]).undone or first.aside:
            return
        for entry in moment.entries:
            if type(fact := entry.fact) is Roll:
                if self.rolled != entry.step:
                    self.rolled = entry.step
                    self.tally[ROLLS] += 1
                    self.tally[TYPED] += on_trust(fact)
                if fact.check:
                    self.tally[CHECKS] += 1
                    self.passed = entry.step if fact.success else self.passed
            elif type(fact) is Started:
                self.fought = entry.step
                self.tally[FIGHTS] += 1
            elif type(fact) is Created:
                self._characters.append(entry.stream)
            elif type(fact) is Monsters:
                self.book.add(fact.creatures)
            elif type(fact) in _MAY_PAY and _pays(fact):
                self.paid = entry.step


_MAY_PAY = frozenset([Note, Damage, Counted, SpellCast])


def _pays(fact: Fact) -> bool:
    match fact:
        case Note(text):
            told = text.count(" ") + 1 >= _A_SENTENCE or _TIME.search(text)
            return bool(told) and not fact.amends
        case Damage():
            return fact.by_hand
        case Counted(kind, _, change):
            return (kind == CLOCK and change > 0) or (kind == GEAR and change < 0)
    return True
