"""What a learner is told about a real wrong program: the name, the direction or the line of its bug."""

import json
import os
import re
import shutil

import pytest
from programs import grade, ids, right, write
from support import BINARY, PROGRAMS, SUBMISSIONS, fetch, run, sampled, serving

# Each is named after the mistake or the hint that it is owed.
BUGS = PROGRAMS / "bugs"
MISEXPLAINED = BUGS.parent / "misexplained"
UNEXPLAINED = BUGS.parent / "unexplained"
SEEDS = range(int(os.environ.get("BUG_SEEDS", "2")))
LINES = {"compiler_warning": {15}, "digit_zero": {11}, "memory_error": {28, 57}}
# The slip of `one_direction.cpp` is a true case of this mistake too.
ALSO_NAMED = {"one_direction": ["collision_order"]}


@pytest.mark.parametrize("seed", SEEDS)
def test_each_known_bug_gets_its_id_and_no_other(seed):
    quick = ["--memory-limit-mb", 64]
    grades = grade(*quick, *BUGS.glob("*.c*"), seed=seed) | grade(*quick, *BUGS.glob("*.py"), problem=15644, seed=seed)
    assert len(grades) == len(list(BUGS.iterdir()))
    for name, one in grades.items():
        owed = os.path.basename(name).split(".")[0]
        told = ids(one["likely_mistakes"] + one["hints"])
        assert told == ([] if owed == "right" else [*ALSO_NAMED.get(owed, []), owed]), one
        if owed in LINES:
            assert one["hints"][0]["line"] in LINES[owed]
            assert name.endswith(one["hints"][0]["file"])
        if owed == "one_direction":
            assert one["hints"][0]["directions"] == "R"


@pytest.mark.parametrize("seed", [2, 3])
def test_a_model_is_found_among_many_that_the_suite_cannot_tell_from_it(seed):
    (one,) = grade("--generator", 2, BUGS / "win_checked_after_visited.cpp", seed=seed).values()
    assert ids(one["likely_mistakes"]) == ["win_checked_after_visited"]


def test_a_wrong_limit_fails_with_no_options():
    programs = [BUGS / "limit_too_high.cpp", MISEXPLAINED / "first_in_level.cpp"]
    for seed in [[], ["--seed", 7]]:
        done = run(BINARY, "grade", "--problem", 13460, *seed, *programs, code=1)
        assert done.stdout.count(": wrong_answer") == 2, done.stderr


def broken(old, new):
    source = (BUGS / "right.cpp").read_text()
    assert old in source
    return source.replace(old, new, 1)


def test_the_line_is_the_students_own_and_not_the_librarys(tmp_path):
    steps = "#include <vector>\nstd::vector<int> steps(3);\ninline void count(int d) {\n    steps[d * 99999]++;\n}\n"
    files = {
        "a/my 풀이.cpp.txt": broken("        q.pop();", "        q.pop(); q.pop();"),
        "b/main.cpp": '#include "lib/steps.h"\n' + broken("roll(rx, ry, d);", "count(d); roll(rx, ry, d);"),
        "b/lib/steps.h": steps,
        "c/main.cpp": broken("int main() {", "int main() { int unset; if (unset != 12345) return 3;"),
    }
    grades = grade("--layout", "folders", "--count", 10, "--memory-limit-mb", 64, write(tmp_path, files))
    told = {name: [(hint["id"], hint["file"], hint["line"]) for hint in one["hints"]] for name, one in grades.items()}
    assert told == {
        "a": [("memory_error", "my 풀이.cpp.txt", 31)],
        "b": [("memory_error", "lib/steps.h", 4)],
        "c": [("compiler_warning", "main.cpp", 16)],
    }


