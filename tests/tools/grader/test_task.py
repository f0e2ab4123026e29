"""A teacher's own task: its scores, its variants, and regrades. The students' names are placeholders."""

import json
import random
import shutil
import signal
import subprocess

import pytest
from programs import grade, ids, right, write, wrong
from sklearn.metrics import balanced_accuracy_score
from support import BINARY, BOARD, IS_WHOLE, PROBLEMS, ROOT, eventually, fetch, run, serving

SEED = 271828
VARIANT = "max_moves = 17\nmax_side = 24\n"

# A plain search that shares nothing with ours. Its arrays hold SIDE rows and columns, and it reads no more.
SEARCH = """#include <stdio.h>
enum { LIMIT = %d, SIDE = %d, CELLS = SIDE * SIDE };
static char grid[CELLS], seen[CELLS][CELLS];
static struct { int red, blue, moves; } queue[CELLS * CELLS];

static int roll(int at, int step) {
    while (grid[at] != 'O' && at + step < CELLS && grid[at + step] > '#') at += step;
    return at;
}

int main(void) {
    int rows, cols, end = 1, steps[] = {1, -1, SIDE, -SIDE};
    char cell;
    scanf("%%d %%d", &rows, &cols);
    for (int n = 0; n < rows * cols && scanf(" %%c", &cell) == 1; n++) {
        int at = n / cols * SIDE + n %% cols;
        if (n / cols >= SIDE || n %% cols >= SIDE) continue;
        grid[at] = cell;
        if (cell == 'R') queue[0].red = at;
        if (cell == 'B') queue[0].blue = at;
    }
    for (int next = 0; next < end && queue[next].moves < LIMIT; next++) {
        for (int way = 0; way < 4 && queue[0].red && queue[0].blue; way++) {
            int step = steps[way], red = roll(queue[next].red, step), blue = roll(queue[next].blue, step);
            if (grid[blue] == 'O') continue;
            if (grid[red] == 'O') return !printf("%%d\\n", queue[next].moves + 1);
            if (red == blue) *((queue[next].red - queue[next].blue) * step < 0 ? &red : &blue) -= step;
            if (seen[red][blue]++) { seen[red][blue] = 1; continue; }
            queue[end].red = red, queue[end].blue = blue, queue[end++].moves = queue[next].moves + 1;
        }
    }
    puts("-1");
}"""


def task_file(folder, keys="", seed=SEED):
    return write(folder, {"task.toml": f"format = 1\nproblem = 13460\nseed = {seed}\n{keys}"}) / "task.toml"


def printing(answer):
    return f'#include <stdio.h>\nint main() {{ puts("{answer}"); }}'


def test_balanced_scores_follow_the_size_of_the_bug(tmp_path):
    sources = {f"limit{limit}.c": SEARCH % (limit, 10) for limit in [1, 9, 10, 11]}
    sources |= {f"prints{answer}.c": printing(answer) for answer in [-1, 1, 10]}
    grades = grade("--task", task_file(tmp_path), write(tmp_path / "in", sources))
    scores = {name.removesuffix(".c"): one["score"] for name, one in grades.items()}
    print(scores)
    assert [scores[name] for name in ["prints-1", "prints1", "prints10", "limit10"]] == [0, 0, 0, 100]
    assert 0 < scores["limit1"] <= 15 and 85 <= scores["limit9"] < 100 and 85 <= scores["limit11"] < 100


@pytest.mark.filterwarnings("ignore:y_pred contains classes")
@pytest.mark.parametrize("problem", [13459, 13460, 15653])
def test_the_formula_is_scikit_learns(problem, url):
    suite = fetch(f"{url}/v1/suite", {"task": {"problem": problem, "seed": 1}})
    answers = [case["output"] for case in suite["cases"]]
    chance = random.Random(problem)
    for skill in range(20):
        outputs = [answer if chance.random() < skill / 20 else chance.choice(answers) for answer in answers]
        theirs = max(0, 100 * balanced_accuracy_score(answers, outputs, adjusted=True))
        ours = fetch(f"{url}/v1/grade", {"task": suite["task"], "outputs": outputs})["score"]
        assert ours == pytest.approx(theirs, abs=0.01)


