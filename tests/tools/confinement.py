"""Programs that try the sandbox, and ways to watch them."""

import os
from pathlib import Path

from programs import framed

ATTEMPT = """
import ctypes, fcntl, mmap, os, resource, signal, socket, subprocess, sys, threading
libc = ctypes.CDLL(None, use_errno=True)
def call(result):
    if result == -1: raise OSError(ctypes.get_errno(), "")
try:
    {}
    print("done")
except (OSError, KeyError, ValueError):
    print("refused")
"""

SPIN = "constexpr long spin(long n) { for (int k = 0; k < 200000; k++) n = n * 31 % 1000003; return n; }\n"
SLOW_TO_COMPILE = SPIN + "".join(f"static_assert(spin({n}) >= 0);\n" for n in range(60)) + framed("cpp", "")


def processes_in(folder):
    """Their names, by their ids."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if os.readlink(process / "cwd").startswith(str(folder)):
                found[int(process.name)] = (process / "comm").read_text().strip()
        except OSError:
            pass
    return found


def with_scratch_of(size, folder):
    """The start of a command whose TMPDIR is a small disk, which only that command sees."""
    folder.mkdir()
    script = f'mount -t tmpfs -o size={size} tmpfs {folder} && TMPDIR={folder} exec "$@"'
    return ["unshare", "--mount", "sh", "-c", script, "sh"]
