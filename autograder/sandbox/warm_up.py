"""The first use of a package imports more of it and fills caches. Done here, no worker pays."""

import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from autograder.sandbox.codec import decode, encode


def warm_up_channel() -> None:
    """Python remembers each type's abstract classes, and speeds up code that has run."""
    values = [(1.5, "", None), {"a": [1]}, np.ones(2), np.float64(1), np.int64(1), b"", _table]
    for _ in range(10):
        decode(encode(values, lambda _: []), lambda: None)
        repr(np.arange(3.0))


def _table() -> Any:
    columns = {"key": [1, 2, 3] * 2, "name": [*"aaabbb"], "x": [0.5, 1, 4, 2, 8, 3]}
    return sys.modules["pandas"].DataFrame(columns)


def _use_pandas(pd: Any) -> None:
    table = _table().assign(y=1).sort_values(["name", "key"])
    table.groupby("name")["x"].diff().groupby(table["key"]).mean().to_dict()
    table.pivot(index="key", columns="name", values="x").dropna().mean()
    table[["x", "y"]].groupby(pd.qcut(table["x"], 2, labels=False)).mean()
    repr(table.merge(table, on="key"))


def _use_model_selection(selection: Any) -> None:
    from sklearn.linear_model import LinearRegression

    table = _table()
    search = selection.GridSearchCV(LinearRegression(), {"fit_intercept": [True]}, cv=2)
    search.fit(table[["key"]], table["x"])


_FIRST_USES: dict[str, Callable[[Any], None]] = {
    "pandas": _use_pandas,
    "sklearn.model_selection": _use_model_selection,
}


def warm_up_packages() -> None:
    """Use each package that has been loaded since the last call."""
    for name in [name for name in _FIRST_USES if name in sys.modules]:
        with suppress(Exception), warnings.catch_warnings(action="ignore"):
            _FIRST_USES.pop(name)(sys.modules[name])
