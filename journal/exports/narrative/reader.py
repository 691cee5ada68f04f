"""From a history to chapters, scenes and passages, a step at a time.

All that an export tells comes through here, and only from the history's own entries.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice
from typing import TypeVar

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.events import BY_FACT
from tarry.journal.domain.ids import ENCOUNTER, SCENE, kind_of
from tarry.journal.domain.replay import Moment
from tarry.journal.domain.sessions import BEFORE, Session, SessionCounter
from tarry.journal.exports.narrative.amendments import Corrections
from tarry.journal.exports.narrative.outline import Outline
from tarry.journal.exports.narrative.parts import Chapter, Mechanics, Narrative, Part, Scene
from tarry.journal.queries.history import History
from tarry.journal.record.scan import Observer, Progress, Scan
from tarry.rules.characters.facts import SheetChanged
from tarry.rules.combat.facts import HouseRuleSet
from tarry.rules.combat.house import SESSION_GAP
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Hidden, Revealed, Undo, Withheld
from tarry.rules.solo.facts import Answer, Happened, Note, TableResult
from tarry.rules.story.facts import (
    SESSION,
    CardChanged,
    CardPicked,
    Check,
    Counted,
    SceneOpened,
    SessionOpened,
)
from tarry.rules.story.tags import as_prose
from tarry.rules.story.tags.prose import is_told_by_its_tags

_BOOKKEEPING = frozenset(kind.fact for kind in BY_FACT.values() if kind.bookkeeping)
_SET_APART = frozenset([Note, SceneOpened, SessionOpened])
_NO_COMBAT = frozenset([Roll, Answer, TableResult, CardPicked, Check, Happened, Undo])
_BATCH = 64

Item = TypeVar("Item")


def read(
    history: History,
    progress: Progress | None = None,
    *,
    undone: bool = True,
    audited: bool = False,
    tags: bool = True,
) -> Narrative:
    """Read a history as chapters, scenes and passages.

    Without `tags`, those that a note has acted on are read as prose.
    """
    scan = history.scan
    _find_damage(scan)
    session, scene = _opening(history)
    scenes = (entry for entry in scan.of_kind(SceneOpened) if entry.step not in scan.undone)
    sessions = SessionCounter(session, bare=session is not None and session.place == scan.opening)
    if scan.first > 1:
        sessions.gap = _gap_before(history) or sessions.gap
    reader = _Reader(history, sessions, Outline(scene, scan.damage.broken), undone, tags)
    findings = None
    if audited:
        from tarry.journal.exports.narrative.findings import Findings

        findings = Findings(history)
    parts = _in_batches(reader.parts(findings.beside if findings else (), progress))
    return Narrative(parts, has_scenes=bool(scene or next(scenes, None)), findings=findings)


def _gap_before(history: History) -> str | None:
    """The house rule as it then stood, if it had been set."""
    journal, first = history.journal.whole, history.scan.first
    rules = journal.store.surviving(0, first - 1, BY_FACT[HouseRuleSet].topic, SESSION_GAP)
    standing = [entry.fact for row in rules if (entry := journal.entries.at(row.n)).stands]
    return next((rule.value for rule in reversed(standing) if type(rule) is HouseRuleSet), None)


def _in_batches(items: Iterator[Item]) -> Iterator[Item]:
    """Each stage runs faster for a stretch than when it takes turns with the next."""
    while batch := list(islice(items, _BATCH)):
        yield from batch


def _find_damage(scan: Scan) -> None:
    """First, so that nothing is told of an encounter that is not whole."""
    deque(scan.rows(), 0)
    versions: dict[str, int] = {}
    for row in scan.rows() if scan.damage.faults else ():
        if kind_of(row.stream) == ENCOUNTER:
            before = versions.get(row.stream, 0 if scan.first == 1 else row.version - 1)
            if row.version != before + 1:
                scan.damage.broken.setdefault(row.stream, row.n)
            versions[row.stream] = row.version


def _opening(history: History) -> tuple[Session | None, Scene | None]:
    """The whole journal needs no views, and so can be read when they are damaged."""
    if (first := history.scan.opening) == 1:
        return None, None
    views = history.journal.views
    sessions = [session for session in views.sessions.newest() if session.place <= first]
    scene = views.scenes.at(first - 1)
    return (sessions[-1] if sessions else None), scene and Scene(scene.number, scene.title)


class _Reader:
    def __init__(
        self, history: History, sessions: SessionCounter, outline: Outline, undone: bool, tags: bool
    ) -> None:
        self._with_tags = tags
        self._history, self._sessions, self._outline = history, sessions, outline
        self._with_undone, self._everything = undone, undone and history.number is None
        self._amendments = Corrections(history.scan)

    def parts(self, beside: Sequence[Observer], progress: Progress | None) -> Iterator[Part]:
        scan = self._history.scan
        broken = scan.damage.broken
        whole = (row for row in scan.rows() if row.stream not in broken)
        self._turn_to(self._sessions.session)
        # Fights that are not wanted are read too, since they keep a play session going.
        for moment in chain.from_iterable(
            scan.moments(whole, progress, only_fights=scan.first > 1)
        ):
            for observer in beside:
                observer.see(moment)
            yield from self._outline.ready(wait=self._sessions.bare)
            self._step(moment)
        yield from self._outline.ready(last=True)

    def _turn_to(self, session: Session, *entries: Entry) -> None:
        if session.number:
            title = self._amendments.title(SESSION, session.first_n, session.title)
            chapter = Chapter(session.number, title, session.date, entries)
            self._outline.turn_to(chapter, even_if_empty=self._history.number is None)

    def _step(self, moment: Moment) -> None:
        step = moment.entries
        turns = self._sessions.follow(step, stands=not step[0].undone)
        if BEFORE in turns:
            self._turn_to(turns[BEFORE])
        run: list[Entry] = []
        note, untag = "", not self._with_tags and Note in moment.kinds and _has_acted(step)
        for at, entry in enumerate(step):
            kind = type(entry.fact)
            if kind is Note or (kind in _SET_APART and not entry.undone):
                self._mechanics(run, moment, note)
                if at in turns:
                    self._turn_to(turns[at], entry)
                run, note = [], self._set_apart(entry, untag)
            elif kind in _BOOKKEEPING or entry.unseen:
                continue
            elif self._everything or self._wanted(entry):
                run.append(entry)
        self._mechanics(run, moment, note)

    def _wanted(self, entry: Entry) -> bool:
        return (self._with_undone or entry.stands) and self._history.wants(entry.stream)

    def _set_apart(self, entry: Entry, untag: bool) -> str:
        """For a note, its text."""
        outline = self._outline
        if isinstance(fact := entry.fact, SceneOpened):
            number = outline.scene.number + 1 if outline.scene else 1
            title = self._amendments.title(SCENE, entry.n, fact.title)
            outline.open(Scene(number, title, (entry,)), told=self._wanted(entry))
        elif isinstance(fact, Note) and self._wanted(entry):
            if prose := self._amendments.prose(entry, fact):
                if not untag:
                    outline.add(prose, entry.encounter, None)
                elif prose.image or not is_told_by_its_tags(prose.text):
                    outline.add(prose._replace(text=as_prose(prose.text)), entry.encounter, None)
            return self._amendments.text(entry, fact)
        return ""

    def _mechanics(self, run: list[Entry], moment: Moment, note: str) -> None:
        # An undone step is struck through where it stands, which says all that its undo would.
        if not run or run[0].cancels >= self._history.scan.first:
            return
        if isinstance(undo := run[0].fact, Undo):  # it is repeated on each stream
            run = [run[0]._replace(fact=undo._replace(echo=False))]
        for stream, entries in _by_fight(run):
            if stream is None:
                self._outline.add(Mechanics(entries, tagged_by=note), None, None)
            else:
                combat = any(type(entry.fact) not in _NO_COMBAT for entry in entries)
                passage = Mechanics(entries, moment.state(stream).fight, combat)
                self._outline.add(passage, entries[0].encounter, moment.before[stream].fight)


def _has_acted(step: list[Entry]) -> bool:
    """Whether it is one note and what its tags did, as an imported log is not."""
    told = [
        type(entry.fact) for entry in step if type(entry.fact) not in (Hidden, Revealed, Withheld)
    ]
    return len(told) > 1 and {CardChanged, Counted}.issuperset(told[1:])


def _by_fight(run: list[Entry]) -> Iterator[tuple[str | None, list[Entry]]]:
    """What a fight carries back to a sheet goes with the fight."""
    echoes: list[Entry] = []
    told: list[Entry] = []
    for entry in run:
        (echoes if type(entry.fact) is SheetChanged and entry.echo else told).append(entry)
    for stream, entries in groupby(told, _fight_of):
        yield stream, [*entries, *echoes]
        echoes = []


def _fight_of(entry: Entry) -> str | None:
    return entry.stream if entry.stream.startswith(ENCOUNTER) else None
