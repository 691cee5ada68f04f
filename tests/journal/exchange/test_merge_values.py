"""What a count, a table, a note or a log comes to, when both copies have changed it."""

import shutil
from pathlib import Path

import pytest

from tests.support.devices import merge
from tests.support.game import ROOT, events

LOG = """## Session 1
S1 *The inn*
@ Knock [N:Host|loud] [Clock:Late 1/4] [Inv:Torch|3]
=> It opens. [Inv:Torch-1] [Clock:Late +1]
"""
MORE = "S2 *The road*\n@ Walk on [Inv:Torch-1] [N:Pedlar]\n"
MONSTER = "bestiary add 'Imp: "
FIGURES = {
    "day": lambda game: game("day")["day"],
    "gear Arrow": lambda game: sum(one["amount"] for one in game("gear")["gear"]),
    "gear Arrow --pc Ann": lambda game: sum(one["amount"] for one in game("gear")["gear"]),
    "track gold": lambda game: game("track")["tracks"][0]["amount"],
}


def clocks(game):
    return [(one["filled"], one["size"], one["hidden"]) for one in game("clock")["clocks"]]


@pytest.mark.parametrize("count", FIGURES)
@pytest.mark.parametrize(
    ("mine", "theirs", "right"),
    [
        (["12"], ["12"], 12),
        (["0"], ["0"], 0),
        (["+2"], ["+2"], 24),
        (["12", "-1"], ["+5", "12", "-2"], 9),
        (["23"], ["+3"], 23),
    ],
)
def test_a_count_that_was_set_is_not_a_difference(devices, hours, count, mine, theirs, right):
    laptop, desktop = devices(f"{count} 20")
    laptop.play(*(f"{count} {n}" for n in mine)), hours(1)
    desktop.play(*(f"{count} {n}" for n in theirs))
    assert merge(laptop, desktop)["clashes"] == []
    assert FIGURES[count](laptop) == FIGURES[count](desktop) == right


@pytest.mark.parametrize("count", FIGURES)
@pytest.mark.parametrize(("mine", "theirs"), [("4", "6"), ("4", "+1"), ("+1", "6")])
@pytest.mark.parametrize("keep", ["mine", "theirs"])
def test_two_different_settings_are_a_clash(devices, count, mine, theirs, keep):
    laptop, desktop = devices(f"{count} 20")
    laptop(f"{count} {mine}"), desktop(f"{count} {theirs}")
    kept = FIGURES[count](laptop if keep == "mine" else desktop)
    assert count.split()[:2][-1] in laptop.refused("import --merge", desktop.path, code="clash")
    merge(laptop, desktop, "--keep", keep)
    assert FIGURES[count](laptop) == kept


def test_a_clash_over_the_day_strikes_out_no_rest_and_no_prose(devices):
    laptop, desktop = devices("day 1", "hurt Ann 5", "clock Ritual 1/6")
    laptop.play("day 9", "clock Ritual 5/8")
    desktop.play("rest long", "note --tags 'It tolls. [Clock:Ritual 2/6]'")
    done = merge(laptop, desktop, "--keep", "mine")
    assert [one["about"] for one in done["clashes"]] == ["the day", "the clock Ritual"]
    assert (laptop("day")["day"], clocks(laptop), done["struck"]) == (9, [(5, 8, False)], 0)
    assert (
        laptop("pc show Ann")["hp"] == 14 and laptop("search tolls")["hits"][0]["undone"] is False
    )


def test_each_copys_new_character_keeps_their_own_count(devices):
    laptop, desktop = devices()
    laptop.play("pc add Cy --hp 3", "track gold 5 --pc Cy")
    desktop.play("pc add Di --hp 3", "track gold 7 --pc Di")
    assert merge(laptop, desktop)["clashes"] == []
    assert [(t["character"], t["amount"]) for t in laptop("track")["tracks"]] == [
        ("Cy", 5),
        ("Di", 7),
    ]


