"""Calling a function on many inputs at once, and writing down calls and their results."""

import ast
import builtins
import contextlib
import copy
import io
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from autograder.homework.kit.source_text import _as_code
from autograder.homework.kit.tables import _as_shown

_NOT_DATA = "another kind of object"


def function_from(code: str) -> dict[str, str]:
    """An argument that is a function, such as "np.abs", in a form that can be shown and sent."""
    return {"<function>": code}


def _arguments(case: Any) -> list[Any]:
    """Fresh ones, since a function may change what it is given."""
    return [
        eval(part["<function>"], {"np": np})
        if isinstance(part, dict) and "<function>" in part
        else _copied(part)
        for part in case
    ]


def _copied(part: Any) -> Any:
    if isinstance(part, (int, float, str)):
        return part
    is_flat = isinstance(part, list) and part and isinstance(part[0], (int, float))
    return part.copy() if is_flat or isinstance(part, np.ndarray) else copy.deepcopy(part)


def _call_each(function: Callable[..., Any], cases: Any) -> list[tuple[Any, str, str]]:
    """For each case: the result, the kind of error if any, and its message or what was printed."""
    found = []
    printed = io.StringIO()
    silence = contextlib.redirect_stdout(printed), contextlib.redirect_stderr(io.StringIO())
    with silence[0], silence[1], warnings.catch_warnings():
        raising = [each for each in warnings.filters if each[0] == "error" and not each[3]]
        warnings.simplefilter("ignore")
        for case in cases:
            printed.seek(printed.truncate(0))
            try:
                value = _call(function, case, raising)
                value = [*value] if isinstance(value, Iterator) else value
                if isinstance(value, Exception):  # or it would pass for one that was raised
                    value = f"{value.__class__.__name__}, returned and not raised"
                found.append((value, "", printed.getvalue()[-200:] if value is None else ""))
            except MemoryError:
                raise
            except Exception as error:
                _note_error(error)
                kinds = (k.__name__ for k in error.__class__.__mro__ if k.__module__ == "builtins")
                found.append((None, " ".join(kinds), f"{error}"[:200]))
    return found


def _call(function: Callable[..., Any], case: Any, raising: list[Any]) -> Any:
    """A notebook may turn warnings into errors. One that it does not catch is only a warning."""
    if raising:
        with contextlib.suppress(Warning), warnings.catch_warnings():
            for _, message, category, _, _ in raising:
                warnings.filterwarnings("error", getattr(message, "pattern", ""), category)
            return function(*_arguments(case))
    return function(*_arguments(case))


def _note_error(error: Exception) -> None:
    """The grader puts its own in place of this, to learn of errors that are not the student's."""


def _as_result(value: Any, kind: str, text: str) -> Any:
    """What a call gave, with an error as an exception of its built-in class."""
    if not kind:
        return value
    named = (getattr(builtins, name, None) for name in kind.split()[:20])
    errors = [each for each in named if isinstance(each, type) and issubclass(each, Exception)]
    made: Any = errors[0] if errors else RuntimeError
    if not all(issubclass(made, other) for other in errors):  # it has several base classes
        with contextlib.suppress(TypeError):
            made = type(made.__name__, (*errors,), {})
    result = made.__new__(made)
    result.args = (text,)
    return result


def _call_text(name: str, case: Any) -> str:
    parts = (p.get("<function>") if isinstance(p, dict) else None for p in case)
    shown = (code or _as_code(part) for code, part in zip(parts, case, strict=False))
    return f"{name}({', '.join(shown)})"


def _as_typed(example: str, *results: str) -> tuple[str, ...]:
    """The call to show for an example, and its results in words: a plot's are what it draws."""
    for node in ast.walk(ast.parse(example)) if "drawn" in example else ():
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "drawn":
            call = ast.unparse(ast.Call(node.args[0], node.args[1:], []))
            what = "heights" if "[:, 1]" in example else "points"  # the column of y values
            told = (r if r.startswith("raises") else f"draws the {what} {r}" for r in results)
            return call, *told
    return example, *results


def _in_words(value: Any, digits: int = 7, depth: int = 0) -> str:
    """A result, short enough to read."""
    value = _as_shown(value)
    if isinstance(value, Exception):
        said = f"{value.args[0]}" if value.args else ""
        return f"raises {value.__class__.__name__}" + (f": {said[:200]}" if said else "")
    if value is None or isinstance(value, (bool, str)):
        return repr(value)[:80]
    if isinstance(value, (dict, list)) and depth < 3:
        items = [*value][:12]
        parts = [_in_words(item, digits, depth + 1) for item in items]
        if isinstance(value, dict):
            parts = [f"({part[1:-1]})" if part.startswith("[") else part for part in parts]
            values = (_in_words(value[key], digits, depth + 1) for key in items)
            parts = [f"{key}: {shown}" for key, shown in zip(parts, values, strict=False)]
        inside = ", ".join(parts + ["…"] * (len(value) > 12))
        return f"{{{inside}}}" if isinstance(value, dict) else f"[{inside}]"
    if value.__class__.__module__.startswith(("pandas", "datetime")):
        return f"{value}".removesuffix(" 00:00:00")[:80]
    try:
        return f"{float(value) + 0:.{digits}g}"
    except (TypeError, ValueError, OverflowError):
        return _NOT_DATA
