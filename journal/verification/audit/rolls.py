"""Every roll as a row, and the filters that choose among them."""

from typing import NamedTuple

from tarry.journal.domain.entry import Entry
from tarry.journal.narration.rolls import dice
from tarry.rules.dice.rolls import Roll, Source, die_name
from tarry.rules.typed import fold
from tarry.rules.wording import counted


class Filters(NamedTuple):
    who: tuple[str, ...] = ()  # folded: every name that the roller has had
    source: Source | None = None
    die: str | None = None
    since: str | None = None  # this and the next are stamps, which sort as times do
    until: str | None = None
    encounter: int | None = None
    receipt: str | None = None  # to be checked
    after_step: int = 0  # the receipt's

    def in_scope(self, entry: Entry) -> bool:
        timely = (self.since or "") <= entry.at < (self.until or "~")
        timely = timely and entry.step > self.after_step
        return timely and (self.encounter is None or self.encounter == entry.encounter)

    def concern(self, who: str) -> bool:
        return not self.who or fold(who) in self.who

    def admit(self, entry: Entry, roll: Roll) -> bool:
        return not any(self) or (
            self.in_scope(entry)
            and self.concern(roll.who)
            and self.source in (None, roll.origin.source)
            and (not self.die or any(die_name(p.sides, p.lowest) == self.die for p in roll.pools()))
        )


class RollRow(NamedTuple):
    """One roll. Its fields are the JSON of `audit` and the columns of the CSV."""

    n: int
    step: int
    at: str
    encounter: int | None
    title: str
    who: str
    purpose: str
    against: str
    dice: str
    sides: int | None
    faces: tuple[int, ...]
    dropped_faces: tuple[int, ...]
    modifier: int
    total: int | None
    target: int | None
    result: str
    source: str
    instead_of: tuple[int, ...]
    word: str | None
    secret: str | None
    undone: bool


def roll_row(entry: Entry, roll: Roll, title: str) -> RollRow:
    result = "" if roll.success is None else "success" if roll.success else "failure"
    return RollRow(
        entry.n,
        entry.step,
        entry.at,
        entry.encounter,
        title,
        roll.who,
        roll.purpose,
        roll.against,
        dice(roll),
        roll.sides,
        roll.faces,
        tuple(face for at, face in enumerate(roll.faces) if at in roll.dropped),
        roll.modifier,
        roll.total,
        roll.target,
        result if roll.hits is None else counted(roll.hits, "hit"),
        roll.origin.source,
        roll.origin.instead_of,
        roll.origin.word,
        roll.origin.secret,
        entry.undone,
    )
