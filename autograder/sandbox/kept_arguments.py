"""Data that the student's code keeps after a call, as `self.table = table` does.

In a notebook, the test and the student's object would share it. Here each side has a copy, looks
for changes to it before it hands over to the other side, and sends them.
"""

import random
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.sandbox.arguments import as_view, contents, overwrite, place_in_base, state
from autograder.sandbox.links import MAX_WATCHED

# In one test cell, so that arguments which stay as they are cannot slow it down by much.
_MAX_LOOKS, _BYTES_A_LOOK = 1000, 20_000
_OWN_REFERENCES = 2  # one in `KeptArguments`, and one in the call that counts them
# What `np.random.seed` and `random.seed` set, by references that no object's id can equal.
_GLOBAL_GENERATORS = {-1: np.random.mtrand._rand, -2: vars(random)["_inst"]}


def seed_global_generators() -> None:
    for generator in _GLOBAL_GENERATORS.values():
        generator.seed(0)


class KeptArguments:
    """One side's copies and their last states, by the id of the worker's copy."""

    def __init__(self) -> None:
        self._values: dict[int, Any] = {}
        self._states: dict[int, bytes | None] = {}
        self._new: set[int] = set()  # so far, perhaps only the call's result holds them
        self._looks = 0.0  # that found no change

    def add(self, reference: int, argument: Any) -> None:
        self._values[reference], self._states[reference] = argument, state(argument)
        self._new.add(reference)
        if len(self._values) > MAX_WATCHED:
            self._forget(next(each for each in self._values if each not in _GLOBAL_GENERATORS))

    def add_global_generators(self) -> None:
        """Each side seeds its own, so that they start out equal."""
        seed_global_generators()
        for reference, generator in _GLOBAL_GENERATORS.items():
            self.add(reference, generator)

    def clear(self) -> None:
        if self._values.keys() & _GLOBAL_GENERATORS:  # or one student's draws would reach the next
            seed_global_generators()
        self._values, self._states, self._looks = {}, {}, 0

    def changes(self) -> Iterator[tuple[int, Any]]:
        """The contents of each that has changed, and None for each that nothing else holds."""
        new, self._new = self._new, set()
        for reference in list(self._values):
            is_global = reference in _GLOBAL_GENERATORS
            if sys.getrefcount(self._values[reference]) <= _OWN_REFERENCES:
                self._forget(reference)
                yield reference, None
            elif is_global or self._looks < _MAX_LOOKS:
                if (now := state(self._values[reference])) != self._states[reference]:
                    self._states[reference] = now
                    yield reference, contents(self._values[reference])
                elif not is_global and reference not in new:
                    self._looks += max(len(now or "") / _BYTES_A_LOOK, 1)

    def update(self, reference: int, changed: Any) -> None:
        if reference in self._values and changed is None:
            self._forget(reference)
        elif reference in self._values:
            overwrite(self._values[reference], changed)
            self._states[reference] = state(self._values[reference])

    @property
    def are_in_step(self) -> bool:
        """Whether there are any, and the other side has been told of every change to them."""
        return bool(self._values) and self._looks < _MAX_LOOKS

    def place_of(self, value: Any) -> list[Any] | None:
        """What `find` needs, if the value is one of the worker's copies, or a view of one."""
        if id(value) in self._values:
            return [id(value), None]
        is_view = type(value) is np.ndarray and type(value.base) is np.ndarray
        if is_view and id(value.base) in self._values:
            return [id(value.base), place_in_base(value)]
        return None

    def find(self, copy: Any, reference: int, place: Any) -> Any:
        """The test's own argument, or a view of it, in place of a copy that has come back."""
        if reference not in self._values:
            return copy
        return as_view(self._values[reference], copy, place) if place else self._values[reference]

    def _forget(self, reference: int) -> None:
        del self._values[reference], self._states[reference]
