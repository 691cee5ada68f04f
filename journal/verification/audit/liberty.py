"""A liberty taken in the party's favour: how one is looked for, and how it is reported."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.excuses import ASK, EXPLAINED, OPEN, Excuse
from tarry.journal.verification.audit.so_far import SoFar
from tarry.journal.verification.audit.weighing import Worth
from tarry.rules.facts import Fact
from tarry.rules.wording import brief, percent

_LONGEST_REASON = 200
_UNWEIGHED = 0.1  # what has no odds ranks with a gain of this much


class Irregularity(NamedTuple):
    """A liberty, as it is reported. Its fields are the JSON."""

    n: int
    kind: str
    text: str
    win_before: float | None
    win_after: float | None
    standing: str = OPEN
    explanation: str | None = None
    ask: str | None = None  # what to ask, if it is open
    by: str | None = None  # the seat that took the step

    @property
    def worth(self) -> str:
        if self.win_before is None or self.win_after is None:
            return ""
        return f"{percent(self.win_before)} → {percent(self.win_after)}"


class Found(NamedTuple):
    irregularity: Irregularity
    stream: str
    who: tuple[str, ...]
    weight: float
    excuse: Excuse | None

    def judged(self, times: int, so_far: SoFar) -> "Found":
        """The finding as open or explained, once it is known how often its excuse was wanted."""
        one, excuse = self.irregularity, self.excuse
        if excuse and excuse.holds(times, so_far):
            one = one._replace(standing=EXPLAINED, explanation=excuse.text)
        else:
            often = f" It is one of {times:,} such." * bool(excuse)
            one = one._replace(text=one.text + often, ask=ASK[one.kind])
        return self._replace(irregularity=one)


class Liberty(NamedTuple):
    entry: Entry
    kind: str
    text: str
    who: tuple[str, ...] = ()  # those who gain by it, if not everyone
    worth: Worth | None = None  # None outside a fight
    reason: str = ""  # the player's
    excuse: Excuse | None = None
    weight: float = _UNWEIGHED  # if it has no worth

    def reported(self) -> Found:
        text, worth = self.text, self.worth
        if self.reason:
            text += f' Reason given: "{brief(self.reason, _LONGEST_REASON)}".'
        if worth and not worth.known:
            text += " Its worth is unknown: the fight is too large for exact odds."
        before, after = worth if worth and worth.known else (None, None)
        by, gain = self.entry.by or None, worth.gain if worth else None
        irregularity = Irregularity(self.entry.n, self.kind, text, before, after, by=by)
        weight = self.weight if gain is None else gain
        return Found(irregularity, self.entry.stream, self.who, weight, self.excuse)


class Finder:
    """Looks for one family of liberties, in the steps that hold a fact that it watches."""

    WATCHES: ClassVar[tuple[type[Fact], ...]] = ()
    SEES_UNDONE: ClassVar[bool] = False  # what was taken back gained nothing, unless it was a try
    SEES_ASIDE: ClassVar[bool] = False  # the line that lost a merge never counted

    def __init__(self, so_far: SoFar) -> None:
        self.so_far, self.chances = so_far, so_far.chances

    def see(self, moment: Moment) -> Iterable[Liberty]:
        raise NotImplementedError

    def close(self) -> Iterable[Liberty]:
        """Whatever could not be judged until the journal's end."""
        return ()
