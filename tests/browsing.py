"""Fixtures that drive pages in the system's Chromium. A test fails on any error in its pages."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PATIENCE_MS = 60_000


def find_chromium():
    names = [os.environ.get("HB_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="module")
def browser():
    """One for a whole module, and no longer: Playwright keeps an event loop running in this thread."""
    if not (path := find_chromium()):
        pytest.skip("browser tests skipped: no chromium on PATH (HB_CHROMIUM may name one)")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path, args=QUIET) as browser:
        yield browser


@pytest.fixture
def open_page(browser):
    errors, pages = [], []

    def open_page(url):
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        pages.append(page)
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        page.wait_for_selector(".card b")
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert errors == []


def click_arena(page, point, **options):
    page.locator("#arena").click(position={"x": point[0], "y": point[1]}, **options)
