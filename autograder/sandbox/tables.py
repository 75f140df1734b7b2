"""Tables, dtypes, dates and slices, as lists of plainer values. pandas loads only if needed."""

import datetime as dt
import re
import sys
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np

_MAX_ROWS = 32 * 2**20
_NULLABLE = re.compile(r"U?Int(8|16|32|64)|Float(32|64)|boolean|str|string")
_DTYPE = re.compile(r"[<>|][biufcmMOSU]\d{0,9}(\[\w{1,9}\])?")


def is_table(value: object) -> bool:
    pd = sys.modules.get("pandas")
    return pd is not None and isinstance(value, pd.Series | pd.DataFrame)


def take_apart(value: Any) -> list[Any] | None:
    """A tag and the parts that `build` needs; None for any other kind of value."""
    if (pd := sys.modules.get("pandas")) and (parts := _pandas_parts(pd, value)):
        return parts
    match value:
        case slice():
            return ["slice", value.start, value.stop, value.step]
        case dt.date():
            return ["datetime" if isinstance(value, dt.datetime) else "date", value.isoformat()]
        case dt.time() if value.tzinfo is None:
            return ["time", value.isoformat()]
        case np.dtype() if _DTYPE.fullmatch(value.str):
            return ["dtype", value.str]
        case dt.timedelta():
            return ["timedelta", value.days, value.seconds, value.microseconds]
    return None


def _pandas_parts(pd: Any, value: Any) -> list[Any] | None:
    match value:
        case pd.DataFrame():
            columns = (_values(column) for _, column in value.items())
            return ["frame", value.index, value.columns, *columns]
        case pd.Series():
            return ["series", value.index, value.name, _values(value)]
        case pd.RangeIndex():
            return ["range index", value.name, value.start, value.stop, value.step]
        case pd.MultiIndex():
            return ["levels", *map(value.get_level_values, range(value.nlevels))]
        case pd.Index():
            is_time = isinstance(value, pd.DatetimeIndex | pd.TimedeltaIndex)
            return ["index", value.name, _values(value), value.freqstr if is_time else None]
        case pd.Categorical():
            return ["categorical", value.codes, value.categories, bool(value.ordered)]
        case pd.arrays.DatetimeArray() if value.tz:
            return ["zoned", np.asarray(value.tz_convert(None)), _zone_name(value.tz)]
        case pd.arrays.PeriodArray():
            return ["periods", value.asi8, value.freqstr]
        case pd.arrays.IntervalArray():
            return ["intervals", value.left, value.right, value.closed]
        case pd.api.extensions.ExtensionArray() if _NULLABLE.fullmatch(value.dtype.name):
            return ["nullable", value.to_numpy(object, na_value=None), value.dtype.name]
        case pd.api.extensions.ExtensionArray():
            return ["same", np.asarray(value)]
        case pd.Timestamp() | pd.Timedelta() | pd.Period() | pd.Interval():
            return ["only", pd.Index([value])]
        case pd.api.extensions.ExtensionDtype() if _is_copied(pd, value):
            return ["dtype of", pd.array([], dtype=value)]
    return ["missing", value is pd.NA] if value is pd.NA or value is pd.NaT else None


def _is_copied(pd: Any, dtype: Any) -> bool:
    """Whether an empty column of this dtype arrives with the same one."""
    if isinstance(dtype, pd.CategoricalDtype):
        return dtype.categories is not None
    is_time = isinstance(dtype, pd.DatetimeTZDtype | pd.PeriodDtype)
    return is_time or bool(_NULLABLE.fullmatch(dtype.name))


def _values(column: Any) -> Any:
    return column.to_numpy() if isinstance(column.dtype, np.dtype) else column.array


def _zone_name(zone: dt.tzinfo) -> str | float:
    offset = zone.utcoffset(None)
    name = getattr(zone, "key", None) or getattr(zone, "zone", None)
    return name or (offset.total_seconds() if offset else 0.0)


def build(parts: list[Any]) -> Any:
    """Raises for parts that `take_apart` would not give. Nothing built is larger than its parts."""
    match parts:
        case ["slice", start, stop, step]:
            return slice(start, stop, step)
        case ["date", str(text)]:
            return dt.date.fromisoformat(text)
        case ["datetime", str(text)]:
            return dt.datetime.fromisoformat(text)
        case ["time", str(text)]:
            return dt.time.fromisoformat(text)
        case ["dtype", str(code)] if _DTYPE.fullmatch(code):
            return np.dtype(code)
        case ["timedelta", int(days), int(seconds), int(microseconds)]:
            return dt.timedelta(days, seconds, microseconds)
        case ["same", np.ndarray() as values]:
            return values
    import pandas as pd

    def column(values: Any, index: Any = None) -> Any:
        is_array = isinstance(values, np.ndarray | pd.api.extensions.ExtensionArray)
        if not is_array or values.ndim != 1 or (index is not None and len(index) != len(values)):
            raise ValueError("not a column")
        return pd.Series(values, index, dtype=values.dtype, copy=True)

    match parts:
        case ["frame", pd.Index() as index, pd.Index() as names, *columns]:
            rows = pd.RangeIndex(len(index))
            frame = pd.DataFrame({n: column(c, rows) for n, c in enumerate(columns)}, rows)
            frame.index, frame.columns = index, names
            return frame
        case ["series", pd.Index() as index, name, values]:
            series = column(values, index)
            series.name = name
            return series
        case ["range index", name, int(start), int(stop), int(step)]:
            if len(range(start, stop, step)) <= _MAX_ROWS:
                return pd.RangeIndex(start, stop, step, name=name)
        case ["levels", *levels] if all(isinstance(level, pd.Index) for level in levels):
            if sum(map(len, levels)) <= _MAX_ROWS // 8:
                return pd.MultiIndex.from_arrays(levels)
        case ["index", name, values, None | str() as step]:
            index = pd.Index(column(values), dtype=values.dtype).rename(name)
            return type(index)(index, freq=step) if step else index
        case ["categorical", np.ndarray() as codes, pd.Index() as categories, bool(ordered)]:
            return pd.Categorical.from_codes(codes, categories, ordered)
        case ["zoned", np.ndarray() as times, str() | float() as zone]:
            there = ZoneInfo(zone) if type(zone) is str else dt.timezone(dt.timedelta(0, zone))  # type: ignore[arg-type]
            return pd.DatetimeIndex(times).tz_localize("UTC").tz_convert(there).array
        case ["periods", np.ndarray() as ordinals, str(step)]:
            return pd.PeriodIndex.from_ordinals(ordinals, freq=step).array
        case ["intervals", pd.Index() as left, pd.Index() as right, str(closed)]:
            if len(left) <= _MAX_ROWS // 32:
                return pd.arrays.IntervalArray.from_arrays(left, right, closed)
        case ["nullable", np.ndarray() as values, str(dtype)] if _NULLABLE.fullmatch(dtype):
            return pd.array(values, dtype=dtype)
        case ["only", pd.Index() as index]:
            return index[0]
        case ["dtype of", pd.api.extensions.ExtensionArray() as empty]:
            return empty.dtype
        case ["missing", bool(is_na)]:
            return pd.NA if is_na else pd.NaT
    raise ValueError("not the parts of a value")
