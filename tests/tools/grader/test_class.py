"""From a download to marks and feedback. The students' names are placeholders."""

import csv
import io
import json
import re
import unicodedata
import zipfile

import pytest
from archives import zipped
from programs import GRADE, QUICK, RIGHT, WRONG, grade, right, write
from support import run


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


SPLIT = {"main.cpp": '#include "board.h"\nint main() { return solve(); }', "board.h": "int solve();"}
SPLIT["board.cpp"] = right("cpp").replace("int main() {", "int solve() {").rstrip().removesuffix("}") + "return 0; }"
CANVAS = {
    **{f"studenta_101_900{n}_{name}": text for n, (name, text) in enumerate(SPLIT.items())},
    "studenta_101_9009_notes.pdf": "%PDF",
    "studentb_LATE_102_9010_13460-1.c": WRONG,
    "studentc_103_text.html": "<p>sorry</p>",
}
MOODLE = {
    "학생 가_71_assignsubmission_file/구슬.c": RIGHT,
    "학생 나_72_assignsubmission_file_/code.zip": zipped({"src/main.c": WRONG, "README.md": ""}),
}
HUB = "백준/Gold/13460.\u2005구슬\u2005탈출\u20052"
METADATA = (
    "submission_5:\n  :submitters:\n  - :name: Student A\n    :sid: '007'\n  :created_at: 2026-03-01 10:00:00 Z\n"
)
DOWNLOADS = {
    "canvas": (CANVAS, {"studenta_101": "accepted", "studentb_102": "wrong_answer", "studentc_103": "judge_error"}),
    "moodle": (MOODLE, {"학생 가_71": "accepted", "학생 나_72": "wrong_answer"}),
    "gradescope": (
        {
            "export/submission_5/a.c": RIGHT,
            "export/submission_6/a.c": WRONG,
            "export/submission_metadata.yml": METADATA,
        },
        {"submission_5": "accepted", "submission_6": "wrong_answer"},
    ),
    "baekjoonhub": (
        {
            f"a/C11/{HUB}/구슬.c": RIGHT,
            f"a/C11/{HUB}/README.md": "",
            "a/백준/Bronze/1000. A+B/A+B.c": WRONG,
            f"b/{HUB}/x.c": WRONG,
        },
        {"a": "accepted", "b": "wrong_answer"},
    ),
    "folders": (
        {"a/13460.c": RIGHT, "a/13459.c": WRONG, "a/input.txt": "", "b/one.c": RIGHT, "b/two.c": WRONG}
        | {"c/main.py": "import solver", "c/solver.py": right("py"), "d.zip": zipped({"x.c": RIGHT, "copy.c": RIGHT})},
        {"a": "accepted", "b": "accepted", "c": "accepted", "d": "accepted"},
    ),
}


@pytest.mark.parametrize("layout", DOWNLOADS)
def test_each_layout_as_a_folder_and_as_a_zip(layout, tmp_path):
    files, verdicts = DOWNLOADS[layout]
    as_on_a_mac = {unicodedata.normalize("NFD", name): text for name, text in files.items()} | {"__MACOSX/._a.c": ""}
    write(tmp_path, {"mac.zip": zipped(as_on_a_mac)})
    folder = write(tmp_path / "class", files)
    for words in [["--layout", layout, folder], ["--layout", "auto", folder], [tmp_path / "mac.zip"]]:
        assert {name: one["verdict"] for name, one in grade("--count", 10, *words).items()} == verdicts
    assert f"--layout {layout}" in run(*GRADE, "--count", 1, folder, code=None).stderr


def test_students_and_skipped_files_are_told(tmp_path):
    def report(layout):
        folder = write(tmp_path / layout, DOWNLOADS[layout][0])
        return json.loads(run(*QUICK, "--report", "json", "--layout", layout, folder, code=None).stdout)

    assert report("canvas")["submissions"][1]["student"] == {"id": "102", "name": "studentb", "late": True}
    assert report("gradescope")["submissions"][0]["student"] == {"id": "007", "name": "Student A", "late": None}
    folders = report("folders")
    assert (folders["submissions"][1]["file"], folders["submissions"][1]["score"]) == ("one.c", 100)
    assert folders["skipped"] == [
        {"path": "a/13459.c", "reason": "other_problem"},
        {"path": "a/input.txt", "reason": "not_source"},
    ]


