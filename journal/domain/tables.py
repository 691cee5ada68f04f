"""Rolling on tables, which play and `verify` both do from here; and saving many at once."""

from collections.abc import Iterable, Sequence
from typing import Any

from tarry.journal.domain.aggregate import Place
from tarry.journal.domain.campaign import Campaign
from tarry.rules.dice.rolls import Dice
from tarry.rules.names import listed_briefly
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.solo.drawing import Find, Manner, draw
from tarry.rules.solo.facts import TableSaved
from tarry.rules.solo.random_table import RandomTable
from tarry.rules.typed import fold

UNCHANGED = "unchanged"


def roll_tables(
    place: Place[Any], names: Iterable[str], find: Find, dice: Dice, manner: Manner
) -> None:
    place.record(*draw(names, find, dice, manner))


def save_tables(campaign: Campaign, tables: Sequence[RandomTable], *, replace: bool) -> None:
    if not tables:
        raise Refusal(UNCHANGED, "Nothing changed: every table in that file is already here.")
    taken = [f'"{table.name}"' for table in tables if fold(table.name) in campaign.state.tables]
    if taken and not replace:
        message = f"There is already a different table called {listed_briefly(taken, 'and')}."
        hint = f"Add {the_option('force')} to replace {'them' if taken[1:] else 'it'}."
        raise Refusal("name_taken", message, hint)
    campaign.record(*(TableSaved(one, at, len(tables)) for at, one in enumerate(tables, 1)))
