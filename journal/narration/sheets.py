"""What befalls a character outside a fight, in words."""

from tarry.journal.narration.spans import Sentences, Telling, name, quoted, spans
from tarry.rules.characters.facts import Cause, Created, Rested, SheetChanged
from tarry.rules.characters.sheet import Change, Rest, Sheet, level_gained
from tarry.rules.typed import counted, listed

_RESTS = {Rest.SHORT: "a short rest", Rest.NIGHT: "a night's rest", Rest.LONG: "a long rest"}
_CAUSES = {
    Cause.EDIT: "has a sheet edited by hand",
    Cause.REST: "recovers",
    Cause.FIGHT: "carries on",
}


def level_and_class(sheet: Sheet) -> str:
    return f"level {sheet.level} {sheet.class_name}".strip() + ", hireling" * sheet.hireling


def changes_text(changes: tuple[Change, ...]) -> str:
    return ", ".join(f"{c.field} {c.before or 'none'} -> {c.after or 'none'}" for c in changes)


def _created(fact: Created) -> Telling:
    sheet = fact.sheet
    rest = f" the story: {level_and_class(sheet)}, {sheet.hp}/{sheet.max_hp} hp"
    return Telling(spans(rest), sheet.name, "joins")


def _changed(fact: SheetChanged) -> Telling:
    if fact.cause is Cause.RETIREMENT:
        return Telling((), fact.sheet.name, "retires")
    did, changes = _CAUSES[fact.cause], fact.changes
    if fact.cause is Cause.EDIT and (level := level_gained(changes)):
        did, changes = f"reaches level {level.after}", tuple(c for c in changes if c != level)
    verb, _, rest = did.partition(" ")
    changed = spans(": ", name(changes_text(changes))) if changes else ()
    said = spans(f" {rest}" if rest else "", *changed, *quoted(fact.why))
    return Telling(said, fact.sheet.name, verb)


def _rested(fact: Rested) -> Telling:
    rest = _RESTS.get(fact.kind, f"{counted(fact.days, 'day')} of rest")
    verb = "take" if len(fact.names) > 1 else "takes"
    return Telling(spans(name(listed(fact.names)), f" {verb} {rest}"))


SENTENCES: Sentences = {Created: _created, SheetChanged: _changed, Rested: _rested}
