import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server.page.tab import Tab
from tests.server.support import PATIENCE

expect.set_options(timeout=PATIENCE * 500)


@pytest.fixture(scope="package")
def blank_page():
    """It keeps one window open for all tests, since opening one costs far more than a tab."""
    with sync_playwright() as playwright:
        installed = shutil.which("chromium") or shutil.which("google-chrome")
        if not installed and not Path(playwright.chromium.executable_path).exists():
            pytest.skip("Chromium is not installed")
        context = playwright.chromium.launch(executable_path=installed).new_context(
            permissions=["clipboard-read", "clipboard-write"], reduced_motion="reduce"
        )
        context.set_default_timeout(PATIENCE * 1000)
        yield context.new_page()


@pytest.fixture
def tab(blank_page, server):
    """The page in a browser that has kept nothing. It may not fail, nor ask any other server."""
    page, faults = blank_page.context.new_page(), []
    session = page.context.new_cdp_session(page)
    kept = {"origin": server.url, "storageTypes": "local_storage,indexeddb"}
    session.send("Storage.clearDataForOrigin", kept)
    own = (server.url, f"blob:{server.url}", "data:")
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield Tab(page, server.url)
    for each in page.context.pages[1:]:
        each.close()
    assert not faults
