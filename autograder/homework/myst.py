"""From a master written as text to an nbgrader source notebook. See docs/homework.md."""

import json
import re
from collections.abc import Callable
from itertools import chain, count
from pathlib import Path
from typing import Any

import jupytext
import numpy as np

from autograder.errors import CourseError
from autograder.homework.annotate import annotate
from autograder.homework.kit import kit_source
from autograder.homework.master import QUESTION_HEADING, Node, Role, role_of
from autograder.homework.release_lines import NO_EXAMPLES, class_line
from autograder.homework.scored_cells import OPTIONAL, check_names
from autograder.homework.snippets import with_snippets

NOTES_TAG = "notes"
RUNS_ON = "raises-exception"  # Jupyter goes on past an error in a cell with this tag
FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}  # for Colab and JupyterLab
_NBGRADER_FLAGS = {  # grade, solution, locked
    "text": (False, False, True),
    "setup": (False, False, True),
    "given": (False, False, True),
    "data": (False, False, True),
    "check": (False, False, True),
    "answer": (False, True, False),
    "written": (True, True, False),
    "test": (True, False, True),
}


def read_master(path: Path, preamble: Path, fill_references: Callable[[str], str] = str) -> Node:
    """The source notebook, with the instructor's notes; `preamble` follows its title cell."""
    title, *body = _text_cells(path)
    cells = [title, *_text_cells(preamble), *body]
    nodes: list[Node] = []
    following, distance = "end", 0
    # Prose is named after the next named cell, so that an edit elsewhere keeps its id.
    for cell_type, source, options in reversed(cells):
        kind = next(
            (kind for kind in (*_NBGRADER_FLAGS, "identifier", NOTES_TAG) if kind in options), None
        )
        if kind is None and cell_type == "code":
            raise CourseError(
                f"{path}: the code cell {source[:40]!r} needs one of the options "
                ":answer:, :test:, :check:, :given:, :data: or :notes:."
            )
        if kind in (None, NOTES_TAG):
            distance += 1
            cell_id = f"{following}-text{distance}"
        else:
            following, distance = f"{options[kind]}-check" if kind == "check" else options[kind], 0
            cell_id = following
        source = fill_references(source) if cell_type == "markdown" else source
        source = with_snippets(source, kind or "text", cell_id, preamble.with_name("snippets.yml"))
        nodes.append(_node(cell_id, kind or "text", cell_type, source, options))
    notebook = {
        "cells": [*nodes[::-1], *_last_cells(nodes[::-1])],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
            "homework": path.stem,
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return annotate(notebook)


def _last_cells(nodes: list[Node]) -> list[Node]:
    """The cell that sums up the quick checks."""
    checks = [name for node in nodes if role_of(node) is Role.CHECK for name in check_names(node)]
    checks = [name for name in checks if not name.endswith(OPTIONAL)]
    written = sum(role_of(node) is Role.WRITTEN for node in nodes)
    call = f"sum_up({', '.join([*map(json.dumps, checks), f'written={written}'])})"
    advice = "# Before you hand in: restart the kernel, run all cells, and read what this one says."
    # Released notebooks know it by the first id, so it gives way only to a cell that has that one.
    taken = {node["id"] for node in nodes}
    ids = chain(["summary-check"], (f"summary-check-{number}" for number in count(2)))
    cell_id = next(each for each in ids if each not in taken)
    return [_node(cell_id, "check", "code", f"{advice}\n{call}", {})]


def without_notes(notebook: Node) -> Node:
    kept = [cell for cell in notebook["cells"] if NOTES_TAG not in cell["metadata"].get("tags", [])]
    return {**notebook, "cells": kept}


def _text_cells(path: Path) -> list[tuple[str, str, dict[str, Any]]]:
    try:
        notebook = jupytext.reads(path.read_text("utf-8-sig"), "md:myst")
    except Exception as error:  # jupytext has no common class for its parsing errors
        raise CourseError(f"{path} cannot be read: {' '.join(str(error).split())}") from None
    cells = []
    for cell in notebook.cells:
        is_prose = cell.cell_type == "markdown"
        parts = re.split(f"\n(?={QUESTION_HEADING})", cell.source) if is_prose else [cell.source]
        # A heading ends a model answer or a note, and starts text that students see.
        for part in filter(None, map(str.strip, parts)):
            starts_question = is_prose and part.startswith(QUESTION_HEADING)
            cells.append((cell.cell_type, part, {} if starts_question else dict(cell.metadata)))
    return cells


def _node(cell_id: str, kind: str, cell_type: str, source: str, options: dict[str, Any]) -> Node:
    metadata: Node = {}
    if kind in _NBGRADER_FLAGS:
        grade, solution, locked = _NBGRADER_FLAGS[kind]
        metadata["nbgrader"] = {
            "grade": grade,
            "grade_id": cell_id,
            "locked": locked,
            "schema_version": 3,
            "solution": solution,
            "task": False,
        }
        if grade:
            metadata["nbgrader"]["points"] = options.get("points")
    if kind in ("check", "identifier", NOTES_TAG):
        metadata["tags"] = [kind]
    if kind == "answer":
        metadata["tags"] = [RUNS_ON]
    if kind == "setup":
        source = f"{kit_source()}\n\n{class_line()}\n{NO_EXAMPLES}\n{source}"
    if kind == "data":
        source = _as_literals(cell_id, source)
    if kind in ("setup", "data"):
        metadata |= FOLDED
    node = {"cell_type": cell_type, "id": cell_id, "metadata": metadata, "source": source}
    return node | ({"execution_count": None, "outputs": []} if cell_type == "code" else {})


def _as_literals(cell_id: str, source: str) -> str:
    """Run a data cell, and spell out its upper-case arrays so that they travel in the notebook."""
    made: dict[str, Any] = {"np": np}
    exec(compile(source, f"<data cell {cell_id}>", "exec"), made)
    lines = ["# @title Data: run this cell. You need not read it."]
    lines += [line for line in source.splitlines() if line.startswith("#")]
    for name in filter(str.isupper, made):
        values = repr(np.asarray(made[name]).tolist()).replace(", ", ",")
        lines += [f"{name} = np.array({values})", f"{name}.flags.writeable = False"]
    return "\n".join(lines)
