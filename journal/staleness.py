"""Whether a seat's request is stale: what it acts on has changed since the receipt that it expects.

Other people play meanwhile, and the GM writes in secret, and neither is any concern of the request.
"""

from collections.abc import Iterable, Iterator

from tarry.journal.domain.events import incidental
from tarry.journal.domain.ids import CHARACTER, ENCOUNTER, kind_of, stream_of
from tarry.journal.queries import history
from tarry.journal.record import receipts
from tarry.journal.record.journal import Journal
from tarry.rules.combat.facts import Ordered
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Fact, Undo
from tarry.rules.solo.facts import Tracked
from tarry.rules.story.facts import Check, CheckCancelled, Counted

Subject = tuple[str, str]  # a stream or a kind of thing, and whose; nobody's stands for everyone's
CHECKS = "checks"


def acted_on(journal: Journal, stream: str, fact: Fact) -> Iterator[Subject]:
    match fact:
        case Undo(echo=False):
            for entry in journal.entries.of_step(fact.step):
                yield from acted_on(journal, entry.stream, entry.fact)
        case Ordered():
            yield stream, fact.who
        case Check() | Roll(check=True) | CheckCancelled():
            yield CHECKS, fact.who
        case Counted() | Tracked():
            yield from [(stream_of(CHARACTER, fact.character), "")] if fact.character else ()
        case _ if kind_of(stream) in (ENCOUNTER, CHARACTER):
            yield from () if incidental(fact) or type(fact) is Undo else [(stream, "")]


def has_changed(journal: Journal, receipt: str, subjects: Iterable[Subject]) -> bool:
    """A receipt that is not this journal's is stale, whatever the request."""
    if (since := receipts.event_of(journal.store, receipt)) is None:
        return True
    ours = set(subjects)
    later = history.since(journal, since).scan if ours and since < journal.head.n else None
    return any(
        what == other and (who == whose or not who or not whose)
        for entry in (later.read(later.rows()) if later else ())
        if not entry.unseen
        for what, who in acted_on(journal, entry.stream, entry.fact)
        for other, whose in ours
    )
