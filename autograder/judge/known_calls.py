"""What a master's own functions give on its own inputs, worked out once for all submissions.

Each wrong answer is compared with the same slips, known mistakes and near copies of the solution.
Nothing is kept of a function that can reach a student's function or object.
"""

import dis
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from autograder.judge.pickled_cases import UNPICKLABLE, PickledCases

_MAX_CALLS = 10_000
_MAX_BYTES = 10_000  # of one call's arguments, or of one array that a function uses
_LOADS = ("LOAD_GLOBAL", "LOAD_NAME")
_FIXED = (ModuleType, type, BuiltinFunctionType, np.ufunc, type(np.mean))


class _MayChange(Exception):
    pass


class KnownCalls:
    def __init__(self, call_each: Callable[[Any, Any], list[Any]], solution: object) -> None:
        """`solution` is the kit's `SOLUTION`, whose functions are the same for every student."""
        self.call_each, self.solution = call_each, solution
        self._pickled = PickledCases()
        self._outcome: Callable[[object, bytes], list[Any]] = lru_cache(_MAX_CALLS)(lambda *_: [])

    def __call__(self, function: Any, cases: Any) -> list[Any]:
        """As the kit's `_call_each`."""
        try:
            key = self._key(function, set())
            packed = [self._pickled([case]) for case in cases]
        except (_MayChange, ValueError, *UNPICKLABLE):
            return self.call_each(function, cases)
        if any(len(each) > _MAX_BYTES for each in packed):
            return self.call_each(function, cases)
        outcomes = [self._outcome(key, each) for each in packed]
        for outcome, case in zip(outcomes, cases, strict=True):
            if not outcome:
                outcome += self.call_each(function, [case])
        return [outcome[0] for outcome in outcomes]

    def _key(self, value: Any, entered: set[int]) -> object:
        """Equal for functions with the same code that use the same values.

        Identity would not do, since a test cell defines its functions anew for each submission.
        """
        kind = type(value)
        if kind in (int, float, bool, str, type(None)):
            return repr(value)
        if kind is tuple:
            return tuple(self._key(item, entered) for item in value)
        if kind is np.ndarray and value.dtype != object and value.nbytes < _MAX_BYTES:
            return value.dtype, value.shape, value.tobytes()
        if value is self.solution:
            return id(value)
        if kind is FunctionType and value.__code__.co_filename.startswith("<"):  # a cell's
            if id(value) in entered:
                return value.__code__
            return value.__code__, self._key(_used_by(value), entered | {id(value)})
        if kind is FunctionType or (issubclass(kind, _FIXED) and _is_imported(value)):
            return value
        raise _MayChange


def _is_imported(value: Any) -> bool:
    return isinstance(value, ModuleType | np.ufunc) or value.__module__ in sys.modules


def _used_by(function: FunctionType) -> tuple[Any, ...]:
    names, code = function.__globals__, function.__code__
    # Reading the bytecode is slow. It tells a student's `mae` from the `mae` of `SOLUTION.mae`.
    used = [
        (name, names[name])
        for name in _names_in(code)
        if name in names and (isinstance(names[name], ModuleType) or name in _global_names(code))
    ]
    shared = [cell.cell_contents for cell in function.__closure__ or ()]
    return *used, *shared, function.__defaults__, *(function.__kwdefaults__ or {}).items()


def _inner(code: CodeType) -> list[CodeType]:
    return [each for each in code.co_consts if isinstance(each, CodeType)]


@cache
def _names_in(code: CodeType) -> list[str]:
    return sorted(set(code.co_names).union(*map(_names_in, _inner(code))))


@cache
def _global_names(code: CodeType) -> set[str]:
    loads = (each for each in dis.get_instructions(code) if each.opname in _LOADS)
    return {each.argval for each in loads}.union(*map(_global_names, _inner(code)))
