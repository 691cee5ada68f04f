"""Dates as people type them."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

from tarry.journal import clock
from tarry.rules.refusal import Refusal
from tarry.rules.typed import NUMBER_WORDS, fold, plain
from tarry.rules.wording import brief

_DAYS = {"minute": 1 / 1440, "hour": 1 / 24, "day": 1, "week": 7, "fortnight": 14, "month": 30,
         "year": 365}  # fmt: skip
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
_DAY_FIRST, _MONTH_FIRST = "%d %m", "%m %d"
_NAMED = ("%d %B", "%d %b", "%B %d", "%b %d")
_HINT = 'Write it as 2026-03-04, "4 March 2026" or "3 weeks ago".'


def read_date(text: str, *, end: bool = False) -> str:
    """A stamp. A whole day stands for its start, or for its `end`."""
    words = fold(plain(text))
    now = clock.now().astimezone().replace(tzinfo=None)
    with suppress(ValueError, OverflowError, OSError):
        if moment := _relative(words, now):
            return clock.stamp(moment)
        if re.match(r"\d{4}-\d\d-\d\d[t ]\d", words):
            return clock.stamp(datetime.fromisoformat(words.upper()))
        if day := _named_day(words, now) or _written(words, now):
            midnight = day.replace(hour=0, minute=0, second=0, microsecond=0)
            return clock.stamp(midnight + timedelta(end))
    raise Refusal("bad_date", f'Cannot read the date "{brief(text)}".', _HINT)


def _relative(words: str, now: datetime) -> datetime | None:
    number = rf"\d{{1,5}}|an?|last|{'|'.join(NUMBER_WORDS)}"
    if not (found := re.fullmatch(rf"({number}) ?({'|'.join(_DAYS)})s?(?: ago)?", words)):
        return None
    times = NUMBER_WORDS.index(found[1]) + 1 if found[1] in NUMBER_WORDS else 1
    return now - timedelta(_DAYS[found[2]] * (int(found[1]) if found[1].isdecimal() else times))


def _named_day(words: str, now: datetime) -> datetime | None:
    if words in ("today", "yesterday"):
        return now - timedelta(words == "yesterday")
    if (weekday := words.removeprefix("last ")) in _WEEKDAYS:
        return now - timedelta((now.weekday() - _WEEKDAYS.index(weekday) - 1) % 7 + 1)
    return None


def _written(words: str, now: datetime) -> datetime | None:
    bare = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*", "", words)
    parts = " ".join(re.findall(r"\d+|[a-z]+", re.sub(r"\bsept\b", "sep", bare)))
    forms = [f"{form} %Y" for form in (*_NAMED, _DAY_FIRST, _MONTH_FIRST)]
    days = _readings(parts, [*forms, "%Y %m %d", "%Y %B %d", "%Y %b %d"])
    if re.fullmatch(r"\d{8}", parts):
        days = _readings(parts, ["%Y%m%d"])
    days = days or _readings(parts, [form.replace("%Y", "%y") for form in forms])
    for year in () if days else (now.year, now.year - 1):
        days = days or {day for day in _readings(f"{parts} {year}", forms) if day <= now}
    if len(days) > 1:
        readings = " or ".join(f"{day.day} {day:%B %Y}" for day in sorted(days))
        raise Refusal("ambiguous", f'"{words}" could be {readings}.', _HINT)
    return next(iter(days), None)


def _readings(text: str, forms: list[str]) -> set[datetime]:
    days = set()
    for form in forms:
        with suppress(ValueError):
            days.add(datetime.strptime(text, form))
    return days
