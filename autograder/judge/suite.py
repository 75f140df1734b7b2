"""A master's hidden tests under real pytest: collected once, then run for each submission."""

import ast
import inspect
import io
import linecache
import re
import tokenize
import types
from collections.abc import Callable, Container
from copy import copy, deepcopy
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

import numpy as np
import pytest

from autograder.errors import CourseError
from autograder.homework.annotate import RUN_TESTS
from autograder.homework.kit.runner import _share, cell_as_module, collect_tests
from autograder.homework.master import Cell, Master, Role
from autograder.homework.scored_cells import ADD_SOLUTION, GENERATED, SCORE_TESTS
from autograder.judge.personal_numbers import RememberedGenerator, is_generator
from autograder.judge.statements import Statement, needed_above
from autograder.judge.stock_scores import stock_score
from autograder.judge.worker_handle import GraderFailed, WorkerLost
from autograder.names import bound_names, imported_names, read_names
from autograder.sandbox import refusals
from autograder.sandbox.arguments import is_mutable
from autograder.sandbox.own_objects import TESTS_MODULE, is_tests_own
from autograder.sandbox.pytest_plugin import ItemRunner, pytest_options

_PYPLOT = re.compile(r"^import matplotlib\.pyplot as plt$", re.M)


class _Pyplot(types.ModuleType):
    """Loads pyplot at its first use. That is slow, and a judge may never need to draw."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("_", "pytest")):  # pytest looks at every global
            raise AttributeError(name)
        return getattr(import_module(self.__name__), name)


@dataclass(frozen=True)
class Failure:
    requirement: str
    error: BaseException | None  # None: a test was skipped
    refused: list[str] = field(default_factory=refusals.take)  # by the channel, during the test


@dataclass
class Outcome:
    """What one run of a test cell showed."""

    failure: Failure | None = None  # the first; None only if every test ran and passed
    errors: dict[str, BaseException | None] = field(default_factory=dict)  # by test, if it ran
    score: float | None = None  # if the cell ends in one
    followed: dict[str, set[str]] = field(default_factory=dict)  # by test: see `assert_close`

    def share(self, test: str) -> float:
        return _share(self.errors[test]) if test in self.errors else 0

    def error(self, test: str) -> BaseException | None:
        """Its own error or, if it never ran, the one that stopped the cell."""
        return self.errors.get(test, self.failure.error if self.failure else None)


class Unanswered(NameError):
    """The notebook does not define a name that the question asks for."""


@dataclass
class CellTests:
    above: list[Statement]  # what it needs of earlier cells
    script: types.CodeType  # the whole cell, after the given statements that it waits for
    definitions: types.CodeType  # the part of it that needs no submission
    needs: set[str]  # the student's names that it uses
    module: types.ModuleType  # what pytest collects
    last: types.CodeType | None  # the expression that the cell ends in
    earlier: list[str]  # functions that the solution's may stand in for
    tries_blank_seed: bool
    items: list[tuple[pytest.Function, dict[str, Any]]] = field(default_factory=list)


class Suite:
    def __init__(self, master: Master) -> None:
        self.master = master
        # The functions of all cells share these globals, as they do in a notebook.
        self.namespace: dict[str, Any] = {"__name__": TESTS_MODULE}
        self.cells: dict[Cell, CellTests] = {}
        self.given_code: list[types.CodeType] = []  # of the cells that need no submission
        self.statements: list[Statement] = []  # of the others
        self._leads_to = {name: {name} for name in master.student_names}
        self._unknown = set(master.student_names)  # until there is a submission
        self._waiting: set[ast.stmt] = (
            set()
        )  # given statements that need one, such as `days = f(seed)`
        self._runner = ItemRunner()
        self._load(master.having(Role.GIVEN, Role.FREE))
        self._generators = {
            name: RememberedGenerator(value)
            for name, value in self.namespace.items()
            if is_generator(value) and not self._leads_to.get(name)
        }
        self.namespace |= self._generators
        self._given = dict(self.namespace)
        self._copiers = {
            name: copy if _is_flat(value) else deepcopy
            for name, value in self._given.items()
            if _is_changeable(value) and name != "__builtins__"
        }
        self._load(master.having(Role.TEST))

    def _load(self, cells: list[Cell]) -> None:
        for cell in cells:
            try:
                self._load_cell(cell)
            except Exception as error:
                raise CourseError(
                    f"Cell {cell.id} of {self.master.name} fails: {error!r}."
                ) from None

    def _load_cell(self, cell: Cell) -> None:
        if cell.role is Role.GIVEN and not cell.reads & self._unknown:
            if _PYPLOT.search(cell.source):
                self.namespace["plt"] = _Pyplot("matplotlib.pyplot")
            self.given_code.append(compile(_PYPLOT.sub("", cell.source), f"<{cell.id}>", "exec"))
            exec(self.given_code[-1], self.namespace)
            # It is for workers. Here its wrappers would outlast this homework, and none pickles.
            self.namespace["own_work"] = lambda *_: None
            return
        script, definitions, needs = [], [], set()
        body, earlier, tries_blank_seed = ast.parse(cell.source).body, [], False
        last = body[-1] if body and cell.role is Role.TEST else None
        for statement in body:
            text = ast.unparse(statement)
            if text.startswith(SCORE_TESTS):
                call: Any = statement.value  # type: ignore[attr-defined]
                earlier, tries_blank_seed = [name.value for name in call.args], bool(call.keywords)
                continue
            if text.startswith(GENERATED):
                exec(text, self.namespace)
                if text.startswith(ADD_SOLUTION):
                    self.statements.append(
                        Statement(statement, cell, {"SOLUTION"}, read_names(text))
                    )
                continue
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            if text == RUN_TESTS or (cell.role is Role.FREE and not is_import):
                continue
            bound, read = bound_names(text), read_names(text)
            if isinstance(statement, ast.For | ast.With):
                read -= bound  # its own loop variables
            used = set().union(*(self._leads_to.get(name, ()) for name in read))
            needs |= used
            self._leads_to |= dict.fromkeys(bound, used)
            script.append(statement)
            self.statements.append(Statement(statement, cell, bound | imported_names(text), read))
            is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
            is_result = statement is last and isinstance(statement, ast.Expr)
            if is_definition or not (used or is_result or isinstance(statement, ast.Assert)):
                definitions.append(statement)
            elif cell.role is Role.GIVEN:
                self._unknown |= bound
                self._waiting.add(statement)
        standalone = compiled(definitions, cell)
        exec(standalone, self.namespace)
        if cell.role is Role.TEST:
            file = f"<{cell.id}>"  # so that an author can be shown the line that failed
            linecache.cache[file] = len(cell.source), None, cell.source.splitlines(True), file
            ending = None
            if isinstance(last, ast.Expr) and last in script and not _is_silenced(cell.source):
                script.pop()
                ending = compile(ast.Expression(last.value), f"<{cell.id}>", "eval", optimize=0)
            # A cell that ends in a value has called its own tests.
            module = cell_as_module(
                cell.id, self._without_private_helpers(), set() if ending else cell.binds
            )
            above = needed_above(cell, self.statements)
            given = [each.node for each in above if each.node in self._waiting]
            self.cells[cell] = CellTests(
                above,
                compiled([*given, *script], cell),
                standalone,
                needs,
                module,
                ending,
                earlier,
                tries_blank_seed,
            )

    def _without_private_helpers(self) -> dict[str, Any]:
        """pytest would search the kit's many helpers for fixtures again in every cell."""
        return {k: v for k, v in self.namespace.items() if k[0] != "_" or k not in self._given}

    def given(self) -> dict[str, Any]:
        """What the set-up and data cells define, with copies of whatever an answer could change."""
        return self._given | {name: f(self._given[name]) for name, f in self._copiers.items()}

    def variables_among(self, names: set[str]) -> list[str]:
        """Those that are not the solution's functions, in order."""
        solution = self.namespace.get("SOLUTION")
        return sorted(n for n in names if not inspect.isfunction(getattr(solution, n, None)))

    def begin_submission(self) -> None:
        """Nothing that one student's code did to the tests' data may reach the next student."""
        for generator in self._generators.values():
            generator.drawn.clear()
        self.namespace.clear()
        self.namespace.update(self.given())

    def within_pytest(self, work: Callable[[], None]) -> None:
        """Call `work`, during which `run` may be used."""
        self._work = work
        self._escaped: BaseException | None = None
        status = pytest.main(pytest_options("logging", "warnings"), [self, self._runner])
        if self._escaped:
            raise self._escaped
        if status != pytest.ExitCode.OK:
            raise CourseError(f"pytest could not collect the tests of {self.master.name}.")

    def run(self, cell: Cell, answers: dict[str, Any], only: Container[str] = ()) -> Outcome:
        """Run the cell's tests, or `only` some. Call it for the cells in order."""
        tests, outcome = self.cells[cell], Outcome()
        missing = tests.needs - answers.keys()
        refusals.take()
        try:
            if missing and not cell.test_points:
                raise Unanswered(", ".join(sorted(missing)))
            for name in missing:
                self.namespace.pop(name, None)
            self.namespace.update({name: answers[name] for name in tests.needs - missing})
            exec(tests.script, self.namespace)
            if tests.last:
                outcome = outcome_of_score(repr(eval(tests.last, self.namespace)), cell)
        except (Exception, WorkerLost, pytest.fail.Exception, pytest.skip.Exception) as error:
            exec(tests.definitions, self.namespace)  # later cells may need its helpers
            return Outcome(Failure("", error))
        for item, parameters in tests.items:
            name = item.originalname
            if not only or name in only:
                self.namespace["_followed"] = outcome.followed[name] = set()
                fault = self._run_item(item, parameters, missing)
                if name not in outcome.errors or _share(fault) < outcome.share(name):
                    outcome.errors[name] = fault
                if fault and not outcome.failure:
                    outcome.failure = Failure(cell.requirements.get(name, ""), fault)
                if fault and not cell.test_points:
                    break
        return outcome

    def _run_item(
        self, item: pytest.Function, parameters: dict[str, Any], missing: set[str]
    ) -> BaseException | None:
        if parameters:
            item.callspec.params.update(deepcopy(parameters))
        refusals.take()
        error: BaseException | None = None
        if is_plain(item):
            try:
                item.obj()
            except (Exception, WorkerLost, pytest.fail.Exception, pytest.skip.Exception) as raised:
                error = raised
        else:
            error = self._runner.error_of(item)
        if isinstance(error, GraderFailed):
            raise error
        if isinstance(error, NameError) and error.name in missing:
            return Unanswered(error.name)
        return error

    def pytest_collection(self, session: pytest.Session) -> bool:
        session.items = []
        for tests in self.cells.values():
            for item in collect_tests(session, tests.module):
                assert isinstance(item, pytest.Function)
                parameters = item.callspec.params if hasattr(item, "callspec") else {}
                tests.items.append((item, dict(parameters)))
                session.items.append(item)
        session.testscollected = len(session.items)
        return True

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        try:
            if not session.testsfailed:
                self._work()
        except BaseException as error:  # pytest would swallow it
            self._escaped = error
        return True


