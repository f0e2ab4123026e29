"""The Windows build, under Wine. `.ci/run all` builds it first."""

import json
import os
import subprocess

import pytest
from support import BINARY, BOARD, ROOT, fetch, free_port, run, serving, started

pytestmark = pytest.mark.slow

# Debian's Wine fails to start if Linux happens to put its heap at an address that Windows reserves.
WINE = ["setarch", "--addr-no-randomize", "wine"]
WINDOWS = [*WINE, ROOT / "target/x86_64-pc-windows-gnu/debug/marble-escape.exe"]
ENV = os.environ | {"WINEDEBUG": "-all"}
TEXT = "5 7\r\n" + "\r\n".join(BOARD) + "\r\n"


def on_both(folder, *words, stdin=b""):
    """What a command prints and writes, which must be the same on both systems."""
    results = []
    for name, program in [("linux", [BINARY]), ("windows", WINDOWS)]:
        here = folder / name
        here.mkdir(exist_ok=True)
        (here / "보드.txt").write_bytes(TEXT.encode("utf-16"))
        (here / "out.txt").write_bytes(b"4\r\nRULD\r\n")
        done = run(*program, *words, cwd=here, env=ENV | {"LC_ALL": "C.UTF-8"}, input=stdin, code=None)
        files = {path.relative_to(here): path.read_bytes() for path in here.rglob("*") if path.is_file()}
        results.append((done.returncode, done.stdout, files))
    assert results[0] == results[1]
    return results[0]


def test_solve_suite_and_check_give_the_same_bytes(tmp_path):
    assert on_both(tmp_path, "solve", "--problem", 15644, "보드.txt")[1] == b"4\nRURD\n"
    assert b"red escapes" in on_both(tmp_path, "solve", "--steps", stdin=TEXT.encode())[1]
    assert on_both(tmp_path, "check", "--problem", 15644, "--protocol", "testlib", "보드.txt", "out.txt")[0] == 1
    for generator, layout in [(1, "oj"), (3, "kattis")]:
        words = [
            "suite",
            "--problem",
            15644,
            "--seed",
            0,
            "--generator",
            generator,
            "--format",
            layout,
            "--out",
            layout,
        ]
        assert len(on_both(tmp_path, *words)[2]) > 200


def test_serve_gives_the_same_bytes():
    port = free_port()
    with (
        serving() as linux,
        started([*WINDOWS, "serve", "--port", port], port, env=ENV, stderr=subprocess.DEVNULL) as windows,
    ):
        for route, request in [
            ("solve", {"board": BOARD, "detail": "boards"}),
            ("generate", {"rows": 30, "cols": 30, "min_moves": 20}),
            ("grade", {"task": {"problem": 13460, "seed": 0, "generator": 3, "count": 10}, "outputs": ["-1"] * 10}),
        ]:
            curl = ["curl", "-sSf", "-d", json.dumps(request)]
            assert run(*curl, f"{windows.url}/v1/{route}").stdout == run(*curl, f"{linux.url}/v1/{route}").stdout
        assert fetch(windows.url) == fetch(linux.url)


def test_running_programs_is_refused_with_advice():
    assert "judge image" in run(*WINDOWS, "grade", "--problem", 13460, "a.c", env=ENV, code=3).stderr
    assert "judge image" in run(*WINDOWS, "serve", "--run-code", env=ENV, code=1).stderr
