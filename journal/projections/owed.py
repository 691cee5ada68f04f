"""The undone faces that are owed, and the words that seals have been opened with."""

import json
from functools import cached_property

from tarry.journal.dice.owed import Debt, owed_by, rolls_of, settled_by
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.ids import ENCOUNTER, stream_of
from tarry.journal.projections.encounters import Encounters
from tarry.journal.projections.view import View
from tarry.rules.combat.facts import Started
from tarry.rules.dice.rolls import Roll

_WHERE = "stream = ? AND who = ? AND purpose = ? AND die = ? AND expression = ? AND sealed = ?"
_KEY = ", ".join(Debt._fields)


class Owed(View):
    TABLES = {
        "owed": f"({_KEY}, faces, PRIMARY KEY ({_KEY})) WITHOUT ROWID",
        "words": "(word PRIMARY KEY) WITHOUT ROWID",
    }
    FOLLOWS = (Roll, Started)

    def apply(self, step: list[Entry]) -> None:
        for entry in step:
            if type(roll := entry.fact) is Roll and roll.origin.word:
                self.run("INSERT OR IGNORE INTO words VALUES (?)", roll.origin.word)
        if not self._owing.isdisjoint([entry.stream for entry in step]):
            for stream, roll in rolls_of(step):
                for debt, used in settled_by(stream, roll) if stream in self._owing else ():
                    self._keep(debt, self.faces(debt)[used:])

    def retract(self, step: list[Entry], undo: Entry) -> None:
        for stream, roll in reversed(rolls_of(step)):
            for debt, faces in reversed(owed_by(stream, roll)):
                self._keep(debt, faces + self.faces(debt))
        for stream in (entry.stream for entry in step if isinstance(entry.fact, Started)):
            # Starting afresh is no second try either. But a seal vouches only for its own fight.
            heir = stream_of(ENCOUNTER, Encounters(self.db).next_number())
            self.run("DELETE FROM owed WHERE stream = ? AND sealed", stream)
            self.run("UPDATE OR REPLACE owed SET stream = ? WHERE stream = ?", heir, stream)
        self.forget()

    def _keep(self, debt: Debt, faces: list[int]) -> None:
        self.run(f"DELETE FROM owed WHERE {_WHERE}", *debt)
        if faces:
            self.run("INSERT INTO owed VALUES (?, ?, ?, ?, ?, ?, ?)", *debt, json.dumps(faces))
        self._owing.discard(debt.stream)
        self._owing.update(self._streams("WHERE stream = ? LIMIT 1", debt.stream))

    @cached_property
    def _owing(self) -> set[str]:
        return self._streams("GROUP BY stream")

    def _streams(self, where: str, *values: object) -> set[str]:
        return {stream for (stream,) in self.run(f"SELECT stream FROM owed {where}", *values)}

    def any_on(self, stream: str) -> bool:
        return stream in self._owing

    def faces(self, debt: Debt) -> list[int]:
        found = self.one(f"SELECT faces FROM owed WHERE {_WHERE}", *debt)
        return [int(face) for face in json.loads(found or "[]")]

    def word_is_used(self, word: str) -> bool:
        return bool(self.one("SELECT 1 FROM words WHERE word = ?", word))
