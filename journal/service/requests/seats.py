"""Who sits at the table."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated

from tarry.journal.commands.seats import ChangeSeat
from tarry.journal.queries import finding
from tarry.journal.record.journal import Journal
from tarry.journal.service import answers
from tarry.journal.service.admission import JOIN, as_address
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import Row, columns, qr_code, say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import New, argument, flag, option
from tarry.journal.service.steps import take_aside
from tarry.journal.store import links
from tarry.journal.store.links import Link
from tarry.rules.refusal import Refusal, the_command, the_option, the_options
from tarry.rules.request import request
from tarry.rules.seats import SeatRole, seat_called
from tarry.rules.typed import one_of
from tarry.rules.wording import brief, counted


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
    only_new: New = False,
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
        change = ChangeSeat(name, chosen, None if pcs is None else tuple(pcs), drop, only_new)
        reply = take_aside(call, change, shown=_seats)
        if drop:
            links.revoke(Link(str(call.path.resolve()), name))
        return reply
    journal = call.read()
    table = [
        [one.name, one.role.value, ", ".join(finding.characters_of(journal, one))]
        for one in journal.world.seats
    ]
    nothing = call.suggest("Nobody has a seat yet.", request("seat", "Ann", pc="NAME"))
    return Reply(lambda: _seats(journal), lambda: columns(table, 0) if table else [nothing])


@command("invite", "Ann")
def invite(
    call: Call,
    name: Annotated[str | None, argument("[SEAT]", "Whose link.")] = None,
    url: Annotated[
        str | None, option("url", "PUBLIC", "The table's address; by default the last served.")
    ] = None,
    revoke: Annotated[
        bool, flag("revoke", "End all the seat's links; or with no seat, the holder's.")
    ] = False,
) -> Reply:
    """Make a link to the table for a seat, with its QR code.

    Whoever has the link has the seat, so send it privately.
    """
    path = str(call.path.resolve())
    if name is None:
        if call.seat or not revoke:
            raise Refusal("usage", "Say whose link it is.", action=request("seat"))
        return _revoked(links.revoke(Link(path)) + links.revoke(Link()))
    with call.glance() as journal:
        seats, journal_id = journal.world.seats, journal.head.id
    if (seat := seat_called(name, seats)) is None:
        message = f'There is no seat called "{brief(name)}".'
        raise Refusal("not_found", message, action=request("seat", name))
    if revoke:
        return _revoked(links.revoke(Link(path, seat.name)))
    if not (address := url or links.last_address()):
        hint = f"Run `{the_command('serve')}` first, or give {the_option('url')}."
        raise Refusal("not_served", "The table has no address yet.", hint)
    link = as_address(address) + JOIN + links.issue(Link(path, seat.name, journal_id))
    if re.search(r"//(localhost|127\.|\[::1\])", link):
        call.warn("That link works only on this machine. For phones, serve with --host 0.0.0.0.")

    def rows() -> Iterator[Row | str]:
        yield say(f"Whoever has this link has {seat.name}'s seat, so send it privately:")
        yield f"{link}\n{qr_code(link)}"

    return Reply(lambda: {"link": link, "seat": seat.name}, rows)


def _revoked(number: int) -> Reply:
    told = say(f"Revoked {counted(number, 'link')}.")
    return Reply(lambda: {"link": None, "revoked": number}, lambda: [told])
