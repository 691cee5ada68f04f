"""The newest of the story, as a page shows it: each note as it now stands, and the dice between."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tarry.journal.domain.entry import Entry, steps_of
from tarry.journal.domain.events import BY_FACT, picture_in
from tarry.journal.narration import Spans, story
from tarry.journal.record.journal import Journal
from tarry.rules.combat.facts import Prepared, Started, Targets
from tarry.rules.dice.facts import Seal
from tarry.rules.dice.rolls import Roll, Source
from tarry.rules.facts import Undo
from tarry.rules.seats import readers_named, runs_the_game
from tarry.rules.solo.facts import Note
from tarry.rules.story.facts import SceneOpened, SessionOpened
from tarry.rules.story.tags import as_prose
from tarry.rules.typed import fold

PROSE, SCENE, SESSION, FIGHT, DICE = "prose", "scene", "session", "fight", "dice"


class Sealed(NamedTuple):
    """What a player's own device needs to check a step's dice."""

    word: str
    secret: str
    dice: tuple[tuple[int, int, int], ...]  # each one's count, sides and face


class Line(NamedTuple):
    n: int
    kind: str
    text: str = ""  # of prose, or a title
    spans: Spans = ()
    by: str = ""
    hidden: bool = False
    to: tuple[str, ...] = ()  # the readers of a whisper
    undone: bool = False
    image: str = ""
    sealed: Sealed | None = None
    mendable: bool = False  # by this reader
    scene: int = 0  # its number


def lines(journal: Journal, entries: Iterable[Entry]) -> Iterator[Line]:
    told = (entry for entry in entries if _is_told(entry, journal))
    for step in steps_of(told):
        sealed = _sealed(step)
        for line in story(step, narrow=True):
            proves = bool(line.details) and type(line.entry.fact) not in (Started, Targets)
            yield _line(journal, line.entry, line.spans, alone=len(step) == 1)._replace(
                sealed=sealed if proves else None
            )


def _is_told(entry: Entry, journal: Journal) -> bool:
    kind = type(fact := entry.fact)
    if kind is Seal or (BY_FACT[kind].bookkeeping and kind is not Prepared):
        return False
    if entry.undone or type(fact) is Undo:  # dice that were taken back stay in sight
        return kind is Roll or (type(fact) is Undo and bool(fact.why))
    if entry.hidden and (hidden := journal.whole.views.secrets.at(entry.n)) and hidden.revealed_n:
        return False
    return not (type(fact) is Note and fact.amends)


def _line(journal: Journal, entry: Entry, spans: Spans, *, alone: bool) -> Line:
    seat, fact = journal.seat, entry.fact
    own = seat is not None and fold(entry.by) == fold(seat.name) and type(fact) is Note
    line = Line(entry.n, DICE, "", spans, entry.by, entry.secret, undone=entry.undone)
    line = line._replace(mendable=not entry.undone and (own or runs_the_game(seat)))
    if type(fact) is Note:
        if (newest := journal.views.notes.as_amended(entry.n)) != entry.n:
            amended = (e.fact for e in journal.entries.all_at(newest) if type(e.fact) is Note)
            fact = next(amended, fact)
        text = fact.text if alone else as_prose(fact.text)
        to = tuple(readers_named(fact.to, entry.by)) or fact.to
        return line._replace(kind=PROSE, text=text, to=to, image=picture_in(fact))
    if type(fact) is SceneOpened:
        scene = journal.views.scenes.opened_at(entry.n)
        title, number = (scene.title, scene.number) if scene else (fact.title, 0)
        return line._replace(kind=SCENE, text=title, scene=number)
    if type(fact) is SessionOpened:
        session = journal.views.sessions.at(journal.order.place(entry.n))
        return line._replace(kind=SESSION, text=session.title)
    return line._replace(kind=FIGHT) if type(fact) is Started else line


def _sealed(step: list[Entry]) -> Sealed | None:
    rolls = [e.fact for e in step if type(e.fact) is Roll and e.fact.origin.source is Source.SEALED]
    if not rolls:
        return None
    dice = [
        (k, pool.sides, face)
        for roll in rolls
        for k, (pool, face) in enumerate(
            ((pool, face) for pool in roll.pools() for face in pool.faces), roll.origin.k or 1
        )
    ]
    return Sealed(rolls[0].origin.word or "", rolls[0].origin.secret or "", tuple(dice))
