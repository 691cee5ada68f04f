"""Sending a game's news to its channel, and its whispers to their readers. Nothing is skipped."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from time import monotonic

import aiohttp
import discord
from tarry.bot.buttons import buttons
from tarry.bot.tables import MEDIUM, Table, every_table
from tarry.journal.service import Refusal, relay
from tarry.journal.service.lookups import head_of

FAILURES = (discord.DiscordException, aiohttp.ClientError, OSError)
_SOON, _LATER = 2, 60  # seconds until another try: after a hiccup, and when a person must act
_MOST_FILES = 10
_KEPT = "Every step is kept, and what is missing will be posted"
_GONE = (
    "A game's channel is gone, or Tarry can no longer see it. Its journal is kept on the bot's "
    "machine. To go on in another channel, use `/tarry move` there."
)
_NOT_ALLOWED = (
    "Tarry may not post in the game's channel. Let it View Channel, Send Messages, Send Messages "
    f"in Threads and Attach Files there. {_KEPT} then."
)


class Courier:
    """Sends one game's posts and whispers. Only what Discord has taken is marked as sent."""

    def __init__(self, client: discord.Client, table: Table, log: Callable[[str], None]) -> None:
        self._client, self.table, self._log = client, table, log
        self._turn = asyncio.Lock()
        self._seen, self._not_before = "", 0.0
        self.trouble = ""
        self.unreachable: set[str] = set()  # members whose direct messages are closed

    @property
    def is_due(self) -> bool:
        return not self._turn.locked() and monotonic() >= self._not_before

    async def deliver(self) -> None:
        async with self._turn:
            try:
                if (head := await asyncio.to_thread(head_of, self.table.holders)) != self._seen:
                    for member in list(self.table.seats):
                        await self._whisper(member)
                    await self._post()
                    self._seen, self.trouble = head, ""
            except discord.NotFound:
                await self._troubled(_GONE, _LATER)
            except discord.Forbidden:
                await self._troubled(_NOT_ALLOWED, _LATER)
            except Refusal as refusal:
                await self._troubled(self.table.place.discreet(refusal.message), _LATER)
            except FAILURES:
                self.trouble = f"Discord did not take the post. {_KEPT} shortly."
                self._not_before = monotonic() + _SOON

    async def _troubled(self, trouble: str, wait: int) -> None:
        new, self.trouble, self._not_before = trouble != self.trouble, trouble, monotonic() + wait
        if new:
            self._log(f"{self.table.place.name}: {trouble}")
            with suppress(*FAILURES):
                await (await self._direct(self.table.host)).send(trouble)

    async def _direct(self, member: int | str) -> discord.DMChannel:
        return await self._client.create_dm(discord.Object(int(member)))

    async def _post(self) -> None:
        game, name = self.table.holders, f"{MEDIUM} {self.table.server}"
        channel = self._client.get_partial_messageable(self.table.channel)
        while news := await asyncio.to_thread(relay.next_post, game, MEDIUM, name):
            choices = await asyncio.to_thread(relay.everyones_choices, game)
            for at, text in enumerate(news.messages, 1):
                # Discord drops a second message with the same nonce, as after a kill.
                nonce = sha256(f"{news.receipt} {news.encounter} {at}".encode()).hexdigest()[:24]
                view = buttons(choices if at == len(news.messages) else [], news.receipt)
                await channel.send(text, view=view, nonce=nonce, suppress_embeds=True)
            for first in range(0, len(news.pictures), _MOST_FILES):
                pictures = news.pictures[first : first + _MOST_FILES]
                files = [discord.File(io.BytesIO(data), f"picture{end}") for end, data in pictures]
                await channel.send(files=files)
            await asyncio.to_thread(relay.delivered, game, news, name)

    async def _whisper(self, member: str) -> None:
        async def directly(text: str) -> None:
            await (await self._direct(member)).send(text, suppress_embeds=True)

        try:
            await self._tell_whispers(member, directly)
        except (discord.Forbidden, discord.NotFound):
            self.unreachable.add(member)

    async def catch_up(self, member: int, send: Callable[[str], Awaitable[object]]) -> None:
        """One whose direct messages are closed is told privately, when they next do anything."""
        if str(member) in self.unreachable:
            async with self._turn:
                await send("Your direct messages are closed, so your whispers come here.")
                await self._tell_whispers(str(member), send)

    async def _tell_whispers(self, member: str, send: Callable[[str], Awaitable[object]]) -> None:
        game, since = self.table.game_of(member), self.table.whispered.get(member, "none")
        try:
            said, now = await asyncio.to_thread(relay.whispers, game, MEDIUM, since)
        except Refusal as refusal:
            if refusal.code == "busy":
                raise
            return  # their seat has been dropped
        for text in said:
            await send(text)
        self.table.whispered[member] = now
        self.unreachable.discard(member)
        if said:
            self.table.keep()


class Couriers(dict[int, Courier]):
    """Each game's courier, by channel."""

    def __init__(self, client: discord.Client, log: Callable[[str], None]) -> None:
        super().__init__({at: Courier(client, one, log) for at, one in every_table().items()})
        self._client, self._log = client, log

    def add(self, table: Table) -> None:
        table.keep()
        self[table.channel] = Courier(self._client, table, self._log)

    def move(self, table: Table, channel: int) -> None:
        self.add(replace(table, channel=channel))
        self.pop(table.channel).table.forget()

    def of(self, interaction: discord.Interaction) -> Courier | None:
        """The only way from a member to a game."""
        courier = self.get(interaction.channel_id or 0)
        return courier if courier and courier.table.server == interaction.guild_id else None
