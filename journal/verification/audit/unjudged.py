"""What no book can judge, listed so that a GM can: home-made foes, checks' DCs and rewards."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from typing import NamedTuple

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.evidence import opening
from tarry.journal.verification.audit.home_made import home_made
from tarry.journal.verification.audit.so_far import SoFar
from tarry.journal.verification.audit.spilling import SpillingList
from tarry.rules.characters.facts import Created
from tarry.rules.combat.facts import Started
from tarry.rules.solo.facts import Tracked
from tarry.rules.story.counts import as_counted
from tarry.rules.story.facts import GEAR, TRACK, Check, Counted
from tarry.rules.wording import brief, counted

_WATCHED = frozenset([Started, Check, Counted, Tracked, Created])
_NAMED = 2  # foes, in the summary


class Item(NamedTuple):
    """One thing that was not judged. Its fields are the JSON."""

    n: int
    kind: str  # foe, dc, reward or sheet
    text: str


class Unjudged:
    def __init__(self, so_far: SoFar, resources: ExitStack) -> None:
        self._so_far = so_far
        self.items = SpillingList[Item](resources)
        self._counts: Counter[str] = Counter()
        self._foes: dict[str, None] = {}
        self._dcs: set[int] = set()

    def see(self, moment: Moment) -> None:
        first = moment.entries[0]
        if _WATCHED.isdisjoint(moment.kinds) or first.undone or first.aside:
            return
        for entry in moment.entries:
            if type(entry.fact) in _WATCHED and self._so_far.filters.in_scope(entry):
                for kind, text in self._told(entry, moment):
                    self._counts[kind] += 1
                    self.items.append(Item(entry.n, kind, text))

    def _told(self, entry: Entry, moment: Moment) -> Iterator[tuple[str, str]]:
        concern, bundled = self._so_far.filters.concern, self._so_far.book.bundled
        match fact := entry.fact:
            case Started() if not all(bundled.exactly(t.creature.name) for t in fact.terms.troops):
                fight = opening(moment, entry, fact)
                dcs = ", ".join(f"{one.move} DC {one.dc}" for one in fight.targets.dcs if one.dc)
                for foe in home_made(fight, bundled):
                    text = f"{brief(foe.name, 40)} ({foe.figures() or dcs})"
                    if text not in self._foes:
                        self._foes[text] = None
                        yield "foe", text
            case Check() if concern(fact.who) and not (fact.under and fact.ability):
                self._dcs.add(fact.dc)
                yield "dc", f'{fact.who}: "{brief(fact.what)}", DC {fact.dc}'
            case Counted() | Tracked():
                count = as_counted(fact)
                if count.kind in (TRACK, GEAR) and count.change > 0:
                    gain = f"{count.change:+,} {brief(count.name)}"
                    yield "reward", f"{count.who or 'The party'}: {gain}"
            case Created(sheet) if concern(sheet.name):
                yield "sheet", f"{sheet.name} began at level {sheet.level}, with {sheet.max_hp} hp"

    def summary(self) -> str:
        counts, foes = self._counts, list(self._foes)
        more = f" and {len(foes) - _NAMED:,} more" * (len(foes) > _NAMED)
        low, high = min(self._dcs, default=0), max(self._dcs, default=0)
        dcs = f"{low} to {high}" if high > low else low
        parts = {
            "foe": f"the home-made {', '.join(foes[:_NAMED])}{more}",
            "dc": f"the DCs of {counted(counts['dc'], 'check')} ({dcs})",
            "reward": f"where {counted(counts['reward'], 'reward')} came from",
            "sheet": counted(counts["sheet"], "starting sheet"),
        }
        return "; ".join(text for kind, text in parts.items() if counts[kind])
