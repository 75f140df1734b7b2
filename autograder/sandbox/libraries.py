"""The libraries that students' code may use, loaded once before any worker is forked."""

import importlib.util
import sys
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.metadata import Distribution, distribution
from pathlib import Path

from autograder.sandbox.packages import distribution_of, with_dependencies

KERNEL = "autograder.sandbox.kernel"  # preloaded only for an ordinary nbgrader assignment
WORKER_PYTEST = "autograder.sandbox.worker_pytest"  # only where a worker may run pytest
# Any notebook may use these, whatever its course.
_PRELOADED = ("IPython.display", "statistics", "fractions", "decimal", "heapq", "bisect")
_ON_DEMAND = ("pytest", "_pytest", "pluggy", "iniconfig", "py", "libcst")


@dataclass(frozen=True)
class Libraries:
    preloaded: Sequence[str] = ()  # modules; whatever they import may be used too
    on_demand: Sequence[str] = ()  # packages that are loaded only if a student asks for them
    distributions: Sequence[str] = ()  # as pip names them; their versions can bear on a mark
    packages: Sequence[str] = ()  # one homework's own, loaded when a submission first imports them

    def all_distributions(self) -> list[Distribution]:
        owners = filter(None, map(distribution_of, self.packages))
        return [*map(distribution, self.distributions), *owners]

    def versions(self) -> list[str]:
        return [each.version for each in (*self.all_distributions(), distribution("pytest"))]

    def load(self) -> None:
        for name in (*self.preloaded, *_PRELOADED):
            import_module(name)

    def allowed_packages(self) -> set[str]:
        loaded = {name.partition(".")[0] for name in sys.modules}
        named = with_dependencies(self.packages)
        return {*loaded, *named, *self.on_demand, *_ON_DEMAND} - {"autograder", "__main__"}


class OnlyAllowed:
    """An import hook that refuses other packages, so marks never depend on what is installed."""

    def __init__(self, packages: set[str]) -> None:
        self.allowed = packages | sys.stdlib_module_names

    def install(self) -> None:
        find_spec = importlib.util.find_spec

        def find_if_allowed(name: str, package: str | None = None) -> ModuleSpec | None:
            """Libraries ask this about their optional packages, and expect None, not an error."""
            is_absent = self in sys.meta_path and "." not in name and self._refuses(name)
            return None if is_absent else find_spec(name, package)

        sys.meta_path.insert(0, self)
        importlib.util.find_spec = find_if_allowed

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        if path is None and self._refuses(name):
            raise ModuleNotFoundError(f"the grader has no package {name!r}", name=name)

    def _refuses(self, name: str) -> bool:
        is_known = name in self.allowed or name in sys.modules or name.startswith("_sysconfigdata")
        return not (is_known or Path(f"{name}.py").exists() or Path(name).is_dir())


def library_paths(packages: set[str]) -> list[Path]:
    """The files of the standard library and of `packages`, and nothing that lies beside them."""
    # site-packages, which may hold the masters, can lie inside the standard library's folder.
    standard = Path(sysconfig.get_path("stdlib"))
    paths = [path for path in standard.iterdir() if not path.name.endswith("-packages")]
    for name in packages - sys.stdlib_module_names:
        if name.endswith((".libs", ".dist-info")):  # what a wheel brings beside its packages
            paths += [Path(entry, name) for entry in sys.path]
            continue
        spec = sys.modules[name].__spec__ if name in sys.modules else importlib.util.find_spec(name)
        if spec is not None and spec.submodule_search_locations:
            paths += map(Path, spec.submodule_search_locations)
        elif spec is not None and spec.has_location and spec.origin:
            paths.append(Path(spec.origin))
    # Extension modules that load later need their shared libraries.
    paths += Path("/usr/lib").glob("*-linux-gnu*")
    paths += Path(sys.base_prefix, "lib").glob("lib*.so*")
    paths += Path("/usr/lib64").glob("lib*.so*")
    paths += [Path("/etc/ld.so.cache"), Path("/dev/urandom"), Path("/usr/share/zoneinfo")]
    return [path for path in paths if path.exists()]
