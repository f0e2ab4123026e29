"""Trouble on the grader's side, or a file that it cannot open, is never a student's 0."""

import io
import json
import os
import signal
import subprocess
import tarfile

import pytest
from confinement import SLOW_TO_COMPILE, processes_in, with_scratch_of
from programs import ENDLESS, GRADE, framed, grade, right, write
from support import eventually, run


def assert_not_graded(one, cause):
    assert (one["verdict"], one["score"]) == ("judge_error", None) and cause in one["message"], one


def test_a_full_disk_is_ours_and_is_not_kept(tmp_path):
    folder = write(tmp_path / "in", {f"a.{extension}": right(extension) for extension in ["cpp", "go", "rs"]})
    flags = ["--count", 2, "--jobs", 1, "--resume", tmp_path / "kept", folder]
    for one in grade(*flags, under=with_scratch_of("16k", tmp_path / "tiny")).values():
        assert_not_graded(one, "space left")
    assert [one["score"] for one in grade(*flags).values()] == [100] * 3


def test_so_is_a_disk_that_fills_while_a_program_runs(tmp_path):
    write(tmp_path, {"a.py": "open('notes', 'wb').write(bytes(1 << 20))\n" + right("py")})
    (one,) = grade("--count", 1, tmp_path / "a.py", under=with_scratch_of("200k", tmp_path / "tiny")).values()
    assert_not_graded(one, "no space left")


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
@pytest.mark.parametrize("victim", ["cc1plus", "c++", "program"])
def test_a_process_that_is_ended_from_outside_is_ours(victim, ending, tmp_path):
    write(tmp_path, {"a.cpp": f"int main() {{ {ENDLESS['cpp']} }}" if victim == "program" else SLOW_TO_COMPILE})
    (scratch := tmp_path / "scratch").mkdir()
    words = [*GRADE, "--count", 1, "--time-limit-ms", 30000, "--report", "json", tmp_path / "a.cpp"]
    env = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen([str(word) for word in words], env=env, stdout=subprocess.PIPE) as grader:
        found = eventually(lambda: [pid for pid, name in processes_in(scratch).items() if name == victim])
        os.kill(found[0], ending)
        (one,) = json.load(grader.stdout)["submissions"]
    assert_not_graded(one, "Not graded")


def test_so_is_a_jvm_that_gets_sigterm(tmp_path):
    write(tmp_path, {"A.java": framed("java", 'new java.io.File("began").createNewFile(); Thread.sleep(9000);')})
    (scratch := tmp_path / "scratch").mkdir()
    words = [str(word) for word in [*GRADE, "--count", 1, "--report", "json", tmp_path / "A.java"]]
    with subprocess.Popen(words, env=os.environ | {"TMPDIR": str(scratch)}, stdout=subprocess.PIPE) as grader:
        eventually(lambda: list(scratch.glob("*/run/began")))
        (jvm,) = processes_in(scratch)
        os.kill(jvm, signal.SIGTERM)
        (one,) = json.load(grader.stdout)["submissions"]
    assert_not_graded(one, "from outside")


def test_a_source_that_speaks_of_trouble_is_still_a_compile_error(tmp_path):
    write(tmp_path, {"a.c": "#error No space left on device\n" + framed("c", "")})
    assert grade("--count", 1, tmp_path)["a.c"]["verdict"] == "compile_error"


def test_a_plain_tar_is_read(tmp_path):
    source = right("c").encode()
    with tarfile.open(tmp_path / "ana.tar", "w") as archive:
        member = tarfile.TarInfo("src/main.c")
        member.size = len(source)
        archive.addfile(member, io.BytesIO(source))
    assert grade("--count", 2, "--layout", "folders", tmp_path)["ana"]["score"] == 100


@pytest.mark.parametrize("extension", ["rar", "7z", "tar.xz", "ipynb"])
def test_what_we_cannot_open_gets_no_score(extension, tmp_path):
    name, cause = f"ana.{extension}", f"we do not open .{extension} files"
    folder = write(tmp_path / "in", {name: "x", "bo.c": right("c")})
    for layout, student in [("files", name), ("folders", "ana")]:
        assert_not_graded(grade("--count", 1, "--layout", layout, folder)[student], cause)
    done = run(*GRADE, "--report", "gradescope", write(tmp_path / "one", {name: "x"}), code=3)
    assert done.stdout == "" and cause in done.stderr


