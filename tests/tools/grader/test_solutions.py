"""Finding the solution among a student's files, however they are laid out. Every student here is right."""

import json

import pytest
from archives import tarred, zipped
from programs import GRADE, NEWEST, grade, right, write, wrong
from support import PROGRAMS, run

STUDENTS = PROGRAMS / "students"
C, CPP, PYTHON, JAVA = (right(extension) for extension in ["c", "cpp", "py", "java"])
AS_FUNCTION = "def main():\n" + "".join(f"    {line}\n" for line in PYTHON.splitlines())
SOLVE_CPP = CPP.replace("int main() {", "int solve() {").rstrip().removesuffix("}") + "return 0; }"
CALLS_SOLVE = "int main() { return solve(); }"
GENERATOR = 'print("3 5\\n#####\\n#ROB#\\n#####")'


# Each student's files, and the one that must be graded.
LAYOUTS = {
    "package": ({"marble/__init__.py": "", "marble/search.py": PYTHON}, "marble/search.py"),
    "setup": ({"setup.py": "from setuptools import setup\nsetup()", "marble.py": PYTHON}, "marble.py"),
    "generator": ({"boards.py": GENERATOR, "escape.py": PYTHON}, "escape.py"),
    "nested-header": (
        {"a.c": '#include "a.h"\n' + C.replace("= 10", "= TEN", 1), "a.h": '#include "b.h"', "b.h": "#define TEN 10"},
        "a.c",
    ),
    "relative-imports": (
        {
            "marble/__init__.py": "",
            "marble/search.py": AS_FUNCTION,
            "marble/__main__.py": "from .search import main\nmain()",
        },
        "marble/__main__.py",
    ),
    "imports-from-the-root": (
        {"lib/search.py": AS_FUNCTION, "app/go.py": "from lib.search import main\nmain()"},
        "app/go.py",
    ),
    "cmake": (
        {
            "src/main.cpp": "#include <board.h>\n" + CALLS_SOLVE,
            "src/board.cpp": SOLVE_CPP,
            "src/board_test.cpp": "#include <gtest/gtest.h>\nTEST(Board, Solves) {}",
            "include/board.h": "int solve();",
            "build/CMakeFiles/CMakeCXXCompilerId.cpp": "int main() {}",
        },
        "src/main.cpp",
    ),
    "two-versions": (
        {
            "v1/main.cpp": "int solve();\n" + CALLS_SOLVE,
            "v1/board.cpp": SOLVE_CPP.replace("= 10", "= 11", 1),
            "v2/main.cpp": "int solve();\n" + CALLS_SOLVE,
            "v2/board.cpp": SOLVE_CPP,
        },
        "v2/main.cpp",
    ),
    "maven": (
        {
            "src/main/java/edu/hw/App.java": "package edu.hw;\npublic class App {\n"
            "public static void main(String[] a) throws Exception { Right.main(a); } }",
            "src/main/java/edu/hw/Right.java": "package edu.hw;\n" + JAVA,
            "src/test/java/edu/hw/AppTest.java": "package edu.hw;\nimport org.junit.Test;\nclass AppTest {}",
        },
        "src/main/java/edu/hw/App.java",
    ),
    "cargo": (
        {
            "src/main.rs": "mod search;\nfn main() { search::run() }",
            "src/search.rs": right("rs").replace("fn main", "pub fn run"),
            "build.rs": "fn main() {}",
            "target/debug/build/out.rs": "fn main() {}",
        },
        "src/main.rs",
    ),
    "first-try-in-another-language": ({"main.c": wrong("c"), "두 번째 시도.py": PYTHON}, "두 번째 시도.py"),
    "misnamed": ({"13459.c": C, "main.c": "}{"}, "13459.c"),
    "folder-called-program": ({"program/-o x.C": C}, "program/-o x.C"),
    "tar-in-a-zip": (
        {"hw.zip": zipped({"hw.tar.gz": tarred({"./hw/a.c": C, "./hw/._a.c": "}{"})})},
        "hw.zip/hw.tar.gz/hw/a.c",
    ),
}


def test_each_layout_scores_100_and_names_its_file(tmp_path):
    for name, (files, _) in LAYOUTS.items():
        write(tmp_path / name, files)
    grades = grade("--count", 20, "--layout", "folders", tmp_path)
    found = {name: (one["score"], one["file"]) for name, one in grades.items()}
    assert found == {name: (100, file) for name, (_, file) in LAYOUTS.items()}, grades


@pytest.mark.slow
def test_the_stored_students():
    assert [one["score"] for one in grade("--layout", "folders", STUDENTS, env=NEWEST).values()] == [100] * 9


