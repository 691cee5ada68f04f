"""Which page answers a visit. A game that is not the guest's looks like one that is not there."""

from tarry.journal.service import Refusal
from tarry.journal.service.admission import GameSeat
from tarry.web.pages import assets, copies, doing, games, showing
from tarry.web.pages.forms import request_in
from tarry.web.pages.rendering import render
from tarry.web.pages.visit import PageResponse, Visit

# They read or write the whole journal.
_LONG = {"audit", "verify", "export", "log", "replay", "recap", "changes", "import", "show"}
_STATUS = {"forbidden": 403, "not_found": 404}


def respond(visit: Visit) -> PageResponse:
    place = None
    try:
        match visit.path.split("/")[1:], visit.form is not None:
            case ["static", name], False if found := assets.asset(name):
                return found
            case [""], False:
                return games.games(visit)
            case ["new"], True:
                return games.begin(visit)
            case ["g", name, *rest], posted if place := visit.guest.admission.at(name):
                return _of_a_game(visit, place, rest, posted)
        raise _nothing_here()
    except Refusal as refusal:
        problem = showing.problem_of(refusal, place)
        return render("sorry", visit, _STATUS.get(refusal.code, 422), problem=problem)


def _of_a_game(visit: Visit, place: GameSeat, rest: list[str], posted: bool) -> PageResponse:
    match rest, posted:
        case ["do"], True:
            return doing.do(visit, place)
        case [name], False if name in showing.PAGES:
            return showing.page(visit, place, name)
        case ["picture", image], False:
            return showing.picture(place, image)
        case ["copy", name], False:
            return copies.copy(place, name)
    raise _nothing_here()


def _nothing_here() -> Refusal:
    return Refusal("not_found", "There is no such page, or your link does not open it.")


def is_long(visit: Visit) -> bool:
    """Whether it may take long enough to hold up the others."""
    if visit.form is None:
        return visit.path.split("/")[3:4] == ["copy"]
    try:
        return bool(visit.uploads) or request_in(visit).command in _LONG
    except Refusal:
        return False
