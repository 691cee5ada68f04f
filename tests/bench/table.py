"""The table under load, on loopback: python -m tests.bench.table [SECONDS] [BIG.tarry SMALL.tarry]

50 games of four players, each with a stream open. Every page asks for itself anew whenever its
stream says so, as a browser does. A tap is a form and the page that it leads to.
"""

import asyncio
import os
import re
import shutil
import sys
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.parse import urlencode

from tarry.journal.service import Game, request

from tests.support.served import Served, Visitor

GAMES, SEATS, STEPS_A_SECOND = 50, ("Ann", "Ben", "Cas", "Dee"), 20
WORDS = "I go down to the water, and call for the ferryman."


class Phone:
    def __init__(self, served, game, link):
        with closing(Visitor(served, link)) as visitor:
            self.token = visitor.token
            cookie = "; ".join(f"{name}={value}" for name, value in visitor.cookies.items())
        self.port, self.home, self.receipt = served.port, f"/g/{game}/", ""
        self.headers = f"Host: 127.0.0.1\r\nCookie: {cookie}\r\nConnection: close\r\n"
        self.turn = asyncio.Lock()

    async def open(self, path, form=None, unasked=False):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=1 << 22)
        body = urlencode(form | {"token": self.token}) if form else ""
        kind = f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n"
        kind += "Tarry-Update: yes\r\n" * unasked
        method = "POST" if form else "GET"
        line = f"{method} {self.home}{path} HTTP/1.1\r\n"
        writer.write(f"{line}{self.headers}{kind}\r\n{body}".encode())
        return reader, writer

    async def ask(self, path="", form=None, unasked=False):
        reader, writer = await self.open(path, form, unasked)
        answer = await reader.read()
        writer.close()
        assert answer[9:12] in (b"200", b"303"), answer[:200]
        if found := re.search(rb'data-receipt="(.*?)"', answer):
            self.receipt = found[1].decode()

    async def tap(self, form):
        async with self.turn:
            began = perf_counter()
            await self.ask("do", form)
            answered = perf_counter() - began
            await self.ask()
            return answered, perf_counter() - began

    async def follow(self, tapped, lags):
        reader, _writer = await self.open("stream")
        while line := await reader.readline():
            async with self.turn:
                if line.startswith(b"data: ") and line[6:].strip().decode() != self.receipt:
                    await self.ask(unasked=True)
                    lags += [perf_counter() - tapped[self.home]] if self.home in tapped else []


def megabytes(pid):
    """With its children."""
    own = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return own + sum(megabytes(child) for task in tasks for child in task.read_text().split())


def p95(times):
    return 1000 * quantiles(times, n=20)[-1]


async def load(phones, seconds, beside=None):
    luck, tapped, lags, taps = Random(0), {}, [], []
    streams = [asyncio.create_task(phone.follow(tapped, lags)) for phone in phones]
    await asyncio.gather(*(phone.ask(unasked=True) for phone in phones))
    await asyncio.gather(*(phone.ask() for phone in phones[:: len(SEATS)]))
    await asyncio.sleep(2)
    long = beside and asyncio.create_task(beside())
    began = perf_counter()
    for n in range(seconds * STEPS_A_SECOND):
        await asyncio.sleep(began + n / STEPS_A_SECOND - perf_counter())
        phone = luck.choice(phones)
        form = {"command": "note", "arg0": WORDS} if n % 3 else {"command": "roll", "arg0": "d20"}
        tapped[phone.home] = perf_counter()
        taps.append(asyncio.create_task(phone.tap(form | {"once": os.urandom(8).hex()})))
    answers, pages = zip(*await asyncio.gather(*taps), strict=True)
    assert not any(stream.done() for stream in streams)
    for task in filter(None, [*streams, long]):
        task.cancel()
    times = {"answered": answers, "with their page": pages, "seen by others": lags}
    return ", ".join(f"95% {name} in {p95(each):.0f} ms" for name, each in times.items())


def timed(work, times=60):
    def once():
        began = perf_counter()
        work()
        return perf_counter() - began

    return 1000 * median(once() for _ in range(times))


def main(seconds=30, *sized):
    first = Game("first")
    for seat in SEATS:
        first.answer(request("pc add", f"{seat}'s hero", hp=20, class_="fighter", ac=4))
        first.answer(request("seat", seat, pc=f"{seat}'s hero"))
    bare = timed(lambda: first.answer(request("note", WORDS)))
    print(f"A bare note: {bare:.1f} ms")
    for name, path in zip(("big", "small"), sized, strict=False):
        shutil.copy(path, first.path.with_stem(name))
    os.sync()
    served, phones = Served(), []
    try:
        for n in range(GAMES):
            shutil.copy(first.path, first.path.with_stem(f"g{n}"))
            links = (Game(f"g{n}").answer(request("invite", seat))["link"] for seat in SEATS)
            phones += [Phone(served, f"g{n}", link) for link in links]

        async def audits():
            for n in count():
                form = {"command": "audit", "o.summary": "yes", "show": "yes"}
                await holder.ask(*(("do", form) if n % 2 else ("copy/journal.jsonl",)))

        async def both():
            print("Alone:", await load(phones, int(seconds)))
            print(f"Memory: {megabytes(served.process.pid):.0f} MB")
            if sized:
                print("Beside an export or audit:", await load(phones, int(seconds), audits))
                print(f"Memory: {megabytes(served.process.pid):.0f} MB")

        holder = Phone(served, "big", served.link)
        with closing(Visitor(served, served.link)) as gm:
            for page in ("", "party", "world", "story") if sized else ():
                asks = [partial(gm.get, f"/g/{name}/{page}") for name in ("big", "small")]
                assert all(ask().is_success for ask in asks)
                pairs = [[timed(ask, 1) for ask in asks] for _ in range(100)]
                big, small = map(median, zip(*pairs, strict=True))
                print(f"{page or 'table'}: {small:.1f} ms small, {big:.1f} big, {big / small:.2f}")
        asyncio.run(both())
    finally:
        served.kill()


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["TARRY_HOME"]:
        main(*sys.argv[1:])