@pytest.mark.parametrize(("mine", "theirs"), [(1, 1), (1, 2), (2, 1), (3, 2), (2, 3)])
def test_a_log_that_both_import_is_there_once(devices, new_game, mine, theirs):
    """1 is the log, 2 is the log when it has grown, and 3 is the one and then the other."""
    Path("short.md").write_text(LOG), Path("long.md").write_text(LOG + MORE)
    lines = {
        1: ["import short.md"],
        2: ["import long.md"],
        3: ["import short.md", "import long.md"],
    }
    (laptop, desktop), alone = devices(), new_game()
    laptop.play(*lines[mine]), desktop.play(*lines[theirs]), alone.play(*lines[max(mine, theirs)])
    assert merge(laptop, desktop)["clashes"] == []
    for line in ("scene", "gear", "clock", "npc"):
        assert laptop(line) == alone(line)
    assert laptop.text("export --all --no-undone").count("Knock") == 1


def test_play_after_the_same_import_adds_up(devices):
    Path("log.md").write_text(LOG)
    laptop, desktop = devices()
    laptop.play("import log.md", "gear Torch +4", "npc Host --tag paid")
    desktop.play("import log.md", "gear Torch -1", "npc Host --tag drunk")
    (hit,) = desktop("search Knock")["hits"]
    desktop(f"note --amend {hit['n']} '@ Hammer on the door'")
    assert merge(laptop, desktop)["clashes"] == []
    assert laptop("gear")["gear"][0]["amount"] == 5
    assert sorted(laptop("npc")["cards"][0]["tags"]) == ["drunk", "loud", "paid"]
    story = laptop.text("export --all --no-undone")
    assert (story.count("Hammer"), story.count("Knock")) == (1, 0)


@pytest.mark.parametrize("hidden", ["", "--hidden"])
@pytest.mark.parametrize(("keep", "stands"), [("mine", "Laptop"), ("theirs", "Second")])
def test_both_amending_a_note_is_a_clash(devices, hours, hidden, keep, stands):
    laptop, desktop = devices(f"note {hidden} Original")
    first = desktop("note --amend 3 First")["events"][0]["n"]
    hours(1), laptop("note --amend 3 Laptop"), hours(1), desktop(f"note --amend {first} Second")
    assert "the same note" in laptop.refused("import --merge", desktop.path, code="clash")
    merge(laptop, desktop, "--keep", keep)
    for shown in (laptop.text("export --all --with-hidden --no-undone"), laptop.text("")):
        assert [word for word in ("Original", "First", "Laptop", "Second") if word in shown] == [
            stands
        ]


def test_amending_different_notes_is_no_clash(devices):
    laptop, desktop = devices("note One", "note Two")
    laptop("note --amend 3 Uno"), desktop("note --amend 4 Dos")
    assert merge(laptop, desktop)["clashes"] == []


@pytest.mark.parametrize("keep", ["mine", "theirs"])
@pytest.mark.parametrize(
    ("mine", "theirs", "read"),
    [
        ("table add sky rain.txt", "table add Sky sun.txt", "table show sky"),
        ("table drop wind", "table add wind sun.txt --force", "table list"),
        (f"{MONSTER}AC 6, HD 1'", f"{MONSTER}AC 2, HD 3, CR 4'", "bestiary show imp"),
        (f"{MONSTER}AC 2, HD 3, CR 4'", f"{MONSTER}AC 6, HD 1'", "bestiary show imp"),
        ("house natural-one all", "house natural-one never", "house"),
        ("npc Hag --name Crone", "npc Hag --name Witch", "npc"),
    ],
)  # fmt: skip
def test_one_name_with_two_contents_is_a_clash(devices, mine, theirs, read, keep):
    Path("rain.txt").write_text("Rain\nHail\n"), Path("sun.txt").write_text("Sun\nHaze\n")
    laptop, desktop = devices("table add wind rain.txt", "npc Hag")
    laptop(mine), desktop(theirs)
    kept = (laptop if keep == "mine" else desktop)(read)
    laptop.refused("import --merge", desktop.path, code="clash")
    merge(laptop, desktop, "--keep", keep)
    assert laptop(read) == kept


def test_the_same_table_on_both_is_no_clash(devices):
    Path("rain.txt").write_text("Rain\nHail\n")
    laptop, desktop = devices()
    laptop("table add sky rain.txt"), desktop("table add sky rain.txt")
    assert merge(laptop, desktop)["clashes"] == []


