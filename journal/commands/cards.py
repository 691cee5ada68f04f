"""Making, changing and picking cards."""

from collections.abc import Iterable
from typing import NamedTuple

from tarry.journal.commands.places import place_of
from tarry.journal.domain.ids import CARD, new_stream
from tarry.journal.domain.story import IndexCard
from tarry.journal.projections.cards import FiledCard
from tarry.journal.queries import finding
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.names import misspelt, name_taken, pick
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.story.cards import Card
from tarry.rules.story.facts import CardSecret
from tarry.rules.typed import as_name, as_nonempty_text, as_text, fold

_A_SLIP = 0.8  # how alike two names are with one letter in five wrong


class Written(NamedTuple):
    card: Card
    alike: list[str]  # of a new card: the names that its own is a part of, or a slip for
    secret: str = ""
    replaced: str = ""  # text that is no longer on it
    hidden: bool = False  # whether it was


class WriteCard(NamedTuple):
    kind: str
    name: str
    text: str | None = None
    tags: tuple[str, ...] = ()
    untags: tuple[str, ...] = ()
    new_name: str | None = None
    closed: bool | None = None
    added: str | None = None
    aliases: tuple[str, ...] = ()
    unaliases: tuple[str, ...] = ()
    secret: str | None = None
    image: bytes | None = None  # empty, to have none
    only_new: bool = False

    def handle(self, work: UnitOfWork) -> Written:
        name = as_name(self.name)
        filed = {one.card.name: one for one in work.views.cards.all(self.kind)}
        alike = [other for other in filed if fold(other).startswith(fold(name))]
        longer = [other for other in filed if is_part_of(name, other)]
        if self.only_new:
            require_free(name, (one.card for one in filed.values()))
            found = None
        else:
            found = finding.card_called(work.journal, name, self.kind)
            found = found or self._begun(name, filed, alike, longer)
        card, had = card_in_hand(work, found), found.secret if found else ""
        old = card.state if found else Card(self.kind, name)
        new, secret = self._changed(old, work), had if self.secret is None else as_text(self.secret)
        _require_own_names(old, new, [one.card for one in filed.values() if one != found])
        if secret == had or not found or new != old:
            card.write(new, adding=self.added is not None and self.text is None and bool(old.text))
        if secret != had:
            card.record(CardSecret(new.name, secret))
        gone = [was for was, now in ((old.text, new.text), (had, secret)) if was not in now]
        alike = [] if found else alike or longer or misspelt(name, filed, _A_SLIP)
        return Written(card.state, alike, secret, "\n\n".join(gone), bool(found and found.hidden))

    def _begun(
        self, name: str, filed: dict[str, FiledCard], alike: list[str], longer: list[str]
    ) -> FiledCard | None:
        """Dan is a new card beside Daniel. But dan is short for him, and so is any Dan to close.

        And what is only added to Voss is added to Edda Voss.
        """
        if longer and self.text is None and (self.added, self.secret) != (None, None):
            return filed[pick(name, longer, self.kind)]
        must_exist = self.untags or self.unaliases or (self.new_name, self.closed) != (None, None)
        shortened = name.islower() and any(not other.islower() for other in alike)
        if must_exist or shortened:
            return filed[pick(name, filed, self.kind, request(self.kind))]
        return None

    def _changed(self, old: Card, work: UnitOfWork) -> Card:
        text = old.text if self.text is None else as_text(self.text)
        added = "" if self.added is None else as_nonempty_text(self.added, "paragraph")
        return Card(
            self.kind,
            old.name if self.new_name is None else as_name(self.new_name),
            as_text("\n\n".join(filter(None, (text, added)))),
            _listed(old.tags, self.tags, self.untags, f"tag on {old.name}"),
            old.closed if self.closed is None else self.closed,
            _listed(old.aliases, self.aliases, self.unaliases, f"other name of {old.name}"),
            old.image if self.image is None else work.keep_picture(self.image),
        )


def _listed(
    old: tuple[str, ...], new: tuple[str, ...], gone: tuple[str, ...], what: str
) -> tuple[str, ...]:
    dropped = {pick(word, old, what) for word in gone}
    return (*(word for word in old if word not in dropped), *(as_name(w, what) for w in new))


def _require_own_names(old: Card, new: Card, others: list[Card]) -> None:
    had = {fold(name) for name in (old.name, *old.aliases)}
    for name in (new.name, *new.aliases):
        if fold(name) not in had:
            require_free(name, others)


def is_part_of(name: str, longer: str) -> bool:
    return f" {fold(name)} " in f" {fold(longer)} "


def is_free(name: str, cards: Iterable[Card]) -> bool:
    return all(fold(name) != fold(taken) for card in cards for taken in (card.name, *card.aliases))


def require_free(name: str, cards: Iterable[Card]) -> None:
    if not is_free(name, cards):
        raise name_taken("card", name, request("show", name))


def card_in_hand(work: UnitOfWork, filed: FiledCard | None) -> IndexCard:
    return work.streams.card(filed.stream if filed else new_stream(CARD))


class PickCard(NamedTuple):
    """A roll among the open cards of a kind, in the order that they are listed."""

    kind: str
    encounter: str | None = None

    def handle(self, work: UnitOfWork) -> Written:
        cards = [one.card for one in work.views.cards.to_pick(self.kind)]
        if not cards:
            raise Refusal(
                "empty", f"There is no open {self.kind} to pick.", action=request(self.kind)
            )
        place = place_of(work, self.encounter)
        return Written(place.pick(cards, work.dice(place.id)), [])
