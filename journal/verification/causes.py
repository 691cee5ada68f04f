"""From a recorded step back to what was asked for, which is then put to the aggregates again."""

from collections.abc import Iterator

from tarry.journal.domain import fighting
from tarry.journal.domain.character import Character
from tarry.journal.domain.encounter import Encounter
from tarry.journal.domain.entry import MISFIT, NONSENSE, Damaged, Entry
from tarry.journal.domain.events import BY_FACT
from tarry.journal.domain.ids import CAMPAIGN
from tarry.journal.domain.replay import Moment, take_back
from tarry.journal.projections.views import Views
from tarry.journal.record.journal import Journal
from tarry.journal.verification.joined import JoinedRecheck
from tarry.journal.verification.recheck import Recheck, Unsound, require
from tarry.journal.verification.secrets import reveal_again
from tarry.journal.verification.tables import roll_again, surprise_again
from tarry.journal.verification.terms import check_death_table, check_terms
from tarry.rules import FORMAT_3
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
from tarry.rules.combat.facts import Ended, HouseRuleSet, Move, Ordered, Prepared, Started
from tarry.rules.combat.house import House
from tarry.rules.dice.facts import Seal, SealLost
from tarry.rules.dice.rolls import CHANCE, ORACLE, Roll
from tarry.rules.facts import Revealed, Undo
from tarry.rules.refusal import Refusal
from tarry.rules.seats import Seated
from tarry.rules.solo.facts import Answer, CardRolled, Happened, SceneTested, TableResult, Tracked
from tarry.rules.story.counts import as_counted, count_of
from tarry.rules.story.facts import (
    CardChanged,
    CardPicked,
    Check,
    CheckCancelled,
    Counted,
    SceneOpened,
)

_GIVEN = frozenset(kind.fact for kind in BY_FACT.values() if kind.given)


def examine(moment: Moment, journal: Journal, views: Views, how: type[Recheck] = Recheck) -> None:
    """Raises at the first event that does not follow."""
    first = moment.entries[0]
    if first.aside or moment.kinds <= _GIVEN:
        return require_fit(moment)
    step = (JoinedRecheck if first.origin or first.redoes else how)(moment, journal, views)
    for entry in step.entries if step.rolls else ():
        if type(entry.fact) is Roll:
            _require_possible(entry.n, entry.fact)
    try:
        while (matched := step.matched) < len(step.entries):
            _again(step, step.entries[matched])
            require(step.matched > matched, "follows from no choice or roll")
    except Damaged:
        raise
    except (Unsound, Refusal, *NONSENSE) as error:
        fault = str(error) if isinstance(error, Unsound) else MISFIT
        if isinstance(error, Refusal):
            fault = f"is a step that the rules refuse: {error.message.rstrip('.')}"
        raise Damaged((step.rest() or step.entries[-1:])[0].n, fault, "rules") from None
    step.close()


def _require_possible(n: int, roll: Roll) -> None:
    for _, sides, faces, _, lowest in roll.pools():
        for face in faces:
            if not 0 <= face - lowest < sides:
                raise Damaged(n, f"has a d{sides} that shows {face}", "rules")


def require_fit(moment: Moment) -> None:
    if moment.misfit:
        raise Damaged(moment.misfit.n, MISFIT, "rules")


def _again(step: Recheck, cause: Entry) -> None:
    fact, streams = cause.fact, step.streams
    if type(fact) in _GIVEN:
        return streams[cause.stream].record(fact)
    match fact:
        case Roll(who=who) if who == CHANCE and step.revision >= FORMAT_3 and _is_a_surprise(step):
            surprise_again(step, cause.stream)
        case Roll() if fact.expression:
            _free_roll(step, cause.stream, fact)
        case Move() | Roll() | SealLost() | Ended() if cause.encounter:
            _in_a_fight(step, streams.encounter(cause.encounter))
        case Roll() | SealLost() if cause.stream == CAMPAIGN:
            roll = next(entry.fact for entry in step.rest() if type(entry.fact) is Roll)
            (check,) = (one for one in streams.campaign().state.checks if one.who == roll.who)
            streams.campaign().roll_waiting(check, step)
        case Roll():
            _named(step, fact.who).gain_a_level(step.dice(cause.stream))
        case DeathFaced():
            if not isinstance(step, JoinedRecheck):
                check_death_table(fact.death_table, streams.campaign().state, step.journal)
            _named(step, fact.who).save_or_die(fact.death_table, step.dice(cause.stream))
        case SpellCast():
            streams.campaign().cast(streams.character(fact.character).sheet, fact.spell, fact.level)
        case Revealed():
            reveal_again(step, fact)
        case Ordered():
            streams.encounter(cause.encounter or 0).take_orders(fact)
        case Started():
            if prepared := step.holds(Prepared):
                terms = fact.terms._replace(house=House(), death_table=None)
                require(terms == prepared.terms, "begins another fight than the one prepared")
            if not isinstance(step, JoinedRecheck):
                check_terms(fact.terms, streams.campaign().state, step.journal)
            numbers = [fighter.sheet.number for fighter in fact.fighters if fighter.sheet]
            fighting.start(step, fact.terms, list(map(streams.character, numbers)))
        case Created():
            streams.character(fact.sheet.number).create(fact.sheet)
        case SheetChanged():
            _sheet_changed(step, fact)
        case Damage() | Healing() if fact.by_hand:
            heal = isinstance(fact, Healing)
            fighting.change_hp(step, _named(step, fact.who), fact.amount, fact.why, heal=heal)
        case Rested():
            fighting.rest(step, fact.kind, fact.days, [_named(step, name) for name in fact.names])
        case Tracked() | Counted():
            change = as_counted(fact)
            who = streams.character(change.character).sheet.name if change.character else ""
            streams.campaign().count(count_of(change), change.after, who, change.why)
        case CardChanged():
            card = streams.card(cause.stream)
            card.write(card.state.after(fact), adding=bool(fact.added))
        case SceneOpened():
            streams.scene(cause.stream).open(fact.title)
        case Check():
            streams.place(cause.stream).check(fact, step.dice(cause.stream))
        case CheckCancelled():
            streams.campaign().cancel_check(fact.who)
        case HouseRuleSet():
            streams.campaign().set_house_rule(fact.name, fact.value)
        case Seated():
            streams.campaign().seat(fact)
        case Undo():
            _undo(step, fact)
    return None


