"""Scenes and play sessions."""

from collections.abc import Mapping
from typing import Annotated

from tarry.journal import clock
from tarry.journal.commands.story import OpenScene, OpenSession
from tarry.journal.queries.recap import recap
from tarry.journal.record.journal import Journal
from tarry.journal.record.visible import for_readers
from tarry.journal.service import answers
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import columns, say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import POST, WithHidden, argument, flag, number
from tarry.journal.service.steps import take_aside
from tarry.journal.service.text import recap as screens
from tarry.rules import limits
from tarry.rules.refusal import the_option
from tarry.rules.request import request
from tarry.rules.typed import as_name

Title = Annotated[list[str] | None, argument("[TITLE]", "With none, they are listed.")]


def _scenes(journal: Journal) -> Mapping[str, object]:
    return {"scenes": list(map(answers.scene, journal.views.scenes.newest()))}


def _sessions(journal: Journal) -> Mapping[str, object]:
    return {"sessions": list(map(answers.session, journal.views.sessions.newest()))}


@command("scene", '"The drowned mill"', *POST)
def scene(call: Call, words: Title = None) -> Reply:
    """Open a scene, or list them.

    What follows belongs to it, fights too, until the next.
    """
    if words:
        return take_aside(call, OpenScene(" ".join(words)), shown=_scenes)
    journal = call.read()
    table = [[str(one.number), one.title] for one in journal.views.scenes.newest()]
    nothing = call.suggest("There are no scenes yet.", request("scene", "The drowned mill"))
    return Reply(lambda: _scenes(journal), lambda: columns(table, 0, ">") if table else [nothing])


@command("session", '"Into the fen"', *POST)
def session(
    call: Call,
    words: Title = None,
    untitled: Annotated[bool, flag("new", "Open one with no title.")] = False,
) -> Reply:
    """Open a play session, or list them.

    One also begins by itself after six idle hours.
    """
    if words or untitled:
        title = as_name(" ".join(words), "title") if words else ""
        return take_aside(call, OpenSession(title), shown=_sessions)
    journal = call.read()
    table = [[str(s.number), clock.day(s.date), s.title] for s in journal.views.sessions.newest()]
    nothing = say("Nothing has been played yet.")
    return Reply(
        lambda: _sessions(journal), lambda: columns(table, 0, ">>") if table else [nothing]
    )


@command("recap", "--session 1")
def recap_(
    call: Call,
    session: Annotated[
        int | None, number("session", "By default, the last.", 1, limits.NUMBER)
    ] = None,
    secrets: WithHidden = False,
) -> Reply:
    """Tell a play session in a screenful.

    The screen is safe to paste: it has only what the players know.
    """

    journal = call.read()

    def data() -> Mapping[str, object]:
        told = recap(journal, session)
        return {"session": answers.session(told.session), "events": answers.events(told.entries)}

    if call.front_end.as_data:
        whole = data()
        return Reply(lambda: whole, list)
    told = recap(journal if secrets else for_readers(journal), session)
    if call.sees_everything and not secrets and told.hides:
        call.warn(f"What is hidden is left out. {the_option('with_hidden')} shows it.")
    return Reply(data, lambda: screens.recap(told))
