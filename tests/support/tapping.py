"""What a person does with a page, by the words that they see on it."""

import re

from playwright.sync_api import expect

expect.set_options(timeout=15_000)


def tap(page, name, within=None):
    """A button, a link or a fold; and waits for any form that it sends."""
    place = page.locator(within) if within else page
    found = place.locator("button, a, summary").filter(has_text=name, visible=True)
    found.first.click()
    page.wait_for_load_state()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.evaluate("typeof carrier === 'undefined' || !worker || queue")


def fill(page, form, button, **fields):
    """Each field by the start of its label, with `_` for a space."""
    place = page.locator(form)
    for label, value in fields.items():
        field = (
            place.get_by_label(re.compile(r"^\s*" + label.replace("_", " ")))
            .filter(visible=True)
            .first
        )
        if value is True or value is False:
            field.set_checked(value)
        elif field.and_(page.locator("select")).count():
            field.select_option(label=value)
        else:
            field.fill(str(value))
    tap(page, button, form)


def sees(page, text, within="main"):
    expect(page.locator(within)).to_contain_text(text)
