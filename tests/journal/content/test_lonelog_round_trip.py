"""A story that is exported as Lonelog, and imported into a new journal."""

import shlex
from cProfile import Profile
from pathlib import Path
from pstats import Stats

import pytest

from tests.support.game import AWKWARD, GOBLINS, THRIP

ODD = [AWKWARD, "A|B [N:C] *d* _e_ `f` <g> @h => i \\ #j ==k==", "Cell 9", "Doom: 2/6", "End"]
STORIES = {
    "fights inside scenes": [
        THRIP, "session 'Low water'", "note Rain.", "scene 'The ferry'", GOBLINS, "flee --dice 20",
        "npc Marrow --tag wary", "session", "note Later.", "session Third", "scene 'The ferry'",
    ],
    "no scenes": ["npc Marrow", "note Rain."],

    "awkward names": [
        f"{command} {shlex.quote(name)} {more}"
        for name in ODD
        for command, more in (
            ("session", ""), ("scene", ""), ("clock", "1/4"), ("place", shlex.quote(name)),
            ("npc", f"--tag {shlex.quote(name)}"), ("thread", ""),
        )
    ],
    "tags that look like changes": [
        "scene Inn", "npc Hag --tag 'HP 4' --tag 'HP 8' --tag 'owes: 5, or 6' --tag=-1 --tag +2",
        "npc Hag --tag a→b --tag 1985 --untag 'HP 4'", "thread Mirror --tag done",
    ],
    "renames and card text": [
        "scene Inn", "npc Stranger 'Tall (very); wet.' --tag wary", "npc Stranger --name Marrow",
        "npc Stranger 'was here first'", "npc Marrow Ferryman. --name MARROW --tag ally",
    ],
    "closed cards": [
        "scene Inn", "npc Hag", "npc Hag --close", "place Weir", "place Weir --close",
        "place Weir --reopen", "thread Mirror", "thread Mirror --close",
    ],
    "notes that look like notation": [
        "scene Inn", "note 'S2 The loft'", "note 'Session 4'", "note '## Session 5'",
        "note '[N:Nobody]'", "note '```'", "note --tags '[N:Hag|old] [Timer:Dawn 3]'",
    ],
    "undone steps": ["scene Inn", "npc Hag", "undo", "scene Loft", "undo", "clock Doom 1/4"],
    "a dropped clock": ["scene Inn", "clock Doom 1/4", "clock Tide 2/8", "clock Doom --drop"],
    "text of several lines": ["scene Inn", "npc Hag 'Old.\n\nVery old.'"],
    "threads with tags": [
        "scene Inn", "thread Mirror --tag late", "thread Mirror --close",
        "thread Mirror --tag Open", "thread Mirror Found.", "thread Bell --tag Closed",
        "npc Hag --tag Closed --tag 'a>b'",
    ],
    "names that look like counts": [
        "scene Inn", "npc Rats×6", "npc 'Rats x6'", "npc Rats×6 --tag wet",
        *(f"gear {shlex.quote(name)} 3" for name in (
            "Arrow +2", "Mark-4", "Nail×2", "Boltx2", "Slot 1", "Oil, lamp", "A|B", "-Rope",
        )),
    ],
    "text that is cleared": ["scene Inn", "npc Hag Old.", "npc Hag ''"],
    "an arrow in a name": ["scene 'Inn -> mill'", "npc 'A->B' 'c -> d' --tag 'e->f'"],
}  # fmt: skip


def story(game):
    sessions = [(one["title"], one["started"][:10]) for one in game("session")["sessions"]]
    cards = [game(kind)["cards"] for kind in ("npc", "place", "thread")]
    return sessions, game("scene")["scenes"], cards, game("clock")["clocks"], game("resume")["gear"]


@pytest.mark.parametrize("name", STORIES)
def test_an_exported_story_is_imported_as_it_was(game, new_game, name):
    game.play(*STORIES[name], "export --all --format lonelog -o story.md")
    again = new_game()
    reply = again("import story.md")
    assert story(again) == story(game)
    assert [said for said in reply["left_out"] if "stays as text" in said] == []
    assert not any(again("import story.md")["added"].values())


def test_a_journal_with_no_scenes_comes_back_with_one_for_each_fight(game, new_game):
    game.play(THRIP, GOBLINS, "export --all --format lonelog -o story.md")
    (again := new_game())("import story.md")
    assert again("scene")["scenes"] == [{"number": 1, "title": "Two angry goblins"}]


def test_a_story_outlasts_being_exported_and_imported_again_and_again(game, new_game):
    Path("log.md").write_text(
        "S1 *Inn*\n[N:Hag|mood:wary,sly] (note: no card text)\n[Inv:Pack 1|Oil×5]\n\n"
        "[Inv:Oil-1] [Track:Vow|Progress 2/10]\n[Track:Vow+1]",
        encoding="utf-8",
    )
    game.play("import log.md", "npc Marrow Ferryman. --tag 'a, b'", "clock Vow +1")
    copy = game
    for _ in range(3):
        copy("export --all --format lonelog --force -o story.md")
        (copy := new_game())("import story.md")
        assert story(copy) == story(game)


def calls_made(game, *words):
    with Profile() as profile:
        game(*words)
    return Stats(profile).total_calls


def test_the_work_of_importing_and_exporting_grows_as_the_log_does(new_game):
    def work(lines):
        game, line = new_game(), "=> [N:Eel {0}|wet] [Inv:Slot {0}|Nail×2] [Clock:Tide {0} 1/4]\n"
        text = "".join(map(line.format, range(lines)))
        Path("log.md").write_text(f"S1\n{text}", encoding="utf-8")
        return [
            calls_made(game, "import log.md"),
            calls_made(game, "note --tags", text.replace("wet", "dry")),
            calls_made(game, "export --all --format lonelog --keep-markup"),
        ]

    work(1)  # which loads the modules
    assert all(large < 5 * small for small, large in zip(work(50), work(200), strict=True))
