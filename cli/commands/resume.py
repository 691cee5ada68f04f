"""`resume`."""

from tarry.cli.call import Call, Reply
from tarry.cli.parsing.declare import ENCOUNTER, command
from tarry.cli.screens import resume as screen
from tarry.journal.application import reading
from tarry.journal.queries import answers, situation


@command("resume", "-e Thrip", *ENCOUNTER)
def resume(call: Call) -> Reply:
    """Show where you are, what you may do, and what to type."""
    with reading(call.path, still=True) as journal:
        now = situation.resume(journal, call.encounter)
    return Reply(lambda: answers.situation(now, call.journal), lambda: screen.resume(now, call))
