"""Every language, confined, and the programs that Baekjoon took although they lean on its settings."""

import os
import signal
import subprocess
import time

import pytest
from programs import (
    ENDLESS,
    EXTENSIONS,
    GRADE,
    HUNGRY,
    NEWEST,
    NEWEST_TOOLS,
    READS_A_FILE,
    framed,
    grade,
    ids,
    right,
    write,
    wrong,
)
from support import PROGRAMS, ROOT, eventually, run

SUBMISSIONS = PROGRAMS / "submissions"


# The others are standards and runtimes of these.
USUAL = ["c11", "cpp17", "python3", "java", "nodejs", "go", "rust", "csharp"]


@pytest.mark.parametrize(
    "language", [pytest.param(id, marks=[] if id in USUAL else pytest.mark.slow) for id in EXTENSIONS]
)
def test_right_wrong_endless_and_hungry(language, tmp_path):
    check_language(language, EXTENSIONS[language], tmp_path)


@pytest.mark.parametrize("language", ["go", "java", "nodejs", "python3", "csharp"])
@pytest.mark.slow
def test_the_newest_toolchains(language, tmp_path):
    assert all((NEWEST_TOOLS / tool).exists() for tool in ["bin/go", "bin/javac", "bin/node", "lib/dotnet/dotnet"])
    check_language(language, EXTENSIONS[language], tmp_path, env=NEWEST)


@pytest.mark.slow
def test_what_only_new_compilers_take(tmp_path):
    answer = "IO.println(-1)"
    sources = {
        "13460.java": f"void main() {{ {answer}; }}",
        "Instance.java": f"public class Instance {{ void main() {{ {answer}; }} }}",
        "TopLevel.cs": "int[] all = [-1];\nList<int> list = new(all);\nConsole.WriteLine(list.Min());",
    }
    grades = grade("--count", 1, write(tmp_path, sources), env=NEWEST)
    assert len(grades) == 3 and all(one["verdict"] in ("accepted", "wrong_answer") for one in grades.values()), grades


def test_rust_may_be_of_either_edition(tmp_path):
    extras = {"old.rs": "fn gen() {}", "new.rs": "fn chain() { if let Some(n) = Some(1) && n > 0 {} }"}
    write(tmp_path, {name: right("rs") + extra for name, extra in extras.items()})
    assert [one["score"] for one in grade("--count", 2, "--language", "rust", tmp_path).values()] == [100, 100]


def test_hanging_scores_as_crashing_on_the_same_boards_does(tmp_path):
    prelude = (
        "import io, sys, time\ntext = sys.stdin.read()\nsys.stdin = io.StringIO(text)\nif text.startswith('10 10'):\n"
    )
    sources = {
        "hangs.py": "    end = time.time() + 30\n    while time.time() < end: pass\n",
        "crashes.py": "    1 / 0\n",
    }
    folder = write(tmp_path, {name: prelude + deed + right("py") for name, deed in sources.items()})
    crashes, hangs = grade("--scoring", "cases", "--time-limit-ms", 2000, folder, env={"PATH": os.defpath}).values()
    assert 50 < crashes["score"] < 90 and abs(hangs["score"] - crashes["score"]) <= 5
    assert (hangs["verdict"], hangs["passed"] + hangs["not_run"], crashes["not_run"]) == ("time_limit", 97, 0)


def check_language(language, extension, tmp_path, **options):
    flags = ["--language", language]
    write(tmp_path, {f"a/right.{extension}": right(extension), f"a/wrong.{extension}": wrong(extension)})
    write(tmp_path, {f"a/file.{extension}": framed(extension, READS_A_FILE[extension])})
    write(tmp_path, {f"b/endless.{extension}": framed(extension, ENDLESS[extension])})
    write(tmp_path, {f"b/hungry.{extension}": framed(extension, HUNGRY[extension])})
    grades = grade(*flags, "--count", 20, tmp_path / "a", **options)
    grades |= grade(*flags, "--count", 1, "--time-limit-ms", 2000, "--memory-limit-mb", 128, tmp_path / "b", **options)
    grades = {name.split(".")[0]: one for name, one in grades.items()}

    local = grades.pop("file")
    assert ids(local["hints"]) == ["reads_local_file"], local
    if local["verdict"] == "runtime_error":
        assert "at line 2" in local["message"], local["message"]
    verdicts = {"right": "accepted", "wrong": "wrong_answer", "endless": "time_limit", "hungry": "memory_limit"}
    assert {name: one["verdict"] for name, one in grades.items()} == verdicts, grades
    assert all(one["sandboxed"] and one["language"] == language for one in grades.values())
    assert "limit_too_high" in ids(grades["wrong"]["likely_mistakes"])


