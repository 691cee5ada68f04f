"""Notes, the oracle, tables and the journal's own bookkeeping, in words."""

from tarry.journal.narration.spans import Mark, Sentences, Span, Telling, aside, name, quoted, spans
from tarry.rules.combat.facts import HouseRuleSet
from tarry.rules.creatures.facts import Monsters
from tarry.rules.seats import readers_named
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
from tarry.rules.wording import counted, listed


def signed_note(fact: Note, by: str = "") -> Telling:
    readers = readers_named(fact.to, by)
    lead = spans(name(by) if by else aside("Note"))
    lead += spans(aside(", only to "), name(listed(readers))) if readers else ()
    amending = "" if fact.amends is None else f", amending event {fact.amends}"
    amending += ", with a picture" * bool(fact.image)
    amending += ": " * bool(fact.text)
    if not (by or readers):
        return Telling(spans(aside(f"Note{amending}"), Span(fact.text, Mark.WORDS)))
    return Telling(spans(*lead, aside(amending), Span(fact.text, Mark.WORDS)))


def _answer(fact: Answer) -> Telling:
    answer = Span(fact.answer.capitalize() + ("..." if "," in fact.answer else ""), Mark.STRONG)
    odds = aside(f" ({fact.odds.replace('-', ' ')}): ")
    return Telling(spans("Asked", *quoted(fact.question, " "), odds, answer))


def _table(table: str, *rest: str | Span) -> Telling:
    return Telling(spans("The ", name(table), " table", *rest))


def _saved(fact: TableSaved) -> Telling:
    table = fact.table
    told = f" is saved: {table.dice}, {counted(len(table.rows), 'row')}"
    if fact.number == 1 < fact.of:
        told += f". With it, {counted(fact.of - 1, 'more table is', 'more tables are')} imported"
    return _table(table.name, told)._replace(minor=fact.number > 1)


def _result(fact: TableResult) -> Telling:
    missing = aside(" (no such table yet: "), name(", ".join(fact.missing)), aside(")")
    how = f" at {fact.shift:+}" if fact.shift else ", drawn" * bool(fact.cards)
    return _table(
        fact.table, f"{how}: ", Span(fact.text, Mark.WORDS), *(missing if fact.missing else ())
    )


def _monsters(fact: Monsters) -> Telling:
    if len(fact.creatures) == 1:
        (only,) = fact.creatures
        return Telling(spans("Into the bestiary: ", name(only.name), f": {only.figures()}"))
    return Telling(spans(f"Into the bestiary: {counted(len(fact.creatures), 'monster')}"))


def _tracked(fact: Tracked) -> Telling:
    what = name(f"{fact.who or 'The party'}'s {fact.name}")
    if fact.after is None:
        return Telling(spans(what, ": no longer tracked"))
    change = f": {fact.before:,} -> {fact.after:,} ({fact.after - fact.before:+,})"
    return Telling(spans(what, change, *quoted(fact.why)))


def _tested(fact: SceneTested) -> Telling:
    outcome = Span("as expected" if fact.outcome == "expected" else fact.outcome, Mark.STRONG)
    return Telling(spans("The scene is ", outcome, aside(f" (tension {fact.tension})")))


def _happened(fact: Happened) -> Telling:
    lead = "Not as expected" if fact.focus == "altered" else "Something happens"
    return Telling(spans(Span(lead, Mark.STRONG), ": ", Span(fact.text, Mark.WORDS)))


SENTENCES: Sentences = {
    SceneTested: _tested,
    Happened: _happened,
    CardRolled: lambda _: Telling(spans("A card is rolled from the tables"), minor=True),
    Shuffled: lambda fact: _table(fact.table, " is shuffled"),
    Note: signed_note,
    Answer: _answer,
    TableResult: _result,
    TableSaved: _saved,
    TableDropped: lambda fact: _table(fact.name, " is dropped"),
    Monsters: _monsters,
    Tracked: _tracked,
    HouseRuleSet: lambda f: Telling(spans(f"House rule {f.name}: {f.before} -> {f.value}")),
}
