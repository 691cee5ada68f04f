"""Opening a journal's file. Whatever is wrong with it is named, and it is left as it was.

It uses SQLite's rollback journal, never WAL, so that it is one file whenever no command runs.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from operator import methodcaller
from pathlib import Path, PurePath
from urllib.parse import quote

from tarry.journal.store.rows import APPLICATION_ID, FORMAT, Store
from tarry.journal.store.sharing import SharedFile, shared
from tarry.rules.refusal import Refusal, the_command, the_option

MAGIC = b"SQLite format 3\0"
WAIT_SECONDS = 30
_RESTORE = "It was left as it is. Restore a backup, or import an export."


def header(path: Path, size: int = 100) -> bytes:
    with shared(path) as file:
        return file.start(size)


def is_journal(path: Path) -> bool:
    start = header(path)
    return start.startswith(MAGIC) and int.from_bytes(start[68:72]) == APPLICATION_ID


def is_new(path: Path) -> bool:
    with _explained(path, writing=False):
        return not path.exists() or (path.is_file() and not path.stat().st_size)


@contextmanager
def scratch() -> Iterator[Store]:
    """An empty journal that spills to a temporary file, and is gone when it is closed."""
    with closing(_connect("")) as db:
        db.text_factory = str  # which is far quicker, and only Tarry writes here
        store = Store(db)
        db.execute("BEGIN")
        store.create()
        yield store


@contextmanager
def reading(path: Path) -> Iterator[Store]:
    """A journal that does not exist reads as an empty one."""
    if not is_new(path):
        with _explained(path, writing=False), shared(path), closing(_open(path, "rw")) as db:
            store = Store(db, path)
            with store.still():
                made = _made(db, path)
            if made:
                yield store
                return
    with scratch() as store:
        yield store


@contextmanager
def writing(path: Path) -> Iterator[Store]:
    """Open, and made if need be. Nothing is read or written until it is `locked`."""
    with _explained(path, writing=True):
        path.parent.mkdir(parents=True, exist_ok=True)
        with _leaving_nothing(path), shared(path), closing(_open(path, "rwc")) as db:
            db.execute("PRAGMA synchronous = EXTRA")  # a commit outlives a power cut
            db.execute("PRAGMA fullfsync = ON")  # on macOS too, whose fsync stops at the drive
            yield Store(db, path)


def last_kept(store: Store) -> int | None:
    """The last event of any step that is over, without waiting for one that is being taken."""
    if store.path is None or store.writing:
        return None
    with shared(store.path) as file:
        if (n := file.writing_after) is not None:
            return n
    with suppress(sqlite3.OperationalError):
        return store.head().n
    return None


@contextmanager
def locked(store: Store) -> Iterator[None]:
    """One transaction, which holds the write lock from its first read. Another may be inside it."""
    if store.path is None or store.writing:
        yield
        return
    path, opened = store.path, store.path.stat()
    with _turn(path) as file:
        store.db.execute("BEGIN IMMEDIATE")
        store.writing = True
        try:
            if not _made(store.db, path):
                store.create()
            file.writing_after = store.head().n
            yield
            if not os.path.samestat(opened, path.stat()):
                message = f"{path} was replaced while this command waited for it."
                raise Refusal("busy", message, "Nothing was changed. Try again.")
            store.db.commit()
        finally:
            store.writing, file.writing_after = False, None
            store.db.rollback()


@contextmanager
def _turn(path: Path) -> Iterator[SharedFile]:
    with shared(path) as file:
        if not file.turn.acquire(timeout=WAIT_SECONDS):
            raise Refusal(
                "busy", f"Other work is holding {path}.", "Nothing was changed. Try again."
            )
        try:
            yield file
        finally:
            file.turn.release()


def copy(store: Store, draft: Path, target: Path) -> None:
    """SQLite copies one consistent state, whatever is being written."""
    draft.touch()
    try:
        with closing(sqlite3.connect(draft)) as db:
            store.db.backup(db)
    except sqlite3.Error as error:
        raise cause_of(error, target, writing=True) from None


@contextmanager
def _leaving_nothing(path: Path) -> Iterator[None]:
    """A first write that fails leaves no empty file."""
    existed = path.exists()
    try:
        yield
    except BaseException:
        with suppress(OSError):
            if not existed and not path.stat().st_size and not _side_file(path).exists():
                path.unlink()
        raise


def _side_file(path: Path) -> Path:
    """Where SQLite keeps what it needs to roll a killed write back."""
    return path.resolve().with_name(f"{path.resolve().name}-journal")


def make_way(path: Path) -> None:
    """Remove the side file of one that is to be replaced, or SQLite would roll it back."""
    if _side_file(path).exists():
        with suppress(Refusal), reading(path):
            pass  # rolled back first, so that it is whole if the replacing is cut short
        _side_file(path).unlink(missing_ok=True)


def _belongs(unfinished: Path, start: bytes) -> bool:
    """A side file holds the old first page, whose count of changes is the file's or one less."""
    with suppress(FileNotFoundError), unfinished.open("rb") as file:
        opening = file.read(28)
        sector, size = int.from_bytes(opening[20:24]), int.from_bytes(opening[24:])
        file.seek(sector)
        while size >= 512 and len(record := file.read(size + 8)) == size + 8:
            if record.startswith(b"\0\0\0\1" + MAGIC):
                return int.from_bytes(start[24:28]) - int.from_bytes(record[28:32]) in (0, 1)
    return True


