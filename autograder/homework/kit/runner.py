"""Running the pytest functions of one cell."""

import os
import sys
import types
from collections.abc import Callable
from typing import Any

import numpy as np

SOLUTION = types.SimpleNamespace()  # empty, except where hidden tests run


def worth(points: float) -> Callable[[Any], Any]:
    """Give a test its own points."""

    def with_points(test: Any) -> Any:
        test.points = points
        return test

    return with_points


def _add_solution(code: str, **given: Any) -> None:
    """Define the solution's functions, out of reach of the student's names."""
    if code not in SOLUTION.__dict__.setdefault("_added", set()):
        SOLUTION._added.add(code)
        SOLUTION.__dict__.update(given, np=np)
        exec(code, SOLUTION.__dict__)


def _share(error: "BaseException | None") -> float:
    """How much of its points a test earns, given what it raised."""
    return 1.0 if error is None else float(error.__dict__.get("share", 0))


def _score(points: dict[str, float], shares: dict[str, float]) -> float:
    return float(round(sum(points[name] * shares.get(name, 0) for name in points), 2))


def cell_as_module(name: str, namespace: dict[str, Any], own_names: set[str]) -> types.ModuleType:
    """A notebook's variables, without the tests that other cells defined."""
    module = types.ModuleType(name)
    for key, value in list(namespace.items()):
        if key != "__name__" and (key in own_names or not key.lower().startswith("test")):
            setattr(module, key, value)
    return module


def collect_tests(session: Any, module: types.ModuleType) -> list[Any]:
    """The tests that a pytest session finds in a module that has no file."""
    import pytest

    collector = pytest.Module.from_parent(session, path=session.path / f"{module.__name__}.py")
    collector.obj = module
    return list(session.genitems(collector))


def _run_cell(caller: types.FrameType) -> tuple[dict[str, float], dict[str, float]]:
    """Run the pytest functions of a cell. Returns the points of each, and the share earned."""
    import matplotlib.pyplot as plt  # here, so that the grader can import this file quickly
    import pytest

    own_names = set()
    for name, value in list(caller.f_globals.items()):
        parts = vars(value).values() if isinstance(value, type) else [value]
        files = {
            part.__code__.co_filename for part in parts if isinstance(part, types.FunctionType)
        }
        if caller.f_code.co_filename in files:
            own_names.add(name)
    cell = cell_as_module("cell", caller.f_globals, own_names)
    earned: dict[str, float] = {}

    class Evidence:
        items: Any = ()

        def pytest_collection(self, session: Any) -> bool:
            self.items = session.items = collect_tests(session, cell)
            session.testscollected = len(self.items)
            return True

        @pytest.hookimpl(tryfirst=True)
        def pytest_runtest_makereport(self, item: Any, call: Any) -> None:
            if call.excinfo or call.when == "call":
                earned[item.nodeid] = _share(call.excinfo and call.excinfo.value)

    evidence = Evidence()
    options = "--assert=plain --noconftest --disable-plugin-autoload --capture=sys -W ignore"
    quiet = "-p no:cacheprovider -p no:faulthandler -p no:unraisableexception -p no:terminal"
    pytest.main([*options.split(), *quiet.split(), "-c", os.devnull], [evidence])
    plt.close("all")
    points: dict[str, float] = {}
    shares: dict[str, float] = {}
    for item in evidence.items:
        name = item.originalname
        points[name] = getattr(item.obj, "points", 0)
        shares[name] = min(shares.get(name, 1), earned.get(item.nodeid, 0))
    return points, shares


def run_tests() -> None:
    """Run the calling cell's pytest functions; raise unless every one of them ran and passed."""
    _, shares = _run_cell(sys._getframe(1))
    faults = [name for name, share in shares.items() if share < 1]
    if faults or not shares:
        raise AssertionError(f"Not every test ran and passed: {', '.join(faults)}")
    print(f"All {len(shares)} tests passed.")


def score_tests(*earlier: str, seed: str = "") -> float:
    """The points that the calling cell's tests earn, which nbgrader reads as partial credit.

    They are tried again with the solution in place of the `earlier` functions, and then, for half
    the points, on the numbers that a blank `seed` gives.
    """
    caller = sys._getframe(1)
    names = caller.f_globals
    points, shares = _run_cell(caller)

    def shares_with(instead: dict[str, Any]) -> dict[str, float]:
        before = {name: names[name] for name in instead if name in names}
        names.update(instead)
        try:
            return _run_cell(caller)[1]
        finally:
            for name in instead:
                del names[name]
            names.update(before)

    if earlier and min(shares.values()) < 1:
        again = shares_with({name: getattr(SOLUTION, name) for name in earlier})
        better = {name: max(share, again[name]) for name, share in shares.items()}
        # An answer that spoils a test's data in place may pass any second run.
        if better != shares and all(s <= shares[name] for name, s in shares_with({}).items()):
            shares = better
    if seed and min(shares.values()) < 1 and min(shares_with({seed: ""}).values()) == 1:
        shares = {name: max(share, 0.5) for name, share in shares.items()}
    return _score(points, shares)
