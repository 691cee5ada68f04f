"""JSONL: the whole journal, with the exact stored bytes."""

import json
from binascii import a2b_base64
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from tarry.journal.application import Tarry, reading
from tarry.journal.dice import seals
from tarry.journal.domain.events import picture_in
from tarry.journal.domain.ids import HIDDEN, MERGES
from tarry.journal.exchange.secrets import seal_secrets
from tarry.journal.exchange.withholding import Withholding
from tarry.journal.posts.travel import Posted, posted_in, remember
from tarry.journal.record.journal import Journal
from tarry.journal.record.visible import Visible, for_readers
from tarry.journal.store import file
from tarry.journal.store.chain import Head, Row, is_withheld
from tarry.journal.store.codec import PARSER, decode, encode
from tarry.journal.store.local import Local
from tarry.journal.store.pictures import keep_picture, picture_at, pictures_in
from tarry.journal.store.rows import FORMAT, Store
from tarry.rules.names import listed_briefly
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.seats import PLAYERS
from tarry.rules.wording import counted

NAME = "tarry-journal"
_BESIDE = {MERGES: "held", HIDDEN: "hidden"}


_PICTURES: Any = Mapping[str, str]


class Header(NamedTuple):
    format: str
    version: int
    id: str
    events: int
    head: str
    posted: Posted = Posted()
    secrets: tuple[str, ...] = ()  # of the seals that are still to be opened


def lines(journal: Journal, warn: Callable[[str], None], *, hidden: bool = False) -> Iterator[str]:
    """The journal as JSONL. For a seat, without what it may not see.

    `warn` is told of any such thing that is left in.
    """
    head, last = journal.head, journal.entries.last()
    # A journal stays in its format until it takes a new step, and each format has had one revision.
    header = Header(NAME, min(last.revision if last else 1, FORMAT), head.id, head.n, head.hash)
    if header.version > 1 and journal.gate is None:
        header = header._replace(posted=posted_in(journal.local))
    if hidden and (secrets := seal_secrets(journal)):
        header = header._replace(version=FORMAT, secrets=tuple(secrets.values()))
    yield _line(encode(header))
    withholding = Withholding(for_readers(journal))
    pictures = _Pictures(journal if hidden else for_readers(journal))
    if isinstance(journal, Visible):
        for row in journal.store.rows(0, head.n):
            beside = withholding.beside(row) if row.stream in _BESIDE else None
            yield _row(withholding.row(row), beside, pictures.of(row))
        if old := withholding.too_old:
            events = (
                f"{'events' if old[1:] else 'event'} {listed_briefly(list(map(str, old)), 'and')}"
            )
            warn(f"Left in, though not for this seat: {events}, which an earlier Tarry wrote.")
        return
    taken_back = 0
    for row in journal.store.rows(0, head.n):
        taken_back += not hidden and not is_withheld(row.state) and withholding.is_taken_back(row)
        goes = row.stream == MERGES or (hidden and row.stream == HIDDEN)
        beside = journal.store.attached(row.n) if goes else None
        yield _row(row, beside, pictures.of(row))
    if taken_back:
        warn(
            f"This has words that were undone or amended, in {counted(taken_back, 'event')}. "
            f"For a copy that players may read, add {the_option('seat')} {PLAYERS.name}."
        )


class _Pictures:
    """Each goes once, with the first event in which the reader sees it."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._left = journal, set(pictures_in(journal.store))

    def of(self, row: Row) -> dict[str, str]:
        if not self._left or (row.stream != HIDDEN and '"image":' not in row.state):
            return {}
        shown = self._left & {picture_in(e.fact) for e in self._journal.entries.all_at(row.n)}
        self._left -= shown
        found = {image: picture_at(self._journal.store, image) for image in sorted(shown)}
        return {image: one.base64 for image, one in found.items() if one}


def _row(row: Row, beside: str | None, pictures: dict[str, str]) -> str:
    record = row._asdict() | ({_BESIDE[row.stream]: json.loads(beside)} if beside else {})
    return _line(record | {"pictures": pictures} if pictures else record)


def _line(record: Mapping[str, object]) -> str:
    return json.dumps(record, separators=(",", ":")) + "\n"


@contextmanager
def open_journal_or_export(path: Path) -> Iterator[Journal]:
    """A journal or a JSONL export, opened to be read alike."""
    if not path.is_file():
        raise Refusal("file", f"There is no file at {path}.")
    start = file.header(path)
    if not start:
        raise Refusal("not_a_journal", f"{path} is empty.")
    if file.MAGIC.startswith(start[:16]):
        with reading(path) as journal:
            yield journal
        return
    with file.scratch() as store:
        try:
            with path.open(encoding="utf-8-sig") as text:
                _load(store, path, text)
        except UnicodeDecodeError:
            hint = f"Export it again with {the_option('output')} FILE, or save it as UTF-8."
            raise Refusal(
                "not_a_journal", f"{path} is not UTF-8 text or a journal.", hint
            ) from None
        yield Tarry(store).journal()


def _load(store: Store, path: Path, text: Iterable[str]) -> None:
    records = ((number, line) for number, line in enumerate(text, 1) if line.strip())
    header = _header(path, next(records, (1, ""))[1])
    store.set_head(Head(header.id, header.events, header.head))
    remember(Local(store.db), header.posted)
    seals.carry(Local(store.db), header.secrets)
    for n, (number, line) in enumerate(records, 1):
        try:
            data = PARSER.decode(line)
            beside = data.pop("hidden", data.pop("held", None)) if isinstance(data, dict) else None
            pictures = data.pop("pictures", None) if isinstance(data, dict) else None
            for image, text in decode(_PICTURES, pictures).items() if pictures else ():
                keep_picture(store, a2b_base64(text, strict_mode=True), image)
            row = decode(Row, data)
            if beside is not None:
                store.attach(row.n, json.dumps(beside))
            new = store.add_new(row)
        except (ValueError, RecursionError):
            what = "is not a whole event" if line.endswith("\n") else "is cut short"
            raise Refusal("damaged", f"Line {number} of {path} {what} (event {n}).") from None
        if not new:
            raise Refusal("damaged", f"Line {number} of {path} repeats an earlier event.")


def _header(path: Path, line: str) -> Header:
    try:
        data: Any = json.loads(line)
        if data["format"] == NAME and data["version"] > FORMAT:
            raise file.newer(str(path), data["version"])
        header = decode(Header, data)
        posted = header.posted
        numbers = [header.events, posted.last, *posted.apart.values(), *posted.besides]
        numbers += map(int, posted.apart)
        plain = (
            header.id.isalnum() and "".join([header.head, *posted.seals, *header.secrets]).isascii()
        )
        if header.format == NAME and plain and all(0 <= n < 2**62 for n in numbers):
            return header
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    message = f"{path} is not a Tarry journal, and its line 1 is not the header of a JSONL export."
    raise Refusal("not_a_journal", message)