def sqlite_uri(path: PurePath) -> str:
    """SQLite takes no host, so a Windows share's server goes at the start of the path."""
    posix = path.as_posix()
    return "file://" + quote(os.fsencode(posix if posix.startswith("/") else f"/{posix}"), "/:")


def _connect(target: str) -> sqlite3.Connection:
    db = sqlite3.connect(target, timeout=WAIT_SECONDS, isolation_level=None, uri=True)
    db.text_factory = methodcaller("decode", "utf-8", "replace")
    db.execute("PRAGMA trusted_schema = OFF")
    return db


def _open(path: Path, mode: str) -> sqlite3.Connection:
    """The header is read first, because SQLite may write to a file that it merely opens."""
    unfinished = _side_file(path)
    interrupted = unfinished.exists()
    start = header(path) if path.exists() else b""
    if start and (start.strip(b"\0") or not interrupted):
        if len(start) < 100 and MAGIC.startswith(start[:16]):
            raise _cut_short(path)
        if not start.startswith(MAGIC):
            hint = f"If it is a JSONL export, `{the_command('import')}` reads it into a journal."
            raise Refusal("not_a_journal", f"{path} is not a Tarry journal.", hint)
        if int.from_bytes(start[68:72]) != APPLICATION_ID:
            message = f"{path} is not a Tarry journal: it is another program's SQLite file."
            raise Refusal("not_a_journal", message)
        if interrupted and not _belongs(unfinished, start) and header(path) == start:
            message = f"{unfinished} is left from a killed write to another copy of the journal."
            hint = "It would spoil this one. If you have restored a backup, delete that file."
            raise Refusal("stale_side_file", message, hint)
    db = _connect(f"{sqlite_uri(path.resolve())}?mode={mode}")
    if interrupted:
        _tidy(db, unfinished)
    return db


def _tidy(db: sqlite3.Connection, unfinished: Path) -> None:
    """SQLite rolls back a killed write, but leaves the side file of one that had not begun."""
    db.execute("PRAGMA busy_timeout = 0")
    with suppress(sqlite3.Error, OSError):  # a live writer owns it, or the folder is read-only
        db.execute("BEGIN IMMEDIATE")
        if db.execute("PRAGMA application_id").fetchone()[0]:
            db.execute("UPDATE head SET n = n WHERE 0")  # fails if the lock is only a reader's
            unfinished.unlink()
    if db.in_transaction:
        db.execute("ROLLBACK")
    db.execute(f"PRAGMA busy_timeout = {WAIT_SECONDS * 1000}")


def _made(db: sqlite3.Connection, path: Path) -> bool:
    made, version, pages, size = (
        db.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("application_id", "user_version", "page_count", "page_size")
    )
    if version > FORMAT:
        raise newer(str(path), version)
    if made and path.stat().st_size < pages * size:
        raise _cut_short(path)
    return bool(made)


def newer(name: str, version: int) -> Refusal:
    message = f"{name} is from a newer Tarry: it has format {version}, and this reads {FORMAT}."
    return Refusal("newer", message, "Upgrade Tarry to open it.")


def _cut_short(path: Path) -> Refusal:
    message = f"{path} is truncated: it is cut short, as by a copy that did not finish."
    return Refusal("truncated", message, _RESTORE)


@contextmanager
def _explained(path: Path, *, writing: bool) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        verb = "write" if writing else "read"
        raise Refusal(
            "file", f"Cannot {verb} {error.filename or path}: {error.strerror}."
        ) from None
    except sqlite3.Error as error:
        raise cause_of(error, path, writing=writing) from None


def cause_of(error: sqlite3.Error, path: Path, *, writing: bool) -> Refusal:
    code, kept = getattr(error, "sqlite_errorcode", 0) & 0xFF, "Nothing was changed."
    if code == sqlite3.SQLITE_FULL:
        return Refusal("disk_full", f"Cannot write {path}: the disk is full.", kept)
    if code == sqlite3.SQLITE_IOERR:
        return Refusal("disk_full", f"Cannot use {path}: the disk is full, or failing.", kept)
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        verb = "write" if writing else "open"
        return Refusal("read_only", f"Cannot {verb} {path}: it or its folder is read-only.", kept)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return Refusal("busy", f"Another program is holding {path}.", f"{kept} Try again.")
    start = header(path) if path.is_file() else b""
    if start and path.stat().st_size < int.from_bytes(start[16:18]) * int.from_bytes(start[28:32]):
        return _cut_short(path)
    export = f"{the_command('export')} {the_option('all')}"
    rebuild = f"{the_command('verify')} {the_option('rebuild')}"
    hint = f"`{export}` saves what is whole, and `{rebuild}` mends the views."
    return Refusal("damaged", f"{path} is damaged: {error}.", f"{kept} {hint}")