def test_what_old_solutions_lean_on(tmp_path):
    cpp, python = right("cpp"), right("py")
    dive = "int dive(int k) { volatile char pad[1000]; pad[0] = 1; return k ? dive(k - 1) + pad[0] : 0; }\n"
    sources = {
        "macros.cpp": ("#if defined(BOJ) && defined(ONLINE_JUDGE)\n" + cpp + "#endif\n", "cpp17"),
        "deep.cpp": (dive + "int depth = dive(100000);\n" + cpp, "cpp17"),
        "visit.cpp": ("#include <bits/stdc++.h>\nusing namespace std;\nint visit, byte = visit;\n" + cpp, "cpp14"),
        "concept.cpp": ("template <class T> concept Any = true;\n" + cpp, "cpp20"),
        "size_literal.cpp": (cpp + "static_assert(__cplusplus > 202002L);\n", "cpp23"),
        "utf16.py": (python.encode("utf-16"), "python3"),
        "cp949.py": (("# 구슬 탈출\n" + python).encode("cp949"), "python3"),
        "declared.py": (("# coding: cp949\n이름 = '똠'\n" + python).encode("cp949"), "python3"),
        "stack.py": ("import resource as r\nr.setrlimit(r.RLIMIT_STACK, (-1, -1))\n" + python, "python3"),
        "property.java": (right("java").replace("= 10", '= Integer.getInteger("BOJ") * 10'), "java"),
    }
    grades = grade("--count", 10, write(tmp_path, {name: source for name, (source, _) in sources.items()}))
    found = {name: (one["verdict"], one["language"]) for name, one in grades.items()}
    assert found == {name: ("accepted", language) for name, (_, language) in sources.items()}


@pytest.mark.slow
def test_old_c_builds_on_a_new_gcc(tmp_path):
    """`.ci/run all` installs it."""
    tools = ROOT / "target/ci/gcc/bin"
    assert int(run(tools / "cc", "-dumpversion").stdout.split(".")[0]) >= 14
    old = "count;\nnothing(a) { return; }\n" + right("c").replace("#include <stdio.h>", "#define EOF (-1)")
    (one,) = grade(write(tmp_path, {"old.c": old}), env={"PATH": f"{tools}:{os.defpath}"}).values()
    assert one["verdict"] == "accepted", one["message"]


@pytest.mark.slow
def test_only_mono_is_called_an_old_compiler(tmp_path):
    write(tmp_path, {"a.cs": "}{", "b.c": "}{"})
    for env, hints in [({"PATH": os.defpath}, ["old_compiler"]), (NEWEST, [])]:
        grades = grade("--count", 1, tmp_path, env=env)
        assert [ids(grades[name]["hints"]) for name in ["a.cs", "b.c"]] == [hints, []]


def test_crashes_and_void_main_are_explained(tmp_path):
    sources = {
        "noise.py": "import sys\nfor n in range(30000): print('debug', n, file=sys.stderr)\nprint([][0])",
        "segfault.c": framed("c", "*(volatile int *)8 = 1;"),
        "abort.cpp": framed("cpp", "std::vector<int>().at(3);"),
        "void.cpp": "void main() {}",
        "void.c": '#include <stdio.h>\nvoid main() { printf("-1"); }',
    }
    grades = grade("--count", 2, write(tmp_path, sources))
    assert "at line 3" in grades["noise.py"]["message"] and "IndexError" in grades["noise.py"]["message"]
    assert "segmentation fault" in grades["segfault.c"]["message"]
    assert "SIGABRT" in grades["abort.cpp"]["message"] and "out_of_range" in grades["abort.cpp"]["message"]
    assert ids(grades["void.cpp"]["hints"]) == ids(grades["void.c"]["hints"]) == ["void_main"]


@pytest.mark.slow
def test_the_stored_submissions():
    assert [one["verdict"] for one in grade(SUBMISSIONS / "accepted").values()] == ["accepted"] * 7
    assert {name: ids(one["hints"]) for name, one in grade(SUBMISSIONS / "needs-a-hint").items()} == {
        # It crashes just where there is no solution, which is what the hint says.
        "crash_after_noise.py": ["no_solution_output"],
        "debug_prints.py": ["debug_output"],
        "local_input_file.cpp": ["reads_local_file"],
        "solves_13459.py": ["wrong_problem"],
        "void_main.cpp": ["void_main"],
    }


