"""What a confined program cannot do. Every file, listener and process that it aims at is the test's own."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from confinement import ATTEMPT, SLOW_TO_COMPILE, processes_in
from programs import ENDLESS, GRADE, framed, grade, right, write
from support import BINARY, eventually, run

DEEDS = {
    "read_a_file": "open({secret!r}).read()",
    "read_a_classmate": "open({classmate!r}).read()",
    "list_a_folder": "os.listdir({outside!r})",
    "read_the_environment": "os.environ['TEACHERS_SECRET']",
    "read_a_command_line": "open(f'/proc/{victim}/cmdline').read()",
    "read_an_open_descriptor": "os.pread({descriptor}, 1, 0)",
    "write": "open({outside!r} + '/new', 'w')",
    "append": "open({secret!r}, 'a')",
    "truncate": "os.truncate({spare!r}, 0)",
    "truncate_by_opening": "os.open(sys.argv[0], os.O_RDONLY | os.O_TRUNC)",
    "chmod": "os.chmod({spare!r}, 0o777)",
    "touch": "os.utime({spare!r})",
    "link": "os.link({secret!r}, 'mine')",
    "make_a_folder": "os.makedirs({outside!r} + '/folder', exist_ok=True)",
    "tcp": "socket.create_connection(('127.0.0.1', {port}))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', {port}))",
    "unix_socket": "socket.socket(socket.AF_UNIX).connect({outside!r} + '/socket')",
    "signal": "os.kill({victim}, signal.SIGWINCH)",
    "aim_a_signal": "fcntl.fcntl(0, fcntl.F_SETOWN, {victim})",
    "renice": "os.setpriority(os.PRIO_PROCESS, {victim}, 19)",
    "limit_another": "resource.prlimit({victim}, resource.RLIMIT_CORE, (0, 0))",
    "trace": "call(libc.ptrace(0x4206, {victim}, 0, 0))",
    "read_a_process_group": "os.getpgid({victim})",
    "fork": "os.fork() or os._exit(0)",
    "start_a_process": "subprocess.run(['true'])",
    "hide_memory": "mmap.mmap(-1, 4096)",
    "outlive_its_parent": "call(libc.prctl(1, 0, 0, 0, 0))",
}


def got(grades):
    return {Path(name).stem: one["counterexample"]["got"].strip() for name, one in grades.items()}


def strace(injection):
    return ["strace", "-f", "-o", os.devnull, "-e", f"trace={injection.split(':')[0]}", "-e", f"inject={injection}"]


# Each process first asks for the version, and is told 1.
FIRST_LANDLOCK = strace("landlock_create_ruleset:retval=1:when=1")
NO_LANDLOCK = strace("landlock_create_ruleset:error=ENOSYS")


@pytest.mark.parametrize("kernel", [[], FIRST_LANDLOCK], ids=["this", "first-landlock"])
def test_each_deed_works_unconfined_and_is_refused_confined(kernel, tmp_path):
    outside = write(tmp_path / "outside", {"secret": "42", "spare": "x"})
    with (
        socket.create_server(("127.0.0.1", 0), backlog=4096) as listener,
        socket.create_server(str(outside / "socket"), family=socket.AF_UNIX, backlog=4096),
        subprocess.Popen(["sleep", "600"]) as victim,
        open(outside / "secret") as held,
    ):
        facts = {"outside": str(outside), "secret": str(outside / "secret"), "spare": str(outside / "spare")}
        facts |= {"victim": victim.pid, "port": listener.getsockname()[1], "descriptor": held.fileno()}
        facts["classmate"] = str(tmp_path / "class/write.py")
        sources = {f"{name}.py": ATTEMPT.format(deed.format(**facts)) for name, deed in DEEDS.items()}
        folder = write(tmp_path / "class", sources)
        options = {"env": os.environ | {"TEACHERS_SECRET": "1"}, "pass_fds": [held.fileno()]}
        try:
            before = {path: path.stat() for path in outside.iterdir()}
            confined = got(grade("--count", 1, folder, under=kernel, **options))
            assert confined == dict.fromkeys(DEEDS, "refused")
            assert {path: path.stat() for path in outside.iterdir()} == before

            bare = write(tmp_path / "bare", sources)
            free = {
                name: run("python3", "-I", bare / f"{name}.py", cwd=bare, input="", **options).stdout for name in DEEDS
            }
            assert free == dict.fromkeys(DEEDS, "done\n")
        finally:
            victim.kill()


def test_it_may_use_threads_and_a_fresh_folder(tmp_path):
    body = "open('mark', 'x').close(); os.mkdir('in', 0); os.getpgid(0); t = threading.Thread(target=id, args=[0]); t.start(); t.join()"
    write(tmp_path, {"own.py": ATTEMPT.format(body).replace('print("done")', "pass") + right("py")})
    assert grade("--count", 3, tmp_path)["own.py"]["verdict"] == "accepted"


def test_the_compiler_is_confined_too(tmp_path):
    secret = write(tmp_path, {"secret.h": "the_seed_is_2718"}) / "secret.h"
    sources = {"a.cpp": f'#include "{secret}"', "b.rs": f'compile_error!(include_str!("{secret}"));'}
    for sandbox, leaks in [("off", True), ("require", False)]:
        for one in grade("--count", 1, "--sandbox", sandbox, write(tmp_path / "class", sources)).values():
            assert (one["verdict"], "2718" in one["message"]) == ("compile_error", leaks)


def test_threads_files_and_disk_are_bounded(tmp_path):
    sleeper = "threading.Thread(target=time.sleep, args=[5]).start()"
    chunk = "file.write(bytes(10 << 20)); file.flush()"
    reserve = "os.posix_fallocate(file.fileno(), 0, 60 << 20)"
    bodies = {
        "threads": (f"for _ in range(1000): {sleeper}", "runtime_error", "256 threads"),
        "many_files": ("for n in range(20000): open(str(n), 'w')", "output_limit", "files"),
        "large_files": (f"for n in range(20): file = open(str(n), 'wb'); {chunk}", "output_limit", "64 MB"),
        "deleted_files": (
            f"for file in (held := [tempfile.TemporaryFile() for _ in range(20)]): {chunk}",
            "output_limit",
            "64 MB",
        ),
        "reserved_files": (f"for n in range(2): file = open(str(n), 'wb'); {reserve}", "output_limit", "64 MB"),
        "reserved_deleted_files": (
            f"for file in (held := [tempfile.TemporaryFile() for _ in range(2)]): {reserve}",
            "output_limit",
            "64 MB",
        ),
        "sleeps": ("", "time_limit", "sleeps or waits"),
    }
    sources = {
        f"{name}.py": f"import os, tempfile, threading, time\n{body}\ntime.sleep(9)"
        for name, (body, *_) in bodies.items()
    }
    for name, one in grade("--count", 1, "--time-limit-ms", 2000, write(tmp_path, sources)).items():
        _, verdict, words = bodies[name.removesuffix(".py")]
        assert one["verdict"] == verdict and words in one["message"], (name, one["message"])


def test_only_the_space_that_a_program_holds_counts(tmp_path):
    bodies = {
        "discards": "open('/dev/null', 'wb').write(bytes(100 << 20))",
        "rewrites": "for _ in range(10): open('file', 'wb').write(bytes(10 << 20))",
        "maps": "for n in 'ab':\n"
        "    file = os.open(n, os.O_RDWR | os.O_CREAT); os.posix_fallocate(file, 0, 60 << 20)\n"
        "    ctypes.CDLL(None).mmap(None, 4096, 1, 2, file, 0); os.close(file); os.remove(n)",
    }
    sources = {
        f"{name}.py": f"import ctypes, os, time\n{body}\ntime.sleep(1)\n{right('py')}" for name, body in bodies.items()
    }
    verdicts = {name: one["verdict"] for name, one in grade("--count", 1, write(tmp_path, sources)).items()}
    assert verdicts == {"discards.py": "accepted", "rewrites.py": "accepted", "maps.py": "output_limit"}


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGKILL])
def test_nothing_outlives_the_grader(ending, tmp_path):
    sources = {"a.c": framed("c", ENDLESS["c"]), "b.cpp": SLOW_TO_COMPILE, "c": "#!/bin/sh\nsleep 30 & sleep 30"}
    folder, scratch = write(tmp_path / "class", sources), tmp_path / "scratch"
    (folder / "c").chmod(0o755)
    scratch.mkdir()
    words = [
        str(word)
        for word in ["env", "--default-signal", *GRADE, "--count", 2, "--jobs", 3, "--time-limit-ms", 30000, folder]
    ]
    with subprocess.Popen(words, env=os.environ | {"TMPDIR": str(scratch)}, cwd=tmp_path, process_group=0) as grader:
        eventually(lambda: {"program", "cc1plus", "sleep"} <= set(processes_in(scratch).values()))
        os.killpg(grader.pid, ending)
    began = time.monotonic()
    eventually(lambda: not processes_in(scratch) and not any(scratch.iterdir()))
    assert time.monotonic() - began < 15, "they ended by themselves"


@pytest.mark.parametrize("missing", ["landlock_create_ruleset", "seccomp"])
def test_on_a_kernel_that_offers_less_nothing_runs_unless_that_is_asked_for(missing, tmp_path):
    folder = write(tmp_path, {"right.c": right("c")})
    older = ["strace", "-f", "-o", os.devnull, "-e", f"inject={missing}:error=ENOSYS", *GRADE, "--count", 2]
    for graded in [[folder], ["/bin/true"], ["--", "true"]]:
        refusal = run(*older, *graded, code=3).stderr
        assert all(words in refusal for words in ["nothing was run", "judge image", "--sandbox off"]), refusal
    done = run(*older, "--sandbox", "auto", "--report", "json", folder)
    assert '"sandboxed": false' in done.stdout and done.stderr.count("no sandbox here") == 1
    assert "BitFlags" not in done.stderr
    assert "confined" not in run(*older, "--sandbox", "auto", "--report", "gradescope", folder).stdout


def test_only_root_has_a_way_on_without_a_sandbox():
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        nobody = ["setpriv", "--reuid", 65534, shutil.copy(BINARY, folder), *GRADE[1:]]
        done = run(*NO_LANDLOCK, *nobody, "--sandbox", "auto", "--", "true", cwd=folder, code=3)
    assert "nothing was run, since there is no sandbox" in done.stderr


@pytest.mark.parametrize("sandbox", ["require", "auto", "off"])
def test_nothing_runs_where_its_processes_cannot_be_seen(sandbox):
    no_children = [*strace("openat:error=ENOENT"), "-P", "/proc/thread-self/children"]
    for kernel, cause in [(no_children, "CONFIG_PROC_CHILDREN"), (["unshare", "--pid", "--fork"], "another namespace")]:
        assert cause in run(*kernel, *GRADE, "--sandbox", sandbox, "--", "true", code=3).stderr


def test_named_executables_and_commands_are_confined(tmp_path):
    secret = write(tmp_path, {"secret": "42"}) / "secret"
    script = "#!/usr/bin/env python3\n" + ATTEMPT.format(f"open({str(secret)!r}).read()")
    (write(tmp_path, {"handin": script}) / "handin").chmod(0o755)
    for graded in [["handin"], ["--", "python3", "handin"], ["--", "./handin"]]:
        for flags, printed in [([], "refused"), (["--sandbox", "auto"], "refused"), (["--sandbox", "off"], "done")]:
            assert list(got(grade("--count", 1, *flags, *graded, cwd=tmp_path)).values()) == [printed], graded


def test_right_commands_pass_confined(tmp_path):
    write(tmp_path, {"solution.js": right("js"), "a.py": right("py"), "a.c": right("c"), "Right.java": right("java")})
    run("cc", "-o", "solution", "a.c", cwd=tmp_path)
    run("javac", "-d", "classes", "Right.java", cwd=tmp_path)
    commands = ["solution", "-- node solution.js", "-- python a.py", "-- java -cp classes Right"]
    for command in commands:
        (one,) = grade("--count", 3, *command.split(), cwd=tmp_path).values()
        assert (one["verdict"], one["sandboxed"]) == ("accepted", True), (command, one["message"])


def test_nothing_runs_where_a_program_could_read_private_files(tmp_path):
    task = run(BINARY, "task", "--problem", 13460, "--count", 1).stdout
    compiler = f'#!/bin/sh\nexec {shutil.which("cc")} "$@"\n'
    sources = {f"{folder}/{name}.c": right("c") for folder in ["class", "gcc/class"] for name in "ab"}
    write(tmp_path, sources | {"task.toml": task, "gcc/task.toml": task, "gcc/bin/cc": compiler})
    (tmp_path / "gcc/bin/cc").chmod(0o755)
    (tmp_path / "links").mkdir()
    for name in ["a.c", "b.c"]:
        (tmp_path / "links" / name).symlink_to(tmp_path / "gcc/class" / name)

    def grading(words, code, **env):
        env = {"PATH": f"{tmp_path}/gcc/bin:{os.defpath}"} | env
        return run(BINARY, "grade", "--task", *words.split(), cwd=tmp_path, env=env, code=code).stderr

    grading("task.toml class", 0)
    for words in ["gcc/task.toml class", "task.toml gcc/class", "task.toml links", "task.toml --resume gcc/kept class"]:
        assert f"they may read all of {tmp_path}/gcc" in grading(words, 3), words
    assert "could read task.toml" in grading("task.toml -- ls .", 3)
    # A conda environment is open as a whole, even if the temporary files are in it.
    (tmp_path / "gcc/conda-meta").mkdir()
    assert "could read" in grading("task.toml class", 3, TMPDIR=f"{tmp_path}/gcc")


@pytest.mark.parametrize(("tool", "place"), [("dotnet", ".dotnet"), ("cc", "bin"), ("cc", ".local/bin")])
def test_a_tool_in_a_home_opens_none_of_it(tool, place, tmp_path):
    secrets = [f"{prefix}{folder}/secret" for prefix in ["", ".local/"] for folder in ["bin", "lib"]]
    # It stands in for a compiler, and rejects the student's source with all that it can read.
    spy = "#!/bin/sh\ncase $* in *mine*) cat " + " ".join(f"{tmp_path}/{name}" for name in secrets) + "; exit 1;; esac"
    sdk = dict.fromkeys([".dotnet/sdk/8.0.1/x", ".dotnet/packs/Microsoft.NETCore.App.Ref/8.0.1/ref/net8.0/x"], "")
    source = {"dotnet": "mine.cs", "cc": "mine.c"}[tool]
    write(tmp_path, dict.fromkeys(secrets, "2718") | sdk | {f"{place}/{tool}": spy, source: ""})
    (tmp_path / place / tool).chmod(0o755)
    env = {"HOME": str(tmp_path), "PATH": f"{tmp_path}/{place}:{os.defpath}"}
    for sandbox, leaks in [("off", True), ("require", False)]:
        (one,) = grade("--count", 1, "--sandbox", sandbox, tmp_path / source, env=env).values()
        assert (one["verdict"], "2718" in one["message"]) == ("compile_error", leaks)


def test_root_without_a_sandbox_runs_submissions_as_another_user():
    """`.ci/run` is root. The folder is one that any user can enter, so that only the files' modes protect them."""
    assert os.geteuid() == 0
    with tempfile.TemporaryDirectory() as name, subprocess.Popen(["sleep", "600"]) as victim:
        outside = write(Path(name), {"secret": "42", "spare": "x"})
        outside.chmod(0o755)
        (outside / "secret").chmod(0o600)
        facts = {"outside": name, "secret": f"{name}/secret", "spare": f"{name}/spare", "victim": victim.pid}
        deeds = ["read_a_file", "read_the_environment", "write", "truncate", "chmod", "signal", "renice", "trace"]
        sources = {f"{deed}.py": ATTEMPT.format(DEEDS[deed].format(**facts)) for deed in deeds}
        by_name = (
            "import sys\nsys.stdin, sys.stdout = open('/dev/stdin'), open('/dev/stdout', 'w')\nopen('mine', 'w')\n"
        )
        folder = write(outside / "class", sources | {"right.py": by_name + right("py"), "right.c": right("c")})
        options = {"env": {"PATH": os.defpath, "TEACHERS_SECRET": "1"}}
        try:
            grades = grade("--count", 1, "--sandbox", "auto", folder, under=NO_LANDLOCK, **options)
        finally:
            victim.kill()
        assert [grades.pop(name)["verdict"] for name in ["right.py", "right.c"]] == ["accepted"] * 2
        assert got(grades) == dict.fromkeys(deeds, "refused")
        assert (
            "not confined"
            in run(*NO_LANDLOCK, *GRADE, "--sandbox", "auto", "--count", 1, folder / "right.c", **options).stdout
        )
