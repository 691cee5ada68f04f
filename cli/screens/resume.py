"""The screen for someone who has forgotten everything."""

from collections.abc import Iterator

from tarry.cli.call import Call
from tarry.cli.screens import scene
from tarry.cli.screens.layout import BLANK, Cell, Row, columns, dim, heading, say, to_type
from tarry.cli.screens.sheets import party
from tarry.cli.screens.story import told
from tarry.journal import clock
from tarry.journal.domain.campaign import Track
from tarry.journal.queries.hints import typed, words_for
from tarry.journal.queries.situation import Situation
from tarry.rules.characters.sheet import Status, unfit
from tarry.rules.combat import referee

_FIRST_FIGHT = ("start", "Ambush", "--foe", "2 goblins")


def resume(now: Situation, call: Call) -> Iterator[Row]:
    if now.at is None:
        yield from _beginning(call)
        return
    yield from where(now)
    if now.scene:
        yield from scene.panel(now.scene, call)
    else:
        yield from _next_steps(now, call)
    if now.others:
        yield BLANK
        yield heading("Also open")
        yield from columns(
            [
                [
                    to_type(typed(["resume", "-e", str(other.number)], call.journal)),
                    f"{other.title}: {other.who}; {clock.ago(other.last_at)}",
                ]
                for other in now.others
            ]
        )


def where(now: Situation) -> Iterator[Row]:
    """Everything but the choices."""
    played = f"last played {clock.ago(now.at)}" if now.at else "nothing played yet"
    if now.scene:
        fight = now.scene.fight
        yield heading(fight.terms.title)
        system = referee.kind_of(fight.terms.system, fight.terms.peaceful)
        yield say(f"Encounter {now.scene.number}, {system}, {played}", dim=True)
    else:
        yield heading("Between fights")
        last = (
            f'; the last encounter, "{now.last.title}", was {now.last.result}' if now.last else ""
        )
        yield say(f"{played.capitalize()}{last}", dim=True)
        if now.ended:
            yield from scene.losses(now.ended.fight)
    parts = [
        told(now.recent, short=True),
        [] if now.scene else party(now.party),
        tracks(now.tracks),
    ]
    for rows in filter(None, map(list, parts)):
        yield BLANK
        yield from rows
    yield BLANK


def tracks(kept: list[tuple[str, Track]]) -> Iterator[Row]:
    owners: dict[str, list[str]] = {}
    for who, track in kept:
        owners.setdefault(who or "The party", []).append(f"{track.name} {track.amount:,}")
    yield from columns([[dim(who), ", ".join(items)] for who, items in owners.items()])


def _commands(table: list[tuple[tuple[str, ...], str]], call: Call) -> Iterator[Row]:
    rows: list[list[Cell]] = [
        [to_type(typed(words, call.journal)), about] for words, about in table
    ]
    yield from columns(rows)


def _beginning(call: Call) -> Iterator[Row]:
    yield heading("This journal is empty. To begin:")
    yield from _commands(
        [
            (("play",), "be guided by menus, from a first character on"),
            (("demo",), "watch a short fight, in a journal of its own"),
            (("--help",), "see every command"),
        ],
        call,
    )
    yield BLANK
    yield heading("Or by commands:")
    made = ("pc", "add", "Thrip", "--class", "warlock", "--hp", "15", "--slay", "+5")
    yield from _commands([(made, ""), (_FIRST_FIGHT, "")], call)


def _next_steps(now: Situation, call: Call) -> Iterator[Row]:
    able = [sheet for sheet in now.party if not unfit(sheet)]
    table: list[tuple[tuple[str, ...], str]] = [(("play",), "go on by menus")]
    if now.ended:
        table += [(tuple(words_for(o.move, now.ended)), o.stakes) for o in now.ended.sequels]
    captives = [sheet.name for sheet in now.party if sheet.status is Status.CAPTURED]
    table += [(("pc", "set", name, "--free"), "end their captivity") for name in captives]
    if able:
        alone = ("--pc", able[0].name) if len(now.party) > 1 else ()
        table.append(((*_FIRST_FIGHT, *alone), "start a two-move fight"))
    if not now.party:
        table.append((("pc", "add", "NAME", "--hp", "8"), "make a character"))
    if any(sheet.hp < sheet.max_hp or sheet.hd_lost or sheet.spent for sheet in now.party):
        table.append((("rest", "long"), "recover everything"))
    if now.last:
        table.append((("replay",), "read the last encounter again"))
    yield heading("What next?")
    yield from _commands(table, call)
