import json
import shutil
import subprocess
import sys
from functools import cache
from itertools import takewhile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tarry.journal.application import reading
from tarry.journal.domain.entry import Damaged
from tarry.journal.domain.events import BY_TOPIC
from tarry.journal.record.scan import Scan
from tarry.journal.store import entries
from tarry.journal.store.chain import Row
from tarry.journal.store.entries import LONG_READ, read_entry, reader_for

from tests.support.game import GOBLINS, THRIP
from tests.support.mutations import spoil_text, spoil_value

FIXTURES = Path(__file__).parents[2] / "fixtures"
WHOLE = ("verify", "audit", "export --all", "export --all --format html --with-hidden")


@cache
def rows():
    files = sorted(FIXTURES.glob("*/journal.jsonl"))
    lines = [json.loads(line) for file in files for line in file.read_text().splitlines()[1:]]
    return [Row(*map(line.get, Row._fields)) for line in lines]


def outcome(read, row):
    """As text, in which 1, 1.0 and True differ, and so do a word and an enum's member."""
    try:
        return repr(read(row))
    except Damaged as fault:
        return fault.message


def test_the_bulk_reader_reads_every_kind_of_event_by_itself(monkeypatch):
    expected = [outcome(read_entry, row) for row in rows()]
    monkeypatch.delattr(entries, "_parts")
    assert {row.type for row in rows()} >= set(takewhile("log_imported".__ne__, BY_TOPIC))
    assert list(map(repr, map(reader_for(LONG_READ + 1), rows()))) == expected


@settings(max_examples=40)
@given(st.randoms(use_true_random=True))
def test_the_bulk_reader_makes_of_a_spoiled_event_just_what_the_codec_does(luck):
    in_bulk = reader_for(LONG_READ + 1)
    for row in luck.sample(rows(), 100):
        spoil_value(state := json.loads(row.state), luck)
        texts = json.dumps(state, separators=(",", ":")), spoil_text(row.state, ["{}"], luck)
        other = luck.choice(rows())
        spoiled = [row._replace(state=text) for text in texts]
        for one in (*spoiled, row._replace(type=other.type), row._replace(stream=other.stream)):
            assert outcome(in_bulk, one) == outcome(read_entry, one)


@pytest.mark.parametrize("batch", [1, 3, 1_000])
def test_how_a_journal_is_read_changes_nothing_that_is_said_of_it(game, monkeypatch, batch):
    shutil.copy(FIXTURES / "format-2" / "journal.tarry", game.path)
    expected = [game(line) for line in WHOLE]
    monkeypatch.setattr(entries, "LONG_READ", 0)
    monkeypatch.setattr("tarry.journal.record.scan._BATCH", batch)
    assert [game(line) for line in WHOLE] == expected


@pytest.mark.parametrize("batch", [1, 2, 1_000])
def test_the_first_fault_is_named_though_a_later_one_was_read_ahead(game, monkeypatch, batch):
    monkeypatch.setattr("tarry.journal.record.scan._BATCH", batch)
    game.play(THRIP, GOBLINS, "slay --power strong --dice 17", "note Later", "note Last")
    forged = game.alter("damage_applied", '"after":13', '"after":14')
    game.rechain()
    game.alter("note_written", "Last", "Least")
    assert [(p["n"], p["check"]) for p in game.problems()] == [(forged, "rules")]


def test_a_past_that_is_replaced_between_two_readings_is_noticed(goblins):
    with reading(goblins.path) as journal:
        scan = Scan(journal)
        last = list(scan.rows())[-1].n
        goblins.alter("dcs_declared", '"dc":19', '"dc":9')
        goblins.rechain()
        list(scan.rows())
        assert [fault.n for fault in scan.damage.faults] == [last]


def test_no_everyday_command_loads_the_bulk_reader(goblins):
    script = (
        "import sys\nfrom tarry.cli.main import main\n"
        "for line in ['note x', 'parley', 'resume', 'recap', 'log', 'search x', 'post', 'undo']:\n"
        "    assert main(['-j', sys.argv[1], *line.split()]) == 0\n"
        "sys.exit('msgspec' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, goblins.path], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