@pytest.mark.parametrize("flags", [("", "--hidden"), ("--hidden", ""), ("--hidden", "--hidden")])
def test_twin_cards_are_pointed_out_and_either_can_be_named(devices, flags):
    laptop, desktop = devices()
    laptop(f"npc Marrow Ferryman {flags[0]}"), desktop(f"npc Marrow Spy {flags[1]}")
    assert '"Marrow 2"' in merge(laptop, desktop)["warnings"][0]["message"]
    texts = {laptop("show", name)["card"]["text"] for name in ("Marrow", "Marrow 2")}
    assert texts == {"Ferryman", "Spy"}
    laptop.play("npc 'Marrow 2' --name Morrow", "reveal Morrow")
    assert [card["name"] for card in laptop("npc")["cards"]] == ["Marrow", "Morrow"]
    assert laptop("verify")["ok"]


@pytest.mark.parametrize("turned", [False, True])
def test_a_clock_that_one_reveals_and_the_other_ticks_has_both(devices, turned):
    laptop, desktop = devices("clock Doom 1/6 --hidden")
    laptop("reveal Doom"), desktop("clock Doom +2")
    done = merge(*(desktop, laptop) if turned else (laptop, desktop))
    assert clocks(laptop) == [(3, 6, True)] and "know it at 1/6" in done["warnings"][0]["message"]
    laptop("reveal Doom")
    assert clocks(laptop) == [(3, 6, False)] and laptop("verify")["ok"]


def test_the_copy_that_revealed_more_loses_nothing(devices):
    laptop, desktop = devices("clock Doom 1/6 --hidden")
    laptop("reveal Doom"), desktop.play("clock Doom +2", "reveal Doom")
    merge(laptop, desktop)
    assert clocks(laptop) == [(3, 6, False)]


def test_hidden_clocks_that_were_set_differently_clash_and_stay_hidden(devices):
    laptop, desktop = devices("clock Doom 1/6 --hidden")
    laptop("clock Doom 2/6"), desktop("clock Doom 5/6")
    merge(laptop, desktop, "--keep", "mine")
    assert clocks(laptop) == [(2, 6, True)] and "Doom" not in laptop.text("export --format jsonl")


def test_counts_from_before_format_3_are_added_up_with_a_warning(new_game, monkeypatch):
    laptop, desktop = new_game(), new_game()
    shutil.copy(ROOT / "tests" / "fixtures" / "format-1" / "journal.tarry", laptop.path)
    shutil.copy(laptop.path, desktop.path)
    with monkeypatch.context() as earlier:
        earlier.setattr("tarry.journal.unit_of_work.REVISION", 2)
        laptop("track rope +4"), desktop("track rope +3")
    assert "earlier Tarry" in merge(laptop, desktop)["warnings"][0]["message"]


@pytest.mark.parametrize("way", ["backup", "opened backup", "export"])
@pytest.mark.parametrize(
    ("sealed", "rolled"),
    [
        ("start Toll --pc Ann --foe ogre --sealed --post", "flee --word oak"),
        ("check Vault --dc 9 --pc Ann --sealed --post", "check --word oak"),
    ],
)
def test_sealed_dice_go_on_on_the_gms_second_device(
    devices, new_game, monkeypatch, tmp_path, way, sealed, rolled
):
    (laptop, desktop), copy = devices(), new_game()
    laptop(sealed)
    (secret,) = (path.read_text() for path in (tmp_path / "home" / "secrets").iterdir())
    assert (
        secret not in laptop.text("export --format jsonl") and secret.encode() not in laptop.bytes()
    )
    laptop("export --with-hidden --format jsonl -o" if way == "export" else "backup", copy.path)
    monkeypatch.setenv("TARRY_HOME", str(tmp_path / "second"))
    if way == "opened backup":
        desktop = copy
    else:
        assert desktop("import", copy.path)["seals"] == 1
        assert secret.encode() not in desktop.bytes()
    assert events(desktop(rolled), "roll_made")[0]["source"] == "sealed"
