"""The steps that move several aggregates at once. Play and `verify` both take them from here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import cast

from tarry.journal.domain.aggregate import Triggered
from tarry.journal.domain.character import Character
from tarry.journal.domain.encounter import Encounter
from tarry.journal.domain.ids import CAMPAIGN, ENCOUNTER, stream_of
from tarry.journal.domain.streams import Step, Streams
from tarry.rules.characters.edits import hp_change
from tarry.rules.characters.facts import ByHand, SheetChanged
from tarry.rules.characters.sheet import GONE, Rest, Sheet
from tarry.rules.characters.spells import slot_for
from tarry.rules.combat.facts import Move, Order, Terms
from tarry.rules.combat.referee import AnyFight
from tarry.rules.dice.rolls import HARM, HEALING, Dice
from tarry.rules.facts import Fact


def start(step: Step, terms: Terms, characters: list[Character]) -> Encounter:
    encounter = step.next_encounter()
    for character in characters:
        character.require_free()
    terms = terms._replace(house=step.streams.campaign().state.house)
    dice = step.dice(encounter.id, unsealed=terms.sealed)
    encounter.start(terms, [character.sheet for character in characters], dice)
    return _opened(step, encounter)


def play(step: Step, encounter: Encounter, moves: Iterable[Move]) -> None:
    """Each move is drawn after the one before it has been recorded."""
    was_open = not encounter.fight.ended
    with _under_its_seal(step, encounter) as dice:
        for move in moves:
            _spend_slots(step, encounter, encounter.play(move, dice, step.revision))
    if was_open:
        _carry(step, encounter)


def pursue(step: Step, encounter: Encounter, move: Move) -> None:
    play(step, encounter, [move])
    sequel = step.next_encounter()
    sequel.pursue(encounter, lambda number: step.streams.character(number).sheet)
    _opened(step, sequel)


def abandon(step: Step, encounter: Encounter, words: str) -> None:
    with _under_its_seal(step, encounter) as dice:
        encounter.abandon(words, dice, step.revision)
    _carry(step, encounter)


def by_hand(step: Step, character: Character, change: ByHand) -> None:
    if not character.encounter:
        return character.record(change)
    encounter = step.streams.encounter(character.encounter)
    encounter.by_hand(change, step.dice(encounter.id), step.revision)
    return _carry(step, encounter)


def change_hp(step: Step, character: Character, amount: int | str, why: str, *, heal: bool) -> None:
    """The amount is a number, or dice, which give at least 1."""

    if isinstance(amount, str):
        stream = stream_of(ENCOUNTER, character.encounter) if character.encounter else CAMPAIGN
        place, purpose = step.streams.place(stream), HEALING if heal else HARM
        rolled = place.roll(amount, character.sheet.name, purpose, step.dice(stream))
        amount = max(1, rolled.total or 0)
    by_hand(step, character, hp_change(character.sheet, amount, why, heal=heal))


def rest(step: Step, kind: Rest, days: int, characters: list[Character]) -> None:
    step.streams.campaign().rest(kind, days, tuple(one.sheet.name for one in characters))
    for character in characters:
        character.rest(kind, days, step.dice(character.id), alone=len(characters) == 1)
        step.streams.campaign().restore_slots(character.sheet, kind)


def drop_checks_of_the_gone(streams: Streams) -> None:
    """A check does not wait for one who has just died or retired, however that came about."""
    events = (event for one in list(streams.loaded.values()) for event in one.pending_events)
    facts = [cast(Triggered, event).fact for event in events]
    gone = {f.sheet.name for f in facts if type(f) is SheetChanged and _is_leaving(f)}
    for check in streams.campaign().state.checks if gone else ():
        if check.who in gone:
            streams.campaign().cancel_check(check.who)


def _is_leaving(change: SheetChanged) -> bool:
    return change.sheet.status in GONE and any(one.field == "status" for one in change.changes)


def casters(fight: AnyFight, orders: Iterable[Order]) -> list[Sheet]:
    """Those who cast by these orders, and keep count of their slots."""
    names = {order.who for order in orders if order.kind in ("spell", "heal")}
    return [sheet for sheet in fight.sheets() if sheet.slots and sheet.name in names]


def _spend_slots(step: Step, encounter: Encounter, facts: list[Fact]) -> None:
    """One for each caster in a round, however many targets the spell has."""
    if facts and type(move := facts[0]) is Move and move.orders:
        for sheet in casters(encounter.fight, move.orders):
            campaign = step.streams.campaign()
            campaign.spend(sheet, slot_for(sheet, None, campaign.state.counts))


def _opened(step: Step, encounter: Encounter) -> Encounter:
    if encounter.fight.terms.sealed:
        encounter.reseal(step.new_seal())
    _carry(step, encounter)
    return encounter


def _carry(step: Step, encounter: Encounter) -> None:
    for sheet in encounter.fight.sheets():
        step.streams.character(sheet.number).carry(encounter)


@contextmanager
def _under_its_seal(step: Step, encounter: Encounter) -> Iterator[Dice]:
    """If the dice open the seal, a new one follows."""

    def secret() -> str | None:
        if (found := step.secret_of(encounter.seal or "", encounter.number)) is None:
            encounter.lose_seal()
        return found

    dice = step.dice(encounter.id, secret if encounter.seal else None)
    yield dice
    if dice.opened:
        encounter.reseal(step.new_seal())
