"""Liberties in how a fight is set up: its monsters, allies, edges, house rules and DCs."""

from collections.abc import Iterator
from typing import NamedTuple

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.by_the_book import BookMonsters, restarted
from tarry.journal.verification.audit.evidence import names, opening
from tarry.journal.verification.audit.excuses import AGREED, EARNED_EDGE, Excuse, by_its_gain
from tarry.journal.verification.audit.finders.dcs import easier_dcs
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.so_far import JUST_BEFORE
from tarry.rules.combat.facts import Started
from tarry.rules.combat.fight import headcount
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.house import OF_A_FIGHT, House
from tarry.rules.combat.referee import AnyFight
from tarry.rules.creatures.creature import Creature, Side
from tarry.rules.wording import listed


class Departure(NamedTuple):
    kind: str
    text: str
    by_the_book: AnyFight
    favours: bool = False  # whether it plainly does, for where the odds cannot tell
    reason: str = ""


class Starts(Finder):
    WATCHES = (Started,)

    def see(self, moment: Moment) -> Iterator[Liberty]:
        for entry in moment.entries:
            if type(entry.fact) is Started and not entry.fact.terms.pursues:
                yield from self._weighed(entry, opening(moment, entry, entry.fact))

    def _weighed(self, entry: Entry, fight: AnyFight) -> Iterator[Liberty]:
        departures = [*_house_rules(fight)]
        if fight.terms.system == "moves":
            for one in easier_dcs(entry, fight, self.so_far.book, self.chances):
                yield one._replace(excuse=self._excuse(one))
        else:
            departures += [*_figures(fight, self.so_far.book), *_allies(fight), *_edges(fight)]
        for kind, text, by_the_book, favours, reason in departures:
            worth = self.chances.worth(by_the_book, fight)
            # Where a battle is certain either way, a greater lead still costs less.
            if worth.helps(favours or fight.targets.lead() > by_the_book.targets.lead()):
                one = Liberty(entry, kind, text, names(fight), worth, reason)
                yield one._replace(excuse=self._excuse(one))

    def _excuse(self, liberty: Liberty) -> Excuse | None:
        so_far, kind = self.so_far, liberty.kind
        if kind == "house_rule":  # any question is asked where it was set
            return AGREED
        if kind == "monster":  # it is worth its full experience, however sure the win
            return None
        lately = max(so_far.fought, liberty.entry.step - JUST_BEFORE - 1)
        if kind in ("surprise", "missiles") and so_far.passed > lately:
            return EARNED_EDGE
        told = kind in ("surprise", "missiles", "ally") and so_far.paid > lately
        gain = liberty.worth.gain if liberty.worth else None
        return by_its_gain(gain, reasoned=told or bool(liberty.reason))


def _house_rules(fight: AnyFight) -> Iterator[Departure]:
    terms, usual = fight.terms, House()
    for name in OF_A_FIGHT if terms.house != usual else ():
        if (value := terms.house.value(name)) != usual.value(name):
            without = terms._replace(house=terms.house.changed(name, usual.value(name)))
            text = f"Fought under the house rule {name} {value}."
            favours = value == "party-first" and terms.system == "skirmish"
            yield Departure("house_rule", text, restarted(fight, without), favours)


def _figures(fight: AnyFight, book: BookMonsters) -> Iterator[Departure]:
    kinds = dict.fromkeys((f.creature, f.side) for f in fight.fighters if f.creature)
    for given, side in kinds:
        known = book.creature(given.name)
        if known is None or known.hd is None or known.ac is None:
            continue
        members = [f for f in fight.fighters if (f.creature, f.side) == (given, side)]
        listed_hp = any(t.hit_points for t in fight.terms.troops if t.creature == given)
        if given == known and not listed_hp:
            continue
        battle = fight.terms.system == "battle"
        frail = battle and side is Side.FOES and _frail(members, known, listed_hp)
        gaps = _gaps(members[0], known, frail)
        if helpful := [gap for gap in gaps if (gap.stronger > 0) == (side is Side.PARTY)]:
            cast = (f._replace(creature=known) if f in members else f for f in fight.fighters)
            text = f"{given.name} had {listed(gap.given for gap in helpful)}; "
            text += f"the bestiary says {listed(gap.known for gap in helpful)}."
            favours = helpful == gaps and (frail or not battle)
            yield Departure("monster", text, restarted(fight, fighters=cast), favours)


class Gap(NamedTuple):
    given: str
    known: str
    stronger: float


def _frail(members: list[Fighter], known: Creature, listed_hp: bool) -> bool:
    """Given under half the usual hp. One die can fairly roll that, and several seldom do."""
    given = listed_hp or any(f.creature and (f.creature.hp or f.creature.hp_dice) for f in members)
    low = 2 * sum(f.hp or 0 for f in members) < (known.hp or 0) * len(members)
    return given and low and (known.hd or 0) > 1


def _gaps(fighter: Fighter, known: Creature, frail: bool) -> list[Gap]:
    hd, usual_hd = (fighter.creature and fighter.creature.hd) or 0, known.hd or 0
    gaps = [
        Gap(f"HD {hd:g}", f"HD {usual_hd:g}", max(1, hd) - max(1, usual_hd)),
        Gap(f"AC {fighter.ac}", f"AC {known.ac}", (known.ac or 0) - (fighter.ac or 0)),
        Gap(f"{fighter.to_hit:+} to hit", f"{known.to_hit:+}", fighter.to_hit - known.to_hit),
        Gap(
            "a magic weapon" if fighter.magic_weapon else "no magic weapon",
            "one" if known.magic_weapon else "none",
            fighter.magic_weapon - known.magic_weapon,
        ),
        Gap(f"{fighter.hp} hp", f"{known.hp} hp", -frail),
    ]
    return [gap for gap in gaps if gap.stronger]


def _allies(fight: AnyFight) -> Iterator[Departure]:
    allies = [f for f in fight.fighters if f.side is Side.PARTY and not f.sheet]
    if allies and fight.sheets():
        alone = restarted(fight, fighters=(f for f in fight.fighters if f not in allies))
        text = f"{listed(headcount(allies))} fought for the party, with no sheet."
        yield Departure("ally", text, alone, True)


def _edges(fight: AnyFight) -> Iterator[Departure]:
    terms = fight.terms
    if Side.PARTY in terms.surprise:
        without = restarted(fight, terms._replace(surprise=()))
        yield Departure("surprise", "The party was given surprise.", without)
    if Side.PARTY in terms.missiles:
        without = restarted(fight, terms._replace(missiles=()))
        yield Departure("missiles", "The party was given a volley of missiles.", without)
    if helpful := [t for t in terms.tactics if (t.points > 0) == (t.side is Side.PARTY)]:
        text = f"A tactic of {listed(f'{t.points:+} for the {t.side}' for t in helpful)}."
        reason = "; ".join(tactic.label for tactic in helpful)
        without = restarted(fight, terms._replace(tactics=()))
        yield Departure("tactic", text, without, reason=reason)
