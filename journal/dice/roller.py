"""Answering the rules' calls for dice: at random, as typed, from a seal or from an undone roll."""

import re
from collections.abc import Callable
from random import SystemRandom
from typing import NamedTuple

from tarry.journal.dice.owed import TOTAL, Debt, Ledger, roller
from tarry.journal.dice.seals import sealed_face
from tarry.rules.dice.rolls import Ask, Origin, Roll, Source, die_name
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.typed import plain
from tarry.rules.wording import brief, counted

# A face for an ask, given how many faces the step has had so far.
Chance = Callable[[Ask, int], int]


class Rolling(NamedTuple):
    """How the player wants a step's dice."""

    faces: tuple[int, ...] | None = None
    total: int | None = None
    reroll: bool = False
    word: str | None = None
    asking: bool = False  # more faces can be asked for
    unsealing: bool = False  # ordinary dice will do, if a seal's secret is not on this device


class WantsDie(Refusal):
    def __init__(self, code: str, message: str, hint: str, ask: Ask, position: int) -> None:
        super().__init__(code, message, hint)
        self.ask = ask
        self.position = position  # how many good faces came before it


def read_faces(text: str) -> tuple[int, ...]:
    """Read typed faces, such as `5,2` or `5 2`; a Fate die's are +, 0 and -."""
    words = [word for word in re.split(r"[,; ]+", plain(text).strip("[]()")) if word]
    words = [{"+": "1", "-": "-1", "00": "100"}.get(word, word) for word in words]
    if not words or not all(re.fullmatch(r"[+-]?\d{1,9}", word) for word in words):
        message = f'Cannot read the dice "{brief(text)}".'
        hint = f"Give the faces in order, as in {the_option('dice')} 5,2."
        raise Refusal("bad_dice", message, hint)
    return tuple(map(int, words))


def system_chance(ask: Ask, position: int) -> int:
    return ask.lowest + SystemRandom().randrange(ask.sides)


class StepDice:
    """All the dice of one step, and how many of them have been used."""

    def __init__(self, rolling: Rolling, ledger: Ledger, chance: Chance = system_chance) -> None:
        self.rolling, self.ledger, self.chance = rolling, ledger, chance
        self.given = 0
        self.reported = False
        self._owed: dict[Debt, list[int]] = {}

    def close(self) -> None:
        """Refuse whatever was given and not used."""
        faces, total = self.rolling.faces, self.rolling.total
        if faces is not None and len(faces) > self.given:
            wanted = counted(self.given, "die", "dice")
            message = f"This step rolls {wanted}, and {len(faces)} were given."
            raise Refusal("too_many_dice", message)
        if total is not None and not self.reported:
            message = f"This step rolls nothing, so it takes no {the_option('total')}."
            raise Refusal("bad_dice", message)

    def owed(self, debt: Debt, number: int) -> tuple[int, ...]:
        if debt not in self._owed:
            self._owed[debt] = self.ledger.faces(debt)
        taken, self._owed[debt] = self._owed[debt][:number], self._owed[debt][number:]
        return tuple(taken)

    def report(self, ask: Ask, origin: Origin) -> Roll:
        if not ask.reportable or self.reported:
            message = "A total stands for the roll of one move, and this step needs other dice."
            raise Refusal("bad_dice", message, f"Give the faces with {the_option('dice')}.")
        self.reported = True
        faces = self.typed(ask, min(ask.dice, len(self.rolling.faces or ())))
        return _bare(ask, faces, origin, self.rolling.total)

    def typed(self, ask: Ask, number: int) -> tuple[int, ...]:
        faces = (self.rolling.faces or ())[self.given : self.given + number]
        what, highest = f"{ask.who}, for {ask.purpose}", ask.lowest + ask.sides - 1
        for at, face in enumerate(faces, self.given + 1):
            if not ask.lowest <= face <= highest:
                message = f"Die {at} is a {ask.die} ({what}), which cannot show {face}."
                hint = f"It shows {ask.lowest} to {highest}."
                raise WantsDie("bad_face", message, hint, ask, at - 1)
        if missing := number - len(faces):
            wanted = f"{missing if missing > 1 else 'a '}{die_name(ask.sides, ask.lowest)}"
            message = f"Too few dice: {wanted} comes next ({what})."
            option = the_option("dice")
            hint = f"Add to {option}, or use {option} ask to be asked for each."
            raise WantsDie("too_few_dice", message, hint, ask, self.given + len(faces))
        self.given += number
        return faces


