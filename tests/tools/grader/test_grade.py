"""`grade` on real sources, built with the machine's compilers."""

import csv
import functools
import io
import os
import pty
import subprocess
from xml.etree import ElementTree

import programs
import pytest
from support import BINARY, SUBMISSIONS, run

GRADE = [BINARY, "grade", "--problem", "15644", "--seed", "0", "--generator", "1"]
# A wrong program is named for its mistake, unless no model has it.
UNMODELLED = {
    "crash_at_ten_rows.py": "runtime_error",
    "endless_loop.c": "time_limit",
    "endless_output.cpp": "output_limit",
    "endless_queue.py": "memory_limit",
    "path_backwards.py": "wrong_answer",
}
MODELLED = {
    "BothFallWins.java": "both_fall_wins",
    "collision_order.cpp": "collision_order",
    "limit_too_high.rs": "limit_too_high",
    "visited_per_marble.c": "visited_per_marble",
    "visited_red_only.py": "visited_red_only",
}


grade = functools.partial(programs.grade, "--generator", 1, problem=15644, code=1)


@pytest.fixture(scope="module")
def wrong():
    return grade("--memory-limit-mb", 128, SUBMISSIONS / "wrong")


def test_right_programs_with_other_tie_breaks_pass():
    assert [one["passed"] for one in grade(SUBMISSIONS / "right", code=0).values()] == [100, 100]


def test_each_wrong_program_gets_its_verdict_and_its_mistake(wrong):
    found = {
        name: (one["verdict"], [mistake["id"] for mistake in one["likely_mistakes"]]) for name, one in wrong.items()
    }
    expected = {name: (verdict, []) for name, verdict in UNMODELLED.items()}
    assert found == expected | {name: ("wrong_answer", [mistake]) for name, mistake in MODELLED.items()}


def test_counterexamples_are_legal_and_small(wrong):
    sizes = {}
    for name, one in wrong.items():
        run(BINARY, "validate", input=one["counterexample"]["input"])
        sizes[name] = [int(side) for side in one["counterexample"]["input"].split()[:2]]
    print(sizes)
    assert sizes["crash_at_ten_rows.py"] == [10, 3]
    assert all(rows * cols <= 42 for name, (rows, cols) in sizes.items() if name.startswith(("collision", "visited")))


@pytest.mark.parametrize("name", [*MODELLED, "path_backwards.py", "crash_at_ten_rows.py"])
def test_a_counterexample_fails_outside_the_grader_too(wrong, name, tmp_path):
    source, example = SUBMISSIONS / "wrong" / name, wrong[name]["counterexample"]
    if compiler := {".c": "cc", ".cpp": "c++", ".rs": "rustc"}.get(source.suffix):
        run(compiler, *(["--edition=2021"] if compiler == "rustc" else []), source, "-o", tmp_path / "program")
    words = {".py": ["python3", source], ".java": ["java", source]}.get(source.suffix, [tmp_path / "program"])
    again = run(*words, input=example["input"], code=None)
    assert again.stdout == example["got"] and (again.returncode != 0) == name.startswith("crash")
    (tmp_path / "in").write_text(example["input"])
    (tmp_path / "out").write_text(again.stdout)
    assert run(BINARY, "check", "--problem", 15644, "in", "out", cwd=tmp_path, code=None).returncode in (1, 2)


def test_sources_as_students_save_them(tmp_path):
    java = 'public class 구슬 { public static void main(String[] a) { System.out.println("-1"); } }'
    hog = "class Main { public static void main(String[] a) { System.out.println(new long[1 << 28].length); } }"
    sources = {
        "utf16.cpp": ('#include <cstdio>\r\nint main() { puts("-1"); }'.encode("utf-16"), "wrong_answer"),
        "cp949.java": (("// 구슬 탈출\n" + java.replace("구슬", "Main")).encode("cp949"), "wrong_answer"),
        "any name.java": (f"// public class Other\n{java}".encode("utf-8-sig"), "wrong_answer"),
        "hog.java": (hog.encode(), "memory_limit"),
        "queue.py": (b"import queue\nprint(queue.Queue().qsize() - 1)", "wrong_answer"),
        "-o.C": (b"int main() { return 1; }", "runtime_error"),
        "no_main.java": (b"class Main {}", "compile_error"),
    } | {f"broken.{extension}": (b"}{", "compile_error") for extension in ["c", "cpp", "java", "py", "rs"]}
    for name, (source, _) in sources.items():
        (tmp_path / name).write_bytes(source)
    verdicts = {name: one["verdict"] for name, one in grade("--count", 1, tmp_path).items()}
    assert verdicts == {name: verdict for name, (_, verdict) in sources.items()}

    table = list(csv.DictReader(io.StringIO(run(*GRADE, "--count", 1, "--report", "csv", tmp_path, code=1).stdout)))
    assert {row["name"].lstrip("'"): row["verdict"] for row in table} == verdicts
    cases = ElementTree.fromstring(run(*GRADE, "--count", 1, "--report", "junit", tmp_path, code=1).stdout)
    assert {case.get("name"): case.find("failure").get("type") for case in cases} == verdicts


def test_a_broken_compiler_is_our_error(tmp_path):
    (tmp_path / "cc").symlink_to("/bin/false")
    (graded,) = grade(SUBMISSIONS / "right/iterative_deepening.c", code=3, env={"PATH": tmp_path}).values()
    assert (graded["verdict"], graded["passed"]) == ("judge_error", None)


def on_a_terminal(*words, **env):
    ours, theirs = pty.openpty()
    shown = b""
    with subprocess.Popen(words, stdout=theirs, stderr=theirs, env={"TERM": "xterm", "PATH": os.defpath} | env):
        os.close(theirs)
        try:
            while more := os.read(ours, 4096):
                shown += more
        except OSError:
            os.close(ours)
    return shown.decode()


def test_a_terminal_gets_a_progress_bar_and_colour(tmp_path):
    assert "/3 cases" in on_a_terminal(*GRADE, "--count", "3", "--", "sleep", "0.1")
    (tmp_path / "board").write_text("##### #ROB# #####")
    solve = [BINARY, "solve", "--steps", tmp_path / "board"]
    assert "\x1b[91mR" in on_a_terminal(*solve) and "\x1b" not in on_a_terminal(*solve, NO_COLOR="1")
