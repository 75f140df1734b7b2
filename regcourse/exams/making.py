"""Making an exam in a class folder, and adding papers to it. Nothing made is ever changed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from autograder.api import Class
from autograder.classroom.context import ClassContext, open_context
from autograder.classroom.entering import assessment_name
from autograder.classroom.folder import ClassFolder
from autograder.classroom.named import NamedStudents
from autograder.classroom.paper_exams import make_exam_folders, write_question_points
from autograder.classroom.roster import Roster
from autograder.classroom.settings_editing import write_resit
from autograder.errors import CourseError
from autograder.files import file_digest, write_whole
from autograder.gradebook.entered_marks import read_entered_marks
from autograder.gradebook.students import Person
from autograder.lms.marks_by_question import blank_marks_sheet
from regcourse.exams.dealing import add_papers
from regcourse.exams.pages import PAGE_SIZES, can_print
from regcourse.exams.printing import name_on, write_answers, write_pdfs
from regcourse.exams.record import (
    Paper,
    Record,
    Request,
    class_secret,
    read_records,
    write_record,
)
from regcourse.exams.request import Typed, request_of
from regcourse.exams.setting import new_record

MOST_PAPERS = 1000


@dataclass(frozen=True)
class Exam:
    folder: Path
    record: Record
    pile: list[Paper]  # all papers but those of students who have left
    added: list[Paper]  # by this call
    pages: int  # in each paper
    notes: list[str]  # what needs the instructor


def make_exam(
    class_: Class,
    name: str,
    *,
    chapters: Typed = (),
    minutes: int | None = None,
    without: Typed = (),
    versions: int | None = None,
    students: Iterable[str] | None = None,
    spares: int = 0,
    resit_of: str | None = None,
    page_size: str | None = None,
    replace: bool = False,
) -> Exam:
    """As `regcourse exam`. What is left out stays as it is in this exam, or in the one resat."""
    if page_size and page_size not in PAGE_SIZES:
        raise CourseError(f"There is no page size {page_size}: choose {' or '.join(PAGE_SIZES)}.")
    if versions is not None and (students is not None or spares):
        raise CourseError("Versions bear no names: leave out --students and --spares.")
    with open_context(class_.course, class_.folder, lock=True) as context:
        folder, roster = context.folder, Roster(context.gradebook)
        name, records = assessment_name(folder, name), read_records(folder)
        first, present = _first_sitting(context, name, resit_of), records.get(name)
        own = None if replace and chapters and minutes else present  # a whole new request
        model = own or records.get(first)
        by_name = None if versions is None and students is None else versions is None
        request = request_of(model.request if model else None, chapters, minutes, without, by_name)
        kept = None if replace else present
        _check_nothing_is_lost(context, name, request, present, replace)
        listed = _listed(context, own, students, replace)
        sitters = _sitters(roster, listed) if request.by_name else []
        unnamed = spares or versions or _unnamed(own if request.by_name else model, request)
        held = [paper.student for paper in kept.papers] if kept else []
        new = [s for s in sitters if s not in held] + [""] * (unnamed - held.count(""))
        _check_count(len(sitters) + max(unnamed, held.count("")), request)

        make_exam_folders(folder)
        secret = f"{class_secret(folder)}/{name}"
        others = [record for record in records.values() if record is not kept]
        if record := kept:
            add_papers(record, new, secret, others)
        else:
            record = new_record(name, request, new, secret, others)
        record.students = listed
        record.page_size = page_size or (model or record).page_size
        if resit_of:
            write_resit(folder, first, name)
        if present and replace:
            _set_aside(folder, name)
        write_record(folder, record)
        write_question_points(folder, name, [question.points for question in record.questions])
        pile = [paper for paper in record.papers if paper.student in ("", *sitters)]
        notes = _write_marks_sheet(folder, record, pile, roster)
        write_answers(folder.exams / name, record, roster)
        pages = write_pdfs(folder.exams / name, record, pile, roster)
        for paper in pile:
            if not can_print(name_on(paper, roster) + paper.student):
                whose = roster.label(paper.student)
                notes.append(f"The font cannot print {whose}: write it on paper {paper.number}.")
    return Exam(folder.exams / name, record, pile, record.papers[len(held) :], pages, notes)


def _first_sitting(context: ClassContext, name: str, typed: str | None) -> str:
    """The exam that this one is a resit of, if any."""
    resits = context.settings.term.resits
    if not typed:
        return next((first for first, resit in resits.items() if resit == name), "")
    first = assessment_name(context.folder, typed)
    known = {*read_entered_marks(context.gradebook), *context.settings.term.weights}
    if first == name or not (first in known or (context.folder.exam_records / first).is_dir()):
        raise CourseError(f"There is no other exam {typed!r} to resit: check its name.")
    if (other := resits.get(first, name)) != name:
        raise CourseError(f"{first} has a resit already, {other}, and can have only one.")
    return first


def _check_nothing_is_lost(
    context: ClassContext, name: str, request: Request, present: Record | None, replace: bool
) -> None:
    if present and not replace:
        if present.request != request:
            raise CourseError(
                f"{name} exists already, as {present.request}. Choose another name or, if nobody "
                "has sat it, add --replace."
            )
    elif name in read_entered_marks(context.gradebook):
        raise CourseError(f"{name} has marks, so it has been sat: choose another name.")
    elif not present and (context.folder.exams / name).exists():
        raise CourseError(
            f"{context.folder.exams / name} exists, but {context.folder.exam_records} has no "
            "record of it: put the record back, or choose another name."
        )


def _listed(
    context: ClassContext, present: Record | None, typed: Iterable[str] | None, replace: bool
) -> list[str] | None:
    """Who is to sit, or None for everyone. Naming students adds them to those who have papers."""
    if typed is None:
        return present.students if present else None
    named, students = NamedStudents(context), []
    for each in [typed] if isinstance(typed, str) else typed:
        if not (student := named.student(each)):
            raise CourseError(f"{each!r} does not name one student: use an id from the roster.")
        students.append(student)
    if not present or replace:
        return sorted(set(students))
    return None if present.students is None else sorted({*present.students, *students})


def _sitters(roster: Roster, listed: list[str] | None) -> list[str]:
    """By family name, the order in which papers are easiest to hand out."""

    def order(student: str) -> tuple[str, ...]:
        given, family = roster.people.get(student, Person()).name_parts
        return family.casefold(), given.casefold(), student

    return sorted(roster.enrolled if listed is None else listed, key=order)


def _unnamed(model: Record | None, request: Request) -> int:
    is_alike = model and model.request.by_name == request.by_name
    return sum(not paper.student for paper in model.papers) if model and is_alike else 0


def _check_count(papers: int, request: Request) -> None:
    if papers < 1:
        raise CourseError(
            "There is nobody to write a paper for: load a roster, or give --versions."
            if request.by_name
            else "Give 1 or more --versions."
        )
    if papers > MOST_PAPERS:
        raise CourseError(
            f"An exam can have {MOST_PAPERS} papers, not {papers}: make fewer --versions, and "
            "print each several times."
        )


def _set_aside(folder: ClassFolder, name: str) -> None:
    """No exam's name has brackets. The record stays, so its numbers are never used again."""
    places = (folder.exams, folder.exam_records)
    names = (f"{name} (replaced {number})" for number in count(1))
    free = next(each for each in names if not any((place / each).exists() for place in places))
    for place in places:
        if (place / name).exists():
            (place / name).rename(place / free)


def _write_marks_sheet(
    folder: ClassFolder, record: Record, pile: Sequence[Paper], roster: Roster
) -> list[str]:
    """Unless somebody has saved it since it was written."""
    path = folder.exams / record.name / "marks.csv"
    papers: Mapping[str, int] = {paper.student: paper.number for paper in pile if paper.student}
    students = list(papers) if record.request.by_name else _sitters(roster, None)
    if path.exists() and file_digest(path) != record.sheet_digest:
        return [f"{path} has been edited, so it was left alone: add any new student's row to it."]
    points = [question.points for question in record.questions]
    rows = [
        (student, roster.people.get(student, Person()).name, papers.get(student))
        for student in students
    ]
    write_whole(path, blank_marks_sheet(record.name, points, rows))
    record.sheet_digest = file_digest(path)
    write_record(folder, record)
    return [] if rows else ["The marks sheet lists nobody: load a roster, and run this again."]
