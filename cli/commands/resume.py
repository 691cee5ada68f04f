"""`resume`."""

from cli import data
from cli.call import Call, Reply
from cli.declare import ENCOUNTER, command
from cli.screens import resume as screen
from journal import situation
from journal.record import Journal
from journal.store.file import reading


@command("resume", "-e Thrip", *ENCOUNTER)
def resume(call: Call) -> Reply:
    """Show where you are, what you may do, and what to type."""
    with reading(call.path) as store, store.still():
        journal = Journal(store)
        now, receipt = situation.resume(journal, call.encounter), journal.receipt()
    return Reply(
        lambda: data.situation(now, now.recent, receipt, call), lambda: screen.resume(now, call)
    )
