"""The playground's main jobs, and the API page."""

import json
import os
from pathlib import Path
from urllib.parse import urlencode

import pytest
from pages import (
    DESKTOP,
    IS_FIREFOX,
    PHONE,
    TEXT,
    add_latency,
    drag,
    holds,
    link,
    needs_chromium,
    point,
    press,
    says,
    site_of,
    submit,
    want,
)
from playwright.sync_api import expect
from programs import right
from support import BOARD, ROOT, SUBMISSIONS, fetch, run, started

# Links as releases made them. They must open for ever.
FIRST_FORMAT = "#v=1&limit=3&board=" + "%0A".join(BOARD).replace("#", "%23")
SECOND_FORMAT = "#v=2&problem=13460&output=5&board=" + "%0A".join(BOARD).replace("#", "%23")
THIRD_FORMAT = "#v=3&problem=13460&moves=RU&step=1&board=" + "%0A".join(BOARD).replace("#", "%23")
FOURTH_FORMAT = "#v=4&problem=13460&max_moves=3&max_side=20&board=" + "%0A".join(BOARD).replace("#", "%23")
PICTURES = Path(os.environ.get("SCREENSHOTS", ROOT / "target/screenshots"))


def test_paste_solve_and_step_to_the_end(page):
    expect(page.locator("#moves li")).to_have_text(list("RURD"))
    page.locator("#moves li").first.click()
    says(page, "Move 1, right: red at row 3, column 3; blue at row 1, column 3", "#status")
    press(page, "Play")
    says(page, "4 / 4", "#position")
    expect(page.locator(".red")).to_have_css("opacity", "0")
    page.select_option("#problem", "")
    page.fill("#limit", "3")
    says(page, "No solution within 3 moves")
    page.fill("#limit", "ten")
    says(page, "The move limit must be a whole number")


def test_keys_play_whatever_has_the_focus_and_under_a_korean_input_method(page):
    page.get_by_role("button", name="Solution").focus()
    for key in ["ArrowRight", "ArrowLeft"]:
        page.keyboard.press(key)
    for key, code in [("ㅋ", "KeyZ"), ("Process", "KeyH")]:
        page.dispatch_event("#step", "keydown", {"key": key, "code": code})
    says(page, "Hint: tilt up. 3 to go.", "#status")
    page.get_by_role("button", name="Wall").focus()
    for key in ["ArrowUp", "ArrowRight", "ArrowDown"]:
        page.keyboard.press(key)
    says(page, "Red escaped on move 4, the soonest possible")


def test_an_edit_outlasts_an_outage_and_the_page_recovers(open_page, tmp_path):
    with site_of(tmp_path) as site:
        page = open_page(site.url + link(), **DESKTOP)
        says(page, "Solved in 4 moves")
        site.service.kill()
        page.fill("#text", "> #####\n> #ROB#\n> #####")
        says(page, "not answering", "#notice")
        says(page, "Working it out")
        press(page, "Wall")
        page.click("#board")
        holds(page, "> #####\n> #ROB#\n> #####")

        page.fill("#text", "######\n#R.OB#\n######")
        drag(page, (1, 2))
        holds(page, "######\n#R#OB#\n######")
        with started(site.service.args, site.service.port):
            says(page, "No solution")
            expect(page.locator("#notice")).to_be_empty()

            page.route("**/v1/**", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))
            press(page, "Undo edit")
            says(page, "not answering", "#notice")
            page.unroute("**/v1/**")
            says(page, "Solved in 1 move")


def test_the_verdict_follows_the_output_and_the_problem_and_can_be_shared(page, open_page):
    page.select_option("#problem", "15644")
    page.fill("#output", "4\nRURD")
    says(page, "Accepted", "#verdict")
    page.select_option("#problem", "13459")
    assert "Accepted" not in page.inner_text("#verdict")
    says(page, "Malformed output", "#verdict")
    page.select_option("#problem", "15644")
    page.fill("#output", "6\nRLRURD")
    says(page, "first leaves the shortest paths at move 2, left", "#verdict")
    press(page, "Replay its moves")
    expect(page.locator("#moves li")).to_have_text(list("RLRURD"))

    says(open_page(page.input_value("#link")), "the minimum is 4 moves", "#verdict")
    page.reload()
    says(page, "the minimum is 4 moves", "#verdict")


