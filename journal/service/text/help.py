"""A command's help, for a front end that has none of its own."""

from collections.abc import Callable, Iterator

from tarry.journal.service import catalog, policy
from tarry.journal.service.layout import Row, say, to_type
from tarry.rules.request import Request, request
from tarry.rules.seats import Seat


def help_on(name: str, seat: Seat | None, spell: Callable[[Request], str]) -> Iterator[Row]:
    """The help of a command, a group or them all, and only so much as the seat may use."""
    if declared := catalog.find(name):
        yield say(" ".join(declared.about.split()))
        for one in declared.parameters:
            if not one.is_file and policy.offers(seat, name, [one.field]):
                yield say(to_type(" ".join([*one.flags[:1], one.metavar or ""])), f" {one.help}")
        yield say("Example: ", to_type(f"{spell(request(name))} {declared.example}"))
        return
    playable = {n for n, one in catalog.every().items() if one.is_play and policy.offers(seat, n)}
    for area, names in catalog.areas().items():
        if offered := [one for one in names if one in playable and one.startswith(name)]:
            yield say(f"{area}: {', '.join(offered)}")
    yield say("Each has its own help: ", to_type(spell(request("roll", help=True))))
