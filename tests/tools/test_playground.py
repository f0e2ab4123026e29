"""The playground and the API page, in headless Chromium."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support import BOARD, run, serving

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
# A link as the first release made it. It must open for ever.
FIRST_FORMAT = "#v=1&limit=3&board=" + "%0A".join(BOARD).replace("#", "%23")

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium")
    assert path, "chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def open_page(browser):
    """Opens pages, and fails the test if one logs an error or asks another host."""
    complaints, pages = [], []

    def opened(address, expected_status=None, **options):
        page = browser.new_page(permissions=["clipboard-read", "clipboard-write"], **options)
        own = ("/".join(address.split("/")[:3]) + "/", "data:", "blob:")
        excused = f"status of {expected_status}"
        page.on(
            "console", lambda line: line.type == "error" and excused not in line.text and complaints.append(line.text)
        )
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("request", lambda request: request.url.startswith(own) or complaints.append(request.url))
        assert "default-src 'none'" in page.goto(address).headers["content-security-policy"]
        pages.append(page)
        return page

    yield opened
    for page in pages:
        page.close()
    assert complaints == []


def says(page, text, where="#summary"):
    expect(page.locator(where)).to_contain_text(text)


@pytest.fixture
def page(open_page, url):
    """With BOARD pasted over the one that the page opens with."""
    page = open_page(url)
    says(page, "Solved in 9 moves")
    page.fill("#text", "```\n5 7\n" + "\n".join(f"> {row.lower()}" for row in BOARD) + "\n```")
    says(page, "Solved in 4 moves")
    return page


def test_paste_solve_and_step_to_the_end(page):
    expect(page.locator("#moves li")).to_have_text(list("RURD"))
    page.press("#step", "ArrowRight")
    says(page, "Move 1, right: red at (3, 3), blue at (1, 3)", "#status")
    page.get_by_role("button", name="Play").click()
    says(page, "4 / 4", "#position")
    expect(page.locator(".red")).to_have_css("opacity", "0")
    expect(page.locator(".blue")).to_have_css("translate", "3px 3px")
    page.fill("#limit", "3")
    says(page, "No solution within 3 moves")
    page.fill("#limit", "ten")
    says(page, "`max_moves` must be a whole number", "#faults")


def test_win_by_keyboard_with_undo_and_a_hint(page):
    page.focus("#board")
    for key in ["ArrowRight", "ArrowLeft", "z", "h"]:
        page.keyboard.press(key)
    says(page, "Hint: tilt up. 3 moves to go.", "#status")
    for key in ["ArrowUp", "ArrowRight", "ArrowDown"]:
        page.keyboard.press(key)
    says(page, "Red escaped in 4 moves, the fewest possible")


def test_a_shared_link_reopens_and_the_curl_runs(page, open_page, url):
    page.fill("#text", "it's $(mine)\n" + "\n".join(BOARD))
    page.fill("#limit", "3")
    says(page, "No solution within 3 moves")
    copied = {}
    for what in ["link", "curl"]:
        page.get_by_role("button", name=f"Copy {what}").click()
        says(page, f"The {what} is copied", "#copied")
        copied[what] = page.evaluate("navigator.clipboard.readText()")
    assert json.loads(run("sh", "-c", copied["curl"]).stdout)["status"] == "not_within_limit"
    for link, text in [(copied["link"], page.input_value("#text")), (f"{url}/{FIRST_FORMAT}", "\n".join(BOARD))]:
        reopened = open_page(link)
        says(reopened, "No solution within 3 moves")
        expect(reopened.locator("#text")).to_have_value(text)
    says(open_page(f"{url}/#v=2&board=x"), "newer release", "#error")


def test_a_fault_is_marked_on_its_cell_and_markup_stays_text(page):
    markup = "<img src=x onerror=alert(1)>"
    page.fill("#output", markup.replace(" ", "/"))
    page.get_by_role("button", name="Judge").click()
    says(page, "<img/src=x", "#verdict")
    page.fill("#text", "// title\n// #####\n// #ROB#\n// #.x.#\n// #####")
    says(page, "at row 2, column 2, 'x'", "#faults")
    mark, cell = page.locator(".fault").bounding_box(), page.locator("#board > text").bounding_box()
    assert mark["x"] < cell["x"] < mark["x"] + mark["width"] and mark["y"] < cell["y"] < mark["y"] + mark["height"]
    page.fill("#text", f"{markup}\n#####\n#R<b>#\n#####")
    says(page, "'<' is none of", "#faults")
    page.fill("#text", "\n".join(BOARD))
    page.fill("#limit", markup)
    says(page, markup, "#faults")
    expect(page.locator("img, b")).to_have_count(0)


def test_an_output_is_judged_and_shown_where_it_goes_wrong(page):
    page.fill("#output", "6\nRLRURD")
    page.get_by_role("button", name="Judge").click()
    says(page, "the minimum is 4 moves", "#verdict")
    says(page, "first leaves the shortest paths at move 2, left", "#verdict")
    expect(page.locator("#moves li")).to_have_text(list("RLRURD"))


def test_generate_then_draw_by_pointer_and_keyboard(page):
    page.fill("#difficulty", "23")
    page.get_by_role("button", name="Generate").click()
    says(page, "Solved in 23 moves")
    for field, value in [("#rows", "3"), ("#cols", "5"), ("#text", "")]:
        page.fill(field, value)
    page.get_by_role("button", name="Blank").click()
    says(page, "no red marble", "#faults")
    page.get_by_label("Hole").check()
    page.click("#board")
    for pen, keys in [("Red", ["Space"]), ("Blue", ["ArrowRight", "ArrowRight", "Space"])]:
        page.get_by_label(pen, exact=True).check()
        for key in keys:
            page.press("#board", key)
    expect(page.locator("#text")).to_have_value("#####\n#ROB#\n#####")
    says(page, "Solved in 1 move")


def test_a_phone_fits_and_swipes(open_page, url):
    page = open_page(url, viewport={"width": 320, "height": 640}, has_touch=True, is_mobile=True, color_scheme="dark")
    says(page, "Solved in")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    touch = page.context.new_cdp_session(page)
    for kind, points in [
        ("touchStart", [{"x": 220, "y": 250}]),
        ("touchMove", [{"x": 100, "y": 255}]),
        ("touchEnd", []),
    ]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    says(page, "Move 1, left", "#status")


def test_it_asks_for_the_token(open_page):
    with serving("--token", "sesame") as server:
        page = open_page(server.url, expected_status=401)
        for token, note in [("wrong", "It is kept"), ("sesame", "It refused")]:
            says(page, note, "#token-note")
            page.fill("#token", token)
            page.press("#token", "Enter")
        says(page, "Solved in")
        curl = page.input_value("#curl")
        assert "sesame" not in curl + page.input_value("#link")
        assert "solved" in run("sh", "-c", curl, env=os.environ | {"MARBLE_TOKEN": "sesame"}).stdout


def test_the_api_page_sends_a_request(open_page, url):
    page = open_page(f"{url}/docs")
    page.get_by_text("Find the fewest tilts").click()
    page.get_by_role("button", name="Execute").click()
    says(page, '"moves": "RURD"', ".live-responses-table")
