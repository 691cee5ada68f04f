"""What is written, asked, drawn and counted."""

from typing import NamedTuple

from tarry.rules.facts import fact, often_changed
from tarry.rules.solo.random_table import Edition, RandomTable

FROM_A_LOG, FROM_AN_EXPORT = "log", "export"  # anyone's log, and one that Tarry wrote


@fact
class Note(NamedTuple):
    text: str
    amends: int | None = None  # the event number of an earlier note
    source: str = ""  # FROM_A_LOG or FROM_AN_EXPORT, if it was imported as Lonelog
    to: tuple[str, ...] = ()  # of a whisper: the seats that may read it, its writer's too
    image: str = ""  # a picture's hash


@fact
class Answer(NamedTuple):
    question: str
    odds: str
    answer: str


@fact
class TableResult(NamedTuple):
    table: str
    text: str
    shipped: tuple[Edition, ...] = ()
    missing: tuple[str, ...] = ()  # the tables that its rows named, and that were not there
    shift: int = 0  # what was added to the table's roll
    unique: bool = False  # it could not be a row that its step had already given
    cards: tuple[int, ...] = ()  # if it is drawn as from a deck: the rows, by their places from 0


@fact
class Shuffled(NamedTuple):
    table: str


@fact
class SceneTested(NamedTuple):
    tension: int
    outcome: str


@fact
class Happened(NamedTuple):
    """A random event, or the way in which a scene is altered."""

    focus: str
    text: str
    subject: str = ""
    shipped: tuple[Edition, ...] = ()


@fact
class CardRolled(NamedTuple):
    """The rolls before it gave the card that follows."""

    kind: str
    shipped: tuple[Edition, ...] = ()


@fact
class TableSaved(NamedTuple):
    table: RandomTable
    number: int = 1  # its place among the tables of one import
    of: int = 1


@fact
class TableDropped(NamedTuple):
    name: str


@fact
@often_changed
class Tracked(NamedTuple):
    name: str
    before: int
    after: int | None  # None when it is no longer tracked
    character: int | None = None
    who: str = ""
    why: str = ""
    exact: bool = False  # it was set to `after`, whatever it stood at
