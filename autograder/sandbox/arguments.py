"""Data that a call changes in place. The called side finds the changes; the caller makes them."""

import io
from typing import Any

import numpy as np

from autograder.sandbox.codec import state_of
from autograder.sandbox.linked_copies import LinkedCopy
from autograder.sandbox.tables import is_table

BUFFERS = (io.StringIO, io.BytesIO)
_RANDOM = (np.random.Generator, np.random.RandomState)
_MUTABLE = (np.ndarray, list, dict, set, *BUFFERS, *_RANDOM)
# Positions in a generator's own buffers, with the largest of each. NumPy does not check them.
_POSITIONS = {"pos": 624, "buffer_pos": 4}


def is_mutable(argument: object) -> bool:
    """A linked copy is not, since its changes are made at its home."""
    is_data = issubclass(type(argument), _MUTABLE) or is_table(argument)
    return is_data and not issubclass(type(argument), LinkedCopy)


def contents(argument: Any) -> Any:
    """What `overwrite` needs in order to make another argument equal to this one."""
    if isinstance(argument, np.random.Generator):
        return argument.bit_generator.state
    if isinstance(argument, np.random.RandomState):
        return argument.get_state(legacy=False)
    return argument


def state(argument: Any) -> object:
    """It differs once the argument has changed."""
    if isinstance(argument, np.ndarray):
        return argument.shape, argument.tobytes()
    if isinstance(argument, BUFFERS):
        return None if argument.closed else (argument.getvalue(), argument.tell())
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
        argument.bit_generator.state = _checked(changed)
    elif isinstance(argument, np.random.RandomState):
        argument.set_state(_checked(changed))
    elif isinstance(argument, BUFFERS) and changed.closed:
        argument.close()
    elif isinstance(argument, BUFFERS):
        argument.seek(0)
        argument.truncate()
        argument.write(changed.getvalue())
        argument.seek(changed.tell())
    elif type(changed) is type(argument):
        argument.__init__(changed)  # pandas has no public way to replace a table in place


def _checked(random_state: Any) -> Any:
    for part in (random_state, random_state["state"]):
        if type(part) is not dict or any(
            type(at := part.get(name, 0)) is not int or not 0 <= at <= last
            for name, last in _POSITIONS.items()
        ):
            raise ValueError("not the state of a random generator")
    return random_state
