"""The bot, through the real discord.py, against simcord."""

import asyncio
import json
from contextlib import asynccontextmanager
from pathlib import Path

import discord
import pytest
import simcord
from tarry.bot.client import Bot

from tests.support.game import Game

pytestmark = pytest.mark.filterwarnings("ignore:.*audioop")
SECRET = "zqsecret"
PARTY = {"ann": "Thrip", "ben": "Brann", "cas": "Mira"}


def said(result):
    """Every reply is private."""
    replies = [one for one in (result.response, *result.followups) if one]
    assert result.acknowledged and all(one.ephemeral for one in replies)
    return "\n".join(one.content for one in replies)


def labels(message):
    return [button.label for row in message.components for button in row.children]


class Server:
    def __init__(self, env):
        self.env, self.guild = env, env.create_guild()
        self.channel = self.guild.create_text_channel("ferry")
        self.users = {name: env.create_user(name) for name in ("gm", *PARTY, "eve")}
        self.gm, self.ann, self.ben, self.cas, self.eve = map(
            self.guild.add_member, self.users.values()
        )
        self.words = iter("abcdefghijklmnopqrstuvwxyz")

    async def seated(self):
        await self.gm.slash(self.channel, "tarry new", name="The ferry")
        for name, character in PARTY.items():
            await self.run(f"pc add {character} --class fighter --level 9 --hp 150 --ac 2 --slay 6")
            await self.gm.slash(
                self.channel, "tarry seat", member=getattr(self, name), character=character
            )
        self.game = Game(Path(f"home/The ferry {self.channel.id}.tarry").resolve())
        return self

    async def run(self, line, who=None):
        return said(await (who or self.gm).slash(self.channel, "gm", command=line))

    async def press(self, who, label="", message=None):
        message = message or self.channel.last_message
        result = await who.click(
            message, label=next(one for one in labels(message) if label in one)
        )
        if result.modal:
            result = await who.submit_modal(result, {"word": next(self.words)})
        return result

    async def finish(self, who):
        while self.game("list --open")["encounters"]:
            last = self.channel.last_message
            ours = [
                one
                for one in labels(last)
                if who is not self.gm or one.split(":")[0] not in PARTY.values()
            ]
            await self.press(who, ours[0])
            assert self.channel.last_message.id != last.id

    def everything(self):
        return json.dumps([[one.content, labels(one)] for one in self.channel.history()])

    def direct(self, name):
        return "\n".join(one.content for one in self.users[name].dm_channel.history())


@asynccontextmanager
async def server():
    async with simcord.run(Bot(print)) as env:
        yield await Server(env).seated()


def plays(test):
    def run():
        async def played():
            async with server() as one:
                await test(one)

        asyncio.run(played())

    return run


@plays
async def test_a_gm_and_three_players_play_a_whole_game(s):
    await s.run("scene The landing")
    await s.gm.slash(s.channel, "say", text="The *ferry* waits. @everyone <@1> <@&2>")
    assert "The *ferry* waits." in s.channel.last_message.content
    await s.run(f"npc {SECRET}Spy “He sold them” --hidden")
    await s.run("npc Marrow Ferryman --secret Traitor")
    await s.run(f"start {SECRET} --foe ogre --later")
    await s.gm.slash(s.channel, "say", text=f"{SECRET} plan", to="nobody: hidden")
    await s.gm.slash(s.channel, "say", text=f"{SECRET} for Ann", to="ann")
    await s.ben.slash(s.channel, "say", text=f"{SECRET} from Ben", to="gm")
    assert "hidden" in said(await s.gm.slash(s.channel, "say", text=f"{SECRET} slip --hidden"))
    assert [SECRET in s.direct(name) for name in s.users] == [True, True, False, False, False]
    assert "from Ben" not in s.direct("ann")
    await s.cas.context_menu(s.channel, "Add to journal", await s.cas.send(s.channel, "I wave."))
    assert s.game("search wave")["hits"][0]["by"] == "cas"

    await s.gm.slash(s.channel, "check", what="Perception", dc=12)
    asked = s.channel.last_message
    assert "may not act for Thrip" in said(await s.press(s.ben, "Thrip"))
    assert "may not" in said(await s.press(s.eve, "Thrip"))
    for name, character in PARTY.items():
        await s.press(getattr(s, name), character, asked)
        assert f"{character} rolls for Perception" in s.channel.last_message.content

    await s.run('start "The toll" --foe "2 goblins" --pc Thrip --sealed')
    await s.finish(s.ann)
    assert "Word: a. Secret:" in s.everything()
    await s.run('battle start Bank --party --foe "3 orcs"')
    await s.finish(s.gm)
    await s.run("skirmish start Deck --party --foe ogre")
    await s.run("skirmish order Ogre --attack Mira --say " + SECRET)
    for name, character in PARTY.items():
        await s.press(getattr(s, name), f"{character}: attack")
    before = s.everything()
    await s.finish(s.gm)

    private = [said(await s.cas.slash(s.channel, name)) for name in ("sheet", "recap")]
    private += [said(await s.cas.slash(s.channel, "show", name=n)) for n in ("Marrow", "zq")]
    private += [await s.run(line, s.cas) for line in ("log --all", "search zq", "npc", "begin")]
    offered = [await one.autocomplete(s.channel, "show", "name", "") for one in (s.gm, s.cas)]
    assert SECRET in str(offered[0]) and "Marrow" in str(offered[1])
    seen = before + str(private).replace("skirmish order", "") + str(offered[1])
    assert SECRET not in before + str(offered[1]) and "Traitor" not in seen
    assert f"{SECRET} " not in seen and "Spy" not in seen
    await s.run("reveal Marrow")
    assert "Traitor" in s.channel.last_message.content
    assert not any(m.mention_everyone or m.mentions or m.role_mentions for m in s.channel.history())
    assert len(s.game("list")["encounters"]) == 3 and s.game("verify")["ok"]


