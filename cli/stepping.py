"""Taking a step for a command: its dice and prompts on the way in, its reply on the way out."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from tarry.cli.asking import with_prompts
from tarry.cli.call import Call, Reply
from tarry.cli.screens.layout import BLANK, Row
from tarry.cli.screens.story import told
from tarry.journal.application import AlsoRead, Command, StepResult, execute
from tarry.journal.queries import finding
from tarry.journal.queries.encounter import EncounterView
from tarry.journal.record.journal import Journal
from tarry.journal.store.chain import read_receipt, receipt
from tarry.journal.unit_of_work import Circumstances
from tarry.rules.dice.rolls import Roll
from tarry.rules.refusal import Refusal
from tarry.rules.typed import fold

if TYPE_CHECKING:
    from tarry.journal.posts import Post

Made = TypeVar("Made")
_ILLEGAL = ("illegal", "not_now", "needs_power", "no_uses")


def take_step(
    call: Call,
    command: Command[Made],
    *,
    extra: Callable[[StepResult[Made]], Mapping[str, object]] | None = None,
    after: Callable[[StepResult[Made]], Iterable[Row]] | None = None,
    shown: Callable[[Journal], Mapping[str, object]] | None = None,
) -> Reply:
    """`extra` and `shown` add to the JSON. `after` takes the place of the fight's panel."""
    wanted = AlsoRead(bool(call.post or call.medium), call.medium, shown if call.json else None)
    given = Circumstances(seen=call.seen, hidden=call.hidden, expected=_expected(call))
    result = with_prompts(
        call, lambda rolling: execute(call.path, command, given._replace(rolling=rolling), wanted)
    )

    def as_data() -> Mapping[str, object]:
        from tarry.journal.queries import answers

        return {
            **answers.standing(result.encounter, result.entries, result.receipt, call.journal),
            **result.shown,
            **(extra(result) if extra else {}),
            **(answers.post(result.post.messages, result.post.others) if result.post else {}),
        }

    def screen() -> Iterator[Row | str]:
        if result.post:
            yield from posted_rows(result.post, call)
            if result.entries[0].hidden:
                call.warn("That step is kept hidden, so the post leaves it out.")
            return
        yield from told(result.entries, indent=0)
        yield from told(result.undone)
        if after:
            yield from after(result)
        elif result.encounter and not call.guided:
            from tarry.cli.screens.scene import panel

            yield BLANK
            yield from panel(result.encounter, call)

    return Reply(as_data, screen)


def _expected(call: Call) -> str | None:
    if call.expect is None or fold(call.expect) == "none":  # as for a journal with no step yet
        return call.expect and "none"
    return receipt(*read_receipt(call.expect))


def quietly(
    call: Call,
    command: Command[Made],
    extra: Callable[[StepResult[Made]], Mapping[str, object]] | None = None,
    shown: Callable[[Journal], Mapping[str, object]] | None = None,
) -> Reply:
    """A step that leaves any fight as it was, so the fight is not shown again."""
    return take_step(call, command, extra=extra, after=lambda _: (), shown=shown)


def fought(call: Call, command: Command[None]) -> Reply:
    """A step in a fight. If the rules refuse it, say what they allow."""
    try:
        return take_step(call, command)
    except Refusal as refusal:
        if refusal.code not in _ILLEGAL or refusal.action or call.guided:
            raise
        from tarry.journal.queries import hints

        journal = call.read()
        now = EncounterView(journal, finding.to_step(journal, call.encounter).number)
        raise hints.with_choices(refusal, now, call.journal) from None


def rolled(result: StepResult[Any]) -> Mapping[str, object]:
    """A roll's figures, and what it decided, for the top of the JSON."""
    from tarry.journal.queries import answers

    first: Mapping[str, object] = answers.event(
        next(e for e in result.entries if isinstance(e.fact, Roll))
    )
    figures = {key: first[key] for key in ("total", "faces", "dropped", "source")}
    decided = answers.whole(result.entries[-1].fact)
    return figures | {key: decided[key] for key in ("answer", "text") if key in decided}


def posted_rows(post: "Post", call: Call) -> Iterator[str]:
    from tarry.journal.queries import hints

    messages = post.messages
    for number, message in enumerate(messages, 1):
        if len(messages) > 1:
            yield ("\n" if number > 1 else "") + f"--- message {number} of {len(messages)} ---\n"
        yield message + "\n"
    if post.to and post.others:
        call.warn(f'That post is for "{post.to.title}" ({post.to.who}). Still to post to:')
    for other in post.others:
        command = hints.typed(["post", "-e", str(other.number)], call.journal)
        call.warn(f'  "{other.title}" ({other.who}): {command}')
