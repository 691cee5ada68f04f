"""What waits to be done outside a fight's own moves: a check to roll, a death save, a level."""

from collections.abc import Iterator
from typing import NamedTuple

from tarry.journal.queries.encounter import EncounterView
from tarry.journal.queries.situation import Situation
from tarry.journal.service import Request, request
from tarry.rules.characters.checks import chance_of
from tarry.rules.characters.levels import level_is_due
from tarry.rules.combat.experience import xp_won
from tarry.rules.seats import Seat, SeatRole


class Offer(NamedTuple):
    label: str
    request: Request
    who: str
    needs_word: bool = False
    chance: float | None = None

    @property
    def is_a_check(self) -> bool:
        return self.request.command == "check"

    @property
    def to_type(self) -> Request:
        return self.request.with_options(word="WORD") if self.needs_word else self.request


def between_moves(now: Situation, seat: Seat | None) -> list[Offer]:
    """A player is offered only their own characters'."""
    if seat is None or seat.sees_everything:
        return list(_offers(now))
    own = {sheet.name for sheet in now.everyone if sheet.number in seat.characters}
    return [one for one in _offers(now) if one.who in own and seat.role is SeatRole.PLAYER]


def experience(view: EncounterView) -> Offer | None:
    """A share of what the beaten foes were worth, for whoever fought them."""
    if not (worth := xp_won(view.fight)):
        return None
    sheets = view.fight.sheets()
    share, alone = worth // max(1, len(sheets)), view.apart and len(sheets) == 1
    who = sheets[0].name if alone else ""
    asked = request("xp", f"+{share}", pc=who or None)
    return Offer(f"Give {who or 'everyone'} {share:,} XP", asked, who)


def _offers(now: Situation) -> Iterator[Offer]:
    for check in now.story.checks if now.story else ():
        asked = request("check", pc=check.who)
        label = f"{check.who}: roll for {check.what}"
        yield Offer(label, asked, check.who, bool(check.seal), chance_of(check))
    for name in now.dying:
        yield Offer(f"{name} is down: roll the death save", request("pc save", name), name)
    fighting = {sheet.number for sheet in now.party if now.encounter}
    for sheet in now.everyone:
        if level_is_due(sheet, now.counts) and sheet.number not in fighting:
            label = f"{sheet.name}: gain level {sheet.level + 1}"
            yield Offer(label, request("pc level", sheet.name), sheet.name)
