"""The next message to paste. What has been posted is local: it is no step, and is not chained."""

import json
from collections.abc import Iterator

from journal import fights, finding, situation
from journal.entries import Entry
from journal.formats.media import MEDIA, messages
from journal.history import History
from journal.narration import Line, story, text_of
from journal.record import Journal
from journal.situation import Scene
from rules.facts import Created, Monsters, Started, TableDropped, TableSaved, Targets, Undo
from rules.refusal import Refusal
from rules.system import Option
from rules.typed import inert, one_of

_MEDIUM, _MARKER, _LAST, _EXPLAINED = "medium", "posted to", "last post", "seals explained"
_PREPARATION = (Monsters, TableSaved, TableDropped)  # the GM's own business
HOW_TO_CHECK = (
    "How to check sealed dice, with any SHA-256 tool:",
    "The seal comes before you choose your word. The result then shows the secret.",
    "First, the SHA-256 of the secret must begin with the seal.",
    "Then, for the first die, take the SHA-256 of the secret, your word and 1, joined by colons. "
    "Read its first 12 hex digits as a number, divide by the die's sides, and add 1 to the "
    "remainder: that is the face. Use 2 for the second die, and so on, "
    "leaving out any reused from an undone roll.",
    "Keep the receipts: each shows later that nothing up to it was changed.",
)


def post(
    journal: Journal, medium: str | None, query: str | None = None, *, again: bool = False
) -> list[str]:
    store = journal.store
    name = one_of(medium or store.recall(_MEDIUM) or "sms", MEDIA, "The medium")
    if again:
        if (last := store.recall(_LAST)) is None:
            raise Refusal("empty", "Nothing has been posted yet.", command=("post",))
        parts = [[inert(str(line)) for line in part] for part in json.loads(last)]
    else:
        parts = _compose(journal, query)
        store.remember(_LAST, json.dumps(parts))
    store.remember(_MEDIUM, name)
    return [message for lines in parts for message in messages(lines, MEDIA[name])]


def _compose(journal: Journal, query: str | None) -> list[list[str]]:
    store, listing = journal.store, finding.in_play(journal, query)
    scene = situation.scene(journal, listing.number) if listing else None
    if marker := store.recall(_MARKER):
        entries = list(History(journal, first=int(marker) + 1).require_whole().entries())
    else:
        # A first post begins after the fight before. The player knows their own characters.
        since = journal.views.played_before(listing.first_n) if listing else 0
        history = History(journal, first=since + 1).require_whole()
        entries = [entry for entry in history.entries() if not isinstance(entry.fact, Created)]
    lines = [*_news(journal, entries, scene), *(_choices(scene) if scene else ())]
    lines = [" / ".join(filter(None, inert(line).split("\n"))) for line in lines]
    parts = [[*(lines or ["Nothing new."]), inert(f"Receipt {journal.receipt()}")]]
    store.remember(_MARKER, str(journal.head.n))
    if scene and scene.seal:
        store.remember(fights.posted_key(scene.number), scene.seal)
        if not store.recall(_EXPLAINED):
            store.remember(_EXPLAINED, "yes")
            parts.append(list(HOW_TO_CHECK))
    return parts


def _news(journal: Journal, entries: list[Entry], scene: Scene | None) -> Iterator[str]:
    listed_below = scene.number if scene and not scene.fight.outcome else None
    for line in story(entries):
        fact = line.entry.fact
        if isinstance(fact, Targets) and fact.dcs and line.entry.encounter == listed_below:
            fresh = scene and any(option.dc for option in scene.options)
            if fresh and all(
                e.encounter != listed_below or e.step == line.entry.step for e in entries
            ):
                continue  # the choices give the same DCs
        yield from _told(line)
        if isinstance(fact, Undo) and fact.step < entries[0].step:
            yield from (
                text for old in story(journal.step_entries(fact.step)) for text in _told(old)
            )


def _told(line: Line) -> Iterator[str]:
    if isinstance(line.entry.fact, _PREPARATION):
        return
    yield ("Undone: " if line.entry.undone else "") + text_of(line.spans)
    if not isinstance(line.entry.fact, Started | Targets):
        yield from line.details


def _choices(scene: Scene) -> Iterator[str]:
    if not scene.options:
        yield from map(_option, scene.sequels)
        return
    if any(option.dc for option in scene.options):
        yield "Reply with a move" + (" and a new word" if scene.seal else "") + ":"
    else:
        wanted = scene.seal and any(option.rolls for option in scene.options)
        yield f"{scene.stage} Reply with a choice" + (" and a new word" if wanted else "") + ":"
    yield from map(_option, scene.options)
    if scene.seal:
        yield f"Seal {scene.seal}"


def _option(option: Option) -> str:
    if option.dc is None:
        return option.label if option.name == "surrender" else f"{option.label}: {option.stakes}"
    text = f"{option.label} DC {option.dc}" + (" at disadvantage" if option.disadvantage else "")
    costs = [
        f"{way.label if option.variants else ''} {way.cost[0]}/{way.cost[1]}"
        f"{' fatal' if way.fatal else ''}".strip()
        for way in option.ways
        if way.cost
    ]
    return f"{text} (hp lost on a win/fail: {', '.join(costs)})" if costs else text
