"""`tarry play`, driven through its prompts. The start of a label chooses it."""

import pytest

FIRST_CHARACTER = ["Brann", "fighter", "9", "90", "Plate", "", "", "", "", ""]


@pytest.fixture
def play(monkeypatch):
    def play(game, *answers, flags="", leaving=EOFError):
        waiting = list(answers)

        def answer(question):
            if not waiting:
                raise leaving
            print(question + waiting[0])
            return waiting.pop(0)

        monkeypatch.setattr("builtins.input", answer)
        screen = game.text(f"play {flags}")
        assert waiting == []
        return screen

    return play


def test_from_an_empty_journal_through_a_fight_in_each_system(game, play):
    screen = play(
        game,
        *FIRST_CHARACTER,
        *("start", "two", "a kobold", "", "", "parley", "Shoo", "2", "slay, strong", "", "15"),
        *(
            "start",
            "battle",
            "4 orks",
            "4 orcs",
            "",
            "The ford",
            "the party",
            "nobody",
            "battle",
            "1",
            "1",
        ),
        *("share", "go on", "1", "1", "nobody", "captured", "1 2", "killed", "all"),
        *("start", "skirmish", "ogre", "", "", "round", "cast a damaging", "4", "go on"),
        *("1", "1", "1", "1", "count", "quit"),
        flags="--own-dice",
    )
    assert "Type a number" not in screen
    assert "$ tarry skirmish round --spell Brann=Ogre:4" in screen
    fights = game("list")["encounters"]
    assert [(one["system"], one["winner"], one["ended"]) for one in fights] == [
        (system, "party", True) for system in ("moves", "battle", "skirmish")
    ]


def test_notes_the_oracle_rests_undo_and_a_fate(goblins, play):
    play(goblins, "note", "-5 torches", "oracle", "Is it dark?", "likely", "surrender", "captured")
    play(goblins, "free", "rest", "long", "undo", "more", "sheet", "quit")
    kinds = [event["type"] for event in goblins("log")["events"] if not event["undone"]]
    assert {"note_written", "oracle_answered", "fate_resolved", "step_undone"} <= set(kinds)
    assert "rest_taken" not in kinds


def test_a_wrong_answer_is_asked_again_and_an_unknown_foe_gets_dcs(game, play):
    answers = ("99", "start", "two", "a grue", "", "", "y", "x", "12", "0", "", "0")
    screen = play(game, *FIRST_CHARACTER, *answers)
    assert "Type a number from 1 to" in screen
    assert [option["dc"] for option in game("resume")["options"]] == [12, 15, None]


@pytest.mark.parametrize("leaving", [EOFError, KeyboardInterrupt])
def test_leaving_at_any_prompt_loses_nothing_that_was_confirmed(new_game, play, leaving):
    answers = [*FIRST_CHARACTER, "start", "two", "ogre", "", "", "flee", "Bye", "21", "2"]
    for stop in range(len(answers) + 1):
        game = new_game()
        assert "is saved" in play(game, *answers[:stop], flags="--own-dice", leaving=leaving)
        assert game("verify" if stop >= 10 else "list").get("steps", 0) == sum(
            stop >= n for n in (10, 15, 19)
        )


def test_a_viewer_is_offered_only_what_they_may_do(game, play):
    game.play("pc add Bo --hp 5", "seat Vic --role viewer")
    screen = play(game, "more", "back", flags="--seat Vic")
    assert "Sheet" in screen
    assert not {"Note", "Oracle", "Undo", "Roll", "Heal", "Event"} & set(screen.split())
