"""What a learner is told about a real wrong program: the name, the direction or the line of its bug."""

import json
import os
import shutil

import pytest
from programs import grade, ids, right, write
from support import BINARY, PROGRAMS, SUBMISSIONS, fetch, run, serving

# Each is named after the mistake or the hint that it is owed.
BUGS = PROGRAMS / "bugs"
MISEXPLAINED = BUGS.parent / "misexplained"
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

    with serving("--deadline-ms", "600000") as server:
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
