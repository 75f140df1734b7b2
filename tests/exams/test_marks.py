"""From the sheet that an exam comes with to the term's marks."""

import pytest

from autograder.classroom.paper_exams import write_question_points
from autograder.classroom.settings_editing import write_resit
from autograder.gradebook.entered_marks import EnteredMark
from regcourse.exams import make_exam
from tests.term import lms

HEADER = "id,name,Paper,Q1 (out of 2),Q2 (out of 4),Total of exam (out of 6)\n"


def test_the_sheet_and_a_resit_join_the_terms_export(class_, regcourse):
    lms.configure(class_.folder, "[term]  # mine\nweights.exam = 1\nmissing = 'zero'")
    sheet = make_exam(class_, "exam", chapters=1, minutes=8).folder / "marks.csv"
    header, *rows = lms.read_csv(sheet)
    marks = {"a": ["1", "1", ""], "b": ["", "", "6"], "c": ["absent", "", ""]}
    lms.write_csv(sheet, [header, *(row[:3] + marks[row[0]] for row in rows)])
    regcourse("enter", "exam", sheet, "--complete")
    regcourse("exam", "resit", "--resit-of", "exam", "--students", "a")
    assert "# mine" in class_.folder.settings.read_text()
    assert "not the sheet of resit" in regcourse("enter", "resit", sheet, status=1)
    class_.import_marks("resit", lms.write_csv(sheet, [["id", "Mark"], ["a", 4]]), complete=True)
    assert class_.export_term("csv").columns["term"].marks == {"a": 50, "b": 75, "c": 0}


@pytest.mark.parametrize(
    ("sheets", "outcome"),
    [
        ([f"{HEADER}a,,,1.5,3,\nb,,,,,\n"], 4.5),
        ([f"{HEADER}a,,,1.5,3,4.5\n"], 4.5),
        ([f"{HEADER}a,,,,,0\n"], 0),
        ([f"{HEADER}a,,,2,,\n", "Marker two\nid;question 2\nA;0,5\n"], 2.5),
        ([f"{HEADER}a,,,2,,\n"], "no mark for Q2"),
        ([f"{HEADER}a,,,2,,2\n"], "no mark for Q2"),
        ([f"{HEADER}a,,,3,1,\n"], "3 for Q1, which is out of 2"),
        ([f"{HEADER}a,,,1,1,3\n"], "add up to 2"),
        ([f"{HEADER}a,,,1,1,2\nb,,,,,0\n"], "total of 0 and no mark"),
        ([f"{HEADER}a,,,1,1,\n", "id,Q2\na,2\n"], "two different marks for a in Q2"),
        (["id,Q1 (out of 4),Q2\na,1,1\n"], "another exam's sheet"),
        (["id,Q1,Q2,Total /10\na,1,1,\n"], "out of 6, not 10"),
        ([HEADER], "has no marks"),
    ],
)
def test_marks_by_question(class_, regcourse, tmp_path, sheets, outcome):
    write_question_points(class_.folder, "exam", [2, 4])
    paths = [tmp_path / f"{number}.csv" for number in range(len(sheets))]
    for path, text in zip(paths, sheets, strict=True):
        path.write_text(text)
    if isinstance(outcome, str):
        assert outcome in regcourse("enter", "exam", *paths, status=1)
        assert not class_.entered_marks()
    else:
        regcourse("enter", "exam", *paths)
        assert class_.entered_marks() == {"exam": {"a": EnteredMark(outcome, 6)}}


@pytest.mark.parametrize(
    "layout",
    [
        "",
        "term.weights.exam = 1\n[late]\n",
        "[term]\nresits.quiz = 'again'\n\n[late]\n",
        "[term]\nresits = { quiz = 'again' }\n",
        "[term.weights]\nexam = 1\n[late]\n[term.resits]\n",
        "[term.weights]\nexam = 1\n",
    ],
)
def test_a_resit_goes_into_settings_of_any_layout(class_, layout):
    class_.folder.settings.write_text(layout)
    before = class_.settings().term
    write_resit(class_.folder, "final exam", "resit")
    after = class_.settings().term
    assert (
        after.resits == before.resits | {"final exam": "resit"} and after.weights == before.weights
    )
