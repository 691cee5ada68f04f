"""Declaring the DCs."""

from tarry.rules.combat.facts import DC, Targets
from tarry.rules.combat.fight import require_sides
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.moves.state import Encounter, hero, move_set
from tarry.rules.combat.moveset import Author, MoveRule
from tarry.rules.creatures.creature import Side
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.typed import one_of


def equip(fighter: Fighter) -> Fighter:
    return fighter


def targets(fight: Encounter) -> Targets:
    if fight.targets.dcs:
        return fight.targets
    moves, foes = move_set(fight), fight.side(Side.FOES)
    if len(fight.sheets()) != 1 or len(fight.side(Side.PARTY)) != 1:
        message = "A two-move encounter has one character."
        hint = f"Name one with {the_option('pc')}, or fight a battle or a skirmish."
        raise Refusal("one_pc", message, hint)
    if any(rule.attack for rule in moves.moves):
        require_sides(fight.fighters)
    names = [rule.name for rule in moves.moves]
    given = {one_of(dc.move, names, "The move"): dc for dc in fight.terms.dcs}
    if len(given) < len(fight.terms.dcs):
        raise Refusal("bad_dc", "A move was given two DCs.")
    if not given and moves.author is Author.POST:
        from tarry.rules.combat.moves.suggest import suggested

        given = {dc.move: dc for dc in suggested(hero(fight), foes)}
    elif not given:
        given = {r.name: DC(r.name, r.dc, "the set's usual DC") for r in moves.moves if r.dc}
    dcs = tuple(_declared(rule, given.get(rule.name), len(foes)) for rule in moves.moves)
    if all(dc.dc is None for dc in dcs):
        reasons = "; ".join(f"{dc.move.capitalize()}: {dc.reason}" for dc in dcs)
        hint = f"Add {the_option('dc')} NAME=N."
        raise Refusal("no_moves", f"No move could be made. {reasons}.", hint)
    return Targets(dcs)


def _declared(rule: MoveRule, dc: DC | None, foes: int) -> DC:
    if rule.single_foe and foes != 1:
        return DC(rule.name, None, f"it works on one foe, and there are {foes}")
    return dc._replace(move=rule.name) if dc else DC(rule.name, None, "it was given no DC")
