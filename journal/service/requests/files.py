"""Getting a journal in, copying it, and choosing one."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from tarry.journal.application import reading
from tarry.journal.exchange.backup import backup as copy
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import Row, columns, say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import Force, argument, flag, option
from tarry.journal.store import locations
from tarry.journal.store.file import is_new
from tarry.rules.names import listed_briefly
from tarry.rules.refusal import Refusal, the_options


@command("import", "laptop.jsonl")
def import_(
    call: Call,
    file: Annotated[Path, argument("FILE", "A JSONL export, a journal, or a Lonelog log.")],
    name: Annotated[
        str | None, option("as", "NAME", "Keep it as a journal of its own, by this name.")
    ] = None,
    merge: Annotated[bool, flag("merge", "Join a copy that has been played on too.")] = False,
    keep: Annotated[
        str | None, option("keep", "WHOSE", "mine or theirs, where both played the same fight.")
    ] = None,
    dry_run: Annotated[bool, flag("dry_run", "Show what would join, and what clashes.")] = False,
) -> Reply:
    """Take the steps that are new in another copy of this journal, or read a Lonelog log.

    A copy is verified first. If both have been played on, it needs --merge. A log (.md, .lonelog
    or .txt) is one step, which adds only what the journal does not have yet.
    """
    from tarry.journal.service.requests import importing

    path = call.path if name is None else locations.locate(name)
    if not importing.is_log(file):
        return importing.import_copy(call, file, path, name, merge, keep, dry_run)
    if merge or keep or dry_run:
        raise Refusal(
            "usage",
            f"{the_options('merge keep dry_run', 'and')} are for a copy of a journal, not a log.",
        )
    return importing.import_log(call, file, path, name)


@command("backup", "saved.tarry")
def backup(
    call: Call, target: Annotated[Path, argument("FILE", "The copy.")], force: Force = False
) -> Reply:
    """Copy the journal, safely even while it is being written."""

    receipt = copy(call.path, target, force=force)
    return Reply(
        lambda: {"path": str(target), "receipt": receipt},
        lambda: [say(f"Copied the journal to {target}, at receipt {receipt}.")],
    )


def _names() -> list[str]:
    return [path.stem for path in locations.journals()]


@command("use", "second-game", on_a_journal=False)
def use(
    call: Call, name: Annotated[str | None, argument("[NAME]", "A name or a path.", _names)] = None
) -> Reply:
    """Switch to another journal, or list the journals."""
    if name is not None:
        with reading(locations.locate(name)):  # it must be a journal, or not be there yet
            locations.use(name)
    path = locations.locate(None) if name else call.path
    overruled = name is not None and path.resolve() != locations.locate(name).resolve()

    def rows() -> Iterator[Row]:
        yield say(f"Using {path}" + (", which the first step will make." if is_new(path) else ""))
        if is_new(path) and (near := locations.near(path)):
            yield say(f"Did you mean {listed_briefly(near)}?")
        if overruled:
            yield say("TARRY_JOURNAL is set, and holds until you unset it.")
        if name is None:
            yield from columns(
                [["*" if one == path else "", one.stem] for one in locations.journals()]
            )

    shown = {"path": str(path), "journals": _names()}
    return Reply(lambda: shown, rows)
