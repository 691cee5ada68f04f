"""What the pocket is built from, besides Tarry: each by its exact file and its SHA-256."""

import subprocess
import sys
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

from tarry.journal.service import Refusal

# MarkupSafe has no wheel for Pyodide. Any other will do, as it runs without its compiled part.
PARTS = {
    "anyio-4.17.0-py3-none-any.whl":
        "211f4001d0faeb9c51acbb0555f063aa074a1b19f93ae577af258c1a4b6db765",
    "eventsourcing-9.5.6-py3-none-any.whl":
        "cb6ec44d6e38ede862458c1ef8dc3d2dc0fcc469a157b4386058da6757589416",
    "idna-3.22-py3-none-any.whl":
        "31a31af1332d71003834bba75d6ace36b5c68932a27e803d745d3fb0e78988e4",
    "jinja2-3.1.6-py3-none-any.whl":
        "85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67",
    "markdown_it_py-4.4.0-py3-none-any.whl":
        "54aabf22be5c222fb6267aa11bed4c616658c7cee1ba0dc9bd87a1e3258395ad",
    "markupsafe-3.0.4-cp314-cp314-manylinux2014_x86_64.manylinux_2_17_x86_64.manylinux_2_28_x86_64.whl":
        "a8e9f292fcda89b324f2f5c91d13f1424a153e40fc2756f38ee23b15835ff300",
    "mdurl-0.1.2-py3-none-any.whl":
        "84008a41e51615a49fc9966191ff91509e3c40b939176e643fd50a5c2196b8f8",
    "msgspec-0.23.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl":
        "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
    "pyodide-314.0.8.tgz":
        "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    "python_multipart-0.0.37-py3-none-any.whl":
        "d5b93904aa435d764f9fe8136daf870671aeaba51655be8c1112131bfe8369cd",
    "starlette-1.11.2-py3-none-any.whl":
        "90b90d0111f9dee1411d613b4a57efb31e6cd8c3f506efddd5f7b15dd32e1aa1",
    "typing_extensions-4.16.0-py3-none-any.whl":
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
}  # fmt: skip
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
_BY_HAND = "Or put these files in a folder, and name it with --from: "


def gathered(folders: Iterable[Path]) -> dict[str, bytes]:
    """The pocket's parts, from those folders; and what they lack, through npm and pip."""
    found = _within(folders)
    if missing := [name for name in PARTS if name not in found]:
        with TemporaryDirectory() as folder:
            _download(missing, folder)
            found |= _within([Path(folder)])
    for name, digest in PARTS.items():
        if sha256(found.get(name, b"")).hexdigest() != digest:
            message = f"{name} is not the file that this Tarry was made for: its hash differs."
            raise Refusal("wrong_part", message, "Nothing was written.")
    return found


def _within(folders: Iterable[Path]) -> dict[str, bytes]:
    paths = (folder / name for folder in folders for name in PARTS)
    return {path.name: path.read_bytes() for path in paths if path.is_file()}


def _download(names: list[str], folder: str) -> None:
    for name in (name for name in names if name.endswith(".tgz")):
        package = name.removesuffix(".tgz").replace("-", "@")
        _run("npm", [which("npm") or "npm", "pack", "--ignore-scripts", package], folder, [name])
    if wheels := [name for name in names if name.endswith(".whl")]:
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        target = ["--python-version=3.14", *(f"--platform={one}" for one in _PLATFORMS)]
        wanted = ["==".join(name.split("-")[:2]) for name in wheels]
        _run("pip", [*pip, *target, *wanted], folder, wheels)


def _run(tool: str, command: list[str], folder: str, names: list[str]) -> None:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    except OSError:
        message, hint = f"The pocket needs {tool}, which is not here.", "Install Node.js."
        raise Refusal("no_part", message, f"{hint} {_BY_HAND}{', '.join(names)}") from None
    if done.returncode:
        cause = "".join(done.stderr.strip().splitlines()[-1:])
        hint = f"Check the network. {_BY_HAND}{', '.join(names)}"
        raise Refusal("no_part", f"{tool} could not fetch the pocket's parts: {cause}", hint)
