"""What is on offer in a fight, as requests, from which commands, menus and buttons are drawn."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tarry.journal.queries.encounter import EncounterView
from tarry.journal.service.policy import may_choose
from tarry.rules.combat.facts import Move, Order
from tarry.rules.combat.system import Option
from tarry.rules.creatures.creature import Side
from tarry.rules.request import Request, request
from tarry.rules.seats import Seat

_OWN_COMMAND = ("slay", "disarm", "flee", "parley", "next", "surrender")


class Action(NamedTuple):
    """A request that is on offer, with the rules' label, odds and stakes for it in `option`."""

    request: Request  # it names its encounter, so it means the same whenever it is sent
    to_type: Request  # the same at its shortest, with a blank for any word that it needs
    option: Option
    needs_word: bool = False
    variants: tuple["Action", ...] = ()
    of: str = ""  # the label of the one that it is a variant of

    @property
    def label(self) -> str:
        return f"{self.of}: {self.option.label}" if self.of else self.option.label

    @property
    def gives_up(self) -> bool:
        """Whether it loses the fight at once, and so is not to be chosen by a slip."""
        return self.option.move.move == "surrender"

    @property
    def ways(self) -> tuple["Action", ...]:
        """Its variants, or itself if it has none."""
        return self.variants or (self,)


def on_offer(view: EncounterView) -> list[Action]:
    """What the seat may do in the fight while it is open, and then what may follow it."""
    seat, fight = view.seat, view.fight
    options = view.options + view.sequels
    offered = [_action(option, view) for option in options if may_choose(seat, fight, option)]
    if seat and not seat.sees_everything and view.options and options[0].move.is_a_round:
        offered += _orders(view, seat)
    return offered


def _orders(view: EncounterView, seat: Seat) -> Iterator[Action]:
    """A player takes part in a round by sending orders for it."""
    from tarry.rules.combat.skirmish.options import orders_for

    standing = view.fight.standing(Side.PARTY)
    for one in (f for f in standing if f.sheet and f.sheet.number in seat.characters):
        for option in orders_for(view.fight, one):
            (order,) = option.move.orders
            asked = request("skirmish order", one.name, **{order.kind: order.target or True})
            yield Action(asked.with_options(encounter=view.number), to_type(asked, view), option)


def ways(view: EncounterView) -> list[Action]:
    return [way for action in on_offer(view) for way in action.ways]


def _action(option: Option, view: EncounterView) -> Action:
    variants = tuple(_action(one, view)._replace(of=option.label) for one in option.variants)
    asked, word = request_for(option.move, view), bool(option.rolls and view.seal)
    whole = variants[0].request if variants else asked.with_options(encounter=view.number)
    return Action(whole, to_type(asked, view, rolls=option.rolls), option, word, variants)


def to_type(asked: Request, view: EncounterView | None, *, rolls: bool = False) -> Request:
    """The request, with its encounter if another could be meant, and a blank for a seal's word."""
    if view and view.shared:
        asked = asked.with_options(encounter=view.number)
    return asked.with_options(word="WORD") if view and rolls and view.seal else asked


def request_for(move: Move, view: EncounterView) -> Request:
    system, name = view.fight.terms.system, move.move
    if name in ("fate", "boon"):
        return request(name, move.choice, *(move.names or ()))
    if name == "surrender" and view.fight.terms.peaceful:
        return request("give-up")
    if name == "aftermath":
        return request("next")
    if system != "moves":
        asked = request(f"{system} {name}", *(move.names or ()), none=move.names == () or None)
        return asked.with_options(**_as_options(move.orders))
    way = {"power": move.power or None, "attack": move.attack or None}
    if name in _OWN_COMMAND and (name == "slay" or not any(way.values())):
        return request(name, **way)
    return request("move", name, **way)


def _as_options(orders: Iterable[Order]) -> dict[str, list[str]]:
    options: dict[str, list[str]] = {}
    for kind, who, target, dice, _ in orders:
        aim = ":".join(filter(None, (target, str(dice or ""))))
        options.setdefault(kind, []).append(f"{who}={aim}" if aim else who)
    return options