_ORDINARY = Origin()


class Roller:
    """The dice of one stream. `unseal` is called at the first die, and gives any secret."""

    def __init__(
        self,
        step_dice: StepDice,
        stream: str,
        unseal: Callable[[], str | None] | None,
        unsealed: bool,
    ) -> None:
        self.step_dice, self.stream, self.unseal, self.unsealed = (
            step_dice,
            stream,
            unseal,
            unsealed,
        )
        self.rolling = step_dice.rolling
        self.k = 0
        self.secret: str | None = None
        self._owing = step_dice.ledger.any_on(stream)

    @property
    def opened(self) -> bool:
        return self.k > 0

    def roll(self, ask: Ask) -> Roll:
        if unseal := self.unseal:
            self.secret, self.unseal = unseal(), None
        typed, total = self.rolling.faces, self.rolling.total
        if not (self._owing or self.secret or self.unsealed) and (typed, total) == (None, None):
            return _bare(ask, tuple([self._face(ask) for _ in range(ask.dice)]), _ORDINARY)
        undone = self._take(ask, ask.die, ask.dice) if self._owing else ()
        undone_total = self._take(ask, TOTAL, 1) if self._owing else ()
        origin = Origin(instead_of=undone or undone_total, unsealed=self.unsealed)
        if total is not None:
            return self.step_dice.report(ask, origin._replace(source=Source.REPORTED))
        if typed is not None:
            faces = self.step_dice.typed(ask, ask.dice)
            return _bare(ask, faces, origin._replace(source=Source.TYPED))
        if self.rolling.reroll:
            undone = ()
        elif undone_total and ask.reportable:
            return _bare(ask, (), Origin(Source.REUSED), undone_total[0])
        self.step_dice.given += len(undone)
        fresh = ask.dice - len(undone)
        if undone:
            origin = Origin(Source.REUSED, fresh, unsealed=self.unsealed)
        if self.secret:
            origin = origin._replace(under_seal=True)
        if self.secret and fresh:
            source = Source.REUSED if undone else Source.SEALED
            word = self._word()
            origin = origin._replace(source=source, secret=self.secret, word=word, k=self.k + 1)
        return _bare(ask, undone + tuple([self._face(ask) for _ in range(fresh)]), origin)

    def goes_on(self) -> bool:
        faces = self.rolling.faces
        return faces is None or self.rolling.asking or self.step_dice.given < len(faces)

    def _take(self, ask: Ask, die: str, number: int) -> tuple[int, ...]:
        purpose, sealed = ask.purpose + ask.about, bool(self.secret)
        debt = Debt(self.stream, roller(ask.who), purpose, die, ask.expression, sealed)
        return self.step_dice.owed(debt, number)

    def _word(self) -> str:
        word = self.rolling.word
        if word is None:
            hint = f"Pass on the new word from the player's reply: {the_option('word')} WORD"
            raise Refusal("needs_word", "A sealed roll needs the player's word.", hint)
        if self.step_dice.ledger.word_is_used(word):
            message = f'The word "{word}" has been used before, so it could be foreseen.'
            raise Refusal("used_word", message, "Ask the player for a new one.")
        return word

    def _face(self, ask: Ask) -> int:
        self.step_dice.given += 1
        if self.secret and self.rolling.word:
            self.k += 1
            return sealed_face(self.secret, self.rolling.word, self.k, ask.sides) + ask.lowest - 1
        return self.step_dice.chance(ask, self.step_dice.given - 1)


def _bare(ask: Ask, faces: tuple[int, ...], origin: Origin, total: int | None = None) -> Roll:
    return Roll(ask.who, ask.purpose, ask.sides, faces, origin, total)
