"""A worker's side of running a hidden test cell. It uses the kit that the notebook has."""

import marshal
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any, NamedTuple

from autograder.sandbox.arguments import is_mutable, state
from autograder.sandbox.libraries import WORKER_PYTEST
from autograder.sandbox.own_objects import TESTS_MODULE


class TestCell(NamedTuple):
    """As the judge sends it, by `marshal`."""

    id: str
    given: list[CodeType]  # the set-up and data cells; none if it is to use the notebook's names
    needs: set[str]  # the student's names
    reads: set[str]  # all its global names
    steps: list[CodeType]  # what it needs of earlier cells, and then its own code
    last: CodeType | None  # the expression that it ends in
    tests: list[str]  # plain functions; or, for pytest to search, all that the cell defines
    needs_pytest: bool


def run_tests(
    notebook: dict[str, Any],
    note_error: Callable[[BaseException], None],
    packed: bytes,
    seed: dict[str, Any],
) -> tuple[str, list[tuple[Any, ...]]]:
    """The cell's last value, and how each run of a test went. "" names the cell's own code."""
    cell = TestCell(*marshal.loads(packed))
    names = _fresh_names(cell, notebook) if cell.given else notebook
    names.update(seed)

    def described(test: str, error: BaseException | None) -> tuple[Any, ...]:
        """With the share, the error's built-in class and message, and whether the student's."""
        if error is None:
            return test, 1, "", "", False
        note_error(error)
        files = (frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__))
        kind = next(each for each in type(error).__mro__ if each.__module__ == "builtins")
        is_students = any(file.startswith("<cell ") for file in files)
        return test, names["_share"](error), kind.__name__, str(error), is_students

    with warnings.catch_warnings(action="ignore"):
        try:
            for step in cell.steps:
                exec(step, names)
            if cell.last:
                return repr(eval(cell.last, names)), []
        except BaseException as error:
            return "", [described("", error)]
        runs = _under_pytest(cell, names) if cell.needs_pytest else _called(cell, names)
        return "", [described(*run) for run in runs]


def _fresh_names(cell: TestCell, notebook: dict[str, Any]) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": TESTS_MODULE, "plt": sys.modules.get("matplotlib.pyplot")}
    for code in cell.given:
        exec(code, names)
    vars(names["_class"]).update(vars(notebook["_class"]))  # whose personal numbers these are
    given = cell.reads & names.keys() & notebook.keys()
    shared = {name for name in given if _is_as_given(notebook[name], names[name])}
    names.update({name: notebook[name] for name in shared | cell.needs & notebook.keys()})
    return names


def _is_as_given(theirs: object, fresh: object) -> bool:
    """The test must then have the notebook's own, to know a subclass or to see a change to it."""
    if isinstance(theirs, type) and isinstance(fresh, type):
        return theirs.__name__ == fresh.__name__
    is_data = type(theirs) is type(fresh) and is_mutable(fresh)
    return is_data and (state(theirs) or b"") == state(fresh)


def _called(cell: TestCell, names: dict[str, Any]) -> Iterator[tuple[str, BaseException | None]]:
    for test in cell.tests:
        try:
            names[test]()
        except BaseException as error:
            yield test, error
        else:
            yield test, None


def _under_pytest(cell: TestCell, names: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    pytest, module = sys.modules[WORKER_PYTEST], names["cell_as_module"](cell.id, names, cell.tests)
    for item in names["collect_tests"](pytest.SESSION, module):
        yield item.originalname, pytest.RUNNER.error_of(item)
