"""Holding parts back until they are complete: a chapter for its title, a fight for its end."""

from collections.abc import Container, Iterator

from tarry.journal.domain.ids import ENCOUNTER, stream_of
from tarry.journal.exports.narrative.parts import (
    Chapter,
    FightSection,
    Mechanics,
    Part,
    Passage,
    Scene,
)
from tarry.rules.combat.facts import Started
from tarry.rules.combat.referee import AnyFight, begin

MOST_HELD = 5_000  # passages; a fight that is left open for longer is told as continued


class Outline:
    def __init__(self, scene: Scene | None, broken: Container[str]) -> None:
        self.scene, self._broken = scene, broken
        self._chapter: Chapter | None = None
        self._headed = self._staged = False  # whether the chapter's heading is in, and the scene's
        self._parts: list[Part] = []
        self._fights: dict[int, FightSection] = {}
        self._unfinished: set[int] = set()
        self._latest: int | None = None  # a fate or a boon may still follow its end
        self._held = 0

    def turn_to(self, chapter: Chapter, *, even_if_empty: bool) -> None:
        old, self._chapter = self._chapter, chapter
        if old is None or old.number != chapter.number:
            self._close_fights()
            self._headed = self._staged = False
        self._parts = [chapter if part is old and self._headed else part for part in self._parts]
        if even_if_empty:
            self._head()

    def open(self, scene: Scene, *, told: bool) -> None:
        self._close_fights()
        self.scene, self._staged = scene._replace(entries=()), told
        if told:
            self._head()
            self._parts.append(scene)

    def add(self, passage: Passage, number: int | None, before: AnyFight | None) -> None:
        """Put a passage in its place.

        `number` is the encounter that it was played in, and `before` how that then stood.
        """
        self._held, self._latest = self._held + 1, number
        after = passage.fight if isinstance(passage, Mechanics) and passage.combat else None
        if number in self._fights:
            self._fights[number].passages.append(passage)
        elif number and after:
            first = passage.entries[0].fact
            opening = begin(first) if isinstance(first, Started) else before or after
            self._fights[number] = FightSection(
                number, opening, not isinstance(first, Started), [passage]
            )
            self._place(self._fights[number])
        else:
            self._place(passage)
        if number and after and not passage.undone:
            (self._unfinished.discard if after.ended else self._unfinished.add)(number)

    def ready(self, *, last: bool = False, wait: bool = False) -> Iterator[Part]:
        full = self._held > MOST_HELD
        if last or full or not (wait or self._unfinished or self._latest in self._fights):
            yield from self._release(len(self._parts))
            self._close_fights()
        elif not wait and self._latest in self._fights and self._unfinished <= {self._latest}:
            # Fights may follow each other for years, with nothing between them.
            live = self._fights[self._latest]
            if at := next(at for at, part in enumerate(self._parts) if part is live):
                self._fights = {live.number: live}
                yield from self._release(at)

    def _release(self, most: int) -> Iterator[Part]:
        parts, self._parts = self._parts[:most], self._parts[most:]
        self._held = sum(len(p.passages) if isinstance(p, FightSection) else 1 for p in self._parts)
        for part in parts:
            if (
                not isinstance(part, FightSection)
                or stream_of(ENCOUNTER, part.number) not in self._broken
            ):
                yield part

    def _head(self) -> None:
        if self._chapter and not self._headed:
            self._parts.append(self._chapter)
            self._headed = True

    def _place(self, part: Part) -> None:
        self._head()
        if self.scene and not self._staged:
            self._parts.append(self.scene)
            self._staged = True
        self._parts.append(part)

    def _close_fights(self) -> None:
        self._fights, self._unfinished = {}, set()
