"""SciPy's usual sparse matrices, as their entries. SciPy loads only if one is built."""

import sys
from typing import Any

import numpy as np

_KINDS = {f"{layout}_{kind}" for layout in ("coo", "csc", "csr") for kind in ("array", "matrix")}
_MAX_LENGTH = 2**22  # of a side, since a compressed matrix holds a number for each row or column


def is_sparse(value: Any) -> bool:
    kind = type(value)
    if kind.__name__ not in _KINDS:
        return False
    return getattr(sys.modules.get("scipy.sparse"), kind.__name__, None) is kind and _fits(
        value.shape
    )


def _fits(shape: tuple[int, ...]) -> bool:
    return len(shape) == 2 and max(shape) <= _MAX_LENGTH


def take_apart(matrix: Any) -> list[Any]:
    entries = matrix.tocoo()
    shape = tuple(map(int, matrix.shape))
    return [type(matrix).__name__, shape, entries.row, entries.col, entries.data]


def build(parts: list[Any]) -> Any:
    """From entries, because SciPy checks their places and would trust a compressed matrix's."""
    from scipy import sparse

    match parts:
        case [str(kind), tuple(shape), np.ndarray() as i, np.ndarray() as j, np.ndarray() as data]:
            if kind in _KINDS and _fits(shape):
                return getattr(sparse, kind)(sparse.coo_array((data, (i, j)), shape))
    raise ValueError("not the parts of a sparse matrix")
