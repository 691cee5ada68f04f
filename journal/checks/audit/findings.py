"""An observer that counts the dice and notes whatever deserves a second look."""

from collections import Counter

from tarry.journal.checks.audit.fairness import Tally
from tarry.journal.checks.audit.rolls import Filters
from tarry.journal.domain.entry import Damaged, Entry
from tarry.journal.domain.replay import Moment, Replay
from tarry.journal.narration import sentence
from tarry.rules.characters.facts import Cause, Damage, Healing, SheetChanged
from tarry.rules.characters.sheet import Sheet
from tarry.rules.combat.facts import Ended, HouseRuleSet, Move, Started, Terms
from tarry.rules.combat.moveset import Author, MoveSet
from tarry.rules.combat.referee import AnyFight
from tarry.rules.dice.facts import SealLost
from tarry.rules.dice.rolls import Roll, Source, die_name
from tarry.rules.typed import brief

KEPT = 50  # of each kind; the count goes on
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
    move = (
        step[0].fact
        if isinstance(step[0].fact, Move)
        else fight and getattr(fight.progress, "unrolled", None)
    )
    return move.modifier if move else None


class Findings:
    def __init__(self, filters: Filters) -> None:
        self.filters = filters
        self.sources: Counter[str] = Counter()
        self.counts: Counter[str] = Counter()
        self.examples: dict[str, list[tuple[int, str]]] = {}  # the newest of each kind
        self.tallies: dict[tuple[str, str], Tally] = {}

    def fault(self, fault: Damaged) -> None:
        """`verify` names it."""

    def see(self, moment: Moment, replay: Replay) -> None:
        entries = [e for e in moment.entries if not e.echo and self.filters.in_scope(e)]
        if entries and entries[0].undone:
            self._note("undone", entries[0])
        for entry in entries:
            fight = moment.before[entry.stream].fight if entry.encounter else None
            if isinstance(entry.fact, Roll):
                self._roll(entry, entry.fact, _declared(entries, fight))
            else:
                self._other(entry, fight)

    def _note(self, kind: str, entry: Entry, text: str = "") -> None:
        self.counts[kind] += 1
        examples = self.examples.setdefault(kind, [])
        said = brief(text or sentence(entry.fact), 300) + (
            " (undone)" if entry.undone and kind != "undone" else ""
        )
        examples.append((entry.n, said))
        del examples[:-KEPT]

    def _roll(self, entry: Entry, roll: Roll, modifier: int | None) -> None:
        if not self.filters.admit(entry, roll):
            return
        source = roll.origin.source
        self.sources[source] += 1
        if roll.origin.instead_of:
            self._note("retried", entry)
        if source is Source.REPORTED and (total := roll.total) is not None:
            declared = roll.modifier if modifier is None else modifier
            if roll.modifier != declared or not 1 <= total - declared <= 20:
                told = f"{roll.who} reported {total}, which that die at {declared:+} cannot give."
                self._note("modifier", entry, told)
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
            case Move() if fact.modifier is not None and concern(fact.who):
                self._modifier(entry, fact, fight.sheets() if fight else [])
            case Damage() | Healing() if fact.by_hand:
                if concern(fact.who):
                    self._note("healed", entry)
            case SheetChanged(cause=Cause.EDIT) if concern(fact.sheet.name):
                self._note("edited", entry)
            case Ended(abandoned=True):
                self._note("abandoned", entry, f"Encounter {entry.encounter}. {sentence(fact)}")
            case Started(terms=Terms(moves=MoveSet(author=Author.USER))):
                self._note("moves", entry)
            case HouseRuleSet():
                self._note("house", entry)
            case SealLost():
                self._note("lost", entry)

    def _modifier(self, entry: Entry, move: Move, sheets: list[Sheet]) -> None:
        for sheet in sheets:
            named = [a.modifier for a in sheet.attacks if a.name == move.attack]
            usual = next((m for m in named if m is not None), sheet.modifiers.get(move.move, 0))
            if sheet.name == move.who and usual != move.modifier:
                made = f"{move.who} made {move.move.capitalize()} at {move.modifier:+}"
                self._note("modifier", entry, f"{made}; the sheet says {usual:+}.")
