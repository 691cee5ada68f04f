"""`tarry bot` itself, in a process of its own, against a fake Discord on loopback."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.fake_discord import CHANNEL, TOKEN, FakeDiscord, until
from tests.support.game import Game, posix

pytestmark = posix


def text(name, value, **more):
    return {"name": name, "type": 3, "value": value, **more}


async def begun(discord):
    bot = await discord.bot()
    await until(lambda: discord.connections)
    await discord.slash("tarry", {"name": "new", "type": 1, "options": []})
    await until(lambda: discord.replies)
    return bot, Game(Path(f"home/Discord {CHANNEL}.tarry").resolve())


def test_no_post_is_skipped_or_doubled_whatever_goes_wrong():
    async def played():
        async with FakeDiscord() as discord:
            bot, game = await begun(discord)

            async def posted(word, *faults):
                discord.faults += faults
                game("note", word)
                await until(lambda: word in str(discord.posts))

            await posted("Limited", 429)
            await posted("Failing", 503, 500)
            await discord.gateway.close(code=4000)
            await posted("Dropped")
            await until(lambda: discord.connections == 2)
            await discord.slash("say", text("text", "Resumed"))
            await until(lambda: "Resumed" in str(discord.posts))
            await posted("Killed", "hang")
            bot.kill()
            await discord.bot()
            await until(lambda: discord.repeats)
            await posted("After")
            first = [post.split()[0] for post in discord.posts.values()]
            assert first == ["Limited", "Failing", "Dropped", "Resumed", "Killed", "After"]
            kept = [path.read_bytes() for path in Path("home").rglob("*") if path.is_file()]
            assert not any(TOKEN.encode() in one for one in (*kept, await bot.stderr.read()))

    asyncio.run(played())


def test_it_answers_while_the_journal_is_locked():
    async def played():
        async with FakeDiscord() as discord:
            _, game = await begun(discord)
            with closing(sqlite3.connect(game.path)) as other:
                other.execute("BEGIN EXCLUSIVE")
                await discord.slash("say", text("text", "Patient"))
                await discord.slash("show", text("name", "", focused=True), kind=4)
                await until(lambda: discord.callbacks[1:] == [5, 8])  # deferred; and completed
            await until(lambda: "Patient" in str(discord.posts))

    asyncio.run(played())


def test_a_wrong_token_is_named_and_never_shown():
    async def played():
        async with FakeDiscord() as discord:
            bot = await discord.bot("zq.wrong")
            told = (await bot.stderr.read()).decode()
            assert await bot.wait() == 1 and "Reset Token" in told and "zq" not in told

    asyncio.run(played())


def test_with_no_token_or_no_extra_it_says_what_to_do(monkeypatch, capsys):
    from tarry.cli.main import main

    monkeypatch.delenv("TARRY_DISCORD_TOKEN", raising=False)
    assert main(["bot"]) == 1 and "Reset Token" in " ".join(capsys.readouterr().err.split())
    monkeypatch.setattr("tarry.cli.bot.find_spec", lambda name: None)
    assert main(["bot"]) == 1 and "pip install" in " ".join(capsys.readouterr().err.split())
