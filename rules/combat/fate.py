"""What becomes of the beaten: killed, captured or ignored, in every system."""

from typing import Any

from tarry.rules.combat.death import death_save
from tarry.rules.combat.facts import Fate, Move
from tarry.rules.combat.fight import Fight, label
from tarry.rules.combat.fighter import Fighter, State
from tarry.rules.combat.system import Option, Pick, Ruling
from tarry.rules.refusal import Refusal
from tarry.rules.typed import one_of
from tarry.rules.wording import listed

FATE = "fate"
KILLED, CAPTURED, IGNORED = FATES = ("killed", "captured", "ignored")


def chosen(
    fight: Fight[Any], names: tuple[str, ...], among: list[Fighter], unless: str
) -> list[Fighter]:
    """Those named, in listed order. A group's name means those of it who are `among`."""
    allowed = {fighter.name for fighter in among}
    found: set[str] = set()
    for name in names:
        named = fight.named(name)
        eligible = allowed & {fighter.name for fighter in named}
        if not eligible:
            who = listed(label(named, fight.fighters))
            hint = f"Choose among {listed(label(among, fight.fighters))}."
            raise Refusal("illegal", f"{who} {unless}.", hint)
        found |= eligible
    return [fighter for fighter in among if fighter.name in found]


def decide_fate(
    ruling: Ruling[Any],
    move: Move,
    waiting: list[Fighter],
    *,
    save: bool = True,
    also: list[Fighter] | None = None,
) -> None:
    """Settle what becomes of the beaten.

    With no names the fate is for all those `waiting`; those in `also` must be named.
    """
    fate = one_of(move.choice, FATES, "The fate")
    if move.names:
        named = {fighter.name for fighter in waiting + (also or [])}
        among = [fighter for fighter in ruling.fight.fighters if fighter.name in named]
        waiting = chosen(ruling.fight, move.names, among, "cannot be given a fate now")
    if not waiting:
        raise Refusal("illegal", "Nobody is waiting for a fate.")
    ruling.record(Move(FATE, choice=fate, names=tuple(f.name for f in waiting), say=move.say))
    for fighter in waiting:
        give_fate(ruling, fighter, fate, move.say, save=save)


def give_fate(
    ruling: Ruling[Any], fighter: Fighter, fate: str, words: str = "", *, save: bool = True
) -> None:
    name, hp = fighter.name, fighter.hp
    if fate == KILLED:
        ruling.record(Fate(name, fate, State.DEAD, None if hp is None else 0, words=words))
    elif fate == CAPTURED:
        kept = 1 if fighter.state is State.DOWN and hp is not None else hp
        ruling.record(Fate(name, fate, State.CAPTURED, kept, words=words))
    elif save:
        death_save(ruling, name, words)
    else:
        ruling.record(Fate(name, fate, State.IGNORED if hp else State.DOWN, hp, words=words))


def fate_options(waiting: list[Fighter], fates: tuple[str, ...], *, save: bool) -> list[Option]:
    stakes = {
        KILLED: "dead, with no save",
        CAPTURED: "alive, and a captive",
        IGNORED: "left to a death save" if save else "left as they lie",
    }
    names = tuple(fighter.name for fighter in waiting)
    picks = (Pick("", "Choose who", names),) if len(names) > 1 else ()
    return [
        Option(
            fate,
            fate.capitalize(),
            Move(FATE, choice=fate),
            stakes[fate],
            rolls=save and fate == IGNORED,
            picks=picks,
            chooser=waiting[0].side.other,
        )
        for fate in fates
    ]
