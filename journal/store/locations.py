"""Where journals live, and which one is in use."""

import os
import re
import sys
from pathlib import Path

from tarry.rules.names import misspelt
from tarry.rules.refusal import Refusal
from tarry.rules.typed import as_name, fold

SUFFIX = ".tarry"
DEFAULT = "journal"


def data_folder() -> Path:
    if chosen := os.environ.get("TARRY_HOME"):
        return _from_home(chosen)
    usual = {
        "win32": os.environ.get("APPDATA") or "~/AppData/Roaming",
        "darwin": "~/Library/Application Support",
    }.get(sys.platform, "~/.local/share")
    return Path(os.environ.get("XDG_DATA_HOME") or usual).expanduser() / "tarry"


def _from_home(path: str) -> Path:
    """As a shell would: `~name` stays as it is if there is no such user, where `Path` raises."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def journals() -> list[Path]:
    return _journals_in(data_folder())


def _journals_in(folder: Path) -> list[Path]:
    """Not the `._name` files in which macOS keeps a file's attributes, nor other hidden ones."""
    return sorted(folder.glob(f"[!.]*{SUFFIX}"))


def locate(name: str | None) -> Path:
    """The journal named, or else the one in the environment, or else the one in use."""
    if name is None:
        name = in_the_environment() or in_use()
    if re.search(r"[./\\]", name):
        return _from_home(name)
    name = as_name(name, "journal name")
    for path in journals():
        if fold(path.stem) == fold(name):
            return path
    if re.search(r'[<>:"|?*]', name) or is_a_device(name):
        message = f'"{name}" cannot be the name of a file on every system.'
        raise Refusal("bad_name", message, "Use letters, digits, spaces and hyphens.")
    return data_folder() / f"{name}{SUFFIX}"


def is_a_device(name: str) -> bool:
    """Whether Windows would take a file of that name for its console, a port or a printer."""
    return bool(re.fullmatch(r"con(in\$|out\$)?|prn|aux|nul|(com|lpt)\d", fold(name)))


def near(path: Path) -> list[str]:
    """The journals beside one that is not there, whose names it may be a slip for."""
    others = [one.stem for one in _journals_in(path.parent) if one != path]
    longer = [name for name in others if fold(name).startswith(fold(path.stem))]
    return list(dict.fromkeys(misspelt(path.stem, others, 0.6) + longer))


def in_the_environment() -> str | None:
    return os.environ.get("TARRY_JOURNAL")


def in_use() -> str:
    pointer = data_folder() / "in-use"
    return (pointer.read_text(encoding="utf-8").strip() if pointer.is_file() else "") or DEFAULT


def use(name: str) -> Path:
    from tarry.journal.store.saving import replacing

    path = locate(name)
    data_folder().mkdir(parents=True, exist_ok=True)
    with replacing(data_folder() / "in-use") as draft:
        named = path.parent == data_folder() and path.suffix == SUFFIX and "." not in path.stem
        draft.write_text(path.stem if named else str(path.resolve()), encoding="utf-8")
    return path
