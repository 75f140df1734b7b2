"""The notebook in autograded/, for markers: the student's work, each verdict and the rubrics."""

from collections.abc import Iterable

from autograder.homework.master import Cell, Master, Node, Role, source_of
from autograder.results import CellResult, Result, printable
from autograder.submissions.plan import Step
from autograder.submissions.sanitise import sanitised

STAFF_TAG = "staff-only"


def marker_notebook(master: Master, cells: Iterable[tuple[Node, Cell | None]]) -> Node:
    """Each node comes with the master's cell that it stands for, if any."""
    nodes = []
    for node, cell in cells:
        if cell is None:
            nodes.append(sanitised(node))
        elif cell.role is Role.TEXT and source_of(node) == source_of(cell.released):
            nodes.append(cell.released)
        else:
            nodes.append(sanitised(node) | {"metadata": cell.released["metadata"]})
        if cell and cell.role is Role.WRITTEN and cell.rubric:
            tags = {"tags": [STAFF_TAG]}
            nodes.append({"cell_type": "markdown", "metadata": tags, "source": cell.rubric})
    nodes = [node | {"id": f"cell-{number}"} for number, node in enumerate(nodes)]
    return {"cells": nodes, "metadata": master.metadata, "nbformat": 4, "nbformat_minor": 5}


def graded_cells(steps: list[Step], result: Result) -> Iterable[tuple[Node, Cell | None]]:
    """The steps of a graded submission, as `marker_notebook` takes them."""
    verdicts = {cell.cell_id: cell for cell in result.cells}
    answers = {name: text for q in result.questions for name, text in q.answers.items()}
    shown: set[Cell] = set()
    for step in steps:
        cell = step.cell if step.cell not in shown and not step.is_edit else None
        if cell is None:
            if step.role is not Role.WRITTEN:
                yield _node(step), None
            continue
        shown.add(cell)
        node = _node(step)
        if cell.role is Role.WRITTEN and not cell.is_code:
            nearby = [other for other in steps if other.question == cell.question]
            node |= {"source": answers[cell.id] or source_of(cell.released)} | _attached(nearby)
        elif cell.role is Role.TEST:
            node["outputs"] = _outputs(_verdict(verdicts[cell.id]), step)
        yield node, cell


def _node(step: Step) -> Node:
    provided = source_of(step.cell.released) if step.cell else ""
    source = step.handed.source if step.handed else provided
    if step.is_code:
        return {"cell_type": "code", "source": source, "outputs": _outputs(step.output, step)}
    return {"cell_type": "markdown", "source": source} | _attached([step])


def _attached(steps: list[Step]) -> Node:
    handed = (step.handed for step in steps if step.handed)
    return {"attachments": {name: data for h in handed for name, data in h.attachments.items()}}


def _outputs(text: str, step: Step) -> list[Node]:
    text = printable(text + "".join(f"{error}\n" for error in step.errors), None)
    printed = [{"output_type": "stream", "name": "stdout", "text": text}] if text else []
    pictures = step.handed.pictures if step.handed else []
    return [*printed, *({"data": picture} for picture in pictures)]


def _verdict(cell: CellResult) -> str:
    if cell.tests:
        lines = (f"{t.earned:g}/{t.points:g} {t.verdict}: {t.text} {t.reason}" for t in cell.tests)
        return "".join(f"{line.strip()}\n" for line in lines)
    if cell.passed:
        return "Passed.\n"
    return " ".join(filter(None, ["Failed.", cell.failed, cell.cause])) + "\n"
