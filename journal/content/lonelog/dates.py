"""Reading the date of a play session, in figures or in words."""

import re
from datetime import date

from tarry.rules.refusal import Refusal
from tarry.rules.typed import plain
from tarry.rules.wording import brief

_MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_YEARS = range(1970, 3000)  # any other is a year of the story's own calendar
_YEAR_FIRST = r"(?<!\d)(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)"
_YEAR_LAST = r"(?<!\d)(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})(?!\d)"
_DAY = r"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH, _YEAR = r"\b(?P<month>[a-z]{3,9})\.?", r",?[ -](?P<year>\d{4})(?!\d)"
_IN_WORDS = (rf"{_DAY}\.?(?: of)?[ -]{_MONTH}{_YEAR}", rf"{_MONTH} {_DAY}{_YEAR}")
ANY_DATE = "|".join(
    re.sub(r"\(\?P<\w+>", "(", form) for form in (_YEAR_FIRST, _YEAR_LAST, *_IN_WORDS)
)


def day_of(text: str) -> str:
    """The date in the text, as `2025-05-10`. It has no time, and so is in no time zone."""
    days = {day for day in _readings(plain(text).lower()) if day}
    if len(days) == 1:
        return days.pop().isoformat()
    fault = "could be more than one day" if days else "is not a date that Tarry knows"
    raise Refusal("bad_date", f'"{brief(text)}" {fault}', "Write it as YYYY-MM-DD.")


def _readings(text: str) -> list[date | None]:
    days = [_day(*map(int, found)) for found in re.findall(_YEAR_FIRST, text)]
    for one, other, year in (map(int, found) for found in re.findall(_YEAR_LAST, text)):
        days += [_day(year, one, other), _day(year, other, one)]
    return days + [
        _day(int(found["year"]), number, int(found["day"]))
        for form in _IN_WORDS
        for found in re.finditer(form, text)
        for number, month in enumerate(_MONTHS, 1)
        if month.startswith(found["month"])
    ]


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year in _YEARS else None
    except ValueError:
        return None
