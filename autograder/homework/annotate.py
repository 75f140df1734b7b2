"""The parts of a master that follow from its tests: stated points, requirements and the runner."""

import ast
import copy
import re
import textwrap
from collections import Counter

from autograder.errors import CourseError
from autograder.homework.magics import plain_python
from autograder.homework.master import (
    Node,
    Role,
    check_syntax,
    functions_under_test,
    id_of,
    parse_cell,
    points_of_tests,
    role_of,
    source_of,
    starts_question,
    without_points,
)
from autograder.homework.scored_cells import GENERATED, generated_lines
from autograder.names import read_names

TEST_HEADER = "# Hidden tests: "
RUN_TESTS = "run_tests()"
BEGIN_HIDDEN, END_HIDDEN = "### BEGIN HIDDEN TESTS", "### END HIDDEN TESTS"
_OLD_HEADER = re.compile(rf"\A{TEST_HEADER}.*\n(#(  | -) .*\n)*")
_MARKER = re.compile(r"^[ \t]*#.*(BEGIN|END) HIDDEN TESTS.*\n?", re.M)
_TOTAL = re.compile(r"(?<=\bworth\s)(?:\{points\}|[\d.]+\spoints?\b)")
_ONLY_DEFINES = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef | ast.Pass


def annotate(notebook: Node) -> Node:
    """Check a source notebook, and bring those parts up to date. A second call changes nothing."""
    notebook = copy.deepcopy(notebook)
    cells = notebook["cells"]
    for position, cell in enumerate(cells):
        cell.setdefault("id", f"cell-{position}")
        if role_of(cell) is Role.TEST:  # the markers are put back around the whole of it
            cell["source"] = _MARKER.sub("", source_of(cell))
    _check_ids([id_of(cell) for cell in cells])
    for cell in cells:
        if cell["cell_type"] == "code":
            check_syntax(cell)
        if role_of(cell) is Role.TEST:
            _add_up_points(cell)
    generated = generated_lines(cells)
    points_below = 0.0
    for cell in reversed(cells):
        role, source = role_of(cell), source_of(cell)
        if role in (Role.TEST, Role.WRITTEN):
            points_below += _points(cell)
        if role is Role.TEST:
            cell["source"] = _labelled_test(cell, generated.get(id_of(cell)))
        elif starts_question(cell):
            heading, newline, rest = source.partition("\n")
            stated = f" ({_in_words(points_below)})" if points_below else ""
            cell["source"] = without_points(heading) + stated + newline + rest
            points_below = 0
    if cells and cells[0]["cell_type"] == "markdown":
        total = sum(_points(cell) for cell in cells if role_of(cell) in (Role.TEST, Role.WRITTEN))
        cells[0]["source"] = _TOTAL.sub(_in_words(total), source_of(cells[0]), 1)
    return notebook


def _check_ids(ids: list[str]) -> None:
    for cell_id, count in Counter(ids).items():
        if count > 1:
            raise CourseError(f"Two cells of the master have the id {cell_id}: rename one.")
        if not re.fullmatch(r"[\w-]{1,64}", cell_id, re.ASCII):
            raise CourseError(f"The cell id {cell_id!r} may hold only letters, digits, - and _.")


def _points(cell: Node) -> float:
    points = cell["metadata"]["nbgrader"].get("points")
    if not isinstance(points, int | float) or points < 0:
        raise CourseError(f"Cell {id_of(cell)} of the master needs a number of points.")
    return points


def _in_words(points: float) -> str:
    return f"{points:g} point{'' if points == 1 else 's'}"


def _add_up_points(cell: Node) -> None:
    tree = parse_cell(cell)
    if points := points_of_tests(tree):
        if lacking := functions_under_test(tree).keys() - points.keys():
            raise CourseError(
                f"In test cell {id_of(cell)}, {min(lacking)} needs `@worth(N)` like the others."
            )
        total = round(sum(points.values()), 2)
        cell["metadata"]["nbgrader"]["points"] = int(total) if total.is_integer() else total


def _labelled_test(cell: Node, generated: tuple[str, str, str] | None) -> str:
    tree = parse_cell(cell)
    requirements = functions_under_test(tree)
    if not requirements and all(isinstance(node, _ONLY_DEFINES) for node in tree.body):
        raise CourseError(f"Test cell {id_of(cell)} tests nothing: add a `def test_...` to it.")
    if source_of(cell).lstrip().startswith("%%"):  # it would no longer be the first line
        raise CourseError(f"Test cell {id_of(cell)} begins with a cell magic: take that line out.")
    lines = _OLD_HEADER.sub("", source_of(cell)).strip().splitlines()
    lines = [line for line in lines if line != RUN_TESTS and not line.startswith(GENERATED)]
    ends_in_score = _ends_in_score(ast.parse(plain_python("\n".join(lines))), set(requirements))
    if not any(BEGIN_HIDDEN[4:] in line for line in lines):
        lines = [BEGIN_HIDDEN, *lines, END_HIDDEN]
    visible, hidden, runner = generated or ("", "", RUN_TESTS)
    if hidden:
        lines.insert(1 + next(i for i, x in enumerate(lines) if BEGIN_HIDDEN[4:] in x), hidden)
    if generated and END_HIDDEN[4:] not in lines[-1]:
        lines += [BEGIN_HIDDEN, END_HIDDEN]
    # nbgrader gives full marks for tests that are defined and never run.
    if requirements and (generated or not ends_in_score):
        lines[-1:] = [runner, END_HIDDEN] if END_HIDDEN[4:] in lines[-1] else [lines[-1], runner]
    how = "" if generated or ends_in_score else ", all or nothing"
    header = [f"{TEST_HEADER}{id_of(cell)} ({_in_words(_points(cell))}{how})"]
    points = points_of_tests(tree)
    for name, requirement in requirements.items():
        stated = f"{requirement} ({_in_words(points[name])})" if points.get(name) else requirement
        header += textwrap.wrap(stated, 88, initial_indent="# - ", subsequent_indent="#   ")
    return "\n".join([*header, *filter(None, [visible]), *lines])


def _ends_in_score(tree: ast.Module, tests: set[str]) -> bool:
    """Whether the cell calls its own tests, if it has any, and ends in a value."""
    is_value = bool(tree.body) and isinstance(tree.body[-1], ast.Expr)
    return is_value and tests <= read_names(ast.unparse(tree))
