"""Links in users' text. An escape or a look-alike inside one would send it somewhere else."""

import re
from collections.abc import Callable, Iterator

_REST = r"[^\s<>\"`“”„«»…—。，、！？（）「」]"
_SCHEME = rf"https?://[\w\[]{_REST}*"
_HOST = r"(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}"
_MAIL = rf"[a-z0-9][\w.+-]{{0,63}}(?<=[a-z0-9])@{_HOST}\b"

LONGEST_START = 620  # the most characters that it takes for text to show itself a link
WEB = re.compile(_SCHEME, re.I)
# Phones and forums also link example.com/map, and a mail address.
ANY = re.compile(rf"{_SCHEME}|(?<![a-z0-9@.-])(?:{_MAIL}|{_HOST}(?::\d+)?[/?#]{_REST}+)", re.I)

# A call to a whole channel counts even inside a link, and a name does after punctuation.
_MENTION = r"@(?=everyone|here|all\b)|(?<![\w/=])@"
_SENTENCE = ".,:;!?'’|\\"
_OPENER = {")": "(", "]": "[", "}": "{"}
_EMPHASIS = "*_~"


def find(text: str, kind: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    """Where each starts and ends, without the punctuation of the sentence around it."""
    at = 0
    while found := kind.search(text, at):
        start = found.start()
        at = start + len(_trimmed(found[0], text[max(0, start - 3) : start]))
        yield start, at


def _trimmed(link: str, before: str) -> str:
    depth = dict.fromkeys(_OPENER.values(), 0)
    for at, letter in enumerate(link):
        if letter in depth:
            depth[letter] += 1
        elif letter in _OPENER:
            depth[_OPENER[letter]] -= 1
            if depth[_OPENER[letter]] < 0:
                link = link[:at]
                break
    link = link.partition("[/")[0]  # the end of a forum's [url] tag
    # A link may really end in an underscore, so only one that closes emphasis is left out.
    wrapping = before[len(before.rstrip(_EMPHASIS)) :]
    return link.rstrip(_SENTENCE + wrapping)


def encoded(link: str, live: str) -> str:
    """The same address, with mentions and whatever `live` matches percent-encoded."""
    if "/" not in link:  # a mail address has no such spelling
        return link
    link = re.sub(r"(?i)^https?(?=:)", lambda scheme: scheme[0].lower(), link)
    return re.sub(f"{_MENTION}|{live}", lambda mark: f"%{ord(mark[0]):02X}", link)


def around(
    text: str,
    kind: re.Pattern[str],
    words: Callable[[str], str],
    link: Callable[[str], str],
    *,
    stops: str | None = ".,:;!?'\")",
) -> str:
    """Each link through `link`, and the rest through `words`.

    A bare link runs on to the next space, less any `stops` at its end, so a space is put before
    whatever else it would swallow. A link with delimiters of its own has None.
    """
    edges = [0, *(edge for span in find(text, kind) for edge in span), len(text)]
    out = [words(text[: edges[1]])]
    for start, end, upto in zip(edges[1::2], edges[2::2], edges[3::2], strict=False):
        after = words(text[end:upto])
        tail, *beyond = re.split(r"\s", after, maxsplit=1)
        swallows = stops is not None and (tail.strip(stops) or (upto < len(text) and not beyond))
        out += [link(text[start:end]), " " if swallows else "", after]
    return "".join(out)
