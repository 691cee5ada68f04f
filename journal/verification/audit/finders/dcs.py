"""A two-move encounter's DCs and moves, beside those that the book would have given it."""

from collections.abc import Iterator

from tarry.journal.content.move_sets import OURS
from tarry.journal.content.move_sets import move_set as shipped_set
from tarry.journal.domain.entry import Entry
from tarry.journal.verification.audit.by_the_book import FEEBLEST, BookMonsters, restarted
from tarry.journal.verification.audit.evidence import names
from tarry.journal.verification.audit.liberty import Liberty
from tarry.journal.verification.audit.weighing import WinChances, Worth
from tarry.rules.combat.facts import DC, Targets
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.moves.state import move_set
from tarry.rules.combat.moves.tables import COMBAT
from tarry.rules.combat.moveset import Author, MoveSet
from tarry.rules.combat.referee import AnyFight
from tarry.rules.creatures.creature import Side
from tarry.rules.wording import listed


def easier_dcs(
    entry: Entry, fight: AnyFight, book: BookMonsters, chances: WinChances
) -> Iterator[Liberty]:
    moves, cast = move_set(fight), tuple(_rated(fighter, book) for fighter in fight.fighters)
    if moves.author is Author.USER:
        yield from _home_made(entry, fight, cast, chances)
        return
    if not fight.terms.dcs and (cast == fight.fighters or moves.author is not Author.POST):
        return
    by_the_book = _under(fight, moves, cast)
    pairs = list(zip(fight.targets.dcs, by_the_book.targets.dcs, strict=True))
    if not (lowered := [(given, usual) for given, usual in pairs if _below(given, usual)]):
        return
    unrated = moves.author is Author.POST and any(f.creature == FEEBLEST for f in cast)
    worth = chances.worth(by_the_book, fight)
    no_harder = unrated or worth.helps(True)
    if unrated or not worth.helps():
        # Raising or leaving out the DC of a move that is not wanted pays for nothing.
        restored = tuple(usual if _below(given, usual) else given for given, usual in pairs)
        worth = chances.worth(fight._replace(targets=Targets(restored)), fight)
    if worth.helps(no_harder):
        text = f"{listed(_beside(given, usual, unrated) for given, usual in lowered)}."
        kind = "dc"
        if not fight.terms.dcs:
            cut = (f.creature for f, rated in zip(fight.fighters, cast, strict=True) if f != rated)
            who = listed(dict.fromkeys(creature.name for creature in cut if creature))
            kind, text = "monster", f"{who} had other figures than the bestiary's: {text}"
        yield Liberty(entry, kind, text, names(fight), worth)


def _beside(given: DC, usual: DC, unrated: bool) -> str:
    book = f"gives {'no foe less than ' * unrated}{usual.dc}" if usual.dc else "allows none"
    return f"{given.move.capitalize()} DC {given.dc} (the book {book})"


def _below(one: DC, other: DC) -> bool:
    return one.dc is not None and (other.dc is None or one.dc < other.dc)


def _rated(fighter: Fighter, book: BookMonsters) -> Fighter:
    if not (given := fighter.creature):
        return fighter
    known = book.creature(given.name)
    rated = known if known and known.cr else given if given.cr else FEEBLEST
    return fighter if rated == given else fighter._replace(creature=rated)


def _under(fight: AnyFight, moves: MoveSet, cast: tuple[Fighter, ...]) -> AnyFight:
    return restarted(fight, fight.terms._replace(moves=moves, dcs=()), cast)


def _home_made(
    entry: Entry, fight: AnyFight, cast: tuple[Fighter, ...], chances: WinChances
) -> Iterator[Liberty]:
    """Beside our set of that name; or the post's, against foes; or else the easiest of ours."""
    name = move_set(fight).name
    sets = [shipped_set(one) for one in ([name] if name in OURS else OURS)]
    if name not in OURS and fight.side(Side.FOES):
        sets = [COMBAT]
    before, other = max((chances.win(_under(fight, one, cast)) or 0, one.name) for one in sets)
    worth = Worth(before, chances.win(fight))
    painless = not fight.terms.peaceful and not any(r.damage for r in move_set(fight).moves)
    if worth.helps(painless):
        text = f'The home-made "{name}" moves are easier than the {other} set.'
        yield Liberty(entry, "home_made_moves", text, names(fight), worth)
