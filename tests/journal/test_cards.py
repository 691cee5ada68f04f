"""Paragraphs, other names and secrets on cards."""

import pytest
from tarry.journal.service import Game
from tarry.journal.service.look import looking

from tests.support.devices import merge
from tests.support.seats import all_that_players_get

KINDS = ("npc", "place", "thread")


@pytest.mark.parametrize("kind", KINDS)
def test_a_paragraph_is_added_and_text_that_replaces_text_says_so(game, kind):
    game(f"{kind} Marrow Old.")
    assert game(f"{kind} Marrow --add Limps.")["card"]["text"] == "Old.\n\nLimps."
    assert "That replaces: Old. Limps." in game.text(f"{kind} Marrow Young.")


def test_paragraphs_added_on_two_copies_both_stand(game, new_game):
    game("npc Marrow Old.")
    (copy := new_game())("import", game.path)
    game("npc Marrow --add Limps.")
    copy("npc Marrow --add Sings.")
    merge(game, copy)
    assert game("show Marrow")["card"]["text"] == "Old.\n\nLimps.\n\nSings."


@pytest.mark.parametrize("name", ["Orrin", "Smith"])
def test_a_first_word_or_an_alias_finds_the_card_and_its_mentions(game, name):
    game.play("npc 'Orrin Thale' --alias Smith", "npc Zed", f"note '{name} waves.'")
    assert game("resume")["cards"][0]["name"] == "Orrin Thale"
    assert game(f"npc {name} --tag ally")["card"]["name"] == "Orrin Thale"
    assert f"Note: {name} waves." in [one["text"] for one in game(f"show {name}")["mentions"]]
    game("export --format obsidian -o vault")
    page = game.path.with_name("vault") / "Sessions" / "Session 1.md"
    assert f"[[Orrin Thale|{name}]] waves" in page.read_text(encoding="utf-8")


def test_a_first_word_that_two_share_finds_neither(game):
    game.play("npc 'Orrin Thale'", "pc add 'Orrin Vex' --hp 5", "note 'Orrin waves.'")
    assert "waves" not in str(game("show 'Orrin Thale'")["mentions"])
    game.refused("show Orrin", code="ambiguous")


def test_a_title_is_no_first_word_and_an_alias_is_nobody_elses_name(game):
    game.play("npc 'Captain Reed'", "npc Marrow")
    assert game("npc Captain Another")["card"]["name"] == "Captain"
    game.refused("npc Marrow --alias captain", code="name_taken")


def test_the_name_after_a_title_finds_the_card_and_its_mentions(game):
    game.play("npc 'Captain Rusk'", "npc 'Lord Vane'", "npc 'Lady Vane'", "place 'The Drowned'")
    game("note 'Rusk waves Vane past a drowned rat.'")
    assert game("npc Rusk --add Limps.")["card"]["name"] == "Captain Rusk"
    assert "waves" in str(game("show Rusk")["mentions"])
    for name in ("Lord Vane", "The Drowned"):
        assert "waves" not in str(game("show", name)["mentions"])


@pytest.mark.parametrize("option", ["--add", "--secret"])
def test_what_is_added_to_a_surname_goes_on_that_persons_card(game, option):
    game("npc 'Edda Voss' Spy. --hidden")
    assert game(f"npc Voss {option} Basilisk")["card"]["name"] == "Edda Voss"
    got = all_that_players_get(game)
    assert "Voss" not in got and "Basilisk" not in got


@pytest.mark.parametrize(("answer", "name"), [("", "Edda Voss"), ("n", "Voss")])
def test_a_person_is_asked_before_a_hidden_surname_is_public(game, monkeypatch, answer, name):
    game("npc 'Edda Voss' --hidden")
    monkeypatch.setattr("tarry.cli.terminal.Terminal.has_person", True)
    monkeypatch.setattr("tarry.cli.output.ask", lambda question: answer)
    game.text("npc Voss --tag spy")
    card = game("show", name)["card"]
    assert (card["name"], card["tags"], card["hidden"]) == (name, ["spy"], name != "Voss")


