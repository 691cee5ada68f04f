"""Starting and stepping a fight, in any system."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from tarry.journal.aggregates import Character, Encounter
from tarry.journal.dice import seals
from tarry.journal.dice.roller import Roller
from tarry.journal.queries import finding
from tarry.journal.step import Step
from tarry.rules.characters.facts import Cause, Damage, Healing, SheetChanged
from tarry.rules.characters.sheet import changes, unfit
from tarry.rules.combat import referee
from tarry.rules.combat.facts import Move, Terms
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.facts import Seal, SealLost
from tarry.rules.facts import Fact
from tarry.rules.refusal import Refusal
from tarry.rules.typed import as_text


def posted_key(number: int) -> str:
    return f"seal posted for {number}"


def start(step: Step, terms: Terms, names: list[str], *, whole_party: bool = False) -> Encounter:
    """The encounter copies the sheets, house rules and death table that it starts with."""
    journal = step.journal
    terms = terms._replace(house=journal.campaign().world.house)
    if terms.house.death == "table":
        from tarry.journal.solo import death_table

        terms = terms._replace(death_table=death_table(journal))
    encounter = journal.encounter(journal.views.next_encounter())
    sheets = [character.sheet for character in _enlisted(step, names, whole_party)]
    allies = any(troop.side is Side.PARTY for troop in terms.troops)
    if not sheets and not allies and not finding.party(journal):
        message = "There is no character in play to fight."
        raise Refusal("no_side", message, command=finding.FIRST_CHARACTER)
    dice = step.dice(encounter)
    dice.unsealed = terms.sealed
    _open(step, encounter, referee.start(terms, sheets, dice))
    return encounter


def _enlisted(step: Step, names: list[str], whole_party: bool) -> list[Character]:
    chosen = {one.id: one for one in (finding.character(step.journal, name) for name in names)}
    if whole_party or not names:
        party = finding.party(step.journal)
        able = [member for member in party if not unfit(member.sheet)]
        free = [member for member in able if not member.life.encounter]
        if whole_party or len(party) == 1:
            chosen |= {member.id: member for member in free or able or party}
    for character in chosen.values():
        require_free(step, character, "fight in one encounter at a time")
    return list(chosen.values())


def require_free(step: Step, character: Character, rule: str, hint: str = "") -> None:
    if number := character.life.encounter:
        title = step.journal.encounter(number).fight.terms.title
        raise Refusal(
            "in_a_fight",
            f'{character.sheet.name} is in encounter {number}, "{title}", and characters {rule}.',
            f"{hint}Finish it, or abandon it and keep the wounds.",
            ("abandon", "-e", str(number)),
        )


def _open(step: Step, encounter: Encounter, facts: list[Fact]) -> None:
    step.record(encounter, *facts)
    if encounter.fight.terms.sealed:
        seal(step, encounter)
    _carry(step, encounter)


def current(step: Step, query: str | None, system: str | None = None) -> Encounter:
    encounter = step.journal.encounter(finding.to_step(step.journal, query).number)
    fight = encounter.fight
    if step.seen < encounter.moved_at <= step.at:
        message = f'Another command has just taken a step in "{fight.terms.title}".'
        raise Refusal("raced", message, "Nothing was rolled. See where it stands.", ("resume",))
    if system and fight.terms.system != system:
        if fight.ended:
            raise referee.over(fight)
        kind = referee.kind_of(fight.terms.system, fight.terms.peaceful)
        wanted = referee.system_named(system).NAME
        message = f'"{fight.terms.title}" is a {kind}, and that command is for a {wanted}.'
        raise Refusal("not_now", message)
    return encounter


def play(step: Step, encounter: Encounter, moves: Iterable[Move]) -> None:
    """Each move is drawn after the one before it has been recorded."""
    was_open = not encounter.fight.ended
    with _sealed_dice(step, encounter) as dice:
        for move in moves:
            if move.declared and dice.rolling.word is not None:
                message = "A declared move rolls nothing yet, so it takes no --word."
                raise Refusal("usage", message, "Give the word to `tarry next`.")
            said = move._replace(say=as_text(move.say))
            step.record(encounter, *referee.decide(encounter.fight, said, dice))
    if was_open:
        _carry(step, encounter)


@contextmanager
def _sealed_dice(step: Step, encounter: Encounter) -> Iterator[Roller]:
    """The encounter's dice. If they open its seal, a new one follows."""
    dice = step.dice(encounter)
    if encounter.seal:
        dice.unseal = partial(_unseal, step, encounter)
    elif dice.rolling.word is not None and not encounter.fight.terms.sealed:
        raise Refusal("not_sealed", "This encounter's dice are not sealed, so it takes no --word.")
    yield dice
    dice.unseal = None
    if dice.k:
        seal(step, encounter)


def defaults(encounter: Encounter) -> Iterable[Move]:
    """The default choices, to the end."""
    yield referee.default(encounter.fight)
    while not encounter.fight.ended:
        yield referee.default(encounter.fight)


def pursue(step: Step, encounter: Encounter, move: Move) -> None:
    from tarry.rules.combat.battle.pursuit import pursuit

    journal = step.journal
    play(step, encounter, [move])
    terms, fighters = pursuit(
        encounter.fight, encounter.number, lambda number: journal.character(number).sheet
    )
    for sheet in (fighter.sheet for fighter in fighters if fighter.sheet):
        require_free(step, journal.character(sheet.number), "fight in one encounter at a time")
    sequel = journal.encounter(journal.views.next_encounter())
    _open(step, sequel, referee.start_with(terms, fighters))


def abandon(step: Step, encounter: Encounter, words: str) -> None:
    with _sealed_dice(step, encounter) as dice:
        step.record(encounter, *referee.abandon(encounter.fight, as_text(words), dice))
    _carry(step, encounter)


def by_hand(step: Step, encounter: Encounter, change: Damage | Healing | SheetChanged) -> None:
    step.record(encounter, *referee.by_hand(encounter.fight, change, step.dice(encounter)))
    _carry(step, encounter)


def _carry(step: Step, encounter: Encounter) -> None:
    """Bring each character's own stream up to date with the fight."""
    fighting = not encounter.fight.ended
    for sheet in encounter.fight.sheets():
        character = step.journal.character(sheet.number)
        if character.life != (sheet, encounter.number if fighting else None):
            changed = changes(character.sheet, sheet)
            step.record(
                character, SheetChanged(sheet, Cause.FIGHT, changed, encounter.number, fighting)
            )


def seal(step: Step, encounter: Encounter) -> None:
    step.secrets.append(seals.new_secret())
    step.record(encounter, Seal(seals.seal_of(step.secrets[-1])))


def _unseal(step: Step, encounter: Encounter) -> str | None:
    seal, rolling = encounter.seal or "", step.roller.rolling
    secret = seals.find(seal)
    if secret is None:
        if not rolling.unsealing:
            hint = "A roll here drops the seal: the rest of the encounter uses ordinary dice."
            raise Refusal("no_secret", seals.NOT_HERE, hint)
        step.record(encounter, SealLost(seal))
    elif rolling.faces is not None or rolling.total is not None or rolling.reroll:
        message = "This encounter's dice are sealed, so it takes no --dice, --total or --reroll."
        raise Refusal("sealed", message, "Pass on the player's word: --word WORD")
    elif step.journal.store.recall(posted_key(encounter.number)) != seal:
        message = "The player has not been sent this seal, so a roll under it would prove nothing."
        raise Refusal("unposted", message, command=("post", "-e", str(encounter.number)))
    return secret
