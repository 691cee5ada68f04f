"""Kill a writer again and again: python -m tests.support.killer PATH TIMES"""

import json
import os
import signal
import sys
import time
from pathlib import Path
from random import Random

import tarry


def write_for_ever(journal, acknowledge):
    try:
        while True:
            reply = journal.step("battle start", "Orcs", foe="2 orcs", finish=True)
            os.write(acknowledge, f"{reply['receipt']}\n".encode())
    finally:
        os._exit(1)


def main(path, times):
    journal, random, interrupted = tarry.open(path), Random(1), 0
    journal.step("pc add", "Brann", class_="fighter", level=9, hp=99_999, ac=0, dex=12)
    journal.step("battle start", "Orcs", foe="2 orcs", finish=True)
    acknowledged, acknowledge = os.pipe()
    unfinished = path.with_name(f"{path.name}-journal")
    for turn in range(times):
        if (child := os.fork()) == 0:
            write_for_ever(journal, acknowledge)
        time.sleep(random.uniform(0, 0.04))
        patience = time.monotonic() + 1
        while turn % 2 and not unfinished.exists() and time.monotonic() < patience:
            pass  # every other kill is aimed at the middle of a transaction
        time.sleep(random.uniform(0, 0.002))
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1]), "the writer failed by itself"
        interrupted += unfinished.exists()
        journal.situation()
        assert not unfinished.exists()
    os.close(acknowledge)
    with os.fdopen(acknowledged) as file:
        print(json.dumps({"interrupted": interrupted, "receipts": file.read().split()}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
