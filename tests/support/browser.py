"""Pages in the system's Chromium. A script error or a breach of the content security policy fails the test."""

import os
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

PHONE = {"width": 360, "height": 740}
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Chromium logs every refusal as an error, though the page is meant to show it.
REFUSAL = re.compile(r"(status of|Response Status Error Code) (400|409|422)\b")


@pytest.fixture
def browser():
    """One for each test: Playwright's event loop must be gone before Django next sets up or empties a database."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH: install it, or set CHROMIUM to its path")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes that loop for async code, and would refuse the test's own queries.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def console_errors():
    """What the pages of `phone` have logged. A test that provokes an error on purpose checks and clears this."""
    errors = []
    yield errors
    assert not errors, f"The browser logged errors: {errors}"


@pytest.fixture
def phone(console_errors, browser):
    """Call it for a 360 px page with cookies of its own. Keywords, such as `viewport`, go to `new_context`."""

    def note(message):
        if message.type == "error" and not REFUSAL.search(message.text):
            console_errors.append(f"{message.text} ({message.location.get('url')})")

    def open_page(**options):
        page = browser.new_context(**{"viewport": PHONE, "has_touch": True} | options).new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        return page

    return open_page
