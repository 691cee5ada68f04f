"""Whether what was hidden adds up, and whether what is revealed is what was hidden."""

from contextlib import suppress
from itertools import groupby
from operator import attrgetter
from typing import cast

from tarry.journal.domain.aggregate import Bookkeeping, Triggered
from tarry.journal.domain.entry import NONSENSE, Damaged, Entry
from tarry.journal.domain.hiding import Secret, digest_of_hidden, reveal, unopened
from tarry.journal.domain.ids import HIDDEN
from tarry.journal.store.rows import Store
from tarry.journal.store.secrets import facts_of, with_hidden_facts
from tarry.journal.verification.recheck import Recheck, require
from tarry.journal.verification.recorded import Recorded, sourceless
from tarry.rules import REVISION
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Fact, Revealed
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import Answer, Note
from tarry.rules.story.facts import Check


def with_secrets(step: list[Entry], store: Store) -> list[Entry]:
    """The step as the holder sees it, for the views."""
    if step[0].stream != HIDDEN and step[-1].stream != HIDDEN:
        return step
    entries = list(with_hidden_facts(step, store))
    for n, group in groupby((entry for entry in entries if entry.hidden), attrgetter("n")):
        if not _add_up([entry.fact for entry in group]):
            raise Damaged(n, "hides a roll that does not follow from its faces", "rules")
    return entries


def reveal_again(step: Recheck, revealed: Revealed) -> None:
    kept, secret = step.views.secrets.at(revealed.event), Secret(revealed.salt, revealed.facts)
    require(kept and not kept.revealed_n, "reveals an event that is not hidden")
    same = kept and (kept.digest, kept.at) == (digest_of_hidden(revealed), revealed.at)
    require(same, f"reveals other facts than event {revealed.event} fixed")
    if revealed.digest:
        require(revealed == unopened(revealed), "is closed unopened, and holds facts")
        return step.streams[HIDDEN].record(revealed)
    told = facts_of(secret, revealed.event)
    require(
        _add_up([fact for _, fact in told]), "reveals a roll that does not follow from its faces"
    )
    note = step.holds(Note)
    return reveal(step.streams, revealed, told, note and note.amends)


def _add_up(facts: list[Fact]) -> bool:
    rolls = [fact for fact in facts if isinstance(fact, Roll)]
    if not rolls:
        return True
    place, dice = Bookkeeping.at(HIDDEN, None), Recorded(rolls)
    with suppress(Refusal, *NONSENSE):
        checks = [fact for fact in facts if isinstance(fact, Check)]
        answers = [fact for fact in facts if isinstance(fact, Answer)]
        for check in checks:
            place.check(check, dice)
        for question, odds, _ in answers:
            place.ask(question, odds, dice, REVISION)
        for roll in rolls[len(checks) + 2 * len(answers) :]:
            place.roll(roll.expression, roll.who, roll.purpose, dice)
        due = [cast(Triggered, event).fact for event in place.collect_events()]
        return due == [
            sourceless(fact) for fact in facts if isinstance(fact, Roll | Check | Answer)
        ]
    return False
