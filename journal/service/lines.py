"""From a typed line to a request, for a front end that has no shell to split it."""

import re
import shlex

from tarry.journal.service import catalog
from tarry.rules.refusal import Refusal, as_flag
from tarry.rules.request import Request
from tarry.rules.typed import brief


def _words(line: str) -> list[str]:
    """Only double quotes group words, since an apostrophe is commoner in a chat."""
    lexer = shlex.shlex(re.sub("[“”„]", '"', line), posix=True)
    lexer.quotes, lexer.escape, lexer.commenters, lexer.whitespace_split = '"', "", "", True
    try:
        return list(lexer)
    except ValueError:
        raise Refusal("usage", "A quotation mark is opened, and not closed.") from None


def request_in(line: str) -> Request:
    words = _words(re.sub(r"(?i)^\s*/?tarry\b", "", line)) or ["resume"]
    size = 2 if words[0].lower() in catalog.GROUPS else 1
    name, rest = " ".join(words[:size]).lower(), iter(words[size:])
    if not ((declared := catalog.find(name)) and declared.on_a_journal):
        raise Refusal("usage", f'There is no command "{brief(name)}" here.')
    known = {
        flag: one
        for one in declared.parameters
        for spelt in one.names
        for flag in (as_flag(spelt), "--" + spelt.replace("_", "-"))
    }
    arguments, options = list[str](), dict[str, list[object]]()
    for word in rest:
        flag, equals, value = re.sub(r"^[–—]-?(?=[^\W\d])", "--", word).partition("=")
        if word == "--":
            arguments += rest
        elif one := known.get(flag.lower()):
            given = value if equals else True if one.metavar is None else next(rest, True)
            options.setdefault(one.names[0], []).append(given)
        elif re.fullmatch(r"--[^\W\d][\w-]*", flag):
            raise Refusal("usage", f"No such option: {brief(flag)}")
        else:
            arguments.append(word)
    plain = {name: values if values[1:] else values[0] for name, values in options.items()}
    return Request(name, tuple(arguments), plain)
