"""Write a supervised exam: a paper with its own numbers for each student, and a key to each."""

import argparse
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING

from regcourse.cli.arguments import positive_integer

if TYPE_CHECKING:
    from autograder.api import Class
    from regcourse.exams import Exam


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", nargs="?", default="exam", metavar="NAME", help="as under [term]; default: exam")
    add("--chapters", nargs="+", default=(), metavar="CHAPTER", help="such as 1-3 8, or all")
    add("--minutes", type=positive_integer, help="its length, and about its points")
    add("--versions", type=positive_integer, metavar="N", help="N papers with no names on them")
    add("--students", nargs="+", metavar="ID", help="only these, or those in a CSV file")
    add("--spares", type=positive_integer, default=0, metavar="N", help="N more, with no names")
    add("--resit-of", metavar="EXAM", help="like that exam; the better of the two marks counts")
    add("--without", nargs="+", default=(), metavar="QUESTION", help="never choose these")
    add("--page-size", type=str.lower, choices=["a4", "letter"], help="default: a4")
    add("--replace", action="store_true", help="set this exam aside, and make another")


def run(args: argparse.Namespace) -> int:
    from autograder.api import open_class
    from regcourse.exams import make_exam

    class_ = open_class(course=args.course)
    exam = make_exam(
        class_,
        args.name,
        chapters=args.chapters,
        minutes=args.minutes,
        without=args.without,
        versions=args.versions,
        students=args.students and _students(args.students),
        spares=args.spares,
        resit_of=args.resit_of,
        page_size=args.page_size,
        replace=args.replace,
    )
    _describe(class_, exam)
    return 0


def _students(typed: list[str]) -> list[str]:
    from autograder.lms.systems import read_people

    students = []
    for each in typed:
        if each.casefold().endswith(".csv") or Path(each).is_file():
            students += [next(iter(p.handles), p.canvas or p.name) for p in read_people(Path(each))]
        else:
            students += filter(None, each.split(","))
    return students


def _describe(class_: "Class", exam: "Exam") -> None:
    from regcourse.cli.summary import print_section
    from regcourse.exams.printing import file_name

    record, policy = exam.record, class_.settings().term
    name, folder = record.name, exam.folder.relative_to(class_.folder.root)
    print(f"{name}: {record.request}. {record.points} points:")
    for number, question in enumerate(record.questions, 1):
        print(f"{number:4}. {question.name} ({question.points})")
    print(f"Print:    {folder}/papers/all-papers.pdf, {len(exam.pile)} × {exam.pages} pages")
    print(f"Markers:  {folder}/keys/all-keys.pdf")
    enter = class_.course.command(f"enter {quote(name)} {quote(f'{folder}/marks.csv')}")
    print(f"Marks:    fill in {folder}/marks.csv, and run {enter}")
    if len(exam.added) < len(record.papers):
        print("The papers that were made before are as they were.")
        print_section("New", [f"{folder}/papers/{file_name(record, p)}" for p in exam.added])
    notes = list(exam.notes)
    if name not in (*policy.weights, *policy.resits.values()):
        weights = {**(policy.weights or {"homework": 40}), name: 60}
        example = ", ".join(f'"{key}" = {weight:g}' for key, weight in weights.items())
        notes.append(
            f"Give it a weight under [term] in class.toml, such as weights = {{ {example} }}."
        )
        if class_.question_points().keys() - {name}:
            notes.append("If it is a resit, run this again with --resit-of EXAM instead.")
    print_section("To do", notes)
