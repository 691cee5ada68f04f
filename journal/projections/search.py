"""The words of every event."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.events import BY_FACT, KINDS
from tarry.journal.projections.view import View
from tarry.rules.typed import fold

_ASCII = "".join(c.lower() if c.isalnum() else " " for c in map(chr, range(128)))
_UNSPACED = "([\u0e00-\u0eff\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff])"


def searchable(text: str) -> str:
    """Folded words. Scripts that are written without spaces are indexed by the character."""
    if text.isascii():
        return " ".join(text.translate(_ASCII).split())
    return " ".join(re.findall(r"[^\W_]+", re.sub(_UNSPACED, r" \1 ", fold(text))))


def words_of(entry: Entry) -> str:
    """What it is found by."""
    words = BY_FACT[type(entry.fact)].words
    return words(entry.fact) if words else ""


class Search(View):
    TABLES = {"search": "USING fts5(text, tokenize=ascii, columnsize=0)"}
    FOLLOWS, FOR_RULES = tuple(kind.fact for kind in KINDS if kind.words), ()
    BATCHED = "INSERT INTO search (rowid, text) VALUES (?, ?)"

    def apply(self, step: list[Entry]) -> None:
        found: dict[int, str] = {}
        for entry in step:
            if text := words_of(entry):
                found[entry.n] = f"{found.get(entry.n, '')} {text}"
        for n, text in found.items():
            self.put(n, (n, searchable(text)))

    set_aside = apply

    def contents(self, table: str) -> Iterable[object]:
        return self.db.execute("SELECT rowid, text FROM search ORDER BY 1")

    def naming(self, names: Iterable[str]) -> Iterator[int]:
        """Events with any of these whole phrases, newest first."""
        phrases = " OR ".join(f'"{text}"' for text in map(searchable, names) if text)
        return self._matching(phrases)

    def _matching(self, phrases: str) -> Iterator[int]:
        query = "SELECT rowid FROM search WHERE search MATCH ? AND rowid < ? "
        query += "ORDER BY rowid DESC LIMIT 200"
        before = 2**62
        while phrases and (page := self.run(query, phrases, before)):
            yield from (n for (n,) in page)
            (before,) = page[-1]

    def of(self, events: Iterable[int]) -> list[str]:
        return [self.one("SELECT text FROM search WHERE rowid = ?", n) or "" for n in events]

    def find(self, words: str, most: int) -> list[int]:
        """Events with every word, or a word that starts with it, newest first."""
        phrases = [f'"{text}"*' for text in map(searchable, words.split()) if text]
        return list(islice(self._matching(" ".join(phrases)), most))


class Unindexed(Search):
    """The words alone, which are all that `verify` compares."""

    TABLES = {"search": "(text)"}