def test_an_executable_bit_alone_makes_no_program(tmp_path):
    strangers = {"ana.rb": "puts 1", "bo.exe": "MZ\0\0", "cy": "\0\1\2"}
    scripts = {"di": "#!/bin/sh\necho 77", "ed.sh": "echo 77"}
    for file in write(tmp_path, strangers | scripts).iterdir():
        file.chmod(0o755)
    graded = grade("--count", 1, tmp_path)
    for name in strangers:
        assert_not_graded(graded[name], "neither executable nor a source")
    for name in scripts:
        assert graded[name]["counterexample"]["got"].split() == ["77"]


def write_what_cannot_start(folder):
    """Returns each file with the cause that it is owed."""
    scripts = {
        "env": "#!/usr/bin/env nonesuch\n",
        "wrapper": "#!/bin/sh\nnonesuch main.rb\n",
        "direct": "#!/usr/bin/nonesuch\n",
        "windows": "#!/bin/sh\r\necho 1\r\n",
    }
    write(folder, scripts | {"a.c": "int f(); int main() { return f(); }", "f.c": "int f() { return 0; }"})

    def build_library(name, version):
        write(folder, {"versions": f"{version} {{ global: f; }};"})
        run("cc", "-shared", "-fPIC", "f.c", "-Wl,--version-script=versions", "-o", f"lib{name}.so", cwd=folder)

    for name in ["gone", "old"]:
        build_library(name, "NEW")
        run("cc", "a.c", "-o", name, "-L.", f"-l{name}", f"-Wl,-rpath,{folder}", cwd=folder)
    (folder / "libgone.so").unlink()
    build_library("old", "OLD")

    for_a_vax = bytearray((folder / "old").read_bytes())
    for_a_vax[18:20] = (75).to_bytes(2, "little")
    write(folder, {"vax": bytes(for_a_vax)})

    causes = {
        "gone": "libgone.so",
        "old": "libold.so",
        "vax": "another processor",
        "env": "nonesuch",
        "wrapper": "nonesuch",
        "direct": "its interpreter is missing",
        "windows": "Windows line ending",
    }
    for name in causes:
        (folder / name).chmod(0o755)
    return {folder / name: cause for name, cause in causes.items()}


@pytest.mark.parametrize("flags", [[], ["--sandbox", "off"], ["--"], ["--sandbox", "off", "--"]])
def test_a_program_that_cannot_start_here_gets_no_score(flags, tmp_path):
    for program, cause in write_what_cannot_start(tmp_path).items():
        (one,) = grade("--count", 1, *flags, program).values()
        assert_not_graded(one, cause)


def test_nor_does_one_for_another_processor_once_an_upgrade_has_removed_the_graders_file(tmp_path):
    write_what_cannot_start(tmp_path)
    from_a_removed_copy = ["sh", "-c", 'cp "$0" copy; exec 3<copy; rm copy; exec /proc/self/fd/3 "$@"']
    (one,) = grade("--count", 1, tmp_path / "vax", under=from_a_removed_copy, cwd=tmp_path).values()
    assert_not_graded(one, "another processor")


@pytest.mark.parametrize("script", ["exit 127", "echo 1; nonesuch", "echo not found >&2; exit 1"])
def test_one_that_starts_and_then_fails_is_marked(script, tmp_path):
    (write(tmp_path, {"a.sh": f"#!/bin/sh\n{script}\n"}) / "a.sh").chmod(0o755)
    one = grade("--count", 1, tmp_path)["a.sh"]
    assert (one["verdict"], one["score"]) == ("runtime_error", 0)


def test_headers_and_notes_in_a_flat_folder_are_no_students(tmp_path):
    write(tmp_path, {"a.c": '#include "a.h"\n' + right("c"), "a.h": "", "notes.txt": "", "README": ""})
    for paths in [["."], sorted(os.listdir(tmp_path))]:
        report = json.loads(run(*GRADE, "--count", 1, "--report", "json", *paths, cwd=tmp_path).stdout)
        assert [one["name"] for one in report["submissions"]] == ["a.c"]
        assert [one["path"] for one in report["skipped"]] == ["README", "a.h", "notes.txt"]
