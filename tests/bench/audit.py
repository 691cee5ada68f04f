"""How often the audit asks questions, of the honest and of the bent.

python -m tests.bench.audit [CAMPAIGNS] [FIRST SEED]
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.audited import Campaign, cheats_of


def audited(job):
    seed, bent = job
    cheats = cheats_of(seed) if bent else ()
    with TemporaryDirectory() as folder:
        report = Campaign(Path(folder, "game.tarry"), 2 * seed + bent).play(cheats)
    assert report["ok"] and not report["warnings"], seed
    kinds = {one["kind"] for one in report["irregularities"] if one["standing"] == "open"}
    return report["verdict"], sorted(kinds), [cheat.__name__ for cheat in cheats]


def main(campaigns=1_000, first=0):
    with ProcessPoolExecutor() as pool:
        for bent in (False, True):
            results = list(pool.map(audited, [(first + n, bent) for n in range(campaigns)]))
            verdicts = Counter(verdict for verdict, _, _ in results)
            print("bent" if bent else "honest", dict(verdicts))
            missed = (cheat for _, kinds, cheats in results if not kinds for cheat in cheats)
            asked = (kind for _, kinds, _ in results for kind in kinds)
            print(
                "  missed:" if bent else "  asked about:", dict(Counter(missed if bent else asked))
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
