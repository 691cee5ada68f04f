"""What befalls a character outside a fight, in words."""

from tarry.journal.narration.spans import Sentences, Telling, name, quoted, spans
from tarry.rules.characters.facts import Cause, Created, DeathFaced, Rested, SheetChanged, SpellCast
from tarry.rules.characters.sheet import ABILITIES, Change, Rest, Sheet, Status, level_gained
from tarry.rules.wording import counted, listed

_RESTS = {Rest.SHORT: "a short rest", Rest.NIGHT: "a night's rest", Rest.LONG: "a long rest"}
_CAUSES = {
    Cause.EDIT: "has a sheet edited by hand",
    Cause.REST: "recovers",
    Cause.FIGHT: "carries on",
    Cause.LEVEL: "gains a level",
    Cause.SAVE: "survives",
}


def level_and_class(sheet: Sheet) -> str:
    return f"level {sheet.level} {sheet.class_name}".strip() + ", hireling" * sheet.hireling


def changes_text(changes: tuple[Change, ...]) -> str:
    return ", ".join(f"{c.field} {c.before or 'none'} -> {c.after or 'none'}" for c in changes)


def _conditions(change: Change) -> str:
    was, now = (list(filter(None, text.split(", "))) for text in (change.before, change.after))
    new, over = [one for one in now if one not in was], [one for one in was if one not in now]
    return (
        listed(new) if new else f"no longer {listed(one.partition(' until ')[0] for one in over)}"
    )


def _in_brief(changes: tuple[Change, ...]) -> tuple[Change, ...]:
    """An import fills in every skill and save at once."""
    new = [c for c in changes if c.field.endswith((" skill", " save")) and not c.before]
    if len(new) <= len(ABILITIES):
        return changes
    return (*(c for c in changes if c not in new), Change("skills and saves", "", str(len(new))))


def _created(fact: Created) -> Telling:
    sheet = fact.sheet
    rest = f" the story: {level_and_class(sheet)}, {sheet.hp}/{sheet.max_hp} hp"
    return Telling(spans(rest), sheet.name, "joins")


def _changed(fact: SheetChanged) -> Telling:
    if fact.cause is Cause.RETIREMENT:
        return Telling((), fact.sheet.name, "retires")
    if fact.cause in (Cause.SAVE, Cause.DEATH) and fact.sheet.status is Status.DEAD:
        return Telling(quoted(fact.why), fact.sheet.name, "dies")
    if fact.cause is Cause.CONDITION:
        return Telling(spans(" ", name(_conditions(fact.changes[0]))), fact.sheet.name, "is")
    did, changes = _CAUSES[fact.cause], _in_brief(fact.changes)
    if fact.cause in (Cause.EDIT, Cause.LEVEL) and (level := level_gained(changes)):
        did, changes = f"reaches level {level.after}", tuple(c for c in changes if c != level)
    verb, _, rest = did.partition(" ")
    changed = spans(": ", name(changes_text(changes))) if changes else ()
    said = spans(f" {rest}" if rest else "", *changed, *quoted(fact.why))
    return Telling(said, fact.sheet.name, verb)


def _rested(fact: Rested) -> Telling:
    rest = _RESTS.get(fact.kind, f"{counted(fact.days, 'day')} of rest")
    verb = "take" if len(fact.names) > 1 else "takes"
    return Telling(spans(name(listed(fact.names)), f" {verb} {rest}"))


SENTENCES: Sentences = {
    Created: _created,
    SheetChanged: _changed,
    Rested: _rested,
    DeathFaced: lambda fact: Telling(spans(" death"), fact.who, "faces", minor=True),
    SpellCast: lambda fact: Telling(spans(" ", name(fact.spell)), fact.who, "casts"),
}
