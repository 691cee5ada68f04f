"""Encounter, Character and Campaign. Loading one only evolves it: nothing is rolled or checked."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import NamedTuple, Self

from eventsourcing.domain import BaseAggregate
from tarry.journal.events import Event
from tarry.journal.store.codec import decode, encode
from tarry.rules.characters.facts import Created, Damage, Healing, SheetChanged
from tarry.rules.characters.sheet import Sheet
from tarry.rules.combat import referee
from tarry.rules.combat.facts import HouseRuleSet, Started
from tarry.rules.combat.house import House
from tarry.rules.combat.referee import AnyFight
from tarry.rules.creatures.facts import Monsters
from tarry.rules.dice.facts import Seal, SealLost
from tarry.rules.facts import Fact
from tarry.rules.solo.facts import Note, TableDropped, TableSaved, Tracked
from tarry.rules.typed import fold

_NEVER = datetime.min.replace(tzinfo=UTC)


class Stream(BaseAggregate[str]):
    """An aggregate whose state is the fold of its steps that are not undone."""

    @classmethod
    def blank(cls, stream: str) -> Self:
        aggregate = object.__new__(cls)
        aggregate.__base_init__(stream, 0, _NEVER)
        aggregate.clear()
        return aggregate

    def clear(self) -> None:
        self.last_step = 0  # the newest that is folded in
        self.snapshot_version = 0

    def apply(self, event: Event) -> None:
        self.last_step = event.step
        self.notice(event)
        self.evolve(event.fact, event.originator_version)

    def pass_over(self, event: Event) -> None:
        self.version = event.originator_version
        self.notice(event)

    def notice(self, event: Event) -> None:
        """Keep whatever holds even after its step is undone."""

    def evolve(self, fact: Fact, version: int) -> None:
        raise NotImplementedError

    def snapshot(self) -> object:
        """The state as JSON, or None for a stream that is never long enough to need one."""
        return None

    def restore(self, snapshot: object) -> None:
        raise ValueError("this stream keeps no snapshots")


class Encounter(Stream):
    """One fight, complete in itself."""

    def clear(self) -> None:
        super().clear()
        self.started: AnyFight | None = None
        self.seal: str | None = None
        self.moved_at = _NEVER

    @property
    def number(self) -> int:
        return int(self.id.rpartition("-")[2])

    @property
    def fight(self) -> AnyFight:
        if self.started is None:
            raise LookupError(f"encounter {self.number} has no start")
        return self.started

    def notice(self, event: Event) -> None:
        self.seal = current_seal(self.seal, event.fact)
        if not isinstance(event.fact, Note):
            self.moved_at = event.timestamp

    def evolve(self, fact: Fact, version: int) -> None:
        if isinstance(fact, Seal):  # one that an undo made stands even if the start is undone
            return
        started = isinstance(fact, Started) and referee.begin(fact)
        self.started = started or referee.evolve(self.fight, fact)


def current_seal(seal: str | None, fact: Fact) -> str | None:
    """An undo never brings a seal back, since its secret is out."""
    if isinstance(fact, Seal):
        return fact.seal
    return None if isinstance(fact, SealLost) else seal


class Life(NamedTuple):
    sheet: Sheet | None = None
    encounter: int | None = None  # the open one

    def after(self, fact: Fact) -> "Life":
        if isinstance(fact, Created):
            return Life(fact.sheet)
        if isinstance(fact, SheetChanged):
            return Life(fact.sheet, fact.encounter if fact.fighting else None)
        if isinstance(fact, Damage | Healing) and self.sheet:
            return self._replace(sheet=self.sheet._replace(hp=fact.after))
        return self


class Character(Stream):
    """The sheet that carries between fights. Its events hold absolute values."""

    def clear(self) -> None:
        super().clear()
        self.life = Life()

    @property
    def sheet(self) -> Sheet:
        if self.life.sheet is None:
            raise LookupError(f"{self.id} has no sheet")
        return self.life.sheet

    def evolve(self, fact: Fact, version: int) -> None:
        self.life = self.life.after(fact)

    def snapshot(self) -> object:
        return encode(self.life)

    def restore(self, snapshot: object) -> None:
        self.life = decode(Life, snapshot)


class Track(NamedTuple):
    name: str
    amount: int
    character: int | None = None


class World(NamedTuple):
    """Tables and monsters can be large, so they are kept as the versions of their events."""

    house: House = House()
    tracks: Mapping[str, Track] = {}
    tables: Mapping[str, int] = {}
    monsters: tuple[int, ...] = ()

    def after(self, fact: Fact, version: int) -> "World":
        match fact:
            case HouseRuleSet():
                return self._replace(house=self.house.changed(fact.name, fact.value))
            case Tracked():
                key, tracks = track_key(fact.name, fact.character), dict(self.tracks)
                tracks[key] = Track(fact.name, fact.after or 0, fact.character)
                if fact.after is None:
                    del tracks[key]
                return self._replace(tracks=tracks)
            case TableSaved():
                return self._replace(tables={**self.tables, fold(fact.table.name): version})
            case TableDropped():
                kept = {key: at for key, at in self.tables.items() if key != fold(fact.name)}
                return self._replace(tables=kept)
            case Monsters():
                return self._replace(monsters=(*self.monsters, version))
        return self


def track_key(name: str, character: int | None) -> str:
    return f"{character or 0}:{fold(name)}"


class Campaign(Stream):
    """Play outside a fight."""

    def clear(self) -> None:
        super().clear()
        self.world = World()

    def evolve(self, fact: Fact, version: int) -> None:
        self.world = self.world.after(fact, version)

    def snapshot(self) -> object:
        return encode(self.world)

    def restore(self, snapshot: object) -> None:
        self.world = decode(World, snapshot)
