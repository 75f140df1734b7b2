"""Objects that stay on the other side of the channel.

A proxy forwards only operations that fetch something. Comparisons, `in` and arithmetic would hand
the expected value to an object that could answer as it pleased, so they happen on this side.
"""

import operator
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np

from autograder.sandbox.codec import MAX_ITEMS, Opaque

_SPECIAL_METHODS: dict[str, Callable[..., Any]] = {
    "__len__": len,
    "__getitem__": operator.getitem,
    "__setitem__": operator.setitem,
    "__next__": next,
    "__bool__": bool,
    "__float__": float,
    "__int__": int,
    "__index__": operator.index,
    "__array__": np.asarray,
}
# Their classes mean plain data or the grader's own, so no proxy may pass for one.
_NEVER_CLAIMED = {"autograder", "_pytest", "numpy", "pandas", "__main__", *sys.stdlib_module_names}


class Proxy(Opaque):
    # It equals nothing but itself, whatever the real object claims.

    __slots__ = ("_endpoint", "_reference")

    def __init__(self, endpoint: Any, reference: int) -> None:
        self._endpoint = endpoint
        self._reference = reference

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._endpoint.call(self, args, kwargs)

    def __getattr__(self, name: str) -> Any:
        # numpy and pytest probe for their protocols.
        if name.startswith(("_", "pytest")) and name not in ("__name__", "__qualname__", "__doc__"):
            raise AttributeError(name)
        return self._endpoint.ask("attribute", self, name)

    def __iter__(self) -> Iterator[Any]:
        if hasattr(type(self), "__next__"):  # one at a time, since there may be no last one
            return self
        return iter(self._endpoint.ask("special", self, "__iter__"))

    def __repr__(self) -> str:
        return "<an object that is not plain data>"


@lru_cache(1000)
def traits_of(kind: type) -> tuple[str, str]:
    """What the other side needs for `proxy_class`: special methods, and a library's class."""
    methods = [name for name in _SPECIAL_METHODS if any(name in vars(b) for b in kind.__mro__)]
    bases = (f"{base.__module__}:{base.__name__}" for base in kind.__mro__)
    return " ".join(methods), next(filter(library_class, bases), "")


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
    members: dict[str, Any] = {name: _forwarded(name) for name in methods.split()}
    members |= {"__slots__": (), "__doc__": property(lambda self: self.__getattr__("__doc__"))}
    if claimed:  # which `isinstance` consults
        members["__class__"] = property(lambda _: claimed)
    return type(claimed.__name__ if claimed else "Proxy", (Proxy,), members)


def _forwarded(name: str) -> Callable[..., Any]:
    if name not in _SPECIAL_METHODS:
        raise ValueError("not a method that is forwarded")

    def method(self: Proxy, *args: Any, **_: Any) -> Any:
        return self._endpoint.ask("special", self, name, *(() if name == "__array__" else args))

    return method


def run_special_method(owner: Any, name: str, *args: Any) -> Any:
    if name == "__iter__":
        return list(islice(owner, MAX_ITEMS + 1))  # one too many is refused when it is sent
    return _SPECIAL_METHODS[name](owner, *args)
