"""A roll in words: who, why, every face that is known, and where the faces came from."""

from tarry.journal.narration.spans import Mark, Span, Spans, Telling, aside, name, spans, verdict
from tarry.rules.dice.rolls import CHANCE, UNLABELLED, Roll, Source, Term, die_name
from tarry.rules.wording import counted


def tell_roll(roll: Roll) -> Telling:
    origin = roll.origin
    details = (f"Word: {origin.word}. Secret: {origin.secret}",) if origin.k == 1 else ()
    if roll.hits is not None:
        rest = spans(" ", name(roll.against), ": ", *outcome(roll))
        return Telling(rest, roll.who, "attacks", details)
    purpose = spans(" for ", Span(roll.purpose, Mark.NAME), ":")
    rest = spans(*(() if roll.purpose == UNLABELLED else purpose), " ", *outcome(roll))
    return Telling(
        rest, roll.who, "rolls", details, minor=roll.who == CHANCE and bool(roll.expression)
    )


def outcome(roll: Roll) -> Spans:
    result: Spans = ()
    if roll.hits is not None:
        result = spans(f", needing {roll.target}: ", Span(counted(roll.hits, "hit"), Mark.STRONG))
    elif roll.target is not None:
        target = f", needing {roll.target} or less" if roll.under else f" vs DC {roll.target}"
        said = ("success" if roll.success else "failure") + _natural(roll)
        word = verdict(said, bool(roll.success))
        result = spans(f", yes on {roll.target}+") if roll.expression else spans(target, ": ", word)
    source = provenance(roll)
    return spans(arithmetic(roll), *result, aside(f" ({source})" if source else ""))


def _natural(roll: Roll) -> str:
    """A 20 that succeeds, or a 1 that fails where its total would have done."""
    kept = roll.kept_faces()
    if roll.sides != 20 or roll.under:
        return ""
    if kept == [20] and roll.success:
        return ", a natural 20"
    enough = (roll.total or 0) >= (roll.target or 0)
    return ", a natural 1" if kept == [1] and enough and not roll.success else ""


def arithmetic(roll: Roll) -> str:
    """A roll's sum: `2d20 (17, 4 dropped) +5 = 22`."""
    if not roll.faces and not roll.expression:
        return f"a total of {roll.total}"
    total = "" if roll.total is None or roll.faces == (roll.total,) else f" = {roll.total}"
    if roll.expression:
        pools = "; ".join(faces(term) for term in roll.terms if term.faces)
        return f"{roll.expression}{f' ({pools})' if pools else ''}{total}"
    modifier = f" {roll.modifier:+}" if roll.modifier else ""
    return f"{dice(roll)} ({faces(roll.pools()[0])}){modifier}{total}"


def dice(roll: Roll) -> str:
    number = len(roll.faces) if len(roll.faces) > 1 else ""
    return roll.expression or f"{number}{die_name(roll.sides or 0)}"


def faces(term: Term) -> str:
    dropped = set(term.dropped)
    return ", ".join(
        [f"{face}{' dropped' if at in dropped else ''}" for at, face in enumerate(term.faces)]
    )


def provenance(roll: Roll) -> str:
    origin = roll.origin
    said = [] if origin.source is Source.RANDOM else [origin.source.value]
    if origin.source is Source.REUSED:
        fresh = f", but for the last {origin.fresh}" if origin.fresh else ""
        said = [f"reused from the undone roll{fresh}"]
    if origin.instead_of:
        said.append(f"in place of the undone {', '.join(map(str, origin.instead_of))}")
    return ", ".join(said + (["unsealed"] if origin.unsealed else []))
