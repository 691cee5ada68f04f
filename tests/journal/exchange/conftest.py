import pytest

from tests.support.campaigns import PARTY


@pytest.fixture
def devices(new_game, hours):
    def part(*lines):
        laptop, desktop = new_game(), new_game()
        laptop.play(*PARTY, *lines)
        desktop("import", laptop.path)
        hours(1)
        return laptop, desktop

    return part
