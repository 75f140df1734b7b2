"""Data that a call changes in place. The called side finds the changes; the caller makes them."""

import io
import random
from typing import Any

import numpy as np

from autograder.sandbox.codec import state_of
from autograder.sandbox.linked_copies import LinkedCopy
from autograder.sandbox.sparse_matrices import is_sparse
from autograder.sandbox.tables import is_table

BUFFERS = (io.StringIO, io.BytesIO)
_RANDOM = (np.random.Generator, np.random.RandomState, random.Random)
_MUTABLE = (np.ndarray, list, dict, set, *BUFFERS, *_RANDOM)
# Positions in a generator's own buffers, with the largest of each. NumPy does not check them.
_POSITIONS = {"pos": 624, "buffer_pos": 4}
_MAX_SPAWNED = 10**5


def is_mutable(argument: object) -> bool:
    """A linked copy is not, since its changes are made at its home."""
    is_data = issubclass(type(argument), _MUTABLE) or is_table(argument) or is_sparse(argument)
    return is_data and not issubclass(type(argument), LinkedCopy)


def contents(argument: Any) -> Any:
    """What `overwrite` needs in order to make another argument equal to this one."""
    if isinstance(argument, np.random.Generator):
        return argument.bit_generator.state, _spawned(argument)
    if isinstance(argument, np.random.RandomState):
        return argument.get_state(legacy=False)
    if isinstance(argument, random.Random):
        return argument.getstate()
    if isinstance(argument, BUFFERS):
        return () if argument.closed else (argument.getvalue(), argument.tell())
    return argument


def _spawned(generator: np.random.Generator) -> int:
    return getattr(generator.bit_generator.seed_seq, "n_children_spawned", 0)


def state(argument: Any) -> bytes | None:
    """It differs once the argument has changed."""
    if isinstance(argument, np.ndarray):
        return repr(argument.shape).encode() + argument.tobytes()
    return state_of(contents(argument))


def overwrite(argument: Any, changed: Any) -> None:
    if isinstance(argument, np.ndarray):
        argument[...] = np.reshape(changed, argument.shape)
    elif isinstance(argument, list):
        argument[:] = changed
    elif isinstance(argument, dict | set):
        argument.clear()
        argument.update(changed)
    elif isinstance(argument, np.random.Generator):
        argument.bit_generator.state = _checked(changed[0])
        if 0 < (more := changed[1] - _spawned(argument)) <= _MAX_SPAWNED:
            argument.spawn(more)
    elif isinstance(argument, random.Random):
        argument.setstate(changed)
    elif isinstance(argument, np.random.RandomState):
        argument.set_state(_checked(changed))
    elif isinstance(argument, BUFFERS) and not changed:
        argument.close()
    elif isinstance(argument, BUFFERS):
        argument.seek(0)
        argument.truncate()
        argument.write(changed[0])
        argument.seek(changed[1])
    elif type(changed) is type(argument) and is_sparse(argument):
        argument.__dict__ = vars(changed)
    elif type(changed) is type(argument):
        argument.__init__(changed)  # pandas has no public way to replace a table in place


def place_in_base(view: Any) -> tuple[int, tuple[int, ...]]:
    """Its offset and its strides."""
    return view.ctypes.data - view.base.ctypes.data, view.strides


def as_view(argument: Any, result: Any, place: Any) -> Any:
    """The result, at that place in this side's argument."""
    are_alike = type(argument) is type(result) is np.ndarray and argument.dtype == result.dtype
    if not (are_alike and result.size and argument.flags.forc) or result.dtype.hasobject:
        return result
    offset, *strides = map(int, (place[0], *place[1]))
    spans = [(length - 1) * stride for length, stride in zip(result.shape, strides, strict=True)]
    first, last = (offset + sum(end(span, 0) for span in spans) for end in (min, max))
    if first < 0 or last + result.itemsize > argument.nbytes:  # NumPy's own check can overflow
        raise ValueError("not a place in the argument")
    return np.ndarray(result.shape, result.dtype, argument.ravel("K"), offset, strides)


def _checked(random_state: Any) -> Any:
    for part in (random_state, random_state["state"]):
        if type(part) is not dict or any(
            type(at := part.get(name, 0)) is not int or not 0 <= at <= last
            for name, last in _POSITIONS.items()
        ):
            raise ValueError("not the state of a random generator")
    return random_state
