import re
import shutil
import stat
import subprocess

import pytest
from tarry.journal.posts.media import GSM

from tests.support.game import BRANN, GOBLINS, ROOT, THRIP, posix, rolls

HOSTILE = "@everyone <@123> `x` [b]bold[/b] <script> *a* _b_ ~c~ ||d||"


@pytest.fixture
def sealed(game):
    game.play(THRIP, f"{GOBLINS} --sealed")
    return game


def secrets(tmp_path):
    return list((tmp_path / "home" / "secrets").iterdir())


def test_thrips_sealed_opening_fits_306_plain_gsm_characters(sealed):
    opening, how_to_check = sealed("post")["messages"]
    assert len(opening) <= 306
    assert set(opening) <= GSM
    state = sealed("resume")
    for part in (state["encounter"]["seal"], state["receipt"], "Slay DC 19", "Parley DC 10"):
        assert part in opening
    assert "check.html" in how_to_check and "\n" not in how_to_check
    assert len(sealed("post")["messages"]) == 1


def test_a_sealed_roll_waits_for_its_post_and_a_new_word(sealed):
    assert "tarry post" in sealed.refused("parley --word oak", code="unposted")
    sealed("post")
    assert "--word" in sealed.refused("parley", code="needs_word")
    for flags in ("--dice 20", "--total 20", "--reroll"):
        assert "sealed" in sealed.refused(f"parley --word oak {flags}", code="sealed")
    sealed("parley --mod -30 --word Oak! --post")
    assert "used before" in sealed.refused("flee --word ' OAK'", code="used_word")


def test_the_result_echoes_the_word_reveals_the_secret_and_carries_the_next_seal(sealed):
    seal = sealed.play("post", "parley --declare --mod -30")["encounter"]["seal"]
    assert seal in sealed("post --again")["messages"][0]
    reply = sealed("next --word Élan --post")
    (roll,), (message,) = rolls(reply), reply["messages"]
    assert (roll["source"], roll["word"]) == ("sealed", "élan")
    assert reply["encounter"]["seal"] != seal
    assert all(part in message for part in ("élan", roll["secret"], reply["encounter"]["seal"]))


@posix
def test_a_sealed_roll_checks_out_in_the_shell_as_the_manual_shows(sealed):
    if not shutil.which("sha256sum"):
        pytest.skip("there is no sha256sum")
    seal = sealed.play("post", "resume")["encounter"]["seal"]
    (roll,) = rolls(sealed("flee --word ember"))
    manual = (ROOT / "docs" / "sealed-dice.md").read_text(encoding="utf-8")
    script = re.search(r"```sh\nsecret=.*?\n(.*?)```", manual, re.S)[1]
    shell = f"secret={roll['secret']} word=ember k=1 sides=20\n{script}"
    done = subprocess.run(["sh", "-c", shell], capture_output=True, text=True, check=True)
    assert done.stdout.split() == [seal, str(roll["faces"][0])]


