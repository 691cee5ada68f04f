"""Names to complete, from what the member's seat may see."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, Protocol, cast

import discord
from discord.app_commands import Choice
from tarry.bot.delivery import Couriers
from tarry.journal.service import Game, Refusal, catalog, lookups
from tarry.journal.service.look import CHOICES, looking
from tarry.journal.service.vocabulary import fold

_MOST, _LONGEST = 25, 100
_PATIENCE = 2  # seconds. A completion cannot be deferred, so it goes empty if the journal is locked
HIDDEN = "nobody: hidden"
Completion = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


class _HasCouriers(Protocol):
    couriers: Couriers


def _names(game: Game, kinds: tuple[str, ...]) -> list[str]:
    found = {**CHOICES, **lookups.names(game)}
    with looking(game) as look:
        found["command"] = [n for n, one in catalog.every().items() if one.is_play and look.may(n)]
        found["reader"] = [HIDDEN] * look.may("note", "hidden") + look.readers
    return [name for kind in kinds for name in found[kind]]


def completing(*kinds: str) -> Completion:
    async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        if (courier := cast(_HasCouriers, interaction.client).couriers.of(interaction)) is None:
            return []
        reading = asyncio.to_thread(_names, courier.table.game_of(interaction.user.id), kinds)
        try:
            names = await asyncio.wait_for(reading, _PATIENCE)
        except (TimeoutError, Refusal):
            return []
        fit = (name for name in dict.fromkeys(names) if fold(typed) in fold(name))
        return [Choice(name=name, value=name) for name in fit if len(name) <= _LONGEST][:_MOST]

    return complete
