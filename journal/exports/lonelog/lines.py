"""Facts as lines of Lonelog 1.6 and its combat add-on 1.1, the notation by Roberto Bisceglie."""

from collections.abc import Iterable, Iterator

from tarry.journal.exports.lonelog.imported import Imported, as_imported
from tarry.journal.exports.lonelog.tags import Tags, safe, tag
from tarry.journal.exports.narrative.parts import HIDDEN, FightSection, Mechanics, Passage, Prose
from tarry.journal.narration import sentence, tell
from tarry.journal.narration.rolls import dice, faces, provenance
from tarry.rules.characters.facts import Created, Damage, Healing, SheetChanged
from tarry.rules.characters.sheet import Sheet, Status
from tarry.rules.combat.facts import Fate, Move, Outcome
from tarry.rules.combat.fighter import Fighter, State
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.rolls import ORACLE, Roll
from tarry.rules.facts import Fact
from tarry.rules.solo.facts import Answer, TableResult, Tracked
from tarry.rules.story.facts import CardChanged, Counted
from tarry.rules.wording import counted

_ACTOR_MARKS = str.maketrans("()", "（）")
_HEALABLE = (State.DOWN, State.UNCONSCIOUS)
_ORDERS = {
    "spell": "Cast a spell on {target} for {dice}",
    "heal": "Heal {target} for {dice}",
    "move": "Move",
    "withdraw": "Withdraw",
}


class Notation:
    """One log's lines. It remembers what it has said, because a tag holds until it is changed."""

    def __init__(self, *, keep_markup: bool) -> None:
        self._keep_markup, self._tags = keep_markup, Tags()
        self._as_written: int | None = None  # the last note's step, if its own tags are written
        self._main: Sheet | None = None
        self._conditions: dict[str, str] = {}
        self._roster: dict[str, Fighter] = {}

    def combat(self, fight: FightSection) -> Iterator[str | Prose | Imported]:
        self._roster = {}
        yield "[COMBAT]"
        yield from self._changes(fight.opening.fighters)
        for passage in fight.passages:
            yield from self.lines(passage)
            if isinstance(passage, Mechanics) and passage.fight and not passage.undone:
                yield from self._changes(passage.fight.fighters)
        yield "[/COMBAT]"

    def lines(self, passage: Passage) -> Iterator[str | Prose | Imported]:
        if isinstance(passage, Prose):
            imported = as_imported(passage, keep_markup=self._keep_markup)
            self._as_written = passage.entries[0].step if imported else None
            yield imported or passage
            return
        if passage.tagged_by and passage.entries[0].step == self._as_written:
            self._tags.follow(entry.fact for entry in passage.entries)
            return
        told = [entry.fact for entry in passage.entries if not entry.echo]
        if any(entry.hidden for entry in passage.entries):
            yield f"(note: what follows is {HIDDEN})"
        if passage.undone:
            yield from (f"(note: undone: {safe(sentence(f))})" for f in told if not tell(f).minor)
            return
        yield from (f"? {safe(f.question)}" for f in told if isinstance(f, Answer))
        on_tables = _rolls_on_tables(told)
        for at, fact in enumerate(told):
            if isinstance(fact, TableResult):
                yield _table(fact, told[on_tables[at]] if at in on_tables else None)
            elif isinstance(fact, CardChanged | Counted):
                yield from self._tags.of(fact, passage.tagged_by if self._keep_markup else "")
            elif at not in on_tables.values():
                yield from self._marks(fact)
            yield from (f"(note: {safe(detail)})" for detail in tell(fact).details)
            yield from () if passage.fight else self._sheet_tag(fact)

    def _marks(self, fact: Fact) -> Iterator[str]:
        match fact:
            case Roll():
                if fact.hits is not None:
                    yield self._action(fact.who, f"Attack {fact.against}")
                yield f"d: {_thrown(fact)}{_verdict(fact)} {_about(fact)}"
            case Move():
                yield from self._move(fact)
            case Answer():
                yield f"-> {safe(fact.answer.capitalize())}"
            case Damage() | Healing() | Fate() | Outcome() | Tracked():
                yield f"=> {safe(sentence(fact))}"
            case _ if not tell(fact).minor:
                yield f"(note: {safe(sentence(fact))})"

    def _move(self, move: Move) -> Iterator[str]:
        if move.who:
            how = ", ".join(filter(None, (move.attack, move.power, move.choice)))
            words = (f" ({how})" if how else "") + (f' "{move.say}"' if move.say else "")
            yield self._action(move.who, move.move.capitalize() + words)
            return
        actions = [
            self._action(order.who, _ORDERS[order.kind].format(**order._asdict()))
            for order in move.orders
            if order.kind in _ORDERS
        ]
        if move.is_a_round:
            yield f"Rd{safe(move.choice)}"
        elif move.move == "roll":
            yield self._action(Side.PARTY.roller, "Join battle")
        elif move.move == "flee":
            yield from (self._action(who, "Flee") for who in move.names or ())
        yield from actions
        marked = move.is_a_round or (move.move == "flee" and move.names)
        if not tell(move).minor and (move.say or len(move.orders) > len(actions) or not marked):
            yield f"(note: {safe(sentence(move))})"

    def _action(self, who: str, what: str) -> str:
        main = self._main and self._main.name == who
        return f"@{'' if main else f'({safe(who).translate(_ACTOR_MARKS)})'} {safe(what)}"

    def _meet(self, sheet: Sheet) -> Iterator[str]:
        """The main character is the first to appear who is no hireling, under any later name."""
        if self._main is None and not sheet.hireling:
            self._main = sheet
            yield f"(note: the main character is {safe(sheet.name)})"
        elif self._main and self._main.number == sheet.number:
            self._main = sheet

    def _sheet_tag(self, fact: Fact) -> Iterator[str]:
        if isinstance(fact, Created | SheetChanged):
            sheet = fact.sheet
            yield from self._meet(sheet)
            status = "" if sheet.status is Status.ACTIVE else sheet.status.value
            yield tag("PC", sheet.name, f"HP {sheet.hp}", *self._condition(sheet.name, status))
        elif isinstance(fact, Damage | Healing):
            risen = fact.after and self._conditions.get(fact.who) in _HEALABLE
            over = self._condition(fact.who, "") if risen else []
            yield tag("PC", fact.who, f"{fact.unit.upper()} {fact.after}", *over)

    def _changes(self, fighters: Iterable[Fighter]) -> Iterator[str]:
        tags = []
        for fighter in fighters:
            yield from self._meet(fighter.sheet) if fighter.sheet else ()
            old = self._roster.get(fighter.name)
            if not old or (old.hp, old.hd, old.state) != (fighter.hp, fighter.hd, fighter.state):
                self._roster[fighter.name] = fighter
                tags.append(self._fighter_tag(fighter))
        if tags:
            yield " ".join(tags)

    def _fighter_tag(self, fighter: Fighter) -> str:
        figures = {"HP": fighter.hp, "HD": fighter.hd}
        stats = [f"{unit} {value}" for unit, value in figures.items() if value is not None]
        state = "" if fighter.standing else fighter.state.value
        if fighter.side is Side.FOES and not fighter.sheet:
            return tag("F", fighter.name, *([state] if state else stats))
        # The Obsidian plugin counts only PC and F tags as combatants, so an ally is no N.
        ally = [] if fighter.sheet else ["ally"]
        return tag("PC", fighter.name, *ally, *stats, *self._condition(fighter.name, state))

    def _condition(self, name: str, now: str) -> list[str]:
        old = self._conditions.get(name, "")
        self._conditions[name] = now
        return ([f"-{old}"] if old and old != now else []) + ([now] if now else [])


