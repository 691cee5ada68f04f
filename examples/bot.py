"""The heart of a chat bot: a player's reply in, and the next post out."""

from pathlib import Path
from tempfile import TemporaryDirectory

import tarry


def answer(journal: tarry.Journal, reply: str) -> list[str]:
    move, _, words = reply.partition(" ")
    try:
        journal.step("move", move, say=words)
    except tarry.Refusal as refusal:
        return [refusal.message]
    return journal.post("discord")


with TemporaryDirectory() as folder:
    game = tarry.open(Path(folder) / "bot.tarry")
    game.step("pc add", "Thrip", class_="warlock", level=2, hp=15, parley=5)
    game.step("start", "Two angry goblins", foe=["2 goblins"])
    print(*game.post("discord"), sep="\n")
    for text in ("disarm them both", "parley Stay back!"):
        print(f"\n> {text}", *answer(game, text), sep="\n")
