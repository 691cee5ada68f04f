"""Making a move, in any system."""

from datetime import datetime
from typing import NamedTuple

from tarry.journal.domain import fighting
from tarry.journal.domain.encounter import Encounter
from tarry.journal.queries import finding
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.combat.facts import Move
from tarry.rules.names import pick
from tarry.rules.refusal import Refusal, the_command, the_option
from tarry.rules.request import request
from tarry.rules.solo.facts import Note
from tarry.rules.typed import as_text


class MakeMove(NamedTuple):
    move: Move
    encounter: str | None = None
    system: str | None = None  # the only one that has such a move

    def handle(self, work: UnitOfWork) -> None:
        play(work, encounter_to_step(work, self.encounter, self.system), self.move)


class MakeNamedMove(NamedTuple):
    """A move of a set, with its power or attack as it was typed."""

    move: Move
    way: str = ""
    encounter: str | None = None
    shortened: bool = False  # whether the move's own name may be

    def handle(self, work: UnitOfWork) -> None:
        from tarry.rules.combat.moves.attempt import as_meant

        encounter, move = encounter_to_step(work, self.encounter, "moves"), self.move
        if self.shortened:
            names = [dc.move for dc in encounter.fight.targets.dcs]
            move = move._replace(move=pick(move.move, names, "move"))
        play(work, encounter, as_meant(encounter.fight, move, self.way))


def encounter_to_step(work: UnitOfWork, query: str | None, system: str | None = None) -> Encounter:
    encounter = work.streams.encounter(finding.to_step(work.journal, query).number)
    terms, entries = encounter.fight.terms, work.journal.entries.backwards(encounter.id)
    moved = next(entry for entry in entries if not isinstance(entry.fact, Note))
    if moved.n > work.last_kept or work.seen < datetime.fromisoformat(moved.at) <= work.at:
        message = f'Another command has just taken a step in "{terms.title}".'
        raise Refusal(
            "raced", message, "Nothing was rolled. See where it stands.", request("resume")
        )
    if system:
        encounter.require_system(system)
    if work.rolling.word is not None and not terms.sealed:
        raise Refusal(
            "not_sealed",
            f"This encounter's dice are not sealed, so it takes no {the_option('word')}.",
        )
    return encounter


def play(work: UnitOfWork, encounter: Encounter, move: Move) -> None:
    if move.declared and work.rolling.word is not None:
        message = f"A declared move rolls nothing yet, so it takes no {the_option('word')}."
        raise Refusal("usage", message, f"Give the word to `{the_command('next')}`.")
    fighting.play(work, encounter, [move._replace(say=as_text(move.say))])