def _named(step: Recheck, name: str) -> Character:
    numbers = {one.name: one.number for one in step.views.names.all()}
    require(name in numbers, "is about a character who was never made")
    return step.streams.character(numbers[name])


def _is_a_surprise(step: Recheck) -> bool:
    """A step that was joined or redone rested on other tables, and only its dice are checked."""
    rolled = step.holds(Answer, SceneTested, Happened, CardRolled)
    return rolled is not None and not isinstance(step, JoinedRecheck)


def _free_roll(step: Recheck, stream: str, roll: Roll) -> None:
    place, dice = step.streams.place(stream), step.dice(stream)
    match decided := step.holds(Answer, TableResult, CardPicked, Damage, Healing):
        case CardPicked():
            place.pick([one.card for one in step.views.cards.to_pick(decided.kind)], dice)
        case Answer() if roll.who == ORACLE:
            place.ask(decided.question, decided.odds, dice, step.revision)
        case TableResult():
            roll_again(step, stream)
        case Damage() | Healing():
            character, heal = _named(step, roll.who), isinstance(decided, Healing)
            fighting.change_hp(step, character, roll.expression, decided.why, heal=heal)
        case _:
            place.roll(roll.expression, roll.who, roll.purpose, dice)


def _in_a_fight(step: Recheck, encounter: Encounter) -> None:
    end, start, move = step.holds(Ended), step.holds(Started), step.holds(Move)
    if end and end.abandoned:
        fighting.abandon(step, encounter, end.words)
    elif start and start.terms.pursues:
        fighting.pursue(step, encounter, move)
    else:
        fighting.play(step, encounter, _moves(step, encounter))


def _moves(step: Recheck, encounter: Encounter) -> Iterator[Move]:
    """A declared move's roll has no choice before it."""
    while True:
        for cause in step.rest():
            if type(cause.fact) is not SealLost:
                break
        else:
            return
        if cause.stream != encounter.id or type(cause.fact) not in (Move, Roll):
            return
        yield cause.fact if type(cause.fact) is Move else Move("next")


def _sheet_changed(step: Recheck, fact: SheetChanged) -> None:
    character = step.streams.character(fact.sheet.number)
    require(fact.cause is not Cause.FIGHT, "changes a sheet by a fight that took no step")
    if fact.cause is Cause.RETIREMENT:
        character.retire()
    elif fact.cause is Cause.LEVEL:
        character.gain_a_level(None)
    elif fact.cause is Cause.DEATH:
        character.die(fact.why)
    elif fact.cause is Cause.CONDITION:
        new = character.sheet._replace(conditions=fact.sheet.conditions)
        fighting.by_hand(step, character, character.changed(new, Cause.CONDITION))
    else:
        fighting.by_hand(step, character, character.edited(fact.sheet, fact.why))


def _undo(step: Recheck, undo: Undo) -> None:
    touched = step.moment.undoable
    require(touched and not undo.echo, f"undoes step {undo.step}, which it could not")
    take_back(step.streams, undo.step, touched, undo.why)
    for entry in step.entries:
        if isinstance(entry.fact, Seal):
            reopened = step.streams.encounter(entry.encounter or 0)
            sound = entry.stream in touched and reopened.seal and reopened.fight.ended
            require(sound, "replaces a seal that was never opened")
            reopened.reseal(step.new_seal())
