import shutil

import pytest
from playwright.sync_api import sync_playwright
from support import serving

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


@pytest.fixture(scope="module")
def url():
    with serving() as server:
        yield server.url


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium")
    assert path, "chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)
