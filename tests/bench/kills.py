"""SIGKILL Tarry, and check the journal each time: python -m tests.bench.kills [KILLS]

The real command is killed so many times, and the table's server a fifth as many. It needs POSIX.
A command that ends before its kill arrives is checked too, but is not counted.
"""

import os
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.support.killer import Aim, Killer, evening
from tests.support.server_killer import ServerKiller

AIMS = {Aim.TRANSACTION: 12, Aim.COMMIT: 3, Aim.ANYWHERE: 4, Aim.NOWHERE: 1}


def of_the_server(kills: int) -> None:
    luck, counts = Random(1), Counter[str]()
    while counts["kills"] < kills:
        with TemporaryDirectory() as folder:
            os.environ["TARRY_HOME"] = folder
            with closing(ServerKiller(Path(folder), luck)) as killer:
                for _ in range(min(20, kills - counts["kills"])):
                    killer.kill()
            counts += killer.counts
    print("The server lost and doubled nothing:", dict(counts))


def of_the_command(kills: int) -> None:
    luck = Random(1)
    killer = Killer(luck)
    while killer.kills.total() < kills:
        with TemporaryDirectory() as folder:
            os.environ["TARRY_HOME"] = folder
            for turn in evening(Path(folder)):
                killer.play(turn, *luck.choices(list(AIMS), list(AIMS.values())))
                if killer.kills.total() == kills:
                    break
        print(f"{killer.kills.total():,} kills", file=sys.stderr)
    counts = (killer.kills, killer.inside, killer.committed)
    print("| Step | Kills | Inside a transaction | After the commit |\n|---|---|---|---|")
    for kind in killer.kills:
        print(f"| {kind} |", *(f"{count[kind]:,} |" for count in counts))
    print("| all |", *(f"{count.total():,} |" for count in counts))
    print(f"Nothing was lost. {killer.finished:,} more commands ran to their end.")


if __name__ == "__main__":
    of_the_command(wanted := int(sys.argv[1]) if sys.argv[1:] else 1000)
    of_the_server(wanted // 5)
