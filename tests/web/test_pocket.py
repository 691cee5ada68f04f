"""The pocket, in Chromium, with a profile that outlives the browser."""

import gzip
import shutil
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect
from tarry.journal.service import Refusal
from tarry.web.pocket import building, parts

from tests.support.browser import CHROMIUM, QUIET
from tests.support.game import Game, posix
from tests.support.hosted import PARTS, WITHIN, Hosted
from tests.support.tapping import fill, sees, tap

pytestmark = posix
A_LAUNCH = 90_000


@pytest.fixture(scope="module")
def site(tmp_path_factory, playwright):
    if not PARTS.is_dir():
        pytest.skip("the pocket's parts are not here: .ci/run fetches them")
    building.build(folder := tmp_path_factory.mktemp("site"), [PARTS])
    return folder


class Phone:
    def __init__(self, playwright, url):
        self.playwright, self.url, self.browser, self.asked = playwright, url, None, []

    def restart(self):
        if self.browser:
            self.browser.close()
        self.browser = self.playwright.chromium.launch_persistent_context(
            Path("profile").resolve(),
            executable_path=CHROMIUM,
            args=QUIET,
            viewport={"width": 360, "height": 740},
        )
        self.browser.on("request", lambda one: self.asked.append(one.url))
        self.browser.set_default_timeout(A_LAUNCH)
        return self.open()

    def open(self):
        page = self.browser.new_page()
        page.goto(self.url)
        return page

    def begun(self):
        page = self.restart()
        page.get_by_label("Its name").fill("Fen")
        page.get_by_role("button", name="Begin").click()
        page.wait_for_selector("#write")
        return page


def started(page):
    page.evaluate("ready.then(() => queue)")
    return page


def write(page, text):
    fill(page, "#write", "Send", Write=text)


def taken(page, link):
    tap(page, "Story", "header")
    with page.expect_download() as download:
        tap(page, link)
    download.value.save_as(path := Path(download.value.suggested_filename).resolve())
    return path


@pytest.fixture
def host(site):
    host = Hosted(shutil.copytree(site, "site"))
    yield host
    host.stop()


@pytest.fixture
def pocket(playwright, host):
    phone = Phone(playwright, host.url)
    yield phone
    phone.browser.close()
    assert all(
        url.removeprefix("blob:").startswith(host.url.removesuffix(WITHIN)) for url in phone.asked
    )
    assert all(path.startswith(WITHIN) for path in host.asked)