def test_without_the_sanitizers_the_grade_is_the_same_but_for_the_hint(tmp_path):
    refusing = f'#!/bin/sh\ncase "$*" in *-fsanitize*) exit 1;; esac\nexec {shutil.which("c++")} "$@"\n'
    write(tmp_path, {"bin/c++": refusing})
    (tmp_path / "bin/c++").chmod(0o755)
    sources = ["--memory-limit-mb", 64, BUGS / "memory_error.cpp", BUGS / "compiler_warning.cpp"]
    full = grade(*sources)
    bare = grade(*sources, env={"PATH": f"{tmp_path}/bin:{os.defpath}"})
    for name, one in full.items():
        assert (one["verdict"], one["passed"]) == (bare[name]["verdict"], bare[name]["passed"])
    told = {hint["id"] for one in bare.values() for hint in one["hints"]}
    assert "compiler_warning" in told
    assert "memory_error" not in told


def test_a_pipeline_gets_the_direction_from_outputs_alone(tmp_path):
    # Tilted up, a marble rolls at most two cells.
    source = right("py").replace("def roll(at, step):\n", "def roll(at, step):\n    start = at\n")
    source = source.replace('!= "#":', '!= "#" and (step != -width or start - at < 2 * width):', 1)
    write(tmp_path, {"main.py": source})

    def output(text):
        return run("python3", tmp_path / "main.py", input=text).stdout

    with serving() as server:
        suite = fetch(f"{server.url}/v1/suite", {"task": {"problem": 13460, "seed": 3}})
        request = {"task": suite["task"], "outputs": [output(case["input"]) for case in suite["cases"]], "extra": []}
        for _ in range(9):
            reply = fetch(f"{server.url}/v1/grade", request, {"Accept-Language": "ko"})
            request["extra"] += [{"input": text, "output": output(text)} for text in reply["next_inputs"]]
    assert (reply["next_inputs"], reply["likely_mistakes"]) == ([], [])
    (hint,) = reply["hints"]
    assert (hint["id"], hint["directions"]) == ("one_direction", "U")
    assert "위로" in hint["description"]


def told(one):
    return [(advice["id"], advice.get("line")) for advice in one["likely_mistakes"] + one["hints"]]


def test_the_plain_facts_come_first_and_nothing_false_follows():
    grades = grade(MISEXPLAINED, SUBMISSIONS / "wrong/visited_red_only.py")
    assert {os.path.basename(name): told(one) for name, one in grades.items()} == {
        "constant.py": [("constant_output", None)],
        "first_in_level.cpp": [("over_the_limit", None)],
        "last_level_cut_short.cpp": [],
        "local_file.cpp": [("reads_local_file", None)],
        "nbsp.cpp": [("invisible_character", 34)],
        "prints_board.cpp": [("marbles_overlap", None), ("debug_output", None)],
        "scanf_s.cpp": [("visual_studio", 14)],
        "stdafx.cpp": [("visual_studio", 1)],
        "visited_red_only.py": [("visited_red_only", None), ("wrong_problem", None)],
    }


def test_many_failures_at_the_limit_blame_no_direction(tmp_path):
    deep = run(BINARY, "generate", "--min-moves", 11, "--count", 200).stdout
    boards = ["10 10\n" + rows for rows in deep.split("10 10\n")[1:]]
    task = run(BINARY, "task", "--problem", 13460, "--seed", 0).stdout
    write(tmp_path, {"task.toml": f"{task}\nboards = {json.dumps(boards)}\n"})
    (one,) = grade("--task", tmp_path / "task.toml", MISEXPLAINED / "first_in_level.cpp").values()
    assert told(one) == [("over_the_limit", None)]


def test_an_own_board_has_its_own_message_and_stderr():
    source = "import sys\nrows = int(input().split()[0])\nprint('rows:', rows, file=sys.stderr)\nprint(1 // (rows - 3))"
    task = {"problem": 13460, "seed": 0, "count": 0, "boards": ["##### #ROB# #####", "##### #ROB# #...# #####"]}
    with serving("--run-code", "--no-token", env={"PATH": os.defpath}) as server:
        request = {"task": task, "language": "python3", "source": source, "detail": "cases"}
        crashed, passed = fetch(f"{server.url}/v1/submit", request, {"Content-Type": "application/json"})["cases"]
    assert "ZeroDivisionError" in crashed["message"] and "rows: 3" in crashed["stderr"]
    assert (passed["verdict"], passed["stderr"]) == ("accepted", "rows: 4")


