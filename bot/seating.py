"""`/tarry`: beginning a game, seating its players, and nudging them."""

import asyncio
from pathlib import Path
from typing import Literal

import discord
from discord import app_commands
from tarry.bot.completion import completing
from tarry.bot.delivery import Couriers
from tarry.bot.responding import Responder, responding
from tarry.bot.tables import MEDIUM, MOST_GAMES, Table, new_journal
from tarry.journal.service import Game, Refusal, lookups, relay, request
from tarry.journal.service.admission import admitted
from tarry.journal.service.vocabulary import EVERY_PLAYER, THE_GM, fold

_BEGUN = (
    "You are this game's GM. Make a character with `/gm pc add Brann --class fighter --hp 18 "
    "--ac 4`, give it to a player with `/tarry seat`, and tell the story with `/say`."
)


@app_commands.guild_only()
class Seating(app_commands.Group, name="tarry", description="Begin a game, and seat its players."):
    def __init__(self, couriers: Couriers) -> None:
        super().__init__()
        self.couriers = couriers
        self._one_at_a_time = asyncio.Lock()

    @app_commands.command(description="Begin a game in this channel, as its GM.")
    @app_commands.describe(link="To bring a game that exists: its GM's link, from tarry invite.")
    async def new(self, interaction: discord.Interaction, name: str = "", link: str = "") -> None:
        async with responding(interaction, self.couriers) as here, self._one_at_a_time:
            server, channel = self._free(interaction)
            if sum(one.table.server == server for one in self.couriers.values()) >= MOST_GAMES:
                raise Refusal("limit", f"A server may have at most {MOST_GAMES} games.")
            if link:
                path, seat = await asyncio.to_thread(_brought, link)
            else:
                path, seat = new_journal(name, channel), "GM"
                await asyncio.to_thread(Game(path).answer, request("seat", seat, role="gm"))
            user, now = interaction.user.id, await asyncio.to_thread(lookups.head_of, Game(path))
            seats, whispered = {str(user): seat}, {str(user): now}
            self.couriers.add(Table(server, channel, str(path), user, seats, whispered))
            await here.send(_BEGUN)

    def _free(self, interaction: discord.Interaction) -> tuple[int, int]:
        if interaction.channel_id in self.couriers:
            raise Refusal("exists", "This channel has a game already.", "Use another, or a thread.")
        return interaction.guild_id or 0, interaction.channel_id or 0

    @app_commands.command(description="Bring here your game whose channel is gone.")
    async def move(self, interaction: discord.Interaction) -> None:
        async with responding(interaction, self.couriers) as here, self._one_at_a_time:
            server, channel = self._free(interaction)
            theirs = (server, interaction.user.id)
            for one in self.couriers.values():
                if one.trouble and (one.table.server, one.table.host) == theirs:
                    self.couriers.move(one.table, channel)
                    await here.send("The game goes on here.")
                    return
            raise Refusal("not_found", "No game of yours in this server has lost its channel.")

    @app_commands.command(description="Give a member a seat at this game.")
    @app_commands.describe(
        character="Whom they play.", seat="What to call the seat; by default their name."
    )
    @app_commands.autocomplete(character=completing("character"))
    async def seat(
        self,
        interaction: discord.Interaction,
        member: discord.Member,
        character: str = "",
        role: Literal["player", "gm", "viewer"] | None = None,
        seat: str = "",
    ) -> None:
        async with responding(interaction, self.couriers) as here:
            table = here.courier.table
            name = seat or table.seats.get(str(member.id)) or await _new_name(here, member)
            asked = request("seat", name, pc=character or None, role=role)
            try:
                await here.do(asked)
            except Refusal as refusal:
                if refusal.code != "no_change":
                    raise
                await here.tell([f"{member.display_name} has {name}'s seat."])
            table.seats[str(member.id)] = name
            table.whispered[str(member.id)] = await asyncio.to_thread(lookups.head_of, here.game)
            table.keep()

    @app_commands.command(description="Take a member's seat away.")
    async def unseat(self, interaction: discord.Interaction, member: discord.User) -> None:
        async with responding(interaction, self.couriers) as here:
            table = here.courier.table
            if (name := table.seats.get(str(member.id))) is None:
                raise Refusal("not_found", "They have no seat here.")
            await here.do(request("seat", name, drop=True))
            table.seats = {who: seat for who, seat in table.seats.items() if seat != name}
            table.keep()

    @app_commands.command(description="Remind those whom the game is waiting for.")
    async def nudge(self, interaction: discord.Interaction) -> None:
        async with responding(interaction, self.couriers) as here:
            table = here.courier.table
            said, seats = await asyncio.to_thread(relay.nudge, here.game, MEDIUM)
            awaited = set(map(fold, seats))
            waited = [int(who) for who, seat in table.seats.items() if fold(seat) in awaited]
            channel = interaction.client.get_partial_messageable(table.channel)
            for text in said:
                await channel.send(text)
            if waited:
                mentions = discord.AllowedMentions(users=list(map(discord.Object, waited)))
                text = " ".join(f"<@{who}>" for who in waited)
                await channel.send(text, allowed_mentions=mentions)
            await here.send("Done.")


async def _new_name(here: Responder, member: discord.Member) -> str:
    """A name for the member's seat that nobody has, or a nickname could be used to take one."""
    seats = (await asyncio.to_thread(here.game.answer, request("seat")))["seats"]
    taken = {THE_GM, EVERY_PLAYER, *(fold(one["name"]) for one in seats)}
    names = (member.display_name + f" {n}" * (n > 1) for n in range(1, len(taken) + 2))
    return next(name for name in names if fold(name) not in taken)


def _brought(link: str) -> tuple[Path, str]:
    for place in admitted([link.strip().rpartition("/")[2]], None).places:
        if place.seat and Game(place.path, seat=place.seat).is_the_gms():
            return place.path, place.seat
    raise Refusal("forbidden", "That is not the link of a GM's seat.")
