"""The one table of what each seat may request. A command that it does not name is refused.

The holder of the file, who has no seat, may do everything. What a player's step may touch is
settled in `guards`, when the journal is locked.
"""

from collections.abc import Iterable
from typing import NamedTuple

from tarry.journal.service import catalog
from tarry.journal.service.parameters import Parameter, bound
from tarry.rules.combat.referee import AnyFight
from tarry.rules.combat.system import Option
from tarry.rules.creatures.creature import Side
from tarry.rules.refusal import Refusal, the_command, the_option
from tarry.rules.request import Request
from tarry.rules.seats import Seat, SeatRole

FORBIDDEN = "forbidden"


class Access(NamedTuple):
    """The parameters that each role may give. None means that it may not use the command at all."""

    viewer: str | None = None
    player: str | None = None  # beside a viewer's
    gm: bool = True  # a GM may give any

    def fields(self, role: SeatRole) -> set[str] | None:
        given = [self.viewer, self.player if role is SeatRole.PLAYER else None]
        return None if given == [None, None] else set(" ".join(filter(None, given)).split())


_GM, _HOLDER = Access(), Access(gm=False)
_POST = "post medium"
_STEP = f"{_POST} expect"
_ROLL = f"{_STEP} encounter dice"  # typed dice also need the house rule
_FIGHT = f"{_ROLL} say word total"
_MOVE = Access(player=f"{_FIGHT} name way power attack knock_out declared")
_CARDS = Access(f"name {_POST}", f"picks {_ROLL}")

POLICY = {
    # Reading
    "resume": Access("encounter"),
    "list": Access("unfinished everything"),
    "log": Access("encounter everything last session scene"),
    "replay": Access("encounter everything step"),
    "search": Access("words most"),
    "show": Access("words kind everything"),
    "recap": Access(f"session scene since {_POST}"),
    "picture": Access("words target force"),
    "changes": Access("since"),
    "receipt": Access(""),  # of this journal, and of no file
    "odds": Access("encounter"),
    "moves": Access("name"),
    "pc list": Access(""),
    "pc show": Access("name everything"),
    "table list": Access(""),
    "table show": Access("words"),
    "bestiary list": Access("part"),
    "bestiary show": Access("words"),
    "post": Access("medium encounter again preview channel sent nudge"),
    "export": Access("name encounter everything target tidy force session title keep_markup story"),
    # Lists, which only a GM changes
    "scene": Access(_POST),
    "session": Access(_POST),
    "clock": Access(f"name {_POST}"),
    "day": Access(_POST),
    **dict.fromkeys(("track", "tension", "xp", "condition"), Access(_POST)),
    "house": Access(f"name {_POST}"),
    "seat": Access(""),
    **dict.fromkeys(("npc", "place", "thread"), _CARDS),
    # A player's own play
    "note": Access(player=f"words amends to outside image no_image encounter {_STEP}"),
    "undo": Access(player=f"event why {_STEP}"),
    "redo": Access(player=_STEP),
    "roll": Access(player=f"expression label who {_ROLL}"),
    "ask": Access(player=f"words odds {_ROLL}"),
    "table roll": Access(player=f"names times unique {_ROLL}"),
    "cast": Access(player=f"words level who {_STEP}"),
    "pc level": Access(player=f"name average {_ROLL}"),
    "pc save": Access(player=f"name {_ROLL}"),
    "check": Access(player=f"words who ability under word total {_ROLL}"),
    "gear": Access(_POST, f"name amount who why drop {_STEP}"),
    **dict.fromkeys(("slay", "disarm", "flee", "parley", "move"), _MOVE),
    **dict.fromkeys(("surrender", "give-up", "next", "battle roll"), Access(player=_FIGHT)),
    **dict.fromkeys(("boon", "fate"), Access(player=f"choice names {_FIGHT}")),
    "battle damage": Access(player=f"taken {_FIGHT}"),
    "battle flee": Access(player=f"names nobody {_FIGHT}"),
    "skirmish order": Access(player=f"who attack spell heal move withdraw standing drop {_FIGHT}"),
    # The GM's
    **dict.fromkeys(("pc add", "pc import", "pc set", "pc retire", "heal", "hurt", "rest"), _GM),
    **dict.fromkeys(("start", "battle start", "skirmish start", "begin", "reveal"), _GM),
    **dict.fromkeys(("battle pursue", "skirmish round", "finish", "abandon"), _GM),
    **dict.fromkeys(("table add", "table import", "table drop", "table draw"), _GM),
    **dict.fromkeys(("table shuffle", "event", "pc die", "invite"), _GM),
    **dict.fromkeys(("bestiary add", "bestiary import", "audit", "verify", "backup"), _GM),
    # These reach other journals.
    **dict.fromkeys(("import", "use", "games", "checker"), _HOLDER),
}


