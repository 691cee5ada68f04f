"""Taking a step for a command: its dice and prompts on the way in, its reply on the way out."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from tarry.cli.call import Call, Reply
from tarry.cli.screens import scene as scene_screen
from tarry.cli.screens.layout import BLANK, Row, say
from tarry.cli.screens.story import told
from tarry.journal import fights
from tarry.journal.dice.roller import Rolling, WantsDie, read_faces
from tarry.journal.entries import Entry
from tarry.journal.queries import answers as data
from tarry.journal.queries import finding, hints, situation
from tarry.journal.queries.situation import Scene
from tarry.journal.record import Journal
from tarry.journal.step import Step, take
from tarry.rules.combat.facts import Move
from tarry.rules.combat.referee import AnyFight
from tarry.rules.facts import Undo
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import Note
from tarry.rules.typed import fold, inert

if TYPE_CHECKING:
    from tarry.journal.posts import Post

Extra = Callable[[Journal, list[Entry]], data.Data]

_ILLEGAL = ("illegal", "not_now", "needs_power", "no_uses")


class Taken(NamedTuple):
    entries: list[Entry]
    undone: list[Entry]  # by this step
    scene: Scene | None
    receipt: str | None
    post: "Post | None"
    extra: data.Data


def stepped(
    call: Call,
    act: Callable[[Step], object],
    *,
    extra: Extra | None = None,
    after: Callable[[Taken], Iterable[Row]] | None = None,
) -> Reply:
    """`extra` adds to the JSON. `after` takes the place of the fight's panel on the screen."""

    def show(journal: Journal, entries: list[Entry]) -> Taken:
        first, posted = entries[0].fact, None
        undone = journal.step_entries(first.step) if isinstance(first, Undo) else []
        scene = situation.touched(journal, entries)
        if call.post or call.medium:
            from tarry.journal.posts import post

            posted = post(journal, call.medium, str(scene.number) if scene else None)
        more = extra(journal, entries) if extra else {}
        return Taken(entries, undone, scene, journal.receipt(), posted, more)

    taken = _with_prompts(call, lambda rolling: take(call.path, act, show, rolling, call.seen))

    def as_data() -> data.Data:
        posted = data.post(taken.post) if taken.post else {}
        return data.standing(taken.scene, taken.entries, taken.receipt, call) | taken.extra | posted

    def screen() -> Iterator[Row | str]:
        if taken.post:
            yield from posted_rows(taken.post, call)
            return
        yield from told(taken.entries, indent=0)
        yield from told(taken.undone)
        if after:
            yield from after(taken)
        elif taken.scene and not call.guided:
            yield BLANK
            yield from scene_screen.panel(taken.scene, call)

    return Reply(as_data, screen)


def aside(call: Call, act: Callable[[Step], object], *, extra: Extra | None = None) -> Reply:
    """A step that leaves any fight as it was, so the fight is not shown again."""

    def after(taken: Taken) -> Iterator[Row]:
        entry = taken.entries[0]
        if isinstance(entry.fact, Note):
            place = f'in "{taken.scene.fight.terms.title}"' if taken.scene else "outside any fight"
            yield say(f"Kept as event {entry.n}, {place}.", dim=True)

    return stepped(call, act, extra=extra, after=after)


def posted_rows(post: "Post", call: Call) -> Iterator[str]:
    messages = post.messages
    for number, message in enumerate(messages, 1):
        if len(messages) > 1:
            yield ("\n" if number > 1 else "") + f"--- message {number} of {len(messages)} ---\n"
        yield message + "\n"
    if post.to and post.others:
        call.warn(f'That post is for "{post.to.title}" ({post.to.who}). Still to post to:')
    for other in post.others:
        command = hints.typed(["post", "-e", str(other.number)], call)
        call.warn(f'  "{other.title}" ({other.who}): {command}')


def moved(call: Call, choose: Callable[[AnyFight], Move] | Move, system: str | None) -> Reply:
    """One move in the current fight."""

    def act(step: Step) -> None:
        encounter = fights.current(step, call.encounter, system)
        move = choose if isinstance(choose, Move) else choose(encounter.fight)
        fights.play(step, encounter, [move._replace(say=call.say)])

    return fought(call, act)


def fought(call: Call, act: Callable[[Step], object]) -> Reply:
    """A step in a fight. If the rules refuse it, say what they allow."""
    try:
        return stepped(call, act)
    except Refusal as refusal:
        if refusal.code not in _ILLEGAL or refusal.command or call.guided:
            raise
        journal = call.read()
        now = situation.scene(journal, finding.to_step(journal, call.encounter).number)
        raise hints.with_choices(refusal, now, call) from None


def _rolling(call: Call) -> Rolling:
    asking = fold(call.dice or "") == "ask"
    if asking and not call.may_prompt:
        hint = "Give the faces themselves, as in --dice 5,2."
        raise Refusal("no_terminal", "--dice ask needs a terminal to ask on.", hint)
    faces = None if call.dice is None else () if asking else read_faces(call.dice)
    word = None
    if call.word is not None:
        from tarry.journal.dice.seals import as_word

        word = as_word(call.word)
    return Rolling(faces, call.total, call.reroll, word, asking)


def _with_prompts(call: Call, attempt: Callable[[Rolling], Taken]) -> Taken:
    """The step is tried afresh with each new face, so the journal is never locked at a prompt."""
    rolling = _rolling(call)
    while True:
        faces = rolling.faces or ()
        try:
            return attempt(rolling)
        except WantsDie as want:
            if not rolling.asking:
                raise
            if want.code == "bad_face":
                print(inert(f"{want.message} {want.hint}"), file=sys.stderr)
                faces = faces[: want.position]
            question = f"{want.ask.who}, for {want.ask.purpose}: roll a {want.ask.die}"
        except Refusal as refusal:
            if refusal.code == "no_secret" and _drops_the_seal(call, refusal):
                rolling = rolling._replace(unsealing=True)
                continue
            if refusal.code == "too_many_dice" and rolling.asking:
                print(refusal.message, file=sys.stderr)
                rolling = rolling._replace(faces=())
                continue
            if refusal.code != "needs_face" or not call.may_prompt:
                raise
            question, rolling = f"{refusal.message}\nThe die showed", rolling._replace(asking=True)
        rolling = rolling._replace(faces=faces + _ask(question))


def _drops_the_seal(call: Call, refusal: Refusal) -> bool:
    """A person is asked. A script is told, and gets its roll."""
    call.warn(f"{refusal.message} {refusal.hint}")
    if call.at_terminal and fold(input("Roll without the seal? (y/n) [n]: ")) not in ("y", "yes"):
        raise Refusal(refusal.code, "Nothing was rolled.", "Roll on the device that made the seal.")
    return True


def _ask(question: str) -> tuple[int, ...]:
    while True:
        try:
            return read_faces(input(inert(f"{question}: ")))
        except Refusal as refusal:
            print(inert(refusal.message), file=sys.stderr)
