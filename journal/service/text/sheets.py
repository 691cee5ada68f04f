"""Characters on the screen."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from tarry.journal.narration.sheets import level_and_class
from tarry.journal.narration.spans import spans
from tarry.journal.queries.story import OwnedCount
from tarry.journal.service.layout import BLANK, Cell, Row, columns, dim, heading, say
from tarry.journal.service.text.counts import in_brief
from tarry.journal.service.text.fight import health
from tarry.rules.characters.sheet import ABILITIES, Sheet, Status

if TYPE_CHECKING:
    from tarry.journal.content.characters.conversion import Converted


def _condition(sheet: Sheet) -> str:
    parts = [f"{sheet.hp}/{sheet.max_hp} hp"]
    if sheet.hd_lost:
        parts.append(f"{sheet.current_hd}/{sheet.max_hd} HD")
    if sheet.status is not Status.ACTIVE:
        parts.append(sheet.status.value)
    return ", ".join(parts)


def party(sheets: list[Sheet]) -> Iterator[Row]:
    table: list[list[Cell]] = [
        [s.name, health(s.hp, s.max_hp), spans(_condition(s), dim(f"  {level_and_class(s)}"))]
        for s in sheets
    ]
    yield from columns(table)


def sheet(
    one: Sheet, gear: Iterable[OwnedCount] = (), tracks: Iterable[OwnedCount] = ()
) -> Iterator[Row]:
    yield heading(f"{one.name}, {level_and_class(one)}")
    yield say(health(one.hp, one.max_hp), f" {_condition(one)}", indent=2)
    fighting = [
        "" if one.ac is None else f"AC {one.ac} [{19 - one.ac}]",
        f"{one.max_hd} HD in a skirmish" if one.max_hd else "",
        f"{one.to_hit:+} to hit" if one.to_hit else "",
        one.battle_role or "",
        "magic weapon" if one.magic_weapon else "",
        f"death save {one.death_save}" if one.death_save else "",
    ]
    strong = f"{one.uses_left()} of {one.strong_uses} left, back after a {one.strong_rest} rest"
    rows = [
        ("Moves", ", ".join(f"{move.capitalize()} {n:+}" for move, n in one.modifiers.items())),
        ("Strong", strong),
        *(
            ("Attack", f"{attack}" + (f" ({one.uses_left(attack)} left)" if attack.uses else ""))
            for attack in one.attacks
        ),
        ("Fighting", ", ".join(filter(None, fighting))),
        ("Scores", ", ".join(f"{a} {one.scores[a]}" for a in ABILITIES if a in one.scores)),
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
        "ac": ("AC", f"{one.ac} [{19 - (one.ac or 0)}]"),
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
    yield say(f"Speaks {', '.join(one.languages)}", indent=2)
    if made.assumed:
        yield BLANK
        yield heading("Assumed")
        yield from columns([["-", note] for note in made.assumed])
