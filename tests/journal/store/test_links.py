"""How many links stay good."""

import os

from tarry.journal.service.admission import admitted
from tarry.journal.store import links
from tarry.journal.store.locations import data_folder


def test_a_link_in_use_outlasts_the_newer_ones_that_are_not():
    on_a_phone, unopened = links.issue(links.Link()), links.issue(links.Link())
    for _ in range(links.MOST_ALIKE + 5):
        for path in (data_folder() / "links").iterdir():  # a day passes
            os.utime(path, (then := path.stat().st_mtime - 86_400, then))
        assert admitted([on_a_phone], None).everywhere
        links.issue(links.Link())
    assert not admitted([unopened], None).everywhere
    assert len(list((data_folder() / "links").iterdir())) == links.MOST_ALIKE
