"""Grading one submission of an ordinary nbgrader assignment, by nbgrader's rules."""

import json
import socket
from collections.abc import Callable
from pathlib import Path

from autograder.errors import CourseError, NotGradable
from autograder.files import work_digest, write_whole
from autograder.homework.master import Node, Role, source_of
from autograder.homework.ordinary.master import OrdinaryHomework
from autograder.judge.ordinary.kernel_handle import Files, Kernel, Outcome, run_notebook
from autograder.judge.ordinary.verdicts import (
    Ran,
    Verdicts,
    has_hidden_part,
    refuse_commands_in_tests,
)
from autograder.results import CellResult, Result, printable
from autograder.submissions.ordinary_work import (
    Placed,
    Work,
    read_work,
    solutions_as_work,
    work_digests,
)
from autograder.submissions.sanitise import sanitised
from autograder.submissions.submission import Submission


class OrdinaryGrader:
    def __init__(self, homework: OrdinaryHomework) -> None:
        self.homework, self.master = homework, homework.master

    def serve(self, work: Callable[[], None]) -> None:
        work()

    def grade(self, control: socket.socket, item: Submission | None) -> Result:
        """None stands for the source's own solutions."""
        try:
            homework = self.homework
            work = read_work(item.folder, homework) if item else solutions_as_work(homework)
            digests = work_digests(work, self.master)
        except (OSError, RecursionError) as error:
            raise NotGradable(f"its files cannot be read: {error}") from None
        ran = self._run(control, work)
        if work.is_source:
            refuse_commands_in_tests(ran)
        result = Verdicts(homework, work, ran).result()
        for cell in result.cells:
            cell.work = digests[cell.cell_id]
        if item and item.autograded:
            result.files = work_digest(item.folder)
            self._write_for_markers(item.autograded, ran, result)
        return result

    def _run(self, control: socket.socket, work: Work) -> dict[str, list[Ran]]:
        """Each notebook has a fresh kernel, and finds the files that the last one left."""
        files: Files = {**dict.fromkeys(work.withheld), **work.files, **dict.fromkeys(work.ignored)}
        ran, is_quotable, is_trusted = {}, True, work.is_source
        for count, (name, placed) in enumerate(work.notebooks.items(), 1):
            ran[name] = [Ran(each, Outcome()) for each in placed]
            code = [each for each in ran[name] if _is_run(each.placed)]
            run = run_notebook(
                lambda: Kernel(control),
                [
                    (each.placed.source, not is_trusted and _lacks_picture(each.placed))
                    for each in code
                ],
                files,
                self.homework.options.timeout,
                keep_files=count < len(work.notebooks),
            )
            files = run.files
            for position, each in enumerate(code):
                is_quotable &= is_trusted or not has_hidden_part(each.placed)
                each.outcome, each.is_quotable = run.outcomes[position], is_quotable
                each.stopped = run.stopped.get(position, "")
        return ran

    def _write_for_markers(self, path: Path, ran: dict[str, list[Ran]], result: Result) -> None:
        """They hold no hidden test or model answer, since nbgrader makes feedback from them."""
        verdicts = {cell.cell_id: cell for cell in result.cells}
        notebooks = {
            f"{name}.ipynb": [_node(each, verdicts) for each in cells]
            for name, cells in ran.items()
        }
        if len(self.master.notebooks) > 1:
            notebooks[path.name] = [
                _node(each, verdicts, joined=True) for cells in ran.values() for each in cells
            ]
        try:
            for name in self.master.notebooks.keys() - ran.keys():
                path.with_name(f"{name}.ipynb").unlink(missing_ok=True)
            for name, nodes in notebooks.items():
                cells = [node | {"id": f"cell-{number}"} for number, node in enumerate(nodes)]
                notebook = {"cells": cells, "metadata": self.master.metadata}
                text = json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 5})
                write_whole(path.with_name(name), text)
        except OSError as error:
            raise CourseError(f"{path.parent} cannot be written: {error.strerror}.") from None


def _is_run(placed: Placed) -> bool:
    """Only the instructor can have a cell skipped: under stock, a skipped test earns its points."""
    tags = placed.cell.released["metadata"].get("tags", []) if placed.cell else []
    return placed.is_code and bool(placed.source.strip()) and "skip-execution" not in tags


def _lacks_picture(placed: Placed) -> bool:
    is_written = placed.cell is not None and placed.cell.role is Role.WRITTEN
    return is_written and not (placed.handed and placed.handed.pictures)


def _node(ran: Ran, verdicts: dict[str, CellResult], joined: bool = False) -> Node:
    placed, cell = ran.placed, ran.placed.cell
    source = (cell and placed.is_locked and source_of(cell.released)) or placed.typed
    node: Node = {"cell_type": "code" if placed.is_code else "markdown", "source": source}
    if placed.is_code:
        node["outputs"] = _outputs(
            ran, verdicts[cell.id] if cell and cell.role is Role.TEST else None
        )
    elif placed.handed:
        node["attachments"] = placed.handed.attachments
    node = sanitised(node)
    if cell and cell.grade_id:
        flags = cell.released["metadata"]["nbgrader"]
        node["metadata"] = {"nbgrader": flags | {"grade_id": cell.id} if joined else flags}
    return node


def _outputs(ran: Ran, verdict: CellResult | None) -> list[Node]:
    outcome, handed = ran.outcome, ran.placed.handed
    if verdict:
        lines = ["Passed." if verdict.passed else f"Failed. {verdict.failed} {verdict.cause}"]
        pictures = []
    else:
        error = outcome.error.message if outcome.error else ""
        lines = [outcome.output.rstrip(), outcome.value or "", error, ran.stopped]
        drawn = [{"image/png": picture} for picture in outcome.pictures]
        pictures = drawn or (handed.pictures if handed else [])
    text = printable("".join(f"{line}\n" for line in lines if line), 12_000)
    printed = [{"output_type": "stream", "name": "stdout", "text": text}] if text else []
    return [*printed, *({"data": picture} for picture in pictures)]
