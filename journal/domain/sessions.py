"""Where play sessions begin. The views and the exports both count them here."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from tarry.journal import clock
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.events import BY_FACT, type_of
from tarry.journal.domain.ids import HIDDEN
from tarry.rules import FORMAT_3
from tarry.rules.characters.facts import Cause, Created, SheetChanged
from tarry.rules.combat.facts import HouseRuleSet, Ordered
from tarry.rules.combat.house import SESSION_GAP, House
from tarry.rules.creatures.facts import Monsters
from tarry.rules.facts import Fact, Hidden, Undo, Withheld
from tarry.rules.solo.facts import TableDropped, TableSaved, Tracked
from tarry.rules.story.facts import CardChanged, Counted, SessionOpened

_SETTING_UP = frozenset([Created, HouseRuleSet, Tracked, Counted, CardChanged, Undo, SessionOpened])
_NOT_PLAY = frozenset([Hidden, TableSaved, TableDropped, Monsters])
_MAY_BE_UNSEEN = _NOT_PLAY | {Undo, Ordered, Withheld}
_NOON = "T12:00:00.000Z"
BEFORE = -1  # the position of a session that begins by itself, before its first step


class Session(NamedTuple):
    number: int = 0
    title: str = ""
    started: str = ""
    place: int = 0  # of its first event, in the story's order
    played_on: str = ""  # the date where it was played. Formats 1 and 2 did not record it
    idle: bool = False  # it began by itself
    first_n: int = 0

    @property
    def date(self) -> str:
        """The day that it was played, as `2026-03-04`."""
        return self.played_on or clock.local(self.started).date().isoformat()


def sets_up(fact: Fact) -> bool:
    """A session that has had only such facts takes a title, and does not give way to another."""
    kind = type_of(fact)
    edit = type(fact) is SheetChanged and fact.cause is Cause.EDIT
    return edit or kind in _SETTING_UP or BY_FACT[kind].bookkeeping


class SessionCounter:
    """Follows the steps in the story's order."""

    def __init__(
        self,
        session: Session | None = None,
        last: str = "",
        bare: bool = False,
        gap: str = House().session_gap,
    ) -> None:
        self.gap = gap  # the house rule
        self.session = session or Session()
        self.last = last  # the latest time of play
        self.bare = bare  # whether the session has only been set up

    def follow(self, step: list[Entry], shift: int = 0, *, stands: bool) -> dict[int, Session]:
        """The sessions that a step begins or names, by the position of the entry that does.

        The step is `shift` places from its events' numbers.
        """
        first, turns = step[0], {}
        if type(rule := first.fact) is HouseRuleSet and rule.name == SESSION_GAP and stands:
            self.gap = rule.value
        if self._is_play(first):
            if self._begins_one(first.at):
                turns[BEFORE] = self._begin(first, shift, idle=True)
            if first.at > self.last:
                self.last = first.at
        if not stands and any(type_of(entry.fact) is SessionOpened for entry in step):
            return turns
        for at, entry in enumerate(step):
            if type(opened := entry.fact) is SessionOpened:
                if not self.bare:
                    self._begin(entry, shift, idle=False)
                turns[at] = self.session = _named(self.session, opened)
                self.bare = False
            elif self.bare:
                self.bare = entry.stream == HIDDEN or entry.hidden or sets_up(entry.fact)
        return turns

    def _begins_one(self, at: str) -> bool:
        if not self.last:
            return not self.session.number
        return self.gap.isdecimal() and clock.after_a_break(self.last, at, int(self.gap))

    def _is_play(self, first: Entry) -> bool:
        """What the players never see does not begin a session, or keep one going."""
        if type(first.fact) not in _MAY_BE_UNSEEN and not first.redoes:
            return True
        kind = type_of(first.fact)
        unseen = kind in _NOT_PLAY or (kind is Undo and first.stream == HIDDEN)
        unseen = unseen or (kind is Ordered and (first.secret or type(first.fact) is Withheld))
        return not (unseen or first.redoes) or not self.last or first.revision < FORMAT_3

    def _begin(self, entry: Entry, shift: int, *, idle: bool) -> Session:
        played_on = clock.date_in(entry.zone, entry.at) if entry.revision >= FORMAT_3 else ""
        number = self.session.number + 1
        self.session = Session(number, "", entry.at, entry.n + shift, played_on, idle, entry.n)
        self.bare = True
        return self.session


def _named(session: Session, opened: SessionOpened) -> Session:
    """One that was played elsewhere brings its own date, or its own time."""
    session = session._replace(title=opened.title)
    with suppress(ValueError):
        played_on = date.fromisoformat(opened.started).isoformat()
        return session._replace(started=played_on + _NOON, played_on=played_on)
    with suppress(ValueError, OverflowError, OSError):
        clock.local(opened.started)
        return session._replace(started=opened.started, played_on="")
    return session
