"""Scores go to the right row of a learning system's worksheet, at the right scale. The names are placeholders."""

import csv
import io

import pytest
from programs import QUICK, RIGHT, WRONG, write
from support import run

HEADINGS = {
    "en": "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments",
    "fi": "Tunniste,Koko nimi,Tila,Ryhmä,Arvosana,Suurin arvosana,Viimeksi muokattu,Palautekommentit",
}
PEOPLE = [(7, "Ana Álvarez", "Team B"), (8, "Bo Lee", "Team A"), (9, "Cy Park", "Team A"), (10, "Di Kim", "Team C")]


def fill(folder, report, files, sheet, *flags, code):
    """The finished command, with the sheet's `rows`."""
    write(folder / "in", files)
    write(folder, {"sheet.csv": sheet})
    words = [*QUICK, "--scoring", "all", "--report", report, "--worksheet", "sheet.csv", *flags, "in"]
    done = run(*words, cwd=folder, code=code)
    done.rows = list(csv.reader(io.StringIO(done.stdout.lstrip("\ufeff"))))
    return done


def moodle(folder, sources, language="en", encoding="utf-8", *, code):
    lines = [HEADINGS[language], *(f"Participant {id},{name},-,{team},,30.00,-," for id, name, team in PEOPLE)]
    files = {f"{who}_assignsubmission_file/a.c": source for who, source in sources.items()}
    return fill(folder, "moodle", files, "\n".join(lines).encode(encoding), code=code)


@pytest.mark.parametrize("language", HEADINGS)
def test_a_teams_score_goes_to_its_members(language, tmp_path):
    done = moodle(tmp_path, {"Team A_7": RIGHT, "Team B_8": WRONG}, language, code=1)
    assert [row[4] for row in done.rows[1:]] == ["0", "30", "30"]
    assert ("not filled in" in done.stderr) == (done.rows[1][7] == "") == (language == "fi")


@pytest.mark.parametrize("language", HEADINGS)
def test_those_without_a_row_of_their_own_are_named_and_the_rest_graded(language, tmp_path):
    sources = {
        "Ana Álvarez_7": RIGHT,
        "Team Z_8": RIGHT,
        "Eve Ito_11": RIGHT,
        "Bo Lee_12": RIGHT,
        "Team C-Di Kim_10": WRONG,
    }
    done = moodle(tmp_path, sources, language, "cp1252", code=3)
    assert [(row[1], row[4]) for row in done.rows[1:]] == [("Ana Álvarez", "30"), ("Di Kim", "0")]
    for words in ["Team Z_8: the score 30 / 30 is not", "is that of Bo Lee", "Eve Ito_11", "Bo Lee_12"]:
        assert words in done.stderr


def test_a_regrade_prints_only_that_students_row_with_all_its_columns(tmp_path):
    sheet = f"{HEADINGS['en']}\nParticipant 7,Ana,-,,9,30,today,Well done\nParticipant 8,Bo,late,,9,30,today,Old"
    files = {f"{who}_assignsubmission_file/a.c": RIGHT for who in ["Ana_7", "Bo_8"]}
    headings, row = fill(tmp_path, "moodle", files, sheet, "--student", 8, code=0).rows
    assert headings == HEADINGS["en"].split(",")
    assert row[:7] == ["Participant 8", "Bo", "late", "", "30", "30", "today"]


def test_two_submissions_never_share_a_row(tmp_path):
    done = moodle(tmp_path, {"Team A_1": RIGHT, "Bo Lee_8": WRONG}, code=3)
    assert done.rows[1:] == [] and "the same row" in done.stderr


def canvas(folder, maximum, *flags, who="a_101", code):
    sheet = f'\ufeffStudent,ID,Lab (5)\n    Points Possible,,"{maximum}"\n"A, B",101,\nC,12,\n'
    return fill(folder, "canvas", {f"{who}_9_a.c": RIGHT}, sheet, "--assignment", "Lab", *flags, code=code)


@pytest.mark.parametrize(("maximum", "score"), [("1,000.00", "1000"), ("1.000,00", "1000"), ("7,50", "7,5")])
def test_canvas_maximum_is_read_in_its_locale(maximum, score, tmp_path):
    done = canvas(tmp_path, maximum, code=0)
    assert [row[2] for row in done.rows[1:]] == [maximum, score]
    assert done.stdout.startswith("\ufeffStudent,ID,")


@pytest.mark.parametrize("maximum", ["n/a", "1,000", "0"])
def test_canvas_maximum_is_never_guessed(maximum, tmp_path):
    assert f"`{maximum}`" in canvas(tmp_path, maximum, code=2).stderr
    assert canvas(tmp_path, maximum, "--points", 5, code=0).rows[2][2] == "5"


