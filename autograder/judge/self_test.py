"""Grading a master's own solutions, before any student's work."""

import pytest

from autograder.errors import CourseError
from autograder.homework.homework import Homework
from autograder.homework.local_run import LocalRun
from autograder.homework.master import RUN_IN_WORKER
from autograder.homework.one_process import one_process_faults
from autograder.homework.simulation import filled_in, solutions
from autograder.judge.pool import Judges
from autograder.results import CellResult, Result

CANNOT_CROSS = (
    "passes in one process, and fails in the grader. So its test does what cannot cross the "
    "channel, or its solution does what a worker may not. For the first, put that test in a cell "
    f"with the line `{RUN_IN_WORKER}`. See “What else tests can use” in docs/homework.md."
)


def require_full_marks(pool: Judges, homework: Homework) -> None:
    """A broken test, or a broken machine, must not cost a whole class its marks."""
    for fault in one_process_faults(homework.master):
        raise CourseError(f"{homework.name}: {fault}")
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
        advice = "Mend the test or the solution."
        if passes_locally(homework, first):
            advice = f"It {CANNOT_CROSS}"
        if others:
            advice += f" These fail too: {', '.join(cell.cell_id for cell in others)}."
        raise CourseError(
            f"The solution in {homework.name} fails its own test {first.cell_id} "
            f"({first.cause[:500]}), so nothing was changed. {advice}"
        )


def passes_locally(homework: Homework, failed: CellResult) -> bool:
    """Whether the solutions pass that cell's tests with no channel between them."""
    if "WorkerLost" in failed.cause:  # here, nothing would stop an endless loop
        return False
    cell = homework.master.by_id[failed.cell_id]
    try:
        return LocalRun(homework).passes(cell)
    except (Exception, pytest.fail.Exception, pytest.skip.Exception):
        return False
