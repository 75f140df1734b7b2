"""Take the marks of an exam, or of anything else without a notebook, from a spreadsheet."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="as under [term], such as exam")
    parser.add_argument(
        "sheets", type=Path, nargs="*", metavar="CSV", help="ids, logins or addresses, and marks"
    )
    parser.add_argument("--column", metavar="TITLE", help="the marks, if not titled NAME or Mark")
    parser.add_argument("--out-of", type=float, metavar="POINTS", help="if not in the file")
    parser.add_argument(
        "--complete",
        action=argparse.BooleanOptionalAction,
        help="all its marks are now in, so whoever has none has missed it",
    )


def run(args: argparse.Namespace) -> int:
    from autograder.api import open_class
    from autograder.errors import CourseError
    from regcourse.cli.summary import print_section

    class_, name = open_class(course=args.course), args.name.strip().casefold()
    before, roster = class_.entered_marks().get(name, {}), class_.roster()
    scores = {}
    if args.sheets:
        scores = class_.import_marks(
            name, args.sheets, column=args.column, out_of=args.out_of, complete=args.complete
        )
    elif before and args.complete is not None:
        points = max(mark.points for mark in before.values())
        class_.enter_marks(name, {}, points, complete=args.complete)
    else:
        raise CourseError(f"Name the CSV file that holds the marks of {name}.")
    after = class_.entered_marks()[name]
    if args.sheets:
        print(f"{name}: {len(scores)} marks taken.")
    else:
        print(f"{name}: its {len(after)} marks are {'' if args.complete else 'not '}complete.")
    changed = [
        f"{roster.label(s)}: {old.score:g} of {old.points:g} is now {new.score:g} of {new.points:g}"
        for s, old in before.items()
        if (new := after[s]) != old
    ]
    print_section("Replaced", changed)
    without = [roster.label(student) for student in roster.enrolled if student not in after]
    is_resit = name in class_.settings().term.resits.values()
    print_section("No mark", [] if is_resit else without)
    if without and not args.complete:
        print(
            "Once all the marks are in, add --complete. Until then, whoever has none is held back."
        )
    return 0
