"""Whatever happens in the playground, the learner can see what to do next."""

import os

import pytest
from pages import DESKTOP, PHONE, TEXT, drag, holds, link, press, says, site_of, submit, want
from playwright.sync_api import expect
from programs import ENDLESS, framed, right, wrong
from support import started

PRACTICE = link(view="practice", problem=13460)
SLEEPER = "import time\ntime.sleep(5)"


@pytest.fixture
def practice(open_page, site):
    return open_page(site + PRACTICE, **DESKTOP)


def test_a_counterexample_past_the_limit_can_be_watched_edited_and_run(practice):
    page = practice
    submit(page, "c11", wrong("c"))
    says(page, "No solution within 10 moves; it takes 11")
    press(page, "Play")
    says(page, "1 / 11", "#position")

    press(page, "Run on this board")
    says(page, "Wrong answer", "#trial")
    expect(page.locator("#trial pre")).to_have_text(["-1", "11"])
    page.fill("#text", TEXT)
    expect(page.locator("#trial")).to_be_empty()
    says(page, "Solved in 4 moves")
    press(page, "Run on this board")
    says(page, "Accepted", "#trial")
    expect(page.locator("#trial pre")).to_have_text(["4", "4"])

    page.click("#score summary")
    says(page, "Score: 95.78", "#score")
    says(page, "Balanced scoring", "#score")
    page.click("#failed-cases summary")
    case = page.locator("#failed-cases pre").first.inner_text()
    page.locator("#failed-cases button").first.click()
    holds(page, case)

    page.click("button[lang=ko]")
    says(page, "한국어로 보려면", "#result")
    expect(page.locator("#result progress")).to_have_count(0)
    holds(page, case)
    page.click("#submit")
    says(page, "11번까지 기울이고 있습니다", "#result")


def test_the_hints_line_is_marked_until_the_code_changes(practice):
    submit(practice, "c11", "int cells[4];\n\nint main(int count) {\n    return cells[count + 9];\n}")
    says(practice, "index 10", "#result")
    expect(practice.locator(".cm-line.marked")).to_have_text("return cells[count + 9];")
    practice.click(".cm-line.marked")
    practice.keyboard.type(" ")
    expect(practice.locator(".marked")).to_have_count(0)


def test_the_verdict_comes_first_and_cases_that_were_not_run_are_not_red(practice):
    submit(practice, "c11", framed("c", ENDLESS["c"]))
    expect(practice.locator("#result:has(progress) h2")).to_have_text("Time limit")
    unrun = practice.locator("#groups li", has_text="not run")
    expect(unrun.first).to_be_visible()
    assert practice.locator("#groups .bad").count() <= 2 < unrun.count()


def test_an_output_that_is_cut_says_so(practice):
    submit(practice, "c11", framed("c", 'for (int n = 0; n < 40; n++) puts("debug");'))
    says(practice, "and more, which is not shown", "#counterexample")


def test_a_run_that_is_cut_short_says_why(open_page, tmp_path):
    with site_of(tmp_path, "--run-code", "--no-token") as site:
        page = open_page(site.url + PRACTICE, **DESKTOP)
        submit(page, "python3", SLEEPER)
        says(page, "Running the cases", "#result")
        page.reload()
        says(page, "cut short", "#result")
        page.reload()
        expect(page.locator("#result .advice")).to_have_count(0)

        page.click("#submit")
        says(page, "Running the cases", "#result")
        site.service.terminate()
        says(page, "stopped before the run was over", "#result")


def test_the_token_form_says_where_it_is_takes_the_focus_and_the_printed_line(open_page, tmp_path):
    with site_of(tmp_path, "--run-code", "--token", "first") as site:
        page = open_page(site.url + PRACTICE, **DESKTOP)
        says(page, "the token that you started it with", "#notice")
        expect(page.locator("#token")).to_be_focused()
        page.keyboard.insert_text(f"Open {site.url}/#token=first")
        page.keyboard.press("Enter")
        says(page, "Solved in 4 moves")

        site.service.terminate()
        site.service.wait()
        words = ["second" if word == "first" else word for word in site.service.args]
        with started(words, site.service.port, env={"PATH": os.defpath}):
            submit(page, "c11", right("c"))
            expect(page.locator("#token")).to_be_focused()
            page.keyboard.insert_text("second")
            page.keyboard.press("Enter")
            expect(page.locator("#token")).to_have_count(0)
            says(page, "Accepted", "#result")


def test_the_pen_gives_way_and_erases_a_second_red(page):
    press(page, "Wall")
    press(page, "Hint")
    says(page, "Hint: tilt right", "#status")
    press(page, "Wall")
    page.keyboard.press("Escape")
    expect(page.locator("[aria-pressed=true]")).to_have_count(0)

    page.fill("#text", "######\n#RROB#\n######")
    press(page, "Floor")
    drag(page, (1, 1), (1, 4))
    holds(page, "######\n#.ROB#\n######")

    want(page, "moves", "")
    press(page, "Blank")
    expect(page.locator("#text")).to_have_value("\n".join(["#" * 10, *["#........#"] * 8, "#" * 10]))


@pytest.mark.parametrize("locale", ["en", "ko"])
def test_no_heading_or_status_is_cut_off_on_a_phone(open_page, site, locale):
    for moves in ["RURD", "RLRURD", "LRLRLRLRURD"]:
        page = open_page(site + link(problem=13460, moves=moves), locale=locale, **PHONE)
        expect(page.locator("#summary.good, #summary.bad")).to_be_visible()
        page.wait_for_load_state("networkidle")
        for box in ["#summary", "#status"]:
            assert page.locator(box).evaluate("box => box.scrollHeight <= box.clientHeight"), (moves, box)


def test_tilts_during_an_outage_are_shown_to_wait_and_do_not_pile_up(page):
    page.route("**/v1/**", lambda route: route.fulfill(status=502))
    page.press("#board", "ArrowRight")
    says(page, "Your tilt right is waiting", "#status")
    for key in ["ArrowUp", "ArrowRight"]:
        page.press("#board", key)
    page.unroute("**/v1/**")
    says(page, "Move 1, right", "#status")
    says(page, "1 / 1", "#position")


def test_a_link_without_a_version_opens_or_says_what_is_wrong(open_page, site):
    holds(open_page(site + link().replace("v=3&", "")), TEXT)
    says(open_page(f"{site}/#bo"), "no board in it", "#notice")
    says(open_page(site + link(moves="RX")), "damaged", "#notice")


def test_curly_quotes_and_spaced_moves_are_understood(page):
    page.fill("#text", "\n".join(f"“{row}”," for row in ["#####", "#ROB#", "#####"]))
    says(page, "Solved in 1 move")
    page.select_option("#problem", "15644")
    page.fill("#output", "5 L D R D L")
    says(page, "spaces", "#verdict")