@pytest.mark.slow
def test_a_variant_catches_the_old_limits_at_twenty_seeds(tmp_path, url):
    programs = {"fitting": (17, 24), "limit16": (16, 24), "limit18": (18, 24), "small_arrays": (17, 10)}
    for name, limits in programs.items():
        run("cc", "-O1", "-xc", "-", "-o", tmp_path / name, input=SEARCH % limits)

    for seed in range(20):
        suite = fetch(f"{url}/v1/suite", {"task": {"problem": 13460, "seed": seed, "max_moves": 17, "max_side": 24}})
        for name in programs:
            outputs = [run(tmp_path / name, input=case["input"]).stdout for case in suite["cases"]]
            verdict = fetch(f"{url}/v1/grade", {"task": suite["task"], "outputs": outputs})["verdict"]
            assert verdict == ("accepted" if name == "fitting" else "wrong_answer"), (seed, name)


def test_a_variants_mistakes_and_counterexamples_follow_it(tmp_path):
    sources = {f"limit{limit}.c": SEARCH % (limit, 24) for limit in [16, 17, 18]} | {"small.c": SEARCH % (17, 10)}
    grades = grade("--task", task_file(tmp_path, VARIANT), write(tmp_path / "in", sources))
    assert grades["limit17.c"]["score"] == 100
    assert ids(grades["limit16.c"]["likely_mistakes"]) == ["limit_too_low"]
    assert ids(grades["limit18.c"]["likely_mistakes"]) == ["limit_too_high"]
    assert grades["limit16.c"]["counterexample"]["expected"] == "17\n"
    assert grades["small.c"]["likely_mistakes"] == []
    assert 10 < max(map(int, grades["small.c"]["counterexample"]["input"].split()[:2])) <= 24


def test_one_own_board_is_a_whole_task(tmp_path):
    task = task_file(tmp_path, f"count = 0\nboards = [{json.dumps(BOARD)}]")
    write(tmp_path, {"a.c": printing(5)})
    (case,) = grade("--task", task, "a.c", cwd=tmp_path)["a.c"]["cases"]
    assert [case[field] for field in ["group", "verdict", "expected", "got"]] == ["own", "wrong_answer", "4\n", "5\n"]


def test_a_killed_class_goes_on_where_it_stopped(tmp_path):
    # With no sandbox, each program can note that it ran.
    log, kept = tmp_path / "log", tmp_path / "kept"
    source = '#include <stdio.h>\nint main() { fputs("%s\\n", fopen("%s", "a")); puts("%d"); }'
    names = [f"{number:03}.c" for number in range(300 if IS_WHOLE else 60)]
    folder = write(tmp_path / "in", {name: source % (name, log, 4 + (name[2] == "0")) for name in names})
    task = task_file(tmp_path, f"count = 0\nboards = [{json.dumps(BOARD)}]")
    flags = ["--sandbox", "off", "--resume", kept, folder]

    def marks_and_who_ran(*words):
        log.write_text("")
        marks = {name: (one["verdict"], one["score"]) for name, one in grade("--task", task, *words).items()}
        return marks, set(log.read_text().split())

    with subprocess.Popen([BINARY, "grade", "--task", task, *flags]) as first:
        eventually(lambda: len(list(kept.glob("*.json"))) >= len(names) / 2 or first.poll() is not None)
        first.kill()
    assert first.returncode == -signal.SIGKILL
    finished = {json.loads(path.read_text())["en"]["file"] for path in kept.glob("*.json")}

    resumed, ran = marks_and_who_ran(*flags)
    assert ran == set(names) - finished
    assert marks_and_who_ran("--sandbox", "off", folder) == (resumed, set(names))
    assert sum(score for _, score in resumed.values()) == 90 * len(names)

    write(folder, {"000.c": source % ("000.c", log, 4)})
    assert marks_and_who_ran(*flags) == (resumed | {"000.c": ("accepted", 100)}, {"000.c"})
    assert marks_and_who_ran("--student", "001.c", *flags) == ({"001.c": ("accepted", 100)}, set())
    assert marks_and_who_ran("--student", "001.c", "--time-limit-ms", 3000, *flags)[1] == {"001.c"}