def test_it_is_small_and_carries_its_licences(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 13_000_000
    licences = (site / "licences.txt").read_text(encoding="utf-8").lower()
    assert all(f"==== {name.split('-')[0]}" in licences for name in ("tarry", *parts.PARTS))


def test_it_takes_no_other_file_and_spoils_no_folder(site):
    wrong = shutil.copytree(PARTS, Path("parts"))
    (wrong / next(iter(parts.PARTS))).write_bytes(b"x")
    with pytest.raises(Refusal, match="hash differs"):
        building.build(Path("new"), [wrong])
    with pytest.raises(Refusal, match="other things"):
        building.build(wrong, [PARTS])
    assert not Path("new").exists()


def test_an_evening_with_no_network_and_a_journal_that_goes_both_ways(pocket, host):
    pocket.begun()
    host.stop()
    page = started(pocket.restart())
    tap(page, "make a character")
    fill(page, "#sheet-new", "Make them", Name="Wren", Class="ranger", Level=5, Most_hit=60, Slay=9)
    tap(page, "Table", "header")
    write(page, "The fen is *very* still.")
    tap(page, "Oracle", "#tools")
    fill(page, "#ask", "Ask", A_question="Is anyone there?")
    tap(page, "Fight", "#tools")
    fill(page, "main > form", "Start it", Foe="goblin")
    while page.locator(".panel button.move").count():
        tap(page, "", ".panel")
    photo = Image.new("RGB", (3000, 2000), "teal")
    (exif := Image.Exif()).update({0x112: 6, 0x10F: "zqcamera"})
    photo.save("photo.jpg", exif=exif)
    tap(page, "Add a picture")
    page.get_by_label("A picture").set_input_files("photo.jpg")
    write(page, "What I saw.")
    assert "<em>very</em>" in (story := taken(page, "Read it as a book").read_text("utf-8"))
    assert "data:image/jpeg" in story
    sees(page, "No copy of this game has been taken out")

    page = pocket.restart()
    tap(page, "Table", "header")
    started(page)
    for told in ("Wren joins", "very", "Is anyone there?", "Wren rolls for Slay", "What I saw."):
        sees(page, told, "#lines")
    page.locator("#lines img").scroll_into_view_if_needed()
    expect(page.locator("#lines img")).to_have_js_property("naturalHeight", 1600)

    desk = Game(Path("desk.tarry").resolve())
    desk("import", str(copy := taken(page, "Send a copy")))
    assert b"zqcamera" not in copy.read_bytes()
    sees(page, "A copy was last taken out")
    desk.play("note 'At the desk'", "note 'A secret' --hidden", "pc set Wren --hp 70")
    tap(page, "Party", "header")
    tap(page, "Edit the sheet")
    fill(page, "#sheet-1", "Keep the changes", Most_hit=80)
    tap(page, "Story", "header")
    Path("cut.tarry").write_bytes(desk.path.read_bytes()[:9000])
    for name, told in (("cut.tarry", "cut.tarry is truncated"), (desk.path, "Wren")):
        page.get_by_label("A copy of this journal").set_input_files(name)
        tap(page, "Merge it")
        sees(page, told, "[role=alert]")
    fill(page, "#import", "Merge it", If_both="Keep the file's")
    sees(page, "Merged.")
    tap(page, "Table", "header")
    sees(page, "A secret", "#lines .secret")
    write(page, "On the train")
    desk("note 'At the desk again'")
    desk("import --merge", str(taken(page, "Send a copy")))
    page.get_by_label("A copy of this journal").set_input_files(desk.path)
    tap(page, "Merge it")
    copy = Game(taken(page, "Send a copy"))
    assert copy("receipt") == desk("receipt") and copy("verify")["ok"]
    assert copy("pc show Wren")["max_hp"] == 70 and copy("search train")["hits"]


def test_a_second_tab_a_closed_tab_full_storage_and_damage(pocket):
    first = pocket.begun()
    write(first, "One")
    second = pocket.open()
    second.get_by_label("Write").fill("Typed meanwhile")
    tap(second, "Use it here")
    sees(first, "now open in another tab")
    tap(started(second), "Send")
    sees(second, "Typed meanwhile", "#lines")

    second = started(pocket.restart())  # a browser that has written lately has set room aside
    session = pocket.browser.new_cdp_session(second)
    origin = pocket.url.removesuffix(WITHIN)
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    write(second, long := "No room for this")
    sees(second, "storage is full, so that was not kept")
    expect(second.get_by_label("Write")).to_have_value(long)
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    write(second, "Room again")
    shown = second.locator(".line.prose").count()
    second.get_by_label("Write").fill("Cut off")
    second.get_by_role("button", name="Send").click()
    second.close()

    page = started(pocket.open())
    if page.get_by_label("Write").input_value():
        tap(page, "Send")
    assert page.locator("#lines").inner_text().count("Cut off") == 1
    assert page.locator(".line.prose").count() == shown + 1
    assert Game(taken(page, "Send a copy"))("verify")["ok"]
    page.evaluate("""new Promise(done => { indexedDB.open("tarry").onsuccess = ({ target }) => {
        const writing = target.result.transaction("pieces", "readwrite");
        writing.objectStore("pieces").delete(["/data/Fen.tarry", 1]);
        writing.oncomplete = done; }; })""")
    page.reload()
    sees(started(page), "The browser has lost part of Fen.tarry")


def test_a_newer_build_takes_over_and_one_that_is_cut_short_does_not(pocket, host, monkeypatch):
    page = pocket.begun()
    write(page, "Before")
    ours = building._tarry

    def newer():
        return ((name, data.replace(b"What happens?", b"What next?")) for name, data in ours())

    monkeypatch.setattr(building, "_tarry", newer)
    building.build(Path("site"), [PARTS])
    host.cuts, host.asked[:] = "app.zip", []
    page.reload()
    write(started(page), "Cut short")
    page.wait_for_function("navigator.serviceWorker.ready.then(one => !one.installing)")
    assert any(path.endswith("app.zip") for path in host.asked)
    host.cuts = ""
    page.reload()
    expect(page.get_by_label("Write")).to_have_attribute("placeholder", "What happens?")
    page.get_by_role("button", name="Restart").click()
    expect(page.get_by_label("Write")).to_have_attribute(
        "placeholder", "What next?", timeout=A_LAUNCH
    )
    write(page, "After")
    assert page.locator(".line.prose .note").all_inner_texts() == ["Before", "Cut short", "After"]
