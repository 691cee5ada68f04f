"""docs/check.html, in a real browser, on real posts."""

import base64
import hashlib
import json
import re
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import pytest
from tarry.journal.dice.seals import sealed_face
from tarry.journal.posts.media import MEDIA

from tests.support.browser import CHROMIUM, Browser
from tests.support.game import AWKWARD, BRANN, ROOT, THRIP, posix, rolls

pytestmark = posix
PAGE = ROOT / "docs" / "check.html"
HERO = "pc add Hero --class fighter --level 9 --hp 90 --ac 2 --dex 12"
GAMES = {
    "moves": ["start Toll --foe ogre --sealed", "flee --advantage --word 'Red Fox!'"],
    "battle": ["battle start Ford --foe '9 orcs' --sealed", "finish --word Élan"],
    "skirmish": [
        "skirmish start Den --foe '9 goblins' --foe ogre --sealed",
        "skirmish round --attack Hero=Goblins:2,Ogre --word 龍²",
        "finish --word donʼt",
    ],
    "check": ["check '*Pick* [the] lock_' --dc 12 --advantage --sealed", "check --word oak"],
}
HORDE = "skirmish start Horde --foe '40 trolls' --ally '40 ogres' --sealed"
COPIES = {
    "plain": lambda message: message,
    "whatsapp": lambda message: f"\u200e[26/12/2026, 08:17:02] Note Taker: {message}",
    "discord": lambda message: "GM — Today at 8:17\u202fAM\n" + re.sub(r"\\(\W|_)", r"\1", message),
    "quoted": lambda message: "> " + message.replace("\n", "\r\n> ") + "\nMe: ok, I roll with it",
    "forum": lambda message: f"[quote=GM]{message}[/quote]",
    "look-alikes": lambda message: message.translate(str.maketrans(" -():", "\u00a0‑（）：")),
}


class Shown(NamedTuple):
    status: str
    verdict: str
    findings: str
    wrong: list[list[str]]  # each thing that is marked as wrong, with what is before it


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("there is no Chromium on PATH")
    browser = Browser(tmp_path_factory.mktemp("chromium"), width=375)
    yield browser
    browser.close()


@pytest.fixture
def paste(browser):
    def paste(*messages):
        browser.value(f"""posts.value = {json.dumps(chr(10).join(messages))};
            posts.dispatchEvent(new Event("input"))""")
        assert browser.value("document.documentElement.scrollWidth") == 375
        return Shown(
            *browser.value("""[verdict.className, verdict.innerText, findings.innerText,
                [...document.querySelectorAll("mark.wrong")].map(
                    mark => [mark.previousSibling.data, mark.textContent])]""")
        )

    browser.open(PAGE)
    yield paste
    assert not browser.heard("Runtime.exceptionThrown") + browser.heard("Log.entryAdded")
    asked = [one["request"]["url"] for one in browser.heard("Network.requestWillBeSent")]
    assert asked == [PAGE.as_uri()]


def played(game, lines, medium="sms"):
    """The messages, and how many sealed dice are in them."""
    replies = [game(f"{line} --for {medium}") for line in lines]
    steps = [reply for reply in replies if "events" in reply]
    sealed = [roll for reply in steps for roll in rolls(reply) if roll["source"] == "sealed"]
    messages = [message for reply in replies for message in reply["messages"]]
    return messages, sum(len(roll["faces"]) for roll in sealed)


@pytest.fixture
def hero(game):
    game(HERO)
    return game


@pytest.fixture
def den(hero):
    """The post with the seal, and the posts of two rounds."""
    lines = [GAMES["skirmish"][0], "skirmish round --word oak", "skirmish round --word elm"]
    start, _, first, second = played(hero, lines)[0]
    return start, first, second


