"""The server is killed while people tap. tests/bench/kills.py does it many more times."""

from contextlib import closing
from random import Random

from tests.support.game import posix
from tests.support.server_killer import ServerKiller


@posix
def test_no_tap_or_picture_is_lost_or_doubled(tmp_path):
    with closing(ServerKiller(tmp_path / "home", Random(1))) as killer:
        for _ in range(3):
            killer.kill()
    assert killer.counts["kills"] == 3 and killer.counts["taps"] >= 12
