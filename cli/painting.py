"""Rows on a terminal: wrapped to its width, and in colour unless NO_COLOR is set."""

from typing import IO

from rich.console import Console
from rich.segment import Segment
from rich.text import Text
from tarry.journal.service.layout import Row
from tarry.journal.service.vocabulary import Mark, Spans, inert

_STYLES = {
    Mark.WORDS: "italic",
    Mark.GOOD: "green",
    Mark.BAD: "red",
    Mark.ASIDE: "dim",
    Mark.STRONG: "bold",
    Mark.COMMAND: "cyan",
}
_LEAST_ROOM = 28  # beside a lead; with less, the text goes under it
_WIDEST = 110


class Painter:
    def __init__(self, out: IO[str]) -> None:
        self.console = Console(file=out, highlight=False, markup=False, emoji=False)
        self.width = min(self.console.width, _WIDEST)

    def paint(self, row: Row) -> str:
        if self.console.legacy_windows:  # it is coloured by calls, and not by escapes
            self.console.print(self._laid_out(row), soft_wrap=True)
            return ""
        segments = self._laid_out(row).render(self.console, end="\n")
        shown = Segment.remove_color(segments) if self.console.no_color else segments
        return "".join(
            style.render(text) if style and self.console.color_system else text
            for text, style, _ in shown
        )

    def _laid_out(self, row: Row) -> Text:
        lead, text = Text(" " * row.indent) + _text(row.lead, " "), _text(row.spans, "\n| ")
        if row.struck:
            text.stylize("strike dim")
        room = self.width - lead.cell_len
        lines: list[Text] = []
        command = any(span.mark is Mark.COMMAND and not span.text.isdecimal() for span in row.lead)
        if text and room < (_LEAST_ROOM if command else min(_LEAST_ROOM, text.cell_len)):
            lead.rstrip()
            lines, lead = [lead], Text(" " * (row.indent + 4))
        hang = lead.cell_len + (0 if row.lead else 2)
        room = max(10, self.width - hang)
        fits = text.cell_len <= room and "\n" not in text.plain
        for position, line in enumerate([text] if fits else text.wrap(self.console, room)):
            line.rstrip()
            lines.append((Text(" " * hang) if position else lead) + line)
        return Text("\n").join(lines) if lines[1:] else lines[0]


def _text(spans: Spans, line_break: str) -> Text:
    parts = [(inert(s.text).replace("\n", line_break), _STYLES.get(s.mark, "")) for s in spans]
    return Text.assemble(*parts)
