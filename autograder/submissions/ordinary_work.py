"""A student's notebooks for an ordinary nbgrader assignment, put in order as nbgrader does."""

import json
import re
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

from autograder.errors import NotGradable
from autograder.files import digest_of, file_digest, handed_in_files
from autograder.homework.master import Master, Node, Role, source_of
from autograder.homework.ordinary.master import (
    LOCKED,
    OrdinaryCell,
    OrdinaryHomework,
    OrdinaryMaster,
)
from autograder.submissions.locating import MAX_NOTEBOOKS
from autograder.submissions.matching import match_cells
from autograder.submissions.reading import HandedCell, HandedNotebook, read_notebook

MAX_FILES, MAX_MB = 1000, 200
_COPY_NUMBER = re.compile(r"(-\d{1,2}| ?\(\d{1,2}\))(?=\.\w+$)")


@dataclass(eq=False)
class Placed:
    """A cell as it is run: the student's, the master's, or both if nbgrader knows it by its id."""

    cell: OrdinaryCell | None
    handed: HandedCell | None
    question: str

    @property
    def is_code(self) -> bool:
        return self.cell.is_code if self.cell else bool(self.handed and self.handed.kind == "code")

    @property
    def is_locked(self) -> bool:
        return bool(self.cell and (self.cell.role in LOCKED or self.cell.is_task))

    @property
    def typed(self) -> str:
        return self.handed.source if self.handed else ""

    @property
    def source(self) -> str:
        return self.cell.source if self.cell and self.is_locked else self.typed


@dataclass
class Work:
    notebooks: dict[str, list[Placed]] = field(default_factory=dict)  # those handed in
    files: dict[str, Path | bytes] = field(default_factory=dict)  # that the source's leave alone
    withheld: list[str] = field(default_factory=list)  # the source's, which students must bring
    repairs: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)  # the student's, which notebooks do not find
    is_source: bool = False


def solutions_as_work(homework: OrdinaryHomework) -> Work:
    work = Work(files={**source_notebooks(homework.master)}, is_source=True)
    for name, cells in homework.master.notebooks.items():
        work.notebooks[name] = [
            Placed(cell, HandedCell(cell.released["cell_type"], cell.source), cell.question)
            for cell in cells
        ]
    return work


def source_notebooks(master: OrdinaryMaster) -> dict[str, bytes]:
    """A notebook may run another, and a test may read its own."""
    files = {}
    for name, cells in master.notebooks.items():
        nodes: list[Node] = [
            cell.released
            | {"source": cell.source, "id": f"cell-{number}"}
            | ({"outputs": [], "execution_count": None} if cell.is_code else {})
            for number, cell in enumerate(cells)
        ]
        notebook = {"cells": nodes, "metadata": master.metadata, "nbformat": 4, "nbformat_minor": 5}
        files[f"{name}.ipynb"] = json.dumps(notebook).encode()
    return files


def read_work(folder: Path, homework: OrdinaryHomework) -> Work:
    handed = {str(path.relative_to(folder)): path for path in handed_in_files(folder)}
    kept = [name for name in homework.options.students_files if name in homework.files]
    own = {
        name: path for name, path in handed.items() if name in kept or name not in homework.files
    }
    if len(own) > MAX_FILES or sum(path.stat().st_size for path in own.values()) > MAX_MB << 20:
        raise NotGradable(f"it has more than {MAX_FILES} files, or more than {MAX_MB} MB of them")
    work = Work(files={**own}, withheld=kept)
    work.ignored = [
        name
        for name in own
        if any(
            fnmatch(part, each) for part in Path(name).parts for each in homework.options.ignored
        )
    ]
    found = _find_notebooks(handed, homework.master, work.repairs)
    for name, cells in homework.master.notebooks.items():
        if name in found:
            work.notebooks[name] = _place(found[name], cells, work.repairs)
        else:
            work.repairs.append(f"{name}.ipynb was not handed in, and earns nothing.")
    _restore_file_names(work, taken={*handed, *homework.files.keys() - kept})
    return work


def _restore_file_names(work: Work, taken: set[str]) -> None:
    """Canvas names a resubmitted `helper.py` `helper-1.py`, and a browser `helper (1).py`."""
    cells = (each for placed in work.notebooks.values() for each in placed)
    code = "\n".join(each.source for each in cells if each.is_code)
    plain = {name: _COPY_NUMBER.sub("", name) for name in work.files if ".ipynb" not in name}
    for name, wanted in plain.items():
        is_free = wanted not in taken and [*plain.values()].count(wanted) == 1
        if is_free and _mentions(code, wanted) and not _mentions(code, name):
            work.files[wanted] = work.files.pop(name)
            work.repairs.append(f"Used {name} as {wanted}.")


def _mentions(code: str, file: str) -> bool:
    module = re.escape(file.removesuffix(".py"))
    imported = file.endswith(".py") and re.search(rf"\b(import|from) .*\b{module}\b", code)
    return bool(imported) or file in code


def _find_notebooks(
    handed: dict[str, Path], master: OrdinaryMaster, repairs: list[str]
) -> dict[str, HandedNotebook]:
    """By name or, where a name is missing, by content."""
    paths = {name: path for name, path in handed.items() if ".ipynb" in name.casefold()}
    if not paths:
        listed = ", ".join(list(handed)[:5])
        raise NotGradable(
            f"there is no notebook, only {listed}" if listed else "there are no files"
        )
    found = {}
    for name, cells in master.notebooks.items():
        if path := paths.pop(f"{name}.ipynb", None):
            found[name] = notebook = read_notebook(path)
            if any(cell.grade_id for cell in cells) and not _likeness(notebook, cells):
                raise NotGradable(f"{path.name} has none of the cells of the notebook so named")
    if len(found) < len(master.notebooks):
        if len(paths) > MAX_NOTEBOOKS:
            raise NotGradable(f"there are more than {MAX_NOTEBOOKS} notebooks")
        for name, (other, notebook) in _renamed(paths, master, set(found)).items():
            repairs.append(f"Graded {other} in place of {name}.ipynb.")
            found[name] = notebook
            del paths[other]
    if not found:
        raise NotGradable(f"{', '.join(list(paths)[:5])} does not look like {master.name}")
    repairs += [f"Also handed in, and not graded: {name}." for name in paths]
    return found


