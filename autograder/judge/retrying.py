"""Running one test cell on a submission, and trying again where the student deserves it."""

import re
from contextlib import suppress
from typing import Any

from autograder.homework.kit.runner import _score
from autograder.homework.master import Cell, Role
from autograder.judge.remote_kit import HELPERS, RemoteKit
from autograder.judge.session import Session
from autograder.judge.suite import Failure, Outcome
from autograder.judge.worker_handle import WorkerLost
from autograder.judge.worker_tests import WorkerTests
from autograder.sandbox.rpc import holds_remote

_SEEDS = re.compile(r"random\.(seed|[gs]et_?state)\b")
_BLANK_SEED = (
    "This is right for the numbers that the notebook shows before an id is typed, and not for "
    "yours. Type your id first, and run the cells below it again."
)


class Allowance(AssertionError):
    """Stands for a test's error when a second attempt earned more."""

    def __init__(self, reason: str, share: float) -> None:
        self.reason, self.share = reason, share


def earned(cell: Cell, outcome: Outcome) -> float:
    if cell.test_points:
        return _score(cell.test_points, {test: outcome.share(test) for test in cell.test_points})
    if outcome.score is not None:
        return outcome.score
    return 0 if outcome.failure else cell.points


class Attempts:
    def __init__(
        self, tests: WorkerTests, kit: RemoteKit | None, session: Session, seed: str, student: str
    ) -> None:
        self.suite, self.worker_tests, self.kit, self.session = tests.suite, tests, kit, session
        self.seed, self.student = seed, student
        self.repairs: list[str] = []
        self.from_the_end: set[Cell] = set()  # tests that took the last definitions
        self.allowed_for: set[Cell] = set()  # tests that took other numbers, or a right function
        self.faulty: set[str] = set()  # names whose own tests have failed
        self.forgiven: dict[tuple[Cell, str], list[str]] = {}  # by test: faults put right for it

    def best(self, cell: Cell) -> Outcome:
        """Try the answers at the test's place, then as the student's session may have had them."""
        tests, seed_name = self.suite.cells[cell], str(self.suite.master.seed_name)
        outcome = first = self._run(cell, cell)

        def better(other: Outcome, repair: str) -> Outcome:
            is_no_better = other.failure and earned(cell, other) <= earned(cell, outcome)
            if is_no_better or self._gains_by_repeating(cell, first):
                return outcome
            self.repairs.append(f"Test {cell.id} used {repair}.")
            return other

        if outcome.failure and self.session.changes_later(cell, tests.needs):
            later = self._run(cell, None)
            outcome = better(later, "a definition from further down")
            self.from_the_end |= {cell} if outcome is later else set()
        if outcome.failure and seed_name in tests.needs and self.student and not self.seed:
            other = self._run(cell, cell, {seed_name: self.student})
            outcome = better(other, f"the numbers of {self.student!r}")
            self.allowed_for |= {cell} if outcome is other else set()
        if outcome.failure and tests.earlier and not self.session.loops(tests.needs):
            with suppress(Exception, WorkerLost):
                self._with_earlier_put_right(cell, outcome)
        may_be_early = outcome.failure and tests.tries_blank_seed and self.seed
        if may_be_early and not self._run(cell, cell, {seed_name: ""}).failure:
            _allow_for_blank_seed(cell, outcome)
            self.allowed_for.add(cell)
        if outcome.failure:
            self.faulty |= tests.needs
        return outcome

    def _gains_by_repeating(self, cell: Cell, first: Outcome) -> bool:
        """An answer that spoils a test's data in place may find nothing to spoil the next time."""
        again = self._run(cell, cell)
        gains = (again.share(test) > first.share(test) for test in cell.test_points)
        return not again.failure or any(gains) or earned(cell, again) > earned(cell, first)

    def has_live_variables(self, cell: Cell) -> bool:
        """Whether a variable that the cell tests stays in the worker, where it can still change."""
        values = self.session.values(cell)
        names = self.suite.variables_among(values.keys() & self.suite.cells[cell].needs)
        return holds_remote([values[name] for name in names])

    def in_new_worker(self, cell: Cell) -> Outcome:
        self.session.restart()
        return self._run(cell, None if cell in self.from_the_end else cell)

    def reach_worker(self) -> dict[str, Any]:
        """Point the kit at the present worker's helpers."""
        helpers = self.session.values(None).get(HELPERS)
        if self.kit:
            self.kit.answered.clear()
            self.kit.helpers = helpers if isinstance(helpers, dict) else {}
        return self.kit.helpers if self.kit else {}

    def _run(
        self, cell: Cell, place: Cell | None, instead: dict[str, str] | None = None
    ) -> Outcome:
        outcome, waiting = None, list(cell.test_points)
        while outcome is None or waiting:
            if cell.runs_in_worker and place:  # a later cell may change its objects
                self.session.restart(place)
            with self.session.answers_at(place, self.suite.cells[cell].needs) as answers:
                self.reach_worker()
                latest = self._test(cell, answers | (instead or {}), waiting)
            outcome = outcome or latest
            outcome.errors |= latest.errors
            outcome.followed |= latest.followed
            assert self.session.worker
            if (lost := self.session.worker.lost) and not cell.test_points:
                requirement = outcome.failure.requirement if outcome.failure else ""
                return Outcome(Failure(requirement, WorkerLost(lost)))
            # One test's endless loop does not cost the tests after it.
            stopped = [test for test in waiting if isinstance(latest.errors.get(test), WorkerLost)]
            waiting = stopped[1:]
        return outcome

    def _test(self, cell: Cell, answers: dict[str, Any], only: list[str]) -> Outcome:
        assert self.session.worker
        if cell.runs_in_worker:
            outcome = self.worker_tests.run(cell, answers, self.session.worker)
            if not self.session.worker.lost:  # it has seen the tests
                self.session.restart()
            return outcome
        with self.session.worker.testing():
            if _SEEDS.search(cell.source):
                with suppress(WorkerLost):  # the test's first call will find that out
                    self.session.worker.share_global_generators()
            return self.suite.run(cell, answers, only)

    def _with_earlier_put_right(self, cell: Cell, outcome: Outcome) -> None:
        """One slip costs once: the solution stands in for the earlier functions called."""
        tests, failed = self.suite.cells[cell], _failed(cell, outcome)
        with self.session.answers_at(cell, tests.needs) as answers:
            helpers = self.reach_worker()
            functions = [name for name in tests.needs if callable(answers.get(name))]
            # Values were worked out before any test ran, so their cells must run again.
            sources = [] if functions else self._cells_behind(cell)
            suspects = set(tests.earlier) if functions else self.faulty & set(tests.earlier)
            if not suspects or not (used := suspects & set(helpers["uses"](functions, sources))):
                return
            right = {name: getattr(self.suite.namespace["SOLUTION"], name) for name in used}
            asked = tests.needs - {self.suite.master.seed_name}
            fresh = helpers["replace"](right, sources, sorted(asked))
            again = self._test(cell, answers | {n: fresh[n] for n in asked & set(fresh)}, failed)
        gained = [test for test in failed if again.share(test) > outcome.share(test)]
        if not gained or self._gains_by_repeating(cell, outcome):
            return
        self.allowed_for.add(cell)
        for test in gained:
            # A right function's stand-in can help too, as by returning another type of number.
            self.forgiven[cell, test] = sorted(used & self.faulty)
            if again.share(test) == 1:
                outcome.errors[test] = None
            else:  # the first reason stays: this run's values came after hidden inputs
                error = outcome.errors[test] = outcome.error(test) or AssertionError()
                vars(error)["share"] = again.share(test)
        if not _failed(cell, outcome):
            outcome.failure = None

    def _cells_behind(self, cell: Cell) -> list[str]:
        """The student's code from the test before this one's answer, up to this test."""
        sources: list[str] = []
        past_answer = False
        for step in reversed(self.session.steps[: self.session.place_of(cell)]):
            if step.role is Role.TEST and past_answer:
                break
            past_answer |= step.role is Role.ANSWER
            if step.handed and step.is_code and not step.is_edit:
                sources.insert(0, step.handed.as_code)
        return sources


def _allow_for_blank_seed(cell: Cell, outcome: Outcome) -> None:
    """The mark is the same either way, but one number that other slips give too proves no cause."""
    failed = _failed(cell, outcome)
    for test in failed:
        error, share = outcome.error(test), max(outcome.share(test), 0.5)
        is_ambiguous = bool(getattr(error, "ambiguous", None))
        if is_ambiguous and len(failed) == 1:
            vars(error)["share"] = share
        else:
            outcome.errors[test] = Allowance(_BLANK_SEED, share)


def _failed(cell: Cell, outcome: Outcome) -> list[str]:
    return [test for test in cell.test_points if outcome.share(test) < 1]
