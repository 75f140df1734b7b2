"""Tests that mean something only in the student's own process, such as one that patches numpy.

In a judge, they would pass whatever the answer does.
"""

import ast
import re
from collections.abc import Iterator

from autograder.homework.master import RUN_IN_WORKER, Master, Role
from autograder.names import imported_names

_TOOLS = re.compile(
    r"\b(monkeypatch|MonkeyPatch|patch|globals|cap(sys|fd|log)|redirect_std(out|err)|tracemalloc)\b"
)
_SETS_A_MEMBER = re.compile(r"^\s*(del )?\w+\.[\w.]+ *(=[^=]|$)", re.M)
_MAY_BE_FOUND = re.compile(f"{_TOOLS.pattern}|{_SETS_A_MEMBER.pattern}|setattr", re.M)


def one_process_faults(master: Master) -> Iterator[str]:
    for cell in master.having(Role.TEST):
        if cell.runs_in_worker or not _MAY_BE_FOUND.search(cell.source):
            continue
        modules = {"plt"}.union(*(imported_names(c.source) for c in master.cells if c.is_code))
        nodes = list(ast.walk(ast.parse(cell.source)))
        modules |= {(n.asname or n.name).split(".")[0] for n in nodes if isinstance(n, ast.alias)}
        found = (_tool_in(node, modules) for node in nodes)
        if tool := next(filter(None, found), None):
            yield (
                f"Test cell {cell.id} uses `{tool}`, which would not reach the student's code in "
                f"its own process. Put that test in a cell with the line `{RUN_IN_WORKER}`."
            )


def _tool_in(node: ast.AST, modules: set[str]) -> str:
    match node:
        case ast.arg(name) if name != "patch" and _TOOLS.fullmatch(name):  # a fixture
            return name
        case ast.Name(name) if name in (*modules, "globals") and _TOOLS.fullmatch(name):
            return name
        case ast.Attribute(owner, name, use) if _root(owner) in modules:
            is_patched = not isinstance(use, ast.Load)
            return ast.unparse(node) if is_patched or _TOOLS.fullmatch(name) else ""
        case ast.Call(ast.Name("setattr"), [owner, *_]) if _root(owner) in modules:
            return "setattr"
    return ""


def _root(node: ast.expr) -> str:
    return ast.unparse(node).partition(".")[0]
