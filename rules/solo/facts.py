"""What is written, asked, drawn and counted."""

from typing import NamedTuple

from tarry.rules.facts import fact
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


@fact
class TableSaved(NamedTuple):
    table: RandomTable
    number: int = 1  # its place among the tables of one import
    of: int = 1


@fact
class TableDropped(NamedTuple):
    name: str


@fact
class Tracked(NamedTuple):
    name: str
    before: int
    after: int | None  # None when it is no longer tracked
    character: int | None = None
    who: str = ""
    why: str = ""
    exact: bool = False  # it was set to `after`, whatever it stood at
