"""Where things lie in a class folder. The layout is nbgrader's, with a few additions."""

import glob
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from autograder.classroom.ordinary.stock_config import (
    USUAL_LAYOUT,
    Layout,
    read_config,
    read_layout,
)
from autograder.course import in_natural_order
from autograder.errors import CourseError
from autograder.homework.ordinary.detecting import is_ordinary_source, notebooks_in

if TYPE_CHECKING:
    from traitlets.config import Config

SETTINGS_FILE = "class.toml"
_ANY = "\0"  # stands for every student or homework in a path
_ADOPTED = re.compile(rb"^\s*adopted\s*=\s*true", re.M)


@dataclass(frozen=True)
class ClassFolder:
    root: Path

    @classmethod
    def around(cls, start: Path) -> "ClassFolder":
        """The class folder that is, or holds, `start`."""
        for folder in (start.resolve(), *start.resolve().parents):
            if (folder / SETTINGS_FILE).is_file():
                return cls(folder)
        raise CourseError(
            f"{start} is not a class folder (it has no {SETTINGS_FILE}): "
            "cd into one, or make one with the command `init` or `adopt`."
        )

    def check_not_published(self) -> None:
        if ("_build", "html") in pairwise(self.root.parts):
            raise CourseError(
                f"{self.root} is part of a site to publish, where anyone could read its solutions "
                "and marks: keep the class outside _build/html."
            )

    @property
    def settings(self) -> Path:
        return self.root / SETTINGS_FILE

    @property
    def config(self) -> "Config":
        """nbgrader's, as it is now."""
        return read_config(self.root)

    @cached_property
    def layout(self) -> Layout:
        """An adopted course keeps the names that its nbgrader_config.py gives."""
        # Not from `load_settings`, which needs the layout in order to list the homework.
        is_adopted = self.settings.is_file() and _ADOPTED.search(self.settings.read_bytes())
        return read_layout(self.config, self.root) if is_adopted else USUAL_LAYOUT

    @property
    def gradebook(self) -> Path:
        return self.root / self.layout.gradebook

    @property
    def exams(self) -> Path:
        """Papers, keys and marks sheets, in a folder for each exam."""
        return self.root / "exams"

    @property
    def exam_records(self) -> Path:
        """What those are printed from. It lies apart, so that deleting them loses nothing."""
        return self.root / "exam-records"

    def step(self, step: str, homework: str, student: str = ".") -> Path:
        """The folder for one of nbgrader's steps, such as "source"."""
        return self.root / self.layout.path(step, student, homework)

    def notebooks(self, homework: str) -> list[str]:
        """The names of the source's notebooks. Only an ordinary nbgrader source has several."""
        return notebooks_in(self.step("source", homework))

    def is_ordinary(self, homework: str) -> bool:
        """Whether it is an ordinary nbgrader assignment, and not a master of our kind."""
        return is_ordinary_source(self.step("source", homework), homework)

    def source(self, homework: str) -> Path:
        return self.step("source", homework) / f"{self.graded_notebooks(homework)[0]}.ipynb"

    def mistakes(self, homework: str) -> Path:
        # Not in source/, from which nbgrader copies every file to the students.
        return self.root / "mistakes" / f"{homework}.yml"

    def release(self, homework: str) -> Path:
        return self.step("release", homework) / self.source(homework).name

    def submitted(self, student: str, homework: str) -> Path:
        """The folder that holds a student's notebook and, if known, `timestamp.txt`."""
        return self.step("submitted", homework, student)

    def attempts(self, student: str, homework: str) -> Path:
        """The folder that holds, numbered, the work that later work replaced."""
        return self.root / "attempts" / student / homework

    def autograded(self, student: str, homework: str) -> Path:
        """The notebook for markers. Several are joined in one that nbgrader does not see."""
        first, *others = self.graded_notebooks(homework)
        name = ".joined.ipynb" if others else f"{first}.ipynb"
        return self.step("autograded", homework, student) / name

    def feedback(self, student: str, homework: str) -> Path:
        return self.feedback_pages(student, homework)[0]

    def feedback_pages(self, student: str, homework: str) -> list[Path]:
        """nbgrader hands out a page for each notebook, so each gets a copy of the one page."""
        folder = self.step("feedback", homework, student)
        return [folder / f"{name}.html" for name in self.graded_notebooks(homework)]

    def homeworks(self) -> list[str]:
        names = in_natural_order(self._names(self.step("source", _ANY)))
        return [name for name in names if not name.startswith(".") and self.notebooks(name)]

    def homework_named(self, typed: str) -> str:
        return choose_homework(typed, self.homeworks())

    def submitters(self, homework: str) -> list[str]:
        return [
            s for s in self._names(self.submitted(_ANY, homework)) if s not in self.layout.excluded
        ]

    def misplaced(self, homework: str) -> list[Path]:
        """What is named after the homework but lies where grading does not look."""
        submitted = self.root / self.layout.steps["submitted"]
        near = [*submitted.glob("*"), *submitted.glob("*/*")]
        named = [path for path in near if path.stem.casefold() == homework.casefold()]
        students = *self.submitters(homework), *self.layout.excluded
        return sorted(set(named) - {self.submitted(s, homework) for s in students})

    def graded_notebooks(self, homework: str) -> list[str]:
        return self.notebooks(homework) if self.is_ordinary(homework) else [homework]

    @staticmethod
    def _names(pattern: Path) -> list[str]:
        """What stands for `_ANY` in each folder that fits the pattern."""
        before, _, after = str(pattern).partition(_ANY)
        found = glob.glob(f"{glob.escape(before)}*{glob.escape(after)}/", include_hidden=True)  # noqa: PTH207
        return sorted(path.removeprefix(before).removesuffix(f"{after}/") for path in found)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other commands out. The system frees the lock however this process ends."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.root / ".lock", blocking=False)
        try:
            lock.acquire()
        except Timeout:
            raise CourseError(
                "Another command is working in this class folder: "
                "run this one when it has finished."
            ) from None
        try:
            yield
        finally:
            lock.release()


def choose_homework(typed: str, known: list[str], omitted: Mapping[str, str] = {}) -> str:
    """The homework meant by its name in any letter case, with `/` or `.ipynb` after it or not."""
    wanted = re.sub(r"(/|\.ipynb)$", "", typed.strip()).casefold()
    for name in known:
        if name.casefold() == wanted:
            return name
    choices = f"choose from {', '.join(known)}" if known else "there is none to choose from"
    raise CourseError(omitted.get(wanted) or f"There is no homework {typed!r}: {choices}.")
