"""Data with a class of its own, such as a subclass of list, a namedtuple or a Counter.

The judge gets a real list, tuple or number, which compares as its data. Whatever the class adds is
fetched from the worker's object, and changes are made there and copied back.
"""

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from autograder.sandbox import refusals
from autograder.sandbox.codec import as_data
from autograder.sandbox.library_classes import claimed_class, library_paths_of
from autograder.sandbox.operations import ADDING_IN_PLACE, ON_ONE, ON_TWO
from autograder.sandbox.proxies import TEXT_METHODS, Remote, as_text, between_two, forwarded

CHANGEABLE = (list, dict, set)
SCALARS = (int, float, complex, str, bytes)
_BASES = (*CHANGEABLE, *SCALARS, tuple, frozenset)
_FAMILIES: dict[str, type] = {k.__name__: k for k in (Counter, OrderedDict, defaultdict, deque)}
_CHANGES = {
    *("append", "extend", "insert", "remove", "pop", "popitem", "clear", "sort", "reverse"),
    *("add", "discard", "update", "setdefault", "subtract", "__setitem__", "__delitem__"),
    *("difference_update", "intersection_update", "symmetric_difference_update"),
    *ADDING_IN_PLACE,
}
_SPECIAL = {*ON_ONE, "__call__"}


class LinkedCopy(Remote):
    __slots__ = ()


def copy_traits(value: object, base: type) -> tuple[str, str]:
    """What the other side needs for `linked_copy`: what the class replaces, and its family.

    That is the name of a standard collection, or else the libraries' classes that it derives from.
    """
    names, family = _class_traits(type(value), base)  # type: ignore[arg-type]
    own = [name for name in getattr(value, "__dict__", ()) if _is_public_in(base, name)]
    return " ".join([names, *own]), family


def _is_public_in(base: type, name: object) -> bool:
    return isinstance(name, str) and not name.startswith("_") and hasattr(base, name)


@lru_cache(1000)
def _class_traits(kind: type, base: type) -> tuple[str, str]:
    family = next((name for name, each in _FAMILIES.items() if issubclass(kind, each)), "")
    family = family or library_paths_of(kind, base)
    base = Counter if family == "Counter" else base
    names = set()
    for each in (each for each in kind.__mro__ if each.__module__ != "builtins"):
        names |= vars(each).keys() & {*ON_TWO, *TEXT_METHODS, "__missing__", "copy"}
        # The standard library's own ways to read the data give what the copy gives.
        if each.__module__.partition(".")[0] not in sys.stdlib_module_names:
            names |= {name for name in vars(each) if name in _SPECIAL or _is_public_in(base, name)}
    if family == "Counter" and kind.__missing__ is Counter.__missing__:  # type: ignore[attr-defined]
        names.remove("__missing__")
    return " ".join(sorted(names)), family


def linked_copy(endpoint: Any, reference: int, data: Any, names: str, family: str) -> LinkedCopy:
    base: Any = type(data)
    if base not in _BASES:
        raise ValueError("not data that can be linked")
    made = base.__new__(_copy_class(base, names, family), *([] if base in CHANGEABLE else [data]))
    object.__setattr__(made, "_endpoint", endpoint)
    object.__setattr__(made, "_reference", reference)
    if base in CHANGEABLE:
        refill(made, data)
    return made


def refill(made: Any, data: Any) -> None:
    """Replace the data on this side alone."""
    base: Any = next(kind for kind in CHANGEABLE if issubclass(type(made), kind))
    if type(data) is not base:
        raise TypeError("not the same kind of data")
    base.clear(made)
    (base.extend if base is list else base.update)(made, data)


@lru_cache(1000)
def _copy_class(data: type, names: str, family: str) -> type:
    base = Counter if (data, family) == (dict, "Counter") else data
    wanted = {*names.split(), *(name for name in _CHANGES if hasattr(base, name))}
    if base is Counter:  # its operators would look up the other operand's keys in the worker
        wanted |= vars(Counter).keys() & ON_TWO.keys()
    members: dict[str, Any] = {name: _member(base, name) for name in wanted}
    members |= {
        "__hash__": base.__hash__,
        "__new__": lambda _, *args, **kwargs: base(*args, **kwargs),  # for `type(value)(...)`
        "__dict__": property(lambda self: self.__getattr__("__dict__")),
    }
    # `got -= expected` must keep its operand here, so it makes a plain value as `-` does.
    taking_away = (name for name in ("__isub__", "__iand__", "__ixor__") if hasattr(base, name))
    members |= dict.fromkeys(taking_away, lambda *_: NotImplemented)
    if family and family not in _FAMILIES:  # which `isinstance` consults
        members["__class__"] = property(lambda self: claimed_class(family, base) or type(self))
    elif family and base is not Counter:
        claimed = _FAMILIES[family]
        if base is not (list if claimed is deque else dict):
            raise ValueError("not this data's family")
        members["__class__"] = property(lambda _: claimed)
    return type(base.__name__, (LinkedCopy, base), members)


def _member(base: type, name: str) -> Any:
    if name in ON_TWO:
        return between_two(name, _on_the_data(base, name))
    if base in SCALARS and hasattr(base, name):
        return _built_in(base, name)
    if name in TEXT_METHODS:
        return as_text(name, lambda self: repr(as_data(self)))
    if name == "__missing__":
        return _missing
    if name == "__call__":
        return Remote._call
    if name in ON_ONE or name in ADDING_IN_PLACE:
        return _unless_decoding(base, name, lambda self: forwarded(name).__get__(self))
    if name.startswith("_"):
        raise ValueError("not a method that is forwarded")
    return _unless_decoding(base, name, lambda self: self.__getattr__(name))


def _on_the_data(base: type, name: str) -> Callable[[Any, Any], Any]:
    def method(self: Any, other: Any) -> Any:
        if name == "__contains__" and not hasattr(base, name):
            raise TypeError(refusals.PLAIN_OPERAND)
        if not hasattr(base, name):
            return NotImplemented
        return getattr(base, name)(Counter(as_data(self)) if base is Counter else self, other)

    return method


def _built_in(base: type, name: str) -> property:
    def get(self: LinkedCopy) -> Any:
        refusals.note(refusals.BUILT_IN_METHOD)
        return getattr(as_data(self), name)

    return property(get)


def _unless_decoding(base: type, name: str, fetch: Callable[[Any], Any]) -> property:
    """While a message is decoded, as when pandas builds a column, a copy is only its data."""

    def get(self: LinkedCopy) -> Any:
        return getattr(base, name).__get__(self) if self._endpoint.is_decoding else fetch(self)

    return property(get)


def _missing(self: Any, key: object) -> Any:
    given = self._run("__getitem__", key)
    return dict.get(self, key, given)  # a defaultdict has stored it by now
