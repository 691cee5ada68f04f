"""One look at a game, for a front end that lays it out itself: only what its seat may see."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from tarry.journal import clock
from tarry.journal.application import reading
from tarry.journal.domain.entry import Entry
from tarry.journal.narration import story as tell_story
from tarry.journal.projections.cards import FiledCard
from tarry.journal.queries import feed, finding, history, library, pictures, situation, story
from tarry.journal.queries.encounter import EncounterView
from tarry.journal.queries.feed import Line
from tarry.journal.queries.situation import Situation
from tarry.journal.record.journal import Journal
from tarry.journal.service import answers, policy, shapes
from tarry.journal.service.actions import Action, on_offer
from tarry.journal.service.game import Game
from tarry.journal.service.layout import Row
from tarry.journal.service.lookups import MOVES
from tarry.journal.service.offers import Offer, between_moves, experience
from tarry.journal.service.text import fight
from tarry.rules.characters.classes import CLASSES, spell_dice
from tarry.rules.characters.conditions import KNOWN
from tarry.rules.characters.sheet import ABILITIES, Sheet
from tarry.rules.characters.skills import SKILLS
from tarry.rules.combat.house import HOUSE_RULES
from tarry.rules.refusal import Refusal
from tarry.rules.seats import THE_GM, SeatRole, runs_the_game
from tarry.rules.solo.facts import Note
from tarry.rules.solo.oracle import YES_ON
from tarry.rules.story.facts import NPC
from tarry.rules.typed import as_text

__all__ = ["CHOICES", "Action", "Fight", "Line", "Look", "Offer", "looking", "seen_as"]

CHOICES = {
    "abilities": list(ABILITIES),
    "classes": list(CLASSES),
    "conditions": sorted(KNOWN),
    "moves": list(MOVES),
    "odds": list(YES_ON),
    "roles": [SeatRole.PLAYER.value, SeatRole.GM.value, SeatRole.VIEWER.value],
    "saves": [f"{ability} save" for ability in ABILITIES],
    "skills": list(SKILLS),
}
_MOST_FOUND = 40
_ORDER, _SPELLS = "skirmish order", {"spell": "Harm", "heal": "Heal"}


class HouseRule(NamedTuple):
    name: str
    value: str
    usual_values: tuple[str, ...]
    meaning: str


class Fight(NamedTuple):
    view: EncounterView
    actions: list[Action]
    sides: list[Row]

    @property
    def title(self) -> str:
        return self.view.fight.terms.title

    @property
    def danger_ahead(self) -> str:
        """The next round's danger, for a player who sends orders for it."""
        ordering = any(action.request.command == _ORDER for action in self.actions)
        return self.view.danger(self.view.options[0]) if ordering else ""

    @property
    def casters(self) -> list[str]:
        """The seat's own, who may send a spell as their order."""
        ordering = {a.request.arguments[0] for a in self.actions if a.request.command == _ORDER}
        sheets = self.view.fight.sheets()
        return [s.name for s in sheets if s.name in ordering and spell_dice(s.class_name, s.level)]

    @property
    def spells(self) -> list[tuple[str, str]]:
        """Each as an order's option, and in words."""
        picks = (pick for one in self.view.options for pick in one.picks if pick.kind in _SPELLS)
        return [(f"{p.kind}={at}", f"{_SPELLS[p.kind]} {at}") for p in picks for at in p.targets]


