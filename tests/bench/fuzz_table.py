"""Targets for tests/bench/fuzz.py: every form that the table's pages show, and their addresses."""

import json
import os
import shutil
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

from tarry.journal.service import catalog
from tarry.journal.service.admission import Admission, GameSeat, admitted
from tarry.web.pages.routes import is_long, respond
from tarry.web.pages.visit import Guest, Upload, Visit

from tests.bench.fuzz_play import PROSE, sample_pictures, spoil_bytes
from tests.journal.content import sheet_samples, test_books
from tests.support.fuzzing import Trial, copy_of
from tests.support.game import Game
from tests.support.mutations import NUMBERS, spoil_json, spoil_text

WORLD = (
    "seat Pat --pc Ann", "seat Sam --pc Bo", "pc set Ann --slots 1=2", "pc set Bo --slots 1=2",
    "scene Mill", "note First", "npc Marrow Old --secret Spy --tag wary", "npc Spy --hidden",
    "clock Doom 1/6 --hidden", "gear Torch --pc Ann", "track gold +5", "tension 3", "xp +400",
    "condition prone --pc Bo", "start Trap --foe wolf --later",
)  # fmt: skip
# Each brings out forms that the others do not.
STAGES = (
    ("check Hide --dc 9 --party --sealed",),
    ("start One --pc Ann --foe ogre --sealed",),
    ("start One --pc Ann --foe ogre", "surrender"),
    ("start One --pc Ann --foe goblin", "slay strong --dice 20", "hurt Bo 99"),
    ("battle start Two --party --foe '2 orcs'", "battle roll --dice 6,1"),
    ("battle start Two --party --foe '9 orcs'", "battle roll --dice 1,6", "next"),
    ("skirmish start Three --party --foe '3 goblins' --foe wolf",),
)
PAGES = (
    "", "party", "world?q=First", "story", "seats", "sheet", "sheet?number=1", "fight",
    "fight?system=battle", "fight?system=skirmish", "card?kind=npc&name=Marrow", "entry?n=7",
    "entry?n=8", "world?all=npc&told=3&as=Pat", "?pages=2", "picture/0", "copy/story.html",
)  # fmt: skip
WORDS = ("Ann", "Marrow", "2d6+1", "ogre", "+1", "3", "12", "Imp: AC 6, HD 1", "1-2 Rain", *PROSE)


class Form(NamedTuple):
    """It is filled in and sent as a browser would, before it is spoiled."""

    id: str
    action: str
    fields: list[tuple[str, str, list[str]]]  # each one's name, its type, and the values on offer


