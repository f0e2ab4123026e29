"""Grades one program through the HTTP service: python3 grade.py URL PROBLEM COMMAND...

It fetches a suite, runs the program on each case, and has all the outputs judged in one batch.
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


def output_of(command: list[str], board: str) -> str:
    """A crash or a time-out counts as no output."""
    try:
        run = subprocess.run(command, input=board.encode(), capture_output=True, timeout=5, check=True)
    except subprocess.SubprocessError:
        return ""
    return run.stdout[:MAX_OUTPUT_BYTES].decode(errors="replace")


def main(url: str, problem: str, command: list[str]) -> int:
    cases = post(f"{url}/v1/suite", {"problem": problem})["cases"]
    items = [
        {"id": case["name"], "problem": problem, "board": case["input"], "output": output_of(command, case["input"])}
        for case in cases
    ]
    results = post(f"{url}/v1/verify/batch", {"items": items})["results"]
    if errors := [result for result in results if "error" in result]:
        sys.exit(f"not graded: {errors[0]}")
    failures = [result for result in results if result["verdict"] != "accepted"]
    for failure in failures:
        print(f"{failure['id']}: {failure['message']}")
    print(f"{len(results) - len(failures)} of {len(results)} passed")
    return 1 if failures else 0


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1].rstrip("/"), sys.argv[2], sys.argv[3:]))
