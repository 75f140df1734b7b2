"""Make a class folder: homework, gradebook and settings."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="CLASS", help="a new or empty folder")
    parser.add_argument(
        "--roster",
        type=Path,
        metavar="CSV",
        help="a list with an id column, or your LMS's export of grades",
    )
    parser.add_argument("--book-url", metavar="URL", help="where students read the book")
    parser.add_argument(
        "--homework", action="append", metavar="HW", help="only this one; may be repeated"
    )


def run(args: argparse.Namespace) -> int:
    from autograder.api import create_class, open_class
    from autograder.classroom.folder import ClassFolder
    from autograder.errors import CourseError
    from regcourse.cli.summary import print_roster_changes, remind_of_book_url
    from regcourse.contents import contents
    from regcourse.references import check_chapters_exist

    folder = ClassFolder(args.folder.resolve())
    if folder.settings.exists() and args.roster:
        class_ = open_class(folder.root, course=args.course)
        if args.book_url not in (None, class_.settings().book_url):
            raise CourseError(f"The class exists already: change book_url in {folder.settings}.")
        print_roster_changes(class_, class_.update_roster(args.roster))
        return 0
    check_chapters_exist(contents())  # or a deleted chapter's homework would come along
    class_ = create_class(
        folder.root,
        roster=args.roster,
        book_url=args.book_url,
        homeworks=args.homework or (),
        course=args.course,
    )
    print(f"Made {folder.root}, with {len(class_.roster().people) or 'no'} students on its roster.")
    if names := folder.homeworks():
        first = next((name for name in args.course.chapters() if name in names), names[0])
        print(f"  give students:  {folder.release(first)}, and so on")
    else:
        print("  It has no homework: each goes with a chapter that _toc.yml leaves out.")
    print(f"  set due dates:  {folder.settings}")
    remind_of_book_url(class_)
    return 0
