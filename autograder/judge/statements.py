"""The top-level statements of a master's tests: which a cell needs, and what they observe."""

import ast
from collections.abc import Container, Sequence
from dataclasses import dataclass

from autograder.homework.master import Cell


@dataclass(frozen=True)
class Statement:
    node: ast.stmt
    cell: Cell
    binds: set[str]
    reads: set[str]


def needed_above(cell: Cell, statements: Sequence[Statement]) -> list[Statement]:
    """Those of earlier cells that define, or may change, something that this cell uses."""
    own = [at for at, each in enumerate(statements) if each.cell is cell]
    names = set().union(*(statements[at].reads for at in own))
    above, needed = statements[: min(own, default=0)], set[int]()
    while more := [at for at, s in enumerate(above) if at not in needed and _bears_on(s, names)]:
        needed.update(more)
        names.update(*(above[at].reads for at in more))
    return [above[at] for at in sorted(needed)]


def _bears_on(statement: Statement, names: set[str]) -> bool:
    match statement.node:
        case ast.Expr(ast.Call(ast.Attribute() as part)) | ast.Assign([ast.Subscript() as part]):
            return _root(part) in names
        case ast.FunctionDef(decorator_list=[decorator, *_]) if "fixture" in ast.unparse(decorator):
            return True  # a test names it in another way, or not at all
    return not names.isdisjoint(statement.binds)


def may_miss_something(statement: Statement, student_names: Container[str]) -> bool:
    """Whether it does more than hand the student's answers to the kit, and compute with values.

    It might then observe what never crosses the channel, such as a patch, a setting or a file.
    """
    answers = {name for name in statement.reads if name in student_names}
    for node in ast.walk(statement.node):
        match node:
            case ast.Assert() | ast.With() | ast.Name("pytest") | ast.Attribute(attr="testing"):
                return True
            case ast.FunctionDef(name, ast.arguments(args=[_, *_])) if name.startswith("test"):
                return True
            case ast.Call(function) if answers and _root(function) in answers:
                return True
            case ast.Compare(left, [ast.Is() | ast.IsNot()], [right]) if answers:
                named = (n.id for n in ast.walk(node) if isinstance(n, ast.Name))
                is_about_none = any(isinstance(side, ast.Constant) for side in (left, right))
                if not is_about_none and answers.intersection(named):
                    return True
    return False


def _root(node: ast.expr) -> str:
    """The name that an expression such as `a.b[0].c` starts with."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
