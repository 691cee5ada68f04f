"""Where things stand: what resume, replay, posts and JSON all show."""

from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from tarry.journal.aggregates import Track
from tarry.journal.entries import CAMPAIGN, ENCOUNTER, Entry, number_of
from tarry.journal.queries import finding
from tarry.journal.record import Journal
from tarry.journal.store.views import Listing
from tarry.rules.characters.sheet import GONE, Sheet
from tarry.rules.combat import referee
from tarry.rules.combat.referee import AnyFight
from tarry.rules.combat.system import Option

RECENT_STEPS = 4
LAST_NOTES = 3


class Scene(NamedTuple):
    """One encounter as it stands."""

    number: int
    fight: AnyFight
    stage: str
    options: list[Option]
    sequels: list[Option]  # what may follow it once it has ended
    seal: str | None
    shared: bool  # whether a command must name it, because others are open

    def odds(self) -> str:
        """The short form, where it is quick."""
        rules = referee.system(self.fight)
        quick = self.options and not self.fight.outcome and rules.odds_are_quick(self.fight)
        return rules.odds(self.fight).summary() if quick else ""


class Situation(NamedTuple):
    scene: Scene | None
    last: Listing | None  # the encounter last played, open or not
    others: list[Listing]  # that are open
    recent: list[Entry]
    party: list[Sheet]
    tracks: list[tuple[str, Track]]  # with whose each is
    at: str | None  # when it was last played
    ended: Scene | None = None  # between fights: the last one, which may have a sequel


def scene(journal: Journal, number: int, *, settled: bool = True) -> Scene:
    """In the middle of a step nothing is `settled`, and there are no options."""
    encounter = journal.encounter(number)
    fight = encounter.fight
    rules = referee.system(fight)
    options = rules.options(fight) if settled else []
    shared = any(listing.number != number for listing in journal.views.open())
    if fight.ended:
        last = journal.views.last_played()
        named = shared or last is None or last.number != number
        return Scene(number, fight, "", [], options, None, named)
    stage = rules.stage(fight) if settled else ""
    return Scene(number, fight, stage, options, [], encounter.seal, shared)


def touched(journal: Journal, entries: list[Entry]) -> Scene | None:
    """The encounter that a step leaves the player in."""
    for number in dict.fromkeys(entry.encounter for entry in reversed(entries)):
        if number and journal.encounter(number).started:
            return scene(journal, number)
    return None


def resume(journal: Journal, query: str | None = None) -> Situation:
    views = journal.views
    unfinished = views.open()
    last = finding.to_read(journal, query)
    shown = finding.standing(last) if last and query is not None else next(iter(unfinished), None)
    others = [listing for listing in unfinished if listing != shown]
    if shown:
        now = scene(journal, shown.number)
        recent = _recent(journal, f"{ENCOUNTER}{shown.number}")
        noted = [journal.entry(n) for n in views.last_notes(LAST_NOTES) if n > recent[0].n]
        recent = sorted(recent + [e for e in noted if e.stream == CAMPAIGN], key=attrgetter("n"))
        party = now.fight.sheets()
        return Situation(now, last, others, recent, party, tracks(journal), shown.last_at)
    notes = [journal.entry(n) for n in views.last_notes(LAST_NOTES)]
    party = [character.sheet for character in finding.party(journal)]
    at = journal.entry(journal.head.n).at if journal.head.n else None
    ended = scene(journal, last.number) if last else None
    return Situation(None, last, others, notes, party, tracks(journal), at, ended)


def _recent(journal: Journal, stream: str) -> list[Entry]:
    steps = (list(step) for _, step in groupby(journal.standing(stream), attrgetter("step")))
    return [entry for step in islice(steps, RECENT_STEPS) for entry in step][::-1]


def tracks(journal: Journal) -> list[tuple[str, Track]]:
    kept = list(journal.campaign().world.tracks.values())
    owners: dict[int | None, str] = {None: ""}
    if any(track.character for track in kept):
        owners |= {n.number: n.name for n in journal.views.names() if n.status not in GONE}
    return [(owners[track.character], track) for track in kept if track.character in owners]


def as_it_was(journal: Journal, n: int, query: str | None) -> Situation:
    """Just after an event. A step that was undone only later still stands."""
    past = journal.as_of(n)
    entry = past.entry(n)
    number = None if query is None else finding.encounter(journal, query).number
    if number is None and (row := past.store.last_of(ENCOUNTER, n)):
        number = number_of(row.stream, ENCOUNTER)
    then = None
    if number and past.encounter(number).started:
        rest = journal.raw(n, journal.views.span(entry.step)[1])
        then = scene(past, number, settled=all(later.encounter != number for later in rest))
    if then and entry.encounter == number:
        party = then.fight.sheets()
    else:
        lives = [past.character(c).life for c in range(1, journal.views.next_character())]
        party = [life.sheet for life in lives if life.sheet]
    return Situation(then, None, [], [entry], party, [], entry.at)
