"""A library's object that a test gives to the student's code, such as a model to be fitted.

The worker gets a copy. Nothing from a worker is unpickled, so a change cannot be copied back.
Instead the test's object turns into a proxy of that copy, once the student's code changes the copy
or shows that it has kept it. It turns back when the test cell ends.
"""

import pickle
from abc import ABC
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from autograder.sandbox import refusals
from autograder.sandbox.links import MAX_WATCHED
from autograder.sandbox.proxies import Proxy

_PROXY_STATE = ("_endpoint", "_reference", "_hash")
_set_class = vars(object)["__class__"].__set__  # a proxy has a `__class__` of its own


class ReceivedCopies:
    """The worker's copies."""

    def __init__(self) -> None:
        self._originals: dict[int, tuple[int, Any]] = {}  # holding a copy keeps its id unique
        self._unchanged: list[tuple[Any, set[str], bytes | None]] = []

    def add(self, copy: Any, original: int) -> None:
        self._originals[id(copy)] = original, copy
        names = set(vars(copy))
        self._unchanged.append((copy, names, _state(copy, names)))
        del self._unchanged[:-MAX_WATCHED]

    def original_of(self, value: object) -> int | None:
        return self._originals.get(id(value), (None,))[0]

    def changed(self) -> Iterator[Any]:
        """Each copy at most once."""
        watched, self._unchanged = self._unchanged, []
        for copy, names, before in watched:
            if _state(copy, names) == before:
                self._unchanged.append((copy, names, before))
            else:
                yield copy


def _state(copy: Any, names: set[str]) -> bytes | None:
    """A private attribute that is not among its first `names` is a cache, and no change."""
    with suppress(Exception):
        parts = copy.__getstate__()
        if isinstance(parts, dict):
            parts = {k: v for k, v in parts.items() if k in names or not k.startswith("_")}
        return pickle.dumps(parts)
    return None


class SentObjects:
    """The objects that one test cell has given away."""

    def __init__(self) -> None:
        self._sent: dict[int, Any] = {}
        self._turned: dict[int, tuple[type, dict[str, Any], dict[str, Any]]] = {}

    def add(self, value: object) -> int:
        self._sent[id(value)] = value
        return id(value)

    def turn_into(self, original: int, proxy: Proxy) -> Any:
        """Returns what stands for the worker's copy from now on."""
        if original not in self._sent:
            return proxy
        value = self._sent[original]
        if original not in self._turned:
            kind, members = type(value), vars(value)
            if not _change_class(value, type(proxy)):
                refusals.note(refusals.CHANGE)
                return proxy
            self._turned[original] = kind, members, dict(members)
            members.clear()
            members.update({name: getattr(proxy, name) for name in _PROXY_STATE})
        return value if value._reference == proxy._reference else proxy

    def turn_back(self) -> None:
        for original, (kind, members, before) in self._turned.items():
            _set_class(self._sent[original], kind)
            members.clear()
            members.update(before)


class _Abstract(ABC):  # noqa: B024
    """Python holds that an object with an abstract base class is laid out in another way."""


def _change_class(value: object, kind: type) -> bool:
    """It cannot be done if the object's class is compiled, or has slots."""
    own = {name: vars(kind)[name] for name in ("__dict__", "__doc__")}  # no class inherits these
    for bases in ((kind,), (_Abstract, kind)):
        with suppress(TypeError):
            _set_class(value, type(kind.__name__, bases, own))
            return True
    return False
