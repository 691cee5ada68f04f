"""The tension, and random events."""

from tarry.journal.commands.surprises import RollEvent
from tarry.journal.service import request
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import DICE, ENCOUNTER, HIDE, POST, Why
from tarry.journal.service.requests.counts import Amount, Drop, counted_as_typed
from tarry.journal.service.results import what_happened
from tarry.journal.service.steps import take_aside
from tarry.rules.story.counts import THE_TENSION
from tarry.rules.story.facts import TENSION


@command("tension", "+1", *POST)
def tension(call: Call, amount: Amount = None, why: Why = "", drop: Drop = False) -> Reply:
    """Set how far things are out of the hero's hands, from 1 to 6, or show it.

    The higher it is, the more scenes surprise you, and the more questions bring an event.
    """
    if amount is None and not drop:
        now = call.read().world.tension
        unset = call.suggest("No tension is set.", request("tension", 3))
        return Reply(
            lambda: {"tension": now}, lambda: [say(f"Tension {now} of 6.") if now else unset]
        )
    change = counted_as_typed(TENSION, THE_TENSION.name, amount, drop, why)._replace(
        size=THE_TENSION.size
    )
    return take_aside(call, change, shown=lambda journal: {"tension": journal.world.tension})


@command("event", "", *DICE, *HIDE, *ENCOUNTER, *POST)
def event(call: Call) -> Reply:
    """Let something happen, to one of your own people, places, threads or clocks."""
    return take_aside(call, RollEvent(call.encounter), what_happened)
