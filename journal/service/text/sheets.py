"""Characters on the screen."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from tarry.journal.narration.sheets import level_and_class
from tarry.journal.narration.spans import spans
from tarry.journal.queries.story import OwnedCount
from tarry.journal.service.layout import BLANK, Cell, Row, columns, dim, heading, say
from tarry.journal.service.text.counts import in_brief
from tarry.journal.service.text.fight import health
from tarry.rules.characters.levels import level_is_due, next_level_at, xp_of
from tarry.rules.characters.sheet import ABILITIES, Sheet, Status
from tarry.rules.characters.spells import slots_left
from tarry.rules.creatures.armour import both_scales
from tarry.rules.story.counts import Counts

if TYPE_CHECKING:
    from tarry.journal.content.characters.conversion import Converted


def _condition(sheet: Sheet) -> str:
    parts = [f"{sheet.hp}/{sheet.max_hp} hp"]
    if sheet.hd_lost:
        parts.append(f"{sheet.current_hd}/{sheet.max_hd} HD")
    if sheet.status is not Status.ACTIVE:
        parts.append(sheet.status.value)
    return ", ".join(parts)


def slots_in_brief(sheet: Sheet, counts: Counts) -> str:
    return " ".join(
        f"{'pact ' * one.pact}L{one.level} {slots_left(sheet, one, counts)}/{one.most}"
        for one in sheet.slots
    )


def as_they_are(sheet: Sheet, counts: Counts) -> str:
    """A character's conditions, slots and any level that is due."""
    due = f"level {sheet.level + 1} is due" * level_is_due(sheet, counts)
    slots = slots_in_brief(sheet, counts)
    parts = [*(one.name for one in sheet.conditions), due, slots and f"slots {slots}"]
    return ", ".join(filter(None, parts))


def party(sheets: list[Sheet], counts: Counts) -> Iterator[Row]:
    table: list[list[Cell]] = []
    for one in sheets:
        state = ", ".join(filter(None, (_condition(one), as_they_are(one, counts))))
        table.append(
            [one.name, health(one.hp, one.max_hp), spans(state, dim(f"  {level_and_class(one)}"))]
        )
    yield from columns(table)


def experience(one: Sheet, counts: Counts) -> str:
    xp, needed = xp_of(one, counts), next_level_at(one)
    due = "is due" if level_is_due(one, counts) else f"at {needed or 0:,}"
    return (f"{xp:,}" + (f"; level {one.level + 1} {due}" if needed else "")) * bool(xp)


def sheet(
    one: Sheet, counts: Counts, gear: Iterable[OwnedCount] = (), tracks: Iterable[OwnedCount] = ()
) -> Iterator[Row]:
    yield heading(f"{one.name}, {level_and_class(one)}")
    yield say(health(one.hp, one.max_hp), f" {_condition(one)}", indent=2)
    fighting = [
        "" if one.ac is None else f"AC {both_scales(one.ac)}",
        f"{one.max_hd} HD in a skirmish" if one.max_hd else "",
        f"{one.to_hit:+} to hit" if one.to_hit else "",
        one.battle_role or "",
        "magic weapon" if one.magic_weapon else "",
        f"death save {one.death_save}" if one.death_save else "",
    ]
    rest = "night's" if one.strong_rest == "long" else one.strong_rest
    strong = f"{one.uses_left()} of {one.strong_uses} left, back after a {rest} rest"
    moves = [f"{m.capitalize()} {n:+}" for m, n in one.modifiers.items() if one.skills.get(m) != n]
    rows = [
        ("Moves", ", ".join(moves)),
        ("Strong", strong),
        *(
            ("Attack", f"{attack}" + (f" ({one.uses_left(attack)} left)" if attack.uses else ""))
            for attack in one.attacks
        ),
        ("Fighting", ", ".join(filter(None, fighting))),
        ("Scores", ", ".join(f"{a} {one.scores[a]}" for a in ABILITIES if a in one.scores)),
        ("Saves", ", ".join(f"{ability} {n:+}" for ability, n in one.saves.items())),
        (
            "Skills",
            ", ".join(f"{skill.capitalize()} {n:+}" for skill, n in sorted(one.skills.items())),
        ),
        ("Slots", slots_in_brief(one, counts)),
        ("Conditions", ", ".join(map(str, one.conditions))),
        ("XP", experience(one, counts)),
        ("Speaks", ", ".join(one.languages)),
        ("Injuries", one.scars),
        ("Gear", ", ".join(map(in_brief, gear))),
        ("Counts", ", ".join(map(in_brief, tracks))),
    ]
    yield from columns([[dim(label), text] for label, text in rows if text])


def derivation(made: "Converted", source: str) -> Iterator[Row]:
    """How each figure of an imported sheet was worked out."""
    one = made.sheet
    shown = {
        "class": ("Class", one.class_name),
        "level": ("Level", one.level),
        "max_hp": ("Max hp", one.max_hp),
        "hp": ("Hp", one.hp),
        "ac": ("AC", "" if one.ac is None else both_scales(one.ac)),
        **{ability: (ability, score) for ability, score in one.scores.items()},
        **{move: (move.capitalize(), f"{n:+}") for move, n in one.modifiers.items()},
    }
    yield BLANK
    yield heading(f"From {source}")
    yield from columns(
        [
            [shown[figure][0], str(shown[figure][1]), dim(how)]
            for figure, how in made.derived.items()
            if figure in shown
        ]
    )
    if one.skills:
        yield say("Skills and saves are in too, which `pc show` lists.", indent=2)
    if one.slots:
        yield say(f"Spell slots: {slots_in_brief(one, {})}", indent=2)
    yield say(f"Speaks {', '.join(one.languages)}", indent=2)
    if made.assumed:
        yield BLANK
        yield heading("Assumed")
        yield from columns([["-", note] for note in made.assumed])
