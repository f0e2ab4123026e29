"""A whole course on a variant: the task, its statement, practice from its link, and the marks."""

import json
import re

from pages import DESKTOP, link, says, submit
from playwright.sync_api import expect
from programs import ids, right, write
from support import BINARY, fetch, run


def test_from_the_statement_to_the_marks(browser, open_page, site, tmp_path):
    task = run(BINARY, "task", "--problem", 13460, "--max-moves", 14, "--max-side", 20).stdout
    programs = {"variant.py": right("py").replace("LIMIT = 10", "LIMIT = 14"), "plain.py": right("py")}
    write(tmp_path, {"task.toml": task} | {f"class/{name}": source for name, source in programs.items()})
    statement = run(BINARY, "statement", "--task", tmp_path / "task.toml", "--practice-url", site).stdout

    handout = browser.new_page()
    handout.set_content(statement)
    rules = handout.locator("p").all_inner_texts()[:3]
    page = open_page(handout.get_attribute("a", "href"), **DESKTOP)
    handout.close()
    says(page, "boards up to 20 by 20, and a move limit of 14", "#variant")
    for rule in rules:
        says(page, rule, "#task")

    page.reload()
    submit(page, "python3", programs["variant.py"])
    expect(page.locator("#result h2")).to_have_text("Accepted", timeout=120_000)
    submit(page, "python3", programs["plain.py"])
    expect(page.locator("#counterexample")).to_be_visible(timeout=120_000)
    expect(page.locator("#result h2")).to_have_text("Wrong answer")
    told = page.locator("#result .advice").inner_text()
    expect(page.locator("#summary")).to_have_text(re.compile("Solved in 1[1-4] moves"))

    done = run(BINARY, "grade", "--task", "task.toml", "--report", "json", "class", cwd=tmp_path, code=1)
    plain, variant = json.loads(done.stdout)["submissions"]
    assert (variant["verdict"], plain["verdict"]) == ("accepted", "wrong_answer")
    assert ids(plain["likely_mistakes"] + plain["hints"]) == ["original_limit"]
    assert plain["hints"][0]["description"] in told


def test_practice_is_on_other_cases_than_a_task_whose_seed_was_typed(open_page, site):
    page = open_page(site + link(view="practice", problem=13460), **DESKTOP)
    # Firefox does not show Playwright a request's body.
    page.evaluate("""() => {
        const send = fetch;
        fetch = (url, options) => (url.endsWith("submit") && (window.sent = options.body), send(url, options));
    }""")
    submit(page, "c11", right("c"))

    def inputs(task):
        return {case["input"] for case in fetch(f"{site}/v1/suite", {"task": task})["cases"]}

    practised = inputs(json.loads(page.evaluate("sent"))["task"])
    for seed in [0, 1, 42]:
        # The generator leaves fewer than 25 of its stored boards unchanged, so any two seeds may share those.
        assert len(practised & inputs({"problem": 13460, "seed": seed})) < 25
