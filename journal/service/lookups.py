"""What a front end needs to guide someone: where things stand, names to offer, and checks."""

from typing import TYPE_CHECKING

from tarry.journal.content.files import read_text
from tarry.journal.queries import library, situation, story
from tarry.journal.queries.encounter import EncounterView
from tarry.journal.queries.situation import Situation
from tarry.journal.service import policy
from tarry.journal.service.game import Game
from tarry.journal.service.requests.grammar import split_odds
from tarry.journal.store import locations
from tarry.rules.characters.classes import class_called
from tarry.rules.characters.sheet import Sheet
from tarry.rules.combat.facts import Move, Order
from tarry.rules.combat.moves.tables import COMBAT
from tarry.rules.combat.system import Option, Pick
from tarry.rules.creatures.armour import USUAL_ARMOUR, both_scales
from tarry.rules.creatures.creature import Need, Side
from tarry.rules.refusal import Refusal
from tarry.rules.request import Request
from tarry.rules.solo.facts import Note
from tarry.rules.solo.oracle import YES_ON, percent_yes
from tarry.rules.story.facts import CARD_KINDS, CLOCK, GEAR, TRACK
from tarry.rules.story.tags.reading import read_tags
from tarry.rules.typed import whole

if TYPE_CHECKING:
    from tarry.journal.games import GameSummary

__all__ = [
    "ARMOUR",
    "MOVES",
    "ODDS",
    "EncounterView",
    "Move",
    "Option",
    "Order",
    "Pick",
    "Sheet",
    "Situation",
    "read_text",
    "split_odds",
]

ODDS = {odds: percent_yes(odds) for odds in YES_ON}  # each with its percentage of yeses
ARMOUR = {name: (ac, both_scales(ac)) for name, ac in USUAL_ARMOUR.items()}
MOVES = tuple(move.name for move in COMBAT.moves)


def look(game: Game, encounter: str | None = None) -> Situation:
    with game.reading() as journal:
        return situation.resume(journal, encounter)


def may(game: Game, asked: Request) -> bool:
    """Whether the game's seat may send it."""
    return policy.allows(game.seat(), asked)


def offers(game: Game, command: str, *fields: str) -> bool:
    """Whether the game's seat may use a command, with those of its fields."""
    return policy.offers(game.seat(), command, fields)


def names(game: Game) -> dict[str, list[str]]:
    """Whatever can be named, by its kind."""
    found = {"odds": list(ODDS), "journal": []}
    if game.seat_name is None:
        found["journal"] = [one.stem for one in locations.journals()]
    with game.reading() as journal:
        found["character"] = [one.name for one in journal.views.names.all()]
        for kind in CARD_KINDS:
            found[kind] = [one.card.name for one in journal.views.cards.listed(kind)]
        for kind in (CLOCK, GEAR, TRACK):
            found[kind] = [one.kept.name for one in story.counts(journal, kind)]
        found["table"] = library.TableLibrary(journal).names()
        found["monster"] = library.bestiary(journal).names()
    return found


def note_text(game: Game, event: str) -> str:
    """A note's text as it now stands, to be amended."""
    with game.reading() as journal:
        fact = journal.entries.at(journal.views.notes.as_amended(whole(event, "The event", 1))).fact
    return fact.text if isinstance(fact, Note) else ""


def has_tags(text: str) -> bool:
    try:
        return next(read_tags(text), None) is not None
    except Refusal:
        return True


def knows_class(name: str) -> bool:
    """Whether its role, hit dice and save go without saying."""
    return bool(class_called(name))


def check_foes(game: Game, text: str, *, in_two_moves: bool) -> None:
    """Refuse foes that a fight could not be started against."""
    need = Need.NOTHING if in_two_moves else Need.HIT_DICE
    with game.reading() as journal:
        creature = library.bestiary(journal).troop(text, Side.FOES, None, need).creature
    if not in_two_moves and None in (creature.hd, creature.ac):
        raise Refusal("needs_figure", f'Give its AC and HD: "{creature.name}: AC 6, HD 1".')


def summary_of(game: Game) -> "GameSummary":
    from tarry.journal.games import summary_at

    return summary_at(game.path, game.seat_name)


def head_of(game: Game) -> str:
    """The journal's receipt, which changes with any step or merge, and costs one row to read."""
    with game.reading(still=True) as journal:
        return journal.receipt_or_none()
