"""Targets for tests/bench/fuzz.py: what is typed in play, a note's prose, and pictures."""

import io
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random

from PIL import Image
from tarry.cli.play import lines as prompt
from tarry.journal.posts.media import MEDIA
from tarry.journal.service import Done, FrontEnd, Game, Refusal, lines

from tests.support import campaigns
from tests.support.fuzzing import Trial, copy_of
from tests.support.mutations import spoil_text

LINES = (
    *campaigns.STORY, *campaigns.STARTS, *campaigns.STEPS, *campaigns.ASIDES, *campaigns.SECRETS,
    "undo 4 --why Slip", "seat Pat --pc Ann --role player", "note --to Pat 'Only you'",
    "pc set Ann --slots 'pact 3=2,1=4' --skill stealth=+5 --save-bonus dex=+3",
    "condition Ann 'exhaustion 3' --until 'long rest'", "xp =900 --pc Bo", "help pc add",
    "recap --since '2 weeks ago'", "post --nudge", "post --channel a --for discord",
    "house player-dice typed", "invite Pat --url https://table.example:8443", "search door",
    "table roll weather -n 3 --mod -2 --unique", "changes --since 3-0123456789abcdef0123",
)  # fmt: skip
PROSE = (
    "The *wheel* turns, **though** the race is `dry`.\n\n> Who's there?\n\n- one\n- two\n\n1. a",
    "[The map](https://example.org/a_(b)) ![x](y.png) <b>bold</b> <@123> @everyone ~~no~~ ||so||",
    "# Title\n\n```\ncode\n```\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n---\n[b]x[/b] [[Marrow]] #tag",
    "Marrow nods. [N:Marrow|wary] [Clock:Ritual 2/6] [Inv:Torch|3]\nd: 1d20=20 -> Hit => done",
)
_CHAT = FrontEnd(lines.line_for, as_data=False, has_menus=True, takes_lines=True)


def _spoilt(samples: tuple[str, ...], luck: Random, times: tuple[int, ...]) -> str:
    text = luck.choice(samples)
    for _ in range(luck.choice(times)):
        text = spoil_text(text, samples, luck)
    return text


def typed_lines(luck: Random) -> Iterator[Trial]:
    """As the prompt and the bot read them, for the holder and for a player."""

    def attempt() -> bool:
        prompt.read(text), prompt.read(f"/{text}")
        try:
            outcome = Game(game.path.resolve(), _CHAT, seat).do(lines.request_in(text))
            if isinstance(outcome, Done):
                with outcome:
                    list(outcome.rows())
        except Refusal:
            return False
        finally:
            assert turn % 60 < 59 or game("verify")["ok"]
        return True

    for turn in count():
        if turn % 60 == 0:
            game = copy_of(Path("party.tarry"))
            game("seat Pat --pc Ann")
        text, seat = _spoilt(LINES, luck, (0, 1, 1, 2)), luck.choice((None, None, "Pat"))
        yield text, attempt


def prose(luck: Random) -> Iterator[Trial]:
    def attempt() -> bool:
        game = copy_of(Path("party.tarry"))
        if game.run(f"note {luck.choice(('', '--tags'))} --", text)[0]:
            return False
        game.text(f"post --for {luck.choice(list(MEDIA))}")
        for flags in ("html --story", "markdown --all", "text --all", "lonelog --all"):
            game.text(f"export --format {flags}")
        return True

    while True:
        text = _spoilt(PROSE, luck, (1, 2, 4, 8))
        yield text, attempt


def sample_pictures() -> list[bytes]:
    exif, found = Image.Exif(), []
    exif[0x0112] = 6
    kinds = "JPEG RGB, JPEG CMYK, PNG RGBA, PNG P, PNG I;16, WEBP RGBA, AVIF RGB, GIF P"
    for kind, mode in map(str.split, kinds.split(",")):
        Image.radial_gradient("L").resize((48, 32)).convert(mode).save(
            file := io.BytesIO(), kind, exif=exif
        )
        found.append(file.getvalue())
    return found


def spoil_bytes(data: bytes, luck: Random) -> bytes:
    """Mostly near its start, where the sizes are."""
    spoilt = bytearray(data)
    for _ in range(luck.choice((1, 1, 2, 6))):
        at = luck.randrange(min(len(spoilt), luck.choice((40, 200, 10**6))) or 1)
        new = luck.choice((luck.randbytes(1), b"\xff\xff", b"\0\0", b"\x7f\xff\xff\xff", b"\x1f"))
        spoilt[at : at + luck.choice((len(new), len(new), len(new), 0, 10**6))] = new
    return bytes(spoilt)


def pictures(luck: Random) -> Iterator[Trial]:
    def attempt() -> bool:
        Path("input.jpg").write_bytes(data)
        game = copy_of(Path("party.tarry"))
        return not game.run("note --image input.jpg")[0] and game("verify")["ok"]

    samples = sample_pictures()
    while True:
        data = spoil_bytes(luck.choice(samples), luck)
        yield data.hex(), attempt


TARGETS = {"lines": typed_lines, "prose": prose, "pictures": pictures}
