"""`export`."""

from pathlib import Path
from typing import Annotated

from tarry.journal.exports import formats
from tarry.journal.queries.history import History
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import say, to_type
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import ENCOUNTER, Force, WithHidden, flag, number, option
from tarry.journal.service.shell import quote
from tarry.journal.store import saving
from tarry.rules import limits
from tarry.rules.names import listed_briefly
from tarry.rules.refusal import Refusal, the_option, the_options
from tarry.rules.wording import counted


@command("export", "--story -o story.html", *ENCOUNTER)
def export(
    call: Call,
    name: Annotated[
        str | None,
        option("format", "FORMAT", "text, markdown, lonelog, html, csv, jsonl or obsidian."),
    ] = None,
    everything: Annotated[bool, flag("all", "The whole journal. JSONL always is.")] = False,
    target: Annotated[
        Path | None,
        option("output", "FILE", "Its extension gives the format. A folder for obsidian."),
    ] = None,
    tidy: Annotated[bool, flag("no_undone", "Leave out the steps that were undone.")] = False,
    force: Force = False,
    session: Annotated[int | None, number("session", "One play session.", 1, limits.NUMBER)] = None,
    title: Annotated[str | None, option("title", "TITLE", "A name for the whole.")] = None,
    keep_markup: Annotated[
        bool, flag("keep_markup", "Let your own [[links]], #tags and Lonelog tags work.")
    ] = False,
    secrets: WithHidden = False,
    taken_back: Annotated[bool, flag("undone", "Include the words of undone steps.")] = False,
    story: Annotated[bool, flag("story", "For a friend: prose and pictures, and no dice.")] = False,
) -> Reply:
    """Write the story, its rolls, or the whole journal.

    By default: the encounter last played, and the play outside fights since it began.
    For --story and for obsidian: the whole journal.
    """
    if taken_back and (tidy or story):
        raise Refusal("usage", f"{the_option('undone')} takes no {the_options('no_undone story')}.")
    target = None if target == Path("-") else target
    kind = formats.format_for(name, target)
    journal, query = call.read(), call.encounter
    progress = call.front_end.progress if target or not call.front_end.has_person else None
    options = formats.ExportOptions(
        query=query,
        everything=everything,
        session=session,
        undone=not tidy,
        title=title,
        keep_markup=keep_markup,
        hidden=secrets,
        progress=progress,
        taken_back=taken_back,
        warn=call.warn,
        story=story,
    )
    about = {"format": kind, "path": target and str(target)}
    if kind == formats.OBSIDIAN and target:
        (pages, left_alone), history = formats.export_vault(journal, target, options)
        _tell_of_hidden(call, history)
        wrote = say(f"Wrote {counted(pages, 'page')} in {target}.")
        yours = f"Left alone, as yours or edited since: {listed_briefly(left_alone, 'and')}."
        told = [wrote, *[say(f"{yours} Move a page away to have it written.")] * bool(left_alone)]
        return Reply(lambda: about | {"text": None, "left_alone": left_alone}, lambda: told)
    made = formats.export(journal, kind, options)
    _tell_of_hidden(call, made.history)
    if query is None and session is None and formats.cuts_the_story(made.history):
        call.warn(
            f"Earlier play is left out: this begins at the last fight. {the_option('all')} has it."
        )
    if target is None:
        return Reply(lambda: about | {"text": "".join(made.whole())}, made.whole)
    saving.save_text(target, made.parts, call.path, force=force)
    made.history.name_what_was_left_out()
    rows = [say(f"Wrote {target}.")]
    if kind == "lonelog" and target.suffix.lower() != ".md":
        wanted = quote(str(target.with_suffix(".lonelog.md")))
        advice = "Obsidian's Lonelog plugin reads only .md files. For that, use "
        rows.append(say(advice, to_type(f"-o {wanted}")))
    return Reply(lambda: about | {"text": None}, lambda: rows)


def _tell_of_hidden(call: Call, history: History) -> None:
    if call.sees_everything and (left_out := history.hidden_left_out()):
        entries = counted(left_out, "hidden entry", "hidden entries")
        call.warn(f"Left out: {entries}. For a copy of your own, add {the_option('with_hidden')}.")