def _renamed(
    paths: dict[str, Path], master: OrdinaryMaster, taken: set[str]
) -> dict[str, tuple[str, HandedNotebook]]:
    found: dict[str, tuple[str, HandedNotebook]] = {}
    lacking = [name for name in master.notebooks if name not in taken]
    for other, path in paths.items():
        if taken and not path.stat().st_size and not any(name in other for name in lacking):
            continue
        try:
            notebook = read_notebook(path)
        except NotGradable as cause:
            raise NotGradable(f"{cause}, and may be the missing {lacking[0]}.ipynb") from None
        likeness = {name: _likeness(notebook, cells) for name, cells in master.notebooks.items()}
        best = [name for name, value in likeness.items() if value == max(likeness.values())]
        if likeness[best[0]] < 0.25 or taken.issuperset(best):
            continue
        if len(best) > 1:
            raise NotGradable(f"{other} could be any of {', '.join(best)}")
        rival, chosen = found.setdefault(best[0], (other, notebook))
        if [cell.source for cell in chosen.cells] != [cell.source for cell in notebook.cells]:
            raise NotGradable(f"several notebooks hold different work: {rival}, {other}")
    return found


def _likeness(notebook: HandedNotebook, cells: list[OrdinaryCell]) -> float:
    """The share of the master's ids and texts that it has."""
    ids = {cell.grade_id for cell in cells if cell.grade_id}
    texts = {text for cell in cells if not cell.role.is_students for text in cell.texts if text}
    present = ids.intersection(cell.grade_id for cell in notebook.cells)
    present |= texts.intersection(cell.source.strip() for cell in notebook.cells)
    return len(present) / max(len(ids | texts), 1)


def _place(notebook: HandedNotebook, cells: list[OrdinaryCell], repairs: list[str]) -> list[Placed]:
    """Of cells that share an id, the last has it. Unlike nbgrader, this puts lost cells back."""
    known = {cell.grade_id: cell for cell in cells if cell.grade_id}
    at = {known[c.grade_id]: i for i, c in enumerate(notebook.cells) if c.grade_id in known}
    if len(at) < len(known):
        match = match_cells(notebook, Master("", "", [*cells], {}))
        for position, cell in enumerate(match.cells):
            is_free = notebook.cells[position].grade_id not in known
            if isinstance(cell, OrdinaryCell) and cell.grade_id and cell not in at and is_free:
                at[cell] = position
                repairs.append(f"Cell {cell.id} had lost its id.")
    owners = {position: cell for cell, position in at.items()}
    placed = [Placed(owners.get(i), handed, "") for i, handed in enumerate(notebook.cells)]
    place = len(placed)
    for cell in reversed(known.values()):
        if cell not in at:
            repairs.append(f"Cell {cell.id} was missing.")
            # A test waits for whatever the student added above it.
            placed.insert(
                place if cell.role is Role.TEST else _after(cell, cells, placed),
                Placed(cell, None, ""),
            )
        place = next(i for i, each in enumerate(placed) if each.cell is cell)
    question = cells[0].question if cells else ""
    for each in placed:
        each.question = question = each.cell.question if each.cell else question
        if each.cell and each.handed and each.cell.role in LOCKED and _is_edited(each):
            repairs.append(f"Locked cell {each.cell.id} was edited or out of date, and put right.")
    return placed


def _after(cell: OrdinaryCell, cells: list[OrdinaryCell], placed: list[Placed]) -> int:
    """Just below the nearest of the master's cells above it, or below the opening imports."""
    above = set(cells[: cells.index(cell)])
    texts = {text for each in above if each.role is Role.FREE for text in each.texts}
    found = (
        i for i, each in enumerate(placed, 1) if each.cell in above or each.typed.strip() in texts
    )
    return max(found, default=0)


def _is_edited(placed: Placed) -> bool:
    assert placed.cell
    released = source_of(placed.cell.released)
    return bool(released) and placed.typed not in (released, placed.cell.source)


def work_digests(work: Work, master: OrdinaryMaster) -> dict[str, str]:
    """For each marked cell, a digest of all that a person may look at to mark it."""
    files = [
        file_digest(path)
        for name, path in work.files.items()
        if isinstance(path, Path) and ".ipynb" not in name
    ]
    digests = {}
    for name, cells in master.notebooks.items():
        own = [each for each in work.notebooks.get(name, []) if not each.is_locked]
        for cell in cells:
            if cell.role in (Role.TEST, Role.WRITTEN):
                parts = [_content(each) for each in own if _bears_on(each, cell)]
                digests[cell.id] = digest_of(*map(str.encode, filter(None, parts + files)))
    return digests


def _bears_on(placed: Placed, marked: OrdinaryCell) -> bool:
    """A task may be done anywhere, and code may use any other code."""
    if marked.is_task or placed.question == marked.question:
        return True
    return marked.is_code and placed.is_code


def _content(placed: Placed) -> str:
    attached = placed.handed.attachments.values() if placed.handed else []
    pictures = ("".join(data.split()) for picture in attached for data in picture.values())
    return placed.typed.strip() + "".join(pictures)
