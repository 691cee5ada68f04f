"""The forms of export. Each is a style of the one narrative, and escapes text once."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tarry.journal.domain.sessions import sets_up
from tarry.journal.exports.narrative.parts import Narrative
from tarry.journal.exports.narrative.reader import read
from tarry.journal.queries.history import History, chosen
from tarry.journal.record.journal import Journal
from tarry.journal.record.scan import Progress
from tarry.journal.record.visible import for_readers
from tarry.journal.store.pictures import picture_at
from tarry.rules.refusal import Refusal, the_option, the_options
from tarry.rules.typed import as_name, fold, one_of
from tarry.rules.wording import listed

if TYPE_CHECKING:
    from tarry.journal.exports.obsidian.vault import Saved

OBSIDIAN = "obsidian"
FORMATS = ("text", "markdown", "lonelog", "html", "csv", "jsonl", OBSIDIAN)
_WITH_MARKUP = ("markdown", "lonelog", OBSIDIAN)
_AS_A_STORY = ("text", "markdown", "html", OBSIDIAN)
_AT_A_TIME = 100
_EXTENSIONS = {
    "txt": "text", "log": "text", "md": "markdown", "htm": "html", "ndjson": "jsonl",
} | {name: name for name in FORMATS if name != OBSIDIAN}  # fmt: skip


def format_for(name: str | None, target: Path | None) -> str:
    if name is not None:
        return one_of(_EXTENSIONS.get(fold(name), name), FORMATS, "The format")
    if target and fold(target.name).endswith(".lonelog.md"):
        return "lonelog"
    extension = fold(target.suffix[1:]) if target else ""
    if extension and extension not in _EXTENSIONS:
        hint = f"Add {the_option('format')} {listed(FORMATS, 'or')}."
        raise Refusal("bad_format", f'No format goes with the extension ".{extension}".', hint)
    return _EXTENSIONS.get(extension, "text")


class Export(NamedTuple):
    parts: Iterator[str]
    history: History

    def whole(self) -> Iterator[str]:
        yield from self.parts
        self.history.name_what_was_left_out()


class ExportOptions(NamedTuple):
    query: str | None = None  # an encounter
    everything: bool = False
    session: int | None = None
    undone: bool = True
    title: str | None = None
    keep_markup: bool = False
    hidden: bool = False
    progress: Progress | None = None
    taken_back: bool = False  # whether the words of undone steps are told
    warn: Callable[[str], None] = lambda _: None
    story: bool = False


def export(journal: Journal, kind: str, options: ExportOptions) -> Export:
    if kind == OBSIDIAN:
        raise Refusal(
            "usage",
            "The obsidian format is a folder of pages.",
            f"Add {the_option('output')} FOLDER.",
        )
    _check(journal, kind, options)
    if kind == "jsonl":  # the journal itself, and no telling of it
        if options.query or options.session or not options.undone:
            parts = the_options("encounter session no_undone")
            raise Refusal("usage", f"JSONL is the whole journal, so it takes no {parts}.")
        from tarry.journal.exchange.jsonl import lines

        history = History(journal, hidden=options.hidden).require_whole(options.progress)
        return Export(lines(journal, options.warn, hidden=options.hidden), history)
    narrative, history = _narrative(journal, kind, options)
    return Export(_gathered(import_module(f"{__package__}.{kind}").render(narrative)), history)


def export_vault(journal: Journal, folder: Path, options: ExportOptions) -> "tuple[Saved, History]":
    """Write an Obsidian vault. It is the whole journal unless a range is named."""
    from tarry.journal.exports.obsidian import pages, vault

    _check(journal, OBSIDIAN, options)
    whole = options.query is None and options.session is None
    narrative, history = _narrative(
        journal, OBSIDIAN, options._replace(everything=options.everything or whole)
    )
    faults = history.scan.damage.faults
    saved = vault.save(
        pages.pages(narrative), folder, journal.head.id, lambda: whole and not faults
    )
    history.name_what_was_left_out()
    return saved, history


def cuts_the_story(history: History) -> bool:
    """Whether the journal has scenes, and more than setting up before this range."""
    journal, first = history.journal, history.scan.first
    if first == 1 or not journal.views.scenes.newest(1):
        return False
    earlier = History(journal, last=first - 1, undone=set()).entries()
    return any(not sets_up(entry.fact) for entry in earlier)


def _gathered(parts: Iterator[str]) -> Iterator[str]:
    """A write for each paragraph would cost as much as telling it."""
    while some := list(islice(parts, _AT_A_TIME)):
        yield "".join(some)


def _check(journal: Journal, kind: str, options: ExportOptions) -> None:
    if not journal.head.n:
        raise Refusal("empty", "The journal is empty, so there is nothing to export.")
    if options.keep_markup and kind not in _WITH_MARKUP:
        raise Refusal(
            "usage", f"{the_option('keep_markup')} is for {listed(_WITH_MARKUP)}, and not {kind}."
        )
    if options.story and kind not in _AS_A_STORY:
        message = f"{the_option('story')} is for {listed(_AS_A_STORY)}, and not {kind}."
        raise Refusal("usage", message)
    if options.title is not None and kind in ("csv", "jsonl"):
        raise Refusal("usage", f"{kind.upper()} has no place for a title.")


def _narrative(journal: Journal, kind: str, options: ExportOptions) -> tuple[Narrative, History]:
    query, session = options.query, options.session
    everything, undone = options.everything, options.undone
    title = "" if options.title is None else as_name(options.title, "title")
    if story := options.story:
        everything, undone = everything or (query is None and session is None), False
    audited = kind == "html" and journal.gate is None and not story  # it is the GM's to pass on
    if not options.hidden:
        journal = for_readers(journal, taken_back=options.taken_back)
    history = chosen(journal, query, everything=everything, session=session, hidden=options.hidden)
    tags = (kind == "lonelog" or options.keep_markup) and not story
    narrative = read(history, options.progress, undone=undone, audited=audited, tags=tags)
    narrative = narrative._replace(story=story, picture=partial(picture_at, journal.store))
    return narrative._replace(title=title, keep_markup=options.keep_markup), history
