"""The questions behind the longer commands. Each gives the request."""

from collections.abc import Sequence

from tarry.cli.output import show
from tarry.cli.play import prompts
from tarry.journal.service import Game, Refusal, Request, lookups, request
from tarry.journal.service.layout import say
from tarry.journal.service.lookups import ODDS, Move, Option, Order, Pick, Sheet
from tarry.journal.service.vocabulary import as_name

_CLASSES = ("fighter", "cleric", "thief", "wizard", "dwarf", "elf", "halfling")
_ASCENDING = 'If it does, write "AAC" for "AC"; if not, give both, as in "AC 10 [9]".'


def character() -> Request:
    name = prompts.until_good("The character's name", as_name)
    show([say("Their class:")])
    kind = prompts.menu([*((one.title(), "", one) for one in _CLASSES), ("Another", "", "")])
    kind = kind or prompts.until_good("Which", as_name)
    level = prompts.number("Level", 0, 99, 1)
    hp = prompts.number("Hit points", 1, 99_999, 4 + 4 * max(1, level))
    show([say("Their armour:")])
    armour = [(label, f"AC {shown}", {"ac": ac}) for label, (ac, shown) in lookups.ARMOUR.items()]
    ac = prompts.menu([*armour, ("Another", "by its ascending AC, as in 5e", {})])
    figures: dict[str, object] = {"class": kind, "level": level, "hp": hp}
    figures |= ac or {"aac": prompts.number("Ascending AC", 0, 40)}
    figures["dex"] = prompts.number("Dexterity", 1, 30, 10)
    if not lookups.knows_class(kind):
        trained = prompts.yes("Are they trained to fight?")
        figures["role"] = "combatant" if trained else "non-combatant"
        figures["hd"] = prompts.number("Hit dice in a skirmish", 1, 100, 1)
        figures["save"] = prompts.number("Save against death", 1, 20, 13)
    show([say("What do they add to a d20, when they fight alone?")])
    for move in lookups.MOVES:
        figures[move] = f"{prompts.number(f'To {move}', -99, 99, 2):+}"
    return request("pc add", name, **figures)


def encounter(able: Sequence[Sheet], game: Game) -> Request:
    show([say("What kind?")])
    command, moves = prompts.menu(
        [
            ("Two moves", "one character: slay, disarm, flee or parley", ("start", "")),
            ("Battle", "a whole fight in one roll a side", ("battle start", "")),
            ("Skirmish", "a few quick rounds, a d20 for each hit die", ("skirmish start", "")),
            ("Sneak", "one character gets past a watch", ("start", "sneak")),
            ("Loot", "one character gets at a guarded prize", ("start", "loot")),
            ("Explore", "one character crosses bad country", ("start", "explore")),
        ]
    )
    names, alone = [sheet.name for sheet in able], command == "start"
    chosen = [prompts.one(names, "Who?")] if alone else prompts.several(names, "Who fights?")
    if command == "skirmish start":
        for name in (s.name for s in able if s.current_hd == 1 and s.name in chosen):
            show([say(f"Danger: {name} has 1 HD, so one hit brings them down, and they may die.")])
    foes = [] if moves else _foes(game, alone)
    title = prompts.text("A title for it", foes[0].partition(":")[0] if foes else moves.title())
    asked = request(command, title, moves=moves or None, pc=chosen, foe=foes)
    if command == "battle start":
        sides = [("Nobody", "", ""), ("The party", "+4", "party"), ("The foes", "+4", "foes")]
        for edge, question in ("surprise", "Who has surprise?"), ("missiles", "Who shoots first?"):
            show([say(question)])
            asked = asked.with_options(**{edge: prompts.menu(sides, "1") or None})
    return asked


def _foes(game: Game, in_two_moves: bool) -> list[str]:
    def checked(text: str) -> str:
        try:
            if text:
                lookups.check_foes(game, text, in_two_moves=in_two_moves)
        except Refusal as refusal:
            hint = _ASCENDING if refusal.code == "ambiguous_ac" else refusal.hint
            raise Refusal(refusal.code, f"{refusal.message} {hint}".strip()) from None
        return text

    show([say('Name the foes, like "3 wolves", or paste a stat line: "2 Imps: AC 6, HD 1".')])
    foes = [prompts.until_good("Foes", checked, "2 goblins", mend=True)]
    while more := prompts.until_good("More foes, or Enter for no more", checked, mend=True):
        foes.append(more)
    return foes


def dcs() -> dict[str, int]:
    show([say("Give each move a DC: 10 is easy, 15 is hard. 0 rules a move out.")])
    given = {move: prompts.number(move.title(), 0, 99, 15) for move in lookups.MOVES}
    return {move: dc for move, dc in given.items() if dc}


def question() -> Request:
    asked = prompts.text("A question that yes or no would answer")
    show([say("How likely is a yes?")])
    odds = [(o.replace("-", " ").capitalize(), f"{yes}%", o) for o, yes in ODDS.items()]
    return request("ask", asked, odds=prompts.menu(odds, "3"))


def tension() -> Request:
    return request("tension", prompts.number("From 1, calm, to 6, out of hand", 1, 6, 3))


def tension_after(scene: str, now: int) -> Request | None:
    show([say(f'The tension is {now}. How did "{scene}" leave things?')])
    ways = [("Calmer", "in hand", "-1"), ("The same", "", ""), ("Wilder", "out of hand", "+1")]
    change = prompts.menu(ways, "2")
    return request("tension", change) if change and 1 <= now + int(change) <= 6 else None


def rest() -> Request:
    kind = prompts.menu(
        [
            ("Long", "everything comes back, as in 5e", "long"),
            ("Night", "uses and hit dice come back, but no hp", "night"),
            ("Days", "as a night, and 1d3 hp a day", "days"),
            ("Short", "only short-rest uses come back", "short"),
        ]
    )
    return request("rest", kind, *([prompts.number("Days", 1, 1000, 1)] if kind == "days" else []))


def details(option: Option) -> Move:
    """An option's move, with whatever names or orders the player adds."""
    move = option.move
    if option.picks and not option.picks[0].kind:
        pick = option.picks[0]
        return move._replace(names=tuple(prompts.several(pick.who, f"{pick.label}:")))
    while option.picks:
        go = "Go on", "the defaults do the rest" if move.orders else "with the defaults", None
        chosen = prompts.menu([go, *((pick.label, "", pick) for pick in option.picks)], "1")
        if chosen is None:
            break
        move = move._replace(orders=(*move.orders, _order(chosen)))
    return move


def _order(pick: Pick) -> Order:
    who = prompts.one(pick.who, "Who?")
    target = prompts.one(pick.targets, "On whom?") if pick.targets else ""
    if pick.kind == "attack":
        dice = prompts.number("How many dice; 0 for all that are left", 0, 50_000, 0)
        return Order(pick.kind, who, target, dice or None)
    return Order(pick.kind, who, target, prompts.number("Dice", 1, 100, 1) if pick.dice else None)
