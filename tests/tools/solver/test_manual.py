"""Every `console` block in the manual is run, and must print what it shows.

A command must exit with 0, unless the next one is `echo $?`, which then shows its exit code.
"""

import itertools
import json
import os
import re

import pytest
from manual import comparable, examples
from support import BINARY, OJ_WITHOUT_UPDATE_CHECK, ROOT, run, serving

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
PRELUDE = f"""set -o pipefail; exec 2>&1
curl() {{ command curl -sS --fail-with-body "$@"; }}
oj() {{ python3 -c '{OJ_WITHOUT_UPDATE_CHECK}' "$@"; }}
"""
SHOW_EXIT_CODE = "echo $?"
# These serve until they are stopped, or take many minutes. `.ci/run all` runs the mutation measure and builds both
# images, and `test_delivery.py` runs them and an installed binary. Only the benchmark is left to be run by hand.
RUN_ELSEWHERE = (
    "cargo run --release -- serve",
    "cargo test --lib mutation",
    "docker build",
    "docker run",
    "cargo bench",
)


@pytest.fixture(scope="module")
def url():
    with serving("--run-code", "--no-token", env={"PATH": os.defpath}) as server:
        yield server.url


def test_the_readme_has_examples():
    assert {command.split()[0] for command, _ in examples(ROOT / "README.md")} >= {"curl", "marble-escape"}


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_examples_print_what_they_show(page, url, tmp_path):
    for folder in ["examples", "tests"]:
        (tmp_path / folder).symlink_to(ROOT / folder)
    env = os.environ | {"PATH": f"{BINARY.parent}:{os.environ['PATH']}"}
    commands = examples(page)
    for (command, shown), following in itertools.zip_longest(commands, commands[1:], fillvalue=("", "")):
        if command == SHOW_EXIT_CODE:
            continue
        code = int(following[1]) if following[0] == SHOW_EXIT_CODE else 0
        script = PRELUDE + command.replace("localhost:8080", url.removeprefix("http://"))
        printed = run("bash", "-c", script, cwd=tmp_path, env=env, code=code).stdout
        assert comparable(printed) == comparable(shown), command


def test_the_manuals_game_plays_every_level_of_the_pack_to_a_win(tmp_path):
    page = ROOT / "docs/levels.md"
    (game,) = re.findall(r"^```js\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    pack = run(BINARY, *examples(page)[0][0].split(" >")[0].split()[1:]).stdout
    play = """
        for (const line of require("fs").readFileSync(0, "utf8").trim().split("\\n")) {
          const game = newGame(JSON.parse(line));
          let moves = "";
          while (!game.isWon() && !game.isLost() && moves.length < 99) {
            moves += game.hint();
            game.tilt(game.hint());
          }
          console.log(game.marbles()[0] === null && moves);
        }"""
    played = run("node", "-e", game + play, input=pack).stdout.split()
    assert len(played) == 60 and played == [json.loads(line)["moves"] for line in pack.splitlines()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings], (file, anchor)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_other_command_goes_untested(page):
    blocks = "".join(re.findall(r"^```(?:sh|bash)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL))
    for command in blocks.replace("\\\n", "").splitlines():
        assert command.startswith(RUN_ELSEWHERE), command
