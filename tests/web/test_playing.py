"""A whole game at the table, in several browsers at once."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.game import Game, posix
from tests.support.tapping import fill, sees, tap

pytestmark = posix
PLAYERS = {"Ann": ("Thrip", "wizard"), "Ben": ("Brann", "fighter"), "Cas": ("Mira", "cleric")}


def journal():
    return Game(Path("home/The ferry.tarry").resolve())


def seated(served, phone, scripts):
    gm = phone(served.link, scripts=scripts)
    fill(gm, "#new", re.compile("^Begin$"), Its_name="The ferry")
    home, links = f"{served.url}/g/The%20ferry/", {}
    for character, kind in PLAYERS.values():
        gm.goto(home + "sheet")
        figures = {"Level": 9, "Most_hit_points": 150, "Armour_class": 17, "Slay": 6}
        fill(gm, "#sheet-new", "Make them", Name=character, Class=kind, **figures)
        sees(gm, f"{character}")
    for name, (character, _) in PLAYERS.items():
        gm.goto(home + "seats")
        fill(gm, "#new-seat", "Seat them", Whose=name, **{character: True})
        tap(gm, "Make a link", f"#seat-{name}")
        links[name] = gm.locator("#link").input_value()
    gm.goto(home)
    return gm, [phone(link, scripts=scripts) for link in links.values()]


@pytest.mark.parametrize("scripts", [True, False])
def test_a_gm_and_three_players_play_a_whole_game(served, phone, scripts):
    gm, players = seated(served, phone, scripts)
    ann, ben, cas = players
    words = iter("abcdefghijklmnop")

    def look(page):
        return page if scripts else page.reload() and page

    def move(page, name):
        expect(look(page).locator("button.move").filter(has_text=name).first).to_be_visible()
        for word in page.locator(".word input").filter(visible=True).all():
            word.fill(next(words))
        tap(page, name, "#turn")

    def finished():
        """The GM settles what is left, with the first choice each time."""
        while journal()("list --open")["encounters"]:
            receipt = journal()("receipt")["receipt"]
            expect(look(gm).locator("body")).to_have_attribute("data-receipt", receipt)
            gm.locator(".panel button.move").first.click()
            expect(gm.locator("body")).not_to_have_attribute("data-receipt", receipt)

    def start(system, **fields):
        tap(gm, "Fight", "#tools")
        tap(gm, system, ".tabs")
        fill(gm, "main > form", "Start it", **fields)
        sees(gm, fields["What_to_call_it"], ".panel h2")

    tap(gm, "Scene", "#tools")
    fill(gm, "#scene", "Open it", The_new_scene="The landing")
    fill(gm, "#write", "Send", Write="The *ferry* waits.")
    fill(gm, "#write", "Send", Write="It is rotten.", Who_sees_it="Only me: hidden")
    fill(gm, "#write", "Send", Write="You know him.", Who_sees_it="Only Ann")
    fill(look(ben), "#write", "Send", Write="I hail the ferryman.")
    for page in (gm, *players):
        sees(look(page), "I hail the ferryman.", "#lines")
        told = page.locator("#lines").inner_text()
        assert ("rotten" in told, "know him" in told) == (page is gm, page in (gm, ann))

    tap(gm, "Check", "#tools")
    fill(gm, "#check", "Call for it", What_for="Perception")
    for page, (character, _) in zip(players, PLAYERS.values(), strict=True):
        sees(look(page), "It is your turn.")
        move(page, f"{character}: roll for Perception")
        sees(look(gm), f"{character} rolls for Perception")
        if scripts:
            sees(page, "checked on this device")

    start("Two moves", What_to_call_it="The toll", Foe="goblin", How_many=2)
    sees(look(ben), "Waiting for Thrip")
    assert not ben.locator("button.move").count()
    move(ann, "Slay")
    sees(look(cas), "Thrip rolls for Slay")
    while journal()("list --open")["encounters"]:
        move(ann, re.compile("."))

    start("Battle", What_to_call_it="The bank", Foe="orc", How_many=3)
    finished()
    start("Skirmish", What_to_call_it="The deck", Foe="ogre")
    move(ben, "attack Ogre")
    move(cas, "move")
    tap(look(ann), "Cast a spell")
    fill(ann, "[id$=-spell]:is(form)", "Send the order", Dice=2)
    sees(look(gm), "2 dice", "#lines")
    tap(gm, "Orders")
    fill(gm, ".panel form.moves", "Round 1", Ogre="Attack: Brann")
    sees(look(cas), "Ogre to attack Brann")
    finished()

    assert [one["system"] for one in journal()("list")["encounters"]] == [
        "moves", "battle", "skirmish",
    ]  # fmt: skip
    report = journal()("audit")
    assert report["ok"] and report["sources"]["sealed"] >= 4


def test_a_draft_outlives_a_reload_an_update_and_a_refusal(served, phone):
    journal().play("pc add Brann --hp 9", "seat Ann")
    gm = phone(served.link)
    tap(gm, "The ferry")
    gm.get_by_label("Write").fill("Half a thought")
    gm.get_by_label("Who sees it").select_option("hidden")
    journal()("note 'From the terminal'")
    sees(gm, "From the terminal")
    gm.reload()
    expect(gm.get_by_label("Write")).to_have_value("Half a thought")
    expect(gm.get_by_label("Who sees it")).to_have_value("hidden")
    tap(gm, "Dice", "#tools")
    fill(gm, "#roll-any", "Roll", Dice="2d")
    expect(gm.get_by_role("alert")).to_be_visible()
    expect(gm.locator("#roll-any").get_by_label("Dice")).to_have_value("2d")
    tap(gm, "Send", "#write")
    expect(gm.get_by_label("Write")).to_have_value("")
    assert journal()("log --last 1")["events"][0]["hidden"]


def test_pages_recover_from_a_kill_and_nothing_is_lost_or_doubled(served, phone):
    journal()("note First")
    gm, other = phone(served.link), phone(served.link)
    for page in (gm, other):
        tap(page, "The ferry")
    fill(gm, "#write", "Send", Write="Kept")
    served.kill()
    journal()("note Meanwhile")
    gm.get_by_label("Write").fill("Sent in the dark")
    gm.get_by_role("button", name="Send").dblclick()
    sees(gm, "does not answer")
    served.start()
    for page in (gm, other):
        sees(page, "Sent in the dark", "#lines")
    notes = [event["fact"]["text"] for event in journal()("log --all")["events"]]
    assert notes == ["First", "Kept", "Meanwhile", "Sent in the dark"]


def test_a_page_catches_dice_that_do_not_fit_its_word(served, phone):
    game = journal()
    game.play("pc add Brann --hp 9", "seat Ann --pc Brann", "check Hide --dc 9 --sealed")
    ann = phone(game("invite Ann")["link"])
    tap(ann, "roll for Hide")
    sees(ann, "checked on this device")

    def forged(route):
        page = route.fetch()
        route.fulfill(response=page, body=re.sub(r"\[\[1, 20, \d+", "[[1, 20, 21", page.text()))

    ann.route("**/g/*/", forged)
    ann.reload()
    sees(ann, "do not fit the seal")
