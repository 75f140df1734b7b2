"""A test cell that its author has asked to run in the worker, beside the student's live objects.

The student's code could read such a cell and the solutions. So the caller ends that worker, and
nothing that it answers is kept but shares, built-in classes of errors, and the master's own words.
"""

import ast
import marshal
from functools import cache
from typing import Any

from autograder.homework.kit.credit import _Unmet
from autograder.homework.master import Cell
from autograder.judge.suite import Failure, Outcome, Suite, Unanswered, outcome_of_score
from autograder.judge.worker_handle import WorkerLost
from autograder.sandbox.rpc import error_class


def run_in_worker(suite: Suite, cell: Cell, answers: dict[str, Any], run_tests: Any) -> Outcome:
    """As `Suite.run`. `run_tests` is the helper of that name in `in_worker.py`."""
    tests = suite.cells[cell]
    missing = sorted(tests.needs - answers.keys())
    if missing and not cell.test_points:
        return Outcome(Failure("", Unanswered(", ".join(missing))))
    seed = {name: answers[name] for name in answers.keys() & {suite.master.seed_name}}
    try:
        code = marshal.dumps((suite.code_through(cell), tests.last))
        score, shares, faults = run_tests(code, seed, [*cell.requirements])
        if "" in faults:
            return Outcome(Failure("", _error(cell, missing, 0, *faults[""])))
        if tests.last:
            return outcome_of_score(score, cell)
        outcome = Outcome()
        for name, requirement in cell.requirements.items():
            share = min(max(0.0, float(shares.get(name, 0))), 1)
            fault = faults.get(name, ("AssertionError", "", False))
            error = None if share == 1 else _error(cell, missing, share, *fault)
            outcome.errors[name] = error
            if error and not outcome.failure:
                outcome.failure = Failure(requirement, error)
        return outcome
    except WorkerLost as error:
        return Outcome(Failure("", error))
    except Exception:  # its answer has been tampered with
        return Outcome(Failure("", RuntimeError()))


def _error(
    cell: Cell, missing: list[str], share: float, kind: str, said: str, is_students: bool
) -> Exception:
    if kind == "NameError" and (names := [name for name in missing if f"'{name}'" in said]):
        return Unanswered(names[0])
    if kind == "AssertionError" and not is_students:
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
