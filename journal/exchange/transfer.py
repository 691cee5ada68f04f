"""Importing another copy of a journal: one transaction, once the copy has verified."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tarry.journal.application import Tarry, writing
from tarry.journal.dice import seals
from tarry.journal.exchange import jsonl
from tarry.journal.exchange.merge.copies import Imported, ImportOptions, TwoCopies
from tarry.journal.record.journal import Journal
from tarry.journal.record.scan import Progress
from tarry.journal.store import file
from tarry.journal.verification.verify import verify
from tarry.rules.refusal import Refusal, the_option

_AS_ITS_OWN = (
    f"Nothing was written. To keep that copy as a journal of its own, add {the_option('as')} NAME."
)


class _Unwritten(Exception):
    """Leaves the transaction without committing it."""


def import_file(
    source: Path, target: Path, options: ImportOptions, progress: Progress | None = None
) -> Imported:
    with jsonl.open_journal_or_export(source) as theirs:
        verdict = verify(theirs, progress=progress, views=False)
        if not verdict.ok:
            message = f"{source} does not verify. {verdict.problems[0].message}"
            raise Refusal("damaged", message, "Nothing was written.")
        rehearsal = options.dry_run or not theirs.head.n
        with suppress(_Unwritten), _opened(target, rehearsal) as ours:
            if ours.head.n and theirs.head.n and ours.head.id != theirs.head.id:
                message = "That is another game's journal, not a copy of this."
                raise Refusal("another_journal", message, _AS_ITS_OWN)
            copies, before = TwoCopies(ours, theirs), ours.receipt()
            done = copies.settle(options)
            done = done._replace(warnings=(*verdict.warnings, *done.warnings))
            done = done._replace(receipt=before) if rehearsal else done
            if not rehearsal:
                done = done._replace(seals=_take_secrets(theirs))
            if rehearsal or not copies.changed:
                raise _Unwritten
    return done


def _take_secrets(theirs: Journal) -> int:
    """They are kept beside this device's own, and not in a journal that may be passed on."""
    new = [
        secret for secret in seals.carried(theirs.local) if not seals.find(seals.seal_of(secret))
    ]
    for secret in new:
        seals.keep(secret)
    return len(new)


@contextmanager
def _opened(target: Path, rehearsal: bool) -> Iterator[Journal]:
    if rehearsal and file.is_new(target):
        with file.scratch() as store:
            yield Tarry(store).journal()
    else:
        with writing(target) as journal:
            yield journal
