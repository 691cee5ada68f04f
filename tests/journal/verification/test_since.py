"""`audit --since` a receipt skims what the receipt pins, and says what the whole scan would."""

import pytest
from tarry.journal.record import skimming
from tarry.journal.verification.audit import report

from tests.bench.make_journal import make_journal

LATER = (
    "parley --mod 12 --dice 2", "undo", "finish", "roll d20+13", "track gold +90000",
    "note --amend FIRST Mended", "pc set Pip --hp 99",
)  # fmt: skip


@pytest.fixture
def pinned(game, monkeypatch):
    make_journal(game.path, 2_000)
    monkeypatch.setattr(skimming, "RUN_UP", 950)
    scans, whole = [], report._audit
    monkeypatch.setattr(report, "_audit", lambda *given: scans.append(given[-1]) or whole(*given))
    return game("receipt")["receipt"], scans


def test_it_says_what_the_whole_scan_does(game, pinned, monkeypatch):
    receipt, scans = pinned
    first = next(one["n"] for one in game("log --all")["events"] if one["type"] == "note_written")
    game.play(*(line.replace("FIRST", str(first)) for line in LATER))
    game.sql("DELETE FROM snapshots")
    game.sql("UPDATE steps SET last_n = 1")
    skimmed = game(f"audit --since {receipt}")
    assert len(scans) == 1 and scans[0] and len(skimmed["irregularities"]) >= 4
    monkeypatch.setattr(skimming, "RUN_UP", 10**6)
    assert skimmed == game(f"audit --since {receipt}")


def test_a_sessions_html_has_the_findings_of_the_whole_scan(game, pinned, monkeypatch):
    game.play("session Last", *(line for line in LATER if "FIRST" not in line))
    line = f"export --format html --session {game('session')['sessions'][-1]['number']}"
    skims, skim = [], skimming.Skim
    monkeypatch.setattr(skimming, "Skim", lambda *given: skims.append(given) or skim(*given))
    skimmed = game.text(line)
    assert len(skims) == 1 and "to ask about" in skimmed
    monkeypatch.setattr(skimming, "RUN_UP", 10**6)
    assert skimmed == game.text(line)


def test_an_old_row_that_was_altered_or_a_new_one_that_was_forged_is_caught(game, pinned):
    receipt, _ = pinned
    game("roll 1d6+1 Late --dice 2")
    whole = game.path.read_bytes()
    for where, old, new, rechained in (
        ("n = (SELECT min(n) FROM stored_events WHERE topic = 'move_chosen')", '"at"', ' "at"', 0),
        ("n = (SELECT min(n) FROM stored_events WHERE topic = 'note_written')", "e", "e\u200b", 1),
        ("instr(state, 'Late')", '"total":3', '"total":7', 1),
    ):
        game.path.write_bytes(whole)
        game.sql(f"UPDATE stored_events SET state = replace(state, '{old}', '{new}') WHERE {where}")
        if rechained:
            game.rechain()
        status, screen, _ = game.run(f"audit --summary --since {receipt}")
        assert status == 1 and "does not verify" in screen, where
