"""The table of events: the only way from a stored topic to code. A topic never changes."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tarry.journal.domain.ids import CAMPAIGN, CARD, CHARACTER, ENCOUNTER, HIDDEN, MERGES, SCENE
from tarry.rules.characters.facts import (
    Cause,
    Created,
    Damage,
    DeathFaced,
    Healing,
    Rested,
    SheetChanged,
    SpellCast,
)
from tarry.rules.characters.sheet import Status, level_gained
from tarry.rules.combat.facts import (
    Ended,
    Fate,
    HouseRuleSet,
    Move,
    Ordered,
    Outcome,
    Prepared,
    Started,
    Targets,
    Tie,
    UseSpent,
)
from tarry.rules.creatures.facts import Monsters
from tarry.rules.dice.facts import Seal, SealLost
from tarry.rules.dice.rolls import CHANCE, HIT_POINTS, ORACLE, UNLABELLED, Roll
from tarry.rules.facts import Fact, Hidden, Merged, Revealed, Undo, Withheld
from tarry.rules.seats import Seated
from tarry.rules.solo.facts import (
    Answer,
    CardRolled,
    Happened,
    Note,
    SceneTested,
    Shuffled,
    TableDropped,
    TableResult,
    TableSaved,
    Tracked,
)
from tarry.rules.story.facts import (
    CardChanged,
    CardPicked,
    CardSecret,
    Check,
    CheckCancelled,
    Counted,
    LogImported,
    Retitled,
    SceneOpened,
    SessionOpened,
)

_FIGHT, _SHEET, _WORLD = (ENCOUNTER,), (CHARACTER,), (CAMPAIGN,)
_PLACE, _BODY = _WORLD + _FIGHT, _SHEET + _FIGHT


class Kind(NamedTuple):
    topic: str
    fact: type[Fact]
    streams: tuple[str, ...] | None  # the kinds that it may be on, if not all
    words: Callable[[Any], str] | None = None  # what `search` finds it by
    given: bool = False  # no rule decides it, so `verify` takes it as it stands
    bookkeeping: bool = False  # it is no part of the story, and is not posted


def _label(roll: Roll) -> str:
    ours = roll.who in (ORACLE, CHANCE) or roll.purpose in (UNLABELLED, HIT_POINTS)
    return roll.purpose if roll.expression and not ours else ""


def _cast(fact: Started) -> str:
    return " ".join([fact.terms.title, *(fighter.name for fighter in fact.fighters)])


def _new_name(fact: SheetChanged) -> str:
    names = [change.after for change in fact.changes if change.field == "name"]
    return "" if fact.cause is Cause.FIGHT else " ".join([*names, fact.why]).strip()


def _card(fact: CardChanged) -> str:
    return " ".join([fact.name, fact.was, fact.text or "", fact.added, *fact.tags, *fact.aliases])


KINDS = (
    Kind("encounter_started", Started, _FIGHT, _cast),
    Kind("dcs_declared", Targets, _FIGHT),
    Kind("move_chosen", Move, _FIGHT, lambda move: move.say),
    Kind("roll_made", Roll, _PLACE + _SHEET, _label),
    Kind("roll_tied", Tie, _FIGHT),
    Kind("damage_applied", Damage, _BODY, lambda harm: harm.why if harm.by_hand else ""),
    Kind("healing_applied", Healing, _BODY, lambda cure: cure.why if cure.by_hand else ""),
    Kind("use_spent", UseSpent, _FIGHT),
    Kind("outcome_decided", Outcome, _FIGHT),
    Kind("fate_resolved", Fate, _FIGHT, lambda fate: fate.words),
    Kind("encounter_ended", Ended, _FIGHT, lambda end: end.words),
    Kind("seal_made", Seal, _FIGHT),
    Kind("seal_lost", SealLost, _PLACE),
    Kind("character_created", Created, _SHEET, lambda made: made.sheet.name),
    Kind("sheet_changed", SheetChanged, _BODY, _new_name),
    Kind("rest_taken", Rested, _WORLD),
    Kind("note_written", Note, _PLACE, lambda note: note.text, given=True),
    Kind("oracle_answered", Answer, _PLACE, lambda answer: answer.question),
    Kind("table_rolled", TableResult, _PLACE, lambda row: f"{row.table} {row.text}"),
    Kind("table_saved", TableSaved, _WORLD, given=True, bookkeeping=True),
    Kind("table_dropped", TableDropped, _WORLD, given=True, bookkeeping=True),
    Kind("monsters_added", Monsters, _WORLD, given=True, bookkeeping=True),
    Kind("track_changed", Tracked, _WORLD, lambda track: f"{track.name} {track.why}"),
    Kind("house_rule_set", HouseRuleSet, _WORLD),
    Kind("step_undone", Undo, None, lambda undo: undo.why),
    Kind("session_opened", SessionOpened, _WORLD, lambda session: session.title, given=True),
    Kind("scene_opened", SceneOpened, (SCENE,), lambda scene: scene.title),
    Kind("card_changed", CardChanged, (CARD,), _card),
    Kind("card_picked", CardPicked, _PLACE, lambda card: card.name),
    Kind("count_changed", Counted, _WORLD, lambda count: f"{count.name} {count.why}"),
    Kind("check_declared", Check, _PLACE, lambda check: check.what),
    Kind("orders_given", Ordered, _FIGHT, lambda given: given.say),
    Kind("fight_prepared", Prepared, _WORLD, lambda fight: fight.terms.title, bookkeeping=True),
    Kind("step_hidden", Hidden, (HIDDEN,), given=True, bookkeeping=True),
    Kind("step_revealed", Revealed, (HIDDEN,)),
    Kind("copies_merged", Merged, (MERGES,), given=True, bookkeeping=True),
    Kind("log_imported", LogImported, _WORLD, given=True, bookkeeping=True),
    Kind("title_changed", Retitled, _WORLD, lambda new: new.title, given=True, bookkeeping=True),
    Kind("card_secret_kept", CardSecret, (CARD,), lambda side: f"{side.name} {side.text}"),
    Kind("check_cancelled", CheckCancelled, _WORLD, lambda check: check.what),
    Kind("deck_shuffled", Shuffled, _WORLD, given=True),
    Kind("scene_tested", SceneTested, _WORLD),
    Kind("event_happened", Happened, _PLACE, lambda event: event.text),
    Kind("card_rolled", CardRolled, _WORLD),
    Kind("spell_cast", SpellCast, _WORLD, lambda cast: cast.spell),
    Kind("death_faced", DeathFaced, _SHEET),
    Kind("seat_changed", Seated, _WORLD, lambda change: change.seat.name, bookkeeping=True),
)
BY_TOPIC = {kind.topic: kind for kind in KINDS}
BY_FACT = {kind.fact: kind for kind in KINDS}
BY_FACT[Withheld] = Kind("withheld", Withheld, None, given=True, bookkeeping=True)  # never stored


BY_THE_WAY = frozenset([Note, Answer, TableResult, CardPicked, Check, Happened, Withheld])


# `recap` and `resume` each have a place for these, or leave them to the log on purpose.
_SUMMED_UP = frozenset([
    Started, Targets, Move, Roll, Tie, Damage, Healing, UseSpent, Outcome, Fate, Ended, Seal,
    SealLost, Ordered, Created, SheetChanged, Rested, Note, Answer, TableResult, CardPicked, Check,
    Tracked, Counted, CardChanged, SessionOpened, SceneOpened, HouseRuleSet, Undo, Revealed,
    CardSecret, CheckCancelled, Shuffled, SceneTested, CardRolled, SpellCast, DeathFaced,
])  # fmt: skip
# Any other kind of play is news, and both screens tell it in its own sentence.
HEADLINES = frozenset(one.fact for one in KINDS if not one.bookkeeping) - _SUMMED_UP


def is_a_turning_point(fact: Fact) -> bool:
    """A level gained, or a death outside a fight."""
    if type(fact) is not SheetChanged or fact.cause is Cause.FIGHT:
        return False
    died = any((c.field, c.after) == ("status", Status.DEAD) for c in fact.changes)
    return died or level_gained(fact.changes) is not None


def type_of(fact: Fact) -> type[Fact]:
    """A fact's kind, which is known even of one that is withheld."""
    return BY_TOPIC[fact.topic].fact if type(fact) is Withheld else type(fact)


PICTURED = (Note, CardChanged)


def picture_in(fact: Fact) -> str:
    """The hash of the picture that a fact shows, if any."""
    return (fact.image or "") if isinstance(fact, PICTURED) else ""


def kinds_on(stream_kind: str) -> list[Kind]:
    return [kind for kind in KINDS if not kind.streams or stream_kind in kind.streams]


def incidental(fact: Fact) -> bool:
    """Whether it may be said or rolled during a fight, and by itself changes nothing there."""
    if isinstance(fact, Roll):
        return bool(fact.expression or fact.check)
    return type(fact) in BY_THE_WAY