@posix
def test_an_unrevealed_secret_is_its_owners_alone_and_in_no_journal(sealed, tmp_path):
    (path,) = secrets(tmp_path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    sealed("post")
    assert path.read_bytes() not in sealed.bytes()
    assert path.read_text() not in sealed.text("export --format jsonl")


def test_a_lost_secret_goes_on_the_record_and_play_goes_on(sealed, tmp_path):
    sealed("post")
    secrets(tmp_path)[0].unlink()
    reply = sealed("flee --word oak --post")
    assert (rolls(reply)[0]["source"], reply["encounter"]["seal"]) == ("random", None)
    assert "is lost" in reply["messages"][0]
    assert sealed("audit")["findings"]["lost"]["count"] == 1
    assert "lost_seal" in [one["kind"] for one in sealed("audit")["irregularities"]]


@pytest.mark.parametrize("system", ["battle", "skirmish"])
def test_sealed_dice_in_the_other_systems(game, system):
    reply = game.play(BRANN, f"{system} start X --foe '1d2+2 Imps: AC 7, HD 1' --sealed --post")
    assert all(roll["fact"]["origin"]["unsealed"] for roll in rolls(reply))
    first = rolls(game("next --word first --post"))
    assert {(roll["source"], roll["word"]) for roll in first} == {("sealed", "first")}
    again = rolls(game.play("undo --post", "finish --word second"))
    assert [(roll["source"], roll["faces"]) for roll in again[: len(first)]] == [
        ("reused", roll["faces"]) for roll in first
    ]
    assert {(roll["source"], roll["word"]) for roll in again[len(first) :]} == {
        ("sealed", "second")
    }
    assert set(game("audit")["sources"]) == {"random", "sealed", "reused"}
    assert game("verify")["ok"]


@pytest.mark.parametrize(
    ("old", "new"), [('"word":"oak"', '"word":"oaken"'), ('"secret":"', '"secret":"0')]
)
def test_a_forged_sealed_roll_is_caught(sealed, old, new):
    sealed.play("post", "flee --advantage --word oak")
    sealed.alter("roll_made", old, new)
    sealed.rechain()
    assert sealed.problems()[0]["check"] == "rules"


def test_a_post_has_what_is_new_and_is_no_step(goblins):
    receipt = goblins("receipt")
    goblins("post --for discord")
    assert goblins("receipt") == receipt
    goblins.play("note 'They *snarl*'", "parley --dice 2")
    (message,) = goblins("post")["messages"]
    assert "They *snarl*" in message
    assert "Two angry goblins" not in message
    assert goblins.text("post --again") == message + "\n"
    assert "Undone: Thrip rolls for Parley" in goblins.text("undo --post")


@pytest.mark.parametrize(
    ("medium", "live"),
    [
        ("discord", r"@\w|(?<!\\)[`*_~|\[<]"),
        ("whatsapp", r"@\w|[`*_~]"),
        ("bbcode", r"@\w|\[|<\w"),
    ],
)
def test_mentions_and_markup_in_users_text_are_inert(game, medium, live):
    game("pc add --hp 5", HOSTILE)
    game("start --flee 9 --foe rat", HOSTILE)
    game("note", HOSTILE.replace("*", "\\*").replace("_", "\\_"))
    assert not re.search(live, game.text("post --for", medium))


def test_a_long_post_splits_between_lines_at_the_limit(goblins):
    goblins.play(*[f"note 'Line {n} {'word ' * 30}'" for n in range(30)], f"note {'long~' * 900}")
    messages = goblins("post --for discord")["messages"]
    assert max(map(len, messages)) <= 2000
    lines = "\n".join(messages).splitlines()
    assert sum(line.startswith("Line") and line.count("word") == 30 for line in lines) == 30
    assert "".join(lines).count("\\~") == 900


def test_the_gms_preparation_stays_out_of_a_post(goblins):
    goblins("bestiary add 'Ogre Chief: AC 4, HD 5'")
    assert "Chief" not in goblins.text("post")


def test_a_face_cannot_be_planted_under_a_borrowed_label(sealed):
    sealed.play("roll d20 Flee --who Thrip --dice 20", "undo", "post")
    assert rolls(sealed("flee --word oak"))[0]["source"] == "sealed"


def test_a_face_cannot_be_carried_into_a_sealed_fight(goblins):
    goblins.play("flee --dice 20", "undo", "undo", f"{GOBLINS} --sealed --post")
    assert rolls(goblins("flee --word oak"))[0]["source"] == "sealed"
    assert goblins("verify")["ok"]


def test_a_word_is_given_to_the_roll_and_not_to_the_declaration(sealed):
    assert "tarry next" in sealed.refused("flee --declare --word oak", status=2, code="usage")


def test_a_new_seal_is_not_said_to_be_lost(game):
    game(THRIP)
    started = game("start X --foe ogre --sealed")
    game("post")
    assert started["warnings"] == game("parley --word oak")["warnings"] == []
