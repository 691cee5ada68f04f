"""Tarry owns one name, however it is installed."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.support.game import ROOT

SCRIPT = """
import cli, journal, rules, tarry, pathlib, importlib.resources
assert (cli.MINE, journal.MINE, rules.MINE) == (True,) * 3
assert importlib.resources.files("tarry").joinpath("py.typed").is_file()
print(tarry.open("./mine.tarry").step("roll", "d6", dice=[4])["total"])
"""


@pytest.mark.parametrize("version", ["standard", "editable"])
def test_it_works_beside_a_users_own_modules_and_as_python_m_tarry(version, tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=[version])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall("site")
    names = {
        path.name for path in Path("site").iterdir() if path.suffix not in (".pth", ".dist-info")
    }
    assert names == {"tarry"}
    exposed = [line for path in Path("site").glob("*.pth") for line in path.read_text().split("\n")]
    assert {one.name for line in exposed if line for one in Path(line).iterdir()} <= {"tarry"}
    for name in ("cli", "journal", "rules"):
        Path(f"{name}.py").write_text("MINE = True\n")

    def python(*words):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        done = subprocess.run(
            [sys.executable, *words], env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert python("-c", SCRIPT) == "4\n"
    assert "d6 (4)" in python("-m", "tarry", "log", "-j", "./mine.tarry")
    python("-m", "tarry", "checker")
    assert "Check your sealed dice" in Path("check.html").read_text(encoding="utf-8")