def is_plain(item: pytest.Function) -> bool:
    """Whether pytest has nothing to set up for it. It would cost more than the test."""
    is_function = not item.cls and not inspect.iscoroutinefunction(item.obj)
    return is_function and not (item.fixturenames or any(item.iter_markers()))


def _is_silenced(source: str) -> bool:
    """Jupyter shows no result for a cell that ends in a semicolon."""
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    code = [token.string for token in tokens if token.string.strip() and token.string[0] != "#"]
    return code[-1] == ";"


def outcome_of_score(shown: str, cell: Cell) -> Outcome:
    """For a cell that ends in a value, which Jupyter would show so."""
    score = stock_score(shown, cell.points)
    if score > cell.points:  # nbgrader stops here too
        raise GraderFailed(f"cell {cell.id} gives {score:g}, which is more than its points")
    return Outcome(Failure("", None) if score < cell.points else None, score=score)


def _is_changeable(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.flags.writeable
    return isinstance(value, tuple) or is_mutable(value) or is_tests_own(value)


def _is_flat(value: object) -> bool:
    """Whether a shallow copy, which is much quicker, is as good as a deep one."""
    if isinstance(value, np.ndarray):
        return value.dtype != object
    if isinstance(value, list | dict | set | tuple):
        items = value.values() if isinstance(value, dict) else value
        return all(isinstance(item, int | float | str | type) for item in items)
    return False


def compiled(statements: list[ast.stmt], cell: Cell) -> types.CodeType:
    return compile(ast.Module(statements, []), f"<{cell.id}>", "exec", optimize=0)
