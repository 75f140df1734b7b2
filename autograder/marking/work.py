"""A student's work as a marker reads it: their own cells by question, their plots and files."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from autograder.classroom.folder import ClassFolder
from autograder.errors import NotGradable
from autograder.files import handed_in_files
from autograder.gradebook.marks import Marks
from autograder.homework.master import Cell, Master, Role
from autograder.homework.release_lines import without_reading
from autograder.submissions.marker_notebook import STAFF_TAG
from autograder.submissions.matching import is_untouched, match_cells, question_at
from autograder.submissions.reading import HandedCell, HandedNotebook, notebook_from, read_notebook

_MOST_NOTEBOOKS = 20
_MOST_PRINTED = 5000  # characters for one cell


@dataclass(frozen=True)
class Part:
    """One cell of the student's notebook."""

    handed: HandedCell
    cell: Cell | None  # the master's that it stands for
    question: str
    printed: str = ""

    @property
    def role(self) -> Role | None:
        return self.cell.role if self.cell else None

    @cached_property
    def text(self) -> str:
        """What the student wrote in it: in a cell of the master's text, only the lines added."""
        if self.cell is None:
            return self.handed.source
        if is_untouched(self.handed, self.cell):
            return ""
        if self.role is not Role.TEXT:
            return self.handed.source if self.cell.role.is_students else ""
        given = "".join("".join((self.cell.source, *self.cell.texts)).split())
        lines = without_reading(self.handed.source).splitlines()
        return "\n".join(line for line in lines if not line or "".join(line.split()) not in given)

    @property
    def is_own(self) -> bool:
        return bool(self.text.strip() or (self.cell is None and self.handed.attachments))


@dataclass
class Work:
    parts: list[Part] = field(default_factory=list)
    plots: dict[tuple[str, str], str] = field(default_factory=dict)  # (type, base 64): question
    files: list[Path] = field(default_factory=list)  # handed in beside the notebooks
    faults: list[str] = field(default_factory=list)  # why a notebook is left out

    def own(self, question: str) -> list[Part]:
        return [part for part in self.parts if part.question == question and part.is_own]


def graded_work(folder: ClassFolder, master: Master, student: str, marks: Marks | None) -> Work:
    """The cells as they were graded, with what they printed then."""
    work = handed_work(folder, master, folder.submitted(student, master.name))
    with suppress(OSError, ValueError, LookupError, NotGradable):  # what was handed in then serves
        cells = json.loads(folder.autograded(student, master.name).read_bytes())["cells"]
        cells = [cell for cell in cells if STAFF_TAG not in cell["metadata"].get("tags", ())]
        notebook = notebook_from({"cells": cells})
        printed = {
            handed: "".join("".join(output.get("text", "")) for output in cell.get("outputs", ()))
            for handed, cell in zip(notebook.cells, cells, strict=True)
        }
        work.parts = list(_parts(notebook, master, printed))
        work.plots = _plots(work.parts) | work.plots
    # That notebook's text was altered to be safe in other tools; the result has it as typed.
    questions = marks.result.questions if marks and marks.result else []
    typed = {cell: text for question in questions for cell, text in question.answers.items()}
    for part in work.parts:
        if part.cell and part.role is Role.WRITTEN and typed.get(part.cell.id):
            part.handed.source = typed.pop(part.cell.id)
    return work


def handed_work(folder: ClassFolder, master: Master, handed_in: Path) -> Work:
    """What lies in a folder of submitted/ or attempts/."""
    work, paths = Work(), handed_in_files(handed_in) if handed_in.is_dir() else []
    notebooks = [path for path in paths if ".ipynb" in path.name.casefold()]
    for path in notebooks[:_MOST_NOTEBOOKS]:
        try:
            notebook = read_notebook(path)
            for handed in notebook.cells:  # a master of several notebooks has longer ids
                if cell := master.cell_in(path.stem, handed.grade_id):
                    handed.grade_id = cell.id
            work.parts += _parts(notebook, master, {})
        except NotGradable as cause:
            work.faults.append(str(cause))
    given = folder.release(master.name).parent
    work.files = [p for p in paths if p not in notebooks and not (given / p.name).exists()]
    work.plots = _plots(work.parts)
    return work


def attempts_of(folder: ClassFolder, homework: str, student: str) -> list[Path]:
    """Oldest first."""
    found = folder.attempts(student, homework).glob("*")
    return sorted((path for path in found if path.name.isdecimal()), key=lambda p: int(p.name))


def _parts(
    notebook: HandedNotebook, master: Master, printed: dict[HandedCell, str]
) -> Iterator[Part]:
    match = match_cells(notebook, master)
    for position, (handed, cell) in enumerate(zip(match.handed, match.cells, strict=True)):
        output = printed.get(handed, "")[:_MOST_PRINTED]
        above = match.cells[position - 1] if position else None
        cell = cell or (above if above and _is_changed_copy(handed, above) else None)
        yield Part(handed, cell, question_at(match, position), output)


def _is_changed_copy(handed: HandedCell, cell: Cell) -> bool:
    """A graded notebook has the master's text, and then the student's copy of it with no id."""
    first_line = handed.source.partition("\n")[0]
    return cell.role is Role.TEXT and first_line == cell.source.partition("\n")[0]


def _plots(parts: list[Part]) -> dict[tuple[str, str], str]:
    return {
        (kind, "".join(data.split())): part.question
        for part in parts
        for picture in part.handed.pictures
        for kind, data in list(picture.items())[:1]
    }
