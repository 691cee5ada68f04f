"""The prompt's menu: a row for each move, and the rest side by side, to leave room for prose."""

from collections.abc import Iterator
from shutil import get_terminal_size
from typing import NamedTuple

from tarry.cli.play.choices import Choices, Item
from tarry.journal.service.layout import BLANK, Row, columns, say, to_type
from tarry.journal.service.lookups import Situation
from tarry.journal.service.text import fight
from tarry.journal.service.vocabulary import Spans, spans, text_of


class Menu(NamedTuple):
    items: list[Item | None]  # with gaps, so that a choice keeps its number from turn to turn
    rows: list[Row]
    encounter: int | None

    def same_as(self, other: "Menu | None") -> bool:
        """Two fights can look alike."""
        return other is not None and (self.rows, self.encounter) == (other.rows, other.encounter)

    def item(self, number: int) -> Item | None:
        return self.items[number - 1] if 1 <= number <= len(self.items) else None


def menu_for(now: Situation, choices: Choices) -> Menu:
    rows = [BLANK]
    if now.encounter:
        rows += [row for row in fight.standing(now.encounter) if row != BLANK]
        rows += [say(odds, dim=True)] if (odds := now.encounter.odds_in_brief()) else []
        moves = choices.in_fight(now.encounter)
        items = [*moves, *choices.story(now), *choices.always(now)]
    else:
        moves = list(choices.passing(now))
        items = [*choices.story(now), choices.new_character(), *choices.always(now)]
        items += [*choices.with_characters(now), *moves]
    numbered = [(at, item) for at, item in enumerate(items, 1) if item]
    rows += columns(
        [[to_type(str(at)), item.label, item.about] for at, item in numbered if item in moves],
        right=">",
    )
    rows += _side_by_side([(at, item) for at, item in numbered if item not in moves])
    view = now.encounter or now.ended
    return Menu(items, rows, view.number if view and moves else None)


def _side_by_side(items: list[tuple[int, Item]]) -> Iterator[Row]:
    room = get_terminal_size().columns - 1
    line: Spans = ()
    for number, (label, _, _) in items:
        cell = spans("  ", to_type(str(number)), f" {label}")
        if line and len(text_of(line + cell)) > room:
            yield Row(lead=line)
            line = ()
        line += cell
    yield Row(lead=line)
