"""Changes by hand in a character's favour: healing, and any edit but a plain level gained."""

from collections.abc import Iterator

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.sheet_gains import gains, head_start
from tarry.journal.verification.audit.weighing import WinChances, Worth
from tarry.rules.characters.facts import Cause, Created, Healing, SheetChanged
from tarry.rules.characters.sheet import Sheet
from tarry.rules.typed import fold

LEVELS_IN_A_ROW = 2  # with no other step between them


class ByHand(Finder):
    WATCHES = (Healing, SheetChanged, Created)

    def __init__(self, chances: WinChances) -> None:
        super().__init__(chances)
        self.characters: list[str] = []  # their streams
        self.levels: dict[int, tuple[int, int]] = {}  # the step of each one's last, and its run

    def see(self, moment: Moment) -> Iterator[Liberty]:
        for entry in moment.entries[:2]:  # a heal may follow its dice
            fact = entry.fact
            if type(fact) is Healing and fact.by_hand and fact.after > fact.before:
                text = f"{fact.who} was healed by hand, from {fact.before} to {fact.after} hp."
                worth = self._worth(entry, moment)
                yield Liberty(entry, "heal", text, (fact.who,), worth, fact.why)
            elif type(fact) is SheetChanged and fact.cause is Cause.EDIT:
                yield from self._edited(entry, fact, moment)
            elif type(fact) is Created:
                yield from self._made(entry, fact.sheet, moment)
                self.characters.append(entry.stream)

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
            yield Liberty(entry, "sheet", text, (old.name, new.name), worth, edit.why)

    def _earned(self, entry: Entry, sheet: Sheet) -> bool:
        step, run = self.levels.get(sheet.number, (0, 0))
        run = run + 1 if step == entry.step - 1 else 1
        self.levels[sheet.number] = entry.step, run
        return run <= LEVELS_IN_A_ROW

    def _made(self, entry: Entry, new: Sheet, moment: Moment) -> Iterator[Liberty]:
        """Retiring a character and making them afresh is an edit by another name."""
        sheets = (moment.state(stream).sheet for stream in reversed(self.characters))
        old = next((s for s in sheets if s and fold(s.name) == fold(new.name)), None)
        if old and (gained := gains(old._replace(hp=old.max_hp, status=new.status), new, 0)):
            text = f"{new.name} was made again, and better: {', '.join(gained)}."
            yield Liberty(entry, "sheet", text, (new.name,))
        elif gained := head_start(new):
            text = f"{new.name} began with more than class and level give: {', '.join(gained)}."
            yield Liberty(entry, "sheet", text, (new.name,))
