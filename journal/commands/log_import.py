"""Importing a Lonelog log, as one step."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from heapq import merge
from itertools import groupby
from typing import NamedTuple

from tarry.journal.commands.tagging import HiddenNames, Tagging
from tarry.journal.content.lonelog.exported import CardLine, read_line
from tarry.journal.content.lonelog.log import (
    Log,
    Passage,
    Piece,
    Remark,
    SceneHeading,
    SessionHeading,
)
from tarry.journal.content.lonelog.marks import remark_on_unread
from tarry.journal.content.lonelog.overlap import new_part
from tarry.journal.digest import sha256
from tarry.journal.domain.ids import CAMPAIGN, SCENE, new_stream
from tarry.journal.record.journal import Journal
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import FROM_AN_EXPORT, Note
from tarry.rules.story.facts import CLOCK, GEAR, LogImported, SceneOpened, SessionOpened
from tarry.rules.story.tags.finding import Found, find_tags
from tarry.rules.story.tags.gear import GearTag
from tarry.rules.story.tags.reading import read_if_sound
from tarry.rules.typed import as_nonempty_text, fold
from tarry.rules.wording import brief

NOTHING_NEW = "nothing_new"


class Added(NamedTuple):
    """Cards, clocks and gear count if the journal had none of that name, and has one now."""

    sessions: int = 0
    scenes: int = 0
    notes: int = 0
    cards: int = 0
    clocks: int = 0
    gear: int = 0


class ImportReport(NamedTuple):
    added: Added
    left_out: list[str]
    assumed: list[str]


class ImportLog(NamedTuple):
    log: Log

    def handle(self, work: UnitOfWork) -> ImportReport:
        pieces = new_part(self.log.pieces, _standing(work.journal))
        if not pieces:
            raise Refusal(NOTHING_NEW, "There is nothing new in that log.")
        campaign, tagging = work.streams.campaign(), Tagging(work)
        had = campaign.state.counts
        first = 0 if set(pieces) == set(self.log.pieces) else pieces[0].line
        _recall_packs(self.log, first, tagging)
        _require_no_secret(pieces, work)
        for piece in pieces:
            match piece:
                case SessionHeading():
                    campaign.record(SessionOpened(piece.title, piece.started))
                case SceneHeading():
                    work.streams.scene(new_stream(SCENE)).open(piece.title)
                case Passage():
                    source = self.log.source(piece)
                    campaign.record(Note(as_nonempty_text(piece.text, "note"), source=source))
                    remark_on_unread(piece, tagging.remarks)
                    _tag(piece, tagging, exported=source == FROM_AN_EXPORT)
        campaign.record(LogImported(_opening(self.log)))
        kinds = Counter(map(type, pieces))
        counts = Counter(one.kind for key, one in campaign.state.counts.items() if key not in had)
        added = Added(
            kinds[SessionHeading],
            kinds[SceneHeading],
            kinds[Passage],
            tagging.cards_made(),
            counts[CLOCK],
            counts[GEAR],
        )
        left_out = _from(first, [*self.log.left_out, *tagging.remarks.all()])
        return ImportReport(added, left_out, _from(first, self.log.assumed))


def _opening(log: Log) -> str:
    """A digest of its first line of play, which is the same however far the log has grown."""
    first = next((piece.text for piece in log.pieces if isinstance(piece, Passage)), "")
    return sha256(fold(first.partition("\n")[0]))[:16]


def _require_no_secret(pieces: Iterable[Piece], work: UnitOfWork) -> None:
    """A log is public, and one step, so it cannot change a card or a clock that is hidden."""
    hidden = HiddenNames(work)
    for piece in pieces if hidden.any else ():
        for found in find_tags(piece.text, piece.line) if isinstance(piece, Passage) else ():
            tag = read_if_sound(found)
            if hidden.has_card(tag) or hidden.has_clock(tag):
                message = f"Line {found.line}: {brief(found.written)} is about something hidden."
                raise Refusal("not_hidden", message, "Reveal that first, or take the tag out.")


def _recall_packs(log: Log, before: int, tagging: Tagging) -> None:
    """Learn what each slot holds from the lines that an earlier import took."""
    for piece in log.pieces:
        if isinstance(piece, Passage) and piece.line < before:
            for found in find_tags(piece.text, piece.line):
                if found.line < before and isinstance(tag := read_if_sound(found), GearTag):
                    tagging.packs.follow(tag)


def _tag(passage: Passage, tagging: Tagging, *, exported: bool) -> None:
    for found in find_tags(passage.text, passage.line):
        with tagging.forgiving(found):
            line = read_line(found, passage.text) if exported else None
            if isinstance(line, CardLine):
                _write_card(found, line, tagging)
            else:
                tagging.apply(found, line)


def _write_card(found: Found, line: CardLine, tagging: Tagging) -> None:
    """Apply an export's line to the letter, unless it proves to be the writer's own tag."""
    was, card = line.former(partial(tagging.has, line.kind))
    whole = card != line or not tagging.has(card.kind, was)
    if card.is_exact(whole=whole):
        tagging.rewrite(was, card.onto(tagging.card(card.kind, was).state, whole=whole))
    else:
        tagging.apply(found)


def _from(line: int, remarks: list[Remark]) -> list[str]:
    return [str(remark) for remark in sorted(remarks) if remark.line >= line]


def _standing(journal: Journal) -> list[list[Piece]]:
    """The play sessions, scenes and notes of each step that has any, oldest first."""
    scenes = (journal.entries.at(scene.first_n) for scene in journal.views.scenes.newest())
    campaign = reversed(list(journal.entries.standing(CAMPAIGN)))
    steps = []
    for _, step in groupby(merge(campaign, scenes, key=lambda e: e.n), lambda e: e.step):
        pieces: list[Piece] = []
        for entry in step:
            match entry.fact:
                case SessionOpened(title):
                    pieces.append(SessionHeading(0, title))
                case SceneOpened(title):
                    pieces.append(SceneHeading(0, title))
                case Note(text, None):
                    pieces.append(Passage(0, text))
        steps.append(pieces)
    return list(filter(None, steps))
