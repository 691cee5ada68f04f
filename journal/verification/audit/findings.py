"""An observer that counts the dice and notes what was done by hand, whomever it helped."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from operator import attrgetter
from typing import Any

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.narration import sentence
from tarry.journal.verification.audit.evidence import beyond_the_die
from tarry.journal.verification.audit.fairness import Histogram, Tally
from tarry.journal.verification.audit.rolls import Filters
from tarry.journal.verification.audit.spilling import SpillingList
from tarry.rules.characters.facts import Cause, Damage, Healing, SheetChanged
from tarry.rules.characters.sheet import Sheet
from tarry.rules.combat.facts import Ended, HouseRuleSet, Move, Started
from tarry.rules.combat.moves.attempt import sheet_modifier
from tarry.rules.combat.moveset import Author
from tarry.rules.combat.referee import AnyFight
from tarry.rules.dice.facts import SealLost
from tarry.rules.dice.rolls import Roll, Source, die_name
from tarry.rules.facts import Fact
from tarry.rules.wording import brief

NEWEST = 50  # of each kind, in the JSON; the count goes on
_NOTABLE: dict[type[Fact], Callable[[Any], object]] = {
    Move: lambda move: move.modifier is not None,
    Damage: attrgetter("by_hand"),
    Healing: attrgetter("by_hand"),
    SheetChanged: lambda change: change.cause is Cause.EDIT,
    Ended: attrgetter("abandoned"),
    Started: lambda start: start.terms.moves and start.terms.moves.author is Author.USER,
    HouseRuleSet: bool,
    SealLost: bool,
}
KINDS = {
    "undone": "Steps undone",
    "retried": "Rolls undone and tried again",
    "modifier": "Modifiers that differ from the sheet",
    "healed": "Healing and harm by hand",
    "edited": "Sheets edited by hand",
    "abandoned": "Fights abandoned",
    "house": "House rules changed",
    "moves": "Fights with home-made moves",
    "lost": "Secrets lost",
}


def _declared(step: list[Entry], fight: AnyFight | None) -> int | None:
    """The modifier of the move that a step rolls, which an earlier step may have declared."""
    if isinstance(step[0].fact, Move):
        return step[0].fact.modifier
    move: Move | None = getattr(fight.progress, "unrolled", None) if fight else None
    return move.modifier if move else None


class Findings:
    def __init__(self, filters: Filters, resources: ExitStack, *, rolls: bool) -> None:
        """With `rolls`, it keeps each one that the filters admit."""
        self.filters = filters
        self.sources: Counter[str] = Counter()
        self.counts: Counter[str] = Counter()
        self.noted = {kind: SpillingList[tuple[int, str]](resources) for kind in KINDS}
        self.tallies: dict[tuple[str, str], Tally] = {}
        self._rolls = SpillingList[tuple[Entry, str]](resources) if rolls else None

    def see(self, moment: Moment) -> None:
        in_scope = self.filters.in_scope
        if moment.entries[0].undone:
            for entry in [e for e in moment.entries if not e.echo and in_scope(e)][:1]:
                self._note("undone", entry)
        for entry in moment.entries:
            fact = entry.fact
            if type(fact) is Roll:
                if self.filters.admit(entry, fact):
                    self._roll(entry, fact, moment)
            elif (notable := _NOTABLE.get(type(fact))) and notable(fact) and in_scope(entry):
                self._other(entry, getattr(moment.before[entry.stream], "fight", None))

    def newest(self, kind: str) -> list[tuple[int, str]]:
        return list(deque(self.noted[kind], NEWEST))

    def histograms(self) -> list[Histogram]:
        tallies = sorted(self.tallies.values(), key=lambda tally: (-tally.sides, tally.source))
        return [tally.histogram() for tally in tallies]

    def rolls(self) -> Iterator[tuple[Entry, str]]:
        """Each with its encounter's title."""
        return iter(self._rolls or ())

    def _note(self, kind: str, entry: Entry, text: str = "") -> None:
        self.counts[kind] += 1
        undone = " (undone)" if entry.undone and kind != "undone" else ""
        self.noted[kind].append((entry.n, brief(text or sentence(entry.fact), 300) + undone))

    def _roll(self, entry: Entry, roll: Roll, moment: Moment) -> None:
        if self._rolls is not None:
            fight = getattr(moment.after.get(entry.n) or moment.state(entry.stream), "fight", None)
            self._rolls.append((entry, fight.terms.title if fight else ""))
        source = roll.origin.source
        self.sources[source] += 1
        if roll.origin.instead_of:
            self._note("retried", entry)
        if source is Source.REPORTED and (total := roll.total) is not None:
            before = getattr(moment.before[entry.stream], "fight", None)
            modifier = None if roll.check else _declared(moment.entries, before)
            declared = roll.modifier if modifier is None else modifier
            if roll.modifier != declared or not 1 <= total - declared <= 20:
                self._note("modifier", entry, beyond_the_die(roll, declared))
        if source in (Source.REUSED, Source.REPORTED):
            return  # the first are counted already; the second are asked for only when extreme
        for pool in roll.pools():
            die = die_name(pool.sides, pool.lowest)
            if pool.faces and self.filters.die in (None, die):
                if (die, source) not in self.tallies:
                    self.tallies[die, source] = Tally(die, source, pool.sides, pool.lowest)
                self.tallies[die, source].add(pool.faces)

    def _other(self, entry: Entry, fight: AnyFight | None) -> None:
        concern = self.filters.concern
        match fact := entry.fact:
            case Move() if concern(fact.who):
                self._modifier(entry, fact, fight.sheets() if fight else [])
            case Damage() | Healing() if concern(fact.who):
                self._note("healed", entry)
            case SheetChanged() if concern(fact.sheet.name):
                self._note("edited", entry)
            case Ended():
                self._note("abandoned", entry, f"Encounter {entry.encounter}. {sentence(fact)}")
            case Started():
                self._note("moves", entry)
            case HouseRuleSet():
                self._note("house", entry)
            case SealLost():
                self._note("lost", entry)

    def _modifier(self, entry: Entry, move: Move, sheets: list[Sheet]) -> None:
        for sheet in sheets:
            usual = sheet_modifier(sheet, move)
            if sheet.name == move.who and usual != move.modifier:
                made = f"{move.who} made {move.move.capitalize()} at {move.modifier:+}"
                self._note("modifier", entry, f"{made}; the sheet says {usual:+}.")
