"""What seals a fight's dice. A roll itself is in `rolls`."""

from typing import NamedTuple

from tarry.rules.facts import fact


@fact
class Seal(NamedTuple):
    seal: str


@fact
class SealLost(NamedTuple):
    seal: str
