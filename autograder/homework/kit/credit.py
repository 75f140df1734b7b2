"""What a failed test keeps of its points, and when a result counts as right."""

from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from autograder.homework.kit.closeness import _is_table, as_built_in, values_agree
from autograder.homework.kit.tables import _comparable

_SLIP, _HALF = 0.75, 0.5  # what a slip of form keeps, and what one wrong step keeps


class _Unmet(AssertionError):
    """Students read the reason, so it must hold no hidden input and no personal answer."""

    def __init__(self, reason: str, share: float = 0, trial: Any = None) -> None:
        super().__init__(reason)
        self.reason, self.share, self.trial = reason, share, trial
        self.ambiguous: list[Any] = []  # answers that do not show which mistake gave them


def require(condition: Any, reason: str, keeps: float = 0) -> None:
    """Like `assert`, but the student reads the reason, and `keeps` that share of the points."""
    if not condition:
        raise _Unmet(reason, keeps)


def require_all(*demands: tuple[Any, str, float]) -> None:
    """Like `require`, for several demands: all the reasons are given, and the shares multiply."""
    unmet = [(reason, keeps) for condition, reason, keeps in demands if not condition]
    share = float(np.prod([keeps for _, keeps in unmet]))
    require(not unmet, " ".join(reason for reason, _ in unmet), share)


def _same(value: Any, expected: Any, within: float = 1e-7) -> bool:
    """Equal to one part in a million. A sequence of one number may stand for that number."""
    if isinstance(value, float) and isinstance(expected, float) and abs(expected) < np.inf:
        value, expected = float(value), float(expected)  # numpy's are slow, one at a time
        return bool(abs(value - expected) <= within + 1e-6 * abs(expected))
    if type(value) is type(expected) and _is_identical(value, expected):
        return True
    if _is_table(expected):
        value, expected = _comparable(value, expected)
    elif _is_table(value) and isinstance(expected, dict):
        value = dict(value.items())
    value, expected = as_built_in(value), as_built_in(expected)
    if isinstance(value, list) and isinstance(expected, Real) and len(value) == 1:
        return _same(value[0], expected, within)
    if isinstance(value, dict) and isinstance(expected, dict) and value.keys() == expected.keys():
        return all(_same(value[key], expected[key], within) for key in expected)
    if isinstance(value, list) and isinstance(expected, list) and len(value) == len(expected):
        return all(_same(value[at], item, within) for at, item in enumerate(expected))
    return values_agree(value, expected, within, 1e-6, ignore_case=True)


def _is_identical(value: Any, expected: Any) -> bool:
    """A quick look that settles most right answers."""
    if isinstance(value, np.ndarray) and value.dtype == expected.dtype == float:
        return value.shape == expected.shape and value.tobytes() == expected.tobytes()
    return isinstance(value, (int, str)) and value == expected


def _holds(test: Callable[..., Any], *arguments: Any) -> bool:
    try:
        return bool(test(*arguments))
    except Exception:  # a result of the wrong kind
        return False
