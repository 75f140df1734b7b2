"""Grading one submission: run it, test it, and name what went wrong."""

import socket
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from typing import Any

from autograder.homework.master import Cell, Master, Question, Role
from autograder.homework.mistakes import Mistakes
from autograder.homework.scored_cells import functions_asked_for
from autograder.judge.causes import cause, cause_for_author, why_undefined
from autograder.judge.cross_check import cross_check
from autograder.judge.diagnosis import Diagnosis
from autograder.judge.drawings import DrawingTrial
from autograder.judge.later_steps import credit_later_steps
from autograder.judge.listed_examples import ListedTrial
from autograder.judge.remote_kit import HELPERS, RemoteKit
from autograder.judge.retrying import Allowance, Attempts, earned
from autograder.judge.session import Session
from autograder.judge.suite import Outcome, Suite, Unanswered
from autograder.judge.worker_handle import WorkerLost
from autograder.judge.worker_tests import WorkerTests
from autograder.results import CellResult, Finding, QuestionResult, Requirement, Result, printable
from autograder.sandbox.limits import Limits
from autograder.submissions.matching import Match
from autograder.submissions.plan import Step, plan_steps
from autograder.submissions.written import written_answer

_MEND_ABOVE_FIRST = "Mend the fault above first, and then see if this call still goes wrong."
_MAX_EXAMPLE = 2000  # characters; enough for a call with a small table in it
_SAME_CALL = "The call is the same as above."
_FORGIVEN = "This was marked with a right {} in place of yours: one slip costs once."
_FOLLOWS = "This is not the right value, but it follows from your own {}, so it keeps its points."


class Grader:
    def __init__(self, master: Master, mistakes: Mistakes, limits: Limits) -> None:
        self.master, self.limits = master, limits
        self.suite = Suite(master)
        self.worker_tests = WorkerTests(self.suite)
        self.diagnosis = Diagnosis(master, mistakes, self.suite.given)
        self.kit = RemoteKit.of(master, self.suite.namespace)
        seed = {master.seed_name or "", HELPERS}
        self.wanted: dict[Cell | None, list[str]] = {
            cell: sorted(tests.needs | self.diagnosis.reads[cell.question])
            for cell, tests in self.suite.cells.items()
        }
        self.wanted[None] = sorted(seed.union(*self.wanted.values()))

    def serve(self, work: Callable[[], None]) -> None:
        """Call `work`, during which `grade` may be used."""
        self.suite.within_pytest(work)

    def grade(
        self, match: Match, control: socket.socket, student: str = ""
    ) -> tuple[Result, list[Step]]:
        """With no `student`, the notebook is the course's own, and failures are told in full."""
        steps, repairs = plan_steps(match, self.master)
        self.suite.begin_submission()
        to_run, numbers_from = self.kit.begin(match, steps) if self.kit else (steps, "")
        session = Session(control, self.limits, to_run, self.wanted, self.master)
        try:
            result = _Grading(self, session, student, match.other_files).grade(repairs)
        finally:
            session.end()
        result.numbers_from = numbers_from
        credit_later_steps(result, match, self.master)
        return result, steps


