"""Objects that stay on the other side of the channel.

A proxy forwards operations that fetch or store something. Comparisons, `in` and arithmetic would
hand the expected value to an object that could answer as it pleased, so they are forwarded only
when the other operand lives on that side too.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NoReturn

import numpy as np

from autograder.sandbox import refusals
from autograder.sandbox.codec import Opaque
from autograder.sandbox.operations import ON_ONE, ON_TWO

# Their classes mean plain data or the grader's own, so no proxy may pass for one.
_NEVER_CLAIMED = {"autograder", "_pytest", "numpy", "pandas", "__main__", *sys.stdlib_module_names}
_PUBLIC_BY_CUSTOM = {
    *("__name__", "__qualname__", "__doc__", "__dict__", "__members__", "_estimator_type"),
    *("_fields", "_field_defaults", "_asdict", "_replace", "_make"),
}
_INTERNALS = ("__bases__", "__mro__", "__code__", "__signature__")
TEXT_METHODS = ("__str__", "__repr__")


class Remote:
    """What stands here for one object of the other side."""

    __slots__ = ()
    _endpoint: Any
    _reference: int

    def __getattr__(self, name: str) -> Any:
        # numpy, pandas and pytest probe for their protocols.
        is_public = not name.startswith(("_", "pytest")) or name.startswith("__sklearn_")
        if (is_public or name in _PUBLIC_BY_CUSTOM) and not self._endpoint.is_decoding:
            return self._endpoint.ask("attribute", self, name)
        if name in _INTERNALS:
            refusals.note(refusals.INTERNALS)
        raise AttributeError(f"{name} is private, and cannot cross the channel to the tests")

    def __setattr__(self, name: str, value: Any) -> None:
        self._run("__setattr__", name, value)

    def __delattr__(self, name: str) -> None:
        self._run("__delattr__", name)

    def __copy__(self) -> Any:
        return self._run("__copy__")

    def __deepcopy__(self, _: object) -> Any:
        return self._run("__deepcopy__")

    def __reduce_ex__(self, _: object) -> NoReturn:
        raise TypeError(refusals.PICKLE)

    def _run(self, name: str, *args: Any) -> Any:
        return self._endpoint.ask("special", self, name, *args)

    def _lives_with(self, other: object) -> bool:
        is_beside = isinstance(other, Remote) and other._endpoint is self._endpoint
        return is_beside and not self._endpoint.is_decoding


class Proxy(Remote, Opaque):
    # It equals no value of this side, whatever the real object claims.

    __slots__ = ("_endpoint", "_hash", "_reference")
    _hash: int | None

    def __init__(self, endpoint: Any, reference: int) -> None:
        object.__setattr__(self, "_endpoint", endpoint)
        object.__setattr__(self, "_reference", reference)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._endpoint.call(self, args, kwargs)

    def __iter__(self) -> Iterator[Any]:
        if hasattr(type(self), "__next__"):  # one at a time, since there may be no last one
            return self
        return iter(self._run("__iter__"))

    def __repr__(self) -> str:
        return "<an object that is not plain data>"


@lru_cache(1000)
def traits_of(kind: type, compares: bool) -> tuple[str, str]:
    """What the other side needs for `proxy_class`: special methods, and a library's class."""
    names = [*ON_ONE, *([*ON_TWO, "__hash__", "__enter__"] if compares else [])]
    methods = [name for name in names if any(name in vars(b) for b in kind.__mro__[:-1])]
    own = [vars(base) for base in kind.__mro__ if base.__module__ == "__main__"]
    methods += [name for name in TEXT_METHODS if any(name in members for members in own)]
    bases = (f"{base.__module__}:{base.__name__}" for base in kind.__mro__)
    return " ".join(methods), next(filter(library_class, bases), "")


def hash_of(value: object) -> int | None:
    """It travels with the reference, since nothing can be asked while a set is being decoded."""
    with suppress(Exception):
        return hash(value)
    return None


def library_class(path: str) -> type | None:
    """The class `module:name`, if a library that is already loaded here has it."""
    module, _, name = path.partition(":")
    if module.partition(".")[0] in _NEVER_CLAIMED or module not in sys.modules:
        return None
    found = vars(sys.modules[module]).get(name)
    is_its_own = isinstance(found, type) and found.__module__ == module
    return found if is_its_own and not issubclass(found, _PLAIN) else None  # type: ignore[arg-type]


_PLAIN = (int, float, str, bytes, list, tuple, set, frozenset, dict, np.ndarray, np.generic)


def proxy_class(methods: str, path: str) -> type[Proxy]:
    return _proxy_class(methods, library_class(path))


@lru_cache(1000)
def _proxy_class(methods: str, claimed: type | None) -> type[Proxy]:
    members: dict[str, Any] = {"__hash__": object.__hash__}
    members |= {name: _member(name) for name in methods.split() if name != "__iter__"}
    members |= {"__slots__": (), "__doc__": property(lambda self: self.__getattr__("__doc__"))}
    if "__enter__" in members:
        members["__exit__"] = members["__enter__"]
    if claimed:  # which `isinstance` consults
        members["__class__"] = property(lambda _: claimed)
    return type(claimed.__name__ if claimed else "Proxy", (Proxy,), members)


def _member(name: str) -> Callable[..., Any]:
    if name in ON_TWO:
        return between_two(name, _contains if name == "__contains__" else _no_answer(name))
    if name in ON_ONE:
        return forwarded(name)
    if name in TEXT_METHODS:
        return _text
    if name == "__hash__":
        return _hash
    if name == "__enter__":
        return _enter
    raise ValueError("not a method that is forwarded")


def forwarded(name: str) -> Callable[..., Any]:
    def method(self: Remote, *args: Any, **_: Any) -> Any:
        result = self._run(name, *(() if name == "__array__" else args))
        return iter(result) if name in ("__iter__", "__reversed__") else result

    return method


def between_two(name: str, here: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """A method that runs there if its other operand lives there, and otherwise runs `here`."""

    def method(self: Remote, other: object) -> Any:
        if self._lives_with(other):
            return self._run(name, other)
        if not self._endpoint.is_decoding and not name.endswith("check__"):
            refusals.note(refusals.PLAIN_OPERAND)
        return here(self, other)

    return method


def _no_answer(name: str) -> Callable[[Any, Any], Any]:
    return lambda *_: False if name.endswith("check__") else NotImplemented


def _contains(self: Proxy, wanted: object) -> bool:
    return any(item is wanted or item == wanted for item in self)


def _hash(self: Proxy) -> int:
    if self._hash is None:
        raise TypeError("unhashable type")
    return self._hash


def _enter(*_: object) -> NoReturn:
    raise TypeError(refusals.note(refusals.WITH))


def _text(self: Proxy) -> str:
    # Feedback may quote this text, and the object may have seen hidden inputs.
    refusals.note(refusals.TEXT)
    return Proxy.__repr__(self)
