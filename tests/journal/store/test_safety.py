import json
import os
import shlex
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta
from itertools import cycle
from pathlib import Path, PureWindowsPath
from random import Random
from tempfile import TemporaryDirectory

import pytest
from tarry.cli.main import main
from tarry.journal import clock
from tarry.journal.application import Tarry, writing
from tarry.journal.domain.entry import Entry
from tarry.journal.store.file import sqlite_uri
from tarry.journal.store.rows import FORMAT
from tarry.rules import REVISION
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import Note

from tests.support.game import BRANN, GOBLINS, TARRY, THRIP, Game, posix, rolls
from tests.support.killer import Aim, Killer, evening, hidden_facts, start

COMMANDS = ("resume", "note x", "verify", "export --all", "audit")


def at_once(game, lines):
    processes = [start(game, line) for line in lines]
    done = [process.communicate() for process in processes]
    assert [err for _, err in done] == [""] * len(lines)
    return [json.loads(out) for out, _ in done]


@posix
def test_a_kill_loses_no_acknowledged_step_and_leaves_none_half_there(tmp_path):
    killer, aims = Killer(Random(1)), cycle([Aim.TRANSACTION, Aim.TRANSACTION, Aim.COMMIT])
    for turn in evening(tmp_path):
        killer.play(turn, next(aims))
    assert killer.inside.total() > 0


def test_eight_processes_create_and_write_one_journal(game):
    replies = at_once(game, [f"note number {n}" for n in range(8)])
    assert sorted(reply["events"][0]["step"] for reply in replies) == list(range(1, 9))
    assert len(game("search number")["hits"]) == game("verify")["events"] == 8


def test_eight_writers_of_every_kind_each_land_once(game, new_game):
    game.play(BRANN, "npc Spy --hidden", "clock Ritual 0/6", "skirmish start X --foe troll")
    laptop = new_game()
    shutil.copy(game.path, laptop.path)
    game("note Here")
    there = laptop("note --hidden There")
    lines = (
        "scene Mill", "clock Ritual +1", "clock Ritual +2", "note --tags [N:Hag|old]",
        "note --hidden Plot", "reveal Spy", "skirmish order Brann --withdraw",
        f"import --merge {shlex.quote(str(laptop.path))}",
    )  # fmt: skip
    receipts = {reply["receipt"] for reply in at_once(game, lines)}
    assert len(receipts) == 8
    verdict = game("verify", *(f"--receipt={code}" for code in {*receipts, there["receipt"]}))
    assert verdict["steps"] == 5 + 8 + 1  # the merge also brings the laptop's note
    assert game("clock")["clocks"][0]["filled"] == 3
    facts = "".join(hidden_facts(game).values())
    assert [facts.count(word) for word in ("Spy", "There", "Plot")] == [1, 1, 1]


def test_of_two_that_expect_one_receipt_exactly_one_makes_a_step(game):
    receipt = "none"
    for step, line in enumerate(("note One", "scene Mill", "note --hidden Plot", "roll d6"), 1):
        replies = at_once(game, [f"{line} --expect {receipt}"] * 2)
        won, lost = sorted(replies, key=lambda reply: "error" in reply)
        assert lost["error"]["code"] == "stale"
        receipt = won["receipt"]
        assert game("verify --receipt", receipt)["steps"] == step


def test_of_two_racing_for_a_move_one_wins_and_the_other_is_told(goblins):
    replies = at_once(goblins, ["parley", "parley"])
    assert sorted("error" in reply for reply in replies) == [False, True]
    assert len(rolls(goblins("log"))) == 1


def test_a_round_is_not_fought_on_top_of_one_that_the_player_has_not_seen(game, capsys):
    game.play(BRANN, "skirmish start X --foe troll", "next --dice 1,1,1,1,1,1,1,1,1")
    began = clock.now() - timedelta(minutes=1)
    assert main(["-j", str(game.path), "skirmish", "round"], began) == 1
    assert "Another command" in capsys.readouterr().err


def spoil_by_truncating(game):
    game.path.write_bytes(game.bytes()[:-5000])


def spoil_by_a_few_bytes(game):
    game.path.write_bytes(game.bytes()[:-10])


def spoil_with_text(game):
    game.path.write_text("Dear diary\n" * 50)


def spoil_with_another_database(game):
    game.path.unlink()
    with closing(sqlite3.connect(game.path)) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)")


