"""Each event is a named class that carries one fact. Its `TOPIC` is stored, and never changes."""

from datetime import datetime
from typing import Any, ClassVar

from eventsourcing.domain import CanMutateAggregate
from tarry.rules import REVISION, facts
from tarry.rules.characters import facts as characters
from tarry.rules.combat import facts as combat
from tarry.rules.creatures import facts as creatures
from tarry.rules.dice import facts as dice
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Fact
from tarry.rules.solo import facts as solo

# The only way from a stored topic to code.
BY_TOPIC: dict[str, type["Event"]] = {}
BY_FACT: dict[type, type["Event"]] = {}


class Event(CanMutateAggregate[str]):
    TOPIC: ClassVar[str]
    FACT: ClassVar[type[Any]]

    def __init_subclass__(cls, topic: str, fact: type[Any]) -> None:
        super().__init_subclass__()
        cls.TOPIC, cls.FACT = topic, fact
        BY_TOPIC[topic] = BY_FACT[fact] = cls

    def __init__(
        self,
        originator_id: str,
        originator_version: int,
        timestamp: datetime,
        step: int,
        fact: Fact,
        revision: int = REVISION,
    ) -> None:
        self.originator_id, self.originator_version = originator_id, originator_version
        self.timestamp, self.step, self.fact, self.revision = timestamp, step, fact, revision

    def apply(self, aggregate: Any) -> None:
        aggregate.apply(self)


class EncounterStarted(Event, topic="encounter_started", fact=combat.Started): ...


class DCsDeclared(Event, topic="dcs_declared", fact=combat.Targets): ...


class MoveChosen(Event, topic="move_chosen", fact=combat.Move): ...


class RollMade(Event, topic="roll_made", fact=Roll): ...


class DamageApplied(Event, topic="damage_applied", fact=characters.Damage): ...


class HealingApplied(Event, topic="healing_applied", fact=characters.Healing): ...


class UseSpent(Event, topic="use_spent", fact=combat.UseSpent): ...


class RollTied(Event, topic="roll_tied", fact=combat.Tie): ...


class OutcomeDecided(Event, topic="outcome_decided", fact=combat.Outcome): ...


class FateResolved(Event, topic="fate_resolved", fact=combat.Fate): ...


class EncounterEnded(Event, topic="encounter_ended", fact=combat.Ended): ...


class CharacterCreated(Event, topic="character_created", fact=characters.Created): ...


class SheetChanged(Event, topic="sheet_changed", fact=characters.SheetChanged): ...


class RestTaken(Event, topic="rest_taken", fact=characters.Rested): ...


class NoteWritten(Event, topic="note_written", fact=solo.Note): ...


class OracleAnswered(Event, topic="oracle_answered", fact=solo.Answer): ...


class TableRolled(Event, topic="table_rolled", fact=solo.TableResult): ...


class TableSaved(Event, topic="table_saved", fact=solo.TableSaved): ...


class TableDropped(Event, topic="table_dropped", fact=solo.TableDropped): ...


class MonstersAdded(Event, topic="monsters_added", fact=creatures.Monsters): ...


class TrackChanged(Event, topic="track_changed", fact=solo.Tracked): ...


class HouseRuleSet(Event, topic="house_rule_set", fact=combat.HouseRuleSet): ...


class SealMade(Event, topic="seal_made", fact=dice.Seal): ...


class SealLost(Event, topic="seal_lost", fact=dice.SealLost): ...


class StepUndone(Event, topic="step_undone", fact=facts.Undo): ...
