"""Liberties in a skirmish's orders: spells beyond the caster, and foes who are told to lose."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.evidence import fight_before, names
from tarry.journal.verification.audit.excuses import by_its_gain
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.weighing import Worth
from tarry.rules.characters.classes import spell_dice
from tarry.rules.combat.facts import Move, Order
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.referee import AnyFight
from tarry.rules.combat.skirmish.orders import ATTACK, HEAL, MOVE, SPELL, WITHDRAW
from tarry.rules.combat.skirmish.state import ROUND
from tarry.rules.creatures.creature import Side
from tarry.rules.wording import counted, listed

POOR_TACTICS = 0.05  # foes may aim as they like, until it gives away this much
_DOINGS = {
    MOVE: "spend the round moving",
    WITHDRAW: "withdraw",
    ATTACK: "attack {}",
    SPELL: "cast at {}",
    HEAL: "heal {}",
}


class Orders(Finder):
    WATCHES = (Move,)

    def see(self, moment: Moment) -> Iterator[Liberty]:
        for entry in moment.entries:
            if type(move := entry.fact) is Move and move.orders and move.move == ROUND:
                fight = fight_before(moment, entry)
                yield from self._spells(entry, move, fight)
                yield from self._foes(entry, move, fight)

    def _worth(self, fight: AnyFight, move: Move, instead: list[Order]) -> Worth:
        plain = move._replace(orders=tuple(instead))
        return Worth(self.chances.win_by(fight, plain), self.chances.win_by(fight, move))

    def _spells(self, entry: Entry, move: Move, fight: AnyFight) -> Iterator[Liberty]:
        allowed, excesses = within_their_power(move.orders, fight)
        if excesses and (worth := self._worth(fight, move, allowed)).helps(True):
            text = " ".join(excesses)
            yield Liberty(entry, "spell", text, names(fight), worth, move.say)

    def _foes(self, entry: Entry, move: Move, fight: AnyFight) -> Iterator[Liberty]:
        theirs = [order for order in move.orders if fight.named(order.who)[0].side is Side.FOES]
        if not theirs:
            return
        worth = self._worth(fight, move, [order for order in move.orders if order not in theirs])
        idle = any(order.kind in (MOVE, WITHDRAW) for order in theirs)
        if worth.helps(True) if idle else worth.helps(by=POOR_TACTICS):
            told = listed(f"{o.who} to {_DOINGS[o.kind].format(o.target)}" for o in theirs)
            text = f"The foes were given orders that help the party: {told}."
            excuse = by_its_gain(worth.gain, reasoned=bool(move.say))
            yield Liberty(entry, "foes_orders", text, names(fight), worth, move.say, excuse)


def within_their_power(orders: Iterable[Order], fight: AnyFight) -> tuple[list[Order], list[str]]:
    """The orders with the party's spells cut down to size, and a sentence for each one that was.

    An area spell names each target, so the limit is on the dice at any one of them.
    """
    cast: Counter[tuple[str, str]] = Counter()
    allowed, excesses = [], {}
    for order in orders:
        caster = fight.named(order.who)[0]
        if order.kind in (SPELL, HEAL) and caster.side is Side.PARTY:
            aims = [(order.who, target.name) for target in fight.named(order.target)]
            most, spent, dice = _most(caster), max(cast[aim] for aim in aims), order.dice or 0
            cast.update(dict.fromkeys(aims, dice))
            if spent + dice > most:
                excesses[order.who] = _excess(order, caster, spent + dice, most)
                order = order._replace(dice=max(0, most - spent))
        allowed += [order] if order.dice != 0 else []
    return allowed, list(excesses.values())


def _most(caster: Fighter) -> int:
    sheet = caster.sheet
    return spell_dice(sheet.class_name, sheet.level) if sheet else caster.max_hd or 0


def _excess(order: Order, caster: Fighter, dice: int, most: int) -> str:
    spell = f"{'healing ' * (order.kind == HEAL)}spell of {counted(dice, 'die', 'dice')}"
    if sheet := caster.sheet:
        who = f"a level {sheet.level} {sheet.class_name or 'character'}"
    else:
        who = f"a creature of {caster.max_hd} HD"
    return f"{order.who} cast a {spell}; {who} has {f'at most {most}' if most else 'none'}."
