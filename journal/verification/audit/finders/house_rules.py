"""House rules that are kind to the party. Each fight that one sways is weighed as it starts."""

from collections.abc import Iterator

from tarry.journal.domain.campaign import DEATH
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.rules.combat.death import DEATH_TABLE, read_row
from tarry.rules.combat.facts import HouseRuleSet
from tarry.rules.solo.facts import TableSaved
from tarry.rules.solo.random_table import RandomTable
from tarry.rules.typed import fold

KINDNESSES = {
    ("half-combatants", "on"): "clerics, druids and elves add more to a battle",
    ("rout-cap", "on"): "a rout costs the victors less",
    ("skirmish-order", "party-first"): "the party's blows land first",
    ("death", "table"): "a table stands in for the death save",
    ("natural-one", "never"): "a natural 1 may succeed",
    ("knockout", "any"): "any attack may knock out",
}


class HouseRules(Finder):
    WATCHES = (HouseRuleSet, TableSaved)

    def see(self, moment: Moment) -> Iterator[Liberty]:
        for entry in moment.entries:
            match entry.fact:
                case HouseRuleSet(name, before, value) if before != value:
                    if kindness := KINDNESSES.get((name, value)):
                        text = f"The house rule {name} was set to {value}: {kindness}."
                        yield Liberty(entry, "house_rule", text)
                case TableSaved(table) if fold(table.name) == DEATH:
                    if _deadly_share(table) < _deadly_share(DEATH_TABLE):
                        text = "A home-made death table kills on fewer of its results than ours."
                        yield Liberty(entry, "house_rule", text)


def _deadly_share(table: RandomTable) -> float:
    widths = [(row.high - row.low + 1, read_row(row.text) is None) for row in table.rows]
    return sum(width for width, kills in widths if kills) / sum(width for width, _ in widths)
