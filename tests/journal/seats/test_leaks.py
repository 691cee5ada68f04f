"""Ways in which a GM could send the players a secret. "Basilisk" is always the secret."""

from pathlib import Path

import pytest

import tarry
from tests.support.seats import MEDIA, READABLE, all_that_players_get

SKIRMISH = "skirmish start Den --party --foe '2 goblins'"
TAKEN_BACK = {
    "a note": ("note Basilisk", "undo"),
    "a reveal": ("npc Spy Basilisk --hidden", "reveal Spy", "undo"),
    "a begin": ("start Basilisk --pc Ann --foe basilisk --later", "begin Basilisk", "undo"),
    "a roll's label": ("roll d20 Basilisk", "undo"),
    "a wound's reason": ("hurt Ann 3 --why Basilisk", "undo"),
    "a move's words": ("start X --pc Ann --foe ogre", "flee --say Basilisk --dice 2", "undo"),
    "a question": ("ask Basilisk?", "undo"),
    "a draft": ("note Basilisk", "note --amend 6 Lizard"),
}
KEPT_BACK = {
    "the bestiary": ("bestiary add 'Imp of Basilisk: AC 6, HD 1'",),
    "foes' orders": (SKIRMISH, "skirmish order Goblins --attack Bo --say Basilisk"),
    "a hidden card": ("npc Basilisk --hidden",),
    "a hidden clock": ("clock Basilisk 1/4 --hidden",),
    "a whisper": ("note Basilisk --to Bea",),
    "a rewritten card": ("npc Spy Basilisk --hidden", "npc Spy 'A cook'", "reveal Spy"),
}


@pytest.mark.parametrize("case", [*TAKEN_BACK, *KEPT_BACK])
def test_the_players_get_none_of_it(table, case):
    table.play(*(TAKEN_BACK | KEPT_BACK)[case], "note Onwards")
    got = all_that_players_get(table, "Ann") + table.text("export --all --no-undone --format html")
    assert "Onwards" in got and "basilisk" not in got.lower()


def test_a_table_is_not_in_a_players_copy(table):
    Path("rows.txt").write_text("Basilisk\nSun\n")
    table("table add sky rows.txt")
    assert "Basilisk" not in all_that_players_get(table)


@pytest.mark.parametrize("name", READABLE[:4])
def test_undone_words_are_exported_when_they_are_asked_for(table, name):
    table.play(*TAKEN_BACK["a note"])
    for flag in ("--undone", "--with-hidden"):
        assert "Basilisk" in table.text(f"export --all --format {name} {flag}")


def test_undone_dice_stay_in_an_export(table):
    table.play("roll d20 Basilisk --dice 13", "undo")
    assert "13" in table.text("export --all")


def test_the_holders_jsonl_says_when_it_has_words_that_were_taken_back(table):
    assert table.run("export --format jsonl")[2] == ""
    table.play(*TAKEN_BACK["a note"])
    _, out, err = table.run("export --format jsonl")
    assert "Basilisk" in out and "--seat" in err


@pytest.mark.parametrize("line", ["npc --post", "clock --post", "begin --post", "npc --for sms"])
def test_a_list_that_is_to_be_posted_has_nothing_hidden(table, line):
    table.play("npc Basilisk --hidden", "clock Basilisk 1/4 --hidden")
    table("start Basilisk --foe wolf --later")
    assert "Basilisk" not in table.text(line)


def test_the_recap_marks_what_is_hidden_when_it_is_asked_for(table):
    table("npc Basilisk --hidden")
    assert "Basilisk (hidden)" in table.text("recap --with-hidden")


@pytest.mark.parametrize("flag", ["—hidden", "–Hidden"])
def test_a_phones_dash_is_still_the_flag(table, flag):
    assert table("note Basilisk", flag)["events"][0]["hidden"]


def test_at_the_prompt_a_line_that_ends_in_the_flag_is_asked_about(table, write, monkeypatch):
    monkeypatch.setattr("tarry.cli.output.ask", lambda question: "")
    write(table, "Basilisk --hidden\r")
    note = table("log --last 1")["events"][0]
    assert (note["fact"]["text"], note["hidden"]) == ("Basilisk", True)


@pytest.mark.parametrize("slip", ["-hidden", "-hiden"])
def test_a_swallowed_flag_is_refused(table, slip):
    assert "--hidden" in table.refused("note Basilisk", slip, code="ambiguous")


def test_text_from_a_program_is_just_text(table):
    (note,) = tarry.open(table.path).step("note", "It is --hidden")["events"]
    assert (note["fact"]["text"], note["hidden"]) == ("It is --hidden", False)


def test_a_note_during_one_players_fight_says_who_will_read_it(table):
    table("start Toll --pc Ann --foe ogre")
    assert "to the player of Ann" in " ".join(table.text("note Rain").split())
    assert table("note Rain --outside")["events"][0]["encounter"] is None
    assert table("--seat Bea note Rain")["events"][0]["encounter"] is None


@pytest.mark.parametrize("medium", MEDIA)
def test_a_tag_for_a_hidden_clock_hides_only_the_tick(table, medium):
    table.play("clock Basilisk 1/4 --hidden", "note --tags 'The bell tolls. [Clock:Basilisk 2/4]'")
    post = table.text(f"post --for {medium}")
    assert "The bell tolls." in post and "Basilisk" not in post
    assert table("clock")["clocks"][0]["filled"] == 2


class TestABotOnTheApi:
    @pytest.fixture
    def ann(self, table):
        return tarry.open(table.path, seat="Ann")

    def test_a_players_undo_passes_over_a_hidden_note(self, table, ann):
        ann.step("note", "Mine")
        table("note Basilisk --hidden")
        ann.step("undo")
        standing = [e["text"] for e in table("log --all")["events"] if not e["undone"]]
        assert "Basilisk" in str(standing) and "Mine" not in str(standing)

    def test_no_answer_has_a_secret(self, table, ann):
        table.play("npc Basilisk 'At the mill' --hidden", "place Mill", "note Mill --hidden")
        answers = [ann.situation(), ann.step("search", "mill"), ann.step("show", "Mill")]
        answers += [ann.step("recap"), ann.history(everything=True), ann.changes()]
        assert "Basilisk" not in str(answers) and "'hidden': True" not in str(answers)

    def test_foes_orders_are_marked_hidden_for_the_gm(self, table):
        table(SKIRMISH)
        assert table("skirmish order Goblins --attack Bo")["events"][0]["hidden"]

    def test_a_refusal_suggests_no_hidden_name(self, table, ann):
        table("npc Vesna --hidden")
        with pytest.raises(tarry.Refusal) as refused:
            ann.step("show", "Vesma")
        assert "Vesna" not in refused.value.message + refused.value.hint

    def test_only_a_change_to_their_own_fight_makes_a_player_stale(self, table, ann):
        receipt = table("start Toll --pc Ann --foe ogre --flee 30 --parley 30")["receipt"]
        table.play("note Basilisk --hidden", "--seat Bea note Hm", "start Far --pc Bo --foe wolf")
        ann.step("flee", expect=receipt)
        with pytest.raises(tarry.Refusal) as refused:
            ann.step("parley", expect=receipt)
        assert refused.value.code == "stale"