def test_links_of_every_version_open_and_the_curl_runs(page, open_page, site):
    page.fill("#text", f"it's $(mine)\n{TEXT}")
    press(page, "Copy curl")
    says(page, "It is copied", "#copied")
    assert json.loads(run("sh", "-c", page.evaluate("navigator.clipboard.readText()")).stdout)["moves"] == "RURD"

    first = open_page(f"{site}/{FIRST_FORMAT}")
    says(first, "No solution within 3 moves")
    holds(first, TEXT)
    says(open_page(f"{site}/{SECOND_FORMAT}"), "Wrong answer", "#verdict")
    third = open_page(f"{site}/{THIRD_FORMAT}")
    says(third, "Your game: move 2")
    says(third, "1 / 2", "#position")
    says(open_page(f"{site}/{FOURTH_FORMAT}"), "No solution within 3 moves; it takes 4")
    says(open_page(f"{site}/#v=4&problem=13460&max_moves=1o"), "limits in this link are damaged", "#notice")
    says(open_page(f"{site}/#v=5&board=x"), "newer release", "#notice")


def test_drawing_loses_nothing_and_can_be_undone(page):
    want(page, "rows", "4")
    want(page, "cols", "9")
    press(page, "Blank")
    for pen, cells in [
        ("Wall", [(2, 1), (2, 7)]),
        ("Hole", [(1, 4)]),
        ("Blue", [(1, 7)]),
        ("Red", [(1, 2), (2, 2), (1, 1)]),
    ]:
        press(page, pen)
        drag(page, *cells)
    drawn = "#########\n#R..O..B#\n#########\n#########"
    assert page.input_value("#text") == drawn
    press(page, "Copy link")
    assert urlencode({"board": drawn}) in page.evaluate("navigator.clipboard.readText()")

    page.press("#text", "Control+z")
    holds(page, drawn.replace("R", "."))
    page.press("#text", "Control+Shift+z")
    holds(page, drawn)
    page.go_back()
    holds(page, drawn.replace("R", "."))
    for key in ["ArrowRight", "Space"]:
        page.press("#board", key)
    holds(page, drawn.replace("R.", ".R"))


def test_generate_hides_the_solution_and_puts_the_pen_down(page):
    before = page.input_value("#text")
    press(page, "Wall")
    want(page, "moves", "23")
    press(page, "Generate")
    says(page, "Your game: move 0")
    expect(page.locator("#moves li, [aria-pressed=true]")).to_have_count(0)
    press(page, "Solution")
    says(page, "Solved in 23 moves")
    page.go_back()
    holds(page, before)


def test_a_slow_search_can_be_cancelled_and_tried_again(page):
    page.route("**/v1/**", lambda _: None)
    page.fill("#text", "#####\n#ROB#\n#####")
    says(page, "Still working", "#notice")
    press(page, "Cancel")
    says(page, "Cancelled", "#notice")
    page.unroute("**/v1/**")
    press(page, "Try again")
    says(page, "Solved in 1 move")


def test_a_fault_is_marked_on_its_cell_and_markup_stays_text(page):
    page.fill("#output", "<img/src=x/onerror=alert(1)>")
    says(page, "<img/src=x", "#verdict")
    page.fill("#text", "// title\n// #####\n// #ROB#\n// #.<.#\n// #####")
    says(page, "at row 2, column 2 (counting from 0), '<'", "#faults")
    mark, (x, y) = page.locator(".fault").bounding_box(), point(page, 2, 2)
    assert mark["x"] < x < mark["x"] + mark["width"] and mark["y"] < y < mark["y"] + mark["height"]
    expect(page.locator("img")).to_have_count(0)


@needs_chromium
def test_a_phone_fits_swipes_and_keeps_its_buttons_still(open_page, site):
    page = open_page(site, **PHONE | {"viewport": {"width": 320, "height": 640}}, color_scheme="dark")
    says(page, "Solved in")
    undo = page.get_by_role("button", name="Undo", exact=True)
    place = undo.bounding_box()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    touch = page.context.new_cdp_session(page)
    for kind, points in [
        ("touchStart", [{"x": 220, "y": 300}]),
        ("touchMove", [{"x": 100, "y": 305}]),
        ("touchEnd", []),
    ]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    says(page, "Move 1, left", "#status")
    assert undo.bounding_box() == place


def test_a_large_board_is_zoomed_and_followed(open_page, site):
    (large,) = fetch(f"{site}/v1/generate", {"rows": 60, "cols": 60, "min_moves": 50})["boards"]
    page = open_page(site + link(board="\n".join(large["board"])), **PHONE)
    says(page, "Solved in 50 moves")
    page.locator("#step").fill("49")
    assert page.locator(".red").bounding_box()["width"] > 12
    expect(page.locator(".red")).to_be_in_viewport()
    page.locator("#moves").scroll_into_view_if_needed()
    expect(page.locator("#moves [aria-current]")).to_be_in_viewport()
    assert len(page.get_attribute(".trail.of-red", "points").split()) == 50


