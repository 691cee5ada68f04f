"""What someone asks Tarry to do, as data. Front ends send these, and refusals suggest them."""

from collections.abc import Mapping
from typing import NamedTuple


class Request(NamedTuple):
    """A command's name, arguments and options, as `step()` takes them.

    An option is named as its flag is, with underscores for hyphens. A list repeats it.
    """

    command: str
    arguments: tuple[str, ...] = ()
    options: Mapping[str, object] = {}
    confirmed: frozenset[str] = frozenset()  # the questions that its sender has said yes to
    once: str = ""  # a tap's own key: sent twice, it is one step, and the second is a `repeat`

    def with_options(self, **options: object) -> "Request":
        return self._replace(options={**self.options, **options})

    def confirming(self, question: str) -> "Request":
        return self._replace(confirmed=self.confirmed | {question})


def request(command: str, /, *arguments: object, **options: object) -> Request:
    """Make one, as in `request("pc add", "Thrip", class_="warlock")`.

    An option that is None is left out.
    """
    given = {name.rstrip("_"): value for name, value in options.items() if value is not None}
    return Request(command, tuple(map(str, arguments)), given)
