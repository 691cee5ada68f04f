"""The options that name who fights, and the start of a fight from them."""

from typing import Annotated, NamedTuple

from tarry.journal.service.call import Call
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import flag, option
from tarry.journal.service.steps import take_step
from tarry.rules.combat.facts import Terms
from tarry.rules.creatures.creature import Dialect, Need, Side
from tarry.rules.typed import one_of

Pcs = Annotated[list[str] | None, option("pc", "NAME", "A character who fights.")]
Foes = Annotated[
    list[str] | None,
    option("foe", "TEXT", 'Like "2 goblins", or a stat line: "4 Orcs: AC 6, HD 1, hp 4".'),
]
DialectName = Annotated[
    str | None,
    option("dialect", "KIND", "How to read a bare AC: descending, ascending or basic-fantasy."),
]
Sealed = Annotated[bool, flag("sealed", "Use sealed dice, which a player by text can check.")]


Later = Annotated[bool, flag("later", "Only prepare it, hidden; `begin` starts it.")]


class Forces(NamedTuple):
    pcs: Pcs = None
    party: Annotated[bool, flag("party", "Everyone who is able to fight.")] = False
    allies: Annotated[
        list[str] | None, option("ally", "TEXT", "On the party's side, for this fight only.")
    ] = None
    foes: Foes = None
    dialect: DialectName = None
    sealed: Sealed = False
    finish: Annotated[bool, flag("finish", "Fight it to the end with the defaults.")] = False
    later: Later = False


def read_dialect(name: str | None) -> Dialect | None:
    return None if name is None else one_of(name, Dialect, "The dialect")


def started(call: Call, terms: Terms, forces: Forces, need: Need = Need.HIT_DICE) -> Reply:
    from tarry.journal.commands.starts import StartFight

    troops = [(text, Side.PARTY) for text in forces.allies or ()]
    troops += [(text, Side.FOES) for text in forces.foes or ()]
    terms, dialect = terms._replace(sealed=forces.sealed), read_dialect(forces.dialect)
    named = tuple(forces.pcs or ())
    return take_step(
        call,
        StartFight(
            terms, tuple(troops), named, forces.party, dialect, need, forces.finish, forces.later
        ),
    )
