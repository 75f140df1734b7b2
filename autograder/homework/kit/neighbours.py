"""Functions that differ from the solution in one sign, comparison, count or step."""

import ast
import builtins
import contextlib
import copy
import re
from collections.abc import Iterator
from typing import Any

_SIGNS: dict[Any, Any] = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Div: ast.FloorDiv}
_LIMITS: dict[Any, Any] = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_QUANTILES = ("np.quantile", "np.percentile")
_CONFUSED = {"np.mean": "np.sum", "np.argmin": "np.argmax", "np.argmax": "np.argmin"}


def _with(node: Any, **fields: Any) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _small_changes(node: Any) -> Iterator[Any]:
    if isinstance(node, ast.BinOp) and type(node.op) in _SIGNS:
        yield _with(node, op=_SIGNS[type(node.op)]())
    if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Sub, ast.Div)):
        yield _with(node, left=node.right, right=node.left)
    if isinstance(node, ast.Compare):
        for at, limit in enumerate(node.ops):
            if type(limit) in _LIMITS:
                yield _with(node, ops=[*node.ops[:at], _LIMITS[type(limit)](), *node.ops[at + 1 :]])
    fields = ("lower", "upper") if isinstance(node, ast.Slice) else ()
    if isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Pow):
        fields = ("left", "right")
    for field in (field for field in fields if getattr(node, field)):
        for step in (ast.Add(), ast.Sub()):
            yield _with(node, **{field: ast.BinOp(getattr(node, field), step, ast.Constant(1))})


def _steps_left_out(node: Any) -> Iterator[Any]:
    """A sort, power, division, reversal or term left out, or a candidate wrongly looked up."""
    if isinstance(node, ast.Call) and node.args:
        called = ast.unparse(node.func)
        if called in ("sorted", "np.sort"):
            yield _calling("np.array" if "." in called else "list", node.args[0])
        if called == "np.sqrt":
            yield node.args[0]
        if called in _CONFUSED:
            yield _with(node, func=ast.Name(_CONFUSED[called]))
        for kept in ("1:", ":-1") if called in ("np.mean", "np.sum") and not node.keywords else ():
            terms = ast.unparse(node.args[0])
            count = f"np.size({terms})" if called == "np.mean" else "1"
            yield ast.parse(f"np.sum(np.ravel({terms})[{kept}]) / {count}", mode="eval").body
        if called == "np.argsort":
            yield _calling("np.arange", _calling("len", node.args[0]))
    is_power = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow)
    if is_power and isinstance(node.right, ast.Constant):
        yield node.left
    if isinstance(node, ast.Subscript):
        if ast.unparse(node.slice) == "::-1":
            yield node.value
        for part in ast.walk(node.slice):
            if isinstance(part, ast.Call) and ast.unparse(part.func) in ("np.argmin", "np.argmax"):
                yield part
                yield _calling(ast.unparse(part.func).replace("arg", ""), part.args[0])


def _slips_of_typing(node: Any) -> Iterator[Any]:
    """A misplaced bracket, as in `x ** 1/2` for a root, or two arguments in the other order."""
    called = ast.unparse(node.func) if isinstance(node, ast.Call) and node.args else ""
    if called == "np.sqrt":
        yield ast.BinOp(node.args[0], ast.Div(), ast.Constant(2))
    if isinstance(getattr(node, "op", None), ast.Pow) and ast.unparse(node.right) == "0.5":
        yield ast.BinOp(node.left, ast.Div(), ast.Constant(2))
    if called == "np.sum" and isinstance(getattr(node.args[0], "op", None), ast.Pow):
        yield _with(node.args[0], left=_with(node, args=[node.args[0].left]))
    is_product = isinstance(node, ast.BinOp) and isinstance(node.op, ast.MatMult)
    if is_product and ast.dump(node.left) == ast.dump(node.right):
        yield ast.BinOp(_calling("np.sum", node.left), ast.Pow(), ast.Constant(2))
    if called.isidentifier() and not hasattr(builtins, called) and node.args[1:]:
        yield _with(node, args=[*node.args[1::-1], *node.args[2:]])


def _slips_in_formulas(node: Any) -> Iterator[Any]:
    """A ratio upside down, the other axis, or an index or one of several terms left out."""
    kind = type(getattr(node, "op", None))
    left: Any = getattr(node, "left", None)
    inner = type(getattr(left, "op", None))
    if kind is ast.Div and inner is ast.Mult:
        yield _with(node, left=_with(left, right=node.right), right=left.right)
    if {kind, inner} <= {ast.Add, ast.Sub}:
        yield left
        yield _with(node, left=left.left)
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Name):
        yield node.value
    if isinstance(node, ast.keyword) and node.arg == "axis" and ast.unparse(node.value) in "01":
        yield _with(node, value=ast.Constant(1 - ast.literal_eval(node.value)))


def _other_methods(node: Any) -> Iterator[Any]:
    """A quantile by another rule than the default one."""
    is_quantile = isinstance(node, ast.Call) and ast.unparse(node.func) in _QUANTILES
    if is_quantile and all(keyword.arg != "method" for keyword in node.keywords):
        for method in ("lower", "higher", "nearest", "midpoint", "inverted_cdf"):
            yield _with(
                node, keywords=[*node.keywords, ast.keyword("method", ast.Constant(method))]
            )


def _calling(name: str, argument: Any) -> Any:
    return ast.Call(ast.Name(name), [argument], [])


def _one_step(node: Any) -> list[Any]:
    kinds = _small_changes, _steps_left_out, _slips_of_typing, _slips_in_formulas, _other_methods
    return [changed for kind in kinds for changed in kind(node)]


def _changed_code(code: str, changes: Any) -> Iterator[tuple[str, str]]:
    """What was changed, and the code with that change, for each that `changes(node)` gives."""
    tree = ast.parse(code)
    for node in [*ast.walk(tree)]:
        kind, fields = node.__class__, vars(node)
        for changed in [*changes(node)]:
            before = ast.unparse(node)
            node.__class__, node.__dict__ = changed.__class__, vars(changed)
            yield f"{before} → {ast.unparse(node)}", ast.unparse(tree)
            node.__class__, node.__dict__ = kind, fields


def _without_brackets(code: str) -> Iterator[str]:
    """The code with one pair of brackets around a sum or a difference left out."""
    for found in re.finditer(r"(?<=[-*/] )\(([^(),]* [-+] [^(),]*)\)", code):
        yield code[: found.start()] + found[1] + code[found.end() :]


def _neighbours(solution: Any) -> list[Any]:
    if "neighbours" not in solution.__dict__:
        name, found = solution.__name__, []
        added = solution.__globals__.get("_added", ())
        code = next((code for code in added if f"def {name}(" in code), "")
        # A changed loop might never end.
        code = "" if "while " in code else code
        changes = [changed for _, changed in _changed_code(code, _one_step)]
        for changed in [*changes, *_without_brackets(code)]:
            with contextlib.suppress(Exception):
                names = {**solution.__globals__}
                exec(changed, names)
                found.append(names[name])
        solution.neighbours = found
    return solution.neighbours
