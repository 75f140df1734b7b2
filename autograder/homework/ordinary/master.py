"""An ordinary nbgrader assignment as one master, however many notebooks it has."""

import re
import sys
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

from autograder.files import digest_of
from autograder.homework.homework import Homework
from autograder.homework.master import Cell, Master, Node, Question, Role, without_points
from autograder.homework.mistakes import Mistakes
from autograder.homework.rules import Rules
from autograder.sandbox.packages import imported_modules

_HEADING = re.compile(r"^#{1,6} +(.+?)[ #]*$", re.M)
_IMPORTED = re.compile(r"^\s*(?:from|import) +([A-Za-z]\w*)", re.M)
LOCKED = (Role.TEST, Role.GIVEN)
_WORK = (Role.ANSWER, Role.WRITTEN, Role.TEST)
_FENCED = re.compile(r"^```.*?^```", re.M | re.S)
_DEFINITION = re.compile(r"^(?:def |class )?(\w+) *(?:\(.*\).*:|:$|=(?!=))", re.M)


@dataclass(frozen=True, eq=False)
class OrdinaryCell(Cell):
    """Its code may be anything that IPython runs, so it is never parsed as Python."""

    notebook: str = ""
    grade_id: str = ""  # within its notebook; empty if nbgrader does not know the cell

    @cached_property
    def binds(self) -> set[str]:
        return set(_DEFINITION.findall(self.source)) if self.is_code else set()

    @cached_property
    def reads(self) -> set[str]:
        return set(re.findall(r"\w+", self.source)) if self.is_code else set()

    @cached_property
    def requirements(self) -> dict[str, str]:
        return {}

    @cached_property
    def test_points(self) -> dict[str, float]:
        return {}


@dataclass(eq=False)
class OrdinaryMaster(Master):
    notebooks: dict[str, list[OrdinaryCell]] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)  # of the questions, by id

    @classmethod
    def spanning(
        cls, name: str, notebooks: dict[str, list[OrdinaryCell]], metadata: Node
    ) -> "OrdinaryMaster":
        master = cls(name, name, [], metadata)
        for notebook, cells in notebooks.items():
            prefix = f"{notebook}: " if len(notebooks) > 1 else ""
            master.notebooks[notebook] = []
            for key, title, group in _questions(cells):
                master.titles[key] = prefix + title
                master.notebooks[notebook] += [replace(cell, question=key) for cell in group]
            master.cells += master.notebooks[notebook]
        return master

    @cached_property
    def questions(self) -> dict[str, Question]:
        marked = dict.fromkeys(cell.question for cell in self.having(Role.TEST, Role.WRITTEN))
        return {
            key: Question(key, self.titles[key], [c for c in self.cells if c.question == key])
            for key in marked
        }

    @cached_property
    def rules(self) -> Rules:
        """What the source imports is loaded once for all. Students may import more."""
        code = "\n".join(cell.source for cell in self.cells if cell.is_code)
        packages = sorted(set(_IMPORTED.findall(code)) - sys.stdlib_module_names)
        return Rules(packages, [], imported_modules(code, packages))

    def cell_in(self, notebook: str, grade_id: str | None) -> Cell | None:
        cells = self.notebooks.get(notebook, [])
        return next((cell for cell in cells if grade_id and cell.grade_id == grade_id), None)


@dataclass(frozen=True)
class StockOptions:
    """What the course's nbgrader_config.py says about running a submission."""

    timeout: float  # seconds, for one cell
    harmless_stderr: str  # a pattern; any other text on standard error fails a test
    ignored: tuple[str, ...]  # patterns of files that are not copied
    students_files: tuple[str, ...]  # the source's files that do not replace a student's


@dataclass(frozen=True, eq=False, kw_only=True)
class OrdinaryHomework(Homework):
    whole: OrdinaryMaster
    options: StockOptions
    source_digest: str
    differs_from_source: bool  # the gradebook holds other tests or points than the source
    is_outdated: bool  # its tests or its code were edited since we last looked

    @cached_property
    def master(self) -> OrdinaryMaster:
        return self.whole

    @cached_property
    def mistakes(self) -> Mistakes:
        return Mistakes()

    @cached_property
    def digest(self) -> str:
        return self.source_digest

    @cached_property
    def marks_digest(self) -> str:
        """Changes with whatever a mark rests on, but for the contents of the files."""
        cells = [
            (cell.id, cell.released["metadata"], cell.source if cell.role in LOCKED else "")
            for cell in self.master.cells
            if cell.role not in (Role.TEXT, Role.FREE)
        ]
        return digest_of(repr((cells, self.options, [*self.files], self.is_outdated)).encode())


def _questions(cells: list[OrdinaryCell]) -> list[tuple[str, str, list[OrdinaryCell]]]:
    """Each question's id, title and cells."""
    groups = _groups(cells)
    keys, headings, heading = [], [], ""
    for group in groups:
        first = next((cell for cell in group if cell.role in _WORK), group[0])
        above = group[: group.index(first) + 1]
        heading = next(filter(None, map(_heading, reversed(above))), heading)
        keys.append(first)
        headings.append(heading)
    uses = Counter(headings)
    titles = [
        text
        if text and uses[text] == 1
        else f"{text} ({first.grade_id})"
        if text
        else first.grade_id
        for first, text in zip(keys, headings, strict=True)
    ]
    return list(zip((first.id for first in keys), titles, groups, strict=True))


def _groups(cells: list[OrdinaryCell]) -> list[list[OrdinaryCell]]:
    """After a marked cell, the next heading, answer or task begins a new question."""
    groups: list[list[OrdinaryCell]] = [[]]
    marked = 0  # the length of the last group, up to its last marked cell
    for cell in cells:
        group = groups[-1]
        if marked and (_heading(cell) or cell.role in (Role.ANSWER, Role.WRITTEN)):
            # Text that stands before an answer is that answer's question.
            start = len(group) if _heading(cell) or group[marked - 1].is_task else marked
            groups[-1:] = group[:start], group[start:]
            marked = 0
        groups[-1].append(cell)
        if cell.role in (Role.TEST, Role.WRITTEN):
            marked = len(groups[-1])
    if not marked and len(groups) > 1:
        groups[-2:] = [groups[-2] + groups[-1]]
    return [group for group in groups if group]


def _heading(cell: OrdinaryCell) -> str:
    """The last heading in a cell of the instructor's text."""
    if cell.is_code or not (cell.role is Role.TEXT or cell.is_task):
        return ""
    found = _HEADING.findall(_FENCED.sub("", "".join(cell.released["source"])))
    return without_points(found[-1]) if found else ""
