"""What a journal remembers outside its chain, such as what has been posted."""

import sqlite3


class Local:
    def __init__(self, db: sqlite3.Connection, *, forgetful: bool = False) -> None:
        self._db, self._forgetful = db, forgetful

    def forgetful(self) -> "Local":
        """For a preview."""
        return Local(self._db, forgetful=True)

    def recall(self, key: str) -> str | None:
        found = self._db.execute("SELECT value FROM local WHERE key = ?", (key,)).fetchone()
        return str(found[0]) if found else None

    def under(self, prefix: str) -> list[str]:
        """The values of the keys that begin so."""
        found = self._db.execute("SELECT value FROM local WHERE instr(key, ?) = 1", (prefix,))
        return [str(value) for (value,) in found]

    def remember(self, key: str, value: str) -> None:
        if not self._forgetful:
            self._db.execute("INSERT OR REPLACE INTO local VALUES (?, ?)", (key, value))
