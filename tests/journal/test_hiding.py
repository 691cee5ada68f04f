"""Nothing hidden leaves the journal, and what is revealed is what was fixed."""

import json
import random
import re

import pytest

from tests.support.campaigns import PARTY
from tests.support.game import Game

FORMATS = ("text", "markdown", "lonelog", "html", "csv", "jsonl")
MEDIA = ("sms", "discord", "whatsapp", "bbcode")
# Each W is a new marked word, N is the name of something hidden, and # is a hidden event.
HIDING = (
    "note --hidden W", "note --hidden --tags '[N:W|W] [Clock:W 1/4]'", "note --amend # W",
    "roll 2d6 W --hidden", "ask W --hidden", "check W --dc 12 --pc Ann --hidden",
    "npc W W --tag W --hidden", "place W W --hidden", "thread W --hidden", "clock W 1/6 --hidden",
    "npc N W --tag W", "npc N --name W", "npc N --close", "clock N +1 --why W",
    "note --tags 'W [N:N|W]'", "start W --foe 'W: AC 6, HD 1' --later",
    "table roll action --hidden",
)  # fmt: skip
IN_THE_OPEN = (
    "note Rain", "scene Inn", "npc Hag Old", "npc --pick", "clock Tide 1/4", "undo", "undo",
    "start Ogre --pc Ann --foe ogre", "next", "reveal #", "reveal N", "begin N --pc Bo",
)  # fmt: skip
MARKED = re.compile(rb"qz\d{6}", re.I)


def marked(data):
    return {word.lower() for word in MARKED.findall(data if type(data) is bytes else data.encode())}


class Secrets:
    def __init__(self, game, seed):
        self.game, self.luck, self.told = game, random.Random(seed), set()

    def step(self):
        luck, game = self.luck, self.game
        line = luck.choice(luck.choice([HIDING, IN_THE_OPEN]))
        standing = [e for e in game("log --all")["events"] if e["hidden"] and not e["undone"]]
        waiting = [e for e in standing if not marked(json.dumps(e)) & self.told]
        named = [e["fact"].get("name") for e in waiting]
        named += [e["fact"]["terms"]["title"] for e in waiting if e["type"] == "fight_prepared"]
        name = luck.choice([*filter(None, named)] or ["Nobody"])
        line = line.replace("#", str(luck.choice(waiting)["n"] if waiting else 99_999))
        line = re.sub(r"(?<= |:)N\b", name, line)
        if "W" in line and "--hidden" not in line and "--later" not in line:
            kind = "clock" if line.startswith("clock") else "npc"
            hidden = game(kind)["clocks" if kind == "clock" else "cards"]
            if "--amend" not in line and name not in [c["name"] for c in hidden if c["hidden"]]:
                return
        line = re.sub(r"\bW\b", lambda _: f"Qz{luck.randrange(10**6):06}", line)
        status, out, _ = game.run(f"--json {line}")
        assert status in (0, 1), out
        if not status and line.startswith(("reveal", "begin")):
            self.told |= marked(
                json.dumps([e for e in json.loads(out)["events"] if not e["hidden"]])
            )

    def leaked(self, data):
        return marked(data) - self.told


@pytest.mark.parametrize("seed", range(6))
def test_no_unrevealed_word_leaves_the_journal(seed, game, new_game, tmp_path):
    secrets, players, receipts = Secrets(game, seed), new_game(), []
    game.play(*PARTY)
    for turn in range(1, 61):
        secrets.step()
        if turn % 5 == 0:
            assert not secrets.leaked(game.text(f"post --for {MEDIA[turn % 4]}"))
            receipts.append(game("receipt")["receipt"])
        if turn % 20 == 0:
            game.text("export --force -o players.jsonl")
            assert not players("import players.jsonl")["merged"]
            assert players("receipt")["receipt"] == receipts[-1]
    assert len(marked(game.bytes()) - secrets.told) > 5
    assert players("verify", *(f"--receipt={code}" for code in receipts))["ok"]
    assert not secrets.leaked(players.bytes())
    for kind in FORMATS:
        assert not secrets.leaked("".join(game.run(f"export --all --format {kind}")[1:]))
    game.text("export --format obsidian -o vault")
    for page in (tmp_path / "vault").rglob("*"):
        assert not secrets.leaked(page.name + (page.read_text("utf-8") if page.is_file() else ""))

    game.text("export --with-hidden -o mine.jsonl")
    game("backup saved.tarry")
    players("import mine.jsonl")
    for copy in (players, Game(tmp_path / "saved.tarry")):
        assert copy("log --all")["events"] == game("log --all")["events"]
        assert copy("verify")["ok"]


@pytest.fixture
def traitor(game):
    game.play(*PARTY, "npc Marrow 'Is the traitor.' --hidden", "roll d20 Listen --dice 7 --hidden")
    return game


def test_an_export_says_how_many_it_left_out(traitor):
    assert "Left out: 2 hidden entries" in traitor.run("export --all")[2]
    assert traitor.run("export --all --with-hidden")[2] == ""


@pytest.mark.parametrize("kind", FORMATS[:4])
def test_the_holders_own_export_has_them(traitor, kind):
    assert "traitor" in traitor.text(f"export --all --with-hidden --format {kind}")


def test_a_reveal_is_posted_with_when_it_was_fixed(traitor, hours):
    hours(24 * 90)
    post = traitor("reveal Marrow --post")["messages"][0]
    assert "Is the traitor" in post and "(event 3)" in post and "Listen" not in post


@pytest.mark.parametrize(
    "topics", [["step_revealed"], ["card_changed"], ["step_revealed", "card_changed"]]
)
def test_a_reveal_whose_facts_were_changed_fails(traitor, topics):
    traitor("reveal Marrow")
    for topic in topics:
        traitor.alter(topic, "traitor", "hero")
    traitor.rechain()
    assert traitor.problems()[0]["check"] == "rules"


def test_hidden_facts_that_were_changed_beside_the_chain_fail(traitor):
    traitor.sql("UPDATE attached SET text = replace(text, 'traitor', 'hero')")
    assert "not those it fixed" in traitor.problems()[0]["message"]


@pytest.mark.parametrize(
    "line", ["npc Hag Older --hidden", "clock Tide +1 --hidden", "note --amend 3 No --hidden"]
)
def test_a_hidden_step_changes_nothing_that_is_known(game, line):
    game.play("npc Hag Old", "clock Tide 1/4", "note Rain")
    assert "known to the players" in game.refused(line, code="not_hidden")


def test_a_step_that_expects_an_old_receipt_is_refused(game):
    first = game("note One --expect none")["receipt"]
    game(f"note Two --expect {first}")
    assert "moved on" in game.refused(f"note Two --expect {first}", code="stale")


def test_a_sealed_check_keeps_its_characters_name(game):
    game.play(*PARTY, "check Hide --dc 3 --sealed --pc Ann --post")
    assert "--pc Ann --word" in game.refused("pc set Ann --name Anna", code="not_now")
