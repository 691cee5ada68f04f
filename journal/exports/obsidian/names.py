"""Names for pages, which any disk can hold and any link can reach, and links to them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from tarry.journal.exports.markdown import escaped
from tarry.journal.exports.pages import full_width, one_line
from tarry.rules.typed import fold

_MOST_BYTES = 100
_UNFIT = re.compile(r'[\\/:*?"<>|#^\[\].%`$~=&@_]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)")
_LIVE_IN_A_LABEL = re.compile(r"[\\\[\]|<*_`$%~=#^&@]")
# An escape, a link, a tag, an entity or code is passed over whole.
_WORD = re.compile(
    r"\\.|\[\[.*?\]\]|\[[^\]\n]*\](?:\([^)\n]*\))?|<[^>\s]+>|https?://\S+|&#?\w+;|#[\w/-]+"
    r"|`[^`\n]*`|([^\W_]+)"
)


class PageNames:
    """No two are alike, in whatever folder, so a link needs no path."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def claim(self, name: str, what: str) -> str:
        letters = _UNFIT.sub(" ", unicodedata.normalize("NFKC", one_line(name)))
        letters = "".join(letter for letter in letters if letter.isprintable())
        stem = " ".join(letters.encode()[:_MOST_BYTES].decode(errors="ignore").split())
        page = stem = stem if fold(stem).strip() else what.capitalize()
        tries = 0
        while (key := fold(page)) in self._taken or _DEVICE.fullmatch(key):
            tries += 1
            page = f"{stem} ({what})" if tries == 1 else f"{stem} ({what} {tries})"
        self._taken.add(key)
        return page


def link(page: str, label: str) -> str:
    """A label has no escapes, so what is live in one gives way to a look-alike."""
    label = full_width(one_line(label), _LIVE_IN_A_LABEL)
    return f"[[{page}]]" if label == page else f"[[{page}|{label}]]"


class _Known(NamedTuple):
    written: str  # as Markdown has it
    lead: int  # how much of that comes before its first word
    name: str
    page: str


class Linker:
    """It finds names, as whole words, in Markdown that is already escaped."""

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        self._by_word: dict[str, list[_Known]] = {}
        for name, page in sorted(names, key=lambda pair: -len(pair[0])):
            for written in dict.fromkeys([escaped(name), one_line(name)]):
                if word := next((w for w in _WORD.finditer(written) if w[1]), None):
                    known = _Known(written, word.start(), name, page)
                    self._by_word.setdefault(word[1].lower(), []).append(known)

    def linked(self, text: str) -> tuple[str, set[str]]:
        """With the first mention of each made a link; and the pages that it names."""
        out, done, named, linked = [], 0, 0, set()
        for word in _WORD.finditer(text):
            if not word[1] or not (known := self._at(text, word, named)):
                continue
            start = word.start() - known.lead
            named = start + len(known.written)
            if known.page not in linked and text[start - 1 : start] not in ("[", "\\"):
                found, before = text[start:named], text[done:start]
                # After an exclamation mark, a link would embed its page.
                out.append(re.sub(r"!\Z", "&#33;", before))
                out.append(link(known.page, found if known.written == known.name else known.name))
                done = named
                linked.add(known.page)
        return "".join(out) + text[done:], linked

    def _at(self, text: str, word: re.Match[str], earliest: int) -> _Known | None:
        """The longest name, and of twins the one that is spelled the same."""
        fits = []
        for known in self._by_word.get(word[1].lower(), ()):
            start = word.start() - known.lead
            found = text[start : (end := start + len(known.written))]
            whole = not (found[-1:].isalnum() and text[end : end + 1].isalnum())
            if start >= earliest and whole and found.lower() == known.written.lower():
                fits.append(((len(found), found == known.written), known))
        return max(fits, key=lambda fit: fit[0])[1] if fits else None
