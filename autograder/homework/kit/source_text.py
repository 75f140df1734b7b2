"""Values written as the Python that makes them, for quick checks and failing examples."""

from typing import Any

import numpy as np

from autograder.homework.kit.closeness import _is_table
from autograder.homework.kit.tables import _is_counted


def _as_code(value: Any) -> str:
    """It may use the names `np`, `pd` and `datetime`."""
    if isinstance(value, np.ndarray):
        plain = value.dtype in (float, int, bool) or value.dtype.kind == "U"
        dtype = f"np.{value.dtype}" if value.dtype.kind in "iufc" else repr(f"{value.dtype}")
        items = value.astype(str) if value.dtype.kind == "M" else value
        return f"np.array({_as_code(items.tolist())}{f', dtype={dtype}' * (not plain)})"
    if isinstance(value, np.generic):
        return _as_code(value.item())
    if isinstance(value, Exception):
        return f"{value.__class__.__name__}()"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_as_code(k)}: {_as_code(v)}" for k, v in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        inside = ", ".join(_as_code(item) for item in value)
        return f"[{inside}]" if isinstance(value, list) else f"({inside}{',' * (len(value) == 1)})"
    if isinstance(value, float) and not np.isfinite(value):
        return repr(value).replace("nan", "np.nan").replace("inf", "np.inf")
    if _is_table(value):
        return _table_code(value)
    if value.__class__.__module__.startswith("pandas"):  # a date, a period, an interval or a gap
        return f"pd.{value!r}".replace("<NA>", "NA").replace(" 00:00:00'", "'")
    return repr(value)


def _from_code(text: str) -> Any:
    # pandas is slow to load, and an explanation may only mention it, as in `pd.cut`.
    pandas = __import__("pandas") if "pd." in text.replace("`pd.", "") else None
    return eval(text, {"np": np, "pd": pandas, "datetime": __import__("datetime")})


def _table_code(table: Any) -> str:
    index = "" if _is_counted(table) else f", index={_index_code(table.index)}"
    if table.ndim == 1:
        name = "" if table.name is None else f", name={_as_code(table.name)}"
        return f"pd.Series({_column_code(table)}{index}{name})"
    columns = ", ".join(f"{_as_code(name)}: {_column_code(each)}" for name, each in table.items())
    return f"pd.DataFrame({{{columns}}}{index})"


def _index_code(index: Any) -> str:
    if index.nlevels > 1:
        levels = ", ".join(_column_code(index.get_level_values(at)) for at in range(index.nlevels))
        return f"pd.MultiIndex.from_arrays([{levels}], names={[*index.names]})"
    name = "" if index.name is None else f", name={_as_code(index.name)}"
    return f"pd.Index({_column_code(index)}{name})"


def _column_code(column: Any) -> str:
    dtype, values = f"{column.dtype}", column.tolist()
    if dtype == "category":
        categories, ordered = _as_code([*column.dtype.categories]), column.dtype.ordered
        return f"pd.Categorical({_as_code(values)}, {categories}{', ordered=True' * ordered})"
    if dtype in ("int64", "float64", "bool", "object", "str"):
        return _as_code(values)
    if dtype.startswith(("datetime", "period")):
        values = [f"{value}".removesuffix(" 00:00:00") for value in values]
    return f"pd.array({_as_code(values)}, dtype={dtype!r})"
