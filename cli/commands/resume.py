"""`resume`."""

from tarry.cli.call import Call, Reply
from tarry.cli.parsing.declare import ENCOUNTER, command
from tarry.cli.screens import resume as screen
from tarry.journal.queries import answers as data
from tarry.journal.queries import situation
from tarry.journal.record import Journal
from tarry.journal.store.file import reading


@command("resume", "-e Thrip", *ENCOUNTER)
def resume(call: Call) -> Reply:
    """Show where you are, what you may do, and what to type."""
    with reading(call.path) as store, store.still():
        journal = Journal(store)
        now, receipt = situation.resume(journal, call.encounter), journal.receipt()
    return Reply(
        lambda: data.situation(now, now.recent, receipt, call), lambda: screen.resume(now, call)
    )