def _rolls_on_tables(facts: list[Fact]) -> dict[int, int]:
    """For each table's result, the position of its own roll. Those of inner tables follow that."""
    found, first = {}, None
    for at, fact in enumerate(facts):
        if isinstance(fact, TableResult) and first is not None:
            found[at] = first
        first = (at if first is None else first) if isinstance(fact, Roll) else None
    return found


def _table(result: TableResult, roll: Fact | None) -> str:
    thrown = about = ""
    if isinstance(roll, Roll):
        thrown, about = f" {_thrown(roll)}", f" {_about(roll)}"
    return f"tbl: {safe(result.table)}{thrown} -> {safe(result.text)}{about}"


def _thrown(roll: Roll) -> str:
    modifier = f"{roll.modifier:+}" if roll.modifier and not roll.expression else ""
    keep = ""
    if roll.dropped and roll.total is not None and not roll.expression:
        keep = "kh" if roll.total - roll.modifier == max(roll.faces) else "kl"
    return safe(dice(roll)) + keep + modifier + ("" if roll.total is None else f"={roll.total}")


def _verdict(roll: Roll) -> str:
    if roll.who == ORACLE and roll.expression and roll.target is not None:
        return f" vs {roll.target} -> {'Yes' if roll.success else 'No'}"
    text = ""
    if roll.target is not None:
        text = f" vs {'TN' if roll.under or roll.hits is not None else 'DC'} {roll.target}"
    if roll.hits is not None:
        return f"{text} -> {counted(roll.hits, 'hit')}"
    return text if roll.success is None else f"{text} -> {'Success' if roll.success else 'Fail'}"


def _about(roll: Roll) -> str:
    shown = "; ".join(faces(pool) for pool in roll.pools() if pool.faces)
    about = [f"{roll.who}, for {roll.purpose}" + (f" on {roll.against}" if roll.against else "")]
    about += filter(None, [f"rolled {shown}" if shown else "", provenance(roll)])
    return f"(note: {safe('; '.join(about))})"
