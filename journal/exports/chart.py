"""Each character's hit points over the story, as inline SVG."""

from bisect import bisect_right
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from tarry.journal.domain.ids import CHARACTER, stream_of
from tarry.journal.exports.narrative.parts import FightSection, Mechanics, Part, passages_of
from tarry.journal.exports.plain_text import one_line
from tarry.journal.verification.audit.liberty import Found, Irregularity
from tarry.rules.characters.facts import Created, Damage, Healing, SheetChanged
from tarry.rules.characters.sheet import Sheet

MOST_POINTS = 400
MOST_CHARTED = 24


class Point(NamedTuple):
    hp: int
    most: int
    n: int  # the event that left it so


class _Series:
    """It keeps the lowest point of each stretch, and the stretches double as the story grows."""

    def __init__(self) -> None:
        self.name = ""
        self.names: set[str] = set()  # all that they have had
        self.points: list[Point] = []
        self.last = Point(0, 0, 0)
        self.seen, self.stretch = 0, 1

    def add(self, name: str, point: Point) -> None:
        if self.seen % self.stretch:
            self.points[-1] = min(self.points[-1], point)
        else:
            self.points.append(point)
        self.names.add(name)
        self.name, self.last, self.seen = name, point, self.seen + 1
        if self.seen == MOST_POINTS * self.stretch:
            self.points = list(map(min, self.points[::2], self.points[1::2]))
            self.stretch *= 2


class HitPoints:
    def __init__(self) -> None:
        self._series: dict[str, _Series] = {}

    def follow(self, part: Part) -> None:
        if isinstance(part, FightSection) and not part.void:
            for sheet in part.opening.sheets():
                if (stream := stream_of(CHARACTER, sheet.number)) not in self._series:
                    self._add(stream, sheet, part.passages[0].entries[0].n)
        for step in passages_of(part):
            if isinstance(step, Mechanics) and not step.undone:
                self._step(step)

    def _step(self, step: Mechanics) -> None:
        if step.fight and step.combat:
            wounds = {e.fact.who: e.n for e in step.entries if isinstance(e.fact, Damage | Healing)}
            for sheet in step.fight.sheets():
                n = wounds.get(sheet.name, step.entries[0].n)
                self._add(stream_of(CHARACTER, sheet.number), sheet, n)
        for entry in () if step.fight else step.entries:
            if isinstance(fact := entry.fact, Created | SheetChanged):
                self._add(entry.stream, fact.sheet, entry.n)
            elif isinstance(fact, Damage | Healing):
                self._add(entry.stream, Sheet(0, fact.who, fact.maximum, fact.after), entry.n)

    def _add(self, stream: str, sheet: Sheet, n: int) -> None:
        point = Point(sheet.hp, sheet.max_hp, n)
        self._series.setdefault(stream, _Series()).add(sheet.name, point)

    def figures(self, found: list[Found]) -> Iterator[str]:
        longest = sorted(self._series.values(), key=lambda series: -series.seen)
        yield from (_figure(series, found) for series in longest[:MOST_CHARTED])
        if not longest:
            yield "<p>Nobody's hit points come into this part of the story.</p>\n"
        if more := len(longest[MOST_CHARTED:]):
            yield f"<p>{more:,} characters with shorter stories are not charted.</p>\n"


def _marks(series: _Series, points: list[Point], top: int, found: list[Found]) -> Iterator[str]:
    """Those that fall on one point stand side by side, as many of the weightiest as fit."""
    events = sorted(point.n for point in points)
    room = max(1, MOST_POINTS // len(points))
    on_point: dict[int, list[Irregularity]] = {}
    for one, _, who, *_ in found:
        if not series.names.isdisjoint(who):
            on_point.setdefault(max(0, bisect_right(events, one.n) - 1), []).append(one)
    for point, several in on_point.items():
        for place, one in enumerate(sorted(several[:room]), 1):
            x = round(point + place / (min(room, len(several)) + 1), 3)
            told = escape(one_line(f"Event {one.n}: {one.text} {one.worth}".rstrip()))
            yield f'<a href="#e{one.n}"><title>{told}</title>'
            yield f'<path class="reach" d="M{x} 0V{top}"/><path class="mark" d="M{x} 0V{top}"/></a>'


def _stairs(depths: list[int]) -> str:
    """An SVG path, with one unit across for each point."""
    return f"M0 {depths[0]}" + "".join(f"V{y}H{x}" for x, y in enumerate(depths, 1))


def _figure(series: _Series, found: list[Found]) -> str:
    points = series.points + ([series.last] if series.points[-1] != series.last else [])
    top, width = max(1, *(point.most for point in points)), len(points)
    hp = _stairs([top - point.hp for point in points])
    most = _stairs([top - point.most for point in points])
    name = escape(one_line(series.name))
    told = f"from {points[0].hp} to {series.last.hp} of {series.last.most} hp, and "
    lowest = min(points)
    least = f"{lowest.hp} at the lowest"
    marks = "".join(_marks(series, points, top, found))
    key = '. <a href="#audit" class="marked">Irregularities</a> are marked' * bool(marks)
    return (
        f"<figure><figcaption><b><bdi>{name}</bdi></b>: {told}"
        f'<a href="#e{lowest.n}">{least}</a>{key}</figcaption>\n'
        f'<svg viewBox="0 0 {width} {top}" preserveAspectRatio="none" role="img" '
        f'aria-label="{name}: {told}{least}"><path class="area" d="{hp}V{top}H0Z"/>'
        f'<path class="most" d="{most}"/><path class="hp" d="{hp}"/>{marks}</svg></figure>\n'
    )