class _Grading:
    def __init__(
        self, grader: Grader, session: Session, student: str, other_files: list[str]
    ) -> None:
        self.master, self.suite, self.diagnosis = grader.master, grader.suite, grader.diagnosis
        self.session, self.student, self.other_files = session, student, other_files
        self.kit, self.worker_tests, self.result = grader.kit, grader.worker_tests, Result()
        self.unexplained: list[tuple[Cell, Requirement, Any]] = []  # with the trial that failed
        self.on_live_variables: list[tuple[Cell, CellResult, dict[str, Requirement]]] = []
        self.public_trials: list[DrawingTrial | ListedTrial] = []  # for tests that keep no trial

    def grade(self, repairs: list[str]) -> Result:
        result = self.result
        result.repairs += repairs
        self.session.start()
        if self.master.seed_name:
            result.seed = _as_seed(self.session.values(None), self.master)
        self.attempts = Attempts(
            self.worker_tests, self.kit, self.session, result.seed or "", self.student
        )
        result.questions = list(map(self._question, self.master.questions.values()))
        result.repairs += self.attempts.repairs
        self._word_reasons_afresh()
        self._find_examples()
        cross_check(self.attempts, result.cells)
        for step in self.session.steps:
            where = f"cell {step.cell.id}" if step.cell else "an added cell"
            result.repairs += [f"Went on past a fault in {where}: {e}" for e in step.errors]
        del result.repairs[100:]
        return result

    def _question(self, asked: Question) -> QuestionResult:
        question = QuestionResult(asked.id, asked.title)
        failed, answer_id, typed = [], "", ""
        trials: dict[str, list[Any]] = {}
        ambiguous: list[Any] = []
        for cell in asked.cells:
            if cell.role is Role.ANSWER:
                answer_id = cell.id
                parts = (s.handed.source for s in self.session.steps if s.cell is cell and s.handed)
                typed = question.answers[cell.id] = "\n\n".join(parts)
            elif cell.role is Role.WRITTEN:
                answer = written_answer(cell, self.session.steps, self.master, self.other_files)
                question.answers[cell.id] = answer.text
                question.cells.append(
                    CellResult(cell.id, cell.points, None if answer.text else 0, True)
                )
                self.result.repairs += filter(None, [answer.repair])
            elif cell.role is Role.TEST:
                outcome = self.attempts.best(cell)
                question.cells.append(self._verdict(cell, outcome, answer_id, typed))
                is_explained = any(isinstance(e, Allowance) for e in outcome.errors.values())
                if outcome.failure:
                    failed.append(cell)
                if outcome.failure and not is_explained:
                    found = (getattr(error, "trial", None) for error in outcome.errors.values())
                    trials.setdefault(answer_id, []).extend(filter(None, found))
                    for error in outcome.errors.values():
                        ambiguous += getattr(error, "ambiguous", ())
        if failed:
            is_scored = all(cell.test_points for cell in failed)
            question.findings = self._findings(failed[-1], trials if is_scored else None, ambiguous)
            self._spare_examples(question)
            nearby = (s for s in self.session.steps if s.question in (asked.id, ""))
            question.errors = [error for step in nearby for error in step.errors][:10]
        return question

    def _spare_examples(self, question: QuestionResult) -> None:
        """A named mistake already shows an example on which its function goes wrong."""
        for finding, trial in product(question.findings, self.public_trials):
            if trial.is_shown_by(finding.example):
                trial.named = finding.title

    def _verdict(self, cell: Cell, outcome: Outcome, answer_id: str, typed: str) -> CellResult:
        failure = outcome.failure
        verdict = CellResult(cell.id, cell.points, earned(cell, outcome), passed=not failure)
        verdict.requirements = list(cell.requirements.values())
        if failure:
            verdict.failed = failure.requirement
            verdict.cause = cause(failure.error) if self.student else cause_for_author(failure)
        may_quote: dict[str, Requirement] = {}
        for test, points in cell.test_points.items():
            share, error = outcome.share(test), outcome.error(test)
            fared = Requirement(cell.requirements[test], points, share)
            fared.reason = self._reason(cell, test, outcome, typed)
            if hasattr(error, "reason") and not isinstance(error, Allowance):
                may_quote[test] = fared
            if share < 1 and (trial := self._trial_behind(error, answer_id)):
                self.unexplained.append((cell, fared, trial))
            verdict.tests.append(fared)
        has_reason = any(hasattr(error, "reason") for error in outcome.errors.values())
        if self.student and has_reason and self.attempts.has_live_variables(cell):
            self.on_live_variables.append((cell, verdict, may_quote))
        return verdict

    def _reason(self, cell: Cell, test: str, outcome: Outcome, typed: str = "") -> str:
        error = outcome.error(test)
        reason = cause(error) if outcome.share(test) < 1 else ""
        if isinstance(error, Unanswered):
            asked = cell.reads | self.master.student_names
            reason = why_undefined(str(error), typed, asked) or reason
        if names := self.attempts.forgiven.get((cell, test)):
            reason = f"{reason}\n{_FORGIVEN.format(_listed(names))}".strip()
        elif not error and (names := self._own_values(outcome.followed.get(test, set()))):
            reason = _FOLLOWS.format(_listed(names))
        return reason

    def _own_values(self, names: set[str]) -> list[str]:
        """Those that are the student's answers, and no function."""
        own = names & self.master.student_names - {self.master.seed_name}
        return self.suite.variables_among(own)

    def _trial_behind(self, error: BaseException | None, answer_id: str) -> Any:
        if trial := getattr(error, "trial", None):
            return trial
        if not answer_id or isinstance(error, NotImplementedError | Unanswered | WorkerLost):
            return None
        if trial := self._public_trial(error, answer_id):
            self.public_trials.append(trial)
        return trial

    def _public_trial(
        self, error: BaseException | None, answer_id: str
    ) -> DrawingTrial | ListedTrial | None:
        check = self.master.by_id.get(f"{answer_id}-check")
        if check and "drawn" in check.reads:
            return DrawingTrial.behind(error, check.source, self.suite.given)
        functions = functions_asked_for(self.master.by_id[answer_id].source)
        if functions and (rights := self.diagnosis.right_results(answer_id)):
            return ListedTrial(functions[0], rights, self.suite.given)
        return None

    def _findings(
        self, cell: Cell, trials: dict[str, list[Any]] | None, ambiguous: list[Any]
    ) -> list[Finding]:
        reads = self.diagnosis.reads[cell.question]
        if reads & self.session.values(cell).keys() and not self.session.loops(reads):
            with suppress(WorkerLost), self.session.answers_at(cell, reads) as answers:
                self.attempts.reach_worker()
                seed = self.result.seed or ""
                return self.diagnosis.findings(cell.question, answers, seed, trials, ambiguous)
        return []

    def _word_reasons_afresh(self) -> None:
        """A reason may quote a variable, which could by now hold other tests' hidden inputs."""
        for cell, verdict, may_quote in self.on_live_variables:
            outcome = self.attempts.in_new_worker(cell)
            verdict.cause = cause(outcome.failure.error) if outcome.failure else ""
            for test, fared in may_quote.items():
                fared.reason = self._reason(cell, test, outcome)

    def _find_examples(self) -> None:
        """In a new worker, since code that has seen hidden inputs could put them in its results."""
        for _, fared, trial in self.unexplained:
            if trial.named:  # the mistake has an example of its own
                fared.reason = f"{fared.reason} See the known mistake “{trial.named}”.".strip()
        has_example = {trial.name for _, _, trial in self.unexplained if trial.named}
        self.unexplained = [row for row in self.unexplained if not row[2].named]
        calls: set[str] = set()
        if self.unexplained:
            self.session.restart()
        for cell, fared, trial in self.unexplained:
            place = None if cell in self.attempts.from_the_end else cell
            with suppress(Exception, WorkerLost):
                with self.session.answers_at(place, {trial.name}) as answers:
                    self.attempts.reach_worker()
                    trial.function = answers[trial.name]
                    shown = [*map(_shortened, trial.small_example())]
                fared.call, fared.yours, fared.right = shown
                if isinstance(trial, DrawingTrial):
                    fared.reason = f"{trial.fault or fared.reason} {trial.remark}".strip()
                if fared.right.startswith("raises"):
                    continue
                if trial.name in has_example:  # or the requirement would seem to name a new fault
                    advice = _SAME_CALL if fared.call in calls else _MEND_ABOVE_FIRST
                    fared.reason = f"{fared.reason} {advice}".strip()
                has_example.add(trial.name)
                calls.add(fared.call)


def _shortened(text: str) -> str:
    return printable(text, _MAX_EXAMPLE) + " …" * (len(text) > _MAX_EXAMPLE)


def _listed(names: list[str]) -> str:
    return " and ".join(f"`{name}`" for name in names)


def _as_seed(values: dict[str, object], master: Master) -> str:
    typed = values.get(str(master.seed_name), "")
    return printable(str(typed).strip(), 200)
