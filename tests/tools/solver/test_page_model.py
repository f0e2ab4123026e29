"""Runs the tests of the page's state, which need Node and no browser."""

import shutil

import pytest
from support import ROOT, run

MODEL = "src/server/page/model"


@pytest.fixture
def copy(tmp_path):
    """Beside a package.json, without which an older Node does not take the files for modules."""
    for folder in [MODEL, "tests/page"]:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    return tmp_path


def test_the_state_loses_no_work(copy):
    run("node", "--test", "tests/page/model.test.js", cwd=copy)


@pytest.mark.parametrize(
    ("file", "right", "wrong", "complaint"),
    [
        ("game.js", "goesOnFromItsEnd ? game.kept : ownGames(game)", "[]", "tilt lost"),
        ("game.js", "step: 0, kept: ownGames(game)", "step: 0, kept: []", "showProgram lost"),
        ("task.js", "{ ...task, problem }", "{ ...task, problem, variants: {} }", "max_moves"),
    ],
)
def test_those_tests_notice_a_loss(copy, file, right, wrong, complaint):
    path = copy / MODEL / file
    assert right in path.read_text()
    path.write_text(path.read_text().replace(right, wrong))
    assert complaint in run("node", "--test", "tests/page/model.test.js", cwd=copy, code=1).stdout
