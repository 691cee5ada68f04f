"""Lists, numbers and long texts, as a sentence has them."""

from collections.abc import Iterable


def brief(text: str, length: int = 60) -> str:
    line = " ".join(text[: length * 4].split())
    return line if len(line) <= length else line[: length - 3] + "..."


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(items) or ["none"]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def percent(chance: float) -> str:
    """A chance as a percentage, which never rounds a doubt to a certainty."""
    text = f"{chance:.0%}"
    if text in ("0%", "100%") and 1e-9 < chance < 1 - 1e-9:
        return "<1%" if text == "0%" else ">99%"
    return text


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
