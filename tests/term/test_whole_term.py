"""A simulated class goes through a whole term on each LMS. Every mark is worked out here by hand."""

import shutil
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from autograder.api import open_class
from regcourse.cli.main import main
from tests.course.small import SMALL
from tests.grading.classes import Notebook, need_confinement
from tests.term import lms
from tests.term.stand_ins import STAND_INS

TOP, LATE, EXTRA_DAYS, JOINER, ABSENT, AGAIN, RESITS, FALLING, BROKEN = CLASS = range(1, 10)
TITLES = {"hw1": "Homework 1", "hw2": "Homework 2", "hw3": "Homework 3"}
MAXIMA = {"Homework 1": 20, "Homework 2": 10, "Homework 3": 50, "Exam": 100, "Term mark": 200}
DUE = {name: datetime(2026, 2, 6 + 7 * week, 23, 59) for week, name in enumerate(TITLES)}
SETTINGS = """
lms_timezone = "America/New_York"
[due]
hw1 = 2026-02-06
hw2 = 2026-02-13
hw3 = 2026-02-20
[late]
percent_per_day = 10
[extra_days]
student003 = 2
[excused]
student004 = "hw1"
[term]
missing = "zero"
drop_lowest = 1
weights = { homework = 40, exam = 60 }
resits = { exam = "resit" }
"""
HOURS_LATE = {LATE: 30, EXTRA_DAYS: 47}
# In per cent. Each student's written answer gets 10, except that of RESITS.
HOMEWORK = {
    TOP: (100, 100, 100),
    LATE: (80, 80, 30),
    EXTRA_DAYS: (100, 50, 50),
    JOINER: ("EX", 50, 100),
    ABSENT: (100, 0, 0),
    AGAIN: (100, 100, 50),
    RESITS: (95, 50, 100),
    FALLING: (100, 100, 0),
    BROKEN: (100, None, 100),
}
EXAM = dict.fromkeys(CLASS, 45) | {TOP: 60, RESITS: 15, ABSENT: None}  # of 60
RESIT = {RESITS: 20, AGAIN: 10}  # of 40
TERM = {
    TOP: 100,
    LATE: 0.4 * 80 + 45,
    EXTRA_DAYS: 0.4 * 75 + 45,
    JOINER: 0.4 * 100 + 45,
    ABSENT: 0.4 * 50,
    AGAIN: 0.4 * 100 + 45,
    RESITS: 0.4 * 97.5 + 30,
    FALLING: 0.4 * 100 + 45,
}
HALF_RIGHT = {"hw2": (EXTRA_DAYS, JOINER, RESITS), "hw3": (LATE, EXTRA_DAYS, AGAIN)}


def work_of(name, n):
    notebook = Notebook("hw1" if name == "hw1" else "hw2", blank=(name, n) == ("hw3", FALLING))
    notebook["metadata"]["homework"] = name
    if n in HALF_RIGHT.get(name, ()):
        notebook.write("median", "median_of = np.mean")
    return '{"cells": [' if (name, n) == ("hw2", BROKEN) else notebook


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """The small course, with its second homework set once more."""
    exercises = shutil.copytree(SMALL.exercises, tmp_path_factory.mktemp("a") / "exercises")
    shutil.rmtree(exercises / "hw3", ignore_errors=True)
    (exercises / "hw3").mkdir()
    shutil.copy(exercises / "hw2" / "hw2.md", exercises / "hw3" / "hw3.md")
    return replace(SMALL, exercises=exercises)


