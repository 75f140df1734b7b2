"""Objects that stay on the other side of the channel.

A proxy forwards operations that fetch or store something. Comparisons, `in` and arithmetic would
hand the expected value to an object that could answer as it pleased, so they are forwarded only
when the other operand lives on that side too.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NoReturn

from autograder.sandbox import refusals
from autograder.sandbox.codec import Opaque
from autograder.sandbox.library_classes import claimed_class, library_paths_of
from autograder.sandbox.operations import ADDING_IN_PLACE, ON_ONE, ON_TWO
from autograder.sandbox.own_objects import is_public

_PUBLIC_BY_CUSTOM = {
    *("__name__", "__qualname__", "__doc__", "__dict__", "__members__", "_estimator_type"),
    *("_fields", "_field_defaults", "_asdict", "_replace", "_make"),
}
_INTERNALS = ("__bases__", "__mro__", "__code__", "__signature__")
_MAX_NAME = 60
_NO_TEXT = "<an object that is not plain data>"
TEXT_METHODS = ("__str__", "__repr__")
_BETWEEN_TWO = (*ON_TWO, *ADDING_IN_PLACE)


class Remote:
    """What stands here for one object of the other side."""

    __slots__ = ()
    _endpoint: Any
    _reference: int

    def __getattr__(self, name: str) -> Any:
        # numpy, pandas and pytest probe for their protocols.
        is_forwarded = is_public(name) and not name.startswith("pytest")
        if (is_forwarded or name in _PUBLIC_BY_CUSTOM) and not self._endpoint.is_decoding:
            try:
                return self._endpoint.ask("attribute", self, name)
            except AttributeError as error:
                error.name = name
                raise
        if name in _INTERNALS:
            refusals.note(refusals.INTERNALS)
        raise AttributeError(f"{name} is private, and cannot cross the channel to the tests")

    def __setattr__(self, name: str, value: Any) -> None:
        if self._stays_here(name):
            object.__setattr__(self, name, value)
        else:
            self._run("__setattr__", name, value)

    def __delattr__(self, name: str) -> None:
        if self._stays_here(name):
            object.__delattr__(self, name)
        else:
            self._run("__delattr__", name)

    def _stays_here(self, name: str) -> bool:
        """scikit-learn leaves private notes on an estimator, and no worker may write a test's."""
        return name.startswith("_") and self._endpoint.shares_objects

    def __copy__(self) -> Any:
        return self._run("__copy__")

    def __deepcopy__(self, _: object) -> Any:
        return self._run("__deepcopy__")

    def __reduce_ex__(self, _: object) -> NoReturn:
        raise TypeError(refusals.PICKLE)

    def _call(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._endpoint.call(self, args, kwargs)

    def _run(self, name: str, *args: Any) -> Any:
        return self._endpoint.ask("special", self, name, *args)

    def _lives_with(self, other: object) -> bool:
        is_beside = isinstance(other, Remote) and other._endpoint is self._endpoint
        return is_beside and not self._endpoint.is_decoding


class _Ordinary:
    """Lays a proxy out in memory as most objects are, so that one of them can turn into a proxy."""


class Proxy(_Ordinary, Remote, Opaque):
    # It equals no value of this side, whatever the real object claims.

    _hash: int | None

    def __init__(self, endpoint: Any, reference: int) -> None:
        object.__setattr__(self, "_endpoint", endpoint)
        object.__setattr__(self, "_reference", reference)


@lru_cache(1000)
def traits_of(kind: type, compares: bool) -> tuple[str, str, str]:
    """What the other side needs for `proxy_class`: special methods, libraries' classes, a name."""
    names = [*ON_ONE, "__call__", *([*_BETWEEN_TWO, "__hash__", "__enter__"] if compares else [])]
    methods = [name for name in names if any(name in vars(b) for b in kind.__mro__[:-1])]
    methods += ["__array__"] if hasattr(kind, "__array_interface__") else []  # as an image has
    return " ".join(methods), library_paths_of(kind), kind.__name__[:_MAX_NAME]


def hash_of(value: object) -> int | None:
    """It travels with the reference, since nothing can be asked while a set is being decoded."""
    with suppress(Exception):
        return hash(value)
    return None


@lru_cache(1000)
def proxy_class(methods: str, paths: str, title: str) -> type[Proxy]:
    """It has only the object's own methods, since libraries ask whether it can be looped over."""
    members: dict[str, Any] = {"__hash__": object.__hash__}
    members |= {name: _member(name) for name in methods.split()}
    members |= {name: as_text(name, lambda _: _NO_TEXT) for name in TEXT_METHODS}
    members["__doc__"] = property(lambda self: self.__getattr__("__doc__"))
    members["__dict__"] = property(lambda self: self.__getattr__("__dict__"))
    if "__enter__" in members:
        members["__exit__"] = members["__enter__"]
    if paths:  # which `isinstance` consults
        members["__class__"] = property(lambda self: claimed_class(paths) or type(self))
    return type(title[:_MAX_NAME], (Proxy,), members)


def _member(name: str) -> Callable[..., Any]:
    if name in _BETWEEN_TWO:
        return between_two(name, _contains if name == "__contains__" else _no_answer(name))
    if name == "__call__":
        return Remote._call
    if name == "__iter__":
        return _iterate
    if name in ON_ONE:
        return forwarded(name)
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


def as_text(name: str, otherwise: Callable[[Any], str]) -> Callable[[Any], str]:
    """Only a test may read an object's own text, which could by now hold hidden inputs."""

    def method(self: Remote) -> str:
        if self._endpoint.is_testing and not self._endpoint.is_decoding:
            return str.__str__(self._run(name))
        return otherwise(self)

    return method


def _no_answer(name: str) -> Callable[[Any, Any], Any]:
    return lambda *_: False if name.endswith("check__") else NotImplemented


def _iterate(self: Proxy) -> Iterator[Any]:
    """All at once only if it has a length. Otherwise there may be no last item."""
    if hasattr(type(self), "__len__") and not hasattr(type(self), "__next__"):
        return iter(self._run("__iter__"))
    return self._endpoint.ask("iterate", self)


def _contains(self: Any, wanted: object) -> bool:
    """The student's own method is asked only about an item that their object has given."""
    found = (item for item in self if item is wanted or item == wanted)
    return any(self._run("__contains__", item) for item in found)


def _hash(self: Proxy) -> int:
    if self._hash is None:
        raise TypeError("unhashable type")
    return self._hash


def _enter(*_: object) -> NoReturn:
    raise TypeError(refusals.note(refusals.WITH))