@plays
async def test_a_double_press_is_one_step_and_a_stale_button_offers_the_present(s):
    await s.run("start Toll --pc Thrip --foe ogre --flee 30 --parley 30")
    first, steps = s.channel.last_message, s.game("verify")["steps"]
    await s.env.restart_bot(Bot(print))
    await s.press(s.ann, "Flee", first)
    for label in ("Flee", "Parley"):
        result = await s.press(s.ann, label, first)
        assert "out of date" in said(result) and "Thrip rolls for Flee" in said(result)
    assert s.game("verify")["steps"] == steps + 1
    await s.ann.click(result.followups[-1], label=labels(result.followups[-1].message)[0])
    assert s.game("verify")["steps"] == steps + 2


@plays
async def test_long_posts_many_choices_and_steps_from_elsewhere(s):
    s.game("note", "word " * 1500)
    foes = [f"--foe={'Long ' * 20}{chr(65 + n)}{chr(97 + n)}: AC 5, HD 1" for n in range(26)]
    s.game("skirmish start Many --party", *foes)
    for n in range(30):
        s.game(f"npc Name{n}")
    await s.ann.slash(s.channel, "sheet")
    assert s.everything().count("word") == 1500
    assert len(labels(s.channel.last_message)) == 25
    pressed = await s.press(s.cas, "My choices")
    mine = [pressed.response, *pressed.followups]
    assert [len(labels(one.message)) for one in mine] == [25, 3]
    await s.cas.click(mine[1], label="Mira: withdraw")
    assert len(await s.ann.autocomplete(s.channel, "show", "name", "Name")) == 25
    await s.gm.slash(s.channel, "tarry nudge")
    assert {one.name for one in s.channel.last_message.mentions} == {"ann", "ben"}


@plays
async def test_no_member_reaches_another_servers_game_or_a_file(s):
    other = s.env.create_guild()
    theirs, eve = other.create_text_channel("x"), other.add_member(s.users["eve"])
    assert "no game" in said(await eve.slash(theirs, "recap"))
    assert "not the link" in said(await eve.slash(theirs, "tarry new", link="../x"))
    await eve.slash(theirs, "tarry new", name=f"../{s.game.path.stem}")
    receipt = s.game("receipt")
    for line in (
        f'note x -j "{s.game.path}"', f'audit "{s.game.path}"', f'import "{s.game.path}"', "games",
        "use x", "export -o out.md", "backup out", "note x --image /etc/hostname", "checker",
        "start X --moves x.toml", "table add x", "serve", 'note "x',
    ):  # fmt: skip
        told = said(await eve.slash(theirs, "gm", command=line))
        assert "Thrip" not in told and "verifies" not in told, line
    assert s.game("receipt") == receipt and not list(Path().rglob("out*"))
    assert "may not" in said(await s.ann.slash(s.channel, "tarry seat", member=s.ann, role="gm"))
    assert "may not" in said(await s.eve.slash(s.channel, "tarry seat", member=s.eve, seat="GM"))
    assert "may not" in await s.run("log --all --last 1", s.eve) + await s.run("undo", s.eve)


@plays
async def test_a_missing_permission_a_lost_channel_and_closed_messages_are_told(s):
    posts = f"/channels/{s.channel.id}/messages"
    s.env.inject_error("POST", posts, status=403, code=50013)
    assert "may not post" in said(await s.gm.slash(s.channel, "say", text="One"))
    await s.gm.slash(s.channel, "say", text="Two")
    assert s.channel.last_message.content.split()[:2] == ["One", "Two"]

    s.env.inject_error(
        "POST",
        f"/channels/{s.users['ann'].dm_channel.id}/messages",
        status=403,
        code=50007,
        times=None,
    )
    assert "closed direct messages" in said(
        await s.gm.slash(s.channel, "say", text="Psst", to="ann")
    )
    assert "Psst" in said(await s.ann.slash(s.channel, "sheet"))
    assert "Psst" not in said(await s.ann.slash(s.channel, "sheet")) + s.everything()

    s.env.inject_error("POST", posts, status=404, code=10003, times=None)
    await s.gm.slash(s.channel, "say", text="Three")
    assert "/tarry move" in s.direct("gm")
    new = s.guild.create_text_channel("new")
    assert "No game of yours" in said(await s.eve.slash(new, "tarry move"))
    await s.gm.slash(new, "tarry move")
    assert "Three" in new.last_message.content and "Two" not in new.last_message.content


def test_it_asks_for_no_privileged_intent():
    assert Bot(print).intents == discord.Intents(guilds=True)
