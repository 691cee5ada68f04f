"""Posts that tell nothing new, and so move no mark: a nudge, and the story so far."""

from typing import NamedTuple

from tarry.journal import clock
from tarry.journal.narration import sentence
from tarry.journal.posts.compose import Post, medium_for
from tarry.journal.posts.lines import MECHANICS, TITLE, Said, laid_out, plain
from tarry.journal.posts.media import MEDIA, messages
from tarry.journal.posts.news import in_their_words
from tarry.journal.queries import finding
from tarry.journal.queries.recap import Recap
from tarry.journal.queries.waiting import everyone_in, waits
from tarry.journal.record.journal import Journal
from tarry.journal.record.visible import for_readers
from tarry.rules.names import listed_briefly
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.solo.facts import Note
from tarry.rules.story.facts import NPC, PLACE, THREAD
from tarry.rules.wording import listed

_MOST_NOTES = 8


class Waiting(NamedTuple):
    names: list[str]
    since: str | None


def nudge(journal: Journal, medium: str | None, query: str | None) -> tuple[Post, Waiting]:
    journal = for_readers(journal)
    fights = (
        [finding.standing_encounter(journal, query)] if query else journal.views.encounters.open()
    )
    if not (found := [one for one in waits(journal, (f.number for f in fights)) if one.names]):
        raise Refusal("not_now", "The game is waiting for no player.", action=request("post"))
    lines = [
        f"Waiting for {listed(names)} {what}, since {clock.day(at)} ({clock.ago(at)})."
        for names, what, at in found
    ]
    waiting = Waiting(everyone_in(found), min(one.since for one in found))
    return _posted(journal, plain(*lines), medium), waiting


def catching_up(journal: Journal, told: Recap, medium: str | None) -> Post:
    """Each scene with its fights and the last that was written in it; then who and what is open."""
    said = [Said(TITLE, told.title)]
    for age, (scene, fights, words) in enumerate(told.parts, -len(told.parts)):
        said += [Said(TITLE, scene.title)] if scene and not told.title.startswith("Scene") else []
        if words and isinstance(words.fact, Note) and age >= -_MOST_NOTES:
            said += in_their_words(words._replace(fact=words.fact._replace(amends=None)), journal)
        said += [Said(MECHANICS, f"{one.title} ({one.who}): {one.result}.") for one in fights]
    said += [Said(MECHANICS, sentence(e)) for e in told.headlines]
    party = [
        f"{one.name} ({one.hp}/{one.max_hp} hp)"
        for one in (c.sheet for c in finding.party(journal))
    ]
    groups = {"The party": party}
    for label, kind in (("People", NPC), ("Places", PLACE), ("Open threads", THREAD)):
        groups[label] = [one.card.name for one in journal.views.cards.to_pick(kind)]
    said += plain(
        *(f"{label}: {listed_briefly(names, 'and')}." for label, names in groups.items() if names)
    )
    return _posted(journal, said, medium)


def _posted(journal: Journal, said: list[Said], medium: str | None) -> Post:
    made = messages(laid_out(said), MEDIA[medium_for(journal, medium)])
    return Post(made, None, [], journal.receipt())
