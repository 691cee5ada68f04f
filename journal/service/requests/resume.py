"""`resume`."""

from collections.abc import Mapping

from tarry.journal.queries import situation
from tarry.journal.service import answers
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import ENCOUNTER
from tarry.journal.service.text import resume as screen


@command("resume", "-e Thrip", *ENCOUNTER)
def resume(call: Call) -> Reply:
    """Show where you are, what you may do, and what to type."""
    with call.glance() as journal:
        now = situation.resume(journal, call.encounter)

    def as_data() -> Mapping[str, object]:
        return answers.situation(now, call.spell, call.seat)

    return Reply(as_data, lambda: screen.resume(now, call))
