"""Every page, narrow and wide, light and dark: nothing spills sideways, and axe finds no fault.

With TARRY_SHOTS naming a folder, each is also saved there as a picture.
"""

import os
from pathlib import Path

import pytest
from tarry.journal.service import Game as Service
from tarry.journal.service import request

from tests.support.game import ROOT, Game, posix
from tests.support.tapping import fill, tap

pytestmark = posix
AXE = ROOT / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
LONG = "Wolfeschlegelsteinhausenbergerdorff" * 4
PAGES = (
    "", "party", "world", "world?q=ferry&all=npc", "card?kind=npc&name=Marrow",
    "story", "seats", "sheet",
    "sheet?number=1", "fight", "fight?system=battle", "command", "command?name=check", "entry?n=1",
)  # fmt: skip
STORY = (
    "note 'Rain, and the smell of the river.'",
    "pc add Thrip --class warlock --level 2 --hp 15 --ac 7 --slay +5 --parley +5 --slots 1=2",
    "pc add Brann --class fighter --level 3 --hp 24 --ac 4 --str 16 --bonus athletics=5",
    "seat Ann --pc Thrip", "seat Ben --pc Brann", "scene 'The drowned mill'",
    "npc Marrow 'Ferryman. Owes us a crossing.' --tag wary --secret 'He has sold them.'",
    "clock Ritual 2/6", "clock Ambush 1/4 --hidden", "gear Torch +3 --pc Thrip", "track gold +40",
    "note 'The wheel turns, though the race is dry. Marrow will not meet your eye.'",
    "note 'He is counting them.' --hidden", "check Insight --dc 12 --pc Thrip --dice 16",
    "note 'I put two coins on the rail. *Who else has crossed tonight?*' --seat Ann",
    "start 'The toll' --foe bandit --pc Thrip --sealed",
)  # fmt: skip


def made(state):
    game = Game(Path("home/ferry.tarry").resolve())
    game.play(*(["seat Ann"] if state == "empty" else STORY))
    if state == "crowded":
        for n in range(200):
            kind = ("npc", "place", "thread")[n % 3]
            Service(game.path).answer(request(kind, f"{LONG[: n % 40 * 3]} {n}", "Of the fen."))
        for line in ("pc add --hp 9 --class elf --ac 5", "seat", "scene", "note", "gear"):
            game(line, LONG)
        game("skirmish start --foe '30 orcs' --foe ogre --pc Brann --pc", LONG, LONG)
    return game


@pytest.mark.parametrize("state", ["empty", "played", "crowded"])
@pytest.mark.parametrize(
    ("width", "scheme"), [(360, "light"), (1280, "dark"), (360, "dark"), (1280, "light")]
)
def test_every_page(served, phone, state, width, scheme):
    shots = os.environ.get("TARRY_SHOTS")
    if not shots and (state, width, scheme) not in (
        ("crowded", 360, "light"),
        ("played", 1280, "dark"),
    ):
        pytest.skip("only with TARRY_SHOTS")
    game, faults = made(state), []
    looks = {"width": width, "color_scheme": scheme}
    gm, ann = phone(served.link, **looks), phone(game("invite Ann")["link"], **looks)

    def examine(page, name):
        if shots:
            page.screenshot(
                path=Path(shots, f"{state}-{width}-{scheme}-{name.replace('?', '_')}.png")
            )
        page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append((name, "too wide"))
        if AXE.exists():
            page.evaluate(AXE.read_text(encoding="utf-8"))
            for one in page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]:
                serious = one["impact"] in ("serious", "critical")
                faults.extend([(name, one["id"], one["nodes"][0]["html"][:90])] * serious)

    examine(gm, "games")
    examine(ann, "player")
    for name in PAGES:
        gm.goto(f"{served.url}/g/ferry/{name}")
        examine(gm, name or "table")
    gm.goto(f"{served.url}/g/ferry/")
    tap(gm, "Dice", "#tools")
    fill(gm, "#roll-any", "Roll", Dice="2d")
    examine(gm, "refusal")
    assert not faults, "\n".join(map(str, faults))
    if not AXE.exists():
        pytest.skip("only the widths were checked: .ci/run installs axe-core")
