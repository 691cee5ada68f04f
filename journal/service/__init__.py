"""The one door to a journal: requests in, answers out, always for a seat.

A front end makes a `Game`, sends it a `Request`, and shows the outcome. It imports nothing from
`journal` or `rules` but this package.
"""

from tarry.journal.service.call import FrontEnd
from tarry.journal.service.game import Game
from tarry.journal.service.outcomes import Done, NeedsConfirmation, NeedsDice, Outcome
from tarry.rules.refusal import SHELL, Refusal, Wording
from tarry.rules.request import Request, request

__all__ = [
    "SHELL",
    "Done",
    "FrontEnd",
    "Game",
    "NeedsConfirmation",
    "NeedsDice",
    "Outcome",
    "Refusal",
    "Request",
    "Wording",
    "request",
]
