"""The state of a fight, and how facts change the part that all systems share."""

from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from tarry.rules import REVISION
from tarry.rules.characters.facts import Damage, Healing, SheetChanged
from tarry.rules.characters.sheet import LOWEST_INJURED_SCORE, Sheet, Status
from tarry.rules.combat.facts import Ended, Fate, Outcome, Targets, Terms, UseSpent
from tarry.rules.combat.fighter import Fighter, State
from tarry.rules.creatures.creature import Side
from tarry.rules.facts import Fact, often_changed
from tarry.rules.names import pick, plural, singular
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.typed import fold

Progress = TypeVar("Progress")

_SHARED = frozenset([Fate, Damage, Healing, UseSpent, Targets, Outcome, Ended, SheetChanged])
_STATUS = {State.DEAD: Status.DEAD, State.CAPTURED: Status.CAPTURED}


@often_changed
class Fight(NamedTuple, Generic[Progress]):
    terms: Terms
    fighters: tuple[Fighter, ...]
    progress: Progress  # the system's own
    targets: Targets = Targets()
    outcome: Outcome | None = None
    ended: Ended | None = None
    revision: int = REVISION  # of the rules that decide its next step

    def fighter(self, name: str) -> Fighter:
        for fighter in self.fighters:
            if fighter.name == name:
                return fighter
        raise LookupError(f"{name} is not in this fight")

    def side(self, side: Side) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.side is side]

    def standing(self, side: Side) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.side is side and fighter.standing]

    def named(self, query: str) -> list[Fighter]:
        """The one participant of that name, or all the members of that group."""
        by_name: dict[str, list[Fighter]] = {}
        for fighter in self.fighters:
            if fighter.group:
                by_name.setdefault(fighter.group, []).append(fighter)
        groups = list(by_name)
        by_name |= {fighter.name: [fighter] for fighter in self.fighters}
        if query in by_name:
            return by_name[query]
        key = fold(query)
        found = {name: who for name, who in by_name.items() if fold(name).startswith(key)}
        if key and not any(fold(name) == key for name in found):
            # "gob" and "goblin" mean the Goblins, unless someone else's name starts so too.
            for group in groups:
                members = by_name[group]
                meant = fold(group).startswith(key) or fold(singular(group)) == key
                if meant and all(who[0] in members for who in found.values()):
                    return members
        return by_name[pick(query, by_name, "participant")]

    def sheets(self) -> list[Sheet]:
        return [fighter.sheet for fighter in self.fighters if fighter.sheet]


def result_of(winner: str | None, ended: bool, abandoned: bool, peaceful: bool) -> str:
    if abandoned or not ended:
        return "abandoned" if ended else "open"
    won, lost = ("a success", "a failure") if peaceful else ("won", "lost")
    return {Side.PARTY.value: won, Side.FOES.value: lost}.get(winner or "", "drawn")


def label(fighters: Iterable[Fighter], among: Iterable[Fighter]) -> list[str]:
    """Fighters' names, with a group's in place of its members where all of them are there."""
    chosen = list(fighters)
    names = {fighter.name for fighter in chosen}
    split = {fighter.group for fighter in among if fighter.name not in names} | {""}
    return list(dict.fromkeys(f.name if f.group in split else f.group for f in chosen))


def headcount(fighters: Iterable[Fighter]) -> list[str]:
    """Who is there: `["Brann", "6 Orcs"]`."""
    groups: dict[str, list[Fighter]] = {}
    for fighter in fighters:
        groups.setdefault(fighter.group or fighter.name, []).append(fighter)
    return [
        f"{len(members)} {plural(name)}" if len(members) > 1 else members[0].name
        for name, members in groups.items()
    ]


def evolve_shared(fight: Fight[Progress], fact: Fact) -> Fight[Progress]:
    if type(fact) not in _SHARED:
        return fight
    match fact:
        case Fate() | Damage() | Healing() | UseSpent():
            fighter = fight.fighter(fact.who)
            return _replaced(fight, fighter, _changed(fighter, fact))
        case Targets():
            return fight._replace(targets=fact)
        case Outcome():
            return fight._replace(outcome=fact)
        case Ended():
            return fight._replace(ended=fact)
        case SheetChanged(sheet=sheet):
            old = {f.sheet.number: f for f in fight.fighters if f.sheet}[sheet.number]
            return _replaced(fight, old, _felled(old.with_sheet(sheet)))
    return fight


def _replaced(fight: Fight[Progress], old: Fighter, new: Fighter) -> Fight[Progress]:
    return fight._replace(fighters=tuple([new if f is old else f for f in fight.fighters]))


def _changed(fighter: Fighter, fact: Damage | Healing | UseSpent | Fate) -> Fighter:
    sheet = fighter.sheet
    if isinstance(fact, UseSpent):
        spent = {**sheet.spent, fact.use: sheet.spent.get(fact.use, 0) + 1} if sheet else {}
        return fighter._replace(sheet=sheet and sheet._replace(spent=spent))
    if isinstance(fact, Fate):
        marked = sheet and _marked(sheet, fact)
        fighter = fighter._replace(sheet=marked, state=fact.state, fate=fact.fate)
        return fighter if fact.hp is None else fighter.with_hp(fact.hp)
    change = fighter.with_hp if fact.unit == "hp" else fighter.with_hd
    return _felled(change(fact.after))


def _felled(fighter: Fighter) -> Fighter:
    if (fighter.hp == 0 or fighter.hd == 0) and fighter.state is State.STANDING:
        return fighter._replace(state=State.DOWN, fate="")
    if fighter.state is State.DOWN and not fighter.fate and 0 not in (fighter.hp, fighter.hd):
        return fighter._replace(state=State.STANDING)  # healed by hand
    return fighter


def _marked(sheet: Sheet, fate: Fate) -> Sheet:
    sheet = sheet._replace(status=_STATUS.get(fate.state, sheet.status))
    if fate.injury is None:
        return sheet
    scores = dict(sheet.scores)
    if (score := scores.get(fate.injury.ability)) is not None:
        floor = min(score, LOWEST_INJURED_SCORE)
        scores[fate.injury.ability] = max(score - fate.injury.loss, floor)
    times = sheet.injuries.get(fate.injury.text, 0) + 1
    return sheet._replace(scores=scores, injuries={**sheet.injuries, fate.injury.text: times})


def require_sides(fighters: tuple[Fighter, ...]) -> None:
    ways_to_join = {
        Side.PARTY: f"{the_option('pc')} NAME or {the_option('party')}",
        Side.FOES: f'{the_option("foe")} "2 goblins"',
    }
    for side, way in ways_to_join.items():
        if not any(fighter.side is side for fighter in fighters):
            raise Refusal("no_side", f"Nobody is on the side of the {side}.", f"Add {way}.")
