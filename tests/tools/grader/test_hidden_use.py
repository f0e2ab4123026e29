"""A program cannot get past a limit, or out of a mark, by hiding what it does. Each ends by itself."""

import json
import os
import pty
import shutil
import tempfile
from pathlib import Path

import pytest
from confinement import ATTEMPT, with_scratch_of
from programs import GRADE, RIGHT, framed, grade, right, write
from support import BINARY, run

FILL = "for name in 'ab': open(name, 'wb').write(bytes(60 << 20))"
HOLD = "held = [tempfile.TemporaryFile() for _ in 'ab']; [file.write(bytes(60 << 20)) for file in held]"
NESTED = f"for _ in range(20): os.mkdir('x' * 250); os.chdir('x' * 250)\n{FILL}"


def and_then_right(body):
    return f"import ctypes, os, shutil, socket, sys, tempfile, threading, time\n{body}\ntime.sleep(1)\n{right('py')}"


def test_files_beyond_any_path_count_and_spoil_no_classmate(tmp_path):
    deepest = "for _ in range(3000): os.mkdir('x'); os.chdir('x')"
    sources = {"a.py": and_then_right(NESTED), "b.py": and_then_right(deepest)}
    folder = write(tmp_path / "in", sources | {f"c{n}.c": RIGHT for n in range(9)})
    under = ["prlimit", "--nofile=1024", *with_scratch_of("128m", tmp_path / "small")]
    verdicts = [one["verdict"] for one in grade("--count", 1, "--jobs", 2, folder, under=under).values()]
    assert verdicts == ["output_limit"] * 2 + ["accepted"] * 9


def test_what_is_locked_away_from_a_grader_that_is_not_root_counts():
    # /proc hides the descriptors of a process whose executable may not be read.
    unreadable = (
        "if len(sys.argv) == 1:\n"
        "    copy = os.open('copy', os.O_WRONLY | os.O_CREAT, 0o111)\n"
        "    os.write(copy, open(sys.executable, 'rb').read()); os.close(copy)\n"
        "    os.execv('copy', [sys.executable, sys.argv[0], 'again'])\n"
    )
    bodies = {
        "locked.py": f"os.mkdir('in', 0o300); os.chdir('in')\n{FILL}",
        "locked_and_nested.py": NESTED.replace("'x' * 250);", "'x' * 250, 0o300);", 1),
        "unreadable.py": unreadable + HOLD,
        "plain.py": "",
    }
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o777)
        write(Path(name, "in"), {file: and_then_right(body) for file, body in bodies.items()})
        nobody = ["setpriv", "--reuid", 65534, shutil.copy(BINARY, name), *GRADE[1:]]
        env = {"PATH": os.defpath, "TMPDIR": name}
        done = run(*nobody, "--count", 1, "--report", "json", "in", cwd=name, env=env, code=1)
        assert sorted(os.listdir(name)) == sorted(["in", BINARY.name])
    verdicts = {one["name"]: one["verdict"] for one in json.loads(done.stdout)["submissions"]}
    assert verdicts == dict.fromkeys(bodies, "output_limit") | {"plain.py": "accepted"}


def test_a_thread_cannot_keep_descriptors_of_its_own(tmp_path):
    unshared = (
        f"def hide():\n    ctypes.CDLL(None).close_range(999, 999, 2)\n    {HOLD}\n    time.sleep(2)\n"
        "threading.Thread(target=hide).start(); threading.Thread(target=time.sleep, args=[2]).start()"
    )
    cloned = (
        "#define _GNU_SOURCE\n#include <sched.h>\nchar stack[65536];\nint nothing(void *unused) { return 0; }\n"
        + framed(
            "c", 'puts(clone(nothing, stack + 65536, CLONE_VM | CLONE_SIGHAND | CLONE_THREAD, 0) < 0 ? "no" : "yes");'
        )
    )
    grades = grade("--count", 1, write(tmp_path, {"a.py": and_then_right(unshared), "b.c": cloned}))
    assert grades["a.py"]["verdict"] == "output_limit"
    assert grades["b.c"]["counterexample"]["got"].strip() == "no"


def test_the_buffers_of_pipes_and_sockets_are_memory(tmp_path):
    bodies = {
        "pipes.py": "for _ in range(1000): out, end = os.pipe(); os.write(end, bytes(65536)); os.close(end)",
        "sockets.py": "for end in (ends := [e for _ in range(500) for e in socket.socketpair()]): end.send(bytes(150_000))",
        "few.py": "held = os.pipe(), socket.socketpair()",
    }
    folder = write(tmp_path, {name: and_then_right(body) for name, body in bodies.items()})
    verdicts = {name: one["verdict"] for name, one in grade("--count", 1, "--memory-limit-mb", 48, folder).items()}
    assert verdicts == {"pipes.py": "memory_limit", "sockets.py": "memory_limit", "few.py": "accepted"}


@pytest.mark.parametrize("sandbox", ["require", "off"])
def test_a_program_that_ends_itself_has_a_runtime_error(sandbox, tmp_path):
    signals = "#include <signal.h>\n#include <unistd.h>\n#include <sys/resource.h>\n"
    lowered = "struct rlimit one = {1, 1}; setrlimit(RLIMIT_CPU, &one); for (volatile long n = 0; n < 1L << 34; n++);"
    sources = {
        "kill.c": signals + framed("c", "kill(getpid(), SIGKILL);"),
        "raise.c": signals + framed("c", "raise(SIGTERM);"),
        "limit.c": signals + framed("c", lowered),
        "term.py": "import os; os.kill(os.getpid(), 15)",
        "handled.py": "import signal; signal.signal(15, lambda *_: 0); signal.raise_signal(15)\n" + right("py"),
    }
    grades = grade("--count", 1, "--sandbox", sandbox, write(tmp_path, sources))
    assert grades.pop("handled.py")["verdict"] == "accepted"
    for name, one in grades.items():
        assert (one["verdict"], one["score"]) == ("runtime_error", 0), name
        assert "SIGKILL" in one["message"] or "SIGTERM" in one["message"], one["message"]


def test_no_signal_can_be_aimed_through_a_terminal(tmp_path):
    ours, theirs = pty.openpty()
    deeds = {
        "open.py": f"os.open({os.ttyname(theirs)!r}, 3 | os.O_NOCTTY)",
        "async.py": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETFL, os.O_ASYNC)",
        "nonblocking.py": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETFL, os.O_NONBLOCK)",
        # Where there is no SVE, the kernel's own answer is EINVAL.
        "sve.py": "libc.prctl(51, 0, 0, 0, 0); call(-(ctypes.get_errno() == 38))",
    }
    grades = grade("--count", 1, write(tmp_path, {name: ATTEMPT.format(deed) for name, deed in deeds.items()}))
    os.close(ours)
    os.close(theirs)
    printed = {name: one["counterexample"]["got"].strip() for name, one in grades.items()}
    assert printed == {"open.py": "refused", "async.py": "refused", "nonblocking.py": "done", "sve.py": "done"}