def test_mistakes_in_a_command_are_told_before_anything_runs(tmp_path):
    trace = tmp_path / "ran"
    write(tmp_path, {"in/a.py": f"open({str(trace)!r}, 'w')", "file": ""})
    words = [BINARY, "grade", "--task", task_file(tmp_path), "--sandbox", "off", "in"]
    assert "nobody" in run(*words, "--student", "nobody", cwd=tmp_path, code=2).stderr
    assert "file/out" in run(*words, "--feedback", "file/out", cwd=tmp_path, code=2).stderr
    assert not trace.exists()


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_the_pages_explain_the_score_and_fit_a_phone(lang, browser, tmp_path):
    long_name = "a_very_long_name_" * 5
    write(tmp_path / "in", {f"{long_name}.c": SEARCH % (17, 10), "b.c": SEARCH % (17, 24), "notes.txt": ""})
    words = ["--task", task_file(tmp_path, VARIANT), "--report", "html", "--lang", lang, "--feedback", "pages", "in"]
    write(tmp_path, {"class.html": run(BINARY, "grade", *words, cwd=tmp_path, code=None).stdout})

    page = browser.new_page(viewport={"width": 390, "height": 800})
    page.goto((tmp_path / "class.html").as_uri())
    assert "notes.txt" in page.inner_text("body") and "notes.txt" not in page.inner_text("table >> nth=0")
    for name in ["class", "feedback"]:
        page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        page.screenshot(path=tmp_path / f"{name}.png", full_page=True)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        text = page.inner_text("body")
        assert ("Balanced scoring" in text) == (lang == "en") and "move_count" not in text
        assert (str(SEED) in page.content()) == (name == "class")
        if name == "class":
            page.click(f"a[href*='{long_name}']")


@pytest.mark.parametrize(
    ("files", "score"),
    [({"a.c": right("c")}, 20), ({"a.c": wrong("c")}, 0), ({"a.kt": right("kt")}, None)],
    ids=["right", "wrong", "no-compiler"],
)
def test_the_gradescope_recipe(files, score, tmp_path):
    source = shutil.copytree(ROOT / "examples/gradescope", tmp_path / "source")
    task_file(source, 'points = 20\nscoring = "all"')
    shutil.copyfile(BINARY, source / "marble-escape")
    write(tmp_path / "submission", files)
    write(tmp_path, {"submission_metadata.json": "{}"})
    results = tmp_path / "results/results.json"
    results.parent.mkdir()

    env = {"AUTOGRADER": str(tmp_path), "PATH": "/usr/bin:/usr/sbin"}
    run(source / "setup.sh", env=env)
    run(source / "run_autograder", env=env, code=3 if score is None else 0)
    assert (json.loads(results.read_text())["score"] if results.exists() else None) == score
    assert (source / "task.toml").stat().st_mode & 0o077 == results.parent.stat().st_mode & 0o077 == 0


def test_many_kinds_of_task_leave_the_service_hardly_larger_than_a_few():
    def resident_bytes_after(kinds):
        for problem, max_moves in kinds:
            task = {"problem": problem, "max_moves": max_moves, "seed": 0, "generator": 3, "count": 0}
            task["boards"] = ["####### #B..#.# #.#...# #R..#O# #######", "##### #ROB# #####"]
            assert fetch(f"{server.url}/v1/grade", {"task": task, "outputs": ["7", "8"]})["score"] == 0
        return 1024 * int(run("ps", "-o", "rss=", "-p", server.pid).stdout)

    kinds = [(problem, max_moves) for problem in PROBLEMS for max_moves in range(1, 61)]
    # The allocator would hold freed memory for a while, so the reading would depend on its moment.
    with serving(env={"MIMALLOC_PURGE_DELAY": "0"}) as server:
        few = resident_bytes_after(kinds[:10])
        growth = resident_bytes_after(kinds[10:]) - few
    print(f"240 kinds of task take {growth / 1e6:.1f} MB more than 10")
    assert growth < 15e6
