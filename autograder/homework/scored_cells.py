"""The lines that a test cell gets when its tests have points of their own.

Stock nbgrader runs nothing but the notebook, so the solution's functions travel in hidden tests.
"""

import ast
import json
import re

from autograder.homework.magics import plain_python
from autograder.homework.master import (
    Node,
    Role,
    id_of,
    parse_cell,
    points_of_tests,
    role_of,
    source_of,
    starts_question,
)
from autograder.names import bound_names, imported_names, read_names

OPTIONAL = "(optional)"  # ends the name of a quick check that a finished notebook may fail
SCORE_TESTS, ADD_SOLUTION = "score_tests(", "_add_solution("
GENERATED = (SCORE_TESTS, ADD_SOLUTION, "_validate(")
_DEFINITION = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom


def check_names(cell: Node) -> list[str]:
    """What the quick checks of a cell call themselves."""
    return re.findall(r"""^with check\(["'](.*)["']\):""", source_of(cell), re.MULTILINE)


def generated_lines(cells: list[Node]) -> dict[str, tuple[str, str, str]]:
    """By test cell: its visible line, its first hidden line, and its last."""
    lines = {}
    given, seed = {"plt"}, ""
    checks: list[str] = []
    earlier: list[str] = []  # the functions of every answer but the latest
    latest: list[str] = []
    waiting: list[ast.stmt] = []
    for cell in (cell for cell in cells if cell["cell_type"] == "code" or starts_question(cell)):
        role, source = role_of(cell), plain_python(source_of(cell))
        if role is Role.TEXT:
            checks = []
        elif role is Role.GIVEN:
            given |= bound_names(source) | imported_names(source)
        elif role is Role.SEED:
            seed = min(bound_names(source), default="")
        elif role is Role.CHECK:
            checks = [name for name in check_names(cell) if not name.endswith(OPTIONAL)]
        elif role is Role.ANSWER:
            earlier += latest
            latest = functions_asked_for(source)
            if latest or re.search(r"^class \w", source, re.MULTILINE):
                waiting += [s for s in parse_cell(cell).body if isinstance(s, _DEFINITION)]
        elif role is Role.TEST and points_of_tests(parse_cell(cell)):
            reads = read_names(source)
            arguments = [json.dumps(name) for name in earlier if name not in reads]
            if seed in reads and "assert_close" in reads:
                arguments.append(f'seed="{seed}"')
            validate = f"_validate({', '.join(map(json.dumps, checks))})" if checks else ""
            runner = f"{SCORE_TESTS}{', '.join(arguments)})"
            lines[id_of(cell)] = validate, _solution_line(waiting, given), runner
            waiting = []
    return lines


def functions_asked_for(source: str) -> list[str]:
    shown = re.sub(r"### BEGIN SOLUTION.*?### END SOLUTION", "", source, flags=re.DOTALL)
    return re.findall(r"^def (\w+)", shown, re.MULTILINE)


def _solution_line(definitions: list[ast.stmt], given: set[str]) -> str:
    code = ast.unparse(ast.Module(definitions, []))
    names = "".join(f", {name}={name}" for name in sorted(read_names(code) & given))
    return f"{ADD_SOLUTION}{code!r}{names})" if definitions else ""
