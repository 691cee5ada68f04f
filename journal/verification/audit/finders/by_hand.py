"""Changes by hand in a character's favour: healing, and any edit but a plain level gained."""

from collections.abc import Iterator

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.excuses import (
    ORDINARY_HEALING,
    SLIP,
    SMALL_CHANGE,
    STORY_ENDED_IT,
    Excuse,
)
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.sheet_gains import gains, head_start, is_small
from tarry.journal.verification.audit.so_far import SoFar
from tarry.journal.verification.audit.weighing import Worth
from tarry.rules.characters.facts import Cause, Created, Damage, Healing, SheetChanged
from tarry.rules.characters.sheet import Sheet, Status
from tarry.rules.combat.facts import Started
from tarry.rules.story.facts import Check
from tarry.rules.typed import fold

A_POTION = 10  # at its best. Greater ones and spells add 2 for each level
LEVELS_IN_A_ROW = 2  # with no other step between them


class ByHand(Finder):
    WATCHES = (Healing, Damage, SheetChanged, Created, Started, Check)

    def __init__(self, so_far: SoFar) -> None:
        super().__init__(so_far)
        self.levels: dict[int, tuple[int, int]] = {}  # the step of each one's last, and its run

        self.relied_on: dict[int, Sheet] = {}  # each sheet as it was when a fight last began
        self.checked: set[str] = set()  # those who have made a check
        self.hurt: dict[str, tuple[int, int]] = {}  # the step of each one's last, and the hp lost

    def see(self, moment: Moment) -> Iterator[Liberty]:
        for entry in moment.entries[:2]:  # a heal may follow its dice
            fact = entry.fact
            if type(fact) is Healing and fact.by_hand and fact.after > fact.before:
                text = f"{fact.who} was healed by hand, from {fact.before} to {fact.after} hp."
                worth = self._worth(entry, moment)
                excuse = self._healed(fact.who, fact.after - fact.before, fact.why, moment)
                yield Liberty(entry, "heal", text, (fact.who,), worth, fact.why, excuse)
            elif type(fact) is Damage and fact.by_hand:
                self.hurt[fact.who] = entry.step, fact.before - fact.after
            elif type(fact) is SheetChanged and fact.cause is Cause.EDIT:
                yield from self._edited(entry, fact, moment)
            elif type(fact) is Created:
                yield from self._made(entry, fact.sheet, moment)
        if Started in moment.kinds or Check in moment.kinds:
            for fact in (entry.fact for entry in moment.entries):
                if type(fact) is Started:
                    self.relied_on |= {f.sheet.number: f.sheet for f in fact.fighters if f.sheet}
                elif type(fact) is Check:
                    self.checked.add(fact.who)

    def _healed(self, who: str, amount: int, why: str, moment: Moment) -> Excuse | None:
        step, lost = self.hurt.pop(who, (0, 0))
        if amount <= lost and step >= max(self.so_far.rolled, moment.entries[0].step - 2):
            return SLIP
        level = max((sheet.level for sheet in self.so_far.sheets(moment)), default=1)
        return ORDINARY_HEALING if why and amount <= A_POTION + 2 * level else None

    def _excuse(self, old: Sheet, edit: SheetChanged, moment: Moment) -> Excuse | None:
        new, relied_on = edit.sheet, self.relied_on.get(old.number)
        freed = old.status is Status.CAPTURED and not gains(old._replace(status=new.status), new, 0)
        if freed and (edit.why or max(self.so_far.paid, self.so_far.passed) > self.so_far.fought):
            return STORY_ENDED_IT
        if not gains(old._replace(hp=new.hp), new, 0):
            return self._healed(old.name, new.hp - old.hp, edit.why, moment)
        if relied_on is None:  # it is judged as a first sheet is
            rolled_with = old.name in self.checked and new.level > old.level
            if not (head_start(new) or rolled_with or old.status != new.status):
                return SLIP
        elif not moment.entries[0].encounter:
            then = relied_on._replace(hp=new.hp, status=old.status)
            if not gains(then, new, max(0, min(old.level, new.level) - then.level)):
                return SLIP
        return SMALL_CHANGE if edit.why and is_small(old, new) else None

    def _worth(self, entry: Entry, moment: Moment) -> Worth | None:
        if not entry.encounter:
            return None
        stream = entry.stream
        return self.chances.worth(moment.before[stream].fight, moment.state(stream).fight)

    def _edited(self, entry: Entry, edit: SheetChanged, moment: Moment) -> Iterator[Liberty]:
        state, new = moment.before[entry.stream], edit.sheet
        sheets = state.fight.sheets() if entry.encounter else [state.sheet]
        (old,) = (sheet for sheet in sheets if sheet.number == new.number)
        if gained := gains(old, new, int(new.level > old.level and self._earned(entry, new))):
            text = f"{new.name}'s sheet was changed by hand: {', '.join(gained)}."
            worth = self._worth(entry, moment)
            excuse = self._excuse(old, edit, moment)
            yield Liberty(entry, "sheet", text, (old.name, new.name), worth, edit.why, excuse)

    def _earned(self, entry: Entry, sheet: Sheet) -> bool:
        step, run = self.levels.get(sheet.number, (0, 0))
        run = run + 1 if step == entry.step - 1 else 1
        self.levels[sheet.number] = entry.step, run
        return run <= LEVELS_IN_A_ROW

    def _made(self, entry: Entry, new: Sheet, moment: Moment) -> Iterator[Liberty]:
        """Retiring a character and making them afresh is an edit by another name."""
        sheets = reversed(self.so_far.sheets(moment))
        old = next((s for s in sheets if fold(s.name) == fold(new.name)), None)
        if old and (gained := gains(old._replace(hp=old.max_hp, status=new.status), new, 0)):
            text = f"{new.name} was made again, and better: {', '.join(gained)}."
            yield Liberty(entry, "sheet", text, (new.name,))
        elif gained := head_start(new):
            text = f"{new.name} began with more than class and level give: {', '.join(gained)}."
            yield Liberty(entry, "sheet", text, (new.name,))
