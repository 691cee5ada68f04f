"""The same commands, times and dice store the same bytes, and give the same answers."""

import json
import re

from tests.support.golden import RECORDED, played
from tests.support.surface import within


def rounded(text):
    """From Python 3.12, `sum` differs in a float's last digits."""
    return json.loads(text, parse_float=lambda digits: round(float(digits), 10))


def test_the_golden_run_gives_the_same_bytes_and_answers():
    exported, answers = played()
    before_format_2 = exported.replace('"version":2,"id"', '"version":1,"id"', 1)
    before_format_2 = re.sub(r',"posted":.*', "}", before_format_2, count=1)
    assert before_format_2 == (RECORDED / "journal.jsonl").read_text()
    recorded = map(rounded, (RECORDED / "answers.txt").read_text().splitlines())
    for old, new in zip(recorded, map(rounded, map(json.dumps, answers)), strict=True):
        assert within(old, new) == old
