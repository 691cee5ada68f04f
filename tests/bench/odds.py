"""Skirmish odds beside icepool's, in one run: python tests/bench/odds.py"""

import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tarry.rules.combat import referee
from tarry.rules.combat.skirmish.odds import odds

from tests.support.exact import icepool_skirmish, ranks_of_one_hd


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


if __name__ == "__main__":
    referee.system_named("skirmish")
    theirs, slow = timed(lambda: icepool_skirmish(20, 13, 20, 15))
    print(f"icepool   20 against  20: {theirs:.8f} in {slow * 1000:8.1f} ms")
    for size in (20, 100):
        fight = ranks_of_one_hd(size, 4, size, 6)
        ours, quick = timed(lambda fight=fight: odds(fight))
        assert not ours.estimate
        print(
            f"tarry    {size:3} against {size:3}: {ours.win:.8f} in {quick * 1000:8.1f} ms, "
            f"{slow / quick:.0f} times quicker than that"
        )
