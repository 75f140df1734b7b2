"""Keeping linked copies up to date: the worker looks for changes, and the judge applies them."""

import weakref
from collections.abc import Iterator
from typing import Any

from autograder.sandbox.codec import as_data, has_own_class, state_of
from autograder.sandbox.linked_copies import CHANGEABLE, SCALARS, LinkedCopy, linked_copy, refill

MAX_WATCHED = 16  # each is encoded after every request
_MAX_KEPT_LENGTH = 1000


class Originals:
    """The worker's objects whose linked copies a test has used most lately."""

    def __init__(self) -> None:
        self.watched: dict[int, tuple[Any, bytes | None]] = {}

    def watch(self, value: object) -> None:
        if has_own_class(value) and not isinstance(value, (*SCALARS, tuple, frozenset)):
            known = self.watched.pop(id(value), None)  # so that it moves to the end
            self.watched[id(value)] = known or (value, state_of(value))
            if len(self.watched) > MAX_WATCHED:
                del self.watched[next(iter(self.watched))]

    def changes(self) -> Iterator[tuple[int, Any]]:
        for reference, (value, before) in list(self.watched.items()):
            if (now := state_of(value)) != before:
                self.watched[reference] = value, now
                yield reference, as_data(value)


class Copies:
    """The judge's linked copies. One object has several if it changed between two snapshots."""

    def __init__(self, endpoint: Any) -> None:
        self.endpoint = endpoint
        self.changeable: dict[int, list[weakref.ref[Any]]] = {}
        self.constants: dict[int, LinkedCopy] = {}  # so that `is` works on enum members

    def arrive(self, data: Any, reference: int, names: str, family: str) -> LinkedCopy:
        if reference in self.constants:
            return self.constants[reference]
        alive = self._alive(reference)
        if alive and state_of(alive[-1]) == state_of(data):
            return alive[-1]
        made = linked_copy(self.endpoint, reference, data, names, family)
        if type(data) in CHANGEABLE:
            self.changeable[reference] = [*map(weakref.ref, [*alive, made])]
        elif type(data) in (int, float) or (type(data) is str and len(data) <= _MAX_KEPT_LENGTH):
            self.constants[reference] = made
        return made

    def update(self, reference: int, data: Any) -> None:
        for made in self._alive(reference):
            refill(made, data)

    def _alive(self, reference: int) -> list[Any]:
        found = (each() for each in self.changeable.get(reference, ()))
        return [made for made in found if made is not None]
