"""Whatever a name means: a card, a character, a clock, or else a monster."""

from tarry.journal.projections.cards import FiledCard
from tarry.journal.queries import finding, library
from tarry.journal.queries.story import OwnedCount, counts
from tarry.journal.record.journal import Journal
from tarry.rules.characters.sheet import Sheet
from tarry.rules.creatures.creature import Creature
from tarry.rules.names import pick
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.story.facts import CARD_KINDS, CLOCK, NPC
from tarry.rules.typed import fold, one_of
from tarry.rules.wording import listed

_KINDS = (*CARD_KINDS, "pc", CLOCK, "monster")


def subject(
    journal: Journal, query: str, kind: str | None
) -> FiledCard | Sheet | OwnedCount | Creature:
    kinds = [one_of(kind, _KINDS, "The kind")] if kind else _KINDS
    numbers = journal.views.names.by_name()
    known: list[tuple[str, str, FiledCard | OwnedCount | int]] = [
        *((one.card.name, one.card.kind, one) for one in journal.views.cards.all()),
        *((name, "pc", number) for name, number in numbers.items()),
        *((one.kept.name, CLOCK, one) for one in counts(journal, CLOCK)),
    ]
    known = [one for one in known if one[1] in kinds]
    if all(fold(name) != fold(query) for name, _, _ in known):
        card = finding.card_called(journal, query)
        if card and card.card.kind in kinds:
            return card
    try:
        name = fold(pick(query, [name for name, _, _ in known], "card, character or clock"))
    except Refusal as refusal:
        if refusal.code != "not_found" or "monster" not in kinds:
            raise
        try:
            return library.bestiary(journal).find(query)
        except Refusal as other:
            raise (refusal if other.code == "not_found" else other) from None
    (_, first, found), *others = (one for one in known if fold(one[0]) == name)
    sheets = [journal.streams.character(n).sheet for one, n in numbers.items() if fold(one) == name]
    if {first, *(one[1] for one in others)} == {NPC, "pc"} and sheets[-1].hireling:
        return sheets[-1]  # one person, whose sheet is shown with their card
    if others:
        either = listed([first, *(one[1] for one in others)], "or the")
        message = f'"{query}" could be the {either}.'
        raise Refusal("ambiguous", message, action=request("show", query, kind=first))
    return journal.streams.character(found).sheet if isinstance(found, int) else found
