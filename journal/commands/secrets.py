"""Revealing what was hidden."""

from typing import NamedTuple, cast

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.hiding import Secret, reveal, secret_side
from tarry.journal.domain.ids import HIDDEN
from tarry.journal.projections.secrets import HiddenEvent
from tarry.journal.queries import finding
from tarry.journal.record.concealment import hidden_clocks
from tarry.journal.store.secrets import facts_of, secret_at
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.combat.facts import Prepared
from tarry.rules.facts import Revealed
from tarry.rules.names import listed_briefly, pick
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.solo.facts import Note
from tarry.rules.story.facts import CARD_KINDS, CLOCK, CardChanged, CardSecret
from tarry.rules.typed import as_number, fold, one_of, plain
from tarry.rules.wording import listed


class Reveal(NamedTuple):
    what: str  # an event's number, or the name of a card or a clock
    kind: str | None = None  # of card, or a clock, where two share the name

    def handle(self, work: UnitOfWork) -> None:
        number = self._event_meant(work)
        events = (
            _by_name(work, self.what, self.kind) if number is None else _by_number(work, number)
        )
        last = work.journal.entries.at(events[-1])
        if isinstance(last.fact, CardChanged):
            _reveal_card(work, last.stream, events)
        elif isinstance(last.fact, Note):
            _reveal_note(work, last.n)
        elif isinstance(last.fact, CardSecret):
            _reveal_side(work, last, events)
        else:
            for n in events:
                reveal_event(work, n)

    def _event_meant(self, work: UnitOfWork) -> int | None:
        """A number is a card's name only if one has it, and no hidden event does."""
        if self.kind or (n := as_number(plain(self.what).lstrip("#"))) is None:
            return None
        is_a_name = not work.views.secrets.at(n) and finding.card_called(work.journal, self.what)
        return None if is_a_name else n


def _reveal_note(work: UnitOfWork, n: int) -> None:
    """As it now stands. Its earlier drafts stay shut."""
    amendments = work.views.notes.amendments()
    first, latest = amendments.first.get(n, n), amendments.current(n)
    reveal_event(work, latest)
    for draft in (first, *(one for one, of in amendments.first.items() if of == first)):
        if draft != latest and (kept := work.views.secrets.at(draft)) and not kept.revealed_n:
            _close(work, draft)


def _reveal_side(work: UnitOfWork, last: Entry, events: list[int]) -> None:
    """Secrets that it had before stay shut."""
    filed = work.views.cards.of(last.stream)
    if not filed or not filed.secret:
        raise Refusal("not_hidden", "That card has no secret any more.")
    if filed.hidden:
        message = f"{filed.card.name} is hidden too, and is revealed before their secret."
        raise Refusal("not_now", message, action=request("reveal", filed.card.name))
    reveal_event(work, last.n)
    for n in events[:-1]:
        _close(work, n)


def _reveal_card(work: UnitOfWork, stream: str, events: list[int]) -> None:
    """A change is opened only if all that it says still holds. The rest is told afresh."""
    card, known = (
        work.streams.card(stream),
        work.journal.load_newest(stream),
    )
    final, card.state = card.state, known.state
    for n in events:
        changes = [
            e.fact for e in work.journal.entries.all_at(n) if isinstance(e.fact, CardChanged)
        ]
        if all(final.bears_out(change) for change in changes):
            reveal_event(work, n)
        else:
            _close(work, n)
    card.write_if_changed(final)


def _close(work: UnitOfWork, n: int) -> None:
    kept = cast(HiddenEvent, work.views.secrets.at(n))
    work.streams[HIDDEN].record(Revealed(n, kept.at, "", "", kept.digest))


def _by_name(work: UnitOfWork, query: str, kind: str | None) -> list[int]:
    kind = kind and one_of(kind, (*CARD_KINDS, CLOCK), "The kind")
    cards = work.views.cards.all(kind)
    clocks = hidden_clocks(work.journal) if kind in (None, CLOCK) else {}
    known = [*(one.name for one in clocks.values()), *(one.card.name for one in cards)]
    called = finding.card_called(work.journal, query, kind)
    if called and fold(query) not in map(fold, known):
        query = called.card.name
    named = [(one.card.name, one.stream) for one in cards if one.hidden]
    named += [(f.card.name, secret_side(f.stream)) for f in cards if f.secret and not f.hidden]
    named += [(clock.name, key) for key, clock in clocks.items()]
    shown = {fold(one.card.name): one.card.name for one in cards}
    if fold(query) in shown.keys() - {fold(name) for name, _ in named}:
        raise Refusal("not_hidden", f"Nothing about {shown[fold(query)]} is still hidden.")
    name = pick(
        query, [name for name, _ in named], "hidden card or clock", request("log", all=True)
    )
    steps = [
        work.views.secrets.about(subject) for other, subject in named if fold(other) == fold(name)
    ]
    if len(steps) > 1:
        numbers = listed((str(one[-1]) for one in steps), "or")
        raise Refusal(
            "ambiguous", f"More than one hidden thing is called {name}.", f"Reveal {numbers}."
        )
    return steps[0]


def _by_number(work: UnitOfWork, n: int) -> list[int]:
    """A card or a clock is revealed whole, and so only by its last change."""
    fact, kept = work.journal.entries.at(n).fact, work.views.secrets.at(n)
    if kept is None or kept.revealed_n:
        why = "is revealed already" if kept else "is no hidden entry that still stands"
        raise Refusal("not_hidden", f"Event {n} {why}.", action=request("log", all=True))
    if kept.subject is None:
        raise Refusal("not_here", f"This copy of the journal lacks what event {n} hides.")
    if isinstance(fact, Prepared):
        raise Refusal(
            "not_now",
            "A prepared fight is revealed as it begins.",
            action=request("begin", fact.terms.title),
        )
    steps = work.views.secrets.about(kept.subject) if kept.subject else [n]
    if later := steps[steps.index(n) + 1 :]:
        which = listed_briefly(list(map(str, later)), "and")
        message = f"That has later hidden changes ({which}), which go with it."
        raise Refusal("later_step", message, "To reveal them all:", request("reveal", later[-1]))
    return steps


def reveal_event(work: UnitOfWork, n: int) -> None:
    entry = work.journal.entries.all_at(n)[0]
    secret = cast(Secret, secret_at(entry, work.journal.store))
    earlier = secret.amends and work.views.secrets.at(work.views.notes.first_of(secret.amends))
    amends = earlier.revealed_n + 1 if earlier and earlier.revealed_n else None
    revealed = Revealed(n, entry.at, secret.salt, secret.facts)
    reveal(work.streams, revealed, facts_of(secret, n), amends)
