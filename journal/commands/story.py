"""Play sessions and scenes."""

from typing import NamedTuple

from tarry.journal.domain.ids import SCENE, new_stream
from tarry.journal.queries.story import numbered
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.refusal import Refusal
from tarry.rules.story.facts import Retitled, SessionOpened
from tarry.rules.typed import as_name


class OpenSession(NamedTuple):
    title: str = ""

    def handle(self, work: UnitOfWork) -> None:
        work.streams.campaign().record(SessionOpened(self.title and as_name(self.title, "title")))


class OpenScene(NamedTuple):
    title: str

    def handle(self, work: UnitOfWork) -> None:
        work.streams.scene(new_stream(SCENE)).open(as_name(self.title, "title"))


class Retitle(NamedTuple):
    kind: str
    number: int
    title: str

    def handle(self, work: UnitOfWork) -> None:
        old, title = numbered(work.journal, self.kind, self.number), as_name(self.title, "title")
        if title == old.title:
            raise Refusal("no_change", f"That is the title of {self.kind} {self.number} already.")
        retitled = Retitled(self.kind, self.number, old.first_n, title, old.title)
        work.streams.campaign().record(retitled)