@pytest.mark.parametrize("to", STAND_INS)
def test_every_final_mark_is_right(to, course, tmp_path, monkeypatch):
    def regcourse(*arguments):
        assert main(list(map(str, arguments)), course) == 0

    def send(name):
        title = TITLES.get(name, "Term mark")
        regcourse("export", *filter(None, [name]), "--to", to, "--into", site.sheet(title))
        site.upload(class_.folder.root / "exports" / f"{name or 'term'}-{to}.csv", title)

    need_confinement()
    site = STAND_INS[to](tmp_path, CLASS, MAXIMA)
    site.due = {TITLES[name]: due for name, due in DUE.items()}
    regcourse(
        "init",
        tmp_path / "class",
        "--roster",
        site.sheet(),
        *(f"--homework={name}" for name in TITLES),
    )
    monkeypatch.chdir(tmp_path / "class")
    class_ = open_class(course=course)
    ids = dict(zip(CLASS, class_.roster().enrolled, strict=True))
    lms.configure(class_.folder, SETTINGS)

    for name, title in TITLES.items():
        site.hand_in(
            title, AGAIN, DUE[name] - timedelta(hours=14), work_of(name, FALLING) | {"a": 1}
        )
        times = {n: DUE[name] + timedelta(hours=HOURS_LATE.get(n, 0)) for n in CLASS}
        for n in CLASS:
            if (name, n) not in (("hw1", JOINER), ("hw2", ABSENT), ("hw3", ABSENT)):
                site.hand_in(title, n, times[n], work_of(name, n))
        regcourse("collect", name, site.download(title), *site.collect_options(title))
        regcourse("grade", name)
        unknown = class_.status(name).unknown_times
        assert list(unknown) == [ids[n] for n in HOURS_LATE if to == "canvas"]
        class_.state_times(name, {ids[n]: str(times[n]) for n in CLASS if ids[n] in unknown})
        if name == "hw1":
            for student in class_.status(name).unmarked:
                class_.set_score(name, student, "advice", 10)
            send(name)
            class_.set_score(name, ids[RESITS], "advice", 5)  # a correction, uploaded again
        send(name)
    assert "exam" in class_.term().unfinished and class_.term().students[ids[TOP]].percent is None

    class_.enter_marks("Exam", {ids[n]: score for n, score in EXAM.items()}, 60, complete=True)
    class_.enter_marks(
        "resit", {f"student{n:03}": score for n, score in RESIT.items()}, 40, complete=True
    )
    send(None)

    def on_site(title):
        marks = site.grades[title].items()
        return {n: mark if mark == "EX" else float(mark) * 100 / MAXIMA[title] for n, mark in marks}

    for at, title in enumerate(TITLES.values()):
        kept = (None, "EX") if to != "canvas" else (None,)
        assert on_site(title) == {n: row[at] for n, row in HOMEWORK.items() if row[at] not in kept}
    assert on_site("Term mark") == pytest.approx(TERM)
    if to != "moodle":  # whose worksheet holds one assignment
        assert on_site("Exam") == dict.fromkeys(CLASS, 75) | {TOP: 100, RESITS: 25, ABSENT: 0}
    assert len(lms.read_zip(class_.folder.root / "exports" / f"hw3-{to}-feedback.zip")) == 8
    if to in ("brightspace", "blackboard"):
        assert len(list(class_.folder.attempts(ids[AGAIN], "hw1").iterdir())) == 1

    regcourse("export", "--to", "csv")
    header, *rows = lms.read_csv(class_.folder.root / "exports" / "term-csv.csv")
    assert header[-2] == "term (out of 100)" and "hw2: not graded" in rows[BROKEN - 1][-1]
    assert [row[-2] for row in rows] == [f"{TERM[n]:g}" if n in TERM else "" for n in CLASS]
    students = class_.term().students
    assert students[ids[ABSENT]].concerns == ["low: 20%", "missed hw2, hw3, exam"]
    assert students[ids[FALLING]].concerns == [
        "falling: from 100% to 0%",
        "blank questions: 2 of 2 in hw3",
    ]
    assert not students[ids[TOP]].concerns
    assert students[ids[RESITS]].mastery["Chapter 1: Errors"] == 0.95
    regcourse("report")
    assert "missed hw2, hw3, exam" in (class_.folder.root / "reports" / "term.html").read_text()
