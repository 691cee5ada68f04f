"""Moves, wounds, outcomes and fates in words."""

from tarry.journal.narration.spans import (
    Mark,
    Sentences,
    Span,
    Telling,
    aside,
    name,
    quoted,
    roll_call,
    spans,
    verdict,
)
from tarry.rules.characters.facts import Damage, Healing
from tarry.rules.characters.sheet import STRONG
from tarry.rules.combat.facts import (
    DRAW,
    SENT,
    STANDING,
    Ended,
    Fate,
    Move,
    Order,
    Ordered,
    Outcome,
    Tie,
    UseSpent,
)
from tarry.rules.combat.fighter import State
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.facts import Seal, SealLost
from tarry.rules.wording import counted, listed

_STAGES = {
    "roll": "The battle is joined",
    "damage": "The victors share the damage",
    "aftermath": "The wounds are counted",
    "pursue": "The victors give chase",
}
_ORDERS = {
    "take": "{who} to take {dice}",
    "stranded": "{who} cannot, with no Dexterity on the sheet",
    "attack": "{who} to attack {target} with {dice}",
    "spell": "{who} to cast a spell on {target} for {dice}",
    "heal": "{who} to heal {target} for {dice}",
    "move": "{who} to move",
    "withdraw": "{who} to withdraw",
}
_FATES = {
    "dead": ("dies", ""),
    "alive": ("survives", ""),
    "escaped": ("escapes", ""),
    "withdrawn": ("withdraws", ""),
}


def a_victory(size: str) -> str:
    """A battle's, by the post's word for its size."""
    return "a rout" if size == "rout" else f"a {size} victory"


def tell_move(move: Move) -> Telling:
    said = quoted(move.say)
    if move.who:
        return _personal(move)
    names = listed(roll_call(move.names or ()))
    text = _STAGES.get(move.move, move.move)
    if move.is_a_round:
        text = f"Round {move.choice}"
    elif move.move == "flee":
        text = f"Making a run for it: {names}" if move.names else "Nobody flees"
    elif move.move == "fate":
        return Telling(spans("The fate of ", name(names), f": {move.choice}"), minor=True)
    silent = [f"{names} by default"] if move.is_a_round and move.names else []
    orders = "; ".join([*map(_order, move.orders), *silent])
    minor = not said and not orders and move.move in ("roll", "damage", "aftermath")
    mark = Mark.STRONG if move.is_a_round else Mark.PLAIN
    return Telling(
        spans(Span(text, mark), ": " if orders else "", name(orders), *said), minor=minor
    )


def _order(order: Order) -> str:
    dice = str(order.dice) if order.kind == "take" else counted(order.dice or 0, "die", "dice")
    text = _ORDERS.get(order.kind, "{who}").removesuffix("" if order.dice else " with {dice}")
    source = {SENT: " (as sent)", STANDING: " (a standing order)"}.get(order.source, "")
    return text.format(who=order.who, target=order.target, dice=dice) + source


def _ordered(fact: Ordered) -> Telling:
    if not fact.orders:
        return Telling(spans(" their orders back", *quoted(fact.say)), fact.who, "takes")
    lead = "A standing order: " if fact.standing else "An order for the next round: "
    return Telling(spans(lead, name("; ".join(map(_order, fact.orders))), *quoted(fact.say)))


def _personal(move: Move) -> Telling:
    said = quoted(move.say)
    if move.move == "surrender":
        if move.peaceful:
            return Telling(spans(" up", *said), move.who, "gives")
        return Telling(said, move.who, "surrenders")
    if move.move == "boon":
        return Telling(spans(" a boon: ", name(move.choice), *said), move.who, "takes")
    how = [move.attack, move.power, "to knock out" if move.knock_out else ""]
    how += [
        "with advantage" if move.advantage else "",
        "at disadvantage" if move.disadvantage else "",
    ]
    manner = ", ".join(filter(None, how))
    rest = spans(" ", name(move.move.capitalize()), f" ({manner})" if manner else "", *said)
    return Telling(rest, move.who, "declares" if move.declared else "tries")


def tell_wound(fact: Damage | Healing) -> Telling:
    change = f"{fact.before} -> {fact.after} {fact.unit}"
    reason = ": ".join(filter(None, ("by hand" if fact.by_hand else "", fact.why)))
    why = aside("" if fact.unit == "HD" else f" ({reason})")
    if isinstance(fact, Healing):
        amount = f" {fact.after - fact.before} {fact.unit}"
        return Telling(spans(amount, why, ": ", verdict(change, True)), fact.who, "regains")
    amount = counted(fact.amount, "hit") if fact.unit == "HD" else f"{fact.amount} damage"
    healed = f" and {fact.healed} of healing" if fact.healed else ""
    after = verdict(change + (", down" if not fact.after else ""), False)
    return Telling(spans(f" {amount}{healed}", why, ": ", after), fact.who, "takes")


def tell_outcome(fact: Outcome) -> Telling:
    won = fact.winner == Side.PARTY
    if fact.winner == DRAW:
        return Telling(spans(Span("A draw", Mark.STRONG), ": nobody is left standing"))
    if fact.margin is None:
        why = spans(": ", name(fact.why)) if fact.why else ()
        words = ("Failure", "Success") if fact.peaceful else ("Defeat", "Victory")
        return Telling(spans(verdict(words[won], won), *why))
    victory = a_victory(fact.victory or "")
    cost = f"{fact.damage_dice}d6" if fact.damage_dice else fact.damage_points or "no"
    winner = verdict("The party wins" if won else "The foes win", won)
    return Telling(spans(winner, f" by {fact.margin}: {victory}, which costs {cost} damage"))


def tell_fate(fact: Fate) -> Telling:
    verb, rest = _FATES.get(fact.fate, ("is", f" {fact.fate}"))
    if fact.fate == "alive" or (fact.state is State.CAPTURED and fact.hp == 1):
        rest += f" with {fact.hp} hp"
    injury = spans(" and a lasting injury: ", name(fact.injury.text)) if fact.injury else ()
    mark = Mark.STRONG if fact.state is State.DEAD else Mark.PLAIN
    return Telling(spans(Span(rest, mark), *injury, *quoted(fact.words)), fact.who, verb)


def _use_spent(fact: UseSpent) -> Telling:
    use = "a strong attack" if fact.use == STRONG else f"a use of {fact.use}"
    return Telling(spans(" ", name(use), f" ({fact.left} left)"), fact.who, "spends")


def _ended(fact: Ended) -> Telling:
    if fact.abandoned:
        return Telling(spans("The encounter is abandoned", *quoted(fact.words)))
    return Telling(spans("The encounter is over"), minor=True)


SENTENCES: Sentences = {
    Move: tell_move,
    Ordered: _ordered,
    Damage: tell_wound,
    Healing: tell_wound,
    Outcome: tell_outcome,
    Fate: tell_fate,
    UseSpent: _use_spent,
    Ended: _ended,
    Tie: lambda tie: Telling(spans(f"A tie at {tie.total}: both sides roll again")),
    Seal: lambda fact: Telling(spans(f"A new seal: {fact.seal}"), minor=True),
    SealLost: lambda fact: Telling(
        spans(f"The secret of seal {fact.seal} is lost: ordinary dice from here")
    ),
}
