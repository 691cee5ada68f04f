"""Whether a fight began with the death table and the moves that the journal could have given it."""

from tarry.journal.content.move_sets import move_set
from tarry.journal.domain.campaign import World
from tarry.journal.record.journal import Journal
from tarry.journal.record.tables import death_table_in_force
from tarry.journal.verification.recheck import require
from tarry.rules.combat.death import read_row
from tarry.rules.combat.facts import Terms
from tarry.rules.combat.moveset import Author, MoveSet
from tarry.rules.solo.random_table import RandomTable


def check_terms(terms: Terms, world: World, journal: Journal) -> None:
    require(not terms.pursues, "is a pursuit that nobody chose")
    check_death_table(terms.death_table, world, journal)
    if terms.moves and terms.moves.author is not Author.USER:
        name = terms.moves.name
        ours = name.isalpha() and move_set(name)
        same = ours and (ours == terms.moves or _rules(ours) == _rules(terms.moves))
        require(same, f'has moves that pass for the "{name}" set, and are not it')


def check_death_table(used: RandomTable | None, world: World, journal: Journal) -> None:
    table = death_table_in_force(journal, world)
    require(_effects(used) == _effects(table), "has a death table that was never set")


def _effects(table: RandomTable | None) -> object:
    """Without its wording, which a later Tarry may mend."""
    rows = [(row.low, row.high, read_row(row.text)) for row in table.rows] if table else []
    return table and (table.dice, [(low, high, harm and harm[1:]) for low, high, harm in rows])


def _rules(moves: MoveSet) -> object:
    """A set of moves without its wording."""
    bare = [(m._replace(success="", foes="", boons=()), len(m.boons)) for m in moves.moves]
    return moves.author, moves.fate, bare
