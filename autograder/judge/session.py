"""Running one submission in a worker, and again in a new one if its code kills the first.

Every cell runs before any test does. What the student's code prints or raises is kept only from
that first pass, so it cannot carry a hidden input into the feedback.
"""

import ast
import marshal
import socket
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from autograder.homework.annotate import BEGIN_HIDDEN
from autograder.homework.master import Cell, Master, Role, parse_cell
from autograder.judge.worker_handle import GraderFailed, WorkerHandle, WorkerLost
from autograder.results import printable
from autograder.sandbox.limits import Limits
from autograder.sandbox.newer_python import FEATURES
from autograder.sandbox.packages import imported_modules
from autograder.submissions.plan import Step

MAX_RESTARTS = 100
MAX_TIME_LIMITS = 60  # a whole submission may take this many times the limit of one step
_WHOLE_CELL = -1
_REQUESTS_AT_ONCE = 20  # few messages, and none past the size limit


class OverBudget(BaseException):
    """The submission as a whole takes too long to grade. Passes through any `except Exception`."""


@cache
def _provided_code(cell: Cell) -> bytes | None:
    """What the master's own cell runs. A stub would replace an answer written somewhere else."""
    tree = parse_cell(cell.released)
    if cell.role is not Role.GIVEN:
        tree.body = [s for s in tree.body if "NotImplementedError" not in ast.unparse(s)]
    return marshal.dumps(compile(tree, f"<{cell.id}>", "exec")) if tree.body else None


