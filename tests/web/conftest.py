import pytest

from tests.support.browser import CHROMIUM, QUIET
from tests.support.served import Served


@pytest.fixture
def served(isolated):
    table = Served()
    yield table
    table.kill()


@pytest.fixture(scope="module")
def playwright():
    if not CHROMIUM:
        pytest.skip("there is no Chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="module")
def chromium(playwright):
    browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
    yield browser
    browser.close()


@pytest.fixture
def phone(chromium):
    """It opens a link in a browser of its own. No page may raise, or break its policy."""
    contexts, faults = [], []

    def phone(link, *, scripts=True, width=360, **options):
        size = {"width": width, "height": 740}
        contexts.append(chromium.new_context(java_script_enabled=scripts, viewport=size, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: faults.extend([said.text] * ("Policy" in said.text)))
        page.goto(link)
        if not scripts:
            page.get_by_role("button", name="Come to the table").click()
        page.wait_for_url(lambda url: "/join/" not in url)
        return page

    yield phone
    for context in contexts:
        context.close()
    assert not faults
