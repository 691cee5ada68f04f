"""Writing the pocket's site. It is static, and every address in it is relative."""

import io
import json
import sysconfig
import tarfile
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib.metadata import files as installed_files
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from PIL import Image, ImageDraw
from tarry.journal.service import Refusal
from tarry.journal.service.vocabulary import replacing
from tarry.web.pages import assets
from tarry.web.pocket.parts import gathered

Files = dict[str, bytes]
_SHELL, _ROOT = Path(__file__).with_name("shell"), Path(__file__).parents[2]
_OURS = ("journal", "rules", "web/pages", "web/templates", "web/static")
_OF_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_WORKER = "offline.js"
_PYODIDE = """Pyodide 314.0.8 is under the Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/.
It is here unchanged, and its source is at https://github.com/pyodide/pyodide. It holds Emscripten
(MIT), SQLite (public domain) and CPython (https://docs.python.org/3/license.html)."""


def build(folder: Path, sources: Iterable[Path]) -> Files:
    """Other files in the folder of an earlier build are left alone."""
    taken = folder.exists() and not (folder.is_dir() and _is_free(folder))
    if taken:
        hint = "Name a new or empty folder, or that of an earlier build."
        raise Refusal("exists", f"{folder} has other things in it.", hint)
    site = _site(gathered(sources))
    for name, data in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with replacing(folder / name) as draft:
            draft.write_bytes(data)
    return site


def _is_free(folder: Path) -> bool:
    return (folder / _WORKER).is_file() or not any(folder.glob("[!.]*"))


def _site(parts: Files) -> Files:
    site = {path.name: path.read_bytes() for path in sorted(_SHELL.iterdir()) if path.is_file()}
    offline = site.pop(_WORKER)
    (archive,) = (data for name, data in parts.items() if name.endswith(".tgz"))
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        for name in (*_OF_PYODIDE, "pyodide-lock.json"):
            site[f"python/{name}"] = (tar.extractfile(f"package/{name}") or io.BytesIO()).read()
    libraries = dict(_libraries(data for name, data in parts.items() if name.endswith(".whl")))
    code = {name: data for name, data in libraries.items() if ".dist-info/" not in name}
    site |= assets.files() | {"app.zip": _zipped(code | dict(_tarry()))}
    site |= {"icon.png": _icon(512), "licences.txt": _licences(libraries)}
    listing = {
        name: [f"sha256-{b64encode(sha256(data).digest()).decode()}", len(data)]
        for name, data in site.items()
    }
    version = sha256(json.dumps(listing).encode() + offline).hexdigest()[:12]
    told = f"const BUILD = {json.dumps(version)}, FILES = {json.dumps(listing)};\n"
    return site | {_WORKER: told.encode() + offline}  # last, as it is what announces a new build


def _libraries(wheels: Iterable[bytes]) -> Iterator[tuple[str, bytes]]:
    for wheel in map(ZipFile, map(io.BytesIO, wheels)):
        for name in wheel.namelist():
            if not name.endswith(("/", "linux-gnu.so", ".pyi", ".c")) and "/tests/" not in name:
                yield name, wheel.read(name)


def _tarry() -> Iterator[tuple[str, bytes]]:
    yield from ((f"tarry/{name}__init__.py", b"") for name in ("", "web/", "web/pocket/"))
    alone = (_ROOT / "docs" / "check.html", Path(__file__).with_name("carrier.py"))
    for path in sorted([*alone, *(one for name in _OURS for one in (_ROOT / name).rglob("*"))]):
        if path.is_file() and path.suffix != ".pyc":
            yield f"tarry/{path.relative_to(_ROOT).as_posix()}", path.read_bytes()


def _zipped(files: Files) -> bytes:
    """With no dates in it, so that the same Tarry makes the same build."""
    with ZipFile(archive := io.BytesIO(), "w") as out:
        for name, data in files.items():
            out.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return archive.getvalue()


def _icon(size: int) -> bytes:
    icon = Image.new("RGB", (size, size), "#8a4b1f")
    for corners, radius, turn in ((6, 0.31, 30), (3, 0.18, 0)):
        circle = (size / 2, size / 2, size * radius)
        ImageDraw.Draw(icon).regular_polygon(circle, corners, turn, None, "#fbf8f1", size // 22)
    icon.save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def _licences(libraries: Files) -> bytes:
    ours = (one for one in installed_files("tarry") or () if "licenses" in one.parts)
    texts = {f"tarry/{one.name}": one.read_binary() for one in ours}
    texts["pyodide"] = _PYODIDE.encode()
    if (pythons := Path(sysconfig.get_path("stdlib"), "LICENSE.txt")).is_file():
        texts["python"] = pythons.read_bytes()
    texts |= {name: data for name, data in libraries.items() if "licen" in name.lower()}
    return b"\n\n".join(f"==== {name} ====\n\n".encode() + data for name, data in texts.items())
