"""Series and DataFrames as plain values, to compare or show. pandas itself is not imported."""

from typing import Any

import numpy as np

from autograder.homework.kit.closeness import _is_table, as_built_in


def _has_labels(table: Any) -> bool:
    """Whole numbers with no name are only the places that the rows once had."""
    return table.index.name is not None or table.index.dtype.kind not in "iu"


def _is_counted(table: Any) -> bool:
    """Whether the index is the default one."""
    return not _has_labels(table) and [*table.index] == [*range(len(table))]


def _values_in(table: Any) -> Any:
    """A list, or a dict of the columns' lists. Every kind of missing value becomes NaN."""
    if table.ndim == 2:
        return {name: _values_in(column) for name, column in table.items()}
    return [np.nan if f"{x!r}" in ("None", "<NA>", "NaT") else x for x in table.tolist()]


def _with_labels(table: Any) -> Any:
    """As `_values_in`, but each list is a dict from the labels, if they tell the rows apart."""
    if table.ndim == 2:
        return {name: _with_labels(column) for name, column in table.items()}
    if _has_labels(table) and table.index.is_unique:
        return dict(zip(table.index, _values_in(table), strict=False))
    return _values_in(table)


def _as_shown(value: Any) -> Any:
    return _with_labels(value) if _is_table(value) else as_built_in(value)


def _rows_of(table: Any, columns: Any) -> list[Any]:
    """In a fixed order, with their labels."""
    values = [_values_in(table[name]) for name in columns] or [_values_in(table)]
    labels = [[*table.index]] * _has_labels(table)
    return sorted(zip(*labels, *values, strict=False), key=lambda row: f"{row}")


def _comparable(value: Any, expected: Any) -> tuple[Any, Any]:
    """Plain values that are equal if `value` is right, where a table is `expected`.

    Labels count. Their order does not if the expected ones are sorted, as `groupby` leaves them.
    """
    if isinstance(value, dict) and expected.ndim == 1:
        value = expected.__class__(value)
    if not _is_table(value):
        is_bare = not _has_labels(expected) and not isinstance(value, dict)
        return value, np.asarray(expected) if is_bare else _with_labels(expected)
    index = expected.index
    if index.is_unique and index.is_monotonic_increasing and len(value) == len(index):
        value = value.loc[[*index]] if {*value.index} == {*index} else value
    if not _has_labels(expected) and (_is_counted(value) or _is_counted(expected)):
        return _values_in(value), _values_in(expected)
    return [_values_in(value.index), _values_in(value)], [_values_in(index), _values_in(expected)]
