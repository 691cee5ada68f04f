"""The connection to Discord. It needs no privileged intent, and opens no port."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from typing import Any

import aiohttp
import discord
from discord import app_commands
from tarry.bot.buttons import MINE, WORD, Press, word_form
from tarry.bot.delivery import Couriers
from tarry.bot.playing import add_commands
from tarry.bot.responding import responding
from tarry.bot.seating import Seating
from tarry.journal.service import Refusal

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_LOOK = 1  # seconds between looks for steps that were taken elsewhere


class Bot(discord.Client):
    def __init__(self, log: Callable[[str], None]) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self._log, self.couriers = log, Couriers(self, log)
        self.tree: app_commands.CommandTree[discord.Client] = app_commands.CommandTree(self)
        self.tree.add_command(Seating(self.couriers))
        add_commands(self.tree, self.couriers)
        self._tasks: set[asyncio.Task[None]] = set()

    async def setup_hook(self) -> None:
        await self.tree.sync()
        link = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        self._log(f"The bot is running, until Ctrl-C. To add it to a server, open {link}")

    async def connect(self, *, reconnect: bool = True) -> None:
        self._tasks.add(asyncio.create_task(self._follow()))
        await super().connect(reconnect=reconnect)

    async def _follow(self) -> None:
        while not self.is_closed():
            for courier in (one for one in self.couriers.values() if one.is_due):
                self._tasks.add(task := asyncio.create_task(courier.deliver()))
                task.add_done_callback(self._tasks.discard)
            await asyncio.sleep(_LOOK)

    async def close(self) -> None:
        for task in list(self._tasks):
            task.cancel()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data or {}
        press, word = Press.of(data.get("custom_id", "")), next(_words(data), None)
        if press and press.needs_word and word is None:
            await interaction.response.send_modal(word_form(press))
        elif press or data.get("custom_id") == MINE:
            async with responding(interaction, self.couriers) as here:
                await (here.press(press, word) if press else here.offer("Your choices:"))


def _words(part: Any) -> Iterator[str]:
    """What was typed in a form, however Discord has wrapped its field."""
    if part.get("custom_id") == WORD:
        yield part["value"]
    for inner in [*part.get("components", ()), *filter(None, [part.get("component")])]:
        yield from _words(inner)


def run(token: str, log: Callable[[str], None]) -> None:
    """Run the bot until it is stopped.

    No message of the library's is passed on from a failed start: it could quote the token.
    """
    wrong = Refusal(
        "wrong_token",
        "Discord does not know the token in TARRY_DISCORD_TOKEN.",
        "Press Reset Token on the application's Bot page, and use that: not the client secret.",
    )
    if not (token.isascii() and token.isprintable()):
        raise wrong
    try:
        Bot(log).run(token, log_level=logging.WARNING)
    except discord.LoginFailure:
        raise wrong from None
    except (aiohttp.ClientError, OSError, discord.DiscordException):
        hint = "Check this machine's network, and try again."
        raise Refusal("no_discord", "Discord cannot be reached.", hint) from None