class Session:
    def __init__(
        self,
        control: socket.socket,
        limits: Limits,
        steps: list[Step],
        wanted: dict[Cell | None, list[str]],
        master: Master,
    ) -> None:
        """`wanted` names what to fetch at each test cell and, under None, at the notebook's end."""
        self.control, self.limits, self.steps, self.wanted = control, limits, steps, wanted
        self.master, self.given = master, sorted(master.given_names)
        typed = "\n".join(step.handed.as_code for step in steps if step.handed and step.is_code)
        imported = imported_modules(typed, master.rules.packages)
        self._modules = [m for m in imported if m not in master.rules.modules]
        self.worker: WorkerHandle | None = None
        self._restarts = 0
        self._spent = 0.0
        self._first_pass = True
        self._skipped: dict[Step, dict[int, str]] = defaultdict(dict)
        self._looping: set[str] = set()
        self._views: dict[Cell | None, tuple[int, dict[str, Any]]] = {}
        self._steps_run = 0  # by the present worker
        self._running: tuple[Step, int, int] | None = None  # with its statement and line

    def start(self, until: Cell | None = None) -> None:
        """Run the notebook, or its part above a test cell."""
        while True:
            try:
                self._run_steps(self._new_worker(), until)
                break
            except WorkerLost as cause:
                self._skip_what_ran_last(str(cause))
        if self._first_pass:
            for step, skipped in self._skipped.items():
                step.errors += skipped.values()
        self._first_pass = False

    def end(self) -> None:
        if self.worker:
            self.worker.end()

    def restart(self, until: Cell | None = None) -> None:
        """In a new worker, which has seen no hidden input."""
        self.end()
        self.start(until)

    def go_on(self, until: Cell) -> None:
        """From where `start` stopped, to a test cell further down."""
        assert self.worker
        try:
            self._run_steps(self.worker, until)
        except WorkerLost:
            self.start(until)

    def values(self, cell: Cell | None) -> dict[str, Any]:
        """The student's names as they stood at a test cell or, for None, at the notebook's end."""
        return self._views[cell][1]

    def changes_later(self, cell: Cell, names: set[str]) -> bool:
        """Whether these answers, or a function that they may call, were defined anew further down.

        A choice does not count, or a student could give one above the test and another below it.
        """
        here, final = self.values(cell), self.values(None)
        chosen = [name for name in names if isinstance(here.get(name), str | bool)]
        if names - final.keys() or any(str(final[name]) != str(here[name]) for name in chosen):
            return False
        assert self.worker
        with self.answers_at(None, set()), suppress(Exception, WorkerLost):
            return bool(self.worker.ask("changed since", self._views[cell][0], list(names)))
        return False

    def loops(self, names: set[str]) -> bool:
        return bool(names & self._looping)

    @contextmanager
    def answers_at(self, cell: Cell | None, names: set[str]) -> Iterator[dict[str, Any]]:
        """Put the worker back as it was at that point, and start the clock."""
        assert self.worker
        if self.worker.lost:
            self.start()
        key, values = self._views[cell]
        # What has run out of time once gets less, or each of its tests would add the full wait.
        self.worker.allow(self.limits.seconds / (10 if self.loops(names) else 1))
        self.worker.before_next = "tell", "restore", key
        try:
            yield values
        finally:
            if self.worker.timed_out:
                self._looping |= {name for name in names if callable(values.get(name))}

    def _new_worker(self) -> WorkerHandle:
        if self.worker:
            self._restarts += 1
            self._spent += self.worker.spent
            self._check_total(0)
        self.worker = WorkerHandle(self.control, self._modules)
        self.worker.handlers["lacks"] = self._note_lack
        self._running, self._steps_run = None, 0
        return self.worker

    def _note_lack(self, feature: object) -> None:
        if self._running and feature in FEATURES:
            self._running[0].lacked = str(feature)

    def _check_total(self, spent_by_this_worker: float) -> None:
        total = self.limits.seconds * MAX_TIME_LIMITS
        if self._spent + spent_by_this_worker > total:
            raise OverBudget(f"its code runs for more than {total:g} s in all")
        if self._restarts > MAX_RESTARTS:
            raise OverBudget(f"its code stopped Python more than {MAX_RESTARTS} times")

    def place_of(self, test: Cell) -> int:
        return next(at for at, s in enumerate(self.steps) if s.cell is test and s.is_masters)

    def _run_steps(self, worker: WorkerHandle, until: Cell | None) -> None:
        worker.handlers["statement"] = self._statement_begins
        due = range(self._steps_run, self.place_of(until) + 1 if until else len(self.steps))
        asked = [(self.steps[key], r) for key in due if (r := self._request(key, self.steps[key]))]
        self._steps_run = due.stop
        for start in range(0, len(asked), _REQUESTS_AT_ONCE):
            some = asked[start : start + _REQUESTS_AT_ONCE]
            worker.send("tell", "in turn", [request for _, request in some])
            for step, request in some:
                worker.allow(self.limits.seconds)
                if request[0] == "snapshot":
                    self._take_snapshot(worker, request[1], step.cell)
                elif request[0] == "given":
                    self._take_provided(worker, step)
                else:
                    self._take_students(worker, step)
        if not until:
            worker.send("tell", "recall functions")
            worker.send("snapshot", len(self.steps), self.wanted[None])
            self._take_snapshot(worker, len(self.steps), None)
        del worker.handlers["statement"]  # nothing may restart a test's clock

    def _request(self, key: int, step: Step) -> tuple[Any, ...] | None:
        """The request that runs a step, if it has anything to run."""
        cell = step.cell
        if not step.is_code or _WHOLE_CELL in self._skipped[step]:
            return None
        if step.handed:
            source, known = step.handed.as_code, None
            if cell and step.is_edit:
                source, known = source.partition(BEGIN_HIDDEN)[0], (sorted(cell.texts), self.given)
            return "cell", source, list(self._skipped[step]), known
        assert cell
        if cell.role is Role.TEST:
            return "snapshot", key, self.wanted[cell]
        if cell.role is Role.GIVEN and self.master.by_id.get(cell.id) is cell:
            return "given", cell.id
        code = cell.role is not Role.CHECK and _provided_code(cell)
        return ("given", code) if code else None

    def _take_snapshot(self, worker: WorkerHandle, key: int, cell: Cell | None) -> None:
        try:
            values = worker.answer()
            self._views[cell] = key, {n: values[n] for n in self.wanted[cell] if n in values}
        except Exception:
            worker.give_up()

    def _take_provided(self, worker: WorkerHandle, step: Step) -> None:
        assert step.cell
        try:
            self._record(step, str(worker.answer()), [])
        except Exception as error:
            if self._running is None:
                raise GraderFailed(f"cell {step.cell.id} fails: {error!r}") from None
            self._record(step, "", [f"{type(error).__name__}: {error}"])

    def _take_students(self, worker: WorkerHandle, step: Step) -> None:
        self._running = step, _WHOLE_CELL, 1
        try:
            output, errors, is_python = worker.answer()
            self._record(step, str(output), [str(error) for error in errors[:10]])
            step.is_python = bool(is_python)
        except Exception:
            worker.give_up()

    def _record(self, step: Step, output: str, errors: list[str]) -> None:
        if self._first_pass:
            # The worker cuts these too, but the student's code can undo that.
            step.output = printable(output, 6000)
            step.errors = [printable(error, 600) for error in errors]

    def _statement_begins(self, number: object, line: object) -> None:
        assert self.worker
        if self._running and type(number) is int and type(line) is int:
            self._check_total(self.worker.spent)
            self._running = self._running[0], number, line
            self.worker.allow(self.limits.seconds)

    def _skip_what_ran_last(self, cause: str) -> None:
        if self._running is None:
            raise GraderFailed(f"the worker {cause} before any of the student's code ran")
        step, number, line = self._running
        if number in self._skipped[step]:
            number = _WHOLE_CELL
        self._skipped[step][number] = f"line {line}: this {cause}, and was left out"
