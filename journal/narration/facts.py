"""Every fact in words."""

from tarry.journal.entries import Entry
from tarry.journal.narration.fighting import tell_fate, tell_move, tell_outcome, tell_wound
from tarry.journal.narration.openings import tell_start, tell_targets
from tarry.journal.narration.rolls import tell_roll
from tarry.journal.narration.spans import Mark, Span, Telling, aside, name, quoted, spans, text_of
from tarry.rules.characters.facts import Cause, Created, Damage, Healing, Rested, SheetChanged
from tarry.rules.characters.sheet import STRONG, Change, Rest, Sheet, level_gained
from tarry.rules.combat.facts import (
    Ended,
    Fate,
    HouseRuleSet,
    Move,
    Outcome,
    Started,
    Targets,
    Tie,
    UseSpent,
)
from tarry.rules.creatures.facts import Monsters
from tarry.rules.dice.facts import Seal, SealLost
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Fact, Undo
from tarry.rules.solo.facts import Answer, Note, TableDropped, TableResult, TableSaved, Tracked
from tarry.rules.typed import counted, listed

_RESTS = {Rest.SHORT: "a short rest", Rest.NIGHT: "a night's rest", Rest.LONG: "a long rest"}
_CAUSES = {
    Cause.EDIT: "has a sheet edited by hand",
    Cause.REST: "recovers",
    Cause.FIGHT: "carries on",
}


def sentence(told: Fact | Entry) -> str:
    return text_of((tell_entry(told) if isinstance(told, Entry) else tell(told)).whole())


def tell_entry(entry: Entry) -> Telling:
    if entry.cancels:
        return Telling(spans(Span(f"The step at event {entry.cancels} is undone", Mark.STRONG)))
    return tell(entry.fact)


def tell(fact: Fact) -> Telling:
    return _in_a_fight(fact) or _of_a_character(fact) or _of_the_campaign(fact)


def _in_a_fight(fact: Fact) -> Telling | None:
    match fact:
        case Roll():
            return tell_roll(fact)
        case Move():
            return tell_move(fact)
        case Damage() | Healing():
            return tell_wound(fact)
        case Fate():
            return tell_fate(fact)
        case Started():
            return tell_start(fact)
        case Targets():
            return tell_targets(fact)
        case Outcome():
            return tell_outcome(fact)
        case UseSpent():
            use = "a strong attack" if fact.use == STRONG else f"a use of {fact.use}"
            return Telling(spans(" ", name(use), f" ({fact.left} left)"), fact.who, "spends")
        case Tie():
            return Telling(spans(f"A tie at {fact.total}: both sides roll again"))
        case Ended(abandoned=True):
            return Telling(spans("The encounter is abandoned", *quoted(fact.words)))
        case Ended():
            return Telling(spans("The encounter is over"), minor=True)
        case Seal():
            return Telling(spans(f"A new seal: {fact.seal}"), minor=True)
        case SealLost():
            return Telling(
                spans(f"The secret of seal {fact.seal} is lost: ordinary dice from here")
            )
    return None


def _of_a_character(fact: Fact) -> Telling | None:
    match fact:
        case Created(sheet=sheet):
            rest = f" the story: {calling(sheet)}, {sheet.hp}/{sheet.max_hp} hp"
            return Telling(spans(rest), sheet.name, "joins")
        case SheetChanged(cause=Cause.RETIREMENT):
            return Telling((), fact.sheet.name, "retires")
        case SheetChanged():
            return _sheet_changed(fact)
        case Rested():
            rest = _RESTS.get(fact.kind, f"{counted(fact.days, 'day')} of rest")
            verb = "take" if len(fact.names) > 1 else "takes"
            return Telling(spans(name(listed(fact.names)), f" {verb} {rest}"))
    return None


def _sheet_changed(fact: SheetChanged) -> Telling:
    did, changes = _CAUSES[fact.cause], fact.changes
    if fact.cause is Cause.EDIT and (level := level_gained(changes)):
        did, changes = f"reaches level {level.after}", tuple(c for c in changes if c != level)
    verb, _, rest = did.partition(" ")
    changed = spans(": ", name(changes_text(changes))) if changes else ()
    said = spans(f" {rest}" if rest else "", *changed, *quoted(fact.why))
    return Telling(said, fact.sheet.name, verb)


def _of_the_campaign(fact: Fact) -> Telling:
    match fact:
        case Note():
            lead = "Note: " if fact.amends is None else f"Note, amending event {fact.amends}: "
            return Telling(spans(aside(lead), Span(fact.text, Mark.WORDS)))
        case Answer():
            answer = Span(
                fact.answer.capitalize() + ("..." if "," in fact.answer else ""), Mark.STRONG
            )
            odds = aside(f" ({fact.odds.replace('-', ' ')}): ")
            return Telling(spans("Asked", *quoted(fact.question, " "), odds, answer))
        case TableResult():
            return Telling(spans("The ", name(fact.table), " table: ", Span(fact.text, Mark.WORDS)))
        case TableSaved(table=table):
            size = f" is saved: {table.dice}, {counted(len(table.rows), 'row')}"
            return Telling(spans("The ", name(table.name), " table", size))
        case TableDropped():
            return Telling(spans("The ", name(fact.name), " table is dropped"))
        case Monsters(creatures=(only,)):
            return Telling(spans("Into the bestiary: ", name(only.name), f": {only.figures()}"))
        case Monsters():
            return Telling(spans(f"Into the bestiary: {counted(len(fact.creatures), 'monster')}"))
        case Tracked():
            what = name(f"{fact.who or 'The party'}'s {fact.name}")
            if fact.after is None:
                return Telling(spans(what, ": no longer tracked"))
            change = f": {fact.before:,} -> {fact.after:,} ({fact.after - fact.before:+,})"
            return Telling(spans(what, change, *quoted(fact.why)))
        case HouseRuleSet():
            return Telling(spans(f"House rule {fact.name}: {fact.before} -> {fact.value}"))
        case Undo():
            return Telling(spans(Span("A step is undone", Mark.STRONG)))
    raise TypeError(f"{type(fact).__name__} has no words")


def calling(sheet: Sheet) -> str:
    return f"level {sheet.level} {sheet.class_name}".strip() + (
        ", hireling" if sheet.hireling else ""
    )


def changes_text(changes: tuple[Change, ...]) -> str:
    return ", ".join(f"{c.field} {c.before or 'none'} -> {c.after or 'none'}" for c in changes)
