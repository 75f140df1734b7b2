"""The rules that make up a term's mark, and the settings that spare typing."""

import itertools
import json
import tomllib
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.api import open_class
from autograder.errors import CourseError
from autograder.gradebook.entered_marks import EnteredMark
from autograder.reports.weighting import dropped
from autograder.sandbox.policy import Confine
from regcourse.definition import REGRESSION
from tests.course.small import SMALL
from tests.grading.classes import Notebook, hand_in
from tests.term import lms


@pytest.fixture
def class_(folder, regcourse, tmp_path):
    regcourse(
        "roster",
        lms.write_csv(tmp_path / "a.csv", [["id", "email"], ["a", "a@example.edu"], ["b.c", ""]]),
    )
    return open_class(folder.root, course=SMALL)


def percents(class_, policy):
    lms.configure(class_.folder, policy)
    return [each.percent for each in class_.term().students.values()]


def test_marks_without_a_notebook(class_):
    class_.enter_marks("quiz", {"a": 5, "b.c": 10}, 10)
    class_.enter_marks("Exam", {"A@example.edu": 60}, 60)
    assert (
        percents(class_, "") == [None, None] and "quiz, exam a weight" in class_.term().unfinished
    )
    weights = "[term]\nweights = {quiz = '25%', EXAM = 75}\n"
    assert percents(class_, weights) == [87.5, None]
    assert class_.term().students["b.c"].held.startswith("exam: no mark")
    assert percents(class_, f"{weights}missing = 'zero'") == [87.5, None]
    class_.enter_marks("exam", {}, 60, complete=True)
    assert percents(class_, f"{weights}missing = 'zero'") == [87.5, 25]
    assert percents(class_, f"{weights}[excused]\nb.c = 'exam'") == [87.5, 100]
    class_.enter_marks("resit", {"a": 0, "b.c": 20}, 40)
    assert percents(class_, f"{weights}resits.exam = 'resit'") == [87.5, 62.5]
    assert percents(class_, weights.replace("}", ", resit = 0, hw1 = 1}")) == [None, None]


def test_a_half_entered_resit_holds_back_those_without_a_mark(class_, regcourse):
    policy = "[term]\nweights.exam = 1\nresits.exam = 'resit'"
    class_.enter_marks("exam", {"a": 10, "b.c": 20}, 100, complete=True)
    assert percents(class_, policy) == [10, 20]
    class_.enter_marks("resit", {"a": 50}, 100)
    assert percents(class_, policy) == [50, None]
    assert class_.export_term("csv").columns["term"].held["b.c"].startswith("resit: no mark")
    regcourse("enter", "resit", "--complete")
    assert percents(class_, f"{policy}\nmissing = 'zero'") == [50, 20]


@pytest.mark.parametrize(
    ("name", "scores", "message"),
    [
        ("exam", {"a": 1, "b.c": 61}, "from 0 to 60"),
        ("exam", {"a": 1, "x": 1}, "one student"),
        ("exam", {"a": 1, "a@example.edu": 2}, "two different"),
        ("HW1", {"a": 1}, "cannot name"),
    ],
)
def test_wrong_marks_are_refused_whole(class_, name, scores, message):
    with pytest.raises(CourseError, match=message):
        class_.enter_marks(name, scores, 60)
    with pytest.raises(CourseError, match="No work"):
        class_.term()


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("id,Exam (out of 60)\na,7.5\nb.c,\n", "1 marks taken"),
        ("Results\n\nEmail;Practice exam;Mark /60\nA@example.edu;1;7,5\n", "1 marks taken"),
        ("id,Exam\na,7.5\n", "add --out-of"),
        ("id,Practice exam /60\na,7.5\n", "name it with --column"),
        ("id,Exam /60\na,7.5\nb.c,75%\n", "'75%' is no mark"),
        ("id,Exam /60\na,7.5\nx,1\n", "x does not name one student"),
        ("id,Exam /60\na,7.5\na,8\n", "two different marks"),
    ],
)
def test_marks_from_a_spreadsheet(class_, regcourse, tmp_path, text, outcome):
    (tmp_path / "marks.csv").write_text(text)
    is_taken = "taken" in outcome
    assert outcome in regcourse("enter", "Exam", tmp_path / "marks.csv", status=int(not is_taken))
    assert class_.entered_marks() == ({"exam": {"a": EnteredMark(7.5, 60)}} if is_taken else {})


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.tuples(st.floats(0, 1.2), st.integers(1, 9)), min_size=1, max_size=6),
    st.integers(0, 7),
)
def test_no_other_choice_of_drops_is_better(marks, count):
    def mean(kept):
        return sum(marks[n][0] * marks[n][1] for n in kept) / sum(marks[n][1] for n in kept)

    shares, weights = (dict(enumerate(column)) for column in zip(*marks, strict=True))
    kept = shares.keys() - dropped(shares, weights, count)
    assert len(kept) == max(len(marks) - count, 1)
    assert mean(kept) == pytest.approx(max(map(mean, itertools.combinations(shares, len(kept)))))