class Forms(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.found: list[Form] = []
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "form":
            self.found.append(Form(given["id"], given["action"], []))
        elif tag == "option" and self.found and self.found[-1].fields[-1:]:
            if self.found[-1].fields[-1][1] == "select":
                self.found[-1].fields[-1][2].append(given["value"])
        elif tag in ("input", "select", "textarea", "button") and "name" in given:
            values = [] if tag == "select" else [given.get("value", "")]
            self.found[-1].fields.append((given["name"], given.get("type", tag), values))


def _visit(guest: Guest, address: str) -> Visit:
    path, _, query = address.partition("?")
    return Visit(guest, path, dict(pair.partition("=")[::2] for pair in query.split("&") if pair))


def _guests(path: Path) -> list[Guest]:
    everywhere, seated = Admission(everywhere=True), Admission((GameSeat(path, "Pat"),))
    return [Guest(admission, address="https://table.example") for admission in (everywhere, seated)]


def _stages() -> list[Game]:
    games = [copy_of(Path("party.tarry"), f"stage-{at}.journal") for at in range(len(STAGES))]
    for game, lines in zip(games, STAGES, strict=True):
        for line in (*WORLD, *lines):
            game.run(line)
    return games


def _every_form(path: Path) -> list[tuple[Game, Guest, Form]]:
    commands = [f"command?name={name}" for name, one in catalog.every().items() if one.is_play]
    addresses = ["/", *(f"/g/fen/{page}" for page in (*PAGES[:13], *commands))]
    found: dict[object, tuple[Game, Guest, Form]] = {}
    for at, stage in enumerate(_stages()):
        shutil.copy(stage.path, path)
        for guest in _guests(path):
            for address in addresses[:2] if at else addresses:
                for form in Forms(respond(_visit(guest, address)).body.decode()).found:
                    names = frozenset(name for name, _, _ in form.fields)
                    found.setdefault((guest, form.id, names), (stage, guest, form))
    return [one for one in found.values() if one[2].id != "search"]


def _filled_in(form: Form, luck: Random) -> tuple[dict[str, list[str]], list[str]]:
    """Its fields, and the names of those that take a file."""
    fields: dict[str, list[str]] = {}
    buttons = [(name, values[0]) for name, kind, values in form.fields if kind == "button"]
    often = min(0.8, 4 / len(form.fields) + 0.1)
    for name, kind, values in form.fields:
        if kind in ("hidden", "select") or (
            kind in ("checkbox", "radio") and luck.random() < often
        ):
            fields.setdefault(name, []).append(luck.choice(values or [""]))
        elif kind in ("text", "textarea", "number"):
            typed = str(luck.choice(NUMBERS[:6])) if kind == "number" else luck.choice(WORDS)
            wanted = not values[0] and (name == "arg0" or luck.random() < often)
            fields.setdefault(name, []).append(typed if wanted else values[0])
    for name, value in [luck.choice(buttons)] if buttons and luck.random() < 0.9 else ():
        fields.setdefault(name, []).append(value)
    return fields, [name for name, kind, _ in form.fields if kind == "file"]


def _spoil(fields: dict[str, list[str]], luck: Random) -> None:
    values = fields[luck.choice([name for name in fields if name not in ("token", "once")])]
    at = luck.randrange(len(values))
    try:
        assert values[at].startswith("[") and luck.random() < 0.8
        values[at] = spoil_json(values[at], luck)
    except (AssertionError, ValueError, RecursionError):
        values[at] = spoil_text(values[at], WORDS, luck)
    values[at] = values[at].encode(errors="replace").decode()  # as it would arrive


def forms(luck: Random) -> Iterator[Trial]:
    def attempt() -> bool:
        game = copy_of(stage.path, str(path))
        is_long(visit)
        answer = respond(visit)
        assert answer.status in (200, 303, 403, 404, 409, 422), answer.status
        if answer.status == 303:
            assert game("verify")["ok"]
            assert respond(_visit(guest, answer.headers["Location"].partition("#")[0])).status < 500
        else:
            assert answer.status == 200 or game.bytes() == stage.bytes()
        return answer.status < 400

    path = Path(os.environ["TARRY_HOME"], "fen.tarry")
    every, images = _every_form(path), sample_pictures()
    files = [test_books.PAGE, json.dumps(sheet_samples.full_foundry()), "Imp: AC 6, HD 1"]
    files.append(every[0][0].text("export --format jsonl"))
    print(f"The table has {len(every)} forms.")
    for stage, guest, form in cycle(every):
        fields, takes_files = _filled_in(form, luck)
        for _ in range(luck.choice((0, 1, 1, 2, 3))):
            _spoil(fields, luck)
        text = spoil_text(luck.choice(files), files, luck).encode(errors="replace")
        uploads = {
            name: Upload(
                luck.choice(("a.json", "a.md", "a.jsonl", "../.a", "a")),
                spoil_bytes(luck.choice(images), luck) if name == "image" else text,
            )
            for name in takes_files
            if luck.random() < (0.2 if name == "image" else 0.9)
        }
        visit = Visit(guest, form.action, {}, fields, uploads)
        yield json.dumps([stage.path.name, guest.admission.everywhere, fields]), attempt


def addresses(luck: Random) -> Iterator[Trial]:
    def attempt() -> bool:
        admitted([address], None)
        answer = respond(_visit(luck.choice(_guests(path)), address))
        if isinstance(answer.body, Path):
            answer.body.unlink()
        assert answer.status in (200, 403, 404, 422), answer.status
        return answer.status == 200

    path = Path(shutil.copy(_stages()[0].path, Path(os.environ["TARRY_HOME"], "fen.tarry")))
    while True:
        page = spoil_text(luck.choice(PAGES), PAGES, luck).encode(errors="replace").decode()
        address = f"/g/fen/{page}" if luck.random() < 0.95 else f"/{page}"
        yield address, attempt


TARGETS = {"forms": forms, "addresses": addresses}