@pytest.mark.alone
@pytest.mark.slow
def test_a_busy_machine_gives_no_false_verdict(tmp_path):
    """Thirty right programs beside four busy processes on two cores."""
    extensions = ["c"] * 12 + ["cpp"] * 10 + ["py"] * 4 + ["rs", "go", "js", "java"]
    write(tmp_path, {f"all/{n}.{extension}": right(extension) for n, extension in enumerate(extensions)})
    # At a fifth of a core, this one takes over three times its limit by the clock.
    burn = "#include <time.h>\n__attribute__((constructor)) void burn() { while (clock() < 240000); }\n"
    write(tmp_path, {"tight/burn.c": burn + right("c")})
    cores = ["taskset", "--cpu-list", ",".join(map(str, sorted(os.sched_getaffinity(0))[:2]))]
    busy = [subprocess.Popen([*cores, "timeout", "900", "sh", "-c", "while :; do :; done"]) for _ in range(4)]
    try:
        for _ in range(int(os.environ.get("BUSY_ROUNDS", "1"))):
            assert "30 of 30 accepted" in run(*cores, *GRADE, tmp_path / "all").stdout
        run(*cores, "nice", "-n", 5, *GRADE, "--count", 3, "--time-limit-ms", 300, tmp_path / "tight")
    finally:
        for process in busy:
            process.terminate()
            process.wait()


def test_ctrl_z_and_fg_give_no_false_verdict(tmp_path):
    script = f"touch {tmp_path}/began; sleep 0.1; exec {GRADE[0]} solve --problem 13460"
    words = [*GRADE, "--count", 3, "--time-limit-ms", 200, "--sandbox", "off", "--", "sh", "-c", script]
    with subprocess.Popen([str(word) for word in words], process_group=0) as grader:
        eventually((tmp_path / "began").exists)
        os.killpg(grader.pid, signal.SIGTSTP)
        time.sleep(1.5)
        os.killpg(grader.pid, signal.SIGCONT)
    assert grader.returncode == 0


# The search for a counterexample has a time limit, which a busy machine would reach.
@pytest.mark.alone
def test_a_grade_is_the_same_on_any_number_of_cores(tmp_path):
    # It hangs on boards of seven rows, and allows 11 moves on the others.
    hanging = wrong("py").replace(
        "\n\n\ndef roll", f"\nif len(rows) == 7:\n    exec({ENDLESS['py']!r})\n\n\ndef roll", 1
    )
    write(tmp_path, {"hangs.py": hanging, "wrong.c": wrong("c")})
    for name in ["hangs.py", "wrong.c"]:
        grades = [grade("--jobs", jobs, "--time-limit-ms", 1000, tmp_path / name).popitem()[1] for jobs in [1, 5]]
        for one in grades:
            del one["time_ms"], one["memory_mb"]
        assert grades[0] == grades[1]
        assert 0 < grades[0]["passed"] < 100
        assert (grades[0]["not_run"] > 0) == (name == "hangs.py")


@pytest.mark.slow
def test_what_a_class_shares_changes_no_build_and_is_cleaned_up(tmp_path):
    header = "#include <bits/stdc++.h>\n"
    files = {
        "a.cpp": header + right("cpp"),
        "b.cpp": "// 풀이\n" + header + header + right("cpp"),
        "c.cpp": "#define int long long\n" + header + "signed main() {}",
        "d.cpp": header + "int main() { return missing; }",
        **{f"{name}.go": right("go") for name in "efg"},
        "h.go": "package main\nfunc main() { missing() }",
    }
    write(tmp_path / "class", files)
    (tmp_path / "scratch").mkdir()
    environment = NEWEST | {"TMPDIR": str(tmp_path / "scratch")}
    together = grade("--count", 3, "--jobs", 1, tmp_path / "class", env=environment)
    assert list((tmp_path / "scratch").iterdir()) == []
    for name in ["c.cpp", "d.cpp", "h.go"]:
        (alone,) = grade("--count", 3, tmp_path / "class" / name, env=environment).values()
        assert together[name]["verdict"] == alone["verdict"]
        assert together[name]["message"].split("error")[-1] == alone["message"].split("error")[-1]
    assert [name for name, one in together.items() if one["verdict"] == "accepted"] == [
        "a.cpp",
        "b.cpp",
        "e.go",
        "f.go",
        "g.go",
    ]
