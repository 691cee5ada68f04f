"""One interaction. It is deferred before the journal is touched, and its replies are private."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from itertools import islice

import discord
from tarry.bot.buttons import MOST_BUTTONS, Press, buttons, key_of
from tarry.bot.delivery import Courier, Couriers
from tarry.bot.tables import MEDIUM
from tarry.journal.service import Done, Game, Refusal, Request, relay, request
from tarry.journal.service.layout import Row

_MOST_MESSAGES, _MOST_ROWS, _MOST_CHANGES = 5, 500, 8


class Responder:
    def __init__(self, interaction: discord.Interaction, couriers: Couriers) -> None:
        self.interaction, self._couriers = interaction, couriers
        self._whispered = False

    @property
    def courier(self) -> Courier:
        if (courier := self._couriers.of(self.interaction)) is None:
            raise Refusal("no_game", "This channel has no game.", "/tarry new begins one.")
        return courier

    @property
    def game(self) -> Game:
        return self.courier.table.game_of(self.interaction.user.id)

    async def send(self, text: str) -> None:
        await self.interaction.followup.send(text, ephemeral=True, suppress_embeds=True)

    async def tell(self, rows: Iterable[Row | str]) -> None:
        said = relay.as_messages(rows, MEDIUM) or ["Done."]
        for text in said[:_MOST_MESSAGES]:
            await self.send(text)
        if said[_MOST_MESSAGES:]:
            await self.send("There is more than a reply can hold. Ask for less of it.")

    async def do(self, asked: Request) -> None:
        asked = asked._replace(once=asked.once or str(self.interaction.id))
        rows = await asyncio.to_thread(_rows, self.game, asked)
        self._whispered = bool(asked.options.get("to"))
        await self.tell(rows)

    async def offer(self, heading: str) -> None:
        choices, receipt = await asyncio.to_thread(relay.choices, self.game)
        if not choices:
            await self.send("You have nothing to choose just now.")
        for first in range(0, len(choices), MOST_BUTTONS):
            view = buttons(choices[first : first + MOST_BUTTONS], receipt)
            await self.interaction.followup.send(heading, view=view, ephemeral=True)

    async def press(self, press: Press, word: str | None) -> None:
        """Whose choice it is, and whether it is still the same one, is for the service to say."""
        choices = await asyncio.to_thread(relay.everyones_choices, self.courier.table.holders)
        chosen = next((one for one in choices if key_of(one) == press.key), None)
        try:
            if chosen is None:
                raise Refusal("stale", "")
            asked = chosen.request.with_options(expect=press.receipt, word=word)
            await self.do(asked._replace(once=f"{self.interaction.user.id} {press.id}"))
        except Refusal as refusal:
            if refusal.code not in ("stale", "repeat"):
                raise
            since = await asyncio.to_thread(_since, self.game, press.receipt)
            await self.tell(["That button is out of date, so nothing more was done.", *since])
            await self.offer("Your choices now:")

    async def refused(self, refusal: Refusal) -> None:
        courier = self._couriers.of(self.interaction)
        if courier:
            refusal = self.game.front_end.worded(refusal)
        text = f"{refusal.message}\n{refusal.hint}"
        await self.tell([courier.table.place.discreet(text) if courier else text])

    async def follow_up(self) -> None:
        """Post what has happened, and say if that cannot be done."""
        if (courier := self._couriers.of(self.interaction)) is None:
            return
        closed = set(courier.unreachable)
        await courier.deliver()
        if courier.trouble:
            await self.send(courier.trouble)
        seats, me = courier.table.seats, str(self.interaction.user.id)
        for member in courier.unreachable - closed - {me} if self._whispered else ():
            told = "has closed direct messages, and will be shown it when they next do anything."
            await self.tell([f"{seats[member]} {told}"])
        await courier.catch_up(self.interaction.user.id, self.send)


def _rows(game: Game, asked: Request) -> list[Row | str]:
    if not isinstance(outcome := game.do(asked), Done):
        raise Refusal("usage", "That needs an answer which cannot be given here.")
    with outcome:
        return [*islice(outcome.rows(), _MOST_ROWS), *outcome.notices()]


def _since(game: Game, receipt: str) -> list[str]:
    try:
        events = game.answer(request("changes", since=receipt))["events"]
    except Refusal:
        return []
    told = [event["text"] for event in events if not event["undone"]][-_MOST_CHANGES:]
    return ["Since then:", *told] if told else []


@asynccontextmanager
async def responding(
    interaction: discord.Interaction, couriers: Couriers
) -> AsyncIterator[Responder]:
    await interaction.response.defer(ephemeral=True, thinking=True)
    one = Responder(interaction, couriers)
    try:
        yield one
    except Refusal as refusal:
        await one.refused(refusal)
    except Exception:
        await one.send("Tarry could not finish that. `/recap` shows what is kept.")
        raise
    await one.follow_up()
