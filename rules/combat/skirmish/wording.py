"""Orders as they are typed."""

import re
from collections.abc import Iterable, Iterator

from tarry.rules.combat.facts import Order
from tarry.rules.combat.skirmish.orders import MOVE, WITHDRAW
from tarry.rules.combat.skirmish.state import Skirmish
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.typed import brief, fold, whole


def read_orders(fight: Skirmish, typed: Iterable[tuple[str, str]]) -> tuple[Order, ...]:
    known = {fold(name) for f in fight.fighters for name in (f.name, f.group) if name}
    return tuple(
        order
        for kind, text in typed
        for order in (
            [Order(kind, text)] if kind in (MOVE, WITHDRAW) else _aimed(kind, text, known)
        )
    )


def _aimed(kind: str, text: str, known: set[str]) -> Iterator[Order]:
    """`Brann=Goblins:2,Ogre:1`. A comma, colon or equals sign may be part of a known name."""
    splits = [(text[: at.start()], text[at.end() :]) for at in re.finditer("=", text)]
    who, targets = next((s for s in splits if fold(s[0]) in known), (splits or [("", "")])[0])
    if not who.strip() or not targets.strip(" ,;"):
        raise Refusal("usage", f'{the_option(kind)} takes WHO=TARGET:N, not "{brief(text)}".')
    parts = re.split("([,;])", targets)
    while parts:
        joined = ["".join(parts[:end]) for end in range(len(parts), 0, -2)]
        named = (one for one in joined if fold(re.sub(r":\s*\d+\s*$", "", one)) in known)
        target = next(named, parts[0])
        parts = parts[len(parts) - 2 * joined.index(target) + 1 :]
        name, colon, dice = target.rpartition(":")
        if not colon or fold(target) in known:
            if target.strip():
                yield Order(kind, who.strip(), target.strip())
        else:
            yield Order(kind, who.strip(), name.strip(), whole(dice, "The dice in an order"))