def spoil_with_a_newer_format(game):
    game.sql(f"PRAGMA user_version = {FORMAT + 1}")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(spoil_by_truncating, "truncated"), (spoil_by_a_few_bytes, "truncated"),
     (spoil_with_text, "not a Tarry journal"), (spoil_with_another_database, "another program"),
     (spoil_with_a_newer_format, "newer Tarry")],
)  # fmt: skip
def test_a_wrong_file_is_named_and_left_byte_for_byte(goblins, tmp_path, spoil, cause):
    spoil(goblins)
    code = {"truncated": "truncated", "newer Tarry": "newer"}.get(cause, "not_a_journal")
    for line in COMMANDS:
        assert cause in goblins.refused(line, code=code)
    assert list(tmp_path.iterdir()) == [goblins.path]


def test_an_unknown_event_is_named_and_imports_nothing(goblins):
    goblins.sql("UPDATE stored_events SET topic = 'this:s' WHERE n = 3")
    goblins.rechain()
    for line in ("resume", "note x", "log"):
        assert "unknown kind" in goblins.refused(line, code="unknown_event")
    assert "this" not in sys.modules


@pytest.mark.parametrize(
    ("old", "new"), [('"system":"moves"', '"system":"this"'), ('"hp":15', '"hp":"15"'), ("{", "[")]
)
def test_a_malformed_event_is_named(goblins, old, new):
    goblins.alter("encounter_started", old, new)
    assert "Event 2 is damaged" in goblins.refused("resume", code="damaged")


def test_escapes_in_someone_elses_journal_do_not_reach_the_terminal(goblins):
    goblins.sql(
        "UPDATE stored_events SET state = replace(state, 'Thrip', 'Th\\u001b[2Jrip\\u009b')"
    )
    goblins.sql("UPDATE stored_events SET state = replace(state, 'one foe', '\\ud800\\u001b]0;x')")
    goblins.rechain()
    formats = [f"export --format {name}" for name in ("text", "markdown", "lonelog", "html", "csv")]
    for line in (
        "resume",
        "log",
        "replay",
        "pc list",
        "verify",
        "audit",
        "post",
        "disarm",
        *formats,
    ):
        status, *said = goblins.run(line)
        assert status == (line == "disarm"), (line, said)
        assert ("Thrip" in said[0]) == (line not in ("verify", "disarm", formats[-1]))
        assert not set("".join(said)) & set("\x1b\x9b\ud800")


def test_export_saves_the_whole_encounters_and_names_the_rest(goblins):
    goblins.play("flee --dice 19", GOBLINS.replace("Two angry", "More"), "parley --dice 15")
    goblins.sql("UPDATE stored_events SET state = 'rot' WHERE n = 6")
    status, _, err = goblins.run("export --all -o saved.txt")
    assert status == 1
    assert 'encounter 1 "Two angry goblins"' in err
    assert "More goblins" in Path("saved.txt").read_text()
    assert "Two angry" not in Path("saved.txt").read_text()


@posix
def test_a_full_disk_is_named_and_nothing_changes(goblins):
    import resource

    before = goblins.bytes()

    def no_more_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before), len(before)))

    done = goblins.process(f"note {'x' * 90_000}", preexec_fn=no_more_room)
    assert (done.returncode, "disk is full" in done.stderr) == (1, True)
    assert goblins.bytes() == before
    assert list(goblins.path.parent.glob("*-journal")) == []


@posix
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
def test_a_read_only_file_or_folder_still_reads(goblins, file_mode, folder_mode):
    lines = ("resume", "verify", "export")
    expected = [goblins.text(line).replace(str(goblins.path), "") for line in lines]
    goblins("note warm")
    with TemporaryDirectory() as folder:
        game = Game(Path(shutil.copy(goblins.path, folder)))
        game.sql("UPDATE views SET version = 0")
        game.path.chmod(file_mode)
        game.path.parent.chmod(folder_mode)
        user = os.geteuid()
        os.seteuid(user or 65534)  # permissions do not bind the superuser
        try:
            assert "read-only" in game.refused("note x", code="read_only")
            found = [game.text(line) for line in lines]
        finally:
            os.seteuid(user)
            game.path.parent.chmod(0o700)
    assert [text.splitlines()[0][:20] for text in found] == [
        t.splitlines()[0][:20] for t in expected
    ]