@pytest.mark.parametrize("kind", KINDS)
def test_a_card_that_the_players_know_can_have_a_secret(game, kind):
    game.play(f"{kind} Marrow Ferryman. --secret Basilisk", f"{kind} Marrow --secret Traitor.")
    card = game("show Marrow")["card"]
    assert (card["secret"], card["hidden"]) == ("Traitor.", False)
    got = all_that_players_get(game)
    assert "Ferryman" in got and "Traitor" not in got and "Basilisk" not in got
    assert "Traitor." in game.text("reveal Marrow --post")
    card = game("--seat players show Marrow")["card"]
    assert (card["text"], card["secret"]) == ("Ferryman.\n\nTraitor.", None)
    assert "Basilisk" not in all_that_players_get(game) and game("verify")["ok"]
    game("undo")
    assert game("show Marrow")["card"]["secret"] == "Traitor."


def test_a_hidden_card_is_revealed_before_its_secret(game):
    game.play("npc Spy Cook. --hidden --secret Traitor.", "reveal Spy")
    assert game("--seat players show Spy")["card"]["text"] == "Cook."
    assert game("reveal Spy") and "Traitor" in game.text("--seat players show Spy")


def test_all_of_it_works_at_the_prompt(game, write):
    lines = ["/npc Marrow Old --secret Spy", "Oops", "Rain", "/undo 3", "/redo", "/scene Mil"]
    write(
        game, *(f"{line}\r" for line in (*lines, "/scene Mill --amend 1", "/npc Marrow --add Wet"))
    )
    story = game.text("export --story")
    assert story.index("Oops") < story.index("Rain") < story.index("Mill") < story.index("Wet")


def test_a_tag_that_names_a_hidden_card_by_its_alias_keeps_the_note_hidden(game):
    game.play("npc Vizier --alias Snake --hidden", "clock Doom 0/6 --hidden")
    game("note --tags 'Dawn comes. [N:Snake|murderer] [Clock:Doom +1]'")
    assert "murderer" not in game.text("--seat players log --all")


def test_a_rolled_card_cannot_take_anothers_alias(game):
    game("npc Robert --alias Rob")
    game.refused("npc Rob --roll", code="name_taken")


def test_a_card_is_revealed_by_a_name_that_is_a_number_or_that_a_clock_has_too(game):
    game.play("npc 47 --hidden", "npc Spy --hidden", "clock Spy 1/4 --hidden", "reveal 47")
    game("reveal Spy --kind clock")
    assert [card["name"] for card in game("--seat players npc")["cards"]] == ["47"]
    assert [clock["name"] for clock in game("--seat players clock")["clocks"]] == ["Spy"]


@pytest.mark.parametrize("tag", ["[Clock:Doom 3/6]", "[N:Spy|caught]"])
def test_a_log_that_would_change_a_secret_is_refused_by_its_line(game, tmp_path, tag):
    game.play("clock Doom 0/6 --hidden", "npc Spy --hidden")
    (tmp_path / "log.md").write_text(f"@ Open it\n=> It opens. {tag}\n")
    assert f"Line 2: {tag}" in game.refused("import log.md", code="not_hidden")


def test_the_players_latest_cards_are_in_the_order_of_what_they_saw(game):
    game.play("npc Spy --hidden", "npc Ann --secret Thief", "npc Bo", "npc Cy --hidden", "npc Di")
    game.play("reveal Spy", "place Weir", "npc Ann --secret Liar")
    with looking(Game(game.path, seat="players")) as look:
        latest = [look.cards("npc", most) for most in (2, 9)]
    assert [[one.card.name for one in found] for found in latest] == [
        ["Spy", "Di"], ["Spy", "Di", "Bo", "Ann"],
    ]  # fmt: skip
    assert not any(one.secret for one in latest[1])
