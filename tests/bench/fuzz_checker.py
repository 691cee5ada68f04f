"""A target for tests/bench/fuzz.py: what a player pastes into check.html, in Chromium."""

import json
import resource
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tarry.journal.posts.media import MEDIA

from tests.support.browser import Browser
from tests.support.fuzzing import CPU_SECONDS, Trial
from tests.support.game import Game
from tests.support.mutations import spoil_text
from tests.test_check_page import GAMES, HERO, PAGE, played

REVEAL = ["note --hidden Plot", "post --vouch 2", "reveal 2", "roll 4d6kh3+1d4!"]


def _browser(profile: str) -> Browser:
    """It reserves far more than it uses, so it has its own cap, which is on the script's heap."""
    capped = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (capped[1], capped[1]))
    try:
        return Browser(profile, 375)
    finally:
        resource.setrlimit(resource.RLIMIT_AS, capped)


def pasted_posts(luck: Random) -> Iterator[Trial]:
    def attempt() -> bool:
        script = f"posts.value = {json.dumps(text)}; show(); verdict.className"
        answer = browser.send("Runtime.evaluate", expression=script, timeout=1000 * CPU_SECONDS)
        assert "exceptionDetails" not in answer, answer
        return "wrong" not in answer["result"]["value"]

    samples = []
    for medium in MEDIA:
        for at, lines in enumerate([*GAMES.values(), REVEAL]):
            (game := Game(Path(f"{medium}-{at}.tarry")))(HERO)
            samples.append("\n".join(played(game, lines, medium)[0]))
    with TemporaryDirectory() as profile, closing(_browser(profile)) as browser:
        browser.open(PAGE)
        while True:
            text = luck.choice(samples)
            for _ in range(luck.choice((1, 1, 2, 4))):
                text = spoil_text(text, samples, luck)
            yield text, attempt


TARGETS = {"checker": pasted_posts}
