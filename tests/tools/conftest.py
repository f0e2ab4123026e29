import shutil

import pytest
from pages import DESKTOP, IS_FIREFOX, add_latency, says, site_of
from playwright.sync_api import sync_playwright
from support import BOARD, IS_WHOLE, serving

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


def pytest_configure(config):
    config.addinivalue_line("markers", "alone: is about priorities, so it runs at the usual one, beside no other test")
    config.addinivalue_line("markers", "slow: takes minutes, or needs what only `.ci/run all` builds and installs")


@pytest.fixture(scope="module")
def url():
    with serving() as server:
        yield server.url


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("firefox-esr" if IS_FIREFOX else "chromium")
    assert path, "the browser is not on PATH"
    with sync_playwright() as playwright:
        if IS_FIREFOX:
            yield playwright.firefox.launch(executable_path=path, channel="moz-firefox")
        else:
            yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with site_of(tmp_path_factory.mktemp("nginx"), "--run-code", "--no-token") as site:
        yield site.url


@pytest.fixture
def open_page(browser):
    """Opens pages, and fails the test if one throws, breaks its policy or asks another host."""
    complaints, pages = [], []

    def opened(address, **options):
        permissions = [] if IS_FIREFOX else ["clipboard-read", "clipboard-write"]
        page = browser.new_context(permissions=permissions, **options).new_page()
        own = ("/".join(address.split("/")[:3]) + "/", "data:", "blob:")
        page.on(
            "console",
            lambda line: line.type == "error" and "Failed to load" not in line.text and complaints.append(line.text),
        )
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("request", lambda request: request.url.startswith(own) or complaints.append(request.url))
        assert "default-src 'none'" in page.goto(address).headers["content-security-policy"]
        pages.append(page)
        return page

    yield opened
    for page in pages:
        page.context.close()
    assert complaints == []


@pytest.fixture
def page(open_page, site):
    """With BOARD pasted over the one that the page opens with, and in a whole run a slow network."""
    page = open_page(site, **DESKTOP)
    says(page, "Solved in 9 moves")
    if IS_WHOLE:
        add_latency(page)
    page.fill("#text", "```\n5 7\n" + "\n".join(f"> {row.lower()}" for row in BOARD) + "\n```")
    says(page, "Solved in 4 moves")
    return page
