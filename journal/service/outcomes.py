"""What comes of a request. The service never prompts: a front end asks, and sends it again."""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from typing import Any, NamedTuple, Self, TypeAlias

from tarry.journal.dice.roller import read_faces
from tarry.journal.service.layout import Row
from tarry.rules.request import Request

ASK = "ask"  # in place of the faces that are still to be asked for


class Reply(NamedTuple):
    """A command's answer, as JSON and as text. Only what is wanted is made."""

    data: Callable[[], Mapping[str, object]]
    rows: Callable[[], Iterable[Row | str]]  # a string is shown as it is
    status: int = 0


class Done:
    """A long answer is read as it is shown, so the journal stays open until this is closed."""

    def __init__(
        self, reply: Reply, notices: list[str] | None = None, resources: ExitStack | None = None
    ) -> None:
        self.data, self.rows, self.status = reply
        self._notices = [] if notices is None else notices
        self._resources = resources or ExitStack()

    def notices(self) -> list[str]:
        """What a person should be told beside the answer, and has not been yet."""
        new, self._notices[:] = self._notices.copy(), []
        return new

    def as_json(self) -> Any:
        """The JSON, as plain values. It closes the journal."""
        with self:
            return json.loads(json.dumps(self.data(), default=list))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: Any) -> None:
        self._resources.__exit__(*raised)


class NeedsDice(NamedTuple):
    """The player is rolling by hand, and the step needs another face."""

    request: Request
    question: str
    faces: tuple[int, ...] = ()  # so far
    problem: str = ""  # with the last answer

    def answered(self, text: str) -> Request:
        faces = (*self.faces, *read_faces(text))
        return self.request.with_options(dice=",".join([*map(str, faces), ASK]))


class NeedsConfirmation(NamedTuple):
    """A person must say yes or no. Each answer has the request to send next."""

    warning: str
    question: str
    yes: Request
    no: Request | None  # None to do nothing
    safer: bool  # the answer to take if they give none
    code: str = ""  # of the refusal, if nothing is done
    otherwise: tuple[str, str] = ("Nothing was done.", "")  # and its message and hint


Outcome: TypeAlias = Done | NeedsDice | NeedsConfirmation


class Unanswered(Exception):
    """Carries a question out of the command that met it."""

    def __init__(self, question: NeedsDice | NeedsConfirmation) -> None:
        self.question = question