@pytest.mark.parametrize("seed", sampled(range(5), 1))
def test_loops_and_a_printed_board_are_told_at_any_seed(seed):
    owed = {
        "never_pops.cpp": "endless_loop",
        "roll_spins.c": "endless_loop",
        "prints_only_the_board.py": "debug_output",
    }
    grades = grade("--time-limit-ms", 500, *(UNEXPLAINED / name for name in owed), seed=seed)
    assert {os.path.basename(name): ids(one["hints"]) for name, one in grades.items()} == {
        name: [hint] for name, hint in owed.items()
    }
    for one in grades.values():
        rows, cols = map(int, one["counterexample"]["input"].split()[:2])
        assert rows * cols <= 20


@pytest.mark.parametrize("seed", sampled(range(5), 1))
def test_with_no_generated_case_the_advice_is_about_the_given_board(seed, tmp_path):
    board = ["#" * 10, "#R..O...B#", *["#........#"] * 7, "#" * 10]
    task = f"format = 2\nproblem = 13460\ngenerator = 3\nseed = {seed}\ncount = 0\nboards = ['{' '.join(board)}']"
    (one,) = grade("--task", write(tmp_path, {"t.toml": task}) / "t.toml", UNEXPLAINED / "two_crashes.cpp").values()
    assert one["counterexample"]["input"].split()[2:] == board
    assert [(hint["id"], hint["line"], "example" in hint) for hint in one["hints"]] == [("memory_error", 10, False)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 3])
def test_a_right_program_that_tries_every_sequence_is_not_told_that_it_loops(seed):
    (one,) = grade("--count", 30, PROGRAMS / "slow/every_sequence.py", seed=seed).values()
    assert (one["verdict"], one["hints"]) == ("time_limit", [])


def test_feedback_names_every_file_that_was_tried_and_spares_what_is_no_help(tmp_path):
    students = {
        "kim/scratch.py": "print(3)",
        "kim/main.py": "print({}[input() and 'mine'])",
        "lee/main.c": "int main() { return x; }",
        "park/main.c": right("c"),
        "roh/main.py": "print(1 // (int(input().split()[0]) - 10))",
    }
    words = [
        "grade",
        "--problem",
        13460,
        "--seed",
        0,
        "--count",
        20,
        "--layout",
        "folders",
        write(tmp_path / "in", students),
    ]
    text = run(BINARY, *words, "--feedback", tmp_path / "out", code=1).stdout
    assert "main.py: Runtime error" in text and "KeyError: 'mine'" in text
    pages = {path.stem: path.read_text() for path in (tmp_path / "out").glob("*.html")}
    assert "KeyError" in pages["kim"]
    assert "undeclared" in pages["lee"] and "-Wno" not in pages["lee"] and "top level" not in pages["lee"]
    assert re.search(r"Case \d+: Runtime error</h4><pre>[^<]*ZeroDivisionError", pages["roh"])
    assert [name for name in ["kim", "lee", "park"] if "Balanced scoring" in pages[name]] == ["kim"]


@pytest.mark.parametrize("mode", [0o644, 0o755])
@pytest.mark.parametrize("layout", [[], ["--layout", "folders"], ["--layout", "single"]])
def test_a_source_with_no_extension_needs_a_language(layout, mode, tmp_path):
    (write(tmp_path, {"kim/solution": right("c")}) / "kim/solution").chmod(mode)
    words = ["--count", 5, *layout, tmp_path if layout else tmp_path / "kim/solution"]
    (refused,) = grade(*words).values()
    assert refused["score"] is None and "solution has no extension" in refused["message"]
    (graded,) = grade("--language", "c11", *words).values()
    assert graded["verdict"] == "accepted"
