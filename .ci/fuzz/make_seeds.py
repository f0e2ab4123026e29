"""Fills each target's corpus with first inputs, from the project's own cases."""

import json
from pathlib import Path

FUZZ = Path(__file__).resolve().parent
OUTPUTS = ["4\nRURD\n", "2\nDR\n", "2 RD", "-1\n", "1\n", "0\n", "98\n", "\ufeff4\r\nRURD\r\n"]


def boards() -> list[bytes]:
    seeds = []
    for path in sorted(FUZZ.parents[1].glob("tests/cases/*.jsonl")):
        for line in path.read_text().splitlines():
            board = json.loads(line)["board"]
            text = board if isinstance(board, str) else "\n".join("".join(row) for row in board)
            seeds += [text.encode(), ("\ufeff" + text).encode("utf-16-le")]
    return seeds


def outputs() -> list[bytes]:
    return [bytes([choice]) + output.encode() for choice in range(16) for output in OUTPUTS]


for target, inputs in {"read_board": boards(), "verify": outputs()}.items():
    folder = FUZZ / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(inputs):
        (folder / f"seed-{number}").write_bytes(seed)
