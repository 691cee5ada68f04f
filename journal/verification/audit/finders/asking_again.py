"""Second tries outside the three systems: a question, a check or a roll that is made again."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from tarry.journal import clock
from tarry.journal.domain.entry import STRIKE, Entry, steps_of
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.evidence import is_play, on_trust, shown
from tarry.journal.verification.audit.excuses import (
    NO_GAIN,
    ONLY_AN_IDEA,
    PAID_FOR,
    RETYPED,
    Excuse,
)
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.rewording import rewords
from tarry.journal.verification.audit.so_far import SoFar
from tarry.rules import REVISION
from tarry.rules.characters.facts import Rested
from tarry.rules.combat.facts import Move, Started
from tarry.rules.dice.rolls import CHANCE, HARM, ORACLE, Roll
from tarry.rules.facts import Fact, Undo, often_changed
from tarry.rules.solo.facts import Answer, TableResult
from tarry.rules.solo.oracle import subject
from tarry.rules.story.facts import (
    CARD_KINDS,
    DAY,
    CardPicked,
    Check,
    Counted,
    SceneOpened,
    SessionOpened,
)
from tarry.rules.wording import brief

# After any of these, the same question is about a new situation.
MOVING_ON = (SceneOpened, SessionOpened, Rested, Started, Move, Counted)
SOON = 5  # steps after an undo, within which other words are taken for a rewording
MOST_TRIES = 3  # that the story can pay for
QUESTION, CHECK, IDEA = "question", "check", "idea"
_MOST_REMEMBERED = 200
_SMALL_WORDS = {"a", "an", "the", "really", "still", "actually", "again", "so", "then", "to"}


@often_changed
class Try(NamedTuple):
    entry: Entry
    sort: str  # a question, a check, or the dice of any other roll
    who: str
    subject: str
    result: str
    faces: tuple[int, ...]
    failed: bool = False
    replaces: bool = False  # undone faces were owed to it, and it took others
    undo: Entry | None = None
    typed: bool = False
    check: Check | None = None
    tries: int = 1  # in a row, at the same thing

    @property
    def key(self) -> tuple[str, str, str]:
        return self.sort, self.who, _gist(self.subject)


@lru_cache(maxsize=64)
def _gist(text: str) -> str:
    return " ".join(word for word in subject(text, REVISION).split() if word not in _SMALL_WORDS)


def tried_already(lately: list[Entry], sort: str, who: str, what: str, now: datetime) -> int | None:
    """The event at which a question was asked, or a check failed, if that still settles it."""
    for step in reversed(list(steps_of(entry for entry in lately if entry.stands))):
        if moves_on(step) or clock.after_a_break(step[0].at, clock.stamp(now)):
            break
        match _decided(step):
            case Answer(question) if sort == QUESTION and _gist(question) == _gist(what):
                return step[-1].n
            case Roll(check=True, success=False) as roll if sort == CHECK:
                if (roll.who, _gist(roll.purpose)) == (who, _gist(what)):
                    return step[-1].n
    return None


class AskingAgain(Finder):
    WATCHES = (Roll, Undo, *MOVING_ON)
    SEES_UNDONE = True

    def __init__(self, so_far: SoFar) -> None:
        super().__init__(so_far)
        self.standing: dict[tuple[str, str, str], Try] = {}  # since the story last moved on
        self.doomed: dict[int, Try] = {}  # by step, until its undo
        self.undone: list[Try] = []

    def see(self, moment: Moment) -> Iterator[Liberty]:
        first = moment.entries[0]
        if type(first.fact) is Undo:
            if (tried := self.doomed.pop(first.fact.step, None)) and first.origin != STRIKE:
                self.undone.append(tried._replace(undo=first))
            if len(self.undone) > _MOST_REMEMBERED:
                yield from _dropped(self.undone.pop(0))
            return
        if self.standing and moves_on(moment.entries):
            self.standing.clear()
        if tried := _try_in(moment):
            if was := self._standing_like(tried) if self.standing else None:
                tried = tried._replace(tries=was.tries + 1)
            yield from self._tried(tried, was)
            if first.undone:
                self.doomed[first.step] = tried
            elif tried.sort in (QUESTION, CHECK):
                self.standing.pop(was.key if was else tried.key, None)
                self.standing[tried.key] = tried
                if len(self.standing) > _MOST_REMEMBERED:
                    del self.standing[next(iter(self.standing))]

    def close(self) -> Iterator[Liberty]:
        for tried in self.undone:
            yield from _dropped(tried)

    def _tried(self, now: Try, standing: Try | None) -> Iterator[Liberty]:
        if self.undone and (was := self._undone_like(now)):
            self.undone.remove(was)
            if (was.faces, was.result) != (now.faces, now.result):
                yield _again(was, now, _excuse(was, now))
        elif now.replaces:
            text = f'"{brief(now.subject)}" was rolled afresh after an undo: {now.result}.'
            yield Liberty(now.entry, "reroll", text, (now.who,))
        elif standing and (standing.key == now.key or not now.failed):
            paid = self.so_far.paid > standing.entry.step and now.tries <= MOST_TRIES
            yield _again(standing, now, PAID_FOR if paid else _excuse(standing, now))

    def _standing_like(self, now: Try) -> Try | None:
        """The question or the failed check that this one repeats, in these words or in others."""
        was = self.standing.get(now.key)
        if was is None and now.sort == CHECK:
            lately = islice(reversed(self.standing.values()), SOON)
            was = next((one for one in lately if self._rewords(one, now)), None)
        if was is None or clock.after_a_break(was.entry.at, now.entry.at):
            return None
        return was if was.sort == QUESTION or was.failed else None

    def _rewords(self, was: Try, now: Try) -> bool:
        old, new = was.check, now.check
        if not (old and new and was.who == now.who and now.entry.step - was.entry.step <= SOON):
            return False
        straight_after = self.so_far.rolled == was.entry.step >= self.so_far.paid
        return rewords(old, new, straight_after=straight_after)

    def _undone_like(self, now: Try) -> Try | None:
        alike = [was for was in reversed(self.undone) if was.sort == now.sort]
        soon = (was for was in alike if was.undo and now.entry.step - was.undo.step <= SOON)
        key = now.key if alike else None
        return next((was for was in alike if was.key == key), None) or next(soon, None)


def _decided(step: list[Entry]) -> Fact:
    """An answer may be followed by a surprise."""
    return next((entry.fact for entry in step if type(entry.fact) is Answer), step[-1].fact)


def moves_on(step: list[Entry]) -> bool:
    first = step[0]
    if type(first.fact) is Counted:
        return first.fact.kind == DAY and not first.undone
    return type(first.fact) in MOVING_ON and not first.undone


def _try_in(moment: Moment) -> Try | None:
    step, kinds = moment.entries, moment.kinds
    if Roll not in kinds or Move in kinds or Started in kinds:
        return None
    if not (rolls := [(e, e.fact) for e in step if type(e.fact) is Roll and not is_play(e)]):
        return None
    entry, roll = rolls[0]
    faces = tuple([face for _, one in rolls for face in one.faces])
    replaces = any(one.origin.instead_of not in ((), one.faces) for _, one in rolls)
    dice = f"d{roll.sides}" if roll.sides else "dice"
    result = str(roll.total) if len(rolls) == 1 else shown(roll._replace(faces=faces))
    failed = roll.purpose == HARM or (roll.success is False and not roll.expression)
    tried = Try(entry, dice, roll.who, roll.purpose, result, faces, failed, replaces)
    tried = tried._replace(typed=on_trust(roll))
    match _decided(step):
        case Answer(question, _, answer):
            return tried._replace(sort=QUESTION, who=ORACLE, subject=question, result=answer)
        case TableResult(table, text):
            return tried._replace(sort=f"table {table}", subject=table, result=brief(text, 30))
        case CardPicked(kind, name):
            return tried._replace(sort=kind, result=brief(name, 30))
        case _ if roll.check:
            result = "a success" if roll.success else "a failure"
            check = next((one.fact for one in step if type(one.fact) is Check), None)
            return tried._replace(sort=CHECK, result=result, check=check)
    return tried._replace(sort=IDEA) if roll.who == CHANCE else tried


def _excuse(was: Try, now: Try) -> Excuse | None:
    if now.sort == CHECK and (now.failed or not was.failed):
        return NO_GAIN
    if now.sort == QUESTION and was.result == now.result:
        return NO_GAIN
    if was.undo and was.typed and now.typed and was.check == now.check:
        return RETYPED
    return ONLY_AN_IDEA if now.sort.startswith((IDEA, "table ", *CARD_KINDS)) else None


def _again(was: Try, now: Try, excuse: Excuse | None) -> Liberty:
    verb = {QUESTION: "asked", CHECK: "tried"}.get(now.sort, "rolled")
    text = f'"{brief(was.subject)}" (event {was.entry.n}) was {"undone and " * bool(was.undo)}'
    text += f"{verb} again" + (f' as "{brief(now.subject)}"' if was.key != now.key else "")
    text += f": {was.result}{';' if ',' in was.result else ','} then {now.result}."
    kind = "asked_again" if now.sort in (QUESTION, CHECK) and not now.replaces else "reroll"
    won = now.sort == CHECK and was.failed and not now.failed
    return Liberty(now.entry, kind, text, (now.who,), excuse=excuse, weight=0.3 if won else 0.1)


def _dropped(tried: Try) -> Iterator[Liberty]:
    if tried.failed and tried.undo:
        what = f'A failed check, "{brief(tried.subject)}",'
        what = what if tried.sort == CHECK else f"A roll of {tried.result} for {tried.subject}"
        text = f"{what} was undone and not made again."
        yield Liberty(tried.undo, "undo", text, (tried.who,))
