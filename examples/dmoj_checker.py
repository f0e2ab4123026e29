"""A custom checker for DMOJ. Put it beside init.yml, which then has:

checker: {name: dmoj_checker.py, args: {problem: 15644}}
"""

import subprocess
import tempfile
from pathlib import Path

from dmoj.result import CheckerResult  # type: ignore[import-not-found]


def check(
    process_output: bytes, judge_output: bytes, judge_input: bytes, point_value: float, problem: int, **_: object
) -> CheckerResult:
    files = {"input": judge_input, "output": process_output, "answer": judge_output}
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        command = ["marble-escape", "check", "--problem", str(problem), "--protocol", "dmoj", *files]
        run = subprocess.run(command, cwd=folder, capture_output=True, check=False, encoding="utf-8")
    if run.returncode not in (0, 1):
        raise RuntimeError(run.stderr)
    passed = run.returncode == 0
    return CheckerResult(passed, point_value if passed else 0, feedback=run.stdout.strip())
