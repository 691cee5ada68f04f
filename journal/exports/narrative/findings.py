"""The audit's irregularities, for the stretch of the journal that a narrative tells."""

from tarry.journal.queries.history import History
from tarry.journal.record.scan import Observer, Scan
from tarry.journal.record.skimming import skim_after
from tarry.journal.record.visible import Visible
from tarry.journal.verification.audit.irregularities import Irregularities
from tarry.journal.verification.audit.liberty import Found
from tarry.journal.verification.audit.rolls import Filters
from tarry.journal.verification.audit.weighing import WinChances
from tarry.rules.facts import Merged, Undo


class Findings:
    """The narrative's own scan will do if it is the whole chain, in order, with nothing opened.

    Hidden steps stay shut, and so the audit of an export never tells of them.
    """

    def __init__(self, history: History) -> None:
        self._history, scan = history, history.scan
        self._irregularities = Irregularities(Filters(), WinChances())
        whole = (scan.first, scan.last) == (1, history.journal.head.n)
        shares = whole and not (scan.hidden or scan.journal.gate or any(scan.of_kind(Merged)))
        self.beside: list[Observer] = [self._irregularities] if shares else []
        # A step that is struck through stands for its undo, which is not told.
        self.undos = {
            entry.fact.step: entry.n
            for entry in scan.of_kind(Undo)
            if isinstance(entry.fact, Undo) and not entry.echo and not entry.aside
        }

    def weightiest_first(self) -> list[Found]:
        """The findings, once the narrative has been read."""
        history, scan = self._history, self._history.scan
        if not self.beside:
            journal = history.journal
            audited = journal.for_an_audit() if isinstance(journal, Visible) else journal
            if skim := skim_after(audited, scan.first - 1):
                skim.run([self._irregularities.during(skim)])
            else:
                Scan(audited, verbatim=True).run([self._irregularities])
        return [
            found
            for found in self._irregularities.weightiest_first(scan.last)
            if scan.first <= found.irregularity.n <= scan.last
            and history.wants(found.stream)
            and found.stream not in scan.damage.broken
        ]
