"""A play session in a screenful."""

from collections.abc import Callable

from tarry.journal import clock
from tarry.journal.domain.events import HEADLINES
from tarry.journal.narration import sentence
from tarry.journal.narration.spans import Mark, Span
from tarry.journal.queries.recap import Recap
from tarry.journal.service.layout import BLANK, Row, heading, say, to_type
from tarry.journal.service.text.counts import marked
from tarry.journal.service.text.fitting import ALWAYS, WIDTH, fitted, labelled
from tarry.rules.request import Request, request
from tarry.rules.solo.facts import Note
from tarry.rules.story.facts import CLOCK, DAY, GEAR, SLOT, Counted
from tarry.rules.wording import brief


def recap(told: Recap, spell: Callable[[Request], str]) -> list[Row]:
    session = told.session
    ranked = [
        (ALWAYS, heading(told.title)),
        (ALWAYS, say(f"{clock.day(session.date)}, {clock.ago(session.started)}", dim=True)),
        (ALWAYS, BLANK),
    ]
    if not told.entries:
        ranked.append((ALWAYS, say("Nothing has happened.")))
    news = told.headlines
    for age, entry in enumerate(news, 1 - len(news)):
        line = brief(marked(sentence(entry), entry.hidden), 2 * WIDTH - 20)
        ranked.append(((2 if type(entry.fact) in HEADLINES else 4) + age / 1000, say(line)))
    ranked += [(2, BLANK)] * bool(news)
    for age, (scene, fights, words) in enumerate(told.parts, 1 - len(told.parts)):
        late = age / 1000  # where it does not all fit, the end of the session is kept
        if scene and not told.title.startswith("Scene"):
            ranked.append((3 + late, heading(brief(f"Scene {scene.number}: {scene.title}", WIDTH))))
        lines = []
        for fight in fights:
            line = f"{fight.title} ({fight.who}): {fight.result}"
            lines.append((3 + late, say(brief(line, WIDTH - 2), indent=2)))
        if words and isinstance(words.fact, Note):
            text = brief(marked("", words.hidden) + " " + words.fact.text, WIDTH - 2)
            before = sum(fight.first_n < words.n for fight in fights)
            lines.insert(before, (1 + late, say(Span(text, Mark.WORDS), indent=2)))
        ranked += lines
    changed = list(labelled(_changes(told), lines=2))
    ranked += [(ALWAYS, row) for row in ([BLANK, *changed] if changed else [])]
    part = {"session": session.number} if told.title.startswith("Session") else {"story": True}
    command = to_type(spell(request("export", **part)))
    ranked += [(ALWAYS, BLANK), (ALWAYS, say("All of it: ", command, dim=True))]
    return fitted(ranked)


def _changes(told: Recap) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for card in told.cards:
        label = "Closed" if card.closed else "New" if card.new else "Changed"
        found.setdefault(label, []).append(marked(card.name, card[:2] in told.hidden))
    for count in (one for one in told.counts if one.kind != SLOT):
        label = {CLOCK: "Clocks", GEAR: "Gear", DAY: "Day"}.get(count.kind, "Counts")
        found.setdefault(label, []).append(marked(_count(count), count[:2] in told.hidden))
    return found


def _count(count: Counted) -> str:
    owner = f"{count.who}: " if count.who else ""
    name = "" if count.kind == DAY else f"{owner}{count.name} "
    size = f"/{count.size}" if count.size else ""
    now = "gone" if count.after is None else f"{count.after:,}{size}"
    change = f" ({count.change:+,})" if count.change else ""
    return f"{name}{now}{change}"
