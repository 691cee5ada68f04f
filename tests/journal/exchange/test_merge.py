"""Two devices, one game."""

import json

import pytest

from tests.support.devices import merge
from tests.support.game import events

OGRE = "start Bridge --pc Ann --foe ogre --slay 12 --flee 12 --parley 12"


def notes(game):
    return [e["fact"]["text"] for e in events(game("log --all"), "note_written")]


def test_a_plain_import_refuses_and_a_dry_run_writes_nothing(devices):
    laptop, desktop = devices()
    laptop("note Train"), desktop("note Desk")
    assert "--merge" in laptop.refused("import", desktop.path, code="diverged")
    before = laptop.bytes()
    assert "Note: Desk" in laptop.text("import --dry-run", desktop.path)
    assert laptop.bytes() == before


def test_this_copys_chain_stays(devices):
    laptop, desktop = devices()
    laptop("note Train"), desktop("note Desk")
    before = laptop.text("export --format jsonl").splitlines()[1:]
    merge(laptop, desktop)
    assert laptop.text("export --format jsonl").splitlines()[1 : len(before) + 1] == before


def test_the_story_is_in_order_of_time(devices, hours):
    laptop, desktop = devices("scene Inn", "note Sunday")
    for game, day in (
        (desktop, "Monday"),
        (laptop, "Tuesday"),
        (desktop, "Wednesday"),
        (laptop, "Friday"),
    ):
        hours(24)
        game.play(f"scene {day}", f"note {day}")
    merge(laptop, desktop)
    days = ["Monday", "Tuesday", "Wednesday", "Friday"]
    assert notes(laptop) == ["Sunday", *days]
    assert [scene["title"] for scene in laptop("scene")["scenes"]] == ["Inn", *days]
    assert len(laptop("session")["sessions"]) == 5
    for number, day in enumerate(days, 2):
        for line in (
            f"export --session {number}",
            f"recap --session {number}",
            f"log --scene {number}",
        ):
            assert [one for one in days if one in laptop.text(line)] == [day]
    heading, *rest = laptop.text("resume").splitlines()
    assert "Friday" in heading and [line.split()[1] for line in rest if "Note:" in line] == days[1:]


def test_counts_add_up_and_twin_cards_become_one(devices):
    laptop, desktop = devices("track gold 10", "clock Ritual 1/4", "gear Torch +1")
    laptop.play("track gold +5", "clock Ritual +2", "gear Torch +3", "npc Hag --tag old")
    desktop.play("track gold -3", "clock Ritual +2", "gear Torch -1", "npc hag --tag wary")
    merge(laptop, desktop)
    assert " 12" in laptop.text("track") and "4/4" in laptop.text("clock")
    assert "x3" in laptop.text("gear")
    assert [(c["name"], c["tags"]) for c in laptop("npc")["cards"]] == [("Hag", ["old", "wary"])]


def test_an_undo_from_before_the_fork_passes_later_steps(devices):
    laptop, desktop = devices("track gold 10", "track gold +100")
    laptop("track gold +5"), desktop("undo")
    merge(laptop, desktop)
    assert " 15" in laptop.text("track")


def test_numbers_are_made_distinct_and_a_fight_is_finished_on_the_other_device(devices):
    laptop, desktop = devices()
    laptop.play("pc add Cy --hp 5", "start Cave --pc Cy --foe goblin")
    desktop.play(
        "pc add Di --hp 9", "start Ford --pc Di --foe wolf --flee 12 --parley 12", "flee --dice 1"
    )
    desktop("note --amend", desktop("note Wet")["events"][0]["n"], "Soaked")
    merge(laptop, desktop)
    done = laptop("parley -e Ford --total 19")
    assert (done["encounter"]["number"], done["encounter"]["ended"]) == (2, True)
    told = laptop.text("export --all --no-undone")
    assert "Soaked" in told and "Wet" not in told and laptop("verify")["ok"]


@pytest.fixture
def clash(devices):
    laptop, desktop = devices(OGRE)
    laptop.play("slay --power weak --dice 1 --say Charge", "note Ouch")
    desktop.play("parley --dice 20 --say Peace", "note Phew")
    return laptop, desktop


def test_a_clash_shows_both_lines_and_writes_nothing(clash):
    laptop, desktop = clash
    mine, theirs = laptop.refused("import --merge", desktop.path, code="clash").split("Theirs")
    assert 'the fight "Bridge" and Ann' in mine and "Charge" in mine and "Peace" in theirs
    assert "--keep mine or --keep theirs" in theirs
    assert len(laptop("import --dry-run", desktop.path)["clashes"]) == 1


@pytest.mark.parametrize(("keep", "stands", "hp"), [("mine", "Charge", 0), ("theirs", "Peace", 14)])
def test_the_line_that_loses_is_struck_through(clash, keep, stands, hp):
    laptop, desktop = clash
    receipts = [f"--receipt={game('receipt')['receipt']}" for game in clash]
    merge(laptop, desktop, "--keep", keep)
    moves = {e["fact"]["say"]: e["undone"] for e in events(laptop("log --all"), "move_chosen")}
    assert moves == {"Charge": stands != "Charge", "Peace": stands != "Peace"}
    assert f" {hp}/14 hp" in laptop.text("pc show Ann")
    assert sorted(notes(laptop)) == ["Ouch", "Phew"] and desktop("verify", *receipts)["ok"]
    assert stands in laptop.text("export --all --format html")


