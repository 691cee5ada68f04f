"""Rows that roll, and the shipped tables."""

import shutil
from pathlib import Path

import pytest
from tarry.journal.content import shipped
from tarry.journal.record.reader import Reader
from tarry.rules.solo.references import named_outside

from tests.support.game import events, rolls


def add(game, name, *rows):
    Path("t.txt").write_text("".join(f"- {row}\n" for row in rows))
    return game("table add", name, "t.txt")


def verifies(game):
    verdict = game("verify")
    return verdict["ok"] and not verdict["warnings"]


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Ships other tables from here on. With no rows, a table is removed."""

    def ship(**tables):
        folder = shutil.copytree(shipped.FOLDER, tmp_path / f"{shipped.FOLDER.name}-next")
        for name, rows in tables.items():
            (folder / f"{name}.txt").write_text("\n".join(rows))
            if not rows:
                (folder / f"{name}.txt").unlink()
        monkeypatch.setattr(shipped, "FOLDER", folder)

    return ship


def test_a_row_rolls_its_dice_and_tables_in_reading_order(game):
    add(game, "mood", "calm", "angry")
    add(game, "road", "nothing", "{2d6} wolves, {Mood}")
    reply = game("table roll road --dice 2,3,4,2")
    assert (reply["text"], reply["total"], reply["faces"]) == ("7 wolves, angry", 2, [2])
    assert [roll["faces"] for roll in rolls(reply)] == [[2], [3, 4], [2]]
    assert len(events(reply, "table_rolled")) == 1 and verifies(game)


def test_several_tables_several_times_are_one_step(game):
    add(game, "old road", "mud", "dust")
    add(game, "sky", "rain", "sun")
    reply = game("table roll old road sky -n 2 --dice 1,2,2,1")
    assert reply["text"] == "mud; sun; dust; rain"
    assert [(one["table"], one["total"]) for one in reply["results"]] == [
        ("old road", 1), ("sky", 2), ("old road", 2), ("sky", 1),
    ]  # fmt: skip
    assert {event["step"] for event in reply["events"]} == {3} and verifies(game)


def test_undo_gives_the_same_faces_back(game):
    add(game, "road", "{3d20} {name} {name}", "{1d100} {place}")
    first = game("table roll road theme -n 3")
    again = game.play("undo", "table roll road theme -n 3")
    assert again["text"] == first["text"]
    assert {roll["source"] for roll in rolls(again)} == {"reused"} and verifies(game)


def test_doubled_braces_are_plain_and_alone_do_not_make_a_table_nested(game):
    assert not add(game, "runes", "{{fire}}", "x")["table"]["nested"]
    assert add(game, "more", "{{{1d4}}}", "x")["table"]["nested"]
    assert game("table roll runes more --dice 1,1,3")["text"] == "{fire}; {3}"


def test_a_table_saved_before_rows_could_roll_stays_literal(game):
    add(game, "old", "<2d6> <<x>>", "y")
    game.alter("table_saved", "<2d6> <<x>>", "{2d6} {{x}}")
    game.rechain()
    game("verify --rebuild")
    assert game("table roll old --dice 1")["text"] == "{2d6} {{x}}"


def test_a_missing_table_is_kept_by_name_until_it_is_added(game):
    assert add(game, "loot", "a {Gem}", "dust")["missing"] == ["Gem"]
    reply = game("table roll loot --dice 1")
    assert (reply["text"], reply["missing"]) == ("a Gem", ["Gem"])
    assert "no such table yet: Gem" in game.text("table roll loot --dice 1")
    add(game, "gem", "ruby", "opal")
    assert game("table roll loot --dice 1,2")["text"] == "a opal" and verifies(game)


def test_a_loop_within_reach_is_refused_whatever_the_dice(game):
    add(game, "ping", "{pong}")
    add(game, "pong", "{ping}")
    add(game, "door", "safe", "{ping}")
    assert "ping or pong" in game.refused("table roll door --dice 1", code="loop")


def test_a_row_may_roll_its_own_table_again(game):
    add(game, "goal", "gold", "{goal} and {goal}")
    assert game("table roll goal --dice 2,1,1")["text"] == "gold and gold"
    assert "100 rolls" in game.refused("table roll goal --dice", ",".join("2" * 101), code="limit")


def test_what_could_take_over_100_rolls_is_refused_whatever_the_dice(game):
    add(game, "horde", "none", "{1d6}" * 100)
    game.refused("table roll horde --dice 1", code="limit")
    game.refused("table roll action theme -n 51", code="limit")
    assert len(game("table roll action theme -n 50")["results"]) == 100


def test_a_table_is_decoded_only_if_it_is_rolled_and_once_by_verify(game, monkeypatch):
    for name in ("oak", "ash", "elm"):
        add(game, name, "leaf", "bark")
    read, fact = [], Reader.fact
    monkeypatch.setattr(Reader, "fact", lambda *asked: read.append(asked[2]) or fact(*asked))
    game.play("table roll as -n 2", "table roll ash", "verify")
    assert read == [2, 2, 2]


def test_verify_finds_a_forged_inner_result(game):
    add(game, "road", "{1d6} wolves", "x")
    game("table roll road --dice 1,4")
    n = game.alter("table_rolled", "4 wolves", "1 wolves")
    game.rechain()
    assert game.problems()[0]["n"] == n


def test_every_shipped_table_has_its_size_and_no_row_twice(game):
    listing = game("table list")
    sizes = {one["name"]: len({row["text"] for row in one["rows"]}) for one in listing["shipped"]}
    assert listing["tables"] == [] and sizes == {
        "action": 100, "theme": 100, "name": 100, "place": 40, "trait": 40, "motive": 40,
        "complication": 40, "weather": 24, "landmark": 40, "surprise": 20, "deed": 20, "stake": 40,
    }  # fmt: skip
    assert named_outside([shipped.source(name).table for name in sizes]) == []
    assert len(game("table roll", *sizes)["results"]) == 12 and verifies(game)


def test_the_users_table_wins_by_its_whole_name_or_a_shortened_one(game):
    add(game, "Weather", "frogs")
    add(game, "names of elves", "Ael")
    add(game, "bad actors", "Bob")
    assert game("table roll weather name act")["text"] == "frogs; Ael; Bob"
    assert "weather" not in [one["name"] for one in game("table list")["shipped"]]
    game("table drop weather")
    assert "comes with Tarry" in game.refused("table drop weather", code="not_found")


@pytest.mark.parametrize("rows", [["Frogs", "Fish"], []], ids=["changed", "removed"])
def test_a_shipped_roll_verifies_after_a_release_alters_the_table(game, release, rows):
    add(game, "day", "{weather}, then {weather}")
    game.play("table roll weather -n 2 --dice 6,2,1", "table roll day --dice 1,9,3,2")
    release(weather=rows)
    assert verifies(game)


def test_a_missing_table_that_a_release_then_ships_still_verifies(game, release):
    add(game, "day", "{omen}")
    game("table roll day")
    release(omen=["Crows"])
    assert game("table roll day")["text"] == "Crows" and verifies(game)


def test_a_roll_on_todays_edition_is_held_to_todays_rows(game):
    n = game("table roll name --dice 1")["events"][-1]["n"]
    game.alter("table_rolled", "Abrel", "Mallory")
    game.rechain()
    assert game.problems()[0]["n"] == n


def test_a_roll_on_an_older_edition_is_held_to_the_recorded_rows(game, release):
    game("table roll name --dice 1")
    release(name=["Ann"])
    n = game.alter("table_rolled", '"low":1,"high":1', '"low":2,"high":2')
    game.rechain()
    assert game.problems()[0]["n"] == n


@pytest.mark.parametrize(
    "written", ["{1d4 x gem}", "{1d4x Gem}", "{ d4×gem }", "{1d2 * 1+2 x gem}"]
)
def test_a_rolled_count_gives_that_many_results(game, written):
    add(game, "gem", "ruby", "opal")
    assert add(game, "hoard", f"Gems: {written}", "dust")["missing"] == []
    count = 1 if "+" in written else 3
    reply = game(f"table roll hoard --dice 1,{count},1,2,1")
    assert (reply["text"], len(rolls(reply))) == ("Gems: ruby; opal; ruby", 5)
    assert game.play("undo", "table roll hoard")["text"] == reply["text"] and verifies(game)


def test_a_count_may_be_fixed_come_to_nothing_or_lack_its_table(game):
    add(game, "gem", "ruby", "opal")
    rows = "{2 x gem}", "{1d4-2 x gem}", "{1d4 x coin}", "{1d4 x 10}"
    assert add(game, "hoard", *rows)["missing"] == ["coin"]
    reply = game("table roll hoard -n 4 --dice 1,2,1,2,1,3,4,4,3")
    assert [one["text"] for one in reply["results"]] == ["opal; ruby", "nothing", "4 x coin", "30"]
    assert verifies(game)


def test_in_a_table_saved_before_counts_a_count_is_part_of_the_name(game):
    add(game, "2 x gem", "a pair")
    assert not add(game, "old", "{2 # gem}")["table"]["counted"]
    game.alter("table_saved", "2 # gem", "2 x gem")
    game.rechain()
    game("verify --rebuild")
    assert game("table roll old")["text"] == "a pair" and verifies(game)


@pytest.mark.parametrize("count", ["1d50", "50", "1d2!", "999999999"])
def test_a_count_that_could_pass_the_limit_is_refused_whatever_the_dice(game, count):
    add(game, "gem", "{1d6} rubies")
    add(game, "hoard", "dust", f"{{{count} x gem}}")
    game.refused("table roll hoard --dice 1", code="limit")


def test_a_count_may_take_the_very_last_roll(game):
    add(game, "gem", "{1d6} rubies")
    add(game, "hoard", "{1d2+47 x gem}")
    dice = ",".join(["1", "2", *"1" * 98])
    assert len(rolls(game("table roll hoard --dice", dice))) == 100


def test_a_table_that_counts_itself_ends_only_if_the_count_can_be_none(game):
    add(game, "hydra", "head, {1d2 x hydra}")
    game.refused("table roll hydra", code="loop")
    add(game, "vine", "leaf, {1d2-1 x vine}")
    assert game("table roll vine --dice 1,2,1,1")["text"] == "leaf, leaf, nothing"
