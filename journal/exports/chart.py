"""Each character's hit points over the story, as inline SVG."""

from collections.abc import Iterator
from html import escape

from tarry.journal.exports.pages import one_line
from tarry.journal.queries.beats import beats
from tarry.journal.queries.history import Chapter
from tarry.rules.characters.facts import Created, Damage, Healing, SheetChanged
from tarry.rules.characters.sheet import Sheet

MOST_POINTS = 400
MOST_CHARACTERS = 24


class _Series:
    """It keeps the lowest point of each stretch, and the stretches double as the story grows."""

    def __init__(self) -> None:
        self.name = ""
        self.points: list[tuple[int, int]] = []  # hp, and maximum hp
        self.last = (0, 0)
        self.seen, self.stretch = 0, 1

    def add(self, name: str, point: tuple[int, int]) -> None:
        if self.seen % self.stretch:
            self.points[-1] = min(self.points[-1], point)
        else:
            self.points.append(point)
        self.name, self.last, self.seen = name, point, self.seen + 1
        if self.seen == MOST_POINTS * self.stretch:
            self.points = list(map(min, self.points[::2], self.points[1::2]))
            self.stretch *= 2


class HitPoints:
    def __init__(self) -> None:
        self._series: dict[str, _Series] = {}

    def follow(self, chapter: Chapter) -> None:
        standing = chapter._replace(entries=[e for e in chapter.entries if not e.undone])
        for entries, fight in beats(standing):
            for sheet in fight.sheets() if fight else ():
                self._add(f"character-{sheet.number}", sheet)
            for entry in () if fight else entries:
                if isinstance(fact := entry.fact, Created | SheetChanged):
                    self._add(entry.stream, fact.sheet)
                elif isinstance(fact, Damage | Healing):
                    self._add(entry.stream, Sheet(0, fact.who, fact.maximum, fact.after))

    def _add(self, stream: str, sheet: Sheet) -> None:
        self._series.setdefault(stream, _Series()).add(sheet.name, (sheet.hp, sheet.max_hp))

    def figures(self) -> Iterator[str]:
        longest = sorted(self._series.values(), key=lambda series: -series.seen)
        yield from map(_figure, longest[:MOST_CHARACTERS])
        if not longest:
            yield "<p>Nobody's hit points come into this part of the story.</p>\n"
        if more := len(longest[MOST_CHARACTERS:]):
            yield f"<p>{more:,} characters with shorter stories are not charted.</p>\n"


def _figure(series: _Series) -> str:
    points = series.points + ([series.last] if series.points[-1] != series.last else [])
    top, width = max(1, *(most for _, most in points)), len(points)
    hp, most = (
        f"M0 {top - points[0][part]}"
        + "".join(f"V{top - point[part]}H{x}" for x, point in enumerate(points, 1))
        for part in (0, 1)
    )
    name = escape(one_line(series.name))
    told = (
        f"from {points[0][0]} to {series.last[0]} of {series.last[1]} hp, "
        f"and {min(points)[0]} at the lowest"
    )
    return (
        f"<figure><figcaption><b><bdi>{name}</bdi></b>: {told}</figcaption>\n"
        f'<svg viewBox="0 0 {width} {top}" preserveAspectRatio="none" role="img" '
        f'aria-label="{name}: {told}"><path class="area" d="{hp}V{top}H0Z"/>'
        f'<path class="most" d="{most}"/><path class="hp" d="{hp}"/></svg></figure>\n'
    )
