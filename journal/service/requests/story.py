"""Scenes and play sessions."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, cast

from tarry.journal import clock
from tarry.journal.application import StepResult
from tarry.journal.commands.story import OpenScene, OpenSession, Retitle
from tarry.journal.domain.ids import SCENE
from tarry.journal.queries.recap import Recap, recap
from tarry.journal.record.journal import Journal
from tarry.journal.record.visible import for_readers
from tarry.journal.service import answers
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import columns, say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import DICE, POST, WithHidden, argument, flag, number, option
from tarry.journal.service.results import what_happened
from tarry.journal.service.steps import posted_rows, take_aside
from tarry.journal.service.text import recap as screens
from tarry.rules import limits
from tarry.rules.refusal import Refusal, the_option, the_options
from tarry.rules.request import request
from tarry.rules.solo.facts import Happened, SceneTested
from tarry.rules.story.facts import SESSION
from tarry.rules.typed import as_name

Title = Annotated[list[str] | None, argument("[TITLE]", "With none, they are listed.")]


Amends = Annotated[
    int | None, number("amend", "Give the title to this earlier one.", 1, limits.NUMBER)
]


def _scenes(journal: Journal) -> Mapping[str, object]:
    return {"scenes": list(map(answers.scene, journal.views.scenes.newest()))}


def _sessions(journal: Journal) -> Mapping[str, object]:
    return {"sessions": list(map(answers.session, journal.views.sessions.newest()))}


def _tested(result: StepResult[None]) -> Mapping[str, object]:
    facts = [entry.fact for entry in result.entries]
    outcome = next(fact.outcome for fact in facts if type(fact) is SceneTested)
    change = cast(Happened, facts[-1]).text if outcome == "altered" else None
    return {"outcome": outcome, "change": change, **what_happened(result)}


@command("scene", '"The drowned mill" --test', *DICE, *POST)
def scene(
    call: Call,
    words: Title = None,
    amends: Amends = None,
    test: Annotated[bool, flag("test", "Roll whether it is as you expect.")] = False,
) -> Reply:
    """Open a scene, or list them.

    What follows belongs to it, fights too, until the next.
    """
    if test and amends:
        raise Refusal("usage", f"Give {the_options('test amend')}, not both.")
    if test:
        from tarry.journal.commands.surprises import SceneWithATest

        return take_aside(
            call, SceneWithATest(" ".join(words) if words else None), _tested, _scenes
        )
    if amends:
        return take_aside(call, Retitle(SCENE, amends, " ".join(words or ())), shown=_scenes)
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
    amends: Amends = None,
) -> Reply:
    """Open a play session, or list them.

    One also begins by itself after six idle hours, or as the house rule session-gap says.
    """
    if amends:
        return take_aside(call, Retitle(SESSION, amends, " ".join(words or ())), shown=_sessions)
    if words or untitled:
        title = as_name(" ".join(words), "title") if words else ""
        return take_aside(call, OpenSession(title), shown=_sessions)
    journal = call.read()
    table = [[str(s.number), clock.day(s.date), s.title] for s in journal.views.sessions.newest()]
    nothing = say("Nothing has been played yet.")
    return Reply(
        lambda: _sessions(journal), lambda: columns(table, 0, ">>") if table else [nothing]
    )


@command("recap", '--since "2 weeks ago"', *POST)
def recap_(
    call: Call,
    session: Annotated[
        int | None, number("session", "By default, the last.", 1, limits.NUMBER)
    ] = None,
    scene: Annotated[int | None, number("scene", "One scene.", 1, limits.NUMBER)] = None,
    since: Annotated[
        str | None, option("since", "WHEN", 'A receipt or a date; or "none", for all of it.')
    ] = None,
    secrets: WithHidden = False,
) -> Reply:
    """Tell a play session in a screenful, or catch a player up.

    The screen is safe to paste: it has only what the players know.
    """
    posting = call.is_posting
    if sum(one is not None for one in (session, scene, since)) > 1:
        raise Refusal("usage", f"Give only one of {the_options('session scene since')}.")
    if secrets and posting:
        raise Refusal("usage", f"A post takes no {the_option('with_hidden')}.")
    journal, as_data = call.read(), call.front_end.as_data

    @cache
    def as_told(*, with_secrets: bool) -> Recap:
        return recap(journal if with_secrets else for_readers(journal), session, scene, since)

    told = as_told(with_secrets=secrets or as_data)
    data = {"session": answers.session(told.session), "events": answers.events(told.entries)}
    if posting:
        from tarry.journal.posts.reminders import catching_up

        post = catching_up(journal, told, call.medium)
        return Reply(lambda: {**data, **answers.post(post)}, lambda: posted_rows(post, call))
    if call.sees_everything and not (secrets or as_data) and told.hides:
        call.warn(f"What is hidden is left out. {the_option('with_hidden')} shows it.")
    return Reply(lambda: data, lambda: screens.recap(as_told(with_secrets=secrets), call.spell))
