"""What a step is taken with. Play supplies it afresh, and `verify` from the record."""

from collections.abc import Callable
from typing import Protocol

from tarry.journal.domain.encounter import Encounter
from tarry.journal.domain.streams import Streams
from tarry.rules.dice.rolls import Dice


class SealedDice(Dice, Protocol):
    @property
    def opened(self) -> bool:
        """Whether a face has come from the seal, whose secret is then out."""


class Step(Protocol):
    streams: Streams
    revision: int

    def dice(
        self, stream: str, secret: Callable[[], str | None] | None = None, *, unsealed: bool = False
    ) -> SealedDice:
        """`secret` is called at the first die, if there is one."""

    def secret_of(self, seal: str, encounter: int | None) -> str | None:
        """Of an encounter's seal, or a check's. None if it is lost."""

    def new_seal(self) -> str: ...

    def next_encounter(self) -> Encounter: ...
