"""The number that ends a field of a tag: `3`, `-1`, `1.5/10` or `2/6→3/6`."""

import re
from decimal import Decimal
from typing import NamedTuple

from tarry.rules.typed import THOUSANDS

ARROW = r"(?:→|[-=]?>(?!=))"
_QUARTERS = {"¼": ".25", "½": ".5", "¾": ".75"}
_NUMBER = rf"(?<!\d)(?<!\d[.,])(?>{THOUSANDS}|\d++(?:[.,]\d++| ?[¼½¾])?|(?<![\w.])\.\d++|[¼½¾])"
_OF = r"(?: ?/ ?| of )"
_AMOUNT = re.compile(
    rf"(?P<old>{_NUMBER}(?:{_OF}{_NUMBER})? ?{ARROW} ?[×x]?)*"
    rf"(?P<sign>[+\-−] ?|–)?(?P<value>{_NUMBER})(?:{_OF}(?P<size>\d++))?$"
)


class Amount(NamedTuple):
    lead: str  # all that is written before it
    value: Decimal
    sign: str = ""  # as written, with any space after it
    size: int | None = None
    restated: bool = False  # it follows an earlier value and an arrow

    @property
    def relative(self) -> bool:
        return bool(self.sign)

    @property
    def name(self) -> str:
        """What is before it, without the space, colon or dash that sets it off."""
        return self.lead.rstrip(" :=—–(")


def final_amount(text: str) -> Amount | None:
    """The amount that a short text ends with. It may be in round brackets."""
    text = text[:-1] if re.search(r"\([^()]*\d\)$", text) else text
    found = _AMOUNT.search(text)
    if not found or text[: found.start()].rstrip().endswith(("/", "→", ">")):
        return None
    sign, value = found["sign"] or "", _decimal(found["value"])
    lead, size = text[: found.start()], int(found["size"]) if found["size"] else None
    if lead.count("(") > lead.count(")") and not lead.rstrip("×x ").endswith("("):
        return None  # as in `Key (room 2)`
    if size is None and re.search(r"\d:$", lead):
        return None  # a time of day
    if sign == "- " and size is not None:  # `Ritual - 2/6`
        sign = ""
    return Amount(lead, value if sign[:1] in "+" else -value, sign, size, bool(found["old"]))


def _decimal(digits: str) -> Decimal:
    if re.fullmatch(THOUSANDS, digits):
        return Decimal(digits.replace(",", ""))
    return Decimal(digits.translate(str.maketrans({",": ".", " ": "", **_QUARTERS})))
