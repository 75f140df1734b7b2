"""All that the grader knows of the course that it serves."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import CourseError
from autograder.sandbox.libraries import Libraries


def in_natural_order(names: Iterable[str]) -> list[str]:
    """Sorted with numbers by their value, so that 10 follows 9."""
    return sorted(names, key=lambda name: (re.sub(r"\d+", lambda n: n[0].zfill(9), name), name))


@dataclass(frozen=True)
class Section:
    """A part of the textbook. `path` is relative to the book's address.

    It is empty for a part that this course's book leaves out, which is named but not linked.
    """

    title: str
    path: str


@dataclass(frozen=True)
class Course:
    program: str  # the command that instructors type
    root: Path  # the course's source, which no class may lie in
    exercises: Path  # holds NAME/NAME.md for each homework
    libraries: Libraries
    homework_words: tuple[str, ...]  # what people write before a homework's number; ours first
    sections: Callable[[], Mapping[str, Section]]  # by label
    feedback_exporter: str  # the class that a new nbgrader_config.py names
    chapters: Callable[[], Mapping[str, list[Section]]] = dict  # that set each homework
    omitted_homework: Callable[[], Mapping[str, str]] = dict  # each with the reason
    fill_references: Callable[[str], str] = str  # words a master's references to the book

    def homework_names(self) -> list[str]:
        masters = self.exercises.glob("*/*.md")
        names = {path.stem for path in masters if path.stem == path.parent.name}
        return in_natural_order(names.difference(self.omitted_homework()))

    def command(self, arguments: str) -> str:
        """A command line, as a message quotes it."""
        return f"`{self.program} {arguments}`"


def installed_course() -> Course:
    """The course that a package registers under the entry point `autograder.course`."""
    from importlib.metadata import entry_points

    for entry in entry_points(group="autograder.course"):
        return entry.load()
    raise CourseError("No course is installed beside the grader: install its package again.")
