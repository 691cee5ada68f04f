"""From a form's fields to a request. The templates name their fields so:

command, or request   the command's name; or a whole request as JSON, which a button holds
arg0, arg1, ...       its arguments
o.NAME                an option
blank                 the one field that is sent even if it is empty
args                  further arguments, one to a line
lines.NAME            an option for each line
pattern.KEY           an option that is put together, as `foe=[{0} ]{1}`, from part.KEY.0 and so on
"""

import json
import re
from collections.abc import Iterator, Mapping

from tarry.journal.service import Refusal, Request, catalog
from tarry.journal.service.catalog import Declaration
from tarry.web.pages.visit import Visit

_PART = r"\{(\d)\}"


def as_json(asked: Request) -> str:
    return json.dumps([asked.command, asked.arguments, asked.options, sorted(asked.confirmed)])


def _from_json(text: str) -> Request:
    try:
        command, arguments, options, confirmed = json.loads(text)
        words = tuple(map(str, arguments))
        return Request(str(command), words, dict(options), frozenset(confirmed))
    except (ValueError, TypeError, RecursionError):
        raise Refusal("usage", "That form is not one of the table's.", "Reload it.") from None


def declaration_of(command: str) -> Declaration:
    if not ((declared := catalog.find(command)) and declared.on_a_journal):
        raise Refusal("usage", "The table has no such command.")
    return declared


def request_in(visit: Visit) -> Request:
    form = {name: [_typed(one) for one in values] for name, values in (visit.form or {}).items()}
    held = visit.field("request")
    asked = _from_json(held) if held else Request(visit.field("command"))
    parameters = declaration_of(asked.command).parameters
    switches = {name for one in parameters if one.metavar is None for name in one.names}
    options = dict(asked.options)
    for name, value in _options(form):
        if name in switches:
            options[name] = value != "no"
        else:
            earlier = options.get(name, [])
            options[name] = [*(earlier if isinstance(earlier, list) else [earlier]), value]
    if picture := visit.uploads.get("image"):
        options["image"] = picture.data
    words = [one for name in sorted(form) if re.fullmatch(r"arg\d", name) for one in form[name]]
    while words and not words[-1] and visit.field("blank") != f"arg{len(words) - 1}":
        words.pop()
    words += [line.strip() for text in form.get("args", ()) for line in text.splitlines() if line]
    return asked._replace(arguments=(*asked.arguments, *words), options=options)


def _typed(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def _options(form: Mapping[str, list[str]]) -> Iterator[tuple[str, str]]:
    for field, values in form.items():
        kind, _, key = field.partition(".")
        if kind == "o":
            yield from ((key, value) for value in values if value or field in form.get("blank", ()))
        elif kind == "lines":
            yield from ((key, line) for line in values[-1].splitlines() if line.strip())
        elif kind == "pattern":
            parts = [form.get(f"part.{key}.{at}", [""])[-1] for at in range(10)]
            if option := _put_together(values[-1], parts):
                name, _, value = option.partition("=")
                yield name, value


def _put_together(pattern: str, parts: list[str]) -> str:
    """What is in brackets is left out if it is blank. If any other part is, so is the whole."""

    def filled(text: str) -> list[str]:
        return [parts[int(at)] for at in re.findall(_PART, text)]

    if len(pattern) > 500 or not all(filled(re.sub(r"\[.*?\]", "", pattern))):
        return ""
    kept = re.sub(r"\[(.*?)\]", lambda found: found[1] * any(filled(found[1])), pattern)
    return re.sub(_PART, lambda found: parts[int(found[1])], kept)
