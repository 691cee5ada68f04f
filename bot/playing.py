"""The commands of play. Each makes a request, for the member's seat."""

import asyncio

import discord
from discord import app_commands
from tarry.bot.completion import HIDDEN, completing
from tarry.bot.delivery import Couriers
from tarry.bot.responding import responding
from tarry.journal.service import Refusal, request
from tarry.journal.service.lines import request_in
from tarry.journal.service.look import looking
from tarry.journal.service.vocabulary import PICTURE_BYTES


def add_commands(tree: app_commands.CommandTree[discord.Client], couriers: Couriers) -> None:
    async def picture_in(attachment: discord.Attachment | None) -> bytes | None:
        if attachment and attachment.size > PICTURE_BYTES:
            raise Refusal("limit", f"A picture may have at most {PICTURE_BYTES:,} bytes.")
        return await attachment.read() if attachment else None

    @tree.command(description="Say what happens, or what you do.")
    @app_commands.describe(to="Whisper it to one reader, or keep it hidden.")
    @app_commands.autocomplete(to=completing("reader"))
    async def say(
        interaction: discord.Interaction,
        text: str,
        to: str = "",
        picture: discord.Attachment | None = None,
    ) -> None:
        async with responding(interaction, couriers) as here:
            readers = {"hidden": True} if to in (HIDDEN, "hidden") else {"to": to or None}
            await here.do(request("note", text, image=await picture_in(picture), **readers))

    @tree.command(description="Roll any dice, on the record.")
    @app_commands.describe(dice="Like 2d6+1.", label="What it is for.", hidden="For the GM.")
    async def roll(
        interaction: discord.Interaction, dice: str, label: str = "", hidden: bool = False
    ) -> None:
        async with responding(interaction, couriers) as here:
            await here.do(request("roll", dice, *[label] * bool(label), hidden=hidden or None))

    @tree.command(description="Call for a check, which each player rolls with a button.")
    @app_commands.describe(
        what="A skill, or what is tried. With nothing, roll the check that waits for you.",
        who="One character; by default all.",
        sealed="Use dice that the players can check.",
        hidden="Roll it now, in secret.",
    )
    @app_commands.autocomplete(what=completing("skills"), who=completing("character"))
    async def check(
        interaction: discord.Interaction,
        what: str = "",
        dc: int | None = None,
        who: str = "",
        sealed: bool = False,
        hidden: bool = False,
    ) -> None:
        async with responding(interaction, couriers) as here:
            if not what:
                await here.offer("Your choices:")
                return
            how = {"hidden": hidden, "sealed": sealed, "ask": not (hidden or sealed)}
            await here.do(request("check", what, dc=dc, pc=who or None, party=not who, **how))

    @tree.command(description="Show a character's sheet; by default yours.")
    @app_commands.autocomplete(character=completing("character"))
    async def sheet(interaction: discord.Interaction, character: str = "") -> None:
        async with responding(interaction, couriers) as here:

            def own() -> list[str]:
                with looking(here.game) as look:
                    return look.own

            names = [character] if character else await asyncio.to_thread(own)
            for asked in [request("pc show", name) for name in names] or [request("pc list")]:
                await here.do(asked)

    @tree.command(description="The last sitting in brief, and your choices now.")
    async def recap(interaction: discord.Interaction) -> None:
        async with responding(interaction, couriers) as here:
            await here.do(request("recap"))
            await here.offer("Your choices:")

    @tree.command(description="Show someone or something, and what has been said of it.")
    @app_commands.autocomplete(name=completing("npc", "place", "thread", "clock", "character"))
    async def show(interaction: discord.Interaction, name: str) -> None:
        async with responding(interaction, couriers) as here:
            await here.do(request("show", name))

    @tree.command(description="Any command of Tarry's that your seat may use.")
    @app_commands.describe(command='Like: start "The toll" --foe ogre --pc Thrip')
    @app_commands.autocomplete(command=completing("command"))
    async def gm(interaction: discord.Interaction, command: str) -> None:
        async with responding(interaction, couriers) as here:
            await here.do(request_in(command))

    @tree.context_menu(name="Add to journal")
    async def add_to_journal(interaction: discord.Interaction, message: discord.Message) -> None:
        async with responding(interaction, couriers) as here:
            if message.author == interaction.client.user:
                raise Refusal("usage", "What Tarry posts is in the journal already.")
            theirs = message.author.id != interaction.user.id
            text = f"{message.author.display_name}: " * theirs + message.clean_content
            shown = (one for one in message.attachments if "image/" in (one.content_type or ""))
            asked = request("note", text, image=await picture_in(next(shown, None)))
            await here.do(asked._replace(once=f"message {message.id}"))

    for command in tree.get_commands():
        command.guild_only = True
