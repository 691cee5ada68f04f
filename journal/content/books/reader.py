"""Telling which format a file of tables is in, and reading it."""

import re
from pathlib import PurePath
from typing import Any

from tarry.journal.content.books.book import Book, check_size
from tarry.journal.content.books.datasworn import is_datasworn, read_datasworn
from tarry.journal.content.books.foundry import is_roll_table, read_foundry
from tarry.journal.content.books.page import read_markdown
from tarry.journal.content.files import documents
from tarry.rules.refusal import Refusal, the_command

# A page may open with [[a link]] or {{a template}}.
_JSON = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:\{|\]\s*$|$))')
_NOT_A_PAGE = (".yaml", ".yml", ".csv", ".tsv", ".html", ".htm", ".toml", ".xml")
_KINDS = "`table import` reads Datasworn JSON, Foundry RollTables and Markdown."


def read_book(text: str, file_name: str = "") -> Book:
    file = PurePath(file_name)
    if not text.strip():
        raise Refusal("bad_file", "That file is empty.", _KINDS)
    if _JSON.match(text) or file.suffix.lower() == ".json":
        # Each row has one of these keys, and counting them is much quicker than parsing.
        check_size(0, max(text.count('"range":'), text.count('"min":')))
        return _from_json(documents(text))
    if file.suffix.lower() in _NOT_A_PAGE:  # YAML's lists would pass for Markdown's
        hint = f"{_KINDS} For one table of text or CSV: {the_command('table add')} NAME FILE"
        raise Refusal("bad_file", f"That is a {file.suffix.lower()} file.", hint)
    return read_markdown(text, file.stem.strip("-"))


def _from_json(values: list[Any]) -> Book:
    if len(values) == 1:
        (only,) = values
        if is_datasworn(only):
            return read_datasworn(only)
        # An adventure keeps its RollTables under `tables`.
        inner = only.get("tables") if isinstance(only, dict) else only
        values = inner if isinstance(inner, list) else values
    if not any(map(is_roll_table, values)):
        message = "That JSON is neither a Datasworn package nor a Foundry RollTable."
        raise Refusal("bad_file", message, _KINDS)
    for number, value in enumerate(values, 1):
        if not is_roll_table(value):
            raise Refusal("bad_file", f"Item {number} of that file is not a Foundry RollTable.")
    return read_foundry(values)
