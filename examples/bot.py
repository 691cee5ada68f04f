"""The loop of a chat bot that runs a skirmish. Each message is a step from its sender's seat."""

from pathlib import Path
from tempfile import TemporaryDirectory

import tarry


def obey(path: Path, sender: str, text: str, seen: str | None) -> None:
    """The seat decides what its sender may do, so the bot checks nothing itself."""
    theirs = tarry.open(path, seat=sender)
    word, _, rest = text.partition(" ")
    if word == "!attack":
        target, _, words = rest.partition(" ")
        (own,) = (one for one in theirs.step("seat")["seats"] if one["name"] == sender)
        theirs.step("skirmish order", own["characters"][0], attack=target, say=words)
    elif word == "!round":
        theirs.step("skirmish round", expect=seen)  # so that a double click is one round
    elif word == "!whisper":
        theirs.step("note", rest, to="gm")
    elif word == "!undo":
        theirs.step("undo")
    else:
        theirs.step("note", text)


def deliver(game: tarry.Journal) -> str | None:
    """A post is marked only once it is sent, so a bot that dies in between loses nothing."""
    post = game.step("post", for_="discord", channel="chat", preview=True)
    print(*post["messages"], sep="\n")
    game.step("post", channel="chat", sent=post["receipt"])
    return post["receipt"]


with TemporaryDirectory() as folder:
    game = tarry.open(Path(folder) / "bot.tarry")
    game.step("pc add", "Brann", class_="fighter", level=9, hp=54, ac=2, expect="none")
    game.step("pc add", "Pip", class_="thief", level=6, hp=20, ac=7)
    game.step("seat", "GM", role="gm")
    game.step("seat", "Ann", pc="Brann")
    game.step("seat", "Bea", pc="Pip")
    game.step("skirmish start", "The gate", party=True, foe=["4 ogres"])
    game.step("note", "The gate is a mimic.", hidden=True)
    button = deliver(game)  # the receipt that the last post's buttons carry

    for sender, text in [
        ("Ann", "!attack dragon"),
        ("Ann", "!undo"),
        ("Ann", "!attack ogres Stay back!"),
        ("Bea", "!whisper I palm the key."),
        ("Bea", "!round"),
        ("Bea", "!attack ogres"),
        ("GM", "!round"),
    ]:
        print(f"\n> {sender}: {text}")
        try:
            obey(game.path, sender, text, button)
        except tarry.Refusal as refusal:
            print(f"(to {sender} alone) {refusal.message}")
            continue
        if tarry.open(game.path, seat="players").changes(button)["events"]:
            button = deliver(game)
