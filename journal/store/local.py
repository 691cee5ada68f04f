"""What a journal remembers outside its chain, such as what has been posted."""

import sqlite3


class Local:
    def __init__(
        self, db: sqlite3.Connection, prefix: str = "", *, forgetful: bool = False
    ) -> None:
        self._db, self._prefix, self._forgetful = db, prefix, forgetful

    def forgetful(self) -> "Local":
        """A copy that keeps nothing, for a preview."""
        return Local(self._db, self._prefix, forgetful=True)

    def within(self, prefix: str) -> "Local":
        """A memory of its own, whose keys all begin so."""
        return Local(self._db, prefix, forgetful=self._forgetful)

    def recall(self, key: str) -> str | None:
        query = "SELECT value FROM local WHERE key = ?"
        found = self._db.execute(query, (self._prefix + key,)).fetchone()
        return str(found[0]) if found else None

    def under(self, prefix: str) -> dict[str, str]:
        """The keys that begin so, and their values."""
        query = "SELECT key, value FROM local WHERE instr(key, ?) = 1"
        return {key: str(value) for key, value in self._db.execute(query, (self._prefix + prefix,))}

    def remember(self, key: str, value: str) -> None:
        if not self._forgetful:
            row = (self._prefix + key, value)
            self._db.execute("INSERT OR REPLACE INTO local VALUES (?, ?)", row)
