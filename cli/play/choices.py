"""What the menus offer. Each choice becomes a command, for whoever shows the menu to run."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tarry.cli.play import interviews, prompts
from tarry.cli.screens import scene
from tarry.journal import clock
from tarry.journal.application import reading
from tarry.journal.content.bestiary import Bestiary
from tarry.journal.narration import Spans
from tarry.journal.queries import hints, library, situation
from tarry.journal.queries.encounter import EncounterView
from tarry.journal.queries.situation import Situation
from tarry.rules.characters.sheet import Sheet, Status, unfit
from tarry.rules.combat.facts import Move
from tarry.rules.combat.system import Option
from tarry.rules.refusal import Refusal

Item = tuple[str, Spans | str, Callable[[], object]]
Runner = Callable[[list[str]], Refusal | None]


_FEWEST_SLOTS = 4  # as many as any later stage of a fight has choices


class Choices:
    def __init__(self, path: Path, encounter: str | None, own_dice: bool, run: Runner) -> None:
        self.path, self.encounter, self.own_dice, self._run = path, encounter, own_dice, run
        self.seen = clock.now()
        self.playing = True

    def look(self) -> Situation:
        self.seen = clock.now()
        with reading(self.path) as journal:
            now = situation.resume(journal, self.encounter)
            if now.encounter and now.encounter.fight.ended:
                self.encounter, now = None, situation.resume(journal)
            return now

    def in_fight(self, now: EncounterView) -> list[Item | None]:
        """A move that is no longer on offer leaves a gap, so that the rest keep their numbers."""
        first = [_kind_of(move) for move in now.first_moves()]
        kinds = [_kind_of(way.move) for option in now.options for way in option.ways]
        items = self._moves(now, now.options)
        slots: list[Item | None] = [None] * max(len(first), len(items), _FEWEST_SLOTS)
        for kind, item in sorted(zip(kinds, items, strict=True), key=lambda p: p[0] not in first):
            slots[first.index(kind) if kind in first else slots.index(None)] = item
        return slots

    def note(self, now: Situation) -> Item:
        return "Note", "write something down", lambda: self._aside(now, "note", "Your note")

    def story(self, now: Situation) -> list[Item]:
        idea = ["table", "roll", "action", "theme", *hints.naming(now.encounter)]
        return [
            ("Scene", "begin a new one", self._scene),
            ("Idea", "roll an action and a theme", partial(self.do, idea, rolls=True)),
            self.oracle(now),
        ]

    def oracle(self, now: Situation) -> Item:
        return "Oracle", "ask a yes-or-no question", lambda: self._ask(now)

    def always(self, now: Situation) -> list[Item]:
        return [
            ("Undo", "take back the last step", self._undo),
            ("More", "odds, dice, healing, the story so far", lambda: self._more(now)),
            ("Quit", "everything is saved", lambda: setattr(self, "playing", False)),
        ]

    def _scene(self) -> None:
        title = prompts.text("The scene's title (Enter lists the scenes)")
        self.do(["scene", *_as_argument(title)] if title else ["scene"])

    def _moves(self, now: EncounterView, options: list[Option]) -> list[Item]:
        return [
            (
                f"{option.label}, {way.label}" if option.variants else option.label,
                scene.stakes(way, now),
                partial(self._move, now, way),
            )
            for option in options
            for way in option.ways
        ]

    def _move(self, now: EncounterView, option: Option) -> None:
        move = interviews.details(option)
        words = hints.words_for(move, now) + hints.flags_for(move.orders)
        if option.dc and (said := prompts.text("What do you do or say? (Enter to skip)")):
            words += ["--say", said]
        if option.rolls and now.seal:
            words += ["--word", prompts.text("The player's word")]
        self.do(words, rolls=option.rolls and not now.seal)

    def new_character(self) -> Item:
        return "New character", "", lambda: self.do(interviews.character())

    def with_characters(self, now: Situation) -> list[Item | None]:
        """Starting a fight and resting, or gaps where nobody can."""
        able = [sheet for sheet in now.party if not unfit(sheet)]
        free = any(sheet.status is Status.ACTIVE for sheet in now.party)
        return [
            ("Start an encounter", "", partial(self._start, able)) if able else None,
            ("Rest", "", lambda: self.do(interviews.rest(), rolls=True)) if free else None,
        ]

    def passing(self, now: Situation) -> list[Item]:
        """What is on offer only just now. It comes last, so that it moves no other number."""
        items = self._moves(now.ended, now.ended.sequels) if now.ended else []
        for sheet in now.party:
            if sheet.status is Status.CAPTURED:
                freed = ["pc", "set", sheet.name, "--free"]
                items.append((f"Free {sheet.name}", "from captivity", partial(self.do, freed)))
        return items

    def _start(self, able: list[Sheet]) -> None:
        with reading(self.path) as journal:
            bestiary = Bestiary(library.monsters(journal))
        words = interviews.encounter(able, bestiary)
        refusal = self.do(words, rolls=True)
        lacking = refusal and refusal.code in ("not_found", "needs_figure")
        if lacking and words[0] == "start" and prompts.yes("Set the DCs yourself?"):
            self.do(words + interviews.dcs(), rolls=True)

    def _aside(self, now: Situation, command: str, question: str) -> None:
        if answer := prompts.text(question):
            words = [command, *hints.naming(now.encounter), *_as_argument(answer)]
            self.do(words, rolls=command == "roll")

    def _ask(self, now: Situation) -> None:
        self.do(interviews.question() + hints.naming(now.encounter), rolls=True)

    def _undo(self) -> None:
        self.encounter = None
        self.do(["undo"])

    def _more(self, now: Situation) -> None:
        here = hints.naming(now.encounter)
        items: list[Item] = []
        if now.encounter:
            finish = [
                "with the defaults",
                *filter(None, map(now.encounter.danger, now.encounter.options)),
            ]
            items += [
                ("Odds", "in full", partial(self.do, ["odds", *here])),
                ("Finish", ". ".join(finish), partial(self.do, ["finish", *here], rolls=True)),
                ("Abandon", "end it undecided", partial(self.do, ["abandon", *here])),
            ]
        if names := [sheet.name for sheet in now.party]:
            items += [
                ("Sheet", "", lambda: self.do(["pc", "show", prompts.one(names, "Whose?")])),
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
            ("Story", "replay the last fight", partial(self.do, ["replay", *here])),
            ("Back", "", lambda: None),
        ]
        prompts.menu(items)()

    def _by_hand(self, command: str, names: list[str]) -> None:
        who = prompts.one(names, "Who?")
        self.do([command, who, str(prompts.number("Hit points", 1, 99_999))])

    def do(self, words: list[str], *, rolls: bool = False) -> Refusal | None:
        if rolls and self.own_dice:
            at = words.index("--") if "--" in words else len(words)
            words = [*words[:at], "--dice", "ask", *words[at:]]
        return self._run(words)


def _as_argument(text: str) -> list[str]:
    return ["--", text] if text.startswith("-") else [text]


def _kind_of(move: Move) -> tuple[str, ...]:
    return move.move, move.power, move.attack
