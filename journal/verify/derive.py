"""Running the rules again on one step's recorded choices and faces."""

from typing import TYPE_CHECKING

from tarry.journal.dice.roller import Roller, Rolling
from tarry.journal.entries import CAMPAIGN, CHARACTER, Damaged, Entry, number_of
from tarry.journal.narration import sentence
from tarry.journal.verify import fighting, outside
from tarry.journal.verify.faults import Unsound, require
from tarry.rules.characters.facts import Damage, Healing, Rested
from tarry.rules.characters.sheet import Sheet
from tarry.rules.combat.facts import Outcome, Started, Targets
from tarry.rules.dice.rolls import Ask, Roll, Source
from tarry.rules.facts import Fact
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import Note
from tarry.rules.typed import brief

if TYPE_CHECKING:
    from tarry.journal.verify.steps import Examiner

# What a forged fact can make the rules or the aggregates raise.
_NONSENSE = (LookupError, ValueError, TypeError, AttributeError, ArithmeticError)


class Derivation:
    """Each cause in the step is put to the rules, and what they give must be what follows it."""

    def __init__(self, examiner: "Examiner", entries: list[Entry]) -> None:
        self.examiner, self.entries = examiner, entries
        self.at = 0
        self.rolls = [entry.fact for entry in entries if isinstance(entry.fact, Roll)]
        self.faces = tuple(face for roll in self.rolls for face in roll.faces)
        self.roller = Roller(self._rolling(), examiner.views, self._recorded)
        self.rest: Rested | None = None
        self.fought: dict[str, None] = {}
        self.unsealed: str | None = None  # the stream whose seal was opened and not yet replaced

    def _rolling(self) -> Rolling:
        """How the step must have asked for its dice, to get the sources that it records."""
        sources = {roll.origin.source for roll in self.rolls}
        if Source.REPORTED in sources:
            return Rolling(self.faces or None, self.rolls[0].total)
        if Source.TYPED in sources:
            return Rolling(self.faces)
        word = next((roll.origin.word for roll in self.rolls if roll.origin.word), None)
        return Rolling(reroll=any(roll.origin.instead_of for roll in self.rolls), word=word)

    def _recorded(self, ask: Ask, position: int) -> int:
        require(position < len(self.faces), f"lacks a {ask.die} for {ask.who}")
        return self.faces[position]

    def _check_faces(self) -> None:
        for entry in self.entries:
            for pool in entry.fact.pools() if isinstance(entry.fact, Roll) else ():
                for face in pool.faces:
                    if not 0 <= face - pool.lowest < pool.sides:
                        raise Damaged(entry.n, f"has a d{pool.sides} that shows {face}", "rules")

    def run(self) -> Damaged | None:
        self._check_faces()
        try:
            while self.at < len(self.entries):
                self._match(self._derive(self.entries[self.at]))
            self.at -= 1
            require(self.unsealed is None, "ends a sealed roll, and no new seal follows")
            fighting.compare_sheets(self)
            return None
        except Unsound as error:
            fault = str(error)
        except Refusal as refusal:
            fault = f"is a step that the rules refuse: {refusal.message.rstrip('.')}"
        except _NONSENSE:
            fault = "does not fit the events before it"
        bad = Damaged(self.entries[min(self.at, len(self.entries) - 1)].n, fault, "rules")
        try:
            for entry in self.entries[self.at :]:
                self.examiner.apply(entry)
        except _NONSENSE:
            raise bad from None
        return bad

    def _match(self, derived: list[Fact]) -> None:
        stream = self.entries[self.at].stream
        for due in derived:
            entry = self.entries[self.at] if self.at < len(self.entries) else None
            if entry is None or entry.stream != stream:
                self.at -= 1
                raise Unsound(f'should be followed by "{_said(due)}"')
            if type(entry.fact) is not type(due) or _unworded(entry.fact) != _unworded(due):
                said, right = _said(entry.fact), _said(due)
                differs = f'says "{said}", where the rules and dice give "{right}"'
                raise Unsound(differs if said != right else f'differs in detail from "{right}"')
            self.examiner.apply(entry)
            self.at += 1

    def _derive(self, entry: Entry) -> list[Fact]:
        fact = entry.fact
        self.roller.stream = entry.stream
        if number := number_of(entry.stream, CHARACTER):
            return outside.of_character(self, entry, number)
        if isinstance(fact, Note):
            return [fact]
        if isinstance(fact, Roll) and fact.expression:
            return outside.free_roll(self, fact)
        if entry.stream == CAMPAIGN:
            return outside.of_campaign(self, fact)
        self.fought[entry.stream] = None
        if isinstance(fact, Started):
            return fighting.start(self, entry, fact)
        return fighting.in_fight(self, entry)

    def sheet(self, number: int) -> Sheet:
        sheet = self.examiner.life(number).sheet
        if sheet is None:
            raise Unsound("is about a character who was never made")
        return sheet


def _unworded(fact: Fact) -> Fact:
    """Without the explanations, which a later Tarry may word better."""
    match fact:
        case Targets():
            to_hit = tuple(row._replace(who="") for row in fact.to_hit)
            return fact._replace(
                dcs=tuple(dc._replace(reason="") for dc in fact.dcs), to_hit=to_hit
            )
        case Outcome() | Damage() | Healing():
            return fact._replace(why="")
    return fact


def _said(fact: Fact) -> str:
    return brief(sentence(fact).rstrip("."), 200)
