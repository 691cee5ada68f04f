"""Rolling a dice expression, with every face kept."""

from tarry.rules import limits
from tarry.rules.dice.notation import Node, Operation, Pool, parse
from tarry.rules.dice.rolls import UNLABELLED, Ask, Dice, Origin, Roll, Source, Term
from tarry.rules.refusal import Refusal


def roll_expression(text: str, who: str, purpose: str, dice: Dice) -> Roll:
    """Division rounds down."""
    tidy, tree = parse(text)
    rolling = _Rolling(who, purpose or UNLABELLED, dice)
    total = rolling.value(tree)
    faces: list[int] = []
    dropped: list[int] = []
    for term in rolling.terms:
        dropped += [len(faces) + position for position in term.dropped]
        faces += term.faces
    kinds = {term.sides for term in rolling.terms}
    return Roll(
        who,
        rolling.purpose,
        kinds.pop() if len(kinds) == 1 else None,
        tuple(faces),
        _merged(rolling.rolls),
        total,
        _added(tree),
        tuple(dropped),
        expression=tidy,
        terms=tuple(rolling.terms),
    )


def _added(node: Node) -> int:
    """The constant that is simply added to the dice."""
    if isinstance(node, Operation) and node.sign in "+-":
        return _added(node.left) + _added(node.right) * (1 if node.sign == "+" else -1)
    return node if isinstance(node, int) else 0


def _merged(rolls: list[Roll]) -> Origin:
    if len(rolls) < 2:
        return rolls[0].origin if rolls else Origin()
    if any(roll.origin.source is Source.REUSED for roll in rolls):
        fresh = sum(
            roll.origin.fresh if roll.origin.source is Source.REUSED else len(roll.faces)
            for roll in rolls
        )
        sealed = next((roll for roll in rolls if roll.origin.secret), rolls[0])
        return sealed.origin._replace(source=Source.REUSED, fresh=fresh)
    replaced = tuple(face for roll in rolls for face in roll.origin.instead_of)
    return rolls[0].origin._replace(instead_of=replaced)


class _Rolling:
    def __init__(self, who: str, purpose: str, dice: Dice) -> None:
        self.who, self.purpose, self.dice = who, purpose, dice
        self.rolls: list[Roll] = []
        self.terms: list[Term] = []
        self.rolled = 0

    def value(self, node: Node) -> int:
        if isinstance(node, int):
            return node
        if isinstance(node, Pool):
            return self.pool(node)
        left, right = self.value(node.left), self.value(node.right)
        if node.sign == "/":
            if not right:
                raise Refusal("bad_dice", "That divides by zero.")
            return left // right
        result = {"+": left + right, "-": left - right, "*": left * right}[node.sign]
        limits.at_most(abs(result), limits.NUMBER, "for a number")
        return result

    def throw(self, pool: Pool, number: int) -> tuple[int, ...]:
        if not number:
            return ()
        self.rolled += number
        limits.at_most(self.rolled, limits.DICE, "dice in an expression")
        ask = Ask(self.who, self.purpose, number, pool.sides, pool.lowest, expression=True)
        roll = self.dice.roll(ask)
        self.rolls.append(roll)
        return roll.faces

    def pool(self, pool: Pool) -> int:
        """The pool is rolled first; rerolls and explosions follow in the order they arise."""
        faces = list(self.throw(pool, pool.dice))
        dropped: set[int] = set()
        final: set[int] = set()
        for position, face in enumerate(faces):
            if face in pool.reroll and position not in final:
                dropped.add(position)
                if pool.once:
                    final.add(len(faces))
                faces += self.throw(pool, 1)
            elif face in pool.explode:
                faces += self.throw(pool, 1)
        if pool.keep is not None:
            live = [position for position in range(len(faces)) if position not in dropped]
            dropped.update(sorted(live, key=faces.__getitem__, reverse=pool.high)[pool.keep :])
        self.terms.append(
            Term(pool.text, pool.sides, tuple(faces), tuple(sorted(dropped)), pool.lowest)
        )
        return sum(face for position, face in enumerate(faces) if position not in dropped)
