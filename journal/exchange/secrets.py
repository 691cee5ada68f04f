"""Giving a copy the hidden facts and the seals' secrets that it lacks."""

from collections.abc import Callable, Iterable

from tarry.journal.dice import seals
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.hiding import Secret
from tarry.journal.domain.ids import HIDDEN
from tarry.journal.record.journal import Journal
from tarry.journal.store.entries import read_entry
from tarry.journal.store.rows import Store
from tarry.journal.store.secrets import attach_secret, secret_at
from tarry.rules.facts import Hidden


class LearntSecrets:
    """Hidden facts gathered from both copies, by digest, which is the same in every copy."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[Secret, Callable[[int], int]]] = {}

    def learn(self, journal: Journal, event: Callable[[int], int] = int) -> int:
        """Take in a copy's hidden facts.

        `event` gives the number that one of its events is to have. Says how many were new.
        """
        known = len(self._kept)
        for entry in map(read_entry, journal.store.stream(HIDDEN)):
            if secret := secret_at(entry, journal.store):
                self._kept.setdefault(secret.digest, (secret, event))
        return len(self._kept) - known

    def attach(self, store: Store, entries: Iterable[Entry]) -> list[int]:
        """Give hidden events their facts, and say which had lacked them."""
        filled = []
        for entry in entries:
            known = isinstance(entry.fact, Hidden) and self._kept.get(entry.fact.digest)
            if known and store.attached(entry.n) is None:
                secret, event = known
                secret = secret._replace(amends=secret.amends and event(secret.amends))
                attach_secret(store, entry.n, secret)
                filled.append(entry.n)
        return filled

    def fill_in(self, store: Store) -> list[int]:
        return self.attach(store, map(read_entry, store.stream(HIDDEN))) if self._kept else []


def seal_secrets(journal: Journal) -> dict[str, str]:
    """The secrets at hand, by seal, for the fights and checks that are still to be rolled."""
    fights = (journal.streams.encounter(one.number) for one in journal.views.encounters.open())
    waiting = [fight.seal for fight in fights]
    waiting += [check.seal for check in journal.streams.campaign().state.checks]
    found = {seal: seals.find(seal, journal.local) for seal in waiting if seal}
    return {seal: secret for seal, secret in found.items() if secret}
