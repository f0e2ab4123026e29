"""Damaged and oversized downloads. `src/grader/class/tests.rs` changes every byte of smaller ones."""

import gzip
import json
import tarfile

from archives import tarred, zipped
from programs import GRADE, RIGHT, WRONG, grade, write
from support import run

CLASS = {"ana/a.c": RIGHT, "bo/a.c": RIGHT}


def with_a_changed_byte(files):
    return gzip.compress(tarred(files, "w"), compresslevel=0).replace(b"int main", b"int mein", 1)


def scores(*words):
    return {name: one["score"] for name, one in grade("--count", 1, *words).items()}


def test_a_damaged_download_grades_nobody(tmp_path):
    plain = tarred(CLASS, "w")
    downloads = {
        "changed.tar.gz": (with_a_changed_byte(CLASS), "checksum"),
        "cut.tar": (plain[: plain.rindex(b"bo/a.c")], "end"),
    }
    for name, (data, cause) in downloads.items():
        done = run(*GRADE, "--count", 1, write(tmp_path, {name: data}) / name, code=2)
        assert done.stdout == "" and "damaged or cut short" in done.stderr and cause in done.stderr


def test_a_students_damaged_archive_gives_them_no_score(tmp_path):
    write(tmp_path, {"class.zip": zipped({"ana.tar.gz": with_a_changed_byte({"a.c": RIGHT}), "bo/a.c": RIGHT})})
    assert scores(tmp_path / "class.zip") == {"ana": None, "bo": 100}


def test_what_browsers_and_tar_really_save(tmp_path):
    write(tmp_path, {"packed.tar": tarred(CLASS), "plain.tar.gz": tarred(CLASS, "w")})
    write(tmp_path, {"appended.tar": tarred(CLASS | {"ana/a.c": WRONG}, "w"), "ana/a.c": RIGHT})
    run("tar", "-rf", "appended.tar", "ana/a.c", "ana/a.c", cwd=tmp_path)
    for name in ["packed.tar", "plain.tar.gz", "appended.tar"]:
        assert scores(tmp_path / name) == {"ana": 100, "bo": 100}, name


def test_zips_of_other_tools_pass_the_checks_for_damage(tmp_path):
    write(tmp_path / "in", CLASS | {"bo/노트.txt": ""})
    (tmp_path / "in/bo/link.c").symlink_to("/nowhere.c")
    for command in ["zip -qry ../a.zip .", "zip -qry -fz ../b.zip .", "zip -qr - ana bo/a.c | cat > ../c.zip"]:
        run("sh", "-c", command, cwd=tmp_path / "in")
    run("jar", "cfM", "../d.zip", "ana", "bo/a.c", cwd=tmp_path / "in")
    for name in "abcd":
        assert scores(tmp_path / f"{name}.zip") == {"ana": 100, "bo": 100}, name


def within_bounds(download, code):
    """Under a limit on CPU time, which a busy machine does not use up."""
    limits = ["prlimit", "--cpu=5", "time", "--format", "%M"]
    done = run(*limits, *GRADE, "--count", 1, "--report", "json", download, code=code)
    assert int(done.stderr.splitlines()[-1]) < 100_000
    return done


def test_an_endless_name_is_refused(tmp_path):
    write(tmp_path, {"class.tar.gz": tarred({"a" * (64 << 20): ""})})
    assert "too long a name" in within_bounds(tmp_path / "class.tar.gz", code=2).stderr


def test_hidden_files_are_charged_to_their_student(tmp_path):
    header = tarfile.TarInfo(".git/pack")
    header.size = 1900 << 20
    # Parts of gzip may follow one another, which spares compressing it all.
    pack = gzip.compress(header.tobuf()) + gzip.compress(bytes(4 << 20)) * 475 + tarred({"a.c": RIGHT})
    packs = {f"{n}.tar.gz": pack for n in range(60)}
    files = CLASS | {"cy.zip": zipped(packs)} | {f"di/{name}": pack for name in packs}
    done = within_bounds(write(tmp_path, {"class.zip": zipped(files)}) / "class.zip", code=3)
    students = json.loads(done.stdout)["submissions"]
    assert [one["score"] for one in students] == [100, 100, None, None]
    assert "hidden files included" in students[2]["message"]
