"""The screen for someone who has forgotten everything."""

from collections.abc import Iterator
from itertools import chain, repeat

from tarry.journal import clock
from tarry.journal.narration.spans import Mark
from tarry.journal.narration.story import story
from tarry.journal.queries.situation import Situation
from tarry.journal.service import actions
from tarry.journal.service.call import Call
from tarry.journal.service.layout import BLANK, Row, columns, dim, heading, say, to_type
from tarry.journal.service.offers import between_moves
from tarry.journal.service.text import cards, counts, fight
from tarry.journal.service.text.fitting import ALWAYS, WIDTH, fitted, labelled
from tarry.journal.service.text.sheets import party, slots_in_brief
from tarry.journal.service.text.story import entry_row
from tarry.rules import limits
from tarry.rules.characters.levels import level_is_due
from tarry.rules.combat import referee
from tarry.rules.request import Request, request
from tarry.rules.solo.facts import Happened, Note
from tarry.rules.story.facts import NPC, PLACE, SLOT, THREAD
from tarry.rules.wording import brief

_FIRST_FIGHT = request("start", "Ambush", foe="2 goblins")


def resume(now: Situation, call: Call) -> Iterator[Row]:
    if now.at is None:
        yield from _beginning(call)
        return
    choices = fight.panel(now.encounter, call) if now.encounter else _next_steps(now, call)
    # A fight's choices all stay. Between fights the first two suggestions do.
    ranks = repeat(ALWAYS) if now.encounter else chain([ALWAYS] * 2, repeat(2.0))
    others = [(ALWAYS, row) for row in _others(now, call)]
    yield from fitted([*_ranked(now), *zip(ranks, choices, strict=False), *others])


def _others(now: Situation, call: Call) -> Iterator[Row]:
    if now.others:
        yield BLANK
        yield heading("Also open")
        yield from columns(
            [
                [
                    to_type(call.spell(request("resume", encounter=other.number))),
                    f"{other.title}: {other.who}; {clock.ago(other.last_at)}",
                ]
                for other in now.others
            ]
        )


def where(now: Situation) -> list[Row]:
    """Everything but the choices."""
    return fitted(_ranked(now))


def _ranked(now: Situation) -> list[tuple[float, Row]]:
    ranked = [(ALWAYS, row) for row in _headings(now)]
    for part in (_lately(now), _in_play(now), _party(now)):
        if part:
            ranked += [(3.5, BLANK), *part]
    return [*ranked, (ALWAYS, BLANK)]


def _headings(now: Situation) -> Iterator[Row]:
    story = now.story
    played = f"last played {clock.ago(now.at)}" if now.at else "nothing played yet"
    place = story and story.scene and f"Scene {story.scene.number}: {story.scene.title}"
    when = [f"day {story.day:,}"] if story and story.day is not None else []
    when += [f"tension {story.tension}"] if story and story.tension else []
    if story and story.session and (place or story.session.title):
        title = story.session.title and f' "{brief(story.session.title, 30)}"'
        when.append(f"session {story.session.number}{title}")
    if now.encounter:
        terms = now.encounter.fight.terms
        kind = referee.kind_of(terms.system, terms.peaceful)
        yield heading(terms.title)
        yield say(f"Encounter {now.encounter.number}, {kind}, {played}", dim=True)
        if place or when:
            yield say(brief(", ".join(filter(None, (place, *when))), WIDTH), dim=True)
        return
    yield heading(place or "Between fights")
    last = now.last and f'; the last encounter, "{now.last.title}", was {now.last.result}'
    if story and story.scene and now.last and now.last.last_n < story.scene.first_n:
        last = None
    line = ", ".join([*when, played])
    yield say(f"{line[0].upper()}{line[1:]}{last or ''}", dim=True)
    if now.ended and (last or not now.party):
        yield from fight.losses(now.ended.fight)


def _lately(now: Situation) -> list[tuple[float, Row]]:
    """The newest line always stays, and so do the last note, answer and table's result.

    The story leads: an answer or a result that is older than all of it comes after.
    """
    asked = [e for e in (now.story.oracle, *now.story.drawn) if e] if now.story else []
    oldest = min(((entry.at, entry.n) for entry in now.recent), default=("", 0))
    earlier = [entry for entry in asked if (entry.at, entry.n) < oldest]
    recent = {entry.n for entry in now.recent}
    lines = sorted(
        story([*now.recent, *(e for e in asked if e.n not in recent)]),
        key=lambda line: (line.entry.at, line.entry.n),
    )
    notes = [entry for entry in now.recent if isinstance(entry.fact, Note)]
    ranked: list[tuple[float, Row]] = []
    after = ranked.copy()
    for age, line in enumerate(lines, 1 - len(lines)):
        last_note = line.entry in notes[-1:]
        kept = not age or last_note or line.entry in asked
        room = 200 if last_note else 130
        if now.encounter or (line.entry in asked and type(line.entry.fact) is not Happened):
            room = 51 if line.entry in earlier else 60
        spans = tuple(
            s._replace(text=brief(s.text, room)) if s.mark is Mark.WORDS else s for s in line.spans
        )
        rank = ALWAYS if kept else 3 + age / 100
        if line.entry in earlier:
            after.append((rank, entry_row((dim("Earlier: "), *spans), line.entry, 2)))
        else:
            ranked.append((rank, entry_row(spans, line.entry, 2)))
    return ranked + after


