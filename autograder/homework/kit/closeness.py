"""Whether two values are close: for tests, for naming mistakes, and for the book's exercises.

It runs in the browser too, so it may import only the standard library and numpy.
"""

from numbers import Real
from typing import Any

import numpy as np

_REAL = (float, int, Real)  # the first two are much quicker to tell
_BUILT_IN = frozenset([float, int, list, dict, str, bool])


def is_number(value: Any) -> bool:
    """Whether this is one finite number, of any numeric type."""
    try:
        value = _unwrapped(value)
        is_single = not isinstance(value, (str, bytes, bool, np.bool_)) and np.ndim(value) == 0
        return is_single and bool(np.isfinite(float(value)))
    except (TypeError, ValueError, OverflowError):
        return False


def close(value: Any, expected: Any, within: float = 1e-9) -> bool:
    """Whether numbers, or sequences of one shape, differ by `within` or a billionth at most.

    A column of shape (n, 1) stands for its n numbers, as it does in `assert_agrees`.
    """
    try:
        value = _unwrapped(value) if np.ndim(expected) == 0 else value
        if np.ndim(expected) == 1 and np.shape(value) == (len(expected), 1):
            value = np.ravel(value)
        if np.shape(value) != np.shape(expected) or np.asarray(value).dtype.kind in "SUc":
            return False
        got, wanted = np.asarray(value, dtype=float), np.asarray(expected, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return False
    with np.errstate(all="ignore"):
        near = np.isfinite(wanted) & _within_tolerance(got, wanted, within, 1e-9)
        return bool(np.all(near | (got == wanted)))


def values_agree(
    value: Any, expected: Any, within: float, relative: float, *, ignore_case: bool = False
) -> bool:
    """Like `close`, for any result: nested collections, text, NaN, infinity or an exception."""
    value, expected = as_built_in(value), as_built_in(expected)
    if isinstance(value, _REAL) and isinstance(expected, _REAL):
        if value == expected or (value != value and expected != expected):
            return True
        try:
            got, wanted = float(value), float(expected)
        except OverflowError:
            return False
        return abs(wanted) < np.inf and _within_tolerance(got, wanted, within, relative)
    if isinstance(value, dict) and isinstance(expected, dict):
        if value.keys() != expected.keys():
            return False
        value, expected = [value[key] for key in expected], list(expected.values())
    if isinstance(value, list) and isinstance(expected, list):
        return len(value) == len(expected) and all(
            values_agree(item, other, within, relative, ignore_case=ignore_case)
            for item, other in zip(value, expected, strict=True)
        )
    if isinstance(expected, Exception):
        return isinstance(value, type(expected))
    if ignore_case and isinstance(value, str) and isinstance(expected, str):
        return value.strip().casefold() == expected.strip().casefold()
    if isinstance(expected, (set, frozenset, bytes)):  # a subclass of these will do
        return isinstance(value, type(expected)) and bool(value == expected)
    return type(value) is type(expected) and bool(value == expected)


def as_built_in(value: Any) -> Any:
    """Any kind of array, table or sequence as a list, and numpy's scalars as Python's."""
    if type(value) in _BUILT_IN:
        return value
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if _is_table(value) or _is_column(value):
        return np.asarray(value).tolist()
    if value.__class__.__module__.startswith("scipy.sparse") and hasattr(value, "toarray"):
        return as_built_in(value.toarray())
    return list(value) if isinstance(value, (tuple, range)) else value


def _is_table(value: Any) -> bool:
    return value.__class__.__name__ in ("Series", "DataFrame")


def _is_column(value: Any) -> bool:
    """Such as an Index or a Categorical."""
    return value.__class__.__module__.startswith("pandas") and len(getattr(value, "shape", ())) == 1


def _unwrapped(value: Any) -> Any:
    """An array of one element, as `lstsq` gives, stands for that element."""
    return value.item() if isinstance(value, np.ndarray) and value.size == 1 else value


def _within_tolerance(got: Any, wanted: Any, within: float, relative: float) -> Any:
    return abs(got - wanted) <= within + relative * abs(wanted)