def test_stale_views_are_rebuilt_and_a_read_does_not_write_them(goblins):
    expected = goblins("resume")
    goblins.sql("DROP TABLE encounters")
    before = goblins.bytes()
    assert goblins("resume") == expected
    assert goblins.bytes() == before
    goblins("note x")
    assert goblins.sql("SELECT number FROM encounters") == [(1,)]


def test_the_store_refuses_a_gap_in_versions(goblins):
    with pytest.raises(Refusal, match="not its next"), writing(goblins.path) as journal:
        Tarry(journal.store).save(Entry(5, "campaign", 2, 3, "", REVISION, Note("gap")))


def test_the_environment_of_eventsourcing_changes_nothing(game, tmp_path):
    names = (
        "PERSISTENCE_MODULE",
        "SQLITE_DBNAME",
        "CIPHER_KEY",
        "TZINFO_TOPIC",
        "COMPRESSOR_TOPIC",
    )
    done = game.process(THRIP, env=os.environ | dict.fromkeys(names, "nonsense:here"))
    assert done.returncode == 0
    assert game("pc show Thrip")["hp"] == 15
    assert list(tmp_path.iterdir()) == [game.path]


def test_a_closed_pipe_gives_no_traceback(game):
    game.play(*[f"note {'x' * 90_000}"] * 3)
    process = subprocess.Popen(
        [*TARRY, "-j", game.path, "log"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)
    process.stderr.close()


def test_a_terminal_that_is_not_utf_8_gives_no_traceback(goblins):
    goblins("note 龍")
    done = goblins.process("resume", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "")
    assert "##########" in done.stdout


@pytest.mark.parametrize(
    "name",
    ["a b/é.db", "龍#%20.tarry", pytest.param("what?.tarry", marks=posix),
     pytest.param("./:memory:", marks=posix)],
)  # fmt: skip
def test_an_odd_path_is_a_plain_file(name):
    game = Game(Path(name).absolute())
    game("note here")
    assert game("verify")["events"] == 1


@pytest.mark.parametrize(
    "words",
    [
        ["roll", "1001d6"], ["roll", "d1000001"], ["roll", "1+" * 250 + "1"],
        ["roll", "(" * 21 + "1" + ")" * 21], ["note", "x" * 100_001],
        ["pc", "add", "x" * 201, "--hp", "1"], ["pc", "set", "Brann", "--hd", "101"],
        ["battle", "start", "X", "--foe", "500 orcs"],
        ["skirmish", "start", "X", "--foe", "Titan: AC 1, HD 101"],
        ["start", "x" * 201, "--foe", "orc"],
        ["bestiary", "import", "big"], ["table", "add", "t", "big"],
    ],
    ids=lambda words: " ".join(words)[:30],
)  # fmt: skip
def test_each_limit_is_refused_by_name(game, words):
    game(BRANN)
    with Path("big").open("wb") as file:
        file.truncate(50_000_001)
    assert "over the limit of" in game.refused("", *words, code="limit")


def test_a_journal_last_played_under_newer_rules_is_read_and_not_written(goblins):
    goblins("note later")
    goblins.alter("note_written", f'"rules":{REVISION}', f'"rules":{REVISION + 1}')
    goblins.rechain()
    assert "later" in goblins.text("resume")
    assert "newer Tarry" in goblins.refused("note x", code="newer")


def test_windows_paths_become_uris_that_sqlite_takes():
    uris = [sqlite_uri(PureWindowsPath(path)) for path in (r"C:\a b\j.tarry", r"\\nas\x\j.tarry")]
    assert uris == ["file:///C:/a%20b/j.tarry", "file:////nas/x/j.tarry"]


def test_export_saves_the_encounters_around_a_spoiled_page_of_the_file(game):
    game(THRIP)
    for n in range(12):
        game.play(GOBLINS.replace("Two angry goblins", f"Fight {n}."), "flee --dice 19")
    data = bytearray(game.bytes())
    page = data.index(b'"title":"Fight 5.') // 4096 * 4096
    data[page : page + 4096] = bytes(4096)
    game.path.write_bytes(data)
    status, out, err = game.run("export --all")
    assert (status, "is missing" in err) == (1, True)
    assert ["Fight 0." in out, "Fight 5." in out, "Fight 11." in out] == [True, False, True]
    assert "encounter 6" in err
    assert game.bytes() == data