def test_the_best_counts_but_another_problems_solution_earns_nothing(tmp_path):
    unlimited = C.replace("= 10", "= 99", 1)
    files = {"a/main.py": "print(-1)", "a/second.c": wrong("c"), "b/main.py": "print(-1)", "b/15653.c": unlimited}
    grades = grade("--layout", "folders", write(tmp_path, files | {"c/15653.c": unlimited}))
    assert [one["file"] for one in grades.values()] == ["second.c", "main.py", None]
    assert grades["c"]["verdict"] == "judge_error"


def test_a_lone_source_finds_the_headers_of_its_headers(tmp_path):
    write(tmp_path, LAYOUTS["nested-header"][0])
    run(*GRADE, "--count", 5, tmp_path / "a.c")


def test_a_canvas_name_may_be_a_copys_or_the_students_own(tmp_path):
    source = '#include "util-2.h"\n#include "board.h"\n' + C.replace("= 10", "= FIVE + SIX - 1", 1)
    files = {"a_1_7_main-1.c": source, "a_1_8_util-2.h": "#define FIVE 5", "a_1_9_board-1.h": "#define SIX 6"}
    (one,) = grade("--count", 20, "--layout", "canvas", write(tmp_path, files)).values()
    assert (one["score"], one["file"]) == (100, "main-1.c")


def test_all_the_paths_are_one_student(tmp_path):
    repository = write(tmp_path / "hw3", {"src/a.c": C, "tests/test.py": "", "README.md": ""})
    assert {
        name: one["file"] for name, one in grade("--count", 5, "--layout", "single", ".", cwd=repository).items()
    } == {"hw3": "src/a.c"}
    write(tmp_path, {"main.cpp": "int solve();\n" + CALLS_SOLVE, "board.cpp": SOLVE_CPP})
    run(*GRADE, "--count", 5, "--layout", "single", "main.cpp", "board.cpp", cwd=tmp_path)


def test_a_repository_organised_by_language_is_one_student(tmp_path):
    problem = "백준/Gold/13460. 구슬 탈출 2"
    files = {f"C/{problem}/a.c": wrong("c"), f"Python/{problem}/a.py": PYTHON, "Swift/백준/Bronze/1000/a.swift": ""}
    write(
        tmp_path,
        {"mina.zip": zipped(files), "by-github.zip": zipped({f"mina/{name}": text for name, text in files.items()})},
    )
    write(tmp_path / "mina", files)
    for path in ["mina", "mina.zip", "by-github.zip"]:
        grades = grade("--count", 20, "--layout", "auto", tmp_path / path)
        assert {name: one["score"] for name, one in grades.items()} == {"mina": 100}, path


def test_every_report_names_the_file(tmp_path):
    write(tmp_path, {"in/a_1_assignsubmission_file/chosen.c": C, "in/a_1_assignsubmission_file/b.py": ""})
    write(tmp_path, {"sheet": "Identifier,Grade,Maximum Grade,Feedback comments\nParticipant 1,,10,"})
    for report in ["text", "json", "csv", "html", "moodle", "gradescope", "junit"]:
        flags = ["--report", report, "--feedback", report, *(["--worksheet", "sheet"] if report == "moodle" else [])]
        done = run(*GRADE, "--count", 1, "--layout", "moodle", *flags, "in", cwd=tmp_path)
        assert "chosen.c" in done.stdout, report
    assert "chosen.c" in (tmp_path / "text/a_1_assignsubmission_file/feedback.html").read_text()


@pytest.mark.parametrize(("name", "pack"), [("class.zip", zipped), ("class.tar.gz", tarred)])
def test_one_students_bulk_spoils_nobody(name, pack, tmp_path):
    filler = "/" * 8192
    files = {f"a/node_modules/p/{n}.js": filler for n in range(8300)} | {"a/main.c": C}
    venv = {f"env/lib/site-packages/p/{n}.py": filler for n in range(3000)} | {"env/lib/site-packages/data.zip": "PK"}
    files |= {"b.zip": zipped(venv | {"main.c": C}), "c/main.c": C, "d/big.c": " " * (17 << 20), "d/main.c": C}
    files["e/1.zip"] = zipped({"2.zip": zipped({"3.zip": zipped({"main.c": C})})})
    files["f/백준/Gold/13460/a.c"] = C
    report = json.loads(
        run(*GRADE, "--count", 1, "--report", "json", write(tmp_path, {name: pack(files)}) / name, code=3).stdout
    )

    assert [one["score"] for one in report["submissions"]] == [100, 100, 100, 100, None, 100]
    assert "only 3 deep" in report["submissions"][4]["message"]
    assert [one["path"] for one in report["skipped"]] == ["a/node_modules", "b/env/lib/site-packages"]
