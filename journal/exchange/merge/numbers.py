"""What one copy's steps, events and streams are called in the other."""

from itertools import count

from tarry.journal.domain.ids import CARD, CHARACTER, ENCOUNTER, kind_of, number_of, stream_of
from tarry.journal.domain.references import EVENT, STEP
from tarry.journal.exchange.merge.branches import Branch, StepSummary
from tarry.rules.facts import Revealed
from tarry.rules.story.facts import CardChanged
from tarry.rules.typed import fold


class Numbers:
    def __init__(self, source: Branch, target: Branch) -> None:
        self.source, self._target = source, target
        self._places = {id: (step.number, step.events[0]) for id, step in target.known.items()}
        self._events = {n: step for step in source.steps for n in step.events}
        self._streams: dict[str, str] = {}
        self.twins: set[str] = set()  # cards that both copies made, and that become one
        for step in source.steps:
            if same := target.known.get(step.id):
                rows = target.journal.entries.row
                self._streams |= {one: rows(same.events[at]).stream for at, one in step.opens}

    def make_room(self) -> None:
        """Name the streams that the target has yet to be given."""
        views = self._target.journal.views
        free = {ENCOUNTER: count(views.encounters.next_number())}
        free[CHARACTER] = count(views.names.next_number())
        cards = {
            (f.card.kind, fold(f.card.name)): f.stream for f in views.cards.all() if not f.hidden
        }
        for step in self.source.since_the_fork:
            for at, stream in (pair for pair in step.opens if pair[1] not in self._streams):
                if (kind := kind_of(stream)) in free:
                    self._streams[stream] = stream_of(kind, next(free[kind]))
                elif kind == CARD and Revealed not in step.kinds:  # which keeps its card's stream
                    made = self.source.entries(step)[at].fact
                    if isinstance(made, CardChanged) and (
                        twin := cards.get((made.kind, fold(made.name)))
                    ):
                        self._streams[stream] = twin
                        self.twins.add(stream)

    def placed(self, step: StepSummary, number: int, first_n: int) -> None:
        self._places[step.id] = number, first_n

    def step_of(self, id: str) -> int:
        return self._places.get(id, (0, 0))[0]

    def stream(self, stream: str) -> str:
        return self._streams.get(stream, stream)

    def __call__(self, kind: str, number: int) -> int:
        if kind == STEP:
            step = self.source.numbered.get(number)
            return self.step_of(step.id) if step else number
        if kind == EVENT:
            step = self._events.get(number)
            there = step and self._places.get(step.id)
            return there[1] + number - step.events[0] if step and there else number
        return number_of(self.stream(stream_of(kind, number)), kind) or number
