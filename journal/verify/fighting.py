"""What must follow from a cause in a fight."""

from typing import TYPE_CHECKING

from tarry.journal.dice import seals
from tarry.journal.entries import ENCOUNTER, Entry, number_of
from tarry.journal.verify.faults import by_hand, require
from tarry.journal.verify.terms import check_terms
from tarry.rules.characters.facts import SheetChanged
from tarry.rules.combat import referee
from tarry.rules.combat.facts import Ended, Move, Started
from tarry.rules.dice.facts import Seal, SealLost
from tarry.rules.dice.rolls import Roll, Source
from tarry.rules.facts import Fact

if TYPE_CHECKING:
    from tarry.journal.verify.derive import Derivation

_UNREVEALED = "unrevealed"  # stands for the secret in a step that only reuses faces


def start(step: "Derivation", entry: Entry, fact: Started) -> list[Fact]:
    examiner, terms = step.examiner, fact.terms
    require(entry.encounter == examiner.views.next_encounter(), "starts an encounter twice")
    numbers = [fighter.sheet.number for fighter in fact.fighters if fighter.sheet]
    for number in numbers:
        require(not examiner.life(number).encounter, "puts a character in two fights at once")
    step.unsealed = entry.stream if terms.sealed else None
    if terms.pursues:
        from tarry.rules.combat.battle.pursuit import pursuit

        stream = f"{ENCOUNTER}{terms.pursues}"
        require(stream in step.fought, "is a pursuit that nobody chose")
        earlier = examiner.fight(stream, entry.n)
        return referee.start_with(*pursuit(earlier, terms.pursues, step.sheet))
    check_terms(terms, examiner.world, examiner.journal)
    sheets = list(map(step.sheet, numbers))
    for copied, sheet in zip(referee.begin(fact).sheets(), sheets, strict=True):
        require(copied == sheet, f"gives {sheet.name} another sheet than their own")
    step.roller.unsealed = terms.sealed
    return referee.start(terms, sheets, step.roller)


def in_fight(step: "Derivation", entry: Entry) -> list[Fact]:
    fact, seal = entry.fact, step.examiner.seals.get(entry.stream)
    fight = step.examiner.fight(entry.stream, entry.n)._replace(revision=entry.revision)
    if isinstance(fact, Seal):
        require(step.unsealed == entry.stream, "replaces a seal that was never opened")
        step.unsealed = None
        return [fact]
    if isinstance(fact, SealLost):
        require(fact.seal == seal, "loses a seal that is not the current one")
        step.roller.unseal = None
        return [fact]
    ends = [e.fact for e in step.entries if isinstance(e.fact, Ended) and e.fact.abandoned]
    if ends or isinstance(fact, Move | Roll):
        if seal and not step.roller.secret:
            step.roller.unseal = lambda: _secret(step, seal)
        if ends:
            derived = referee.abandon(fight, ends[0].words, step.roller)
        else:
            move = fact if isinstance(fact, Move) else Move("next")
            derived = referee.decide(fight, move, step.roller)
        step.unsealed = entry.stream if step.roller.k else step.unsealed
        return derived
    require(not fight.ended, "changes a fight that is over")
    if isinstance(fact, SheetChanged):
        old = {sheet.number: sheet for sheet in fight.sheets()}[fact.sheet.number]
    else:
        by_name = {sheet.name: sheet for sheet in fight.sheets()}
        require(getattr(fact, "who", None) in by_name, "follows from no choice or roll")
        old = by_name[getattr(fact, "who", "")]
    return referee.by_hand(fight, by_hand(old, fact, step.rolls), step.roller)


def _secret(step: "Derivation", seal: str) -> str | None:
    secret = next((roll.origin.secret for roll in step.rolls if roll.origin.secret), None)
    if secret is None:
        reused = [r.origin.source is Source.REUSED and not r.origin.fresh for r in step.rolls]
        require(all(reused), "rolls ordinary dice in a sealed fight")
        return _UNREVEALED
    word = step.roller.rolling.word or ""
    require(seals.seal_of(secret) == seal, "reveals a secret that does not match its seal")
    require(word == seals.as_word(word), "has a word that is not in its plain form")
    return secret


def compare_sheets(step: "Derivation") -> None:
    for stream in step.fought:
        fight = step.examiner.fight(stream, step.entries[-1].n)
        sequel = stream != list(step.fought)[-1]
        for sheet in () if sequel else fight.sheets():
            due = (sheet, None if fight.ended else number_of(stream, ENCOUNTER))
            same = step.examiner.life(sheet.number) == due
            require(same, f"leaves {sheet.name}'s sheet other than the encounter has it")
