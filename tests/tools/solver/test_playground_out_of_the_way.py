"""The playground keeps out of the way: on a large board, when sharing, at the keyboard and in the editor."""

from pages import DESKTOP, IS_FIREFOX, PHONE, holds, link, needs_chromium, press, says
from playwright.sync_api import expect

PRACTICE = link(view="practice", problem=13460)
# 60 by 60, with the pieces in the far corner.
LARGE = "\n".join(["#" * 60, *["#" + "." * 58 + "#"] * 57, "#" + "." * 55 + "BRO#", "#" * 60])


def scrolled(page):
    return page.locator("#board").evaluate("frame => [frame.scrollLeft, frame.scrollTop]")


def test_a_large_board_stays_put_for_a_pen_and_shows_its_fault(open_page, site):
    page = open_page(site + link(board=LARGE), **DESKTOP)
    expect(page.locator(".red")).to_be_in_viewport()
    expect(page.locator("#game")).not_to_contain_text("swipe")
    before = scrolled(page)
    press(page, "Wall")
    page.wait_for_timeout(300)
    assert all(abs(now - then) <= 16 for now, then in zip(scrolled(page), before, strict=True))

    page.keyboard.press("Escape")
    page.fill("#text", LARGE.replace(".", "x", 1))
    expect(page.locator(".fault")).to_be_in_viewport()
    says(open_page(site + link(), **DESKTOP), "swipe", "#game")


@needs_chromium
def test_with_a_pen_a_finger_pans_a_large_board_and_a_tap_draws(open_page, site):
    page = open_page(site + link(board=LARGE), **PHONE)
    says(page, "Solved in")
    press(page, "Wall")
    page.locator("#board").scroll_into_view_if_needed()
    before, frame = scrolled(page), page.locator("#board").bounding_box()
    x, y = frame["x"] + 60, frame["y"] + 100

    touch = page.context.new_cdp_session(page)
    moves = [("touchMove", [{"x": x + step, "y": y}]) for step in range(20, 200, 20)]
    for kind, points in [("touchStart", [{"x": x, "y": y}]), *moves, ("touchEnd", [])]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_timeout(1500)
    assert scrolled(page)[0] < before[0]
    holds(page, LARGE)
    page.touchscreen.tap(x + 100, y)
    expect(page.locator("#text")).not_to_have_value(LARGE)


def test_the_puzzles_link_gives_the_goal_and_not_the_answer(open_page, site):
    page = open_page(site + link(problem=15644, moves="RURD", output="4 RURD"), **DESKTOP)
    says(page, "the soonest possible")
    assert "RURD" not in page.input_value("#puzzle")
    friend = open_page(page.input_value("#puzzle"), **DESKTOP)
    says(friend, "move 0. Aim for 4")
    expect(friend.locator("#moves li")).to_have_count(0)


def test_arrows_tilt_after_the_list_of_moves_and_the_problem(page):
    page.locator("#moves li").first.click()
    page.keyboard.press("ArrowUp")
    says(page, "Your game: move 2")

    page.press("#problem", "ArrowDown")
    expect(page.locator("#problem")).to_have_value("15644")
    for key in ["ArrowRight", "ArrowDown"]:
        page.keyboard.press(key)
    says(page, "Red escaped on move 4")
    expect(page.locator("#problem")).to_have_value("15644")


def test_the_search_panel_is_in_korean_and_readable_in_the_dark(open_page, site):
    page = open_page(site + PRACTICE, locale="ko", color_scheme="dark", **DESKTOP)
    page.press(".cm-content", "Control+f")
    # Firefox cannot be told to prefer the dark scheme, so there the light one is checked.
    text, background = page.evaluate("['color', 'backgroundColor'].map(name => getComputedStyle(document.body)[name])")
    assert IS_FIREFOX or background == "rgb(20, 23, 27)"
    for control in [page.get_by_placeholder("찾기"), page.get_by_role("button", name="모두 바꾸기")]:
        expect(control).to_have_css("color", text)
        expect(control).to_have_css("background-color", background)
        expect(control).to_have_css("background-image", "none")


def test_the_editor_appears_once_the_service_is_back(page):
    page.route("**/vendor/editor.js*", lambda route: route.abort())
    with page.expect_request("**/vendor/editor.js*"):
        press(page, "Practise")
    page.wait_for_timeout(300)
    page.unroute("**/vendor/editor.js*")
    expect(page.locator(".cm-content")).to_be_visible()
