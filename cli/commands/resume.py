"""`resume`."""

from collections.abc import Mapping

from tarry.cli.call import Call, Reply
from tarry.cli.parsing.declare import ENCOUNTER, command
from tarry.cli.screens import resume as screen
from tarry.journal.application import reading
from tarry.journal.queries import situation


@command("resume", "-e Thrip", *ENCOUNTER)
def resume(call: Call) -> Reply:
    """Show where you are, what you may do, and what to type."""
    with reading(call.path, still=True) as journal:
        now = situation.resume(journal, call.encounter)

    def as_data() -> Mapping[str, object]:
        from tarry.journal.queries import answers

        return answers.situation(now, call.journal)

    return Reply(as_data, lambda: screen.resume(now, call))
