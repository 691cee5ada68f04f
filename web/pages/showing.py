"""The pages of one game."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tarry.journal.service import Refusal, catalog
from tarry.journal.service.admission import GameSeat
from tarry.journal.service.look import Look, looking, seen_as
from tarry.web.pages.forms import declaration_of
from tarry.web.pages.rendering import render
from tarry.web.pages.visit import WORDING, PageResponse, Problem, Visit, game_at, home_of

Values = Mapping[str, object]
EVENTS_A_PAGE, MOST_PAGES = 40, 20


def number_in(visit: Visit, name: str) -> int:
    text = visit.query.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 13 else 0


def _table(look: Look, visit: Visit) -> Values:
    pages = min(MOST_PAGES, max(1, number_in(visit, "pages")))
    lines, earlier = look.story(pages * EVENTS_A_PAGE)
    return {"lines": lines, "more": earlier and (2 * pages if pages < MOST_PAGES else -1)}


def _entry(look: Look, visit: Visit) -> Values:
    return {"line": look.line(number_in(visit, "n"))}


def _world(look: Look, visit: Visit) -> Values:
    words = visit.query.get("q", "").strip()
    return {"words": words, "hits": look.search(words) if words else []}


def _card(look: Look, visit: Visit) -> Values:
    filed, mentions = look.card(visit.query.get("kind", ""), visit.query.get("name", ""))
    return {"filed": filed, "card": filed.card, "mentions": mentions}


def _sheet(look: Look, visit: Visit) -> Values:
    sheets = {one["number"]: one for one in look.sheets()}
    return {"sheet": sheets.get(number_in(visit, "number"))}


def _command(look: Look, visit: Visit) -> Values:
    def offered(name: str) -> bool:
        return catalog.every()[name].is_play and look.may(name)

    chosen = visit.query.get("name")
    areas = {area: list(filter(offered, names)) for area, names in catalog.areas().items()}
    return {"areas": areas, "declared": declaration_of(chosen) if chosen else None}


class Page(NamedTuple):
    template: str
    command: str = "resume"  # that whoever sees it must have
    values: Callable[[Look, Visit], Values] = lambda look, visit: {}  # what else it needs


PAGES = {
    "": Page("table", values=_table),
    "entry": Page("entry", "log", _entry),
    "fight": Page("fight", "start"),
    "party": Page("party", "pc list"),
    "sheet": Page("sheet", "pc set", _sheet),
    "world": Page("world", "search", _world),
    "card": Page("card", "show", _card),
    "story": Page("story", "export"),
    "seats": Page("seats", "invite"),
    "command": Page("command", values=_command),
}


def page(
    visit: Visit, place: GameSeat, name: str, status: int = 200, **more: object
) -> PageResponse:
    """A name that is no page's is a template's, which shows what came of a request."""
    template, command, values = PAGES.get(name, Page(name))
    game, guise = game_at(place), visit.query.get("as", "")
    with looking(seen_as(game, guise) if guise else game) as look:
        if not look.may(command):
            raise Refusal("forbidden", "That page is the GM's.")
        shown: dict[str, Any] = {
            "look": look,
            "place": place,
            "home": home_of(place),
            "here": name,
            "guise": guise,
            "told": look.step_at(number_in(visit, "told")) if name else [],
        }
        return render(template, visit, status, **shown, **values(look, visit), **more)


def picture(place: GameSeat, image: str) -> PageResponse:
    with looking(game_at(place)) as look:
        data, media_type = look.picture(image)
    return PageResponse(data, 200, media_type, {"Cache-Control": "private, max-age=3600"})


def problem_of(refusal: Refusal, place: GameSeat | None) -> Problem:
    return Problem(*(place.discreet(text) if place else text for text in refusal.worded(WORDING)))
