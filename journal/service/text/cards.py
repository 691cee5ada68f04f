"""Cards on the screen."""

from collections.abc import Iterator
from itertools import groupby

from tarry.journal import clock
from tarry.journal.domain.entry import Entry
from tarry.journal.narration import Spans
from tarry.journal.narration.spans import Mark, Span, spans
from tarry.journal.narration.story_facts import NOUNS
from tarry.journal.projections.cards import FiledCard
from tarry.journal.service.layout import BLANK, Row, columns, dim, heading, say
from tarry.journal.service.text.story import numbered
from tarry.rules.names import listed_briefly
from tarry.rules.wording import brief


def _state(one: FiledCard) -> str:
    return ", ".join([*one.card.tags, *["closed"] * one.card.closed, *["hidden"] * one.hidden])


def _secret(one: FiledCard) -> Spans:
    return spans(Span("Hidden: ", Mark.BAD), Span(one.secret, Mark.WORDS)) if one.secret else ()


def in_brief(one: FiledCard) -> str:
    return one.card.name + (f" ({state})" if (state := _state(one)) else "")


def listed(found: list[FiledCard]) -> Iterator[Row]:
    yield from columns(
        [
            [
                in_brief(one),
                spans(
                    Span(brief(one.card.text, 150), Mark.WORDS),
                    dim(" (a secret)" * bool(one.secret)),
                ),
            ]
            for one in found
        ],
        0,
    )


def card(one: FiledCard) -> Iterator[Row]:
    yield heading(one.card.name)
    yield say(", ".join(filter(None, (NOUNS[one.card.kind].capitalize(), _state(one)))), dim=True)
    if one.card.aliases:
        yield say(f"Also called {listed_briefly(list(one.card.aliases), 'and')}", dim=True)
    if one.card.text:
        yield say(Span(one.card.text, Mark.WORDS), indent=2)
    if one.card.image:
        yield say("It has a picture, which `picture` saves.", indent=2, dim=True)
    if one.secret:
        yield Row(_secret(one), 2)


def mentions(entries: list[Entry], more: bool) -> Iterator[Row]:
    if more:
        yield from (BLANK, say("--all shows the earlier entries.", dim=True))
    for day, group in groupby(entries, lambda entry: clock.day(entry.at)):
        yield from (BLANK, say(day, dim=True))
        for entry in group:
            yield from numbered(entry, len(str(entries[-1].n)), details=False)