def forbidden(seat: Seat, what: str, hint: str = "") -> Refusal:
    role = "a GM" if seat.sees_everything else f"a {seat.role}"
    return Refusal(FORBIDDEN, f"{seat.name} has {role}'s seat, and may not {what}.", hint)


def sets_a_dc(seat: Seat) -> Refusal:
    """A player's own check is only ever a roll under their score."""
    return forbidden(seat, "set a DC", "Say what you try in a note, and the GM will.")


def require(seat: Seat, command: str, given: Iterable[Parameter]) -> None:
    """Refuse a command, or any parameter of it, that is not the seat's to give."""
    access = POLICY.get(command, _HOLDER)
    if seat.sees_everything and access.gm:
        return
    if (fields := access.fields(seat.role)) is None:
        whose = "the GM's" if access.gm else "for the holder of the journal"
        raise forbidden(seat, f"use `{the_command(command)}`", f"That is {whose}.")
    for one in given:
        if one.field not in fields:
            what = f"give {the_option(one.names[0])}" if one.names else "change that"
            raise forbidden(seat, what, "That is the GM's.")


def allows(seat: Seat | None, asked: Request) -> bool:
    """Whether it is worth suggesting. The step itself may still be refused."""
    if seat is None or (declared := catalog.find(asked.command)) is None:
        return True
    try:
        given = () if asked.options.get("help") else bound(declared.parameters, asked)
    except Refusal:  # a suggestion may have blanks, which are for the GM to fill in
        return seat.sees_everything and _permits(seat, asked.command, ())
    return _permits(seat, asked.command, given)


def _permits(seat: Seat, command: str, given: Iterable[Parameter]) -> bool:
    try:
        require(seat, command, given)
    except Refusal:
        return False
    return True


def offers(seat: Seat | None, command: str, options: Iterable[str] = ()) -> bool:
    """Whether a form for the command, with those of its parameters, is worth showing."""
    declared, wanted = catalog.find(command), set(options)
    if seat is None or declared is None:
        return declared is not None
    return _permits(seat, command, (one for one in declared.parameters if one.field in wanted))


def require_a_voice(seat: Seat | None) -> None:
    """Refuse to let one who only watches call on the players."""
    if seat and seat.role is SeatRole.VIEWER:
        raise forbidden(seat, "nudge the players")


def plays_alone(seat: Seat, fight: AnyFight) -> bool:
    """Whether every character in the fight is the seat's, so that its choices bind nobody else."""
    numbers = {sheet.number for sheet in fight.sheets()}
    return seat.role is SeatRole.PLAYER and bool(numbers) and numbers <= set(seat.characters)


def may_choose(seat: Seat | None, fight: AnyFight, option: Option) -> bool:
    """A round acts for the foes too, and a pursuit starts a fight."""
    if seat is None or seat.sees_everything:
        return True
    move = option.move
    theirs = option.chooser is not Side.FOES and not move.is_a_round and move.move != "pursue"
    return theirs and plays_alone(seat, fight)