def test_both_merging_at_once_settle_in_one_more_exchange(devices):
    laptop, desktop = devices()
    laptop("note Train"), desktop("note Desk")
    for flags in ("--merge", ""):
        for game, name in ((laptop, "a.jsonl"), (desktop, "b.jsonl")):
            game.text("export --force -o", name)
        laptop(f"import b.jsonl {flags}"), desktop(f"import a.jsonl {flags}")
    assert laptop("receipt") == desktop("receipt") and len(notes(laptop)) == 2


def test_what_was_posted_is_not_posted_again(devices):
    laptop, desktop = devices("note Old --post")
    assert "Old" not in desktop.text("post --preview")
    laptop.play("note Sent --post", "note Waiting")
    desktop.play("note Mailed --post", "note Pending")
    merge(laptop, desktop)
    for game in (laptop, desktop):
        assert game.text("post").splitlines()[:2] == ["Waiting", "Pending"]


def test_hidden_entries_stay_hidden_and_come_back_to_their_holder(devices, tmp_path):
    laptop, desktop = devices()
    laptop("note Train")
    desktop("note --amend", desktop("note --hidden Traitor")["events"][0]["n"], "Turncoat")
    desktop.text("export -o players.jsonl")
    laptop("import --merge players.jsonl")
    assert b"Turncoat" not in laptop.bytes()
    desktop("import", laptop.path)
    assert "Turncoat" in desktop.text("resume") and "Traitor" not in desktop.text("resume")
    assert "Turncoat" not in desktop.text("export --format jsonl") + desktop.text("post")


def test_a_copy_that_fails_or_is_another_games_is_refused(devices, new_game):
    laptop, desktop = devices()
    laptop("note Train"), desktop("roll d6 --dice 2"), (other := new_game())("note Elsewhere")
    laptop.refused("import --merge", other.path, code="another_journal")
    desktop.alter("roll_made", '"total":2', '"total":6'), desktop.rechain()
    laptop.refused("import --merge", desktop.path, code="damaged")


@pytest.mark.parametrize(
    ("forgery", "found"),
    [
        ("UPDATE stored_events SET state = replace(state, 'Desk', 'Dusk')", "is not the step"),
        ("UPDATE attached SET text = replace(text, 'Desk', 'Dusk')", "missing or altered"),
        ("DELETE FROM attached", "missing or altered"),
        ("DELETE FROM stored_events WHERE topic = 'copies_merged'", "no merge follows"),
    ],
)
def test_a_forged_merge_fails(devices, forgery, found):
    laptop, desktop = devices()
    laptop("note Train"), desktop("note Desk")
    merge(laptop, desktop)
    laptop.sql(forgery), laptop.rechain()
    assert found in laptop.problems()[0]["message"]


def test_two_copies_of_a_format_1_journal_merge(new_game, tmp_path):
    from tests.support.game import ROOT

    (export,) = (ROOT / "tests/fixtures/format-1").glob("*.jsonl")
    header, *rows = map(json.loads, export.read_text("utf-8").splitlines())
    first_step = [row for row in rows if json.loads(row["state"])["step"] == 1]
    header |= {"events": len(first_step), "head": first_step[-1]["hash"]}
    (tmp_path / "start.jsonl").write_text(
        "".join(json.dumps(r) + "\n" for r in (header, *first_step))
    )
    (game := new_game()).play("import start.jsonl", "note Train")
    assert game("import --merge", export)["steps"] == json.loads(rows[-1]["state"])["step"]
    assert game("verify")["ok"]


@pytest.mark.parametrize("keep", ["mine", "theirs"])
def test_the_audit_weighs_the_line_that_lost(devices, keep):
    laptop, desktop = devices(OGRE)
    at_the_fork = laptop("odds")["win"]
    kept, lost = (laptop, desktop) if keep == "mine" else (desktop, laptop)
    kept("parley --dice 20"), lost("slay --power weak --dice 1")
    theirs = desktop("receipt")["receipt"]
    merge(laptop, desktop, "--keep", keep)
    for flags in ("", f"--since {theirs}"):
        (found,) = laptop(f"audit {flags}")["irregularities"][:1]
        assert (found["kind"], found["win_before"]) == ("merge", 0)
        assert found["win_after"] == pytest.approx(at_the_fork)


def test_a_plain_merge_is_no_irregularity_and_a_seal_opened_twice_is(devices):
    laptop, desktop = devices("start Toll --pc Ann --foe ogre --sealed --post")
    laptop("note Train"), desktop("roll 2d6")
    merge(laptop, desktop)
    assert laptop("audit")["irregularities"] == []
    (secret,) = (laptop.path.parent / "home" / "secrets").iterdir()
    copy = secret.read_bytes()
    laptop("flee --word ember")
    secret.write_bytes(copy)
    desktop("flee --word ash")
    merge(laptop, desktop, "--keep", "theirs")
    assert {one["kind"] for one in laptop("audit")["irregularities"]} == {"merge", "seal_twice"}


def test_a_merge_says_what_it_does_to_this_copys_cards(devices):
    laptop, desktop = devices("npc Spy --hidden", "npc Hag Old", "clock Ritual 2/6")
    laptop.play("reveal Spy", "npc Hag Older", "clock Ritual +1")
    desktop.play("npc Spy --tag paid", "npc Hag Oldest", "clock Ritual +2")
    said = " ".join(laptop.text("import --dry-run", desktop.path).split())
    assert "(hidden) Spy" in said and "5/6" in said
    assert "Spy has a hidden change" in said and 'Hag is replaced. It was "Older"' in said
