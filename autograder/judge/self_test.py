"""Grading a master's own solutions, before any student's work."""

import pytest

from autograder.errors import CourseError
from autograder.homework.homework import Homework
from autograder.homework.local_run import LocalRun
from autograder.homework.master import RUN_IN_WORKER
from autograder.homework.simulation import filled_in, solutions
from autograder.judge.cross_check import FAILS_IN_WORKER
from autograder.judge.pool import Judges
from autograder.results import CellResult, Result

CANNOT_CROSS = (
    "passes in one process, and fails in the grader. So its test does what cannot cross the "
    "channel, or its solution does what a worker may not. For the first, put that test in a cell "
    f"with the line `{RUN_IN_WORKER}`. See “What else tests can use” in docs/homework.md."
)


def require_full_marks(pool: Judges, homework: Homework) -> None:
    """A broken test, or a broken machine, must not cost a whole class its marks."""
    solved = filled_in(homework.master, solutions(homework.master), "instructor")
    # Every judge does it: none stands idle, and each makes its test cases on the way.
    for _, result in list(pool.grade([solved] * len(pool.processes))):
        _require_full_marks(result, homework)


def _require_full_marks(result: Result, homework: Homework) -> None:
    if result.not_graded:
        reason = result.not_graded.reason
        raise CourseError(f"The solutions of {homework.name} cannot be graded: {reason}.")
    if failed := [cell for cell in result.cells if not cell.written and not cell.passed]:
        first, *others = failed
        cause, is_cross_checked, _ = first.cause.partition(f". {FAILS_IN_WORKER}")
        advice = FAILS_IN_WORKER if is_cross_checked else "Mend the test or the solution."
        if passes_locally(homework, first):
            advice = f"It {CANNOT_CROSS}"
        if others:
            advice += f" These fail too: {', '.join(cell.cell_id for cell in others)}."
        raise CourseError(
            f"The solution in {homework.name} fails its own test {first.cell_id} "
            f"({cause[:500]}), so nothing was changed. {advice} An edit to the course's master "
            "reaches a class when you release it."
        )


def passes_locally(homework: Homework, failed: CellResult) -> bool:
    """Whether the solutions pass that cell's tests with no channel between them."""
    # Here, nothing would stop an endless loop.
    if "WorkerLost" in failed.cause or FAILS_IN_WORKER in failed.cause:
        return False
    cell = homework.master.by_id[failed.cell_id]
    try:
        return all(share == 1 for share in LocalRun(homework).shares(cell).values())
    except (Exception, pytest.fail.Exception, pytest.skip.Exception):
        return False
