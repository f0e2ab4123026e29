"""Real judges' tools, calling `check` and loading exported packages."""

import random
import subprocess
import sys

import pytest
import yaml
from support import BINARY, OJ_WITHOUT_UPDATE_CHECK, PROBLEMS, SUBMISSIONS, run, sampled


def test_oj_passes_other_shortest_paths_and_fails_a_wrong_program(tmp_path):
    run(BINARY, "suite", "--problem", 15644, "--seed", 0, "--out", tmp_path)
    oj = [sys.executable, "-c", OJ_WITHOUT_UPDATE_CHECK, "test", "-d", tmp_path, "-c"]
    checker = ["--judge-command", f"{BINARY} check --problem 15644"]
    right, wrong = (
        f"{sys.executable} {SUBMISSIONS / name}" for name in ["right/backwards_order.py", "wrong/visited_red_only.py"]
    )
    assert "test success: 100 cases" in run(*oj, right, *checker).stdout
    assert "test failed" in run(*oj, right, code=1).stdout, "comparing text should fail the other paths"
    assert "test failed" in run(*oj, wrong, *checker, code=1).stdout


@pytest.mark.parametrize("byte", [b"\0", b"7", b" ", b"L"])
def test_check_judges_a_gigabyte_in_bounded_memory(tmp_path, byte):
    (tmp_path / "in").write_text("3 5\n#####\n#ROB#\n#####\n")
    (tmp_path / "ans").write_text("1\nR\n")
    checker = [BINARY, "check", "--problem", "15644", "--protocol", "kattis", "in", "ans", "."]
    with subprocess.Popen(
        ["time", "-qf%M", "-omemory", *checker], stdin=subprocess.PIPE, bufsize=0, cwd=tmp_path
    ) as process:
        try:
            process.stdin.write(b"1\n" if byte == b"L" else b"")
            for _ in range(1000):
                process.stdin.write(byte * 10**6)
        except BrokenPipeError:
            pass
    message = (tmp_path / "judgemessage.txt").read_text().rstrip()
    assert process.returncode == 43 and message.isprintable() and len(message) < 400
    assert int((tmp_path / "memory").read_text()) < 20_000


@pytest.fixture(scope="module", params=PROBLEMS)
def package(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("package") / "marbles"
    run(
        BINARY,
        "suite",
        "--problem",
        request.param,
        "--seed",
        0,
        "--generator",
        1 + request.param % 3,
        "--format",
        "kattis",
        "--out",
        folder,
    )
    return request.param, folder


def test_verifyproblem_finds_no_error(package):
    done = run("verifyproblem", package[1], "-p", "config", "data", "validators", "submissions")
    print(done.stdout)
    assert "marbles tested: 0 errors" in done.stdout


def test_domjudge_finds_a_statement_and_both_limits(package):
    folder = package[1]
    assert "Output\n\nPrint" in (folder / "problem.txt").read_text()
    assert (folder / "domjudge-problem.ini").read_text() == "timelimit = 2\n"
    assert yaml.safe_load((folder / "problem.yaml").read_text())["limits"] == {"memory": 512}


def compiled(source, tmp_path):
    run("c++", "-std=c++11", "-O1", "-Wall", "-Wextra", "-Werror", "-o", tmp_path / "program", source)
    return tmp_path / "program"


def damaged(text, rng, alphabet):
    place = rng.randrange(len(text) + 1)
    return text[:place] + rng.choice([b"", *(bytes([byte]) for byte in alphabet)]) + text[place + rng.randrange(2) :]


def test_the_input_validator_agrees_with_validate(package, tmp_path):
    validator, rng, codes = compiled(package[1] / "input_validators/validate.cpp", tmp_path), random.Random(1), []
    for path in sampled(sorted(package[1].rglob("*.in")), 12):
        test = path.read_bytes()
        for text in [
            test,
            test[:-1],
            test + b"\n",
            b"0" + test,
            *(damaged(test, rng, b"#.ORBr01 \r\n\0") for _ in range(8)),
        ]:
            codes.append(run(BINARY, "validate", "--protocol", "kattis", input=text, code=None).returncode)
            run(validator, input=text, code=codes[-1])
    assert set(codes) == {42, 43}


def test_the_output_validator_agrees_with_check(package, tmp_path):
    problem, folder = package
    validator, rng, codes = compiled(folder / "output_validators/check/check.cpp", tmp_path), random.Random(1), []
    checker = [BINARY, "check", "--problem", problem, "--protocol", "kattis"]
    for path in sampled(sorted(folder.rglob("*.in")), 12):
        files, answer = [path, path.with_suffix(".ans"), tmp_path], path.with_suffix(".ans").read_bytes()
        outputs = [answer, b"", b"\xef\xbb\xbf" + answer, answer * 2, b"0" + answer]
        if problem == 15644:
            outputs.append(
                run(sys.executable, SUBMISSIONS / "right/backwards_order.py", input=path.read_bytes()).stdout
            )
        for output in outputs + [damaged(answer, rng, b"UDLRu01-+ \x0b\r\0\xff") for _ in range(8)]:
            codes.append(run(*checker, *files, input=output, code=None).returncode)
            run(validator, *files, input=output, code=codes[-1])
    assert set(codes) == {42, 43}
    (tmp_path / "wrong.ans").write_text("77\n")
    for words in [checker, [validator]]:
        run(*words, path, tmp_path / "wrong.ans", tmp_path, input=answer, code=3)
