"""Build the course on regression metrics, and teach a class with it."""

import argparse
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from autograder.course import Course
from autograder.errors import CourseError
from regcourse.cli import commands
from regcourse.definition import REGRESSION
from regcourse.paths import other_course
from regcourse.slow_imports import skip_iri_checker


class _Version(argparse.Action):
    """Looks the version up only when asked, since that would slow every command's start."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"regcourse {version('regcourse')}, with the course in {REGRESSION.root}")
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="regcourse", description=__doc__)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(commands.__path__):
        command = import_module(f"{commands.__name__}.{found.name}")
        subparser = subparsers.add_parser(
            found.name, help=command.__doc__, description=command.__doc__
        )
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    return parser


def main(argv: list[str] | None = None, course: Course = REGRESSION) -> int:
    if sys.platform == "win32":
        print("regcourse: on Windows, run this inside WSL2 (`wsl --install`).", file=sys.stderr)
        return 1
    args = build_parser().parse_args(argv, argparse.Namespace(course=course))
    skip_iri_checker()
    try:
        if other := other_course(Path.cwd()):
            print(
                f"regcourse: this command reads the course in {course.root}, not the one in "
                f"{other}. For that one, run `make setup` there and use its .venv/bin/regcourse.",
                file=sys.stderr,
            )
        return args.run(args)
    except (CourseError, OSError) as error:
        print(f"regcourse: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        print("\nregcourse: stopped. Run the command again to go on.", file=sys.stderr)
        return 130
    return 1