def test_a_zero_waits_for_work_that_may_still_come(class_, tmp_path, regcourse):
    policy = "[term]\nmissing = 'zero'\n[due]\nhw1 = "
    lms.configure(class_.folder, f"{policy}2199-01-01")
    assert class_.status("hw1").zeros == []
    lms.configure(class_.folder, f"{policy}2020-01-01")
    assert class_.status("hw1").zeros == []
    (tmp_path / "a.ipynb").write_text("by email")
    regcourse("collect", "hw1", tmp_path / "a.ipynb")
    assert class_.status("hw1").not_yet_missing == {
        "b.c": "no download has been collected since it was due"
    }
    regcourse("collect", "hw1", lms.write_zip(tmp_path / "a.zip", {"a/b.c.ipynb": "x"}), status=1)
    assert class_.status("hw1").zeros == []
    regcourse("collect", "hw1", lms.write_zip(tmp_path / "a.zip", {"a.ipynb": "x"}))
    assert class_.status("hw1").zeros == ["b.c"]
    lms.configure(class_.folder, f"{policy}{datetime.now(UTC).isoformat()}")
    assert class_.status("hw1").zeros == []


LAYOUTS = [
    "",
    "[handed_in]  # times\n# hw1.a = 'an example'\n\n[late]\npercent_per_day = 1\n",
    "[handed_in]\nHW1.'a@example.edu' = '2020-01-01'  # from SpeedGrader\n[late]\n",
    "[handed_in]\nhw1.b.c = 2020-01-01\n# between\nhw1.a = 2020-01-01\n",
    "[handed_in.hw1]  # a table\na = 2020-01-01\n\n[late]\n",
    "[handed_in]\nhw1 = { a = 2020-01-01 }  # inline\n",
    "handed_in.hw1.a = 2020-01-01  # dotted\n[late]\n",
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_stating_times_keeps_comments_and_layout(class_, layout):
    lms.configure(class_.folder, f"# My notes.\n{layout}")
    before = class_.folder.settings.read_text()
    with pytest.raises(CourseError, match="write it like"):
        class_.state_times("hw1", {"a": "2026-02-07 09:15", "b.c": "soon"})
    assert class_.folder.settings.read_text() == before
    class_.state_times("hw1", {"a": "2026-02-07 09:15", "b.c": "8 Feb 2026 10:00"})
    assert sorted(time.day for time in class_.settings().handed_in["hw1"].values()) == [7, 8]
    class_.state_times("hw1", {"b.c": None})
    assert [time.day for time in class_.settings().handed_in["hw1"].values()] == [7]
    after = class_.folder.settings.read_text()
    assert all(line.partition("#")[2] in after for line in before.splitlines())
    assert tomllib.loads(after).get("late") == tomllib.loads(before).get("late")


def test_the_release_shows_the_due_date_and_no_mark_depends_on_it(class_):
    lms.configure(class_.folder, "[due]\nhw1 = 2026-02-06")
    notice = json.loads(class_.release("hw1").read_text())["cells"][1]
    assert notice["source"] == ["**Due Friday 6 February 2026, 23:59 EST.**"]
    hand_in(class_.folder, "a", Notebook(blank=True).before("mae", notice))
    class_.grade("hw1", confine=Confine.IF_POSSIBLE)
    lms.configure(class_.folder, "[due]\nhw1 = 2026-02-09")
    assert "Monday 9" in class_.release("hw1").read_text()
    assert class_.status("hw1").held() == {}
    report = class_.report("hw1").read_text()
    assert "a: low: 0%; blank questions: 7 of 7" in report and "localhost" not in report


def test_every_real_homework_goes_with_a_chapter():
    chapters = REGRESSION.chapters()
    assert chapters.keys() >= {f"hw{n}" for n in range(1, 11)}
    assert chapters["hw1"][0].title.startswith("Chapter 1: ")


def test_the_term_goes_only_into_columns_that_are_surely_its_own(class_, tmp_path):
    def export(to, rows):
        done = class_.export_term(to, into=lms.write_csv(tmp_path / "theirs.csv", rows))
        return lms.read_csv(done.marks_file), done.columns["term"].held

    class_.enter_marks("exam", {"a": 30, "b.c": 60}, 60)
    lms.configure(class_.folder, "[term]\nweights.exam = 1")
    header = ["id", "Practice exam", "Term mark (out of 20)", "Term grade"]
    rows, _ = export("csv", [header, ["a", "3", "", ""]])
    assert rows == [[*header, "exam"], ["a", "3", "", "50", "30"]]
    rows, held = export("csv", [["id", "Exam"], ["a", "EX"], ["b.c", ""]])
    assert rows[1:] == [["a", "EX", ""], ["b.c", "60", "100"]] and "excused in the LMS" in held["a"]
    with pytest.raises(CourseError, match="name its homework"):
        export("moodle", [lms.MOODLE_HEADER, lms.moodle_row(1, "Friday, 6 February 2026, 9:00 AM")])
