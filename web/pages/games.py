"""Every game that a guest may enter, and a new one."""

from tarry.journal.service import Refusal, request
from tarry.journal.service.admission import GameSeat
from tarry.journal.service.lookups import summary_of
from tarry.web.pages.doing import sending
from tarry.web.pages.rendering import render
from tarry.web.pages.showing import problem_of
from tarry.web.pages.visit import PageResponse, Visit, game_at, home_of, redirect


def games(visit: Visit, status: int = 200, **more: object) -> PageResponse:
    def row(place: GameSeat) -> tuple[GameSeat, str, object]:
        return place, home_of(place), summary_of(game_at(place))

    admission = visit.guest.admission
    found = list(map(row, admission.games()))
    run = [place.name for place, *_ in found if _runs(place)]
    shown = {"games": found, "run": run, "may_begin": admission.everywhere}
    return render("games", visit, status, **shown, **more)


def _runs(place: GameSeat) -> bool:
    try:
        return game_at(place).is_the_gms()
    except Refusal:
        return False


def begin(visit: Visit) -> PageResponse:
    try:
        copy = visit.uploads.get("file")
        name = visit.field("name").strip() or (copy.name.partition(".")[0] if copy else "")
        place = visit.guest.admission.new_game(name)
        first = request("import") if visit.uploads else request("session", new=True)
        with sending(visit, place, first) as (game, asked):
            game.answer(asked)
    except Refusal as refusal:
        status = 403 if refusal.code == "forbidden" else 422
        return games(visit, status, problem=problem_of(refusal, None), draft=visit.form)
    return redirect(home_of(place))