def test_canvas_columns_may_be_moved_and_retyped(tmp_path):
    sheet = "Lab \uff085\uff09,ID,Student\n20,,Points\u00a0Possible\n,101,A\n"
    assert fill(tmp_path, "canvas", {"a_101_9_a.c": RIGHT}, sheet, "--assignment", "Lab", code=0).rows[2][0] == "20"


@pytest.mark.parametrize("who", ["anon_12abC", "anon_00012"])
def test_anonymous_ids_are_refused(who, tmp_path):
    assert "anonymous" in canvas(tmp_path, "10", who=who, code=2).stderr


def test_a_sheet_needs_a_worksheet(tmp_path):
    write(tmp_path, {"a_101_9_a.c": RIGHT})
    for report in ["canvas", "moodle"]:
        assert "need --worksheet" in run(*QUICK, "--report", report, tmp_path, code=2).stderr


GRADEBOOK = """Student,ID,SIS User ID,Section,Notes,Quiz (4),Lab (5),Lab (6),Current Score
    Points Possible,,,,,5,20,30,(read only)
A,101,s1,1,keen,4,,,80
B,2,s2,1,,3,7,,60
C,103,s3,1,,2,,,40
"""


def test_canvas_gets_only_our_cells(tmp_path):
    files = {"team_2_101_9001_a.c": RIGHT, "c_103_9002_a.rar": ""}
    for name, heading, points in [("QUIZ", "Quiz (4)", "5"), ("lab (6)", "Lab (6)", "30")]:
        assert fill(tmp_path, "canvas", files, GRADEBOOK, "--assignment", name, code=3).rows == [
            ["Student", "ID", "SIS User ID", "Section", heading],
            ["    Points Possible", "", "", "", points],
            ["A", "101", "s1", "1", points],
        ]


@pytest.mark.parametrize("name", [None, "Labb", "Lab", "Current Score"])
def test_canvas_never_gets_a_new_or_a_guessed_column(name, tmp_path):
    flags = ["--assignment", name] if name else []
    done = fill(tmp_path, "canvas", {"a_101_9_a.c": RIGHT}, GRADEBOOK, *flags, code=2)
    assert done.stdout == "" and "`Lab (5)`, `Lab (6)`" in done.stderr


def test_a_name_that_could_be_either_of_two_users_gets_no_row(tmp_path):
    done = fill(tmp_path, "canvas", {"team_103_101_9001_a.c": RIGHT}, GRADEBOOK, "--assignment", "Quiz", code=3)
    assert len(done.rows) == 2 and "user 103 or of user 101" in done.stderr


@pytest.mark.parametrize(
    ("report", "sheet", "flags", "cause"),
    [
        ("canvas", "Student,ID,Lab (5)\nA,101,", [], "states no maximum"),
        ("canvas", "Student,ID,Lab (5)\nPoints Possible,,\nA,101,", [], "states no maximum"),
        ("canvas", "Student,ID,Section\nA,101,1", [], "has no assignment"),
        ("moodle", "Identifier,Grade\nParticipant 101,", [], "states no maximum"),
        ("moodle", 'Identifier,Grade,Scale\nParticipant 101,,"Bad\nGood"', ["--points", 5], "by a scale"),
        ("moodle", "Identifier,Grade,Maximum Grade\nParticipant 101,,20", ["--points", 21], "skips a grade above"),
    ],
)
def test_a_scale_that_is_in_doubt_is_refused(report, sheet, flags, cause, tmp_path):
    name = {"canvas": "a_101_9_a.c", "moodle": "A_101_assignsubmission_file/a.c"}[report]
    done = fill(tmp_path, report, {name: RIGHT}, sheet, *flags, code=2)
    assert done.stdout == "" and cause in done.stderr


@pytest.mark.parametrize("title", ["Marks\n", "Marks, autumn\n\n", "Marks;;;\n", "sep=;\n"])
def test_a_title_changes_nothing_and_the_default_group_is_a_team(title, tmp_path):
    sheet = "Identifier;Full name;Group;Grade;Maximum Grade\nParticipant 7;A;Default group;;20,00\n"
    files = {"Default group_assignsubmission_file/a.c": RIGHT}
    assert fill(tmp_path / "moodle", "moodle", files, title + sheet, code=0).rows == [
        ["Identifier", "Full name", "Group", "Grade", "Maximum Grade"],
        ["Participant 7", "A", "Default group", "20", "20,00"],
    ]
    sheet = "Student;ID;Lab (5)\nPoints Possible;;20\nA;101;\n"
    rows = fill(tmp_path / "canvas", "canvas", {"a_101_9_a.c": RIGHT}, title + sheet, code=0).rows
    assert [row[2] for row in rows] == ["Lab (5)", "20", "20"]
