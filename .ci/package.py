"""The build hook. It installs `tarry.py` and the folders beside it as one package."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SHIPPED = ("cli", "web", "bot", "journal", "rules", "docs/check.html")
MAIN = "from tarry.cli.main import run\n\nrun()\n"
# An editable install runs the checkout's own tarry.py, without putting the checkout on sys.path.
EDITABLE = """__path__.append({root!r})
with open({init!r}, encoding="utf-8") as _source:
    exec(compile(_source.read(), _source.name, "exec"))
"""


class Package(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = TemporaryDirectory()
        root, included = Path(self.root), build_data["force_include"]
        written = {"__main__.py": MAIN, "py.typed": ""}
        if version == "editable":
            written["__init__.py"] = EDITABLE.format(root=str(root), init=str(root / "tarry.py"))
        else:
            included[str(root / "tarry.py")] = "tarry/__init__.py"
            included |= {str(root / name): f"tarry/{name}" for name in SHIPPED}
        for name, text in written.items():
            path = Path(self.scratch.name, name)
            path.write_text(text, encoding="utf-8")
            included[str(path)] = f"tarry/{name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
