"""An undo is not a second try: the view of undone faces, which their roller gets back.

They are owed to one roller, for one purpose, in one stream. Faces of a dice expression are kept
apart from those of a rule's own roll, and faces rolled under a seal from all others, so that
nobody can plant a face by rolling it under a borrowed label and undoing it.
"""

import json
import sqlite3
from typing import NamedTuple

from tarry.rules.dice.rolls import Roll, die_name

TOTAL = "total"  # in place of a die, for a total that was reported with no faces

_WHERE = "stream = ? AND who = ? AND purpose = ? AND die = ? AND expression = ? AND sealed = ?"


class Debt(NamedTuple):
    stream: str
    who: str
    purpose: str
    die: str
    expression: bool
    sealed: bool


def _debt(stream: str, roll: Roll, die: str) -> Debt:
    return Debt(stream, roll.who, roll.purpose, die, bool(roll.expression), roll.origin.under_seal)


class Owed:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    def faces(self, debt: Debt) -> list[int]:
        found = self.db.execute(f"SELECT faces FROM owed WHERE {_WHERE}", debt).fetchone()
        return [int(face) for face in json.loads(found[0])] if found else []

    def _keep(self, debt: Debt, faces: list[int]) -> None:
        self.db.execute(f"DELETE FROM owed WHERE {_WHERE}", debt)
        if faces:
            row = (*debt, json.dumps(faces))
            self.db.execute("INSERT INTO owed VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def undone(self, stream: str, roll: Roll) -> None:
        pools = [(die_name(pool.sides, pool.lowest), list(pool.faces)) for pool in roll.pools()]
        if not roll.faces and not roll.expression:
            pools = [(TOTAL, [roll.total or 0])]
        for die, faces in reversed(pools):
            debt = _debt(stream, roll, die)
            self._keep(debt, faces + self.faces(debt))

    def rolled(self, stream: str, roll: Roll) -> None:
        """Whether it reused them or replaced them, a roll settles the undone faces that it met."""
        if not self.db.execute("SELECT 1 FROM owed WHERE stream = ?", (stream,)).fetchone():
            return
        replaced = 0 if roll.expression else len(roll.origin.instead_of)
        dice = [(die_name(p.sides, p.lowest), max(len(p.faces), replaced)) for p in roll.pools()]
        for die, used in [*dice, (TOTAL, 1)]:
            debt = _debt(stream, roll, die)
            self._keep(debt, self.faces(debt)[used:])

    def hand_down(self, stream: str, heir: str) -> None:
        """Starting afresh is no second try either. But a seal vouches only for its own fight."""
        self.db.execute("DELETE FROM owed WHERE stream = ? AND sealed", (stream,))
        self.db.execute("UPDATE OR REPLACE owed SET stream = ? WHERE stream = ?", (heir, stream))