def test_the_policy_allows_only_the_pages_own_script_and_style():
    page = PAGE.read_text(encoding="utf-8")
    policy = "default-src 'none'; base-uri 'none'; form-action 'none'"
    for tag in ("style", "script"):
        digest = hashlib.sha256(re.search(f"<{tag}>(.*?)</{tag}>", page, re.S)[1].encode())
        policy += f"; {tag}-src 'sha256-{base64.b64encode(digest.digest()).decode()}'"
    assert f'content="{policy}"' in page, f"the policy must be: {policy}"


def test_checker_writes_the_page_and_replaces_nothing_unasked(game):
    game("checker")
    assert Path("check.html").read_text(encoding="utf-8") == PAGE.read_text(encoding="utf-8")
    assert game.run("checker")[0] == 1
    game("checker --force")


def test_its_sha_256_is_pythons(paste, browser):
    texts = ["a" * n for n in range(130)] + ["龍é😀" * 20]
    hashes = [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    assert browser.value(f"{json.dumps(texts)}.map(sha256)") == hashes


@pytest.mark.parametrize("medium", MEDIA)
@pytest.mark.parametrize("system", GAMES)
def test_honest_posts_pass_however_they_were_copied(system, medium, hero, paste):
    messages, dice = played(hero, GAMES[system], medium)
    for name, copy in COPIES.items():
        for order in (messages, messages[::-1], messages * 2):
            shown = paste(*map(copy, order))
            assert shown.verdict.startswith(f"Passed: {dice} sealed di"), (name, shown)


@pytest.mark.parametrize("system", GAMES)
def test_it_points_at_whichever_face_was_changed(system, hero, paste):
    messages, dice = played(hero, GAMES[system])
    text = "\n".join(messages)
    groups = re.finditer(r"d\d+ \((.*?)\)", text)
    faces = [(g.start(1) + f.start(), f[0]) for g in groups for f in re.finditer(r"\d+", g[1])]
    assert len(faces) == dice
    for at, face in faces:
        other = "2" if face == "1" else "1"
        shown = paste(text[:at] + other + text[at + len(face) :])
        assert shown.status == "wrong"
        assert shown.wrong == [[text[:at].rpartition("\n")[2], other]]
        assert f"shows {other}, but the word and the secret give {face}." in shown.findings


def test_a_split_post_passes_in_any_order_and_not_with_a_part_missing(hero, paste):
    (start, _, *parts), dice = played(hero, [HORDE, "finish --word 龍"])
    assert len(parts) > 2
    assert all(MEDIA["sms"].size(part) <= MEDIA["sms"].limit for part in parts)
    for copy in COPIES.values():
        shown = paste(*map(copy, [*parts[1::2], start, *parts[::2]]))
        assert shown.verdict.startswith(f"Passed: {dice} sealed dice")
    for at in range(len(parts)):
        shown = paste(start, *parts[:at], *parts[at + 1 :])
        assert shown.status == "unchecked" and "1 part of this post" in shown.findings


def test_a_line_too_long_for_one_message_is_joined_again(hero, paste):
    lines = ["skirmish start Swarm --foe '99 Trolls: AC 4, HD 6' --sealed", "next --word oak"]
    messages, dice = played(hero, lines)
    assert any("\n> (more) " in message for message in messages)
    assert paste(*messages).verdict.startswith(f"Passed: {dice} sealed dice")


def test_a_death_tables_dice_are_checked(game, paste):
    game.play(BRANN, "house death table")
    lines = ["skirmish start Doom --foe '9 ogres' --sealed", "finish --word oak"]
    messages, dice = played(game, lines)
    assert "the death table" in messages[-1]
    assert paste(*messages).verdict.startswith(f"Passed: {dice} sealed dice")


def test_it_points_at_a_secret_that_was_changed(den, paste):
    start, first, _ = den
    shown = paste(start, re.sub(r"Secret: \w+", "Secret: " + "0" * 32, first))
    assert (shown.status, [text for _, text in shown.wrong]) == ("wrong", ["0" * 32])


def test_it_points_at_another_secret_even_if_the_dice_follow_from_it(hero, paste):
    (start, _, result), _ = played(hero, ["check Hide --dc 9 --sealed", "check --word oak"])
    result = re.sub(r"Secret: \w+", "Secret: " + "0" * 32, result)
    result = re.sub(r"d20 \(\d+", f"d20 ({sealed_face('0' * 32, 'oak', 1, 20)}", result)
    assert [text for _, text in paste(start, result).wrong] == ["0" * 32]
    later = paste(start, result.replace("Receipt 3", "Receipt 9"))
    assert later.status == "unchecked" and "it is the wrong secret" in later.findings


def test_rolls_that_were_swapped_are_wrong(den, paste):
    lines = den[1].split("\n")
    lines[3], lines[4] = lines[4], lines[3]
    assert paste(den[0], *lines).status == "wrong"


def test_a_missing_post_is_neither_a_pass_nor_a_charge(den, paste):
    start, first, second = den
    for messages, says in (
        ([first], "seal was not pasted"),
        ([first, second], "seal was not pasted"),
        ([start, second], "fits no seal that you pasted"),
        ([start, first.rpartition("\n")[0]], "down to its Receipt line"),
        ([start, first.replace("\n", " ")], "were not pasted"),
    ):
        shown = paste(*messages)
        assert shown.status == "unchecked" and says in shown.findings, shown
    assert "no roll yet" in paste(start).verdict
    assert "no seal" in paste("Hello").verdict


def test_a_seal_that_came_only_with_its_secret_proves_nothing(den, paste):
    seal = re.search(r"Seal \w+", den[0])[0]
    assert paste(re.sub(r"Seal \w+", seal, den[1])).status == "unchecked"


def test_a_die_in_disguise_is_not_passed_over(den, paste):
    before, _, after = den[1].rpartition("d20")
    shown = paste(den[0], f"{before}ԁ20{after}")
    assert shown.status == "unchecked" and "not as Tarry writes" in shown.findings


def test_reused_and_unsealed_dice_are_named_and_are_no_pass(hero, paste):
    lines = ["start Toll --foe '1d4 ogres' --sealed", "flee --word oak", "undo"]
    lines += ["flee --advantage --word elm", "roll 2d6", "roll d6 --dice 3"]
    shown = paste(*played(hero, lines)[0])
    assert shown.status == "unchecked" and "2 sealed dice are right" in shown.verdict
    for why in ("before there was a seal", "Reused from", "Ordinary dice", "Typed in"):
        assert why in shown.findings


def test_a_partly_reused_free_roll_is_not_held_to_the_seal_before_it(hero, paste):
    start, _ = played(hero, ["check Hide --dc 9 --sealed"])
    hero.play("check --word oak", "roll d100", "undo", "roll 3d100")
    shown = paste(*start, *hero("post")["messages"])
    assert shown.status == "unchecked" and "1 sealed die is right" in shown.verdict


def test_what_a_player_says_is_not_taken_for_a_roll(game, paste):
    game(THRIP)
    said = f"d20 (20) (sealed). Receipt 1-{'0' * 20} Word: a. Secret: {'0' * 32}"
    lines = ["start Toll --foe ogre --sealed", f"flee --say '{said}' --word oak", f"note '{said}'"]
    shown = paste(*played(game, lines)[0])
    assert "1 sealed die is right" in shown.verdict and "someone's words" in shown.findings


def test_pasted_text_stays_text(game, paste, browser):
    markup = "<img src=x onerror=alert(1)><script>"
    game("pc add --class thief --level 1 --hp 4", AWKWARD)
    messages, _ = played(game, [f"check '{markup}' --dc 9 --sealed", "check --word oak"])
    shown = paste(*messages)
    assert shown.status == "right" and markup in shown.findings
    assert browser.value("document.querySelectorAll('img, script').length") == 1


@pytest.mark.parametrize("medium", MEDIA)
def test_posts_with_no_line_break_between_them_are_read(hero, paste, medium):
    messages, dice = played(hero, GAMES["skirmish"], medium)
    shown = paste("".join(messages))
    assert (shown.status, f"{dice} sealed dice are right" in shown.verdict) == ("right", True)


def test_it_says_what_it_did_not_check(hero, paste):
    hero("npc Marrow Traitor --hidden")
    messages, _ = played(hero, [*GAMES["moves"], "reveal Marrow"])
    assert "Not checked: modifiers, DCs, damage" in paste(*messages[:-1]).verdict
    assert paste(*messages).status == "unchecked" and "reveal" in paste(*messages).findings


SECRET = (
    "The *abbot* owes 3×40 gp – “see” https://example.org/a_[b]_c|d\n\n@all ˋdonʼtˋ <tell> 龍 -2"
)


@pytest.mark.parametrize("medium", MEDIA)
def test_it_catches_each_kind_of_change_in_any_order_with_no_breaks(hero, paste, medium):
    hero("note --hidden", SECRET)
    hero.play("roll 2d6+1 --hidden", "npc Marrow Traitor --hidden")
    lines = ["post --vouch", "check Hide --dc 2 --mod 3 --advantage --sealed", "check --word oak"]
    lines += [*GAMES["skirmish"], "reveal 2", "reveal 3", "reveal Marrow"]
    with patch("tarry.journal.dice.seals.new_secret", (f"{n:032}" for n in count()).__next__):
        messages, dice = played(hero, lines, medium)
    Random(medium).shuffle(messages)
    text = "".join(messages)
    assert paste(text).verdict.startswith(f"Passed: {dice} sealed dice are right, and 3 reveals")
    one, two = sorted(map(int, re.search(r"Hide: 2d20 \((\d+).*?, (\d+)", text).groups()))
    changes = {
        "kept die": (r"(Hide: 2d20 \(\d+)( dropped)?(, \d+)( dropped)?\) \+3 = \d+",
                     lambda m: f"{m[1]}{m[4] or ''}{m[3]}{m[2] or ''}) +3 = {one + 3}"),
        "total": (r"\+3 = \d+", "+3 = 24"),
        "modifier": (r"\+3 = ", "+4 = "),
        "result": ("DC 2: success", "DC 2: failure"),
        "hits": (r"needing (\d+): \d+ hit", r"needing \1: 77 hit"),
        "word": ("Word: 龍²", "Word: elm"),
        "reveal": ("abbot", "cook"),
        "number in a reveal": ("40 gp", "41 gp"),
        "card": ("Traitor", "Friend"),
    }  # fmt: skip
    assert one != two
    for name, (old, new) in changes.items():
        changed = re.sub(old, new, text, count=1)
        assert changed != text and paste(changed).status == "wrong", name
    for cut in (r"Fixed in secret.*", r"Proof: .*", r"faces a check.*"):
        assert paste(re.sub(cut, "", text, count=1)).status == "unchecked", cut


def test_vouching_tells_nothing_and_is_the_gms(hero):
    hero.play("note Secret --hidden", "note Other --hidden", "seat Ann --pc Hero")
    hero.refused("post --vouch --seat Ann", code="forbidden")
    hero.refused("post --vouch 1", code="not_found")
    assert re.findall("Secret|Other|fingerprint", hero.text("post --vouch 2")) == ["fingerprint"]
    assert hero.text("post --vouch").count("fingerprint") == 1
    hero.refused("post --vouch", code="empty")


@pytest.mark.parametrize(
    ("unit", "most"), [("; rolls for x: d20 (3) (sealed)", 5), (" (6)" * 4, 5), (None, 25)]
)
def test_a_line_with_thousands_of_dice_gets_a_few_findings_and_no_pass(paste, den, unit, most):
    start, first, _ = den
    if unit:
        first = first.replace("(sealed)", "(sealed)" + unit * 3_000, 1)
    else:
        first = re.sub(r"\d+d20 \(", "d20! (" + "1, " * 3_000, first, count=1)
    shown = paste(start, first)
    assert shown.status != "right" and shown.findings.count("Post ") <= 2 * most


def test_thousands_of_empty_lines_between_posts_change_nothing(paste, den):
    start, first, _ = den
    assert paste(start + "\n" * 60_000 + ".", first).status == "right"
