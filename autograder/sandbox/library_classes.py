"""The classes of libraries that a worker's object may pass for in a test's `isinstance`.

They travel as names. The judge looks them up among its loaded modules, and imports nothing.
"""

import sys
from contextlib import suppress
from functools import lru_cache
from types import GeneratorType

import numpy as np

MAX_CLASSES = 30

_NO_LIBRARY = {"autograder", "_pytest", "__main__", *sys.stdlib_module_names}
# Most of their classes mean plain data, for which no other object may pass.
_MOSTLY_DATA = {"numpy", "pandas", "dataclasses", "statistics"}
_NOT_DATA = ("Error", "GroupBy", "Resampler", "Rolling", "Expanding")
_PLAIN = (int, float, str, bytes, list, tuple, set, frozenset, dict, np.ndarray, np.generic)


def library_paths_of(kind: type, data: type = object) -> str:
    """`module:name` for each such class that it derives from, the nearest first."""
    paths = (f"{base.__module__}:{base.__name__}" for base in kind.__mro__)
    return " ".join([path for path in paths if library_class(path, data)][:MAX_CLASSES])


def library_class(path: str, data: type = object) -> type | None:
    """The class `module:name`, if it is loaded here, and is no other kind of data than `data`."""
    if path == "builtins:generator":  # which a question may demand, and no module names
        return GeneratorType
    module, _, name = path.partition(":")
    package = module.partition(".")[0]
    is_allowed = name.endswith(_NOT_DATA) if package in _MOSTLY_DATA else package not in _NO_LIBRARY
    if not is_allowed or module not in sys.modules:
        return None
    found = vars(sys.modules[module]).get(name)
    if not isinstance(found, type) or found.__module__ != module:
        return None
    return found if all(kind is data for kind in _PLAIN if issubclass(found, kind)) else None


def claimed_class(paths: str, data: type = object) -> type | None:
    """One that derives from all those now loaded: a test may import one after the object came."""
    return _claimed_class(paths, data, len(sys.modules))


class _Unannounced:
    """Keeps a library from taking a joined class for a new subclass of its own."""

    def __init_subclass__(cls) -> None:
        pass


@lru_cache(1000)
def _claimed_class(paths: str, data: type, _modules_loaded: int) -> type | None:
    bases: list[type] = []
    for path in paths.split()[:MAX_CLASSES]:
        found = library_class(path, data)
        if found and not any(found in base.__mro__ for base in bases):
            bases.append(found)
    with suppress(Exception):  # a metaclass may refuse
        if len(bases) > 1:
            return type(bases[0].__name__, (_Unannounced, *bases), {})
    return bases[0] if bases else None
