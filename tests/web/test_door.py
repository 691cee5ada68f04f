"""Nobody gets what is not theirs, by any route."""

import io
import re
from pathlib import Path
from urllib.parse import quote

import pytest
from PIL import Image
from tarry.journal.service import catalog
from tarry.web.pages.copies import COPIES
from tarry.web.pages.showing import PAGES
from tarry.web.server import limits

from tests.support.game import Game, posix
from tests.support.served import Served, Visitor, field

pytestmark = posix
SECRET, PUBLIC = "zqsecret", "zqpublic"


def photo(colour):
    Image.new("RGB", (9, 9), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.fixture
def ferry():
    game = Game(Path("home/ferry.tarry").resolve())
    Path("map.png").write_bytes(photo("red"))
    game.play(
        "pc add Thrip --hp 9", "pc add Brann --hp 9", "seat Ann --pc Thrip", "seat Ben --pc Brann",
        "seat Vi --role viewer", "seat Gone", f"note {PUBLIC}", f"npc Marrow {PUBLIC}",
        f"npc Marrow --secret {SECRET}", f"npc Spy{SECRET} --hidden", f"note {SECRET} --to Ben",
        f"clock {SECRET} 1/4 --hidden", f"start {SECRET} --foe ogre --later",
        f"note {SECRET}2", "undo", f"note {SECRET} --hidden --image map.png",
    )  # fmt: skip
    return game


def every_route(game):
    last = game("log --last 1")["events"][0]
    queries = ["", "?as=Ben", "?q=zq", "?kind=npc&name=Marrow", "?kind=npc&name=Spy", "?number=1"]
    yield from ("/", f"/g/ferry/picture/{last['fact']['image']}", "/g/ferry/nowhere")
    yield from (f"/g/ferry/{page}{query}" for page in PAGES for query in queries)
    yield from (f"/g/ferry/entry?n={n}" for n in range(last["n"] + 2))
    yield from (f"/g/ferry/party?told={n}" for n in range(last["n"] + 2))
    yield from (f"/g/ferry/copy/{name}" for name in COPIES)
    yield from ("/g/..%2Fferry/", "/static/..%2F..%2Fpages%2Fapp.py", "/g/ferry/copy/..%2Fferry")


def test_every_route_as_everyone(served, ferry):
    other = Game(Path("home/other.tarry").resolve())
    other.play("seat Ann --role gm")
    links = {name: ferry(f"invite {name}")["link"] for name in ("Ann", "Vi", "Gone")}
    people = {name: Visitor(served, link) for name, link in links.items()}
    people["stranger"] = Visitor(served)
    people["other"] = Visitor(served, other("invite Ann")["link"])
    ferry("invite Gone --revoke")
    receipt, routes = ferry("receipt"), list(every_route(ferry))
    for name, person in people.items():
        answers = [person.get(route) for route in routes]
        for command, declared in catalog.every().items():
            if command != "post" and (name != "Ann" or not declared.is_play):
                answers.append(person.do("ferry", command, fields={"show": "yes"}))
        seated = name in ("Ann", "Vi")
        if not seated:
            answers.append(person.get("/g/ferry/stream"))
        for answer in answers:
            assert answer.status_code < 500 and b"home/" not in answer.content, answer.url
            assert SECRET.encode() not in answer.content, (name, answer.url)
            assert not answer.headers.get("content-type", "").startswith("image")
            assert seated or "/g/ferry" not in str(answer.url) or answer.status_code >= 400
        assert any(PUBLIC in answer.text for answer in answers) == seated
        assert person.post("/new", data={"token": person.token, "name": "x"}).status_code == 403
    assert ferry("receipt") == receipt
    holder = Visitor(served, served.link)
    assert holder.get(routes[1]).headers["content-type"].startswith("image")
    assert SECRET in holder.get("/g/ferry/").text
    assert SECRET not in holder.get("/g/ferry/world?as=Ann").text


def test_a_preview_neither_uses_a_link_up_nor_sees_the_game(served, ferry):
    link = ferry("invite Ann")["link"]
    preview = (chat := Visitor(served)).get(link, follow_redirects=True)
    assert "ferry" not in preview.text and not chat.cookies
    joined = Visitor(served).post(link)
    assert re.search("(?i)httponly.*samesite", joined.headers["set-cookie"])
    token = link.rpartition("/")[2]
    assert len(token) == 22 and token not in joined.headers["location"]
    kept = [path for path in Path("home").rglob("*") if path.is_file()]
    assert not any(token.encode() in path.read_bytes() + path.name.encode() for path in kept)


def test_a_link_dies_with_its_seat_or_its_journal(served, ferry):
    ann, ben = (Visitor(served, ferry(f"invite {name}")["link"]) for name in ("Ann", "Ben"))
    with ann.stream("GET", "/g/ferry/stream") as stream:
        lines = stream.iter_lines()
        next(line for line in lines if line.startswith("data"))
        ferry.play("seat Ann --drop", "seat Ann --role gm")
        assert "data: gone" in list(lines)
    assert ann.get("/g/ferry/").status_code == 403
    ferry.path.rename("old.tarry")
    ferry.play("seat Ben")
    assert ben.get("/g/ferry/").status_code == 403


def test_other_sites_other_hosts_and_large_bodies_are_refused(served, ferry):
    ann, receipt = Visitor(served, ferry("invite Ann")["link"]), ferry("receipt")
    form = {"token": ann.token, "command": "note", "arg0": "x"}
    refused = {
        403: [{"headers": {"Origin": one}} for one in ("http://example.org", "null")]
        + [{"data": form | {"token": one}} for one in ("", "0" * 32)],
        400: [{"headers": {"Host": one}} for one in ("example.org", "203.0.113.9:80")],
        413: [{"data": form | {"arg0": "x" * limits.FORM_BYTES}}],
    }
    for status, ways in refused.items():
        for way in ways:
            assert ann.post("/g/ferry/do", **{"data": form} | way).status_code == status, way
    assert ann.post("/g/ferry/do", content=iter([b"x"])).status_code == 411
    assert ann.get("/g/ferry/do", params=form).status_code == 404
    assert ferry("receipt") == receipt
    assert "default-src 'none'" in ann.get("/g/ferry/").headers["content-security-policy"]


def test_no_request_names_a_file(served, ferry):
    holder, upload = Visitor(served, served.link), {"file": ("x.json", b"{}")}
    Path("moves.toml").write_text('name = "x"\n[moves.a]\nsuccess = "win"\ndc = 2\n')
    answers = [
        holder.do("ferry", "export", output="out.md"),
        holder.do("ferry", "backup", "out.tarry"),
        holder.do("ferry", "note", "x", image="map.png"),
        holder.do("ferry", "moves", "moves.toml", fields={"show": "yes"}),
        holder.do("ferry", "audit", str(ferry.path)),
        holder.do("ferry", "table add", "x", "moves.toml", files=upload),
        holder.do("ferry", "import", files=upload, **{"as": "out"}),
        holder.do("ferry", "use", "out"),
        holder.post("/new", data={"token": holder.token, "name": "../out"}),
    ]
    assert [answer.status_code for answer in answers] == [422] * len(answers)
    assert not list(Path().rglob("out*"))


def test_a_form_that_is_sent_twice_is_one_step_even_across_a_restart(served, ferry):
    ann = Visitor(served, ferry("invite Ann")["link"])
    once, steps = {"once": field(ann.get("/g/ferry/").text, "once")}, ferry("verify")["steps"]
    assert ann.do("ferry", "roll", "d20", fields=once).status_code == 303
    served.kill()
    served.start()
    assert ann.do("ferry", "roll", "d20", fields=once).status_code == 303
    assert ferry("verify")["steps"] == steps + 1


def test_a_seat_has_so_many_steps_and_streams(served, ferry):
    ann, ben = (Visitor(served, ferry(f"invite {name}")["link"]) for name in ("Ann", "Ben"))
    statuses = [ann.post("/g/ferry/do", data={"x": ""}).status_code for _ in range(121)]
    assert statuses.index(429) == limits.STEPS_A_MINUTE
    assert ben.do("ferry", "note", "x").status_code == 303
    asked = ben.build_request("GET", "/g/ferry/stream")
    streams = [ben.send(asked, stream=True) for _ in range(limits.STREAMS + 1)]
    assert [one.status_code for one in streams] == [200] * limits.STREAMS + [429]


def test_with_one_journal_named_it_serves_no_other(ferry):
    Game(Path("home/other.tarry").resolve()).play("note x")
    served = Served("-j", "ferry")
    try:
        holder = Visitor(served, served.link)
        assert [holder.get(f"/g/{name}/").status_code for name in ("ferry", "other")] == [200, 404]
        assert holder.post("/new", data={"token": holder.token, "name": "x"}).status_code == 403
    finally:
        served.kill()


def test_users_text_stays_text(served):
    hostile = """<script>x</script>"'><img src=x onerror=y>{{7*7}}"""
    game = Game(Path("home/a b#?%&.tarry").resolve())
    for line in ("pc add --hp 5", "npc", "scene", "note", "gear", "seat", "start --foe ogre"):
        game(line, hostile)
    holder, home = Visitor(served, served.link), f"/g/{quote(game.path.stem, safe='')}/"
    for page in PAGES:
        query = {"q": "script", "kind": "npc", "name": hostile, "n": 4, "number": 1}
        answer = holder.get(home + page, params={} if page == "command" else query)
        assert answer.status_code == 200 and not re.search("<script>|<img src=x", answer.text)


def test_every_command_of_play_has_a_form(served, ferry):
    holder = Visitor(served, served.link)
    for name, declared in catalog.every().items():
        if declared.is_play:
            assert "Run it" in holder.get("/g/ferry/command", params={"name": name}).text


def test_uploads_and_copies(served, ferry):
    holder = Visitor(served, served.link)
    assert holder.do(
        "ferry", "note", "A map", files={"image": ("m.png", photo("blue"))}
    ).is_redirect
    assert holder.do("ferry", "table add", "sky", fields={"rows": "Rain\nSun"}).is_redirect
    wrong = holder.do("ferry", "pc import", files={"file": ("thrip.json", b"[1]")})
    assert wrong.status_code == 422 and "upload.json" not in wrong.text
    copy = {"file": ("ferry.tarry", holder.get("/g/ferry/copy/backup.tarry").content)}
    assert holder.post("/new", data={"token": holder.token, "name": "twin"}, files=copy).is_redirect
    assert Game(Path("home/twin.tarry").resolve())("receipt") == ferry("receipt")
    audit = holder.do("ferry", "audit", summary=True, fields={"show": "yes"})
    assert "The journal verifies" in audit.text
