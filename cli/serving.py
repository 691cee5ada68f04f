"""`serve`: the command that starts the table."""

import sys
from typing import TYPE_CHECKING, Annotated

from tarry.cli import output
from tarry.journal.service import Done, Refusal
from tarry.journal.service.admission import as_address, holders_link
from tarry.journal.service.catalog import Declaration
from tarry.journal.service.layout import Row, qr_code, say
from tarry.journal.service.lookups import head_of
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import number, option

if TYPE_CHECKING:
    from tarry.cli.terminal import Terminal


def serve(
    terminal: "Terminal",
    host: Annotated[str, option("host", "HOST", "0.0.0.0 lets phones in.")] = "127.0.0.1",
    port: Annotated[int, number("port", "8277 by default; 0 takes any.", 0, 65_535)] = 8277,
    url: Annotated[
        str | None, option("url", "PUBLIC", "The address that others use, as behind a proxy.")
    ] = None,
) -> Reply:
    """Serve the table, where each player plays from their own phone.

    It serves every journal in the data folder, or the one that -j names, until Ctrl-C.
    """
    from tarry.web.server import listening

    if terminal.seat:
        raise Refusal("forbidden", "Only the holder of the journals can serve them.")
    only = terminal.game().path.resolve() if terminal.journal else None
    if only:
        head_of(terminal.game())  # it must be a journal, or not be there yet
    public = url and as_address(url)
    with listening.listen(host, port) as socket:
        address = public or listening.address_of(socket)
        link = holders_link(address, only)
        rows: list[Row | str] = [
            say(f"The table is at {address}, until you press Ctrl-C."),
            say("Open this link. It is yours alone, and shows every secret:"),
            f"{link}\n",
        ]
        if host.startswith(("127.", "localhost", "::1")) and not public:
            rows.append(say("Only this machine can reach it. For phones, add --host 0.0.0.0."))
        elif terminal.has_person:
            rows.append(qr_code(link))
        told = Reply(lambda: {"url": address, "link": link}, lambda: rows)
        output.reply(Done(told), as_json=terminal.json)
        sys.stdout.flush()
        listening.run(socket, address, only)
    raise KeyboardInterrupt


DECLARATION = Declaration("serve", "--host 0.0.0.0", (), serve, on_a_journal=False)
