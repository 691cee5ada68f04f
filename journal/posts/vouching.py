"""Vouching for what is hidden: its fingerprint now, and with its reveal the proof.

The chain's digest is of stored facts, which no player can set beside a post. A fingerprint is of
the words that the post will use. Those are kept, since a later Tarry may word them otherwise.
"""

import json
import re
from collections.abc import Iterator, Sequence
from unicodedata import category, normalize

from tarry.journal.digest import sha256
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.hiding import digest_of_hidden
from tarry.journal.narration import sentence
from tarry.journal.record.journal import Journal
from tarry.journal.store.secrets import facts_of, secret_at
from tarry.rules.combat.facts import Prepared
from tarry.rules.facts import Hidden, Revealed
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import Note
from tarry.rules.typed import inert

_DIGITS = 24
_KEPT = ("Lu", "Ll", "Lt", "Lo", "Nd", "Nl", "No")
_KEY = "vouched for "


def vouch(journal: Journal, events: Sequence[int]) -> Iterator[str]:
    """A line for each. With no events, for all that is hidden and not yet vouched for."""
    whole, found = journal.whole, False
    for n in events or whole.views.secrets.about("", any_such=True):
        hidden = whole.views.secrets.at(n)
        secret = None
        if hidden and not hidden.revealed_n:
            entry = whole.entries.at(n)._replace(fact=Hidden(hidden.digest))
            secret = secret_at(entry, whole.store)
        facts = [fact for _, fact in facts_of(secret, n)] if secret else []
        # A whisper is known to its reader, and a prepared fight is rolled only when it begins.
        if not secret or any(type(f) is Prepared or (type(f) is Note and f.to) for f in facts):
            if events:
                raise Refusal("not_found", f"Event {n} is not a hidden step that can be revealed.")
        elif events or not whole.local.recall(_KEY + secret.digest):
            lines = json.loads(whole.local.recall(_KEY + secret.digest) or "0")
            lines, found = lines or [sentence(fact) for fact in facts], True
            journal.local.remember(_KEY + secret.digest, json.dumps(lines))
            yield f"Fixed in secret: fingerprint {fingerprint(_salt(secret.salt), lines)}"
    if not found:
        raise Refusal("empty", "There is nothing hidden that has not been vouched for.")


def proved(entry: Entry, journal: Journal) -> list[str]:
    """The lines for a reveal of what was vouched for: a heading, each fact, and the proof."""
    if type(fact := entry.fact) is not Revealed or not fact.facts or entry.undone:
        return []
    if not (kept := journal.whole.local.recall(_KEY + digest_of_hidden(fact))):
        return []
    salt, lines = _salt(fact.salt), json.loads(kept)
    return [sentence(fact), *lines, f"Proof: {salt} for fingerprint {fingerprint(salt, lines)}"]


def fingerprint(salt: str, lines: list[str]) -> str:
    """A digest of the letters, digits and signs, which are all that every medium leaves alone."""
    text = "".join(c for c in inert(" ".join(lines)) if category(c) != "Cf")
    text = re.sub("[‐-―−]", "-", normalize("NFKC", text).replace("×", "x"))
    text = re.sub(r"%[0-9A-F]{2}|[+-](?![0-9])", " ", text)
    kept = (c if c in "+-" or category(c) in _KEPT else " " for c in text)
    return sha256(f"{salt}:{' '.join(''.join(kept).split())}")[:_DIGITS]


def _salt(of_the_secret: str) -> str:
    return sha256(f"proof\n{of_the_secret}")[:_DIGITS]
