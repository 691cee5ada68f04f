"""The tables that come with Tarry: a file each, with a row to a line, all equally likely."""

from functools import cache
from pathlib import Path

from tarry.journal.digest import sha256
from tarry.rules.solo.drawing import FoundTable
from tarry.rules.solo.random_table import RandomTable, Row
from tarry.rules.solo.references import with_references

FOLDER = Path(__file__).parent


def names() -> list[str]:
    return _names(FOLDER)


def source(name: str) -> FoundTable | None:
    return _read(FOLDER / f"{name}.txt") if name in names() else None


@cache
def _names(folder: Path) -> list[str]:
    return sorted(file.stem for file in folder.glob("*.txt"))


@cache
def _read(file: Path) -> FoundTable:
    lines = file.read_text(encoding="utf-8").splitlines()
    rows = tuple(Row(face, face, text) for face, text in enumerate(lines, 1))
    table = with_references(RandomTable(file.stem, f"1d{len(rows)}", rows))
    return FoundTable(table, sha256("\n".join(lines))[:10])
