"""What the menus offer. Each choice becomes a request, which is shown as it is sent."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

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

_FEWEST_SLOTS = 4  # as many as any later stage of a fight has choices


class Item(NamedTuple):
    label: str
    about: Spans | str
    run: Callable[[], object]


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

    def may(self, command: str, *fields: str) -> bool:
        """Whether the seat may use a command, and so has it on the menus."""
        return lookups.offers(self.sitting.game(), command, *fields)

    def _if_allowed(self, item: Item, command: str, *fields: str) -> list[Item]:
        return [item] if self.may(command, *fields) else []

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

    def note(self, now: Situation) -> list[Item]:
        write = partial(self._aside, now, "note", "Your note")
        return self._if_allowed(Item("Note", "write something down", write), "note")

    def story(self, now: Situation) -> list[Item]:
        scene = Item("Scene", "begin a new one", partial(self._scene, now))
        roll = partial(self.do, here(request("table roll", "action", "theme"), now), rolls=True)
        return [
            *self._if_allowed(scene, "scene", "words"),
            *self._if_allowed(Item("Idea", "roll an action and a theme", roll), "table roll"),
            *self.oracle(now),
        ]

    def oracle(self, now: Situation) -> list[Item]:
        ask = Item("Oracle", "ask a yes-or-no question", partial(self._ask, now))
        return self._if_allowed(ask, "ask")

    def always(self, now: Situation) -> list[Item]:
        return [
            *self._if_allowed(Item("Undo", "take back the last step", self._undo), "undo"),
            Item("More", "odds, dice, healing, the story so far", lambda: self._more(now)),
            Item("Quit", "everything is saved", lambda: setattr(self, "playing", False)),
        ]

    def new_character(self) -> Item | None:
        make = Item("New character", "", lambda: self.do(interviews.character()))
        return make if self.may("pc add") else None

    def with_characters(self, now: Situation) -> list[Item | None]:
        """Starting a fight and resting, or gaps where nobody can."""
        if not self.may("start"):
            return []
        rest = Item("Rest", "", lambda: self.do(interviews.rest(), rolls=True))
        return [
            Item("Start an encounter", "", partial(self._start, now.able)) if now.able else None,
            rest if len(now.party) > len(now.captives) else None,
        ]

    def passing(self, now: Situation) -> list[Item]:
        """What is on offer only just now. It comes last, so that it moves no other number."""
        items = self._moves(now.ended) if now.ended else []
        for sheet in now.captives if self.may("pc set") else ():
            freed = request("pc set", sheet.name, free=True)
            items.append(Item(f"Free {sheet.name}", "from captivity", partial(self.do, freed)))
        for offer in between_moves(now, self.sitting.game().seat()):
            items.append(Item(offer.label, "", partial(self._offered, offer)))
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
            Item(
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

    def _start(self, able: Sequence[Sheet]) -> None:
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
        def sends(
            label: str, about: str, command: str, *, rolls: bool = False, **options: object
        ) -> list[Item]:
            asked = request(command, **options)
            send = partial(self.do, asked if options else here(asked, now), rolls=rolls)
            return [Item(label, about, send)] if lookups.may(self.sitting.game(), asked) else []

        items: list[Item] = []
        if view := now.encounter:
            finish = ["with the defaults", *filter(None, map(view.danger, view.options))]
            items += sends("Odds", "in full", "odds")
            items += sends("Finish", ". ".join(finish), "finish", rolls=True)
            items += sends("Abandon", "end it undecided", "abandon")
        if names := [sheet.name for sheet in now.party]:
            items.append(Item("Sheet", "", partial(self._sheet, names)))
            for command, about in (
                ("heal", "give hit points back"),
                ("hurt", "take hit points away"),
            ):
                by_hand = Item(command.title(), about, partial(self._by_hand, command, names))
                items += self._if_allowed(by_hand, command)
        for other in now.others:
            switch = partial(setattr, self, "encounter", str(other.number))
            items.append(Item(f"Switch to {other.title}", other.who, switch))
        roll = partial(self._aside, now, "roll", "Dice, like 2d6+1")
        dice = "Let Tarry roll" if self.own_dice else "Use my own dice"
        swap = partial(setattr, self, "own_dice", not self.own_dice)
        items += self._if_allowed(Item("Roll", "any dice", roll), "roll")
        items += self._if_allowed(Item(dice, "from now on", swap), "roll")
        items += sends("Story", "replay the last fight", "replay")
        items += sends("Event", "let something happen", "event", rolls=True)
        tension = Item("Tension", "how often the game surprises you", self._tension)
        items += self._if_allowed(tension, "tension", "amount")
        items += sends("Person", "roll a new one", "npc", rolls=True, roll=True)
        items += sends("Place", "roll a new one", "place", rolls=True, roll=True)
        prompts.menu([*items, Item("Back", "", lambda: None)])()

    def _sheet(self, names: list[str]) -> None:
        self.do(request("pc show", prompts.one(names, "Whose?")))

    def _tension(self) -> None:
        self.do(interviews.tension())

    def _by_hand(self, command: str, names: list[str]) -> None:
        who = prompts.one(names, "Who?")
        self.do(request(command, who, prompts.number("Hit points", 1, 99_999)))


def here(asked: Request, now: Situation) -> Request:
    """The request, aimed in the fight that is on the screen."""
    return actions.to_type(asked, now.encounter)


def _kind_of(move: Move) -> tuple[str, ...]:
    return move.move, move.power, move.attack
