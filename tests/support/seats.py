"""A table with seats: Ann plays Ann, Bea plays Bo, and Vic watches."""

import json
import re

from tests.support.campaigns import PARTY

SEATED = (*PARTY, "seat Ann --pc Ann", "seat Bea --pc Bo", "seat Vic --role viewer")
READABLE = ("text", "markdown", "html", "lonelog", "csv")
MEDIA = ("sms", "discord", "whatsapp", "bbcode")

# Everything that a seat can ask without changing the journal.
QUERIES = (
    "resume", "list", "list --open", "log --all", "log --last 5", "replay --all", "recap",
    "changes", "odds", "pc list", "pc show Ann", "pc show Bo", "npc", "place", "thread", "clock",
    "gear", "track", "day", "scene", "session", "seat", "house", "table list", "bestiary list vex",
    "search vex", "search marrow", "show Marrow", "show Vesna", "show Vesma", "show Doom",
    "show vex", "clock Doom", "npc Vesna", "table show vex", "bestiary show vex", "log -e Trap",
    *(f"post --preview --for {medium}" for medium in MEDIA),
    *(f"export --all --format {name}" for name in READABLE),
)  # fmt: skip

_MAY_DIFFER = (
    r"\d+-[0-9a-f]{20}|[0-9a-f]{16,}",  # a receipt; a salt, or a card's id
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:[\d.]+Z)?",
    r'(?i)(?<=event )\d+|(?<=events )\d+-\d+|(?<=#e)\d+|(?<=id="e)\d+',
    r'(?:(?<="n": )|(?<="step": )|(?<="amends": )|(?<="event": ))\d+',
    r"(?m)^ *\d+(?=  |,)(,\d+(?=,))?",  # the numbers down a log, or a spreadsheet
    r"(?<=[Pp]ost )\d+(?=, part)|(?<=the journal has )\d+",
)


def without_numbers(text):
    """Event numbers, receipts and times still show that something happened."""
    for pattern in _MAY_DIFFER:
        text = re.sub(pattern, "#", text)
    return " ".join(text.split())


def answer(game, seat, line):
    """As text and as JSON, with any refusal or warning."""
    status, out, err = game.run(f"--seat {seat} {line}")
    data = json.loads(game.run(f"--seat {seat} --json {line}")[1])
    exported = data.pop("text", "") if line.startswith("export") else ""
    said = f"{out}\n{err}\n{json.dumps(data)}\n{exported}".replace(str(game.path), "")
    return f"{without_numbers(said)} exit {status}"


def all_that_players_get(game, seat="players"):
    """Every answer to a seat, and everything that the holder would send out."""
    own = [game.run(f"--seat {seat} {line}") for line in (*QUERIES, "export --format jsonl")]
    sent = [game.run(line) for line in QUERIES if line.startswith(("post", "export", "recap"))]
    asked = " ".join(QUERIES)
    heard = " ".join(out + err for _, out, err in own + sent)
    return re.sub(r'"([^"\n]+)"', lambda quote: "" if quote[1] in asked else quote[0], heard)
