"""The secrets that one step makes and uses up. They are files, outside its transaction."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tarry.journal.dice import seals
from tarry.rules.refusal import Refusal


class StepSeals:
    def __init__(self, *, on_disk: bool) -> None:
        """A step that is only rehearsed is not `on_disk`."""
        self._on_disk = on_disk
        self._new: list[str] = []
        self.spent: list[str] = []  # seals whose secrets are no longer needed

    def new(self) -> str:
        self._new.append(seals.new_secret())
        return seals.seal_of(self._new[-1])

    def keep(self) -> None:
        """Write the new secrets. It comes before the commit, so no seal is ever without one."""
        for secret in self._new if self._on_disk else ():
            seals.keep(secret)

    @contextmanager
    def tidied(self) -> Iterator[None]:
        """Discard the spent secrets after the transaction, or the new ones if it is refused."""
        try:
            yield
        except Refusal:
            self._discard(map(seals.seal_of, self._new))
            raise
        self._discard(self.spent)

    def _discard(self, useless: Iterable[str]) -> None:
        for seal in useless if self._on_disk else ():
            seals.discard(seal)