def test_korean_names_come_out_as_written(tmp_path):
    name = "구슬\u2005탈출 e\u0332"
    write(tmp_path, {"windows.zip": zipped({"똠 학생/풀이.c": RIGHT, "나/풀이.c": RIGHT}, "cp949"), f"{name}.c": RIGHT})
    table = run(*QUICK, "--report", "excel", "windows.zip", cwd=tmp_path).stdout
    assert table[0] == "\ufeff" and [row["name"] for row in rows(table[1:])] == ["나", "똠 학생"]
    assert run(*QUICK, f"{name}.c", cwd=tmp_path).stdout.startswith(f"{name}.c: accepted")


def test_a_hostile_zip_spoils_only_its_own_student(tmp_path):
    bomb = zipped({"main.c": " " * (50 << 20)})
    files = {"a/bomb.zip": bomb, "b/broken.zip": "PK", "c/a.c": RIGHT, "../../d/escape.c": RIGHT}
    write(tmp_path, {"in/class.zip": zipped(files)})
    verdicts = {name: one["verdict"] for name, one in grade("--count", 1, tmp_path / "in/class.zip").items()}
    assert verdicts == {"a": "judge_error", "b": "judge_error", "c": "accepted", "d": "accepted"}
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "class.zip"]


def test_canvas_marks_and_feedback(tmp_path):
    sheet = "Student,ID,Section,Lab (55),Other (56)\n    Points Possible,,,20.00,5\n"
    sheet += '"A, Student",101,1,,4\nB,102,1,,\nC,103,1,7,\nAbsent,104,1,,\n'
    write(tmp_path, {"in.zip": zipped(CANVAS), "sheet.csv": sheet})
    flags = [
        *QUICK,
        "--report",
        "canvas",
        "--scoring",
        "all",
        "--worksheet",
        "sheet.csv",
        "--assignment",
        "Lab",
        "in.zip",
    ]
    done = run(*flags, "--feedback", "out.zip", cwd=tmp_path, code=3)
    assert [row["Lab (55)"] for row in rows(done.stdout)] == ["20.00", "20", "0"]
    assert "studentc_103: Not graded" in done.stderr
    assert [row["Lab (55)"] for row in rows(run(*flags, "--points", 7.5, cwd=tmp_path, code=3).stdout)][1:] == [
        "7.5",
        "0",
    ]

    with zipfile.ZipFile(tmp_path / "out.zip") as pages:
        # Canvas shows each under the name of the attachment: `13460-1.c`, `main.cpp` and `text.html`.
        text = pages.read("studentb_LATE_102_9010_feedback.txt").decode()
        assert {"studenta_101_9000_feedback.txt", "studentc_103_feedback.html"} < set(pages.namelist())
    assert "allows 11 moves" in text and "<" not in text and "271828" not in text and "studenta" not in text
    assert "exists" in run(*flags, "--feedback", "out.zip", cwd=tmp_path, code=2).stderr


def test_canvas_feedback_for_a_zip_is_a_zip(tmp_path):
    write(tmp_path, {"in/a_1_8_notes.pdf": "%PDF", "in/a_1_9_code.zip": zipped({"a.c": WRONG})})
    run(*QUICK, "--layout", "canvas", "--feedback", "out", "in", cwd=tmp_path, code=1)
    with zipfile.ZipFile(tmp_path / "out/a_1_9_feedback.zip") as feedback:
        assert b"<svg" in feedback.read("feedback.html")


