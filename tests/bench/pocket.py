"""The pocket's launch and its notes, in Chromium: python -m tests.bench.pocket

It needs the parts that .ci/run fetches.
"""

import gzip
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from tarry.web.pocket.building import build

from tests.bench.make_journal import make_journal
from tests.support.browser import CHROMIUM, QUIET
from tests.support.hosted import PARTS, Hosted

RUNS = 3
BARE = """import { loadPyodide } from "./python/pyodide.mjs";
const app = fetch("app.zip").then(answer => answer.arrayBuffer()), python = await loadPyodide();
python.unpackArchive(await app, "zip", { extractDir: "/app" });
python.runPython(`import sys; sys.path.insert(0, "/app")
import sqlite3, eventsourcing.application, jinja2, markdown_it, starlette.requests`);
postMessage("");"""
A_BARE_START = """new Promise(done =>
  new Worker("bare.js", { type: "module" }).onmessage = () => done(performance.now()))"""
A_NOTE = """async () => {
  const began = performance.now(), form = document.getElementById("write");
  form.elements.arg0.value = `The door is barred ${began}`;
  form.requestSubmit();
  await queue;
  if (!document.getElementById("lines").innerText.includes(`barred ${began}`)) throw "not kept";
  return [began, performance.now()];
}"""


def main(folder):
    site = build(folder / "site", [PARTS])
    print(f"Gzipped: {sum(len(gzip.compress(data)) for data in site.values()) / 1e6:.1f} MB")
    (folder / "site" / "bare.js").write_text(BARE)
    (folder / "site" / "bare.html").write_text("")
    make_journal(folder / "long.tarry", 10_000)
    host = Hosted(folder / "site")
    with sync_playwright() as driver:

        def launched(address, work):
            options = {"executable_path": CHROMIUM, "args": QUIET}
            with driver.chromium.launch_persistent_context(
                folder / "profile", **options
            ) as browser:
                (page := browser.new_page()).goto(host.url + address)
                return work(page)

        def begun(page):
            for name in ("long", "empty"):
                page.get_by_label("Its name").fill(name)
                if name == "long":
                    print(f"The first load: {page.evaluate('performance.now()'):.0f} ms")
                    page.get_by_text("Begin from a copy").click()
                    page.get_by_label("The copy").set_input_files(folder / "long.tarry")
                page.get_by_role("button", name="Begin").click()
                page.wait_for_selector("#write", timeout=120_000)
                notes = [page.evaluate(A_NOTE) for _ in range(25)]
                print(f"A note, {name}: {median(end - began for began, end in notes):.0f} ms")
                page.click(".game" if name == "long" else "text=Table")
            page.wait_for_timeout(2_000)

        launched("", begun)
        runs = [
            (
                launched("bare.html", lambda page: page.evaluate(A_BARE_START)),
                *launched("", lambda page: page.evaluate(A_NOTE)),
            )
            for _ in range(RUNS)
        ]
    bare, shown, kept = map(median, zip(*runs, strict=True))
    print(f"Pyodide and the libraries: {bare:.0f} ms")
    print(f"Warm: the last page by {shown:.0f} ms, a note at {kept:.0f}: {kept / bare:.2f}")


if __name__ == "__main__":
    with TemporaryDirectory() as made:
        main(Path(made))
