import pytest
from tarry.rules.characters.facts import Damage
from tarry.rules.characters.sheet import Attack
from tarry.rules.combat.facts import DC, Fate
from tarry.rules.dice.rolls import Roll
from tarry.rules.refusal import Refusal

from tests.support.table import THRIP, Fight, only, pc

MOVES = ("slay", "disarm", "flee", "parley")
FOLLOW_UPS = {
    "slay": ("no", "no", "yes", "disadvantage"),
    "disarm": ("yes", "no", "yes", "no"),
    "flee": ("yes", "yes", "no", "disadvantage"),
    "parley": ("yes", "no", "yes", "no"),
}


def duel(sheet=THRIP, foe="ogre", dc=15, **terms):
    return Fight("moves", [sheet], foe, dcs=tuple(DC(move, dc) for move in MOVES), **terms)


def make(fight, move, *faces, **details):
    power = {"power": "strong"} if move == "slay" and not details.get("attack") else {}
    return fight.play(move, *faces, **(power | details))


@pytest.mark.parametrize("second", MOVES)
@pytest.mark.parametrize("first", MOVES)
def test_the_follow_up_table(first, second):
    fight = duel()
    make(fight, first, 2)
    cell = FOLLOW_UPS[first][MOVES.index(second)]
    assert (second in fight.options) == (cell != "no")
    if cell == "no":
        with pytest.raises(Refusal, match="cannot follow"):
            make(fight, second, 19)
    elif cell == "disadvantage":
        make(fight, second, 19, 2)
        assert fight.winner == "foes"
    else:
        make(fight, second, 19)
        assert fight.winner == "party"


@pytest.mark.parametrize(
    ("power", "face", "of_15", "of_100"),
    [
        ("strong", 15, 2, 10), ("strong", 2, 8, 50),
        ("moderate", 15, 4, 25), ("moderate", 2, 12, 75),
        ("weak", 15, 8, 50), ("weak", 2, 15, 100),
    ],
)  # fmt: skip
def test_the_damage_chart_is_a_share_of_maximum_hp_rounded_up(power, face, of_15, of_100):
    for sheet, amount in ((THRIP, of_15), (pc("Big", hp=100, now=60), of_100)):
        (damage,) = only(duel(sheet).play("slay", face, power=power), Damage)
        assert (damage.amount, damage.after) == (amount, max(0, sheet.hp - amount))


def test_meeting_the_dc_succeeds():
    for face, winner in ((10, "party"), (9, None)):
        fight = duel()
        fight.play("parley", face)
        assert fight.winner == winner


def test_a_natural_20_slays_unhurt_whatever_the_total():
    fight = duel(dc=30)
    make(fight, "slay", 20)
    assert (fight.winner, fight["Thrip"].hp, fight["Ogre"].state) == ("party", 15, "dead")


@pytest.mark.parametrize(("move", "boons"), [("disarm", 4), ("flee", 3), ("parley", 3)])
def test_a_natural_20_waits_for_one_boon(move, boons):
    fight = duel()
    fight.play(move, 20)
    assert not fight.state.ended
    with pytest.raises(Refusal, match=f"1 to {boons}"):
        fight.play("boon", choice=str(boons + 1))
    fight.play("boon", choice=str(boons))
    assert fight.state.ended


def test_under_disadvantage_only_the_kept_die_counts():
    fight = duel()
    fight.play("flee", 2)
    (roll,) = only(fight.play("parley", 20, 3), Roll)
    assert (roll.faces, roll.dropped, roll.success) == ((20, 3), (0,), False)


def test_advantage_and_disadvantage_cancel():
    fight = duel()
    fight.play("flee", 2)
    assert only(fight.play("parley", 12, advantage=True), Roll)[0].faces == (12,)


@pytest.mark.parametrize(
    ("rule", "slay", "parley"),
    [("slay", False, True), ("all", False, False), ("never", True, True)],
)
def test_the_natural_one_house_rule(rule, slay, parley):
    for move, wins in (("slay", slay), ("parley", parley)):
        facts = make(duel(dc=5, house={"natural_one": rule}), move, 1)
        assert only(facts, Roll)[0].success is wins


def test_the_knockout_house_rule():
    with pytest.raises(Refusal, match="martial"):
        make(duel(), "slay", 15, knock_out=True)
    for fight in (duel(house={"knockout": "any"}), duel(pc("Brann"))):
        assert only(make(fight, "slay", 15, knock_out=True), Fate)[0].fate == "knocked out"


def test_0_hp_after_a_failure_loses_and_after_a_success_wins():
    lost, won = duel(), duel(THRIP._replace(hp=2))
    assert lost.options["slay"].variants[2].fatal
    lost.play("slay", 2, power="weak")
    make(won, "slay", 15)
    assert (lost.winner, won.winner) == ("foes", "party")
    assert won["Thrip"].fate == "unconscious and stable"


def test_a_loss_waits_for_a_fate_and_ignored_has_no_save():
    fight = duel()
    fight.play("surrender")
    assert set(fight.options) == {"killed", "captured", "ignored"}
    fight.play("fate", choice="ignored")
    assert fight.state.ended
    assert fight["Thrip"].sheet.status == "active"


def test_no_legal_second_move_is_a_loss():
    fight = Fight("moves", [THRIP], "ogre", dcs=(DC("parley", 15), DC("disarm", 15)))
    fight.play("parley", 2)
    assert fight.winner == "foes"


def test_disarm_needs_exactly_one_foe():
    with pytest.raises(Refusal, match="one foe, and there are 2"):
        duel(foe="2 goblins").play("disarm", 15)


def test_a_strong_use_is_spent_on_any_strong_slay_rolled():
    fight = duel(THRIP._replace(strong_uses=1))
    make(fight, "slay", 2)
    with pytest.raises(Refusal, match="no strong attacks left"):
        make(duel(fight["Thrip"].sheet), "slay", 15)


def test_a_named_attack_brings_its_power_modifier_and_uses():
    fight = duel(THRIP._replace(attacks=(Attack("Hex Blade", "moderate", 9, True, 1),)))
    facts = fight.play("slay", 6, attack="hex", knock_out=True)
    assert (only(facts, Roll)[0].total, fight["Thrip"].hp) == (15, 11)
    with pytest.raises(Refusal, match="no uses of Hex Blade"):
        duel(fight["Thrip"].sheet).play("slay", 6, attack="hex")


def test_nobody_starts_a_fight_at_0_hp():
    with pytest.raises(Refusal, match="0 hp"):
        duel(THRIP._replace(hp=0))
