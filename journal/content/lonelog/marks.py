"""Telling Lonelog's notation from prose."""

import re

from tarry.journal.content.lonelog.log import AsText, Passage, Remarks
from tarry.rules.story.tags.finding import OPENING

A_ROLL = "(?:d|tbl|gen):"
_BLOCKS = "COMBAT|BATTLE|CAMPAIGN|RESOURCES|DUNGEON STATUS"
_NOTATION = re.compile(
    r"\s*+(?:[❌✔✗]\ufe0f? )?(?:"
    rf"@[ (]|\? ?\w|{A_ROLL} ?\S|[=-]> ?\w"  # the core symbols
    r"|@\S.* (?:d:|[=-]>)|(?:Rd|Tn)\d+\b"  # the compact form, rounds and turns
    rf"|\[/?(?:{_BLOCKS})\]|-{{2,}} (?:END )?(?:{_BLOCKS}) -"
    r"|(?:N|PC) \([^()]+\): |\((?:note|house(?: rule)?|ruling|retcon|reflection|reminder): "
    r"|\\---$|=== Campaign Log\b"
    r")"
)
ROLL = re.compile(rf"(?<!\S){A_ROLL} ?\S")
_NOT_PROSE = re.compile(
    rf"^ *(?:{A_ROLL} ?\S.*|\[/?[A-Z ]+\]|(?:Rd|Tn)\d+|```.*|\(note: .*\)) *$\n?"
    rf"|^ *(?:@(?:\([^()]*\))?|\?|[=-]>) *| +{A_ROLL} ?\S.*?(?= =>|$)| =>",
    re.M,
)
_STATUS_BLOCK = re.compile(r"-- (?:RESOURCES|DUNGEON STATUS|CAMPAIGN) --")


def has_marks(text: str) -> bool:
    """Whether any line of it is notation, or holds a tag."""
    return bool(OPENING.search(text)) or any(map(_NOTATION.match, text.splitlines()))


def without_marks(text: str) -> str:
    """An imported passage as prose: its rolls and its symbols are gone, and its words stay."""
    return _NOT_PROSE.sub("", text)


def remark_on_unread(passage: Passage, remarks: Remarks) -> None:
    """Say which of its notation, other than tags, is only text to Tarry."""
    for kind, mark in ((AsText.ROLLS, ROLL), (AsText.BLOCKS, _STATUS_BLOCK)):
        if found := mark.search(passage.text):
            remarks.as_text(passage.line + passage.text.count("\n", 0, found.start()), kind)
