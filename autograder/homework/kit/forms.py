"""Diagnoses of form: how a wrong result follows from the right one, whatever the question."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from autograder.homework.kit.closeness import _is_table, as_built_in, values_agree
from autograder.homework.kit.credit import _HALF, _SLIP, _holds, _same
from autograder.homework.kit.tables import _rows_of


def _each_number(change: Callable[[float], Any], value: Any) -> Any:
    value = as_built_in(value)
    if isinstance(value, dict):
        return {key: _each_number(change, item) for key, item in value.items()}
    if isinstance(value, list):
        return [_each_number(change, item) for item in value]
    return change(value) if isinstance(value, (int, float)) and value is not True else value


def _forms() -> Iterator[tuple[str, float, Callable[[Any, int], Any]]]:
    """What can be seen of a wrong result, what it keeps, and how it follows from the right one."""

    def each(change: Callable[..., Any]) -> Callable[[Any, int], Any]:
        return lambda right, n: _each_number(lambda x: change(x, n), right)

    for places in range(1, 7):
        words = f"is rounded to {places} decimal{'s' * (places > 1)}"
        yield words, _SLIP, each(lambda x, n, places=places: round(x, places))
    yield "is rounded to a whole number", _HALF, each(lambda x, n: round(x))
    yield "has lost its decimals", _HALF, each(lambda x, n: int(x))
    yield "has been rounded down", _HALF, each(lambda x, n: x // 1)
    yield (
        "is 100 times too large, like a percentage for a fraction",
        _SLIP,
        each(lambda x, n: 100 * x),
    )
    yield (
        "is 100 times too small, like a fraction for a percentage",
        _SLIP,
        each(lambda x, n: x / 100),
    )
    yield "has the wrong sign", _SLIP, each(lambda x, n: -x)
    yield "is in the reverse order", _SLIP, lambda right, n: as_built_in(right)[::-1]
    yield (
        "has the wrong sign: negating it and reading it backwards gives the right one",
        _SLIP,
        lambda right, n: _each_number(lambda x: -x, right)[::-1],
    )
    yield "lacks its last value", _SLIP, lambda right, n: as_built_in(right)[:-1]
    yield "lacks its first value", _SLIP, lambda right, n: as_built_in(right)[1:]
    yield "is a sequence, where a dict belongs", _SLIP, lambda right, n: [*right.values()]
    yield "is the total of the values that are asked for", _HALF, lambda right, n: np.sum([*right])
    yield "is the running total of the right values", _HALF, lambda right, n: np.cumsum([*right])
    yield "has lost its sign", _HALF, each(lambda x, n: abs(x))
    yield "is the square of the right one", _HALF, each(lambda x, n: x * x)
    yield "is the square root of the right one", _HALF, each(lambda x, n: x**0.5)
    yield "is 1 minus the right one", _HALF, each(lambda x, n: 1 - x)
    yield "is twice the right one", _HALF, each(lambda x, n: 2 * x)
    yield "is half the right one", _HALF, each(lambda x, n: x / 2)
    yield "is n times the right one, for n values", _HALF, each(lambda x, n: x * n)
    yield "is the right one divided by n, for n values", _HALF, each(lambda x, n: x / n)
    yield "is √n times the right one, for n values", _HALF, each(lambda x, n: x * n**0.5)
    yield "is the right one divided by √n, for n values", _HALF, each(lambda x, n: x / n**0.5)
    yield "is n / (n - 1) times the right one", _HALF, each(lambda x, n: x * n / (n - 1))
    yield (
        "is √(n / (n - 1)) times the right one",
        _HALF,
        each(lambda x, n: x * (n / (n - 1)) ** 0.5),
    )


def _form_of(results: Any, rights: Any, sizes: Any, within: float = 1e-7) -> tuple[str, float]:
    """The one way, if there is one, in which every result differs from the right one."""
    rows = [row for row in zip(results, rights, sizes, strict=False) if row[2] != 1]
    wrong = [row for row in rows if not _same(row[0], row[1], within)]
    if not wrong:
        return "", 0
    for words, is_so in [
        ("has the right rows, in another order", _has_rows_of),
        ("has the right values, but not their labels", _has_unlabelled_values_of),
    ]:
        if all(_is_table(right) and _holds(is_so, got, right) for got, right, _ in wrong):
            return words, _HALF
    for words, share, change in _forms():

        def fits(got: Any, right: Any, n: int, change: Any = change) -> bool:
            return _same(got, change(right, n), within)

        if all(_holds(fits, *row) for row in wrong[:1] + rows):
            return words, share
    for words, undo in [
        ("is text, where a number belongs", lambda got: _numbers_in(got + "")),
        ("has one value too many, at the start", lambda got: got[1:]),
        ("has one value too many, at the end", lambda got: got[:-1]),
        ("has the right values, with NaNs besides", lambda got: [x for x in got if x == x]),
    ]:

        def mends(got: Any, right: Any, n: int, undo: Any = undo) -> bool:
            return _same(undo(as_built_in(got)), right, max(within, 0.005 * isinstance(got, str)))

        if all(_holds(mends, *row) for row in rows):
            return words, _SLIP
    if all(_holds(_has_values_of, got, right) for got, right, _ in rows):
        return "is a dict, where a sequence belongs", _SLIP
    return "", 0


def _shape_fault(wrong: Any) -> str:
    """What is plain to see in each wrong result and its right one. It earns nothing by itself."""
    pairs = [(as_built_in(got), as_built_in(right)) for got, right in wrong]
    if len(pairs) < 3 or not all(isinstance(each, list) for pair in pairs for each in pair):
        return ""
    if sum(len(got) != len(right) for got, right in pairs) >= 0.75 * len(pairs):
        return "Your result often has the wrong number of values."
    if _holds(lambda: all(_same(sorted(got), sorted(right)) for got, right in pairs)):
        return "Where your result is wrong, it has the right values in another order."
    return ""


def _has_rows_of(got: Any, right: Any) -> bool:
    columns = getattr(right, "columns", ())
    return got.shape == right.shape and _same(_rows_of(got, columns), _rows_of(right, columns))


def _has_unlabelled_values_of(got: Any, right: Any) -> bool:
    return _same(as_built_in(got), as_built_in(right))


def _has_values_of(got: Any, right: Any) -> bool:
    """Whether a dict has a sequence's values in order, or those that repeated keys leave."""
    values, right = [*got.values()], as_built_in(right)
    rest = iter(right)
    is_in_order = all(any(_same(value, other) for other in rest) for value in values)
    is_complete = all(any(_same(value, other) for value in values) for other in right)
    return isinstance(right, list) and is_in_order and is_complete


def _is_near(value: Any, expected: Any, within: float = 1e-7, relative: float = 0.01) -> bool:
    """Whether these are finite numbers, in any collection, that differ only a little."""
    if (
        value is None
        or isinstance(value, Exception)
        or _holds(lambda: not np.isfinite(value).all())
    ):
        return False
    return _holds(values_agree, value, expected, within, relative)


def _numbers_in(text: str) -> list[float]:
    return [float(part) for part in re.findall(r"(?<![\w.])-?\d+\.?\d*(?:e[-+]?\d+)?", text)]
