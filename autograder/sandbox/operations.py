"""The special methods that a worker runs for its judge, by name."""

import copy
import operator
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

import numpy as np

from autograder.sandbox.codec import MAX_ITEMS

Operations = dict[str, Callable[..., Any]]


def _listed(items: Iterable[Any]) -> list[Any]:
    return list(islice(items, MAX_ITEMS + 1))  # one too many is refused when it is sent


def _swapped(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda owner, other: function(other, owner)


def _operators(names: str) -> Operations:
    return {f"__{name}__": getattr(operator, f"__{name}__") for name in names.split()}


# These fetch or store something, so they may take a value of the test's.
ON_ONE: Operations = {
    **_operators("getitem setitem delitem index neg pos abs invert"),
    "__len__": len,
    "__next__": next,
    "__bool__": bool,
    "__float__": float,
    "__int__": int,
    "__array__": np.asarray,
    "__iter__": _listed,
    "__reversed__": lambda owner: _listed(reversed(owner)),
}
_ARITHMETIC = _operators("add sub mul matmul truediv floordiv mod pow and or xor")
# These could answer as they pleased about an expected value, so both operands must be the worker's.
ON_TWO: Operations = {
    **_operators("eq ne lt le gt ge contains"),
    **_ARITHMETIC,
    **{f"__r{name[2:]}": _swapped(function) for name, function in _ARITHMETIC.items()},
    "__instancecheck__": _swapped(isinstance),
    "__subclasscheck__": _swapped(issubclass),
}
ADDING_IN_PLACE = _operators("iadd imul ior")
_ALL: Operations = {
    **ON_ONE,
    **ON_TWO,
    **ADDING_IN_PLACE,
    "__str__": str,
    "__repr__": repr,
    "__setattr__": setattr,
    "__delattr__": delattr,
    "__copy__": copy.copy,
    "__deepcopy__": copy.deepcopy,
}


def run_special_method(owner: Any, name: str, *args: Any) -> Any:
    return _ALL[name](owner, *args)
