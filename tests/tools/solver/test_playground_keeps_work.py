"""The playground loses no work, and changes nothing that it was not asked to."""

import os
import re
import subprocess

from pages import DESKTOP, TEXT, drag, holds, link, press, says, submit, want, write_code
from playwright.sync_api import expect
from programs import right, wrong
from support import serving

PRACTICE = link(view="practice", problem=13460)


def code_is(page, text):
    expect(page.locator(".cm-content")).to_have_text(text)


def test_undo_never_reaches_past_the_program_that_was_loaded(open_page, site):
    page = open_page(site + PRACTICE, **DESKTOP)
    write_code(page, "first")
    page.reload()
    for problem, text in [("13460", "first"), ("15644", "")]:
        page.select_option("#problem", problem)
        code_is(page, text)
        page.press(".cm-content", "End")
        page.keyboard.type("x")
        for _ in range(3):
            page.keyboard.press("Control+z")
        code_is(page, text)
    page.goto(site + PRACTICE)
    page.reload()
    code_is(page, "first")


def test_each_problem_keeps_its_own_program_across_tabs(open_page, site):
    page = open_page(site + PRACTICE, **DESKTOP)
    page.select_option("#language", "python3")
    write_code(page, "for 13460")
    other = page.context.new_page()
    other.goto(site + link(view="practice", problem=15653))
    other.select_option("#language", "c11")
    write_code(other, "for 15653")

    other.select_option("#problem", "13460")
    code_is(other, "for 13460")
    expect(other.locator("#language")).to_have_value("python3")
    write_code(other, "edited in the other tab")
    code_is(page, "edited in the other tab")
    page.select_option("#problem", "15653")
    code_is(page, "for 15653")


def test_a_puzzle_and_its_game_outlast_a_reload_back_and_a_link(page, open_page):
    page.fill("#output", "5")
    says(page, "Expected", "#verdict")
    press(page, "Generate")
    says(page, "Your game: move 0")
    expect(page.locator("#verdict")).to_be_empty()
    unsolved = open_page(page.input_value("#link"))
    says(unsolved, "Your game: move 0")
    expect(unsolved.locator("#moves li")).to_have_count(0)

    # The solution's first three moves, which lose no marble.
    press(page, "Solution")
    page.locator("#moves li").nth(3).click()
    press(page, "Undo")
    says(page, "Your game: move 3")
    says(open_page(page.input_value("#link")), "Your game: move 3")
    page.reload()
    says(page, "Your game: move 3")
    press(page, "Practise")
    page.go_back()
    says(page, "Your game: move 3")
    press(page, "Blank")
    press(page, "Undo edit")
    says(page, "Your game: move 3")


def test_arrows_move_the_slider_and_scroll_past_a_result(page):
    for key in ["ArrowRight", "ArrowUp", "ArrowRight"]:
        page.press("#board", key)
    says(page, "3 / 3", "#position")
    page.press("#step", "ArrowLeft")
    says(page, "2 / 3", "#position")

    page.set_viewport_size({"width": 1200, "height": 400})
    press(page, "Practise")
    page.keyboard.press("ArrowDown")
    page.wait_for_function("() => scrollY > 0")
    says(page, "2 / 3", "#position")
    page.press("#board", "ArrowLeft")
    says(page, "3 / 3", "#position")


def test_back_and_undo_edit_go_the_same_way(open_page, site):
    page = open_page(site + link(), **DESKTOP)
    boards = [TEXT]
    for rows in "456":
        want(page, "rows", rows)
        press(page, "Blank")
        expect(page.locator("#text")).not_to_have_value(boards[-1])
        boards.append(page.input_value("#text"))
    page.go_back()
    holds(page, boards[2])
    for board in [boards[1], boards[0]]:
        press(page, "Undo edit")
        holds(page, board)


def test_a_generate_that_waits_does_not_override_a_later_back(open_page, site):
    page = open_page(site + link(), **DESKTOP)
    press(page, "Blank")
    page.route("**/v1/generate", lambda route: route.fulfill(status=502))
    press(page, "Generate")
    says(page, "not answering", "#notice")
    page.go_back()
    page.unroute("**/v1/generate")
    says(page, "Solved in 4 moves")
    # Longer than the pause between tries.
    page.wait_for_timeout(2500)
    holds(page, TEXT)


