"""What the text of a `while` loop says about when it can end."""

import ast
import builtins
import random
import re
from collections.abc import Iterator
from types import BuiltinFunctionType, FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np

HIDDEN_STATE = re.compile(r"rand|empty|load|file|datetime|^(id|input|open|eval|exec|globals)$")
_PURE_MODULES = ("builtins", "math", "numpy", "statistics")
_GENERATORS = (np.random.Generator, np.random.RandomState, random.Random)
_READS = re.compile(r"(arg)?(min|max)|argsort|mean|(cum)?sum|std|var|copy|astype|all|any|tolist")
_PAUSES = ast.Yield | ast.YieldFrom | ast.Await


class CannotTell(Exception):
    pass


def is_pure(value: object) -> bool:
    if isinstance(value, ModuleType):
        return value.__name__ in _PURE_MODULES
    is_function = isinstance(value, BuiltinFunctionType | FunctionType | type | type(np.mean))
    module = getattr(value, "__module__", None) if is_function else None
    return isinstance(value, np.ufunc) or module in _PURE_MODULES


def values_of(names: set[str], frame: FrameType) -> list[Any]:
    """Each in a list, which is empty for a name that is not defined."""
    scopes = frame.f_locals, frame.f_globals, vars(builtins)
    return [next(([s[name]] for s in scopes if name in s), []) for name in sorted(names)]


def deciding_names(loop: ast.While, frame: FrameType, may_catch: bool) -> set[str]:
    """All names in the loop, but for totals and counters that nothing else depends on."""
    if any(isinstance(node, _PAUSES | ast.Import | ast.ImportFrom) for node in ast.walk(loop)):
        raise CannotTell
    deciding: list[ast.AST] = []
    assignments = []
    for part in [loop] if may_catch else _parts(loop):  # any statement may end it, by raising
        if (written := _only_writes(part, frame)) is None:
            deciding.append(part)
        else:
            assignments.append((written, part))
    names = set().union(*map(_names, deciding))
    for _ in assignments:
        names.update(*[_names(part) for written, part in assignments if written & names])
    deciding += [part for written, part in assignments if written & names]
    nodes = (node for part in deciding for node in ast.walk(part))
    if any(HIDDEN_STATE.search(getattr(node, "attr", getattr(node, "id", ""))) for node in nodes):
        raise CannotTell
    return names


def _parts(node: ast.AST) -> Iterator[ast.AST]:
    """The conditions and the other statements in a loop."""
    if isinstance(node, ast.While | ast.If | ast.For):
        for child in ast.iter_child_nodes(node):
            yield from _parts(child)
    elif not isinstance(node, ast.Return | ast.Raise):
        yield node


def _only_writes(statement: ast.AST, frame: FrameType) -> set[str] | None:
    """The variables that a statement changes; None if it may do anything else."""
    inputs: list[Any]
    match statement:
        case ast.Assign([ast.Name(name)], value) | ast.AugAssign(ast.Name(name), _, value):
            written, inputs = {name}, [value]
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"), inputs)):
            is_module = isinstance(_value_of(name, frame), ModuleType)
            written = set() if is_module else {name}
        case ast.Expr(ast.Call(ast.Name("print"), inputs)):
            written = set()
        case _:
            return None
    for node in (node for each in inputs for node in ast.walk(each)):
        if isinstance(node, ast.NamedExpr) or getattr(node, "arg", "") == "out":
            return None
        if isinstance(node, ast.Call) and not _changes_no_data(node.func, frame):
            return None
    return written


def _changes_no_data(function: ast.expr, frame: FrameType) -> bool:
    method = getattr(function, "attr", "")
    if _READS.fullmatch(method):  # as of an array, if every name in front of it is plain
        kinds = (type(_value_of(name, frame)) for name in _names(function))
        return all(kind.__module__.partition(".")[0] in _PURE_MODULES for kind in kinds)
    owner = _value_of(ast.unparse(function).partition(".")[0], frame)
    is_random = owner is random or isinstance(owner, _GENERATORS)
    return method != "shuffle" and (is_random or is_pure(owner))


def _value_of(name: str, frame: FrameType) -> Any:
    return next(iter(values_of({name}, frame)[0]), None)


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def counts_the_wrong_way(loop: ast.While, frame: FrameType) -> bool:
    """Whether the only way out is a counter that has passed its limit, or moves away from it."""
    inside = [node for statement in loop.body for node in ast.walk(statement)]
    if any(isinstance(node, ast.Break | ast.Return | ast.Raise | _PAUSES) for node in inside):
        return False
    match loop.test:
        case ast.Compare(ast.Name(name) as counter, [comparison], [limit]):
            pass
        case _:
            return False
    stored = [n.id for n in inside if isinstance(n, ast.Name) and type(n.ctx) is not ast.Load]
    moves = [n for n in inside if isinstance(n, ast.AugAssign) and _names(n.target) == {name}]
    if len(moves) != 1 or stored.count(name) != 1 or not isinstance(moves[0].op, ast.Add | ast.Sub):
        return False
    if (_names(limit) | _names(moves[0].value)).intersection(stored):
        return False
    at, end, step = (_number(part, frame) for part in (counter, limit, moves[0].value))
    step = step if isinstance(moves[0].op, ast.Add) else -step
    is_rising = step > 0 and at > end and isinstance(comparison, ast.Gt | ast.GtE | ast.NotEq)
    is_falling = step < 0 and at < end and isinstance(comparison, ast.Lt | ast.LtE | ast.NotEq)
    return is_rising or is_falling


def _number(node: ast.expr, frame: FrameType) -> float:
    """NaN unless it is a literal, or a local variable, which no other function can change."""
    value: object = None
    match node:
        case ast.Constant(value):
            pass
        case ast.Name(name) if name in {*frame.f_code.co_varnames} - {*frame.f_code.co_cellvars}:
            value = frame.f_locals.get(name)
    return value if type(value) is int or isinstance(value, float) else np.nan
