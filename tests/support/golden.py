"""A long campaign with clock, ids and dice fixed. To record it: python -m tests.support.golden"""

import json
import os
from contextlib import chdir
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.support.campaigns import ASIDES, PARTY, STARTS, STEPS
from tests.support.game import ROOT, Game

RECORDED = ROOT / "tests" / "fixtures" / "golden"
OPENING = (
    *PARTY, "pc set Ann --attack 'Mark: strong +6 2/long' --why 'a gift'", "table add sky sky.txt",
    "table roll sky", "undo", "table roll sky", "bestiary add 'Bog Imp: AC 6, HD 1, CR 1/4'",
    "note 'The road north'", "note --amend 11 'The road south'", "track torches 6 --pc Ann",
    "start Toll --pc Ann --foe ogre --sealed --post", "slay mark --word oak --post", "undo --post",
    "slay mark --word ash --post", "abandon", "note after", "undo", "undo --post", "abandon",
    "rest long", "skirmish start Den --party --foe '3 bog imps' --sealed --post",
    "skirmish round --spell Bo=Bog:1 --word elm --post", "finish --word yew", "heal Ann 1d8",
    "rest long", "battle start Ford --party --foe '3 orcs' --tactic party:+3:mud",
    "battle roll --dice 3,3", "battle damage --dice 1,2", "battle flee Orcs --dice 1,2,1,20,1,20",
    "battle pursue", "undo", "battle pursue", "finish", "table drop sky",
    "track torches --drop --pc Ann",
)  # fmt: skip
CLOSING = ("list", "pc list", "pc show Ann", "resume", "search orc", "replay --at 40", "verify")


def lines():
    random = Random(5)
    yield from OPENING
    for start in STARTS * 2:
        yield from ("pc set Ann --revive", "pc set Bo --revive", "rest long", start)
        for _ in range(8):
            yield random.choice(random.choice((STEPS, ASIDES, ("next", "next", "undo"))))
        yield from ("odds", "finish", "post")
    yield from CLOSING


def played():
    """The JSONL, and each line's answer. It plays in the current folder."""
    Path("sky.txt").write_text("1-2 Rain\n3 Sun\n")
    game, dice, secrets = Game(Path("golden.tarry")), Random(1), Random(2)
    now, answers = datetime(2026, 3, 1, tzinfo=UTC), []
    with (
        patch("tarry.journal.dice.roller.SystemRandom", lambda: dice),
        patch("tarry.journal.dice.seals.new_secret", lambda: secrets.randbytes(16).hex()),
        patch("tarry.journal.clock.now", lambda: now),
        patch("os.urandom", bytes),
    ):
        for turn, line in zip(count(), lines()):
            now += timedelta(minutes=7, days=turn % 40 == 0)
            answers.append([line, json.loads(game.run(f"--json {line}")[1])])
        return game.text("export --format jsonl"), answers


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["TARRY_HOME"] = folder
        exported, answers = played()
    (RECORDED / "journal.jsonl").write_text(exported)
    (RECORDED / "answers.txt").write_text("".join(f"{json.dumps(one)}\n" for one in answers))
