"""Who sits at the table."""

from collections.abc import Mapping
from typing import Annotated

from tarry.journal.commands.seats import ChangeSeat
from tarry.journal.queries import finding
from tarry.journal.record.journal import Journal
from tarry.journal.service import answers
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import columns
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import argument, flag, option
from tarry.journal.service.steps import take_aside
from tarry.rules.refusal import Refusal, the_option, the_options
from tarry.rules.request import request
from tarry.rules.seats import SeatRole
from tarry.rules.typed import one_of


def _seats(journal: Journal) -> Mapping[str, object]:
    seats = journal.world.seats
    return {"seats": [answers.seat(one, finding.characters_of(journal, one)) for one in seats]}


@command("seat", "Ann --pc Thrip", "expect")
def seat(
    call: Call,
    name: Annotated[
        str | None, argument("[NAME]", "Whose seat. With none, they are listed.")
    ] = None,
    pcs: Annotated[
        list[str] | None, option("pc", "NAME", "A character of theirs. Give every one.")
    ] = None,
    role: Annotated[str | None, option("role", "ROLE", "player, gm or viewer.")] = None,
    drop: Annotated[bool, flag("drop", "Take the seat away.")] = False,
) -> Reply:
    """Give someone a seat at the game, or list the seats.

    Any command then takes --seat NAME, and does and shows only what that seat may.
    """
    if name is None and (pcs or role or drop):
        raise Refusal("usage", "Say whose seat it is.", action=request("seat", help=True))
    if drop and (pcs or role):
        raise Refusal("usage", f"{the_option('drop')} takes no {the_options('pc role')}.")
    if name is not None:
        chosen = None if role is None else one_of(role, SeatRole, "The role")
        change = ChangeSeat(name, chosen, None if pcs is None else tuple(pcs), drop)
        return take_aside(call, change, shown=_seats)
    journal = call.read()
    table = [
        [one.name, one.role.value, ", ".join(finding.characters_of(journal, one))]
        for one in journal.world.seats
    ]
    nothing = call.suggest("Nobody has a seat yet.", request("seat", "Ann", pc="NAME"))
    return Reply(lambda: _seats(journal), lambda: columns(table, 0) if table else [nothing])
