"""Other people's clients against the service."""

import json
import os
import sys

import pytest
from support import BINARY, ROOT, fetch, mock, run, serving


@pytest.mark.slow
def test_schemathesis_finds_nothing(tmp_path):
    # Low limits turn requests for minutes of generating into quick refusals.
    with serving("--max-side", "10", "--max-batch-items", "100") as server:
        config = ROOT / "tests/tools/schemathesis.toml"
        flags = ["--url", server.url, "--checks", "all", "--max-examples", "60", "--seed", "1"]
        # It runs no code here, so all that this route says is 403.
        flags += ["--exclude-path", "/v1/submit"]
        # The search for a board that does not exist is slow in a debug build, and speed is the benchmark's to judge.
        flags += ["--request-timeout", "120", "--max-response-time", "120"]
        env = os.environ | {"SCHEMATHESIS_HOOKS": "schemathesis_hooks", "PYTHONPATH": str(config.parent)}
        words = ["schemathesis", "--config-file", config, "run", ROOT / "openapi.yaml", *flags]
        print(run(*words, cwd=tmp_path, env=env).stdout)


@pytest.mark.parametrize("client", ["urllib", "curl"])
def test_a_20_mb_batch(url, client):
    boards = fetch(f"{url}/v1/generate", {"count": 1000})["boards"] * 90
    body = json.dumps({"items": [{"id": f"{n:070}", "board": one["board"]} for n, one in enumerate(boards)]}).encode()
    assert len(body) > 20e6
    if client == "curl":
        curl = ["curl", "-sS", "--fail-with-body", "--compressed", "--data-binary", "@-"]
        reply = json.loads(run(*curl, f"{url}/v1/solve/batch", input=body).stdout)
    else:
        reply = fetch(f"{url}/v1/solve/batch", body)
    assert [(int(one["id"]), one["moves"]) for one in reply["results"]] == list(
        enumerate(one["moves"] for one in boards)
    )


def test_the_example_script_grades_and_honours_retry_after(url):
    paths = []

    def busy_at_first(path, body):
        paths.append(path)
        if paths.count(path) == 1:
            return 503, {"Retry-After": "1"}, b"{}"
        return 200, {}, json.dumps(fetch(url + path, body)).encode()

    script = [sys.executable, ROOT / "examples/grade.py"]
    with mock(busy_at_first) as front:
        assert "100 of 100 passed" in run(*script, front, 13460, BINARY, "solve", "--problem", 13460).stdout
    assert paths == ["/v1/suite"] * 2 + ["/v1/grade"] * 2
    assert "limit_ignored" in run(*script, url, 13460, BINARY, "solve", "--problem", 15653, code=1).stdout
    assert "invalid_request" in run(*script, url, 1, "true", code=1).stderr
