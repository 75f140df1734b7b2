"""Numbers and sums as plain text, which reads the same in a page, on a slide and on paper."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

NUMBER = re.compile(r"−?\d+(?:\.\d+)?")
DECIMAL = re.compile(r"\d+\.\d+(?:e-\d+)?|\d+e-\d+")
HYPHEN_AS_MINUS = re.compile(r"(?<!\w)-(?=\d)")


def shown(value: float) -> str:
    """In full if it ends within six significant figures, and otherwise to four.

    >>> shown(3.0), shown(0.1 + 0.2), shown(-2 / 3), shown(1234.25), shown(100000 / 3)
    ('3', '0.3', '−0.6667', '1234.25', '33333')
    """
    value = round(float(value), 10) + 0
    digits = 6 if float(f"{value:.6g}") == value else max(4, len(f"{abs(value):.0f}"))
    text = np.format_float_positional(value, digits, fractional=False, trim="-")
    return text.replace("-", "−")


def tidied(text: str) -> str:
    """With each number as `shown` writes it, so that generators need no format codes."""
    return HYPHEN_AS_MINUS.sub("−", DECIMAL.sub(lambda found: shown(float(found[0])), text))


def listed(values: Iterable[float]) -> str:
    *others, last = map(str, values)
    return f"{', '.join(others)} and {last}"


def added(values: Iterable[float]) -> str:
    return " + ".join(map(str, values)).replace("+ -", "− ")


def averaged(values: Sequence[float] | np.ndarray) -> str:
    """
    >>> averaged([4, -1, 3])
    '(4 − 1 + 3) / 3 = 2.0'
    """
    return f"({added(values)}) / {len(values)} = {np.mean(values)}"


def rooted(mse: float) -> str:
    """The last step of any question that asks for an RMSE."""
    return f"The RMSE is √{mse} = {mse**0.5}."
