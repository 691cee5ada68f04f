import pytest

from tests.support.seats import SEATED


@pytest.fixture
def table(game):
    game.play(*SEATED)
    return game
