"""Declaring the DCs: those that were given, or suggested ones for play with no GM.

The formula for suggesting them is ours; its figures are the 2014 rules'.
"""

from tarry.rules.characters.sheet import Sheet, ability_modifier
from tarry.rules.combat.experience import XP_BY_CR
from tarry.rules.combat.facts import DC, Targets
from tarry.rules.combat.fight import require_sides
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.moves.state import Encounter, hero, move_set
from tarry.rules.combat.moveset import Author, MoveRule
from tarry.rules.creatures.creature import ANY_LANGUAGE, Creature, Side
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.typed import fold, one_of

HIGHEST_DC = 30
SLAY_DCS = {"below easy": 8, "easy": 10, "medium": 15, "hard": 17, "deadly": 19}
# Easy, medium, hard and deadly, for levels 1 to 20.
XP_THRESHOLDS = (
    (25, 50, 75, 100), (50, 100, 150, 200), (75, 150, 225, 400), (125, 250, 375, 500),
    (250, 500, 750, 1100), (300, 600, 900, 1400), (350, 750, 1100, 1700), (450, 900, 1400, 2100),
    (550, 1100, 1600, 2400), (600, 1200, 1900, 2800), (800, 1600, 2400, 3600),
    (1000, 2000, 3000, 4500), (1100, 2200, 3400, 5100), (1250, 2500, 3800, 5700),
    (1400, 2800, 4300, 6400), (1600, 3200, 4800, 7200), (2000, 3900, 5900, 8800),
    (2100, 4200, 6300, 9500), (2400, 4900, 7300, 10900), (2800, 5700, 8500, 12700),
)  # fmt: skip
# (From this many foes, the multiplier for a party of one or two).
MULTIPLIERS = ((1, 1.5), (2, 2), (3, 2.5), (7, 3), (11, 4), (15, 5))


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


def suggested(sheet: Sheet, foes: list[Fighter]) -> list[DC]:
    creatures = [foe.creature for foe in foes if foe.creature]
    multiplier = [times for first, times in MULTIPLIERS if first <= len(creatures)][-1]
    xp = sum(map(_xp, creatures)) * multiplier
    thresholds = XP_THRESHOLDS[min(max(sheet.level, 1), 20) - 1]
    difficulty = list(SLAY_DCS)[sum(xp >= threshold for threshold in thresholds)]
    excess = max(0, int(xp // thresholds[-1]).bit_length() - 1)
    beyond = f", +{2 * excess} for being {2**excess} times that" if excess else ""
    slay = SLAY_DCS[difficulty] + 2 * excess
    dex = max(_modifier(creature.dexterity) for creature in creatures)
    wits = max(0, *(_modifier(creature.intelligence) for creature in creatures))
    odds = f", +{2 * excess} as they are {2**excess} times deadly" if excess else ""
    parley = DC("parley", 10 + wits + 2 * excess, f"10 {wits:+} for their INT{odds}")
    if not any(_shares_a_language(sheet, creature) for creature in creatures):
        parley = DC("parley", None, f"no foe speaks a language of {sheet.name}'s")
    dcs = [
        DC("slay", slay, f"{xp:,.0f} adjusted XP is {difficulty} at level {sheet.level}{beyond}"),
        DC("disarm", slay + 2, "Slay +2"),
        DC("flee", 15 + dex, f"15 {dex:+} for their DEX"),
        parley,
    ]
    return [dc._replace(dc=dc.dc and min(dc.dc, HIGHEST_DC)) for dc in dcs]


def _xp(creature: Creature) -> int:
    if creature.cr is None:
        slay, flee, parley = map(the_option, ("slay", "flee", "parley"))
        raise Refusal(
            "needs_figure",
            f"{creature.name} has no CR, so no DCs can be suggested.",
            f"Give them, as in {slay} 15 {flee} 15 {parley} 10.",
        )
    return XP_BY_CR[creature.cr]


def _modifier(score: int | None) -> int:
    return ability_modifier(score or 10)


def _shares_a_language(sheet: Sheet, creature: Creature) -> bool:
    return bool({ANY_LANGUAGE, *map(fold, sheet.languages)} & set(map(fold, creature.languages)))
