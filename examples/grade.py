"""Grades one program through the HTTP service: python3 grade.py URL PROBLEM COMMAND...

It fetches a suite, runs the program on each case, and sends the outputs to /v1/grade. Then it runs the boards that
the reply asks for, until the counterexample is small. It has no sandbox: a real pipeline would run them in its own.
If the service wants a token, set MARBLE_TOKEN.
"""

import json
import os
import subprocess
import sys
import time
import urllib.error
import urllib.request
from typing import Any

MAX_TRIES = 10
MAX_OUTPUT_BYTES = 64 * 1024
TIME_LIMIT_SECONDS = 8


def post(url: str, body: dict[str, Any], tries_left: int = MAX_TRIES) -> Any:
    request = urllib.request.Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
    if token := os.environ.get("MARBLE_TOKEN"):
        request.add_header("Authorization", f"Bearer {token}")
    try:
        with urllib.request.urlopen(request, timeout=60) as reply:
            return json.load(reply)
    except urllib.error.HTTPError as error:
        # Only a reply with Retry-After is worth another try.
        pause = error.headers["Retry-After"]
        if pause is None or tries_left == 1:
            sys.exit(f"{url}: {error.read().decode()}")
    except urllib.error.URLError as error:
        sys.exit(f"{url}: {error.reason}")
    time.sleep(int(pause))
    return post(url, body, tries_left - 1)


def run_on(command: list[str], board: str) -> dict[str, str]:
    """The output, and a verdict if the run did not end cleanly."""
    try:
        run = subprocess.run(
            command, input=board.encode(), capture_output=True, timeout=TIME_LIMIT_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        return {"verdict": "time_limit"}
    output = run.stdout[:MAX_OUTPUT_BYTES].decode(errors="replace")
    if len(run.stdout) > MAX_OUTPUT_BYTES:
        return {"verdict": "output_limit", "output": output}
    if run.returncode != 0:
        return {"verdict": "runtime_error", "output": output}
    return {"output": output}


def grade(url: str, problem: str, command: list[str]) -> Any:
    # A real pipeline keeps its seed from the students.
    suite = post(f"{url}/v1/suite", {"task": {"problem": problem, "seed": 0}})
    outputs = [run_on(command, case["input"]) for case in suite["cases"]]
    extra: list[dict[str, str]] = []
    while True:
        reply = post(f"{url}/v1/grade", {"task": suite["task"], "outputs": outputs, "extra": extra})
        if not reply["next_inputs"]:
            return reply
        extra += [{"input": board, **run_on(command, board)} for board in reply["next_inputs"]]


def main(url: str, problem: str, command: list[str]) -> int:
    reply = grade(url, problem, command)
    print(f"{reply['verdict']}: {reply['passed']} of {reply['total']} passed, score {reply['score']}")
    if example := reply["counterexample"]:
        print(f"{reply['message']}\n{example['input']}", end="")
    for advice in reply["likely_mistakes"] + reply["hints"]:
        print(f"{advice['id']}: {advice['description']}")
    return 0 if reply["verdict"] == "accepted" else 1


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1].rstrip("/"), sys.argv[2], sys.argv[3:]))
