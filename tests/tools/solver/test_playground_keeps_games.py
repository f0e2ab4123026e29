"""The playground keeps the player's game, their board and their variant, and its buttons stay within reach."""

import pytest
from pages import DESKTOP, PHONE, TEXT, drag, holds, link, press, says, site_of, submit, want
from playwright.sync_api import expect
from programs import right, wrong
from support import fetch

GAME = "RLRLRU"
PRACTICE = link(view="practice", problem=13460)


@pytest.fixture
def played(open_page, site):
    page = open_page(site + link(problem=15644, moves=GAME, output="4 RURD"), **DESKTOP)
    says(page, "Your game: move 6")
    return page


def shows_the_game(page):
    says(page, "Your game: move 6")
    expect(page.locator("#moves li")).to_have_text(list(GAME))


@pytest.mark.parametrize(
    "action",
    [
        lambda page: page.press("#board", "ArrowRight"),
        lambda page: page.press("#board", "z"),
        lambda page: page.reload(),
        lambda page: drag(page, (2, 1), (2, 5)),
        lambda page: press(page, "Replay its moves"),
    ],
    ids=["arrow", "undo", "reload", "swipe", "replay"],
)
def test_my_game_comes_back_after_the_solution_and(played, action):
    press(played, "Solution")
    says(played, "Solved in 4 moves")
    action(played)
    press(played, "My game")
    shows_the_game(played)


def test_a_replay_and_a_stray_letter_leave_the_game(played):
    press(played, "Replay its moves")
    expect(played.locator("#moves li")).to_have_text(list("RURD"))
    press(played, "My game")
    shows_the_game(played)
    played.press("#text", "x")
    says(played, "not a valid board")
    played.press("#text", "Backspace")
    shows_the_game(played)


def test_a_fresh_puzzle_comes_back_from_its_solution_and_undo_lowers_the_limit(page):
    want(page, "moves", "15")
    press(page, "Generate")
    says(page, "Your game: move 0")
    press(page, "Solution")
    says(page, "Solved in 15 moves")
    press(page, "Practise")
    says(page, "No solution within 10 moves; it takes 15")
    press(page, "Board")
    press(page, "My game")
    says(page, "Your game: move 0")
    press(page, "Undo edit")
    expect(page.locator("#problem")).to_have_value("13460")
    expect(page.locator("#limit")).to_have_value("10")


def test_a_variant_outlasts_another_problem_until_it_is_left(open_page, site):
    page = open_page(f"{site}/#v=4&view=practice&problem=13460&max_moves=14", **DESKTOP)
    page.select_option("#problem", "15644")
    expect(page.locator("#variant")).to_have_count(0)
    page.reload()
    page.select_option("#problem", "13460")
    says(page, "a move limit of 14", "#variant")
    submit(page, "c11", right("c"))
    says(page, "this task's limit is 14", "#result")
    press(page, "Use the original limits")
    expect(page.locator("#variant")).to_have_count(0)
    page.go_back()
    says(page, "a move limit of 14", "#variant")


def test_a_typed_board_outlasts_a_reload_and_submit(open_page, site):
    page = open_page(site + PRACTICE, **DESKTOP)
    page.fill("#text", "#####\n#ROB#\n#####")
    page.reload()
    submit(page, "c11", wrong("c"))
    expect(page.locator("#counterexample")).to_be_visible()
    holds(page, "#####\n#ROB#\n#####")


def test_a_shared_puzzle_can_be_won_within_its_limit(open_page, site):
    (made,) = fetch(f"{site}/v1/generate", {"min_moves": 15})["boards"]
    board = "\n".join(made["board"])
    page = open_page(site + link(problem=13460, board=board), **DESKTOP)
    says(page, "it takes 15")
    friend = open_page(page.input_value("#puzzle"), **DESKTOP)
    says(friend, "Aim for 15")
    expect(friend.locator("#limit")).to_have_value("15")


@pytest.mark.parametrize(
    ("language", "source"), [("c11", "int main() {\nfaulty;\n}"), ("python3", "input()\nfaulty;\nprint(1)")]
)
def test_the_line_of_a_compile_error_or_a_crash_is_marked(open_page, site, language, source):
    page = open_page(site + PRACTICE, **DESKTOP)
    submit(page, language, source)
    expect(page.locator(".cm-line.marked")).to_have_text("faulty;")


def test_a_pen_mends_a_short_row(page):
    page.fill("#text", TEXT.replace("#.#...#", "#.#..."))
    says(page, "not a valid board")
    press(page, "Wall")
    drag(page, (2, 6))
    holds(page, TEXT)


def test_each_zoom_that_is_offered_changes_the_size(open_page, site):
    page = open_page(site, **DESKTOP)
    says(page, "Solved in 9 moves")
    expect(page.get_by_label("Zoom out")).to_be_disabled()
    width = page.locator(".red").bounding_box()["width"]
    press(page, "Zoom in")
    assert page.locator(".red").bounding_box()["width"] > 1.1 * width
    press(page, "Zoom out")
    assert page.locator(".red").bounding_box()["width"] == pytest.approx(width)
    expect(page.get_by_label("Zoom out")).to_be_disabled()


@pytest.mark.parametrize("locale", ["en", "ko"])
def test_undo_and_hint_are_in_view_on_a_short_phone_also_in_an_outage(open_page, site, locale):
    page = open_page(site + link(), locale=locale, **PHONE | {"viewport": {"width": 360, "height": 600}})
    expect(page.locator("#moves li")).to_have_count(4)
    expect(page.locator("#status")).to_be_in_viewport(ratio=1)
    page.route("**/v1/**", lambda route: route.fulfill(status=502))
    page.keyboard.press("ArrowRight")
    expect(page.locator("#notice p")).to_be_visible()
    for key in "zh":
        button = page.locator(f"[aria-keyshortcuts={key}]").bounding_box()
        assert 0 < button["y"] < page.locator("#notice").bounding_box()["y"] - button["height"]


def test_a_second_wrong_token_is_said_to_be_wrong_too(open_page, tmp_path):
    with site_of(tmp_path, "--token", "sesame") as site:
        page = open_page(site.url + link(), **DESKTOP)
        for token, words in [("one", "refused that token."), ("two", "refused that token too")]:
            page.fill("#token", token)
            page.press("#token", "Enter")
            says(page, words, "#notice")