@pytest.mark.parametrize(
    ("headings", "separator", "encoding"),
    [
        ("Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments", ",", "utf-8-sig"),
        ("식별자,이름,성적,최고 성적,최종 수정 (성적),피드백 코멘트", ",", "cp949"),
        ("ID,Name,Bewertung,Bestwertung,Zuletzt geändert,Feedback als Kommentar", ";", "utf-16"),
    ],
)
def test_moodle_worksheets_in_any_language(headings, separator, encoding, tmp_path):
    lines = [headings, "참여자 71,학생 가,,30.00,-,", "참여자 72,학생 나,,30.00,-,", "참여자 7,학생 다,,30.00,-,"]
    write(
        tmp_path, {"in.zip": zipped(MOODLE), "sheet.csv": "\r\n".join(lines).replace(",", separator).encode(encoding)}
    )
    flags = [*QUICK, "--report", "moodle", "--scoring", "all", "--worksheet", "sheet.csv", "in.zip"]
    done = run(*flags, "--feedback", "out", cwd=tmp_path, code=1)
    table = list(csv.reader(io.StringIO(done.stdout.lstrip("\ufeff"))))
    assert table[0] == headings.split(",")
    assert [row[1:3] for row in table[1:]] == [["학생 가", "30"], ["학생 나", "0"]]
    page = (tmp_path / "out/학생 나_72_assignsubmission_file_/feedback.html").read_text()
    assert page.count("<svg") >= 12 and "271828" not in page and "학생 가" not in page

    write(tmp_path, {"sheet.csv": "\n".join(lines[:2])})
    assert "학생 나_72: the score 0 / 30 is not in the sheet" in run(*flags, cwd=tmp_path, code=3).stderr


def test_a_worksheets_maximum_is_never_guessed(tmp_path):
    def grade(maximum, *flags, code):
        lines = ["Identifier,Maximum Grade,Grade", f"Participant 71,{maximum},", "Participant 72,30,", "Total,60,"]
        write(tmp_path, {"in.zip": zipped(MOODLE), "sheet.csv": "\n".join(lines)})
        sheet = ["--report", "moodle", "--worksheet", "sheet.csv"]
        return run(*QUICK, *sheet, *flags, "in.zip", cwd=tmp_path, code=code)

    assert rows(grade("30", code=1).stdout)[0]["Grade"] == "30"
    assert "`Maximum Grade` does not hold one positive number" in grade("n/a", code=2).stderr
    assert rows(grade("n/a", "--points", 5, code=1).stdout)[0]["Grade"] == "5"


def test_students_text_stays_text_on_the_pages(tmp_path):
    folder = write(tmp_path / "in", {"<img src=x>/a.py": "print('<script>')", "b/a.c": WRONG})
    done = run(*QUICK, "--layout", "folders", "--report", "html", "--feedback", tmp_path / "out", folder, code=1)
    assert "allows 11 moves" in done.stdout and "271828" in done.stdout
    for page in [done.stdout, (tmp_path / "out/_img src=x_.html").read_text()]:
        assert "&lt;script&gt;" in page and "<script" not in page and "<img" not in page


@pytest.mark.parametrize(
    ("files", "score", "code"),
    [
        ({"a.c": RIGHT, "copy.c": RIGHT, "README.md": ""}, 100, 0),
        ({"a.c": RIGHT, "old.c": WRONG}, 100, 0),
        (SPLIT, 100, 0),
        ({"README.md": ""}, 0, 1),
        ({}, 0, 1),
    ],
)
def test_gradescope_gets_one_score(files, score, code, tmp_path):
    text = run(*QUICK, "--report", "gradescope", write(tmp_path, files), code=code).stdout
    assert json.loads(text)["score"] == score and "271828" not in text


def test_our_own_failure_gives_gradescope_no_results(tmp_path):
    done = run(*QUICK, "--report", "gradescope", write(tmp_path, {"a.c": RIGHT}), env={"PATH": "/nowhere"}, code=3)
    assert done.stdout == "" and "cannot run cc" in done.stderr


def test_the_pages_open_with_the_mistake_and_link_from_where_they_are(tmp_path):
    write(tmp_path / "in", {"a.c": WRONG, "b.c": '#include "stdafx.h"'})
    (tmp_path / "out").mkdir()
    command = " ".join(map(str, QUICK)) + " --points 20 --report html --feedback out/fb in > out/class.html"
    run("sh", "-c", command, cwd=tmp_path, code=1)

    overview = (tmp_path / "out/class.html").read_text()
    links = re.findall(r'href="([^"]+)"', overview)
    assert len(links) == 2 and "only Visual Studio has" in overview
    assert not re.search("limit_too_high|visual_studio", overview)
    page = (tmp_path / "out" / links[0]).read_text()
    places = [page.index(words) for words in ["allows 11 moves", "<svg", "Cases passed", "% × 20 = "]]
    assert places == sorted(places) and "What is tested" not in page

    run(*QUICK, "--scoring", "groups", "--feedback", tmp_path / "groups", tmp_path / "in/a.c", code=1)
    (page,) = (tmp_path / "groups").iterdir()
    assert "What is tested" in page.read_text()
