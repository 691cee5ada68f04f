"""Sessions, scenes, cards, counts and checks in words."""

from tarry.journal.narration.spans import Mark, Sentences, Span, Telling, name, quoted, spans
from tarry.rules.story.facts import (
    DAY,
    GEAR,
    NPC,
    PLACE,
    SLOT,
    TENSION,
    THREAD,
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
from tarry.rules.typed import fold
from tarry.rules.wording import listed

NOUNS = {NPC: "person", PLACE: "place", THREAD: "thread"}


def _titled(what: str, title: str) -> Telling:
    return Telling(spans(Span(what, Mark.STRONG), ": " if title else "", name(title)))


def _card(fact: CardChanged) -> Telling:
    text = quoted("\n\n".join(filter(None, (fact.text, fact.added))))
    if fact.new:
        about = [*fact.tags, *(f"also called {one}" for one in fact.aliases)]
        about += ["with a picture"] * bool(fact.image)
        tags = f" ({', '.join(about)})" if about else ""
        lead = f"A new {NOUNS.get(fact.kind, 'card')}{', closed' if fact.closed else ''}: "
        return Telling(spans(lead, name(fact.name), name(tags), *text))
    changes = [
        f"now called {fact.name}" if fact.was else "",
        f"now {listed(fact.tags)}" if fact.tags else "",
        f"no longer {listed(fact.untags, 'or')}" if fact.untags else "",
        {True: "closed", False: "open again", None: ""}[fact.closed],
        f"also called {listed(fact.aliases)}" if fact.aliases else "",
        f"no longer called {listed(fact.unaliases, 'or')}" if fact.unaliases else "",
        "" if fact.image is None else "pictured" if fact.image else "without a picture",
        "without a description" if fact.text == "" else "",
    ]
    now = "; ".join(filter(None, changes))
    return Telling(spans(name(fact.was or fact.name), " is " if now else "", name(now), *text))


def _counted(fact: Counted) -> Telling:
    why, after = quoted(fact.why), fact.after
    if fact.kind == DAY:
        return Telling(
            spans("The days are no longer counted" if after is None else f"Day {after:,}", *why)
        )
    if fact.kind == TENSION:
        moves = (
            "rises to"
            if 0 < fact.change < (after or 0)
            else "falls to"
            if fact.change < 0
            else "is"
        )
        return Telling(
            spans(f"The tension {f'{moves} {after}' if after else 'is no longer kept'}", *why)
        )
    if fact.kind == SLOT:
        unspent = (fact.size or 0) - (after or 0)
        return Telling(spans(f" {unspent} of {fact.size} {fact.name} slots left"), fact.who, "has")
    if fact.kind == GEAR:
        amount = f" {abs(fact.change):,} x " if abs(fact.change) > 1 else " "
        stock = f" ({after or 'none'} {'now' if fact.change > 0 else 'left'})"
        left = "" if after == fact.change else stock
        verb = "gains" if fact.change > 0 else "loses"
        return Telling(spans(amount, name(fact.name), left, *why), fact.who or "The party", verb)
    clock = spans("The clock ", name(fact.name))
    if after is None:
        return Telling(spans(*clock, " is dropped", *why))
    change = f" ({fact.change:+})" if fact.change else ""
    full = Span(". It is full" if after == fact.size else "", Mark.STRONG)
    return Telling(spans(*clock, f" stands at {after}/{fact.size}{change}", full, *why))


def _check(fact: Check) -> Telling:
    how = [
        fact.skill if fold(fact.skill) != fold(fact.what) and fact.skill else fact.ability,
        f"{fact.dc + fact.modifier} or less" if fact.under else f"DC {fact.dc}",
        "with advantage" if fact.advantage else "",
        "at disadvantage" if fact.disadvantage else "",
    ]
    rest = spans(" a check: ", name(fact.what), f" ({', '.join(filter(None, how))})")
    return Telling(rest, fact.who, "faces", minor=not fact.waits)


SENTENCES: Sentences = {
    SessionOpened: lambda fact: _titled("A new play session", fact.title),
    SceneOpened: lambda fact: _titled("Scene", fact.title),
    Retitled: lambda fact: Telling(
        spans(f"{fact.kind.capitalize()} {fact.number} is now called ", name(fact.title))
    ),
    CardChanged: _card,
    CardSecret: lambda fact: Telling(
        spans(
            name(fact.name), " has a secret" if fact.text else " has no secret", *quoted(fact.text)
        )
    ),
    CheckCancelled: lambda fact: Telling(
        spans("The check that waited for ", name(fact.who), " is dropped: ", name(fact.what))
    ),
    CardPicked: lambda fact: Telling(
        spans(f"The {NOUNS.get(fact.kind, 'card')}: ", name(fact.name))
    ),
    Counted: _counted,
    Check: _check,
    LogImported: lambda _: Telling(spans("That was imported from a log"), minor=True),
}
