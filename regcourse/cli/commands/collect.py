"""Bring an LMS's download, or a folder of notebooks, into submitted/."""

import argparse
from pathlib import Path
from shlex import quote


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("homework", metavar="HW")
    parser.add_argument("download", type=Path, metavar="PATH", help="a zip, folder or notebook")
    parser.add_argument(
        "--worksheet",
        type=Path,
        metavar="CSV",
        help="Moodle's grading worksheet for this assignment, which has the submission times",
    )
    parser.add_argument(
        "--groups", type=Path, metavar="CSV", help="a list of students with a column `group`"
    )


def run(args: argparse.Namespace) -> int:
    from autograder.api import open_class
    from autograder.errors import CourseError
    from regcourse.cli.summary import print_section

    class_ = open_class(course=args.course)
    name = class_.folder.homework_named(args.homework)
    known = class_.roster().people
    got = class_.collect(name, args.download, worksheet=args.worksheet, groups=args.groups)
    label = class_.roster().label
    print(
        f"{name}: {len(got.new)} new, {len(got.replaced)} replaced, "
        f"{len(got.unchanged)} unchanged, {len(got.unplaced)} file(s) not placed."
    )
    strangers = [label(student) for student in got.new if known and student not in known]
    print_section("Taken for new students, since the class has no roster", strangers)
    print_section("Replaced; the earlier work is in attempts/", list(map(label, got.replaced)))
    print_section(
        f"Passed over, as older than submitted/STUDENT/{name} (move that away to take it)",
        list(map(label, got.older)),
    )
    print_section("Nothing handed in", list(map(label, got.missing)))
    print_section("Not placed", [f"{path}: {cause}." for path, cause in got.unplaced])
    print_section("Times", got.time_doubts)
    if args.worksheet and not class_.settings().timezone:
        print("The worksheet's times were not read: set timezone in class.toml and collect again.")
    if not (got.new or got.replaced or got.unchanged or got.older):
        raise CourseError(f"Nothing in {args.download} could be placed with a student.")
    print(f"Next: regcourse grade {quote(name)}")
    return 0
