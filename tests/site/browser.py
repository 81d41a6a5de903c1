"""One browser for all the tests of the built site."""

import os

import pytest
from playwright.sync_api import sync_playwright

from booktools.chromium import NOT_FOUND, UNHINTED, find_chromium
from tests.site.serving import serve_site

# A request for another site is seen by the tests, and never sent.
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture(scope="session")
def browser():
    chromium = find_chromium()
    if chromium is None:
        if os.environ.get("REQUIRE_BROWSER") == "1":
            pytest.fail(NOT_FOUND)
        pytest.skip(NOT_FOUND)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=[OFFLINE, UNHINTED]
        )
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def site():
    with serve_site() as address:
        yield address