class Look:
    def __init__(self, journal: Journal, encounter: str | None) -> None:
        self._journal, self._encounter = journal, encounter
        self.seat, self.receipt = journal.seat, journal.receipt_or_none()
        self.runs_the_game = runs_the_game(self.seat)

    def may(self, command: str, *fields: str) -> bool:
        return policy.offers(self.seat, command, fields)

    @cached_property
    def now(self) -> Situation:
        return situation.resume(self._journal, self._encounter, with_cards=False)

    @cached_property
    def fights(self) -> list[Fight]:
        """Those that are open, the seat's own first; or else the last, if it may have a sequel."""
        now, journal = self.now, self._journal
        views = [now.encounter] if now.encounter else []
        views += [EncounterView(journal, other.number) for other in now.others]
        views = views or ([now.ended] if now.ended and now.ended.sequels else [])
        found = [Fight(one, on_offer(one), list(fight.participants(one.fight))) for one in views]
        return sorted(found, key=lambda one: not one.actions)

    @cached_property
    def offers(self) -> list[Offer]:
        return between_moves(self.now, self.seat)

    def seal_for(self, offer: Offer) -> str:
        return next((one.seal for one in self._journal.world.checks if one.who == offer.who), "")

    @cached_property
    def waiting_for(self) -> list[str]:
        names = [name for one in self.fights for name in one.view.waiting_for()]
        return list(dict.fromkeys([*names, *(one.who for one in self._journal.world.checks)]))

    @cached_property
    def own(self) -> list[str]:
        """The characters whom this seat plays."""
        return list(finding.characters_of(self._journal, self.seat)) if self.seat else []

    @property
    def able(self) -> list[str]:
        """Those who could start a fight."""
        return [sheet.name for sheet in self.now.able]

    @property
    def readers(self) -> list[str]:
        """Those to whom this seat would whisper."""
        if not self.runs_the_game:
            return [THE_GM]
        return [one.name for one in self._journal.world.seats if one.role is SeatRole.PLAYER]

    @cached_property
    def _fighting(self) -> dict[int, Sheet]:
        fights = (one.view.fight for one in self.fights if one.view.options)
        return {sheet.number: sheet for one in fights for sheet in one.sheets()}

    def acts_for(self, name: str) -> bool:
        return self.runs_the_game or name in self.own

    @cached_property
    def types_dice(self) -> bool:
        return self.runs_the_game or self._journal.world.house.player_dice == "typed"

    @cached_property
    def experience_won(self) -> Offer | None:
        """The experience on offer, if the party has just won a fight."""
        now = self.now
        just_ended = now.ended if now.last and now.last.last_at == now.at else None
        return experience(just_ended) if just_ended else None

    def story(self, most: int) -> tuple[list[Line], bool]:
        """The story's newest events, and whether there are earlier ones."""
        entries = list(history.newest(self._journal, most))
        return list(feed.lines(self._journal, entries)), len(entries) == most

    def step_at(self, n: int) -> list[Line]:
        journal = self._journal
        step = journal.entries.of_step(journal.entries.step_at(min(n, journal.head.n))) if n else []
        return [Line(one.entry.n, feed.DICE, spans=one.spans) for one in tell_story(step)]

    def line(self, n: int) -> Line:
        if not (found := self._each([self._journal.entries.at(n)])):
            raise Refusal("not_found", "That is no longer part of the story.")
        return found[0]

    def sheets(self) -> list[shapes.Sheet]:
        """Every character's sheet. The dead and the retired too."""
        journal, counts = self._journal, self._journal.public_counts()
        lives = [journal.streams.character(one.number) for one in journal.views.names.all()]
        sheets = (self._fighting.get(one.sheet.number, one.sheet) for one in lives)
        return [answers.sheet(sheet, counts) for sheet in sheets]

    @cached_property
    def seats(self) -> list[shapes.Seat]:
        journal = self._journal
        return [answers.seat(s, finding.characters_of(journal, s)) for s in journal.world.seats]

    def cards(self, kind: str, most: int = 0) -> list[FiledCard]:
        """All by name, or only so many of the last changed."""
        cards = self._journal.views.cards
        return cards.latest(kind, most) if most else cards.listed(kind)

    def card(self, kind: str, name: str) -> tuple[FiledCard, list[Line]]:
        """A card, with its newest mentions."""
        journal = self._journal
        if (filed := finding.card_called(journal, name, kind)) is None:
            raise Refusal("not_found", "There is no such card.")
        names = story.names_borne(journal, filed.stream)
        every = story.mentions(journal, names, person=kind == NPC)
        return filed, self._each(islice(every, _MOST_FOUND))

    def search(self, words: str) -> list[Line]:
        found = self._journal.views.search.find(as_text(words), _MOST_FOUND)
        return self._each(map(self._journal.entries.at, found))

    def _each(self, entries: Iterable[Entry]) -> list[Line]:
        """The entries as lines. An amendment stands for its note."""
        journal = self._journal
        first_of = journal.views.notes.first_of
        notes = (first_of(entry.n) if type(entry.fact) is Note else entry.n for entry in entries)
        firsts = map(journal.entries.at, dict.fromkeys(notes))
        return [line for entry in firsts for line in feed.lines(journal, [entry])]

    def picture(self, image: str) -> tuple[bytes, str]:
        if (found := pictures.seen(self._journal, image)) is None:
            raise Refusal("not_found", "There is no such picture.")
        return found.data, found.media_type

    def tables(self) -> list[str]:
        return library.TableLibrary(self._journal).names()

    def monsters(self) -> list[str]:
        return library.bestiary(self._journal).names()

    def house_rules(self) -> list[HouseRule]:
        house = self._journal.world.house
        return [HouseRule(name, house.value(name), *rule) for name, rule in HOUSE_RULES.items()]

    @property
    def last_played(self) -> str:
        return clock.ago(self.now.at) if self.now.at else ""


@contextmanager
def looking(game: Game, encounter: str | None = None) -> Iterator[Look]:
    with reading(game.path, game.seat_name, still=True, recalls=True) as journal:
        yield Look(journal, encounter)


def seen_as(game: Game, name: str) -> Game:
    """The game as another seat has it, for a GM who wants to see that."""
    if (seat := game.seat()) and not seat.sees_everything:
        raise policy.forbidden(seat, "see as another seat")
    return Game(game.path, game.front_end, name)