def test_generate_keeps_a_problem_and_a_limit_that_allow_the_puzzle(page):
    want(page, "moves", "9")
    press(page, "Generate")
    says(page, "Your game: move 0")
    expect(page.locator("#problem")).to_have_value("13460")

    before = page.input_value("#text")
    page.select_option("#problem", "")
    page.fill("#limit", "15")
    press(page, "Generate")
    expect(page.locator("#text")).not_to_have_value(before)
    expect(page.locator("#limit")).to_have_value("15")


def test_the_printed_link_opens_practise_and_a_new_one_keeps_the_problem(open_page):
    options = {"env": {"PATH": os.defpath}, "stderr": subprocess.PIPE, "text": True}
    with serving("--run-code", **options) as service:
        printed = re.search(r"http\S+", service.stderr.readline())[0]
        page = open_page(printed, **DESKTOP)
        expect(page.locator("#submit")).to_be_visible()
        expect(page.locator("#problem")).to_have_value("13460")
        submit(page, "c11", right("c"))
        says(page, "Accepted", "#result")

        page.select_option("#problem", "15653")
        for tab in [page, page.context.new_page()]:
            tab.goto(printed)
            expect(tab.locator("#submit")).to_be_visible()
            expect(tab.locator("#problem")).to_have_value("15653")
            assert "token" not in tab.url


def test_a_drag_on_an_invalid_board_paints_only_its_own_cells(page):
    page.fill("#text", "#######\n#R..x.#\n#....#\n#B...O#\n#######")
    says(page, "not a valid board")
    page.route("**/v1/**", lambda _: None)
    press(page, "Wall")
    drag(page, (2, 1), (2, 2), (2, 3))
    holds(page, "#######\n#R..x.#\n####.#\n#B...O#\n#######")
    expect(page.locator("#board .stray")).to_be_visible()


def test_a_game_outlasts_a_pen_and_a_look_at_the_solution(page):
    for key in ["ArrowRight", "ArrowLeft"]:
        page.press("#board", key)
    press(page, "Wall")
    for key in ["Escape", "ArrowRight"]:
        page.keyboard.press(key)
    says(page, "Your game: move 3")
    press(page, "Solution")
    says(page, "Solved in 4 moves")
    press(page, "My game")
    expect(page.locator("#moves li")).to_have_text(list("RLR"))


def test_the_editors_undo_outlasts_the_other_view_and_submit(open_page, site):
    page = open_page(site + PRACTICE, **DESKTOP)
    write_code(page, "typed")
    press(page, "Board")
    press(page, "Practise")
    page.press(".cm-content", "Control+z")
    code_is(page, "")

    submit(page, "c11", "int main(")
    says(page, "Compile error", "#result")
    page.keyboard.press("Control+z")
    code_is(page, "")


def test_each_problem_keeps_its_run_and_a_typed_board_stays(open_page, site):
    page = open_page(site + link(view="practice", problem=13460), **DESKTOP)
    page.fill("#text", "#####\n#ROB#\n#####")
    submit(page, "c11", wrong("c"))
    page.select_option("#problem", "15653")
    submit(page, "c11", "int main(")
    says(page, "Compile error", "#result")
    page.select_option("#problem", "13460")
    says(page, "allows 11 moves", "#result")

    page.click("#submit")
    expect(page.locator("#result progress")).to_be_visible()
    expect(page.locator("#counterexample")).to_be_visible()
    holds(page, "#####\n#ROB#\n#####")


def test_the_token_form_leaves_the_focus_with_someone_who_types(page):
    page.route("**/v1/**", lambda route: route.fulfill(status=401, json={"code": "unauthorized"}))
    page.press("#text", "x")
    expect(page.locator("#token")).to_be_visible()
    page.wait_for_timeout(300)
    expect(page.locator("#text")).to_be_focused()
