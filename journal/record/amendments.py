"""Which notes have been amended, even in a journal whose views are stale or damaged."""

from heapq import merge
from operator import attrgetter

from tarry.journal.projections.notes import Amendments, Notes
from tarry.journal.record.journal import Journal
from tarry.journal.record.scan import Scan
from tarry.journal.store import file
from tarry.journal.store.secrets import with_hidden_facts
from tarry.rules.facts import Hidden
from tarry.rules.solo.facts import Note


def amendments_in(journal: Journal) -> Amendments:
    if views := journal.whole.ready_views():
        return views.notes.amendments()
    scan = Scan(journal.whole)
    hidden = with_hidden_facts(scan.of_kind(Hidden), journal.store)
    with file.scratch() as scratch:
        notes = Notes(scratch.db)
        notes.create("main")
        for entry in merge(scan.of_kind(Note, "amends"), hidden, key=attrgetter("n")):
            if entry.step not in scan.undone and not entry.aside:
                notes.apply([entry])
        return notes.amendments()
