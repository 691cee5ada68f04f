"""Killing the table's server while people tap, and checking that nothing is lost or doubled."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

import httpx

from tests.support.game import BRANN, Game
from tests.support.killer import picture
from tests.support.served import Served, Visitor


class Tap(NamedTuple):
    """Its words are its key too, and are on the record once it is kept."""

    words: str
    command: tuple[str, ...]
    image: bytes = b""

    def send(self, visitor: Visitor) -> None:
        files = {"image": ("photo.jpg", self.image)} if self.image else None
        answer = visitor.do("fen", *self.command, files=files, fields={"once": self.words})
        assert answer.status_code == 303, answer.text


class ServerKiller:
    def __init__(self, home: Path, luck: Random) -> None:
        self.game, self._luck, self._numbers = Game(home / "fen.tarry"), luck, count()
        self.game.play(BRANN, "seat Ann --pc Brann")
        self.served = Served()
        links = self.served.link, self.game("invite Ann")["link"]
        self._visitors = [Visitor(self.served, link) for link in links * 2]
        self._kept: list[Tap] = []
        self.counts: Counter[str] = Counter()

    def _tap(self) -> Tap:
        words, roll = f"tap {next(self._numbers)}", self._luck.random()
        if roll < 0.3:
            return Tap(words, ("roll", "2d6", words))
        return Tap(words, ("note", words), picture(self._luck, 200) if roll < 0.5 else b"")

    def _until_it_dies(self, visitor: Visitor) -> Tap:
        """Gives the tap that had no answer."""
        while True:
            try:
                (tap := self._tap()).send(visitor)
            except httpx.TransportError:
                return tap
            self._kept.append(tap)

    def kill(self) -> None:
        """Kill it in the middle of play, and send again what had no answer, as a page does."""
        side_file = self.game.path.with_name("fen.tarry-journal")
        with ThreadPoolExecutor(len(self._visitors)) as pool:
            tapping = [pool.submit(self._until_it_dies, one) for one in self._visitors]
            time.sleep(self._luck.uniform(0.1, 0.4))
            end = time.monotonic() + (self._luck.random() < 0.6)
            while not side_file.exists() and time.monotonic() < end:
                time.sleep(0.0003)
            self.served.kill()
            unanswered = [one.result() for one in tapping]
        self.counts.update(kills=1, inside=side_file.exists())
        recorded = self._recorded()
        assert all(tap.words in recorded for tap in self._kept)
        self.counts["kept and unanswered"] += sum(tap.words in recorded for tap in unanswered)
        self.served.start()
        for tap, visitor in zip(unanswered, self._visitors, strict=True):
            tap.send(visitor)
        self._kept += unanswered
        assert self._recorded().keys() == {tap.words for tap in self._kept}

    def _recorded(self) -> dict[str, str]:
        """The words of each step, which must be there once, with its picture if it had one."""
        assert self.game("verify")["ok"]
        facts = [event["fact"] for event in self.game("log --all")["events"][2:]]
        found = {one.get("text") or one["purpose"]: one.get("image", "") for one in facts}
        assert len(found) == len(facts)
        stored = self.game.sql("SELECT hash FROM pictures") if any(found.values()) else []
        assert {image for (image,) in stored} == set(found.values()) - {""}
        assert all(bool(found.get(tap.words)) == bool(tap.image) for tap in self._kept)
        return found

    def close(self) -> None:
        self.counts["taps"] += len(self._kept)
        self.served.kill()
        for visitor in self._visitors:
            visitor.close()
