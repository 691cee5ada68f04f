"""The same commands, times and dice store the same facts, and give the same answers."""

import json
import re

from tests.support.golden import RECORDED, played
from tests.support.surface import within

TOLD = r"(?!Undone: ).*(\(\d|\d hp| HD)|Receipt"
MARKS = r"(?m)^(> |Note: )| \(reused from the undone roll\)"


def comparable(text):
    """Format 3 has other receipts. From Python 3.12, `sum` differs in a float's last digits."""
    text = re.sub(r"\b(\d+)-[0-9a-f]{20}\b", r"\1-", text).replace("The GM roll", "The player roll")
    text = text.replace('"who": "The GM"', '"who": "The player"')
    return json.loads(text, parse_float=lambda digits: round(float(digits), 10))


def as_posts_now_are(answer):
    """Their dice, wounds and receipts. They are silent on an undo that nobody saw."""
    line, reply = answer
    if line.startswith("undo") and "error" in reply:  # it names all that rests on the step
        return [line, reply["error"]["code"]]
    if "messages" not in reply:
        return answer
    lines = sorted(re.sub(MARKS, "", "\n".join(reply["messages"])).splitlines())
    return [line, reply | {"messages": [one for one in lines if re.match(TOLD, one)]}]


def stored(jsonl):
    """Each event, without its hash and what format 3 has added."""
    for row in map(json.loads, jsonl.splitlines()[1:]):
        state = json.loads(row["state"].replace("The GM", "The player"))
        state["fact"].pop("exact", None)
        yield (
            *(row[key] for key in ("n", "stream", "version", "type")),
            *(state[key] for key in ("step", "at", "fact")),
        )


def test_the_golden_run_gives_the_same_facts_and_answers():
    exported, answers = played()
    assert list(stored(exported)) == list(stored((RECORDED / "journal.jsonl").read_text()))
    recorded = map(comparable, (RECORDED / "answers.txt").read_text().splitlines())
    for old, new in zip(recorded, map(comparable, map(json.dumps, answers)), strict=True):
        assert within(as_posts_now_are(old), as_posts_now_are(new)) == as_posts_now_are(old)
