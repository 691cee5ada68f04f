"""What holds for a seat, whatever is played."""

import json
import os
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.campaigns import ASIDES, STARTS, STEPS, STORY
from tests.support.seats import QUERIES, SEATED, answer

EFFORT = int(os.environ.get("TARRY_EFFORT", "1"))
# What only the GM or Bea may know. `{}` is the word that differs, and `#` the last event's number.
UNSEEN = (
    ("note --hidden 'Marrow is {}'",),
    ("note 'Marrow is {}' --to Bea",),
    ("--seat Bea note 'I am {}' --to gm",),
    ("npc Vesna {} --hidden",),
    ("npc {} Spy --hidden",),
    ("place {} Lair --hidden",),
    ("clock Doom 1/6 --hidden --why {}",),
    ("roll 2d6 {} --hidden",),
    ("ask 'Is it {}?' --hidden",),
    ("table roll action --hidden",),
    ("event --hidden",),
    ("npc Marrow --secret {}",),
    ("check {} --dc 12 --pc Ann --hidden",),
    ("start 'Trap {}' --foe wolf --later",),
    ("bestiary add '{}: AC 6, HD 1'",),
    ("table add {} rows.txt",),
    ("skirmish order Goblins --attack Bo --say {}", "undo"),
    ("note 'Marrow is {}'", "undo"),
    ("npc {} Spy", "undo"),
    ("thread {} --hidden", "reveal {}", "undo"),
)
# These leave something to see, which must be the same whatever the word was.
HALF_SEEN = (
    ("note 'Marrow is {}'", "note --amend # 'Marrow waits'"),
    ("roll 1d6 {}", "undo"),
    ("skirmish order Goblins --attack Bo --say {}",),
    ("heal Ann 1 --why {}", "undo"),
    ("npc Kin {} --hidden", "npc Kin 'A cousin'", "reveal Kin"),
)
PUBLIC = [
    line for line in (*STARTS, *STEPS, *ASIDES, *STORY) if not line.startswith(("undo", "redo"))
]
REFUSED = (
    "note Hush --to Vesna", "note --amend 9999 Hush", "table roll vex", "gear vex -1",
    "skirmish order Vesna --withdraw", "reveal Vesna", "begin Trap", "check Leap --pc Vesna",
)  # fmt: skip

turns = st.one_of(
    st.sampled_from(PUBLIC).map(lambda line: [(line,), (line,)]),
    st.just([("next",), ("next",)]),
    st.tuples(st.sampled_from(UNSEEN), st.sampled_from([(), *UNSEEN])).map(list),
    st.sampled_from(HALF_SEEN).map(lambda lines: [lines, lines]),
)


def play(game, lines, word):
    """A line that is refused ends its run, so that no undo takes back something else."""
    last = 0
    for line in lines:
        status, out, _ = game.run("--json " + line.replace("{}", word).replace("#", str(last)))
        if status:
            return
        last = json.loads(out).get("events", [{"n": 0}])[-1]["n"]


@settings(max_examples=12 * EFFORT)
@given(st.sampled_from(STARTS), st.lists(turns, min_size=10, max_size=22))
def test_journals_that_differ_only_in_secrets_answer_a_seat_alike(new_game, isolated, start, drawn):
    Path("rows.txt").write_text("Rain\nSun\n")
    pair = new_game(), new_game()
    for side, (game, word) in enumerate(zip(pair, ("Vex", "Quorl"), strict=True)):
        isolated.seed(0)
        game.play(*SEATED, "npc Marrow Ferryman", start)
        for at, turn in enumerate(drawn):
            isolated.seed(at)
            play(game, turn[side], f"{word}{at}")
    for line in (*QUERIES, *REFUSED):
        first, second = (answer(game, "Ann", line) for game in pair)
        assert first.split() == second.split(), line


OF_A_PLAYER = (
    *STARTS, *STEPS, *ASIDES, *STORY, "undo", "next", "next", "note Hm", "note Psst --to gm",
    "note --amend 7 Mine", "roll d20", "roll d20+30", "roll d20adv", "roll d20 --pc Bo",
    "roll d20 --dice 20", "check Leap --under --ability dex", "check Leap --dc 2",
    "check Leap --under --ability dex --pc Bo", "gear Gold +900", "gear Rope +1",
    "gear Rope +1 --pc Bo", "slay --power strong --mod +9", "slay --power weak", "flee", "parley",
    "skirmish order Ann --attack Goblins", "skirmish order Bo --withdraw",
    "skirmish order Ann --spell Goblins:9", "skirmish order Goblins --withdraw",
    "seat Ann --role gm", "ask 'Is it so?'", "table roll action",
)  # fmt: skip


def of_bo(game):
    sheet = game("pc show Bo")
    return {key: value for key, value in sheet.items() if key != "history"}


@settings(max_examples=25 * EFFORT)
@given(st.sampled_from(STARTS), st.lists(st.sampled_from(OF_A_PLAYER), min_size=20, max_size=40))
def test_no_request_of_a_players_changes_anothers_character_or_takes_a_liberty(
    new_game, start, lines
):
    game = new_game()
    game.play(*SEATED, start, "--seat Bea note Hers")
    before, receipt = of_bo(game), game("receipt")["receipt"]
    for line in lines:
        assert game.run(f"--seat Ann {line}")[0] in (0, 1, 2)
    assert of_bo(game) == before
    assert all(event["by"] == "Ann" for event in game("changes --since", receipt)["events"])
    assert not any(event["undone"] for event in game("log --all")["events"] if event["by"] != "Ann")
    audit = game("audit --since", receipt)
    assert audit["ok"] and audit["irregularities"] == []
