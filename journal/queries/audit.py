"""Turning what a GM types into the filters of an audit."""

import re

from tarry.journal.queries import finding
from tarry.journal.queries.dates import read_date
from tarry.journal.queries.history import History
from tarry.journal.record import receipts
from tarry.journal.record.journal import Journal
from tarry.journal.store.chain import is_a_receipt, read_receipt
from tarry.journal.verification.audit.rolls import Filters
from tarry.rules.characters.facts import Created, SheetChanged
from tarry.rules.dice.rolls import Roll, Source
from tarry.rules.names import pick
from tarry.rules.refusal import Refusal
from tarry.rules.typed import fold, one_of
from tarry.rules.wording import brief


def filters_of(
    journal: Journal,
    who: str | None,
    source: str | None,
    die: str | None,
    since: str | None,
    until: str | None,
    encounter: str | None,
) -> Filters:
    receipt = since if since and is_a_receipt(since) else None
    filters = Filters(
        source=None if source is None else one_of(source, Source, "The source"),
        die=None if die is None else _die(die),
        since=None if since is None or receipt else read_date(since),
        until=None if until is None else read_date(until, end=True),
        encounter=None if encounter is None else finding.encounter(journal, encounter).number,
        receipt=receipt,
        after_step=_last_step_of(journal, receipt) if receipt else 0,
    )
    return filters if who is None else filters._replace(who=_names(History(journal), who))


def _last_step_of(journal: Journal, receipt: str) -> int:
    """For another copy's receipt, the last that the two shared, so that nothing later is missed."""
    step, shared = read_receipt(receipt)[0], receipts.last_shared(journal, receipt)
    return step if shared is None else journal.entries.step_at(shared)


def _die(text: str) -> str:
    if not (found := re.fullmatch(r"(?:1?d)? ?([1-9][0-9]{0,6}|%|f)", fold(text))):
        raise Refusal("bad_dice", f'"{brief(text)}" is not a die, like d20.')
    return "d" + {"%": "100", "f": "F"}.get(found[1], found[1])


def _names(history: History, query: str) -> tuple[str, ...]:
    """Anyone who has rolled will do, and a character keeps the rolls made under an old name."""
    bearers: dict[str, int | None] = {}
    for entry in history.entries():
        if isinstance(entry.fact, Created | SheetChanged):
            bearers[entry.fact.sheet.name] = entry.fact.sheet.number
        elif isinstance(entry.fact, Roll):
            bearers.setdefault(entry.fact.who, None)
    name = pick(query, bearers, "roller")
    number = bearers[name]
    return (fold(name), *(fold(other) for other in bearers if number and bearers[other] == number))
