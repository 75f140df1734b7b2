"""A master run in this process, for the build and `verify`. Never for a student's code."""

import contextlib
import inspect
import io
import warnings
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from types import CodeType, SimpleNamespace
from typing import Any

from autograder.errors import CourseError
from autograder.files import write_files
from autograder.homework.homework import Homework
from autograder.homework.magics import plain_python
from autograder.homework.master import Cell, Master, Role
from autograder.homework.scored_cells import SCORE_TESTS

SEED = "instructor"


@cache
def _compiled(source: str) -> CodeType:
    lines = (
        line for line in source.splitlines() if not line.startswith((SCORE_TESTS, "run_tests("))
    )
    return compile(plain_python("\n".join(lines)), "<cell>", "exec")


def tests_of(master: Master, answer: Cell) -> list[Cell]:
    """The cells between this answer and the next whose tests have points of their own."""
    following = master.cells[master.cells.index(answer) + 1 :]
    own = takewhile(lambda cell: cell.role is not Role.ANSWER, following)
    return [cell for cell in own if cell.role is Role.TEST and cell.test_points]


class LocalRun:
    def __init__(self, homework: Homework) -> None:
        self.master = master = homework.master
        self.folder = TemporaryDirectory() if homework.files else None
        if self.folder:
            write_files(Path(self.folder.name), homework.files)
        self.names: dict[str, Any] = {"__name__": "local_run"}
        for cell in master.cells:
            try:
                if cell.role is Role.SEED:
                    self.names[str(master.seed_name)] = SEED
                elif cell.role in (Role.GIVEN, Role.ANSWER) or (
                    cell.role is Role.TEST and cell.test_points
                ):
                    self.run(cell.source)
                    self.names["own_work"] = lambda *_: None  # it would change this process
            except Exception as error:
                raise CourseError(f"Cell {cell.id} of {master.name} fails: {error!r}.") from None

    def run(self, source: str) -> str:
        """Returns what it printed."""
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            place = contextlib.chdir(self.folder.name) if self.folder else contextlib.nullcontext()
            with place, warnings.catch_warnings(action="ignore"):
                exec(_compiled(source), self.names)
            return printed.getvalue()

    @contextlib.contextmanager
    def trying(self, source: str = "", version: int | None = None) -> Iterator[dict[str, Any]]:
        """Run other code, on one version of the personal numbers, and then undo it."""
        before = dict(self.names)
        self.names["_class"].version = version
        try:
            if version is not None:
                self.run(self.master.personal_setup)
            self.run(source)
            yield self.names
        finally:
            before["_class"].version = None
            self.names.clear()
            self.names.update(before)

    def shares(self, test: Cell) -> dict[str, float]:
        """What each of the cell's tests earns as the answers now stand."""
        self.run(test.source)
        functions = [self.names.get(name) for name in test.requirements]
        if all(inspect.isfunction(f) and not f.__code__.co_argcount for f in functions):
            return {name: self._share_of(name) for name in test.requirements}
        others = {name for name in self.names if name.lower().startswith("test")} - test.binds
        names = {name: self.names[name] for name in self.names.keys() - others}
        self.names["_caller"] = SimpleNamespace(f_globals=names, f_code=_compiled(test.source))
        self.run("_shares = _run_cell(_caller)[1]")  # fixtures and parameters need pytest
        return {name: self.names["_shares"].get(name, 0) for name in test.requirements}

    def _share_of(self, test: str) -> float:
        import pytest

        try:
            self.run(f"{test}()")
        except (Exception, pytest.fail.Exception, pytest.skip.Exception) as error:
            return self.names["_share"](error)
        return 1

    def share(self, answer: Cell) -> float:
        """How much of its points the answer earns as it now stands."""
        earned = total = 0.0
        for cell in tests_of(self.master, answer):
            for name, share in self.shares(cell).items():
                points = cell.test_points[name] or 1  # those of an optional question count alike
                earned, total = earned + points * share, total + points
        return earned / total
