"""Exams as they come out of the printer, and what keeps them as they were."""

import re
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest

from autograder.api import create_class, open_class
from autograder.errors import CourseError
from regcourse.contents import contents
from regcourse.exams import make_exam
from regcourse.exams.choosing import choose_questions, points_of
from regcourse.exams.formulas import formula_sheet
from regcourse.exams.request import chosen_chapters
from regcourse.exams.rules import step_points
from regcourse.practice.bank import Variant, questions
from tests.course.small import SMALL
from tests.exams.by_hand import SOLVERS
from tests.exams.conftest import NAMES

SHORT = {"chapters": "1", "minutes": 12}
NUMBER = r"−?\d+(?:\.\d+)?"


def text_of(path):
    pages = (page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(path))
    return " ".join(" ".join(pages).split())


def numbers_in(text):
    return [float(number.replace("−", "-")) for number in re.findall(NUMBER, text)]


def files_of(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def numbers_of(exam):
    papers, asked = exam.record.papers, exam.record.questions
    return [(q.name, v.numbers) for p in papers for q, v in zip(asked, p.variants, strict=True)]


@pytest.mark.parametrize("versions", [2, pytest.param(100, marks=pytest.mark.slow)])
def test_every_key_agrees_with_a_second_solution_of_the_printed_paper(class_, versions):
    minutes = sum(map(points_of, questions().values()))
    exam = make_exam(class_, "exam", chapters="all", minutes=minutes, versions=versions)
    names = [question.name for question in exam.record.questions]
    assert set(names) == set(SOLVERS)
    for path in (exam.folder / "papers").glob("0*.pdf"):
        paper, key = text_of(path), text_of(exam.folder / "keys" / f"key-{path.name}")
        asked = re.findall(r"\d+\. \(\d points\) (.*?) Answer", paper)
        answers = re.findall(rf"points\) Answer: ({NUMBER})", key)
        for name, wording, answer in zip(names, asked, answers, strict=True):
            solved = SOLVERS[name](*numbers_in(wording))
            assert numbers_in(answer) == pytest.approx([solved], rel=6e-4), wording
        assert "Answer:" not in paper and "✗" not in paper and key.count("✗") > 3 * len(names)
    for kind in ("papers", "keys"):
        one = pypdfium2.PdfDocument(min((exam.folder / kind).glob("*001*")))
        assert len(one) % 2 == 0
        for page in one:  # within what a printer reaches, centred on A4 or on Letter
            text = page.get_textpage()
            for left, bottom, right, top in map(text.get_rect, range(text.count_rects())):
                assert left > 45 and right < 550 and bottom > 70 and top < 772


def test_papers_bear_names_and_lie_apart_from_keys(class_, regcourse):
    printed = regcourse("exam", "--chapters", "1,", "2", "--minutes", "20", "--spares", "1")
    folder = class_.folder.exams / "exam"
    pile = text_of(folder / "papers/all-papers.pdf")
    assert NAMES["a"] in pile and NAMES["b"] in pile and "cannot print c (" in printed
    assert pile.count("Page 1 of") == 4 and "KEY" not in pile
    assert [path.suffix for path in (folder / "papers").iterdir()] == [".pdf"] * 5
    for sheet in ("marks.csv", "keys/answers.csv"):
        assert ",'=1+1" in (folder / sheet).read_text("utf-8")
    assert not folder.parent.stat().st_mode & 0o007


def test_the_formula_sheet_holds_the_chapters_definitions_and_no_answers():
    book = contents()
    words = [formula.words for formula in formula_sheet([book.chapter("1"), book.chapter("2")])]
    assert words == ["Bias", "MAE", "MSE", "RMSE"]
    assert len(formula_sheet(book.chapters)) >= 30


@pytest.mark.parametrize("minutes", [20, 45, 61, 90])
def test_questions_fill_the_time_evenly_and_start_short(minutes):
    chapters = contents().chapters[:4]
    chosen = choose_questions(list(questions().values()), chapters, minutes, "secret", {})
    points, by_chapter = list(map(points_of, chosen)), Counter()
    for question in chosen:
        by_chapter[question.chapter] += points_of(question)
        shares = step_points(points_of(question), len(question.variant(0).steps))
        assert sum(shares) == points_of(question) and min(shares) > 0
    assert points == sorted(points) and minutes - 1 <= sum(points) <= minutes
    assert len(by_chapter) == 4 and max(by_chapter.values()) - min(by_chapter.values()) <= 8


@pytest.mark.parametrize("minutes", [60, 90, 120])
@pytest.mark.parametrize("chapters", ["1-3", "1-3 8", "all"])
def test_the_usual_exams_can_be_filled(chapters, minutes):
    offered = list(questions().values())
    chosen = choose_questions(offered, chosen_chapters(chapters), minutes, "secret", {})
    assert sum(map(points_of, chosen)) == minutes


def test_a_class_inside_the_site_is_refused(class_, tmp_path):
    site = tmp_path / "_build" / "html"
    with pytest.raises(CourseError, match="part of a site to publish"):
        create_class(site / "spring", course=SMALL)
    assert not site.exists()
    moved = open_class(shutil.copytree(class_.folder.root, site / "spring"), course=SMALL)
    with pytest.raises(CourseError, match="part of a site to publish"):
        make_exam(moved, "exam", **SHORT)
    assert not moved.folder.exams.exists() and not moved.folder.exam_records.exists()


def test_no_numbers_come_twice_and_neighbours_answers_differ(class_):
    whole = {"chapters": 2, "minutes": 32}
    first = make_exam(class_, "exam", **whole, versions=12)
    again = make_exam(class_, "exam", replace=True)
    resit = make_exam(class_, "resit", resit_of="exam", chapters="1-2", minutes=70, students=["a"])
    numbers = [each for exam in (first, again, resit) for each in numbers_of(exam)]
    numbers += [(q.name, v.numbers) for q in questions().values() for v in q.public_variants]
    assert len(set(numbers)) == len(numbers)
    for answers in zip(*([v.answer for v in p.variants] for p in first.pile), strict=True):
        assert all(len(set(answers[at : at + 5])) == 5 for at in range(8))
    assert class_.settings().term.resits == {"exam": "resit"}
    assert (class_.folder.exams / "exam (replaced 1)/keys/all-keys.pdf").exists()
    assert class_.question_points().keys() == {"exam", "resit"}


def test_a_question_whose_numbers_are_used_up_gives_way(class_, monkeypatch):
    def few(draw):
        n = draw.whole(11, 52)
        return Variant(f"Double {n}.", 2 * n, ["Add it to itself."], {})

    scarce = replace(questions()["rmse-by-hand"], generator=few)
    monkeypatch.setitem(questions(), scarce.name, scarce)
    with pytest.raises(CourseError, match="Too few unused numbers are left for rmse-by-hand"):
        make_exam(class_, "exam", chapters=1, minutes=46)
    assert make_exam(class_, "exam", chapters=1, minutes=40).record.points == 40


def test_papers_come_from_the_classs_own_secret(class_, tmp_path):
    twin = open_class(shutil.copytree(class_.folder.root, tmp_path / "twin"), course=SMALL)
    ours, theirs = (make_exam(each, "exam", **SHORT) for each in (class_, twin))
    assert numbers_of(ours) != numbers_of(theirs)
    before = files_of(ours.folder)
    for place in (class_.folder.exams, class_.folder.exam_records):
        shutil.rmtree(place / "exam")
    assert files_of(make_exam(class_, "exam", **SHORT).folder) == before


def test_a_change_of_roster_changes_nobody_elses_paper(class_, enrol):
    folder = make_exam(class_, "exam", **SHORT).folder
    (folder / "marks.csv").write_text("begun")
    before = files_of(folder)
    enrol({"0": "Simulated Aa", "b": NAMES["b"], "c": NAMES["c"]})
    exam = make_exam(class_, "exam")
    changed = {path.name for path, old in before.items() if (folder / path).read_bytes() != old}
    assert changed == {"all-papers.pdf", "all-keys.pdf", "answers.csv"}
    assert [paper.student for paper in exam.added] == ["0"]
    assert {paper.student for paper in exam.pile} == {"0", "b", "c"}


def test_an_upgrade_or_another_request_replaces_nothing(class_, enrol, monkeypatch):
    exam = make_exam(class_, "exam", **SHORT)
    before, name = files_of(exam.folder), exam.record.questions[0].name
    upgraded = replace(questions()[name], generator=questions()["least-mae"].generator)
    monkeypatch.setitem(questions(), name, upgraded)
    shutil.rmtree(exam.folder)
    make_exam(class_, "exam", **SHORT)
    for changed in ({"minutes": 20}, {"chapters": 2}, {"versions": 2}, {"without": name}):
        with pytest.raises(CourseError, match="exists already, as 12 minutes"):
            make_exam(class_, "exam", **changed)
    enrol(NAMES | {"d": ""})
    with pytest.raises(CourseError, match=f"{name} has changed"):
        make_exam(class_, "exam")
    class_.enter_marks("exam", {"a": 1}, 12)
    with pytest.raises(CourseError, match="has been sat"):
        make_exam(class_, "exam", replace=True)
    assert files_of(exam.folder) == before


def test_a_stored_exam_of_format_1_prints_again(class_):
    shutil.copytree(Path(__file__).with_name("format-1"), class_.folder.exam_records / "exam")
    exam = make_exam(class_, "exam")
    assert not exam.added
    assert exam.pile[0].variants[0].text in text_of(exam.folder / "papers/001-version.pdf")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("exam", "Say what the exam is on"),
        ("exam --chapters 1 --minutes 90", "take 44 minutes, not 90"),
        ("exam --chapters all --minutes 10", "One question from each"),
        ("exam --chapters 1-99 --minutes 30", "no chapter 99"),
        ("exam --chapters 1 --minutes 30 --versions 1001", "can have 1000 papers"),
        ("exam --chapters 1 --minutes 30 --students nobody", "does not name one student"),
        ("exam --chapters 1 --minutes 30 --without x", "no question x"),
        ("exam ../release --chapters 1 --minutes 30", "cannot name"),
        ("exam hw1 --chapters 1 --minutes 30", "cannot name"),
        ("exam resit --resit-of final", "no other exam"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(class_, regcourse, line, message):
    assert message in regcourse(*line.split(), status=1)
    assert not list(class_.folder.exams.glob("[!.]*")) and not class_.question_points()
