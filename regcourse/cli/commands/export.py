"""Write marks and feedback in the form that an LMS imports."""

import argparse
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from autograder.lms.exporting import Exported
    from autograder.lms.term_export import ExportedTerm

_SYSTEMS = ("csv", "canvas", "moodle", "brightspace", "blackboard")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("homework", nargs="?", metavar="HW", help="default: the whole term")
    parser.add_argument("--to", required=True, type=str.lower, choices=_SYSTEMS)
    parser.add_argument(
        "--into",
        type=Path,
        metavar="THEIR_EXPORT",
        help="a fresh export of grades, or Moodle worksheet; a copy of it is filled in",
    )
    parser.add_argument("--out", type=Path, metavar="FILE", help="default: exports/HW-TO.csv")
    parser.add_argument("--column", metavar="TITLE", help="the assignment, if not named like HW")
    parser.add_argument(
        "--out-of", type=float, metavar="POINTS", help="the column's full marks, if not in the file"
    )
    parser.add_argument(
        "--autograded-only",
        action="store_true",
        help="do not wait for written answers to be marked: export the marks so far",
    )


def run(args: argparse.Namespace) -> int:
    from autograder.api import open_class
    from regcourse.cli.summary import remind_of_book_url

    class_ = open_class(course=args.course)
    keys = ("into", "out", "column", "out_of", "autograded_only")
    options = {key: getattr(args, key) for key in keys}
    if args.homework is None:
        _print_term(class_.export_term(args.to, **options))
        return 0
    export = class_.export(args.homework, args.to, **options)
    _print_outcome(export)
    print(f"Marks:    {export.marks_file}\nFeedback: {export.feedback_file}")
    remind_of_book_url(class_)
    _print_next_steps(export)
    return 0


def _print_outcome(export: "Exported") -> None:
    from regcourse.cli.summary import print_section

    status, label = export.status, export.status.roster.label
    print(f"{status.master.name}: {len(export.sent)} marks exported, {len(export.held)} held back.")
    print_section("Held back", [f"{label(s)}: {why}" for s, why in sorted(export.held.items())])
    zeros = [student for student in status.zeros if student in export.sent]
    blank = [s for s in status.missing if s not in export.sent and s not in export.held]
    print_section("Nothing handed in, so 0", list(map(label, zeros)))
    print_section(
        "Nothing handed in, so no mark",
        [": ".join(filter(None, [label(s), status.not_yet_missing.get(s)])) for s in blank],
    )
    print_section("Excused", list(map(label, status.excused)))
    print_section(
        "In place of a different mark in your file",
        [
            f"{label(s)}: {theirs} becomes {ours}"
            for s, (theirs, ours) in export.overwritten.items()
        ],
    )
    print_section("Times", status.time_doubts)
    print_section("Notes", export.notes)


def _print_term(export: "ExportedTerm") -> None:
    from regcourse.cli.summary import print_section

    term, label = export.term, export.term.roster.label
    for name, column in export.columns.items():
        if name == "term" and term.unfinished:
            print(f"term: no marks, until this is settled: {term.unfinished}.")
            continue
        lines = [f"Held back: {label(s)}: {why}" for s, why in sorted(column.held.items())]
        lines += [
            f"{label(s)}: {old} becomes {new}" for s, (old, new) in column.overwritten.items()
        ]
        counts = f"{name}: {len(column.sent)} marks exported, {len(column.held)} held back"
        print_section(counts, lines + column.notes)
        if not lines + column.notes:
            print(f"{counts}.")
    print(f"Marks:    {export.marks_file}")
    for path in export.feedback_files.values():
        print(f"Feedback: {path}")


def _print_next_steps(export: "Exported") -> None:
    """Last, where a long list of students cannot hide them."""
    name = quote(export.status.master.name)
    if waiting := export.status.waiting:
        print(
            f"Next: run `regcourse grade {name}`, then export again. For {len(waiting)}, the work, "
            "the tests or regcourse itself is newer than the mark. Manual marks are kept."
        )
    if export.held.keys() & set(export.status.unmarked).difference(export.status.in_doubt):
        print(f"Next: `regcourse mark {name}`, or export the marks so far with --autograded-only.")
