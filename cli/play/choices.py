"""What the menus offer. Each choice becomes a request, which is shown as it is sent."""

from collections.abc import Callable
from functools import partial

from tarry.cli.output import show
from tarry.cli.play import interviews, prompts
from tarry.cli.play.sitting import Sitting
from tarry.journal.service import Refusal, Request, actions, lookups, request, vocabulary
from tarry.journal.service.actions import Action
from tarry.journal.service.layout import BLANK, Row, dim, say
from tarry.journal.service.lookups import EncounterView, Move, Sheet, Situation
from tarry.journal.service.offers import Offer, between_moves
from tarry.journal.service.text import fight
from tarry.journal.service.vocabulary import Spans

Item = tuple[str, Spans | str, Callable[[], object]]
_RULINGS = ("Finish", "Abandon", "Heal", "Hurt", "Event", "Tension", "Person", "Place")
_FEWEST_SLOTS = 4  # as many as any later stage of a fight has choices


class Choices:
    def __init__(self, sitting: Sitting, encounter: str | None, own_dice: bool) -> None:
        self.sitting, self.encounter, self.own_dice = sitting, encounter, own_dice
        self.seen = vocabulary.now()
        self.playing = True
        self.refused: Request | None = None  # the last choice, if it was

    def look(self) -> Situation:
        self.seen, game = vocabulary.now(), self.sitting.game()
        now = lookups.look(game, self.encounter)
        if now.encounter and now.encounter.fight.ended:
            self.encounter, now = None, lookups.look(game)
        return now

    @property
    def runs_the_game(self) -> bool:
        """Whether the GM's choices are on the menus."""
        return lookups.may(self.sitting.game(), request("rest", "long"))

    def do(self, asked: Request, *, rolls: bool = False) -> Refusal | None:
        if rolls and self.own_dice:
            asked = asked.with_options(dice="ask")
        line, self.refused = self.sitting.front_end.spell(asked), None
        at_the_prompt = self.sitting.front_end.has_person
        show([say(line, dim=True)] if at_the_prompt else [BLANK, Row(lead=(dim(f"$ {line}"),))])
        try:
            self.sitting.run(asked, self.seen)
        except Refusal as refusal:
            show(self.sitting.refused(refusal))
            self.refused = asked
            return refusal
        return None

    def in_fight(self, view: EncounterView) -> list[Item | None]:
        """A move that is no longer on offer leaves a gap, so that the rest keep their numbers."""
        first = [_kind_of(move) for move in view.first_moves()]
        kinds = [_kind_of(way.option.move) for way in actions.ways(view)]
        items = self._moves(view)
        slots: list[Item | None] = [None] * max(len(first), len(items), _FEWEST_SLOTS)
        for kind, item in sorted(zip(kinds, items, strict=True), key=lambda p: p[0] not in first):
            slots[first.index(kind) if kind in first else slots.index(None)] = item
        return slots

    def note(self, now: Situation) -> Item:
        return "Note", "write something down", lambda: self._aside(now, "note", "Your note")

    def story(self, now: Situation) -> list[Item]:
        idea = here(request("table roll", "action", "theme"), now)
        scene: list[Item] = [("Scene", "begin a new one", partial(self._scene, now))]
        return [
            *scene * self.runs_the_game,
            ("Idea", "roll an action and a theme", partial(self.do, idea, rolls=True)),
            self.oracle(now),
        ]

    def oracle(self, now: Situation) -> Item:
        return "Oracle", "ask a yes-or-no question", partial(self._ask, now)

    def always(self, now: Situation) -> list[Item]:
        return [
            ("Undo", "take back the last step", self._undo),
            ("More", "odds, dice, healing, the story so far", lambda: self._more(now)),
            ("Quit", "everything is saved", lambda: setattr(self, "playing", False)),
        ]

    def new_character(self) -> Item | None:
        if not self.runs_the_game:
            return None
        return "New character", "", lambda: self.do(interviews.character())

    def with_characters(self, now: Situation) -> list[Item | None]:
        """Starting a fight and resting, or gaps where nobody can."""
        if not self.runs_the_game:
            return []
        able, free = lookups.able(now.party), len(now.party) > len(lookups.captives(now.party))
        return [
            ("Start an encounter", "", partial(self._start, able)) if able else None,
            ("Rest", "", lambda: self.do(interviews.rest(), rolls=True)) if free else None,
        ]

    def passing(self, now: Situation) -> list[Item]:
        """What is on offer only just now. It comes last, so that it moves no other number."""
        items = self._moves(now.ended) if now.ended else []
        for sheet in lookups.captives(now.party) if self.runs_the_game else ():
            freed = request("pc set", sheet.name, free=True)
            items.append((f"Free {sheet.name}", "from captivity", partial(self.do, freed)))
        for offer in between_moves(now, self.sitting.game().seat()):
            items.append((offer.label, "", partial(self._offered, offer)))
        return items

    def _offered(self, offer: Offer) -> None:
        word = prompts.text("The player's word") if offer.needs_word else None
        self.do(offer.request.with_options(word=word), rolls=not word)

    def _scene(self, now: Situation) -> None:
        title, story = prompts.text("The scene's title (Enter lists the scenes)"), now.story
        asked = request("scene", *[title] * bool(title))
        if title and story and story.tension:
            if story.scene and (
                change := interviews.tension_after(story.scene.title, story.tension)
            ):
                self.do(change)
            asked = asked.with_options(test=prompts.yes("Roll whether it is as you expect?", "y"))
        if (
            not self.do(asked, rolls=bool(asked.options.get("test")))
            and title
            and not (story and story.tension)
        ):
            show([say("For scenes that surprise you, set a tension: it is under More.", dim=True)])

    def _moves(self, view: EncounterView) -> list[Item]:
        return [
            (
                action.option.label + f", {way.option.label}" * bool(action.variants),
                fight.stakes(way.option, view),
                partial(self._move, view, way),
            )
            for action in actions.on_offer(view)
            for way in action.ways
        ]

    def _move(self, view: EncounterView, action: Action) -> None:
        option, asked = action.option, action.to_type
        if option.picks:
            asked = actions.to_type(actions.request_for(interviews.details(option), view), view)
        if option.dc and (said := prompts.text("What do you do or say? (Enter to skip)")):
            asked = asked.with_options(say=said)
        if action.needs_word:
            asked = asked.with_options(word=prompts.text("The player's word"))
        self.do(asked, rolls=option.rolls and not action.needs_word)

    def _start(self, able: list[Sheet]) -> None:
        asked = interviews.encounter(able, self.sitting.game())
        refusal = self.do(asked, rolls=True)
        lacking = refusal and refusal.code in ("not_found", "needs_figure")
        if lacking and asked.command == "start" and prompts.yes("Set the DCs yourself?"):
            self.do(asked.with_options(**interviews.dcs()), rolls=True)

    def _aside(self, now: Situation, command: str, question: str) -> None:
        if answer := prompts.text(question):
            self.do(here(request(command, answer), now), rolls=command == "roll")

    def _ask(self, now: Situation) -> None:
        self.do(here(interviews.question(), now), rolls=True)

    def _undo(self) -> None:
        self.encounter = None
        self.do(request("undo"))

    def _more(self, now: Situation) -> None:
        def sends(command: str, *, rolls: bool = False) -> Callable[[], object]:
            return partial(self.do, here(request(command), now), rolls=rolls)

        items: list[Item] = []
        rulings = () if self.runs_the_game else _RULINGS
        if view := now.encounter:
            finish = ["with the defaults", *filter(None, map(view.danger, view.options))]
            items += [
                ("Odds", "in full", sends("odds")),
                ("Finish", ". ".join(finish), sends("finish", rolls=True)),
                ("Abandon", "end it undecided", sends("abandon")),
            ]
        if names := [sheet.name for sheet in now.party]:
            items += [
                ("Sheet", "", lambda: self.do(request("pc show", prompts.one(names, "Whose?")))),
                ("Heal", "give hit points back", partial(self._by_hand, "heal", names)),
                ("Hurt", "take hit points away", partial(self._by_hand, "hurt", names)),
            ]
        for other in now.others:
            switch = partial(setattr, self, "encounter", str(other.number))
            items.append((f"Switch to {other.title}", other.who, switch))
        dice = "Let Tarry roll" if self.own_dice else "Use my own dice"
        items += [
            ("Roll", "any dice", lambda: self._aside(now, "roll", "Dice, like 2d6+1")),
            (dice, "from now on", lambda: setattr(self, "own_dice", not self.own_dice)),
            ("Story", "replay the last fight", sends("replay")),
            ("Event", "let something happen", sends("event", rolls=True)),
            ("Tension", "how often the game surprises you", lambda: self.do(interviews.tension())),
            ("Person", "roll a new one", partial(self.do, request("npc", roll=True), rolls=True)),
            ("Place", "roll a new one", partial(self.do, request("place", roll=True), rolls=True)),
            ("Back", "", lambda: None),
        ]
        prompts.menu([item for item in items if item[0] not in rulings])()

    def _by_hand(self, command: str, names: list[str]) -> None:
        who = prompts.one(names, "Who?")
        self.do(request(command, who, prompts.number("Hit points", 1, 99_999)))


def here(asked: Request, now: Situation) -> Request:
    """In the fight that is on the screen."""
    return actions.to_type(asked, now.encounter)


def _kind_of(move: Move) -> tuple[str, ...]:
    return move.move, move.power, move.attack
