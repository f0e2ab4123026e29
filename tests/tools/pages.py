"""What the tests of the playground share. It runs in a headless browser, behind the shipped nginx configuration."""

import contextlib
import os
import types
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from support import BOARD, nginx, serving

# Debian's Firefox needs Playwright 1.62, since 1.66 sends it a command that it lacks.
IS_FIREFOX = os.environ.get("PAGE_BROWSER") == "firefox"
needs_chromium = pytest.mark.skipif(IS_FIREFOX, reason="only Chromium lets a test touch the screen")

TEXT = "\n".join(BOARD)
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1200, "height": 900}}

expect.set_options(timeout=30_000)


@contextlib.contextmanager
def site_of(folder, *flags):
    with serving(*flags, env={"PATH": os.defpath}) as service, nginx(folder, [service]) as proxy:
        yield types.SimpleNamespace(url=proxy.url, service=service)


def says(page, text, where="#summary"):
    expect(page.locator(where)).to_contain_text(text)


def holds(page, text):
    expect(page.locator("#text")).to_have_value(text)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def link(**fields):
    return "/#" + urlencode({"v": 3, "board": TEXT} | fields)


def add_latency(page):
    """Only Chromium can be slowed down."""
    if IS_FIREFOX:
        return
    conditions = {"offline": False, "latency": 200, "downloadThroughput": -1, "uploadThroughput": -1}
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", conditions)


def point(page, row, col):
    script = "(svg, [y, x]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()"
    place = page.locator("#board svg").evaluate(script, [row, col])
    return place["x"], place["y"]


def drag(page, *cells):
    """In one jump from each cell to the next."""
    page.mouse.move(*point(page, *cells[0]))
    page.mouse.down()
    for cell in cells[1:]:
        page.mouse.move(*point(page, *cell))
    page.mouse.up()


def want(page, field, number):
    """Sets one of the generator's numbers. Playwright's `fill` appends to such a field in Firefox."""
    page.press(f"#wanted-{field}", "Control+a")
    page.keyboard.press("Delete")
    page.keyboard.type(number)


def write_code(page, source):
    page.click(".cm-content")
    page.keyboard.press("Control+a")
    page.keyboard.press("Backspace")
    page.keyboard.insert_text(source)


def submit(page, language, source):
    page.select_option("#language", language)
    write_code(page, source)
    page.click("#submit")
