"""Names for pages, which any disk can hold and any link can reach, and links to them."""

import re
import unicodedata
from collections.abc import Container, Iterable
from typing import NamedTuple

from tarry.journal.exports.markdown import escaped
from tarry.journal.exports.plain_text import full_width, one_line
from tarry.journal.store.locations import is_a_device
from tarry.rules.story.mentions import FOR_EVER, Tenure, is_meant
from tarry.rules.typed import fold

_MOST_BYTES = 100
_UNFIT = re.compile(r'[\\/:*?"<>|#^\[\].%`$~=&@_]')
_LIVE_IN_A_LABEL = re.compile(r"[\\\[\]|<*_`$%~=#^&@]")
# An escape, a link, a tag, an entity or code is passed over whole.
_WORD = re.compile(
    r"\\.|\[\[.*?\]\]|\[[^\]\n]*\](?:\([^)\n]*\))?|<[^>\s]+>|https?://\S+|&#?\w+;|#[\w/-]+"
    r"|`[^`\n]*`|([^\W_]+)"
)


class PageNames:
    """The names of a vault's pages.

    No two are alike, in whatever folder, so a link needs no path.
    """

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def claim(self, name: str, what: str) -> str:
        letters = _UNFIT.sub(" ", unicodedata.normalize("NFKC", one_line(name)))
        letters = "".join(letter for letter in letters if letter.isprintable())
        stem = " ".join(letters.encode()[:_MOST_BYTES].decode(errors="ignore").split())
        page = stem = stem if fold(stem).strip() else what.capitalize()
        tries = 0
        while (key := fold(page)) in self._taken or is_a_device(key):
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
    tenure: Tenure[str]  # its owner is a page


class Linker:
    """Finds names, as whole words, in Markdown that is already escaped, and links them."""

    def __init__(self, names: Iterable[Tenure[str]], people: Container[str]) -> None:
        self._by_word: dict[str, list[_Known]] = {}
        self._people = people
        for tenure in sorted(names, key=lambda one: -len(one.name)):
            for written in dict.fromkeys([escaped(tenure.name), one_line(tenure.name)]):
                if word := next((w for w in _WORD.finditer(written) if w[1]), None):
                    known = _Known(written, word.start(), tenure)
                    self._by_word.setdefault(fold(word[1]), []).append(known)

    def linked(self, text: str, place: int = FOR_EVER - 1) -> tuple[str, set[str]]:
        """The text, with the first mention of each made a link; and the pages that it names."""
        out, done, named, linked = [], 0, 0, set()
        for word in _WORD.finditer(text):
            if not word[1] or not (known := self._at(text, word, named, place)):
                continue
            start, (name, page, *_) = word.start() - known.lead, known.tenure
            named = start + len(known.written)
            if page not in linked and text[start - 1 : start] not in ("[", "\\"):
                found, before = text[start:named], text[done:start]
                # After an exclamation mark, a link would embed its page.
                out.append(re.sub(r"!\Z", "&#33;", before))
                out.append(link(page, found if known.written == name else name))
                done = named
                linked.add(page)
        return "".join(out) + text[done:], linked

    def _at(self, text: str, word: re.Match[str], earliest: int, place: int) -> _Known | None:
        """The longest name, and of twins the one that is spelled the same."""
        fits = []
        for known in self._by_word.get(fold(word[1]), ()):
            start, tenure = word.start() - known.lead, known.tenure
            found = text[start : (end := start + len(known.written))]
            whole = not (found[-1:].isalnum() and text[end : end + 1].isalnum())
            if start >= earliest and whole and fold(found) == fold(known.written):
                person = tenure.owner in self._people
                if tenure.covers(place) and is_meant(tenure.name, text, start, end, person=person):
                    fits.append(((len(found), found == known.written), known))
        return max(fits, key=lambda fit: fit[0])[1] if fits else None
