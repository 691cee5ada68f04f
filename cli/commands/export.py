"""`export`."""

from pathlib import Path
from typing import Annotated

from tarry.cli.call import Call, Reply
from tarry.cli.parsing.declare import ENCOUNTER, command, flag, option
from tarry.cli.screens.layout import say, to_type
from tarry.journal import exports
from tarry.journal.queries.hints import quote
from tarry.journal.store import saving

Force = Annotated[bool, flag("--force", "Replace the file if it is there.")]


@command("export", "--all -o story.html", *ENCOUNTER)
def export(
    call: Call,
    name: Annotated[
        str | None, option("--format", "FORMAT", "text, markdown, lonelog, html, csv or jsonl.")
    ] = None,
    everything: Annotated[bool, flag("--all", "The whole journal. JSONL always is.")] = False,
    target: Annotated[
        Path | None, option("--output -o", "FILE", "Its extension gives the format.")
    ] = None,
    tidy: Annotated[bool, flag("--no-undone", "Leave out the steps that were undone.")] = False,
    force: Force = False,
) -> Reply:
    """Write the story, its rolls, or the whole journal.

    By default: the encounter last played, and the play outside fights since it began.
    """
    target = None if target == Path("-") else target
    kind = exports.format_for(name, target)
    made = exports.export(call.read(), kind, call.encounter, everything=everything, undone=not tidy)
    about = {"format": kind, "path": target and str(target)}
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
