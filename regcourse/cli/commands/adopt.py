"""Make an existing nbgrader course a class, leaving its sources, marks and configuration."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, nargs="?", default=Path(), metavar="COURSE", help="default: this one"
    )


def run(args: argparse.Namespace) -> int:
    from autograder.api import adopt_class
    from regcourse.cli.summary import print_section

    class_, adoption = adopt_class(args.folder, course=args.course)
    students = len(class_.roster().people)
    print(f"{class_.folder.root} is a class. Students in its gradebook: {students}.")
    print_section("Ready for `regcourse grade`", adoption.ready)
    print_section(
        "Graded by the tests last generated, which differ from the source (`regcourse release` "
        "generates them again)",
        adoption.differing,
    )
    print_section("Not supported", [f"{name}: {why}" for name, why in adoption.refused.items()])
    return 0
