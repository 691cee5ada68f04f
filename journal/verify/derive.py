"""Running the rules again on one step's recorded choices and faces."""

from typing import TYPE_CHECKING

from journal import seals
from journal.aggregates import track_key
from journal.entries import CAMPAIGN, CHARACTER, ENCOUNTER, Damaged, Entry, number_of
from journal.narration import sentence
from journal.rollers import Roller, Rolling
from rules import facts, referee
from rules.dice import Ask, Roll, Source
from rules.edits import hp_change
from rules.expression import roll_expression
from rules.facts import BY_HAND, Cause, Fact
from rules.house import read_house_rule
from rules.oracle import consult
from rules.refusal import Refusal
from rules.rest import rested
from rules.sheet import Sheet, changes
from rules.typed import brief, fold

if TYPE_CHECKING:
    from journal.verify.steps import Examiner

# What a forged fact can make the rules or the aggregates raise.
_NONSENSE = (LookupError, ValueError, TypeError, AttributeError, ArithmeticError)


class Unsound(Exception):
    """Says what is wrong with the event that is being looked at."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Unsound(otherwise)


class Derivation:
    """Each cause in the step is put to the rules, and what they give must be what follows it."""

    def __init__(self, examiner: "Examiner", entries: list[Entry]) -> None:
        self.examiner, self.entries = examiner, entries
        self.at = 0
        self.rolls = [entry.fact for entry in entries if isinstance(entry.fact, Roll)]
        self.faces = tuple(face for roll in self.rolls for face in roll.faces)
        self.roller = Roller(self._rolling(), examiner.views, self._recorded)
        self.rest: facts.Rested | None = None
        self.fought: dict[str, None] = {}
        self.unsealed: str | None = None  # the stream whose seal was opened and not yet replaced

    def _rolling(self) -> Rolling:
        """How the step must have asked for its dice, to get the sources that it records."""
        sources = {roll.origin.source for roll in self.rolls}
        if Source.REPORTED in sources:
            return Rolling(self.faces or None, self.rolls[0].total)
        if Source.TYPED in sources:
            return Rolling(self.faces)
        word = next((roll.origin.word for roll in self.rolls if roll.origin.word), None)
        return Rolling(reroll=any(roll.origin.instead_of for roll in self.rolls), word=word)

    def _recorded(self, ask: Ask, position: int) -> int:
        require(position < len(self.faces), f"lacks a {ask.die} for {ask.who}")
        return self.faces[position]

    def _check_faces(self) -> None:
        for entry in self.entries:
            for pool in entry.fact.pools() if isinstance(entry.fact, Roll) else ():
                for face in pool.faces:
                    if not 0 <= face - pool.lowest < pool.sides:
                        raise Damaged(entry.n, f"has a d{pool.sides} that shows {face}", "rules")

    def run(self) -> Damaged | None:
        self._check_faces()
        try:
            while self.at < len(self.entries):
                self._match(self._derive(self.entries[self.at]))
            self.at -= 1
            require(self.unsealed is None, "ends a sealed roll, and no new seal follows")
            self._compare_sheets()
            return None
        except Unsound as error:
            fault = str(error)
        except Refusal as refusal:
            fault = f"is a step that the rules refuse: {refusal.message.rstrip('.')}"
        except _NONSENSE:
            fault = "does not fit the events before it"
        bad = Damaged(self.entries[min(self.at, len(self.entries) - 1)].n, fault, "rules")
        try:
            for entry in self.entries[self.at :]:
                self.examiner.apply(entry)
        except _NONSENSE:
            raise bad from None
        return bad

    def _match(self, derived: list[Fact]) -> None:
        stream = self.entries[self.at].stream
        for due in derived:
            entry = self.entries[self.at] if self.at < len(self.entries) else None
            if entry is None or entry.stream != stream:
                self.at -= 1
                raise Unsound(f'should be followed by "{_said(due)}"')
            if type(entry.fact) is not type(due) or entry.fact != due:
                said, right = _said(entry.fact), _said(due)
                differs = f'says "{said}", where the rules and dice give "{right}"'
                raise Unsound(differs if said != right else f'differs in detail from "{right}"')
            self.examiner.apply(entry)
            self.at += 1

    def _derive(self, entry: Entry) -> list[Fact]:
        fact = entry.fact
        self.roller.stream = entry.stream
        if number := number_of(entry.stream, CHARACTER):
            return self._of_character(entry, number)
        if isinstance(fact, facts.Note):
            return [fact]
        if isinstance(fact, Roll) and fact.expression:
            return self._free_roll(fact)
        if entry.stream == CAMPAIGN:
            return self._of_campaign(fact)
        self.fought[entry.stream] = None
        if isinstance(fact, facts.Started):
            return self._start(entry, fact)
        return self._in_fight(entry)

    def _free_roll(self, roll: Roll) -> list[Fact]:
        last = self.entries[-1].fact
        if isinstance(last, facts.Answer):
            return list(consult(last.question, last.odds, self.roller))
        if isinstance(last, facts.TableResult):
            version = self.examiner.world.tables[fold(last.table)]
            saved = self.examiner.journal.campaign_fact(version)
            if isinstance(saved, facts.TableSaved):
                made, row = saved.table.roll(roll.who, self.roller)
                return [made, facts.TableResult(saved.table.name, row.text)]
        return [roll_expression(roll.expression, roll.who, roll.purpose, self.roller)]

    def _of_campaign(self, fact: Fact) -> list[Fact]:
        world = self.examiner.world
        if isinstance(fact, facts.HouseRuleSet):
            name, value = read_house_rule(fact.name, fact.value)
            return [facts.HouseRuleSet(name, world.house.value(name), value)]
        if isinstance(fact, facts.Tracked):
            old = world.tracks.get(track_key(fact.name, fact.character))
            return [fact._replace(before=old.amount if old else 0)]
        if isinstance(fact, facts.Rested):
            self.rest = fact
        kinds = facts.Rested | facts.TableSaved | facts.TableDropped | facts.Monsters
        require(isinstance(fact, kinds), "follows from no choice or roll")
        return [fact]

    def _sheet(self, number: int) -> Sheet:
        sheet = self.examiner.life(number).sheet
        if sheet is None:
            raise Unsound("is about a character who was never made")
        return sheet

    def _of_character(self, entry: Entry, number: int) -> list[Fact]:
        fact, life = entry.fact, self.examiner.life(number)
        if isinstance(fact, facts.Created):
            require(not life.sheet and fact.sheet.number == number, "makes a character twice")
            return [fact]
        old = self._sheet(number)
        if isinstance(fact, facts.SheetChanged) and fact.cause is Cause.FIGHT:
            stream = f"{ENCOUNTER}{fact.encounter}"
            require(stream in self.fought, "changes a sheet by a fight that took no step")
            fight = self.examiner.fight(stream, entry.n)
            new = {sheet.number: sheet for sheet in fight.sheets()}[number]
            require(fact.sheet == new, f"gives {new.name} another sheet than the encounter does")
            return [fact._replace(changes=changes(old, new), fighting=not fight.ended)]
        require(life.encounter is None, f"changes {old.name} behind the back of an open fight")
        if self.rest:
            new, roll = rested(old, self.rest.kind, self.rest.days, self.roller)
            change: list[Fact] = [facts.SheetChanged(new, Cause.REST, changes(old, new))]
            require(roll or new != old, "follows from no choice or roll")
            return [*([roll] if roll else []), *change * (new != old)]
        return [_by_hand(old, fact)]

    def _start(self, entry: Entry, fact: facts.Started) -> list[Fact]:
        examiner, terms = self.examiner, fact.terms
        require(entry.encounter == examiner.views.next_encounter(), "starts an encounter twice")
        numbers = [fighter.sheet.number for fighter in fact.fighters if fighter.sheet]
        for number in numbers:
            require(not examiner.life(number).encounter, "puts a character in two fights at once")
        self.unsealed = entry.stream if terms.sealed else None
        if terms.pursues:
            from rules.battle.pursuit import pursuit

            stream = f"{ENCOUNTER}{terms.pursues}"
            require(stream in self.fought, "is a pursuit that nobody chose")
            earlier = examiner.fight(stream, entry.n)
            return referee.start_with(*pursuit(earlier, terms.pursues, self._sheet))
        require(terms.house == examiner.world.house, "has house rules that were never set")
        sheets = list(map(self._sheet, numbers))
        for copied, sheet in zip(referee.begin(fact).sheets(), sheets, strict=True):
            require(copied == sheet, f"gives {sheet.name} another sheet than their own")
        self.roller.unsealed = terms.sealed
        return referee.start(terms, sheets, self.roller)

    def _in_fight(self, entry: Entry) -> list[Fact]:
        fact, seal = entry.fact, self.examiner.seals.get(entry.stream)
        fight = self.examiner.fight(entry.stream, entry.n)
        if isinstance(fact, facts.Seal):
            require(self.unsealed == entry.stream, "replaces a seal that was never opened")
            self.unsealed = None
            return [fact]
        if isinstance(fact, facts.SealLost):
            require(fact.seal == seal, "loses a seal that is not the current one")
            self.roller.unseal = None
            return [fact]
        if isinstance(fact, facts.Ended) and fact.abandoned:
            return referee.abandon(fight, fact.words)
        if isinstance(fact, facts.Move | Roll):
            if seal and not self.roller.secret:
                self.roller.unseal = lambda: self._secret(seal)
            move = fact if isinstance(fact, facts.Move) else facts.Move("next")
            derived = referee.decide(fight, move, self.roller)
            self.unsealed = entry.stream if self.roller.k else self.unsealed
            return derived
        require(not fight.ended, "changes a fight that is over")
        if isinstance(fact, facts.SheetChanged):
            old = {sheet.number: sheet for sheet in fight.sheets()}[fact.sheet.number]
        else:
            by_name = {sheet.name: sheet for sheet in fight.sheets()}
            found = by_name.get(getattr(fact, "who", ""))
            old = found or fight.sheets()[0]
        return referee.by_hand(fight, _by_hand(old, fact), self.roller)

    def _secret(self, seal: str) -> str | None:
        secret = next((roll.origin.secret for roll in self.rolls if roll.origin.secret), None)
        if secret is None:
            reused = [r.origin.source is Source.REUSED and not r.origin.fresh for r in self.rolls]
            require(all(reused), "rolls ordinary dice in a sealed fight")
            return None
        word = self.roller.rolling.word or ""
        require(seals.seal_of(secret) == seal, "reveals a secret that does not match its seal")
        require(word == seals.as_word(word), "has a word that is not in its plain form")
        return secret

    def _compare_sheets(self) -> None:
        for stream in self.fought:
            fight = self.examiner.fight(stream, self.entries[-1].n)
            sequel = stream != list(self.fought)[-1]
            for sheet in () if sequel else fight.sheets():
                due = (sheet, None if fight.ended else number_of(stream, ENCOUNTER))
                same = self.examiner.life(sheet.number) == due
                require(same, f"leaves {sheet.name}'s sheet other than the encounter has it")


def _by_hand(old: Sheet, fact: Fact) -> facts.Damage | facts.Healing | facts.SheetChanged:
    if isinstance(fact, facts.Damage | facts.Healing) and fact.why.startswith(BY_HAND):
        why = fact.why.removeprefix(BY_HAND).removeprefix(": ")
        return hp_change(old, fact.amount, why, heal=isinstance(fact, facts.Healing))
    if isinstance(fact, facts.SheetChanged) and fact.cause in (Cause.EDIT, Cause.RETIREMENT):
        new = fact.sheet._replace(number=old.number)
        if fact.cause is Cause.RETIREMENT:
            new = old._replace(status=fact.sheet.status)
        return facts.SheetChanged(new, fact.cause, changes(old, new))
    raise Unsound("follows from no choice or roll")


def _said(fact: Fact) -> str:
    return brief(sentence(fact).rstrip("."), 200)
