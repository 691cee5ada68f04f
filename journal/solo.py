"""Play outside the combat rules: notes, rolls, the oracle, tables, tracks and house rules."""

from tarry.journal.aggregates import Stream, track_key
from tarry.journal.queries import finding
from tarry.journal.record import Journal
from tarry.journal.step import Step
from tarry.rules import limits
from tarry.rules.combat.facts import HouseRuleSet
from tarry.rules.combat.house import read_house_rule
from tarry.rules.names import pick
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import Note, TableDropped, TableResult, TableSaved, Tracked
from tarry.rules.solo.random_table import RandomTable
from tarry.rules.typed import as_name, as_text, fold, within

PLAYER = "The player"
DEATH = "death"


def _place(step: Step, query: str | None) -> Stream:
    """The encounter named, or the only open one, or else the campaign."""
    journal = step.journal
    if query is not None:
        return journal.encounter(finding.standing(finding.encounter(journal, query)).number)
    unfinished = journal.views.open()
    return journal.encounter(unfinished[0].number) if len(unfinished) == 1 else journal.campaign()


def _words(text: str, what: str) -> str:
    if not (words := as_text(text)):
        raise Refusal("empty", f"The {what} is empty.")
    return words


def note(step: Step, text: str, query: str | None, amends: int | None = None) -> None:
    if amends is None:
        return step.record(_place(step, query), Note(_words(text, "note")))
    earlier = step.journal.entry(amends)
    if not isinstance(earlier.fact, Note) or earlier.undone:
        message = f"Event {amends} is not a note that still stands."
        raise Refusal("not_a_note", message, command=("log",))
    return step.record(step.journal.aggregate(earlier.stream), Note(_words(text, "note"), amends))


def roll(step: Step, expression: str, label: str, who: str | None, query: str | None) -> None:
    from tarry.rules.dice.expression import roll_expression

    place = _place(step, query)
    roller = PLAYER if who is None else _roller(step.journal, as_name(who))
    purpose = as_name(label, "label") if label.strip() else ""
    made = roll_expression(expression, roller, purpose, step.dice(place))
    step.record(place, made)


def _roller(journal: Journal, who: str) -> str:
    """A character, named as anywhere else; or anyone else, as typed."""
    try:
        return pick(who, [name.name for name in journal.views.names()], "character")
    except Refusal as refusal:
        if refusal.code != "not_found":
            raise
        return who


def ask(step: Step, question: str, odds: str, query: str | None) -> None:
    from tarry.rules.solo.oracle import consult

    place = _place(step, query)
    step.record(place, *consult(_words(question, "question"), odds, step.dice(place)))


def tables(journal: Journal) -> list[RandomTable]:
    saved = map(journal.campaign_fact, journal.campaign().world.tables.values())
    return [fact.table for fact in saved if isinstance(fact, TableSaved)]


def table(journal: Journal, name: str) -> RandomTable:
    known = {found.name: found for found in tables(journal)}
    return known[pick(name, known, "table", ("table", "list"))]


def death_table(journal: Journal) -> RandomTable:
    from tarry.rules.combat.death import DEATH_TABLE

    return table(journal, DEATH) if DEATH in journal.campaign().world.tables else DEATH_TABLE


def save_table(step: Step, new: RandomTable, *, replace: bool) -> None:
    campaign = step.journal.campaign()
    if fold(new.name) in campaign.world.tables and not replace:
        message = f'There is already a table called "{new.name}".'
        raise Refusal("name_taken", message, "Add --force to replace it.")
    if fold(new.name) == DEATH:
        from tarry.rules.combat.death import read_row

        for row in new.rows:
            read_row(row.text)
    step.record(campaign, TableSaved(new))


def drop_table(step: Step, name: str) -> None:
    step.record(step.journal.campaign(), TableDropped(table(step.journal, name).name))


def roll_table(step: Step, name: str, query: str | None) -> None:
    found, place = table(step.journal, name), _place(step, query)
    made, row = found.roll(PLAYER, step.dice(place))
    step.record(place, made, TableResult(found.name, row.text))


def track(
    step: Step, name: str, amount: int | None, who: str | None, why: str, *, relative: bool
) -> None:
    """With no amount, stop tracking it."""
    campaign, name = step.journal.campaign(), as_name(name)
    sheet = None if who is None else finding.character(step.journal, who).sheet
    owner = sheet.number if sheet else None
    old = campaign.world.tracks.get(track_key(name, owner))
    before = old.amount if old else 0
    if old is None and (amount is None or (relative and amount < 0)):
        whose = sheet.name if sheet else "The party"
        raise Refusal("not_found", f'{whose} has no "{name}" on track.', command=("track",))
    if amount is not None:
        amount = within(
            before + amount if relative else amount, name, -limits.NUMBER, limits.NUMBER
        )
    name = old.name if old else name
    fact = Tracked(name, before, amount, owner, sheet.name if sheet else "", as_text(why))
    step.record(campaign, fact)


def house_rule(step: Step, name: str, value: str) -> None:
    name, value = read_house_rule(name, value)
    campaign = step.journal.campaign()
    step.record(campaign, HouseRuleSet(name, campaign.world.house.value(name), value))
