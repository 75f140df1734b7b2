"""Steps that a homework gained after a student took their copy of it cost that student nothing."""

import ast
from collections.abc import Container
from functools import cache

from autograder.homework.master import Cell, Master, Role, functions_and_methods, source_of
from autograder.homework.release_lines import IN_EVERY_SETUP
from autograder.names import read_names
from autograder.results import NOT_ASKED, CellResult, Requirement, Result
from autograder.submissions.matching import Match

_MISSING = "This step is not in your notebook. Take a fresh copy of the homework, which has it."


def credit_later_steps(result: Result, match: Match, master: Master) -> None:
    """A test of a name that the notebook never mentions earns what the other tests earn on average.

    A copy that has the step names it in its question and in its quick check, answered or not.
    """
    failed = [cell for cell in result.cells if not cell.written and not cell.passed]
    # The long set-up cell comes last, so that most searches end before it.
    text = "\n".join(cell.source for cell in match.handed[::-1]) if failed else ""
    if IN_EVERY_SETUP not in text:
        return
    unasked: list[tuple[CellResult, Requirement | None]] = []
    for verdict in failed:
        tests: list[Requirement | None] = [*verdict.tests] or [None]
        for test, names in zip(tests, _asked(master, master.by_id[verdict.cell_id]), strict=True):
            if any(name not in text for name in names):
                unasked.append((verdict, test))
    if not unasked:
        return
    automatic = [cell for cell in result.cells if not cell.written]
    points = sum(cell.points for cell in automatic)
    points -= sum((test or verdict).points for verdict, test in unasked)
    earned = result.autograded_points
    earned -= sum((test or verdict).earned or 0 for verdict, test in unasked)
    rate = min(earned / points, 1) if points > 0 else 0
    for verdict, test in unasked:
        verdict.cause, verdict.earned = NOT_ASKED, round(rate * verdict.points, 2)
        if test:
            test.share, test.reason = rate, NOT_ASKED
            verdict.earned = points_earned(verdict.tests)
    for cell_id in dict.fromkeys(verdict.cell_id for verdict, _ in unasked):
        result.repairs.append(f"Test {cell_id} has a step that this copy lacks: scored pro rata.")


def keep_credit_only_for(added: Container[str], result: Result) -> None:
    """Where no person looks at a mark, deleting a hard question must not earn its points."""
    for verdict in result.cells:
        if verdict.cause == NOT_ASKED and verdict.cell_id not in added:
            for test in (test for test in verdict.tests if test.reason == NOT_ASKED):
                test.share, test.reason = 0, _MISSING
            verdict.cause = _MISSING
            verdict.earned = points_earned(verdict.tests)


def points_earned(tests: list[Requirement]) -> float:
    return round(sum(test.points * test.share for test in tests), 2)


@cache
def _asked(master: Master, cell: Cell) -> list[set[str]]:
    """For each test with its own points, or for the whole cell: the answer's names that it uses."""
    above = master.cells[: master.cells.index(cell)]
    answer = next((each for each in reversed(above) if each.role is Role.ANSWER), None)
    asked = master.asked_of[answer.id] if answer else set()
    # A name that even the present release never mentions says nothing of a copy's age.
    asked = {name for name in asked if any(name in source_of(c.released) for c in master.cells)}
    reads = {
        node.name: read_names(ast.unparse(node)) & asked
        for node in functions_and_methods(ast.parse(cell.source))
    }
    return [reads[test] or asked for test in cell.test_points] or [cell.reads & asked]
