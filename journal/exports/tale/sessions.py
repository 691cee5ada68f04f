"""Counting play sessions as `tarry session` does, but from the entries alone."""

from tarry.journal import clock
from tarry.journal.domain.entry import Entry
from tarry.journal.exports.tale.parts import Chapter
from tarry.journal.projections.story import Session, sets_up
from tarry.rules.facts import Undo
from tarry.rules.story.facts import SessionOpened


class Sittings:
    def __init__(self, opening: Session | None, first: int) -> None:
        """`opening` is the one that a range begins in, at the place `first`."""
        self.chapter = Chapter(*opening[:3]) if opening else Chapter(0, "", "")
        self.bare = opening is not None and opening.place == first  # only set up, so far
        self._last = ""
        self._misnamed = 0  # the step that gave this one a title, and is yet to be undone

    @property
    def may_be_named(self) -> bool:
        return self.bare or bool(self._misnamed)

    def begin_step(self, first: Entry) -> None:
        begun = self._last or not self.chapter.number
        if begun and clock.after_a_break(self._last, first.at):
            self.chapter = Chapter(self.chapter.number + 1, "", first.at)
            self.bare, self._misnamed = True, 0
        self._last = max(self._last, first.at)
        if isinstance(undo := first.fact, Undo):
            self.bare = undo.step == self._misnamed
            self._misnamed = 0 if self.bare else self._misnamed

    def see(self, entry: Entry) -> None:
        if isinstance(opened := entry.fact, SessionOpened):
            if not entry.undone:
                old = self.chapter if self.bare else Chapter(self.chapter.number + 1, "", entry.at)
                started = opened.started if _is_a_time(opened.started) else old.started
                self.chapter = Chapter(old.number, opened.title, started, (entry,))
            elif self.bare:
                self._misnamed = entry.step
        if self.bare and not isinstance(entry.fact, Undo):
            self.bare = entry.hidden or sets_up(entry.fact)


def _is_a_time(text: str) -> bool:
    try:
        clock.local(text)
    except (ValueError, OverflowError, OSError):
        return False
    return True
