"""The loop of a chat bot that runs a skirmish: players' orders in, and posts out."""

from pathlib import Path
from tempfile import TemporaryDirectory

import tarry


def take_order(game: tarry.Journal, player: str, text: str) -> list[str]:
    """An order needs no `expect`: it may land at any moment, and a repeat only replaces it."""
    target, _, words = text.partition(" ")
    step = game.step("skirmish order", player, attack=target, say=words)
    if step["waiting_for"]:
        return [f"Noted. Waiting for {', '.join(step['waiting_for'])}."]
    return fight_round(game, step["receipt"])


def fight_round(game: tarry.Journal, receipt: str | None) -> list[str]:
    """Of two calls with one receipt, the second is refused as stale."""
    game.step("skirmish round", expect=receipt)
    return game.post("discord")


with TemporaryDirectory() as folder:
    game = tarry.open(Path(folder) / "bot.tarry")
    game.step("pc add", "Brann", class_="fighter", level=9, hp=54, ac=2, expect="none")
    game.step("pc add", "Pip", class_="thief", level=6, hp=20, ac=7)
    game.step("skirmish start", "The gate", party=True, foe=["4 ogres"])
    print(*game.post("discord"), sep="\n")

    button = None  # the receipt that the last reply's "Go on" button carries
    for player, text in [
        ("Brann", "dragon"),
        ("Brann", "ogres Stay back!"),
        ("Pip", "ogres"),
        ("Brann", "ogres"),
        ("Brann", "[Go on]"),
        ("Brann", "[Go on]"),  # a double click
    ]:
        try:
            if text == "[Go on]":
                replies = fight_round(game, button)
            else:
                replies = take_order(game, player, text)
                button = game.situation()["receipt"]
        except tarry.Refusal as refusal:
            replies = ["That is done already." if refusal.code == "stale" else refusal.message]
        print(f"\n> {player}: {text}", *replies, sep="\n")
