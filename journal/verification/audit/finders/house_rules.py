"""House rules that are kind to the party. Each fight that one sways is weighed as it starts."""

from collections.abc import Iterator

from tarry.journal.domain.campaign import DEATH
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.excuses import AGREED, Excuse
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.so_far import FIGHTS, SoFar
from tarry.rules.characters.facts import Damage
from tarry.rules.combat.death import DEATH_TABLE, read_row
from tarry.rules.combat.facts import Ended, HouseRuleSet, Started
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
    """One is in question if it is set at a pinch, or is dropped again once it has served."""

    WATCHES = (HouseRuleSet, TableSaved, Started, Ended, Damage)

    def __init__(self, so_far: SoFar) -> None:
        super().__init__(so_far)
        self.fights: set[str] = set()  # the streams of those that are open
        self.felled = 0  # the step that last brought someone to 0 hp
        self.kind: dict[str, tuple[Liberty, int]] = {}  # each in force, and the fights before it

    def see(self, moment: Moment) -> Iterator[Liberty]:
        for entry in moment.entries:
            fact = entry.fact
            if type(fact) is Damage:
                self.felled = self.felled if fact.after else entry.step
            elif type(fact) is Started:
                self.fights.add(entry.stream)
            elif type(fact) is Ended:
                self.fights.discard(entry.stream)
            elif type(fact) is HouseRuleSet and fact.before != fact.value:
                yield from self._set(entry, fact)
            elif type(fact) is TableSaved and fold(fact.table.name) == DEATH:
                share, usual = _deadly_share(fact.table), _deadly_share(DEATH_TABLE)
                if share < usual:
                    text = "A home-made death table kills on fewer of its results than ours."
                    excuse = self._in_time(entry) if 2 * share >= usual else None
                    yield Liberty(entry, "house_rule", text, excuse=excuse)

    def close(self) -> Iterator[Liberty]:
        return (liberty for liberty, _ in self.kind.values())

    def _set(self, entry: Entry, rule: HouseRuleSet) -> Iterator[Liberty]:
        fights = self.so_far.tally[FIGHTS]
        if rule.name in self.kind:
            was, before = self.kind.pop(rule.name)
            if before and fights - before == 1:
                was = was._replace(text=f"{was.text} It was kept for one fight.", excuse=None)
            yield was
        if kindness := KINDNESSES.get((rule.name, rule.value)):
            text = f"The house rule {rule.name} was set to {rule.value}: {kindness}."
            liberty = Liberty(entry, "house_rule", text, excuse=self._in_time(entry))
            self.kind[rule.name] = liberty, fights

    def _in_time(self, entry: Entry) -> Excuse | None:
        dying = self.felled and self.felled == entry.step - 1
        return None if self.fights or dying else AGREED


def _deadly_share(table: RandomTable) -> float:
    widths = [(row.high - row.low + 1, read_row(row.text) is None) for row in table.rows]
    return sum(width for width, kills in widths if kills) / sum(width for width, _ in widths)
