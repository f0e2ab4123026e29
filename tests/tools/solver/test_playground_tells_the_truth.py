"""The playground says nothing false, about a run, the saved code, the token or the game."""

import pytest
from pages import DESKTOP, link, press, says, site_of, want, write_code
from playwright.sync_api import expect
from programs import ENDLESS

PRACTICE = link(view="practice", problem=13460)


def run_on_the_board(page, source):
    page.select_option("#language", "python3")
    write_code(page, source)
    press(page, "Run on this board")


def test_a_run_on_one_board_tells_of_that_board(open_page, site):
    page = open_page(site + PRACTICE, **DESKTOP)
    run_on_the_board(page, "raise ValueError('size ' + input())")
    says(page, "ValueError: size 5 7", "#trial")

    page.select_option("#problem", "15644")
    run_on_the_board(page, "import sys; print('a note', file=sys.stderr); print(4, 'RLRL')")
    for words in ["red still on the board, at row 3, column 1", "a note", "leaves the shortest paths at move 2"]:
        says(page, words, "#trial")
    press(page, "Replay its moves")
    expect(page.locator("#moves li")).to_have_text(list("RLRL"))


def test_an_endless_loop_is_shown_to_run_and_can_be_stopped(open_page, site):
    page = open_page(site + PRACTICE, **DESKTOP)
    run_on_the_board(page, ENDLESS["py"])
    says(page, "Running the cases", "#trial")
    press(page, "Stop")
    says(page, "You cancelled the run", "#trial")


def test_code_that_is_not_saved_is_said_to_be(open_page, site):
    page = open_page(site + PRACTICE, **DESKTOP)
    write_code(page, "saved")
    expect(page.locator("#unsaved")).to_have_count(0)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    write_code(page, "not saved")
    says(page, "not saving your code", "#unsaved")
    expect(page.get_by_text("is saved in this browser")).to_have_count(0)


@pytest.mark.parametrize("pasted", ["a+b%2Fc%26d", "a%2Bb/c%26d"])
def test_a_wrong_token_is_refused_plainly_and_a_link_is_decoded(open_page, tmp_path, pasted):
    with site_of(tmp_path, "--token", "a+b/c&d") as site:
        page = open_page(site.url + link(), **DESKTOP)
        says(page, "wants a token", "#notice")
        for wrong in ["a+b", "비밀"]:
            page.fill("#token", wrong)
            page.press("#token", "Enter")
            says(page, "refused that token", "#notice [role=alert]")
            expect(page.locator("#token")).to_have_value("")
        page.fill("#token", f"{site.url}/#token={pasted}")
        page.press("#token", "Enter")
        says(page, "Solved in 4 moves")
        expect(page.locator("#notice")).to_be_empty()


def test_undo_after_a_reload_needs_no_reply(open_page, site):
    page = open_page(site + link(moves="RLRLR"), **DESKTOP)
    says(page, "Your game: move 5")
    page.route("**/v1/replay", lambda _: None)
    page.press("#board", "z")
    says(page, "Your game: move 4")
    says(page, "4 / 4", "#position")


def test_a_generated_puzzle_can_be_won_within_its_limit(open_page, site):
    page = open_page(site, **DESKTOP)
    want(page, "moves", "15")
    says(page, "also raises the limit", "#past-limit")
    press(page, "Generate")
    says(page, "Your game: move 0")
    press(page, "Solution")
    says(page, "Solved in 15 moves")
    arrows = {"D": "Down", "L": "Left", "R": "Right", "U": "Up"}
    for letter in page.locator("#moves li").all_inner_texts():
        page.press("#board", f"Arrow{arrows[letter]}")
    says(page, "move 15, the soonest possible", "#summary.good")
    expect(page.locator("#limit")).to_be_enabled()
