"""A class, and all that an instructor does with it. See docs/api.md.

Each call reads the settings and opens the gradebook afresh, so a `Class` can be kept for long.
What only some calls need is imported inside them, so that the others start at once.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from autograder.api.base import PathLike, as_path
from autograder.api.commands import Commands
from autograder.api.entering import Entering
from autograder.api.exporting import Exporting
from autograder.classroom.folder import ClassFolder, choose_homework
from autograder.classroom.settings import LOCAL_BOOK
from autograder.course import Course, installed_course

if TYPE_CHECKING:
    from autograder.classroom.ordinary.adopting import Adoption


class Class(Entering, Commands, Exporting):
    """One group of students. Its methods stand in the other files of this package."""


def create_class(
    path: PathLike,
    *,
    roster: PathLike | None = None,
    book_url: str | None = None,
    homeworks: Sequence[str] = (),
    course: Course | None = None,
) -> Class:
    """Make a class folder that holds these homeworks, or all of the course's."""
    from autograder.classroom.create import create_class_folder
    from autograder.lms.systems import read_people

    course = course or installed_course()
    offered, omitted = course.homework_names(), course.omitted_homework()
    names = [choose_homework(typed, offered, omitted) for typed in homeworks] or offered
    people = read_people(as_path(roster)) if roster else []
    folder = create_class_folder(course, as_path(path), names, book_url or LOCAL_BOOK, people)
    return Class(course, folder)


def adopt_class(path: PathLike = ".", *, course: Course | None = None) -> tuple[Class, "Adoption"]:
    """Make an nbgrader course a class, and say which of its assignments can be graded."""
    from autograder.classroom.ordinary.adopting import adopt_folder

    course, root = course or installed_course(), as_path(path).resolve()
    adoption = adopt_folder(course, root)
    return Class(course, ClassFolder(root)), adoption


def open_class(path: PathLike = ".", *, course: Course | None = None) -> Class:
    """The class whose folder is, or holds, `path`."""
    return Class(course or installed_course(), ClassFolder.around(as_path(path).absolute()))
