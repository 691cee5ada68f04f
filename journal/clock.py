"""The time: stored in UTC, and shown where the reader is."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime, timedelta

from tarry.rules.wording import counted

_DAY = 86_400
_UNITS = (
    ("year", 365 * _DAY, 2), ("month", 30 * _DAY, 2), ("week", 7 * _DAY, 2),
    ("day", _DAY, 1), ("hour", 3600, 1), ("minute", 60, 1),
)  # fmt: skip


_shift = ContextVar("shift", default=timedelta())


def now() -> datetime:
    return datetime.now(UTC) + _shift.get()


@contextmanager
def shifted(by: timedelta) -> Iterator[None]:
    """Move the clock, for play that is staged in the past, as the demo's is."""
    token = _shift.set(by)
    try:
        yield
    finally:
        _shift.reset(token)


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def after_a_break(last: str, at: str, hours: int = 6) -> bool:
    """Whether so many idle hours lie between two times, or there was no earlier one."""
    if hours and last[:13] == at[:13]:  # within one hour, as most steps of a long scan are
        return False
    idle = timedelta(hours=hours)
    return not last or datetime.fromisoformat(at) - datetime.fromisoformat(last) >= idle


def local(at: str) -> datetime:
    return datetime.fromisoformat(at).astimezone()


def zone(moment: datetime) -> int:
    """How many minutes east of UTC this device is at that moment."""
    return (moment.astimezone().utcoffset() or timedelta()) // timedelta(minutes=1)


def date_in(zone: int, at: str) -> str:
    """The date, as `2026-03-04`, so many minutes east of UTC."""
    return (datetime.fromisoformat(at) + timedelta(minutes=zone)).date().isoformat()


def day(at: str) -> str:
    """A date, or a time in the reader's zone, as `4 March 2026`."""
    moment = local(at) if "T" in at else datetime.fromisoformat(at)
    return f"{moment.day} {moment:%B %Y}"


def minute(at: str) -> str:
    return local(at).isoformat(" ", "minutes")[:16]


def ago(at: str) -> str:
    seconds = (now() - datetime.fromisoformat(at)).total_seconds()
    for unit, length, least in _UNITS:
        if seconds >= length * least:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"
