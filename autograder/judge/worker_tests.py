"""Running a test cell in the worker, beside the student's live objects.

The student's code could read that cell. So the worker is not used for anything else afterwards, and
nothing that it answers is kept but shares, built-in classes of errors, and the master's own words.
"""

import ast
import marshal
import re
from functools import cache
from typing import Any

from autograder.homework.kit.credit import _Unmet
from autograder.homework.master import Cell, Master, Role
from autograder.judge.statements import may_miss_something
from autograder.judge.suite import (
    Failure,
    Outcome,
    Suite,
    Unanswered,
    compiled,
    is_plain,
    outcome_of_score,
)
from autograder.judge.worker_handle import WorkerHandle, WorkerLost
from autograder.sandbox.rpc import error_class
from autograder.sandbox.running_tests import TestCell


class WorkerTests:
    def __init__(self, suite: Suite) -> None:
        self.suite = suite
        self._code = cache(self._code_of)
        names = suite.master.student_names - {suite.master.seed_name}
        doubtful = {
            each.node
            for each in suite.statements
            if not each.cell.runs_only_in_judge and may_miss_something(each, names)
        }
        own = {each.cell for each in suite.statements if each.node in doubtful}
        self.to_cross_check = {
            cell
            for cell, tests in suite.cells.items()
            if cell in own or any(each.node in doubtful for each in tests.above)
            if not (cell.runs_in_worker or cell.runs_only_in_judge)
        }

    def run(self, cell: Cell, answers: dict[str, Any], worker: WorkerHandle) -> Outcome:
        """As `Suite.run`."""
        tests = self.suite.cells[cell]
        missing = sorted(tests.needs - answers.keys())
        if missing and not cell.test_points:
            return Outcome(Failure("", Unanswered(", ".join(missing))))
        seed = {name: answers[name] for name in answers.keys() & {self.suite.master.seed_name}}
        try:
            score, runs = worker.ask("run tests", self._code(cell), seed)
            if tests.last and not runs:
                return outcome_of_score(score, cell)
            return _outcome(cell, missing, runs)
        except WorkerLost as error:
            return Outcome(Failure("", error))
        except Exception:  # its answer has been tampered with
            return Outcome(Failure("", RuntimeError()))

    def _code_of(self, cell: Cell) -> bytes:
        """No more than the cell needs: the solutions go along only if it uses them."""
        suite, tests = self.suite, self.suite.cells[cell]
        in_notebook = _needs_notebooks_names(cell, suite.master)
        above = [s for s in tests.above if s.cell.role is Role.TEST or not in_notebook]
        reads = cell.reads.union(*(each.reads for each in above))
        if "SOLUTION" in reads:
            above += [s for s in suite.statements if s.cell is cell and "SOLUTION" in s.binds]
        steps = [*(compiled([each.node], each.cell) for each in above), tests.script]
        needs_pytest = not all(is_plain(item) for item, _ in tests.items)
        given = [] if in_notebook else suite.given_code
        names = sorted(cell.binds) if needs_pytest else [*cell.requirements]
        sent = TestCell(cell.id, given, tests.needs, reads, steps, tests.last, names, needs_pytest)
        return marshal.dumps(tuple(sent))


def _needs_notebooks_names(cell: Cell, master: Master) -> bool:
    """Otherwise it gets names of its own, so that the student may reuse one such as `close`."""
    replaces = cell.binds & (master.student_names | master.given_names)
    replaces_inside = re.search(r"^\s*(global|del) ", cell.source, re.MULTILINE)
    return "globals" in cell.reads or (cell.runs_in_worker and bool(replaces or replaces_inside))


def _outcome(cell: Cell, missing: list[str], runs: list[Any]) -> Outcome:
    """A test with parameters earns what its worst run earns."""
    outcome = Outcome()
    for name, requirement in {"": "", **cell.requirements}.items():
        own = [run[1:] for run in runs if run[0] == name]
        if not (own or name):
            continue
        share, *fault = min(own, key=lambda run: run[0], default=(0, "AssertionError", "", False))
        error = None if share >= 1 else _error(cell, missing, max(0.0, share), *fault)
        if not name:
            return Outcome(Failure("", error))
        outcome.errors[name] = error
        if error and not outcome.failure:
            outcome.failure = Failure(requirement, error)
    return outcome


def _error(
    cell: Cell, missing: list[str], share: float, kind: str, said: str, is_students: bool
) -> Exception:
    if kind == "NameError" and (names := [name for name in missing if f"'{name}'" in said]):
        return Unanswered(names[0])
    if kind in ("AssertionError", "BaseException") and not is_students:  # or `pytest.fail`
        error: Exception = _Unmet(" ".join(r for r in _reasons(cell) if r in said), share)
    else:
        error = error_class(kind)()
        vars(error).update({"raised_remotely": True} if is_students else {})
    error.args = (f"{said}"[:500],)  # which only the master's author is ever shown
    return error


@cache
def _reasons(cell: Cell) -> list[str]:
    """Those that the cell gives to `require` or `require_all` as plain strings."""
    demands = []
    for node in ast.walk(ast.parse(cell.source)):
        match node:
            case ast.Call(ast.Name("require"), parts):
                demands.append(parts)
            case ast.Call(ast.Name("require_all"), tuples):
                demands += [each.elts for each in tuples if isinstance(each, ast.Tuple)]
    words = (getattr(parts[1], "value", None) for parts in demands if len(parts) > 1)
    return [*dict.fromkeys(text for text in words if isinstance(text, str))]
