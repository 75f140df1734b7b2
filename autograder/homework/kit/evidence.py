"""Whether typed numbers are distinctive enough to show how they were reached."""

from typing import Any

import numpy as np

_DISTINCTIVE = 100  # the least rarity: about that of a number with three free digits
_DENOMINATORS = np.arange(1, _DISTINCTIVE)


def _last_place(number: float) -> float:
    """The unit of the last decimal that was given."""
    places = next((k for k in range(6) if abs(round(number, k) - number) < 1e-9), 6)
    return 10.0**-places


def _reach(number: float) -> float:
    """How far from a typed number the value behind it may lie."""
    unit = _last_place(number)
    return (0.001 if unit > 0.05 else 0.51 * unit) + 1e-6 * abs(number)


def _shared_unit(number: float, right: float) -> float:
    """1 / n, if both are whole numbers divided by n, as two means of n whole numbers are; or 0."""
    n = np.arange(1.0, min(400, 0.025 / _reach(number)))  # a finer unit fits any number
    fits = np.abs(np.rint(number * n) / n - number) <= _reach(number)
    fits &= np.abs(np.rint(right * n) - right * n) < 1e-6
    return float(1 / n[fits].min(initial=np.inf))


def _rarity(size: float) -> float:
    """The product pq of the simplest fraction p / q that is typed so. Many slips give a small one.

    A whole number counts for less, as it is often a count or a position, and its last zeros for
    nothing.
    """
    if abs(size - round(size)) < 1e-9:
        return max(int(f"{round(size)}".rstrip("0") or 0) / 10, 1)
    numerators = np.rint(size * _DENOMINATORS)
    fits = np.abs(numerators / _DENOMINATORS - size) <= _reach(size)
    return max((numerators * _DENOMINATORS)[fits].min(initial=_DISTINCTIVE), 1)


def _is_distinctive(numbers: Any, at_hand: Any = ()) -> bool:
    """Whether another wrong working would seldom give these same wrong numbers.

    Those `at_hand`, the student's data and plain steps, are no evidence: they can just be copied.
    """
    sizes = {abs(float(number)) for number in numbers if np.isfinite(number)}
    plain, rarity = np.abs(at_hand), 1.0
    for size in sizes:  # steps are shown to five digits
        if not (np.abs(plain - size) <= _reach(size) + 5e-5 * size).any():
            rarity *= float(_rarity(size))
    return rarity >= _DISTINCTIVE
