"""The loop of guided play. Every choice is saved as it is made, so leaving loses nothing."""

from collections.abc import Callable
from functools import partial

from tarry.cli.call import Call
from tarry.cli.output import show
from tarry.cli.parsing.dispatch import invoke
from tarry.cli.play import interviews, prompts
from tarry.cli.screens import resume, scene
from tarry.cli.screens.layout import BLANK, Row, dim, heading, say
from tarry.cli.screens.sheets import party
from tarry.journal import clock
from tarry.journal.application import reading
from tarry.journal.content.bestiary import Bestiary
from tarry.journal.narration import Spans
from tarry.journal.queries import hints, shelf, situation
from tarry.journal.queries.situation import Scene, Situation
from tarry.rules.characters.sheet import Sheet, Status, unfit
from tarry.rules.combat.system import Option
from tarry.rules.refusal import Refusal

Item = tuple[str, Spans | str, Callable[[], object]]


class Game:
    def __init__(self, call: Call, own_dice: bool) -> None:
        self.call, self.own_dice, self.encounter = call, own_dice, call.encounter
        self.seen = clock.now()
        self.playing = True

    def run(self) -> None:
        try:
            now = self._look()
            if now.at:
                show(list(resume.where(now._replace(party=[])))[:-1])
            else:
                show(
                    [
                        heading("Welcome to Tarry."),
                        say("First, a character. Enter takes the [default]."),
                    ]
                )
                self._do(interviews.character())
            while self.playing:
                self._turn()
        except (KeyboardInterrupt, EOFError):
            show([BLANK])
        show([say("Everything you confirmed is saved. `tarry play` picks up from here.")])

    def _look(self) -> Situation:
        self.seen = clock.now()
        with reading(self.call.path) as journal:
            now = situation.resume(journal, self.encounter)
            if now.scene and now.scene.fight.ended:
                self.encounter, now = None, situation.resume(journal)
            return now

    def _turn(self) -> None:
        now = self._look()
        show([BLANK])
        if now.scene:
            show(scene.standing(now.scene))
            show([say(odds, dim=True)] if (odds := now.scene.odds_in_brief()) else [])
            items = self._moves(now.scene, now.scene.options)
        else:
            show([*party(now.party), BLANK, heading("Between fights.")])
            items = self._between(now)
        prompts.menu(
            [
                *items,
                ("Note", "write something down", lambda: self._aside(now, "note", "Your note")),
                ("Oracle", "ask a yes-or-no question", lambda: self._ask(now)),
                ("Undo", "take back the last step", self._undo),
                ("More", "odds, dice, healing, the story so far", lambda: self._more(now)),
                ("Quit", "everything is saved", lambda: setattr(self, "playing", False)),
            ]
        )()

    def _moves(self, now: Scene, options: list[Option]) -> list[Item]:
        return [
            (
                f"{option.label}, {way.label}" if option.variants else option.label,
                scene.stakes(way),
                partial(self._move, now, way),
            )
            for option in options
            for way in option.ways
        ]

    def _move(self, now: Scene, option: Option) -> None:
        move = interviews.details(option)
        words = hints.words_for(move, now) + hints.flags_for(move.orders)
        if option.dc and (said := prompts.text("What do you do or say? (Enter to skip)")):
            words += ["--say", said]
        if option.rolls and now.seal:
            words += ["--word", prompts.text("The player's word")]
        self._do(words, rolls=option.rolls and not now.seal)

    def _between(self, now: Situation) -> list[Item]:
        items: list[Item] = []
        if able := [sheet for sheet in now.party if not unfit(sheet)]:
            items.append(("Start an encounter", "", partial(self._start, able)))
        if now.ended:
            items += self._moves(now.ended, now.ended.sequels)
        if any(sheet.status is Status.ACTIVE for sheet in now.party):
            items.append(("Rest", "", lambda: self._do(interviews.rest(), rolls=True)))
        for sheet in now.party:
            if sheet.status is Status.CAPTURED:
                freed = ["pc", "set", sheet.name, "--free"]
                items.append((f"Free {sheet.name}", "from captivity", partial(self._do, freed)))
        return [*items, ("New character", "", lambda: self._do(interviews.character()))]

    def _start(self, able: list[Sheet]) -> None:
        with reading(self.call.path) as journal:
            bestiary = Bestiary(shelf.monsters(journal))
        words = interviews.encounter(able, bestiary)
        refusal = self._do(words, rolls=True)
        lacking = refusal and refusal.code in ("not_found", "needs_figure")
        if lacking and words[0] == "start" and prompts.yes("Set the DCs yourself?"):
            self._do(words + interviews.dcs(), rolls=True)

    def _aside(self, now: Situation, command: str, question: str) -> None:
        if answer := prompts.text(question):
            escape = ["--"] if answer.startswith("-") else []
            self._do([command, *hints.naming(now.scene), *escape, answer], rolls=command == "roll")

    def _ask(self, now: Situation) -> None:
        self._do(interviews.question() + hints.naming(now.scene), rolls=True)

    def _undo(self) -> None:
        self.encounter = None
        self._do(["undo"])

    def _more(self, now: Situation) -> None:
        here = hints.naming(now.scene)
        items: list[Item] = []
        if now.scene:
            items += [
                ("Odds", "in full", partial(self._do, ["odds", *here])),
                ("Finish", "with the defaults", partial(self._do, ["finish", *here], rolls=True)),
                ("Abandon", "end it undecided", partial(self._do, ["abandon", *here])),
            ]
        if names := [sheet.name for sheet in now.party]:
            items += [
                ("Sheet", "", lambda: self._do(["pc", "show", prompts.one(names, "Whose?")])),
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
            ("Story", "replay the last fight", partial(self._do, ["replay", *here])),
            ("Back", "", lambda: None),
        ]
        prompts.menu(items)()

    def _by_hand(self, command: str, names: list[str]) -> None:
        who = prompts.one(names, "Who?")
        self._do([command, who, str(prompts.number("Hit points", 1, 99_999))])

    def _do(self, words: list[str], *, rolls: bool = False) -> Refusal | None:
        if rolls and self.own_dice:
            at = words.index("--") if "--" in words else len(words)
            words = [*words[:at], "--dice", "ask", *words[at:]]
        show([BLANK, Row(lead=(dim(f"$ {hints.typed(words, self.call.journal)}"),))])
        inner = Call(path=self.call.path, seen=self.seen, guided=True)
        try:
            with inner.resources:
                show(invoke(words, inner).screen())
        except Refusal as refusal:
            told = hints.with_command(refusal, self.call.journal)
            show(say(line) for line in f"{told.message}\n{told.hint}".strip().split("\n"))
            return refusal
        return None
