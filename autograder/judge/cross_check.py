"""Running tests that have passed once more, in the worker, where it can only cost points.

In the judge, a test that something does *not* happen passes if that thing cannot cross the channel.
In the worker it sees everything, but the student's code could fake a pass. It must pass in both.
"""

from contextlib import suppress
from pathlib import Path

from autograder.homework.master import RUN_IN_JUDGE, Cell
from autograder.judge.causes import cause, full_cause
from autograder.judge.later_steps import points_earned
from autograder.judge.retrying import Attempts, earned
from autograder.judge.session import Session
from autograder.judge.suite import Outcome
from autograder.judge.worker_handle import WorkerLost
from autograder.results import CellResult
from autograder.sandbox.scratch import is_as_copied

FAILS_IN_WORKER = (
    "It passes in the judge, and fails when it is run again beside the solution's own objects. "
    f"Mend the test or the solution, or leave that run out with the line `{RUN_IN_JUDGE}`."
)


def cross_check(attempts: Attempts, verdicts: list[CellResult]) -> None:
    """It comes last, since the worker has then seen the tests."""
    session, tests = attempts.session, attempts.worker_tests
    cells = tests.to_cross_check - attempts.allowed_for - attempts.from_the_end
    credited = {verdict.cell_id: verdict for verdict in verdicts if _has_credit(verdict)}
    due = [c for c in cells if c.id in credited and not session.loops(tests.suite.cells[c].needs)]
    for count, cell in enumerate(sorted(due, key=session.place_of) if attempts.kit else ()):
        if count:
            session.go_on(cell)
        else:  # in a new worker, since the first run may have left its traces
            session.restart(cell)
        with suppress(Exception, WorkerLost), session.answers_at(cell, set()) as answers:
            assert session.worker
            # The judge makes allowance for these, and tests in the worker cannot.
            if session.worker.ask("raises warnings") or _has_changed_data(session):
                continue
            outcome = tests.run(cell, answers, session.worker)
            if outcome.failure and not isinstance(outcome.failure.error, WorkerLost):
                _lower(credited[cell.id], cell, outcome, is_authors=not attempts.student)


def _has_changed_data(session: Session) -> bool:
    assert session.worker
    folder = Path(session.worker.scratch)
    return not all(is_as_copied(folder / name) for name in session.master.rules.files)


def _has_credit(verdict: CellResult) -> bool:
    return bool(verdict.passed or verdict.earned or any(test.share for test in verdict.tests))


def _lower(verdict: CellResult, cell: Cell, outcome: Outcome, *, is_authors: bool) -> None:
    assert outcome.failure
    for name, test in zip(cell.test_points, verdict.tests, strict=True):
        if outcome.share(name) < test.share:
            test.share, test.reason = outcome.share(name), cause(outcome.error(name)) or test.reason
    if verdict.tests:
        verdict.earned = points_earned(verdict.tests)
    else:
        verdict.earned = min(verdict.earned or 0, earned(cell, outcome))
    if verdict.passed:
        error = outcome.failure.error
        verdict.passed, verdict.failed = False, outcome.failure.requirement
        verdict.cause = f"{full_cause(error)}. {FAILS_IN_WORKER}" if is_authors else cause(error)
