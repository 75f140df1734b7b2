"""The quick checks that students run, which also warn of packages that the grader lacks."""

import contextlib
import os
import sys
import types
from collections.abc import Iterator
from typing import Any

from autograder.homework.kit.examples import _example_faults
from autograder.homework.kit.plots import _WrongCurve

_verdicts: dict[str, str] = {}  # the latest of each quick check
_absent_packages: set[str] = set()


def absent_from_grader(*packages: str) -> None:
    """Name the packages that the quick checks should warn about."""
    _absent_packages.update(packages)
    if os.environ.get("NBGRADER_EXECUTION"):
        from importlib.util import find_spec

        # Not None in `sys.modules`, which SciPy would take for an imported torch.
        installed = [package for package in packages if find_spec(package)]

        def refuse(name: str, *_: Any) -> None:
            if name in installed and name in _absent_packages:
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)

        for package in installed:
            sys.modules.pop(package, None)
        sys.meta_path.insert(0, types.SimpleNamespace(find_spec=refuse))


def _absent_packages_in_use() -> list[str]:
    seen: set[str] = set()
    for name, value in list(globals().items()):
        if name.startswith("_"):
            continue
        if isinstance(value, types.FunctionType) and value.__globals__ is globals():
            seen.update(value.__code__.co_names)
        is_module = isinstance(value, types.ModuleType)
        seen.add(value.__name__ if is_module else str(getattr(value, "__module__", "")))
    return sorted(_absent_packages & {name.partition(".")[0] for name in seen})


@contextlib.contextmanager
def check(what: str) -> Iterator[None]:
    """Report on the assertions inside and on the public examples, without stopping the notebook."""
    verdict = "✓", "the quick check passes. The hidden tests check more."
    try:
        yield
    except Exception as error:
        verdict = _verdict_on(error)
    try:
        if verdict[0] != "…" and (faults := _example_faults(what, globals())):
            verdict = "✗", "\n  ".join(faults)
    except Exception as error:
        verdict = _verdict_on(error)
    _verdicts[what] = verdict[0]
    print(f"{verdict[0]} {what}: {verdict[1]}")
    _warn_of_packages()


def _verdict_on(error: Exception) -> tuple[str, str]:
    if isinstance(error, NotImplementedError):
        return "…", "not answered yet."
    if isinstance(error, NameError):
        return "…", f"{error}. Is it spelt so, and has its cell run without an error?"
    if isinstance(error, _WrongCurve):
        return "✗", "{} On this cell's example you draw {}; expected: {}.".format(
            error, *error.points
        )
    if isinstance(error, AssertionError):
        return "✗", f"{error}"
    return "✗", f"your code raised {error.__class__.__name__}: {error}"


def _warn_of_packages() -> bool:
    packages = _absent_packages_in_use()
    for package in packages:
        print(f"✗ {package} is not allowed: the grader lacks it, so work using it earns nothing.")
    return bool(packages)


def sum_up(*checks: str, written: int = 0) -> None:
    """Say how the quick checks stand, and whether the notebook is fit to hand in."""
    passed = [what for what in checks if _verdicts.get(what) == "✓"]
    print(f"{len(passed)} of {len(checks)} quick checks pass.")
    for sign, words in [("✗", "To mend"), ("…", "Not answered"), (None, "Not run")]:
        if names := [what for what in checks if _verdicts.get(what) == sign]:
            print(f"{sign or '…'} {words}: {', '.join(names)}.")
    if _warn_of_packages() or len(passed) < len(checks):
        print("Not finished. If you hand it in now, you still earn points for what is right.")
    else:
        print("Your code is fit to hand in, if this comes from a restart and a run of all cells.")
    if written:
        print("This cell cannot see written answers: look for any YOUR ANSWER HERE that is left.")


def _validate(*checks: str) -> None:
    """`nbgrader validate` looks only at test cells, so there they repeat the quick check."""
    if os.environ.get("NBGRADER_VALIDATING"):
        failed = [what for what in checks if _verdicts.get(what) != "✓"]
        assert not failed, f"The quick check of {', '.join(failed)} does not pass."
