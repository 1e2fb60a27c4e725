"""Pages in the system's Chromium. A script error or a breach of the content security policy fails the test."""

import asyncio
import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.site import HALL

PHONE = {"width": 360, "height": 740}
# The headless shell comes first, because it opens a page for a fraction of the work.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Chromium logs every refusal as an error, though the page is meant to show it.
REFUSAL = re.compile(r"(status of|Response Status Error Code) (400|409|422)\b")

expect.set_options(timeout=30_000)


def chromium_path():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


@pytest.fixture(scope="session")
def _chromium():
    """The process's one browser, and Playwright's event loop.

    Playwright leaves that loop marked as running. Django would take all later tests for async code, and give them
    other database connections, so the mark is lifted whenever no test is using the browser.
    """
    path = chromium_path()
    if path is None:
        pytest.skip("Chromium is not on PATH: install it, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        arguments = [*QUIET, f"--host-resolver-rules=MAP {HALL} 127.0.0.1"]
        chromium = playwright.chromium.launch(executable_path=path, args=arguments)
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield chromium, loop
        asyncio._set_running_loop(loop)
        chromium.close()


@pytest.fixture
def browser(_chromium, monkeypatch):
    """Chromium, with no page, cookie or storage left by another test."""
    chromium, loop = _chromium
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Or Django would refuse the test's own queries.
    asyncio._set_running_loop(loop)
    try:
        yield chromium
        for context in chromium.contexts:
            context.close()
    finally:
        asyncio._set_running_loop(None)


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
