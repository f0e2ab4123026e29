"""The solver inside someone else's site: under a proxy's prefix, behind its cache, and in an `<img>`."""

import gzip
import itertools
import json
import re
import tempfile
import urllib.error
import urllib.request
from pathlib import Path
from urllib.parse import urlencode

import pytest
from pages import link, says
from playwright.sync_api import expect
from support import BOARD, ROOT, eventually, fetch, free_port, nginx, nginx_with, serving

QUERY = urlencode({"board": " ".join(BOARD)})


@pytest.fixture(scope="module")
def prefixed():
    """The manual's own configuration. Its folder is one that nginx's workers may enter."""
    manual = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/operations.md").read_text(), re.DOTALL)[1]
    with serving() as service, tempfile.TemporaryDirectory() as name:
        port, folder = free_port(), Path(name)
        folder.chmod(0o755)
        site = manual.replace("listen 80;", f"listen 127.0.0.1:{port}; location = /healthz {{ return 200 ok; }}")
        site = site.replace("localhost:8080", f"127.0.0.1:{service.port}").replace("/var/cache/marble", "cache")
        with nginx_with(folder, site, port) as proxy:
            yield f"{proxy.url}/marbles"


def test_the_api_page_executes_a_request_under_a_prefix(prefixed, open_page):
    page = open_page(f"{prefixed}/docs")
    page.click("#operations-puzzle-solve .opblock-summary")
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("RURD")
    expect(page.locator(".request-url")).to_contain_text(f"{prefixed}/v1/solve")


def test_the_playground_solves_under_a_prefix(prefixed, open_page):
    says(open_page(prefixed + link()), "4")


def test_a_second_get_comes_from_the_cache_and_an_error_does_not(prefixed):
    def request_id(query):
        try:
            reply = urllib.request.urlopen(f"{prefixed}/v1/solve?{query}", timeout=60)
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            return reply.headers["X-Request-Id"]

    assert request_id(QUERY) == request_id(QUERY)
    assert request_id("board=x") != request_id("board=x")


def test_each_language_and_encoding_has_its_own_place_in_the_cache(prefixed):
    rows = ["#" * 60, "#ROB".ljust(59, ".") + "#", *["#" + ".#" * 29 + "#"] * 57, "#" * 60]
    address = f"{prefixed}/v1/solve.svg?{urlencode({'board': ' '.join(rows)})}"
    ids = {}
    for language, encoding in [*itertools.product(["en", "ko"], ["gzip", "identity"])] * 2:
        request = urllib.request.Request(address, headers={"Accept-Language": language, "Accept-Encoding": encoding})
        with urllib.request.urlopen(request, timeout=60) as reply:
            picture = gzip.decompress(reply.read()) if encoding == "gzip" else reply.read()
            assert picture.startswith(b"<svg") and bool(re.search("[가-힣]", picture.decode())) == (language == "ko")
            assert len(reply.headers.get_all("Vary")) == 1
            assert ids.setdefault((language, encoding), reply.headers["X-Request-Id"]) == reply.headers["X-Request-Id"]


def test_the_cache_serves_the_longest_url(prefixed):
    for length in [30 << 10, (32 << 10) - 200] * 2:
        assert fetch(f"{prefixed}/v1/solve?{QUERY}&after={'L' * length}")["min_moves"] == 4


def test_the_shipped_proxy_passes_a_long_url_and_explains_a_longer_one(tmp_path):
    with serving() as service, nginx(tmp_path, [service]) as proxy:
        assert fetch(f"{proxy.url}/v1/solve?{QUERY}&after={'L' * 30_000}")["min_moves"] == 4
        with pytest.raises(urllib.error.HTTPError) as refusal:
            fetch(f"{proxy.url}/v1/solve?{QUERY}&after={'L' * 40_000}")
        assert json.load(refusal.value)["code"] == "url_too_long"


def test_a_picture_plays_in_an_img(url, browser):
    page = browser.new_page()
    page.set_content(f'<img src="{url}/v1/solve.svg?{QUERY}">')
    assert page.locator("img").evaluate("img => img.naturalWidth") == 280
    first = page.screenshot()
    eventually(lambda: page.screenshot() != first)
    page.close()


def test_a_picture_stands_still_for_reduced_motion(url, browser):
    page = browser.new_page(reduced_motion="reduce")
    page.goto(f"{url}/v1/solve.svg?{QUERY}")
    expect(page.locator(".still")).to_be_visible()
    expect(page.locator(".moving")).to_be_hidden()
    page.close()
