"""How a fight opens: who is in it, and what must be rolled."""

from itertools import groupby

from tarry.journal.narration.spans import Mark, Sentences, Span, Telling, name, roll_call, spans
from tarry.rules.combat.facts import Prepared, Started, Strength, Targets
from tarry.rules.combat.fight import headcount
from tarry.rules.combat.moveset import Author, MoveSet
from tarry.rules.creatures.creature import Side
from tarry.rules.names import plural
from tarry.rules.wording import listed


def tell_start(fact: Started) -> Telling:
    sides = {side: [f for f in fact.fighters if f.side is side] for side in Side}
    party = [f"{f.name} ({f.hp}/{f.max_hp} hp)" for f in sides[Side.PARTY] if f.sheet]
    party += headcount(fighter for fighter in sides[Side.PARTY] if not fighter.sheet)
    foes = listed(headcount(sides[Side.FOES])) if sides[Side.FOES] else ""
    read = {t.creature.name: t.creature.figures() for t in fact.terms.troops}
    return Telling(
        spans(
            Span(fact.terms.title, Mark.NAME),
            ": ",
            name(listed(party)),
            " against " if foes else "",
            name(foes),
            name(_move_set(fact.terms.moves)),
        ),
        details=tuple(f"{who}: {figures}" for who, figures in read.items() if figures),
    )


def _move_set(moves: MoveSet | None) -> str:
    if moves is None or moves.author is Author.POST:
        return ""
    return f", with the {'home-made ' if moves.author is Author.USER else ''}{moves.name} moves"


def tell_targets(fact: Targets) -> Telling:
    if fact.dcs:
        given = [f"{dc.move.capitalize()} {dc.dc}" for dc in fact.dcs if dc.dc is not None]
        reasons = [
            f"{dc.move.capitalize()} {'is unavailable' if dc.dc is None else dc.dc}: {dc.reason}"
            for dc in fact.dcs
            if dc.reason
        ]
        return Telling(spans("DCs: ", name(", ".join(given))), details=tuple(reasons))
    if fact.to_hit:
        rows = [
            f"{side.other.hits} "
            + ", ".join(f"{r.who} on {r.needs}+ (AC {r.ac})" for r in fact.to_hit if r.side is side)
            for side in reversed(Side)
        ]
        return Telling(spans("On a d20, ", name("; ".join(rows))))
    totals = ", ".join(f"{side} {fact.strength(side)}" for side in Side)
    details = tuple(f"{side.capitalize()}: {_itemised(fact, side)}" for side in Side)
    return Telling(spans(f"Combat Strength: {totals}"), details=details)


def _itemised(fact: Targets, side: Side) -> str:
    items = []
    for (total, parts), alike in groupby((s for s in fact.strengths if s.side is side), _parts):
        names = [strength.who for strength in alike]
        items.append(
            f"{', '.join(roll_call(names))}: {total}{' each' if len(names) > 1 else ''} ({parts})"
        )
    items += [f"{edge.label} {edge.points:+}" for edge in fact.edges if edge.side is side]
    return "; ".join(items)


def _parts(strength: Strength) -> tuple[int, str]:
    base = "wounded, so HD" if strength.wounded else "HD"
    parts = [f"{strength.role if strength.role == 'non-combatant' else base} {strength.base}"]
    if strength.armour:
        parts.append(f"AC {strength.armour:+}")
    if strength.magic:
        parts.append(f"magic weapon {strength.magic:+}")
    return strength.total, ", ".join(parts)


def _prepared(fact: Prepared) -> Telling:
    troops = [
        f"{troop.number} {plural(troop.creature.name)}"
        if troop.number != "1"
        else troop.creature.name
        for troop in fact.terms.troops
    ]
    company = f", with {listed(troops)}" if troops else ""
    return Telling(spans("Prepared: ", name(fact.terms.title), name(company)))


SENTENCES: Sentences = {Prepared: _prepared, Started: tell_start, Targets: tell_targets}
