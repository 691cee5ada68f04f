"""Taking a step for a command: its dice on the way in, and its reply on the way out."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, TypeVar

from tarry.journal.application import AlsoRead, Command, StepResult, execute
from tarry.journal.dice.roller import Rolling, WantsDie, read_faces
from tarry.journal.dice.seals import as_word
from tarry.journal.queries import finding, situation
from tarry.journal.queries.encounter import EncounterView
from tarry.journal.record.journal import Journal
from tarry.journal.service import answers
from tarry.journal.service.actions import ways
from tarry.journal.service.call import Call
from tarry.journal.service.layout import BLANK, Row
from tarry.journal.service.offers import between_moves
from tarry.journal.service.outcomes import ASK, NeedsConfirmation, NeedsDice, Reply, Unanswered
from tarry.journal.service.text.fight import panel
from tarry.journal.service.text.story import told
from tarry.journal.store.chain import read_receipt, receipt
from tarry.journal.store.pictures import picture_at
from tarry.journal.unit_of_work import Circumstances
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.request import request
from tarry.rules.typed import fold

if TYPE_CHECKING:
    from tarry.journal.posts import Post

Made = TypeVar("Made")
_ILLEGAL = ("illegal", "not_now", "needs_power", "no_uses")
_NO_SECRET = "no_secret"


def take_step(
    call: Call,
    command: Command[Made],
    *,
    extra: Callable[[StepResult[Made]], Mapping[str, object]] | None = None,
    after: Callable[[StepResult[Made]], Iterable[Row]] | None = None,
    shown: Callable[[Journal], Mapping[str, object]] | None = None,
) -> Reply:
    """Take a step, and make its reply.

    `extra` and `shown` add to the JSON. `after` takes the place of the fight's panel.
    """
    posting, as_data = call.is_posting, call.front_end.as_data
    result = execute_or_ask(
        call, command, AlsoRead(posting, call.medium, shown if as_data else None)
    )

    def data() -> Mapping[str, object]:
        return {
            **answers.standing(result.encounter, result.entries, result.receipt, call.spell),
            **result.shown,
            **(extra(result) if extra else {}),
            **(answers.post(result.post) if result.post else {}),
        }

    def rows() -> Iterator[Row | str]:
        if result.post:
            yield from posted_rows(result.post, call)
            if result.entries[0].hidden and call.sees_everything:
                call.warn("That step is kept hidden, so the post leaves it out.")
            return
        yield from told(result.entries, indent=0)
        yield from told(result.undone)
        if after:
            yield from after(result)
        elif result.encounter and not call.front_end.has_menus:
            yield BLANK
            yield from panel(result.encounter, call)

    return Reply(data, rows)


def take_aside(
    call: Call,
    command: Command[Made],
    extra: Callable[[StepResult[Made]], Mapping[str, object]] | None = None,
    shown: Callable[[Journal], Mapping[str, object]] | None = None,
) -> Reply:
    """Take a step that leaves any fight as it was, so the fight is not shown again."""
    return take_step(call, command, extra=extra, after=lambda _: (), shown=shown)


def take_step_and_offer(
    call: Call,
    command: Command[Made],
    extra: Callable[[StepResult[Made]], Mapping[str, object]] | None = None,
    shown: Callable[[Journal], Mapping[str, object]] | None = None,
) -> Reply:
    """Take a step after which a death save or a level may be due, and offer that."""
    reply = take_step(call, command, extra=extra, shown=shown)
    with call.glance() as journal:
        offers = between_moves(situation.resume(journal), call.seat)
    due = [one for one in offers if not one.is_a_check]
    rows = [] if call.is_posting else [call.suggest(f"{one.label}.", one.request) for one in due]
    return Reply(
        lambda: {**reply.data(), "offers": answers.offers(due, call.spell)},
        lambda: [*reply.rows(), *rows],
    )


def take_fight_step(call: Call, command: Command[None]) -> Reply:
    """Take a step in a fight. If the rules refuse it, say what they allow."""
    try:
        return take_step(call, command)
    except Refusal as refusal:
        if refusal.code not in _ILLEGAL or refusal.action or call.front_end.has_menus:
            raise
        journal = call.read()
        view = EncounterView(journal, finding.to_step(journal, call.encounter).number)
        tries = [
            call.spell(way.to_type)
            + (f" (DC {dc}{', at disadvantage' * way.option.disadvantage})" if dc else "")
            for way in (ways(view) if view.options else ())
            for dc in [way.option.dc]
        ]
        message, hint = refusal.unworded
        lines = [hint, "Try: " + "\n or: ".join(tries) if tries else ""]
        raise Refusal(refusal.code, message, "\n".join(filter(None, lines))) from None


def execute_or_ask(call: Call, command: Command[Made], wanted: AlsoRead) -> StepResult[Made]:
    """Run the use case, or raise the question that the front end must ask.

    The journal is never locked while someone answers.
    """
    given = Circumstances(
        seen=call.seen,
        hidden=call.hidden,
        expected=_expected(call),
        seat=call.seat_name,
        once=call.request.once,
        seals_are_shown=call.front_end.shows_seals,
    )
    if call.seat:
        from tarry.journal.service.guards import Guarded  # it loads every use case that it names

        command = Guarded(command)
    rolling, problem = _rolling(call), ""
    while True:
        faces = rolling.faces or ()
        try:
            return execute(call.path, command, given._replace(rolling=rolling), wanted)
        except WantsDie as want:
            if not rolling.asking:
                raise
            if want.code == "bad_face":
                faces, problem = faces[: want.position], f"{want.message} {want.hint}"
            question = f"{want.ask.who}, for {want.ask.purpose}: roll a {want.ask.die}"
        except Refusal as refusal:
            if refusal.code == _NO_SECRET and call.sees_everything:
                rolling = _without_the_seal(call, rolling, refusal)
                continue
            if refusal.code == "too_many_dice" and rolling.asking:
                rolling, problem = rolling._replace(faces=()), refusal.message
                continue
            if refusal.code != "needs_face" or not call.front_end.asks_for_dice:
                raise
            question = f"{refusal.message}\nThe die showed"
        raise Unanswered(NeedsDice(call.request, question, faces, problem))


def _rolling(call: Call) -> Rolling:
    typed = call.dice
    if asking := re.fullmatch(rf"(?:(.*\d),)?{ASK}", fold(typed or "")):
        typed = asking[1]
    if asking and not call.front_end.asks_for_dice:
        dice = the_option("dice")
        hint = f"Give the faces themselves, as in {dice} 5,2."
        raise Refusal("no_terminal", f"{dice} {ASK} needs a terminal to ask on.", hint)
    faces = read_faces(typed) if typed is not None else () if asking else None
    word = None if call.word is None else as_word(call.word)
    unsealing = _NO_SECRET in call.request.confirmed
    return Rolling(faces, call.total, call.reroll, word, bool(asking), unsealing)


def _without_the_seal(call: Call, rolling: Rolling, refusal: Refusal) -> Rolling:
    """A person is asked. A script is told, and gets its roll."""
    warning = f"{refusal.message} {refusal.hint}"
    if call.front_end.has_person:
        otherwise = "Nothing was rolled.", "Roll on the device that made the seal."
        yes, question = call.request.confirming(_NO_SECRET), "Roll without the seal?"
        raise Unanswered(
            NeedsConfirmation(warning, question, yes, None, False, _NO_SECRET, otherwise)
        )
    call.warn(warning)
    return rolling._replace(unsealing=True)


def _expected(call: Call) -> str | None:
    if call.expect is None or fold(call.expect) == "none":  # as for a journal with no step yet
        return call.expect and "none"
    return receipt(*read_receipt(call.expect))


def posted_rows(post: "Post", call: Call) -> Iterator[str]:
    messages = post.messages
    for number, message in enumerate(messages, 1):
        if len(messages) > 1:
            yield ("\n" if number > 1 else "") + f"--- message {number} of {len(messages)} ---\n"
        yield message + "\n"
    for at, image in enumerate(post.pictures, 1):
        with call.glance() as journal:
            found = picture_at(journal.store, image)
        saving = request("picture", image, output=f"picture-{at}{found.suffix if found else ''}")
        call.warn(f"It has a picture to attach: {call.spell(saving)}")
    if post.to and post.others:
        call.warn(f'That post is for "{post.to.title}" ({post.to.who}). Still to post to:')
    for other in post.others:
        command = call.spell(request("post", encounter=other.number))
        call.warn(f'  "{other.title}" ({other.who}): {command}')
