"""Make a class folder of simulated students, grade it, and say what to open."""

import argparse
from pathlib import Path

from regcourse.cli.arguments import positive_integer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="CLASS", help="a new or empty folder")
    parser.add_argument(
        "--students", type=positive_integer, default=20, metavar="N", help="default: 20"
    )
    parser.add_argument(
        "--homework", action="append", metavar="HW", help="simulate only this one; may be repeated"
    )


def run(args: argparse.Namespace) -> int:
    from autograder.api import create_class
    from autograder.classroom.simulated import hand_in_simulated
    from autograder.sandbox.policy import Confine
    from regcourse.cli.summary import print_batch, show_progress

    if not args.course.homework_names():
        print("There is nothing to simulate: _toc.yml leaves out a chapter of every homework.")
        return 0
    class_ = create_class(args.folder, homeworks=args.homework or (), course=args.course)
    folder, names, reports = class_.folder, class_.homeworks(), []
    for name in names:
        students = hand_in_simulated(args.course, folder, name, args.students)
        print_batch(class_, class_.grade(name, confine=Confine.IF_POSSIBLE, progress=show_progress))
        reports.append(class_.report(name))
    print(f"\nA graded, simulated class: {folder.root}")
    print(f"  a feedback page:    {folder.feedback(students[0], names[0])}")
    print(f"  a class report:     {reports[0]}")
    print(f"  to try marking:     run `regcourse mark {names[0]}` in that folder")
    return 0