def test_it_asks_for_the_token_and_takes_one_from_a_link(open_page, tmp_path):
    with site_of(tmp_path, "--token", "sesame") as site:
        page = open_page(site.url)
        for token, note in [("wrong", "It is kept"), ("sesame", "refused")]:
            says(page, note, "#notice")
            curl = page.input_value("#curl")
            page.fill("#token", token)
            page.press("#token", "Enter")
        says(page, "Solved in")
        assert "sesame" not in page.input_value("#curl") + page.input_value("#link")
        assert "solved" in run("sh", "-c", curl, env=os.environ | {"MARBLE_TOKEN": "sesame"}).stdout

        page = open_page(f"{site.url}/#token=sesame")
        says(page, "Solved in")
        assert "sesame" not in page.url
        press(page, "Practise")
        says(page, "serve --run-code", "#no-run-code")


def test_code_that_a_release_saved_opens(open_page, site):
    page = open_page(site + link(view="practice", problem=13460), **DESKTOP)
    expect(page.locator(".cm-content")).to_be_visible()
    saved = {"marble-escape source": "print('kept')", "marble-escape language": "python3"}
    page.evaluate("saved => Object.assign(localStorage, saved) && null", saved)
    page.reload()
    for problem in ["13460", "15653"]:
        page.select_option("#problem", problem)
        says(page, "print('kept')", ".cm-content")
        expect(page.locator("#language")).to_have_value("python3")


def test_submitting_shows_progress_the_verdict_and_the_programs_own_moves(open_page, site):
    page = open_page(site + link(view="practice", problem=13460), **DESKTOP)
    add_latency(page)
    submit(page, "c11", right("c"))
    expect(page.locator("#result progress")).to_be_visible()
    says(page, "Accepted", "#result")
    page.reload()
    says(page, "LIMIT = 10", ".cm-content")

    page.select_option("#problem", "15644")
    submit(page, "python3", (SUBMISSIONS / "wrong/path_backwards.py").read_text())
    expect(page.locator("#counterexample")).to_be_visible(timeout=120_000)
    printed = page.locator("#counterexample pre").last.inner_text().split()[1]
    expect(page.locator("#moves li").first).to_have_text(printed[0])
    page.click(".cm-content")
    page.keyboard.type("#")
    says(page, "an earlier version", "#result")


@pytest.mark.parametrize("locale", ["en", "ko"])
@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_both_views_are_accessible_in_both_languages(open_page, site, device, locale):
    options = PHONE | {"color_scheme": "dark"} if device == "phone" else DESKTOP
    page = open_page(site + link(view="practice", problem=13460), locale=locale, **options)
    page.evaluate((ROOT / ".ci/node_modules/axe-core/axe.min.js").read_text() + "; null")

    def inspect(view):
        violations = page.evaluate("axe.run({preload: false})")["violations"]
        serious = [
            (one["id"], one["nodes"][0]["html"]) for one in violations if one["impact"] in ("serious", "critical")
        ]
        assert serious == []
        # In Firefox a screenshot adds a style of Playwright's, which the page's policy blocks.
        if not IS_FIREFOX:
            page.screenshot(path=PICTURES / f"{view}-{device}-{locale}.png", full_page=True, caret="initial")

    task = {"en": "or -1 if you cannot win in 10 or fewer tilts.", "ko": "10번 이하로 성공할 수 없으면 -1을"}
    expect(page.get_by_text(task[locale])).to_be_attached()
    expect(page.locator("option[value='13459']").first).to_contain_text({"en": "yes or no", "ko": "가능 여부"}[locale])
    submit(page, "c11", right("c").replace("grid[b] == 'O') continue", "(grid[b] == 'O' && r != b)) continue"))
    says(page, {"en": "does not plug the hole", "ko": "구멍을 막지 않으니"}[locale], "#result")
    for group in page.locator("#groups li").all():
        assert abs(group.locator("span").bounding_box()["y"] - group.bounding_box()["y"]) < 5, "a count left its line"
    expect(page.locator("#result h2")).to_be_in_viewport()
    inspect("practice")
    page.locator("nav button").first.click()
    says(page, {"en": "Wrong answer", "ko": "틀렸습니다"}[locale], "#verdict")
    inspect("board")


def test_the_api_page_sends_a_request(open_page, site):
    page = open_page(f"{site}/docs/")
    page.get_by_text("Find the fewest tilts", exact=True).click()
    page.get_by_role("button", name="Execute").click()
    says(page, '"moves": "RURD"', ".live-responses-table")
