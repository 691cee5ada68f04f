"""Answering the rules' calls for dice: at random, as typed, from a seal or from an undone roll."""

import re
from collections.abc import Callable
from random import SystemRandom
from typing import NamedTuple

from tarry.journal.dice.seals import sealed_face
from tarry.journal.store.owed import TOTAL, Debt
from tarry.journal.store.views import Views
from tarry.rules.dice.rolls import Ask, Origin, Roll, Source, die_name
from tarry.rules.refusal import Refusal
from tarry.rules.typed import brief, counted, plain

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
    """`5,2` or `5 2`; a Fate die's are +, 0 and -."""
    words = [word for word in re.split(r"[,; ]+", plain(text).strip("[]()")) if word]
    words = [{"+": "1", "-": "-1", "00": "100"}.get(word, word) for word in words]
    if not words or not all(re.fullmatch(r"[+-]?\d{1,9}", word) for word in words):
        message = f'Cannot read the dice "{brief(text)}".'
        raise Refusal("bad_dice", message, "Give the faces in order, as in --dice 5,2.")
    return tuple(map(int, words))


def system_chance(ask: Ask, position: int) -> int:
    return ask.lowest + SystemRandom().randrange(ask.sides)


class Roller:
    """The dice of one step."""

    def __init__(self, rolling: Rolling, views: Views, chance: Chance = system_chance) -> None:
        self.rolling, self.views, self.chance = rolling, views, chance
        self.stream = ""
        self.unsealed = False
        # Called at the first die of a sealed fight. Gives the secret, or None if it is lost.
        self.unseal: Callable[[], str | None] | None = None
        self.secret: str | None = None
        self.given = 0
        self.k = 0
        self.reported = False
        self._owed: dict[Debt, list[int]] = {}

    def roll(self, ask: Ask) -> Roll:
        if self.unseal:
            self.secret, self.unseal = self.unseal(), None
        typed, total = self.rolling.faces, self.rolling.total
        undone = self._take(ask, ask.die, ask.dice)
        undone_total = self._take(ask, TOTAL, 1)
        origin = Origin(instead_of=undone or undone_total, unsealed=self.unsealed)
        if total is not None:
            return self._report(ask, origin._replace(source=Source.REPORTED))
        if typed is not None:
            faces = self._typed(ask, ask.dice)
            return _bare(ask, faces, origin._replace(source=Source.TYPED))
        if self.rolling.reroll:
            undone = ()
        elif undone_total and ask.reportable:
            return _bare(ask, (), Origin(Source.REUSED), undone_total[0])
        self.given += len(undone)
        fresh = ask.dice - len(undone)
        if undone:
            origin = Origin(Source.REUSED, fresh, unsealed=self.unsealed)
        origin = origin._replace(under_seal=bool(self.secret))
        if self.secret and fresh:
            source = Source.REUSED if undone else Source.SEALED
            word = self._word()
            origin = origin._replace(source=source, secret=self.secret, word=word, k=self.k + 1)
        return _bare(ask, undone + tuple(self._face(ask) for _ in range(fresh)), origin)

    def goes_on(self) -> bool:
        faces = self.rolling.faces
        return faces is None or self.rolling.asking or self.given < len(faces)

    def close(self) -> None:
        """Refuse whatever was given and not used."""
        faces, total = self.rolling.faces, self.rolling.total
        if faces is not None and len(faces) > self.given:
            wanted = counted(self.given, "die", "dice")
            raise Refusal(
                "too_many_dice", f"This step rolls {wanted}, and {len(faces)} were given."
            )
        if total is not None and not self.reported:
            raise Refusal("bad_dice", "This step rolls nothing, so it takes no --total.")

    def _take(self, ask: Ask, die: str, number: int) -> tuple[int, ...]:
        purpose = ask.purpose + ask.about
        key = Debt(self.stream, ask.who, purpose, die, ask.expression, bool(self.secret))
        if key not in self._owed:
            self._owed[key] = self.views.owed.faces(key)
        taken, self._owed[key] = self._owed[key][:number], self._owed[key][number:]
        return tuple(taken)

    def _report(self, ask: Ask, origin: Origin) -> Roll:
        if not ask.reportable or self.reported:
            message = "A total stands for the roll of one move, and this step needs other dice."
            raise Refusal("bad_dice", message, "Give the faces with --dice.")
        self.reported = True
        faces = self._typed(ask, min(ask.dice, len(self.rolling.faces or ())))
        return _bare(ask, faces, origin, self.rolling.total)

    def _typed(self, ask: Ask, number: int) -> tuple[int, ...]:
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
            hint = "Add to --dice, or use --dice ask to be asked for each."
            raise WantsDie("too_few_dice", message, hint, ask, self.given + len(faces))
        self.given += number
        return faces

    def _word(self) -> str:
        word = self.rolling.word
        if word is None:
            hint = "Pass on the new word from the player's reply: --word WORD"
            raise Refusal("needs_word", "A sealed roll needs the player's word.", hint)
        if self.views.word_is_used(word):
            message = f'The word "{word}" has been used before, so it could be foreseen.'
            raise Refusal("used_word", message, "Ask the player for a new one.")
        return word

    def _face(self, ask: Ask) -> int:
        self.given += 1
        if self.secret and self.rolling.word:
            self.k += 1
            return sealed_face(self.secret, self.rolling.word, self.k, ask.sides) + ask.lowest - 1
        return self.chance(ask, self.given - 1)


def _bare(ask: Ask, faces: tuple[int, ...], origin: Origin, total: int | None = None) -> Roll:
    return Roll(ask.who, ask.purpose, ask.sides, faces, origin, total)