def _in_play(now: Situation) -> list[tuple[float, Row]]:
    groups = {}
    if story := now.story:
        here = [one for one in story.cards if one.stream in story.here and one.card.kind != THREAD]
        groups["Here"] = list(map(cards.in_brief, here))
        for label, kind in (("People", NPC), ("Places", PLACE), ("Threads", THREAD)):
            groups[label] = [
                cards.in_brief(one)
                for one in story.cards
                if one.card.kind == kind and one not in here
            ]
        nearest = sorted(
            story.clocks, key=lambda one: (one.kept.size or 0) - one.kept.amount or limits.NUMBER
        )
        groups["To roll"] = [
            f"{check.who}: {check.what}{' (check --word WORD)' * bool(check.seal)}"
            for check in story.checks
        ]
        groups["Prepared"] = [f"{title} (hidden)" for title in story.prepared]
        groups["Clocks"] = list(map(counts.in_brief, nearest))
    groups |= (carried := counts.owners(now.tracks + (story.gear if story else [])))
    labels = [label for label, items in groups.items() if items]
    ranks = dict.fromkeys(("Here", "Threads", "Clocks", "To roll"), ALWAYS)
    ranks["People"] = 4.0 if groups.get("Here") else ALWAYS
    return [
        (ranks.get(label, 3.2 if label in carried else 2.5), row)
        for label, row in zip(labels, labelled(groups), strict=False)
    ]


def _party(now: Situation) -> list[tuple[float, Row]]:
    """In a fight, the panel has their hit points."""
    sheets = [] if now.encounter else now.party
    if sheets and len(sheets) <= 4:
        return [(ALWAYS, row) for row in party(sheets, now.counts)]
    health = {"Party": [f"{sheet.name} {sheet.hp}/{sheet.max_hp} hp" for sheet in sheets]}
    states = {
        "Conditions": [f"{s.name} {one.name}" for s in now.party for one in s.conditions],
        "Level is due": [s.name for s in now.party if level_is_due(s, now.counts)],
        "Slots": [f"{s.name} {left}" for s in now.party if (left := slots_in_brief(s, now.counts))],
    }
    return [(ALWAYS, row) for row in (*labelled(health, 2), *labelled(states))]


def _commands(table: list[tuple[Request, str]], call: Call) -> Iterator[Row]:
    return columns([[to_type(call.spell(one)), about] for one, about in table if call.may(one)])


def _beginning(call: Call) -> Iterator[Row]:
    yield heading("This journal is empty. To begin:")
    yield from _commands(
        [
            (request("play"), "be guided by menus, from a first character on"),
            (request("demo"), "watch a short fight, in a journal of its own"),
            (request("", help=True), "see every command"),
        ],
        call,
    )
    yield BLANK
    yield heading("Or by commands:")
    made = request("pc add", "Thrip", class_="warlock", hp=15, slay="+5")
    yield from _commands([(made, ""), (_FIRST_FIGHT, "")], call)


def _next_steps(now: Situation, call: Call) -> Iterator[Row]:
    table = [(one.to_type, one.label) for one in between_moves(now, call.seat)[:2]]
    if call.front_end.has_files:  # as only a terminal has
        table.append((request("play"), "go on writing, with menus for the rest"))
    if now.story and now.story.scene:
        table.append((request("recap"), "read the last session in brief"))
    if now.ended:
        table += [(one.to_type, one.option.stakes) for one in actions.on_offer(now.ended)]
    table += [(request("pc set", s.name, free=True), "end their captivity") for s in now.captives]
    if now.able:
        alone = now.able[0].name if len(now.party) > 1 else None
        table.append((_FIRST_FIGHT.with_options(pc=alone), "start a two-move fight"))
    if not now.party:
        table.append((request("pc add", "NAME", hp=8), "make a character"))
    spent = any(count.kind == SLOT for count in now.counts.values())
    if spent or any(sheet.hp < sheet.max_hp or sheet.hd_lost or sheet.spent for sheet in now.party):
        table.append((request("rest", "long"), "recover everything"))
    if now.last:
        table.append((request("replay"), "read the last encounter again"))
    yield heading("What next?")
    yield from _commands(table, call)
