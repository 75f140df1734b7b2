"""Several judges side by side. One that dies takes only its own submission with it."""

import gc
import multiprocessing
import os
import resource
import socket
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

import psutil

from autograder.errors import CourseError, NotGradable
from autograder.judge.session import OverBudget
from autograder.judge.worker_handle import Disturbed, GraderFailed
from autograder.processes import end_with_parent
from autograder.results import Cause, NotGraded, Result, printable
from autograder.sandbox.limits import YOUNG_OBJECTS

Job = Callable[[Any, socket.socket, Any], Result]
_JUDGE_MEMORY = 2 << 30
_RETRIES = 2


class Judges:
    def __init__(self, grader: Any, controls: list[socket.socket], job: Job) -> None:
        self.grader = grader
        self.processes: dict[Connection, Any] = {}
        gc.freeze()  # or each judge's collector would copy all the pages that it inherits
        fork = multiprocessing.get_context("fork")
        for control in controls:
            ours, theirs = fork.Pipe()
            judge = fork.Process(target=_serve, args=(grader, control, job, theirs), daemon=True)
            judge.start()
            theirs.close()
            self.processes[ours] = judge
        gc.unfreeze()

    def grade(self, items: Iterable[Any]) -> Iterator[tuple[Any, Result]]:
        """Starts at once. Gives each item with its result, in the order in which they finish."""
        waiting = iter(items)
        busy: dict[Any, Any] = {}
        for idle in self.processes:
            _hand_out(idle, waiting, busy)
        return self._results(waiting, busy)

    def _results(
        self, waiting: Iterator[Any], busy: dict[Any, Any]
    ) -> Iterator[tuple[Any, Result]]:
        while busy:
            for judge in wait(list(busy)):
                item = busy.pop(judge)
                answer = self._answer(judge)
                if judge in self.processes:
                    _hand_out(judge, waiting, busy)
                yield item, answer
        if next(waiting, None) is not None:
            raise CourseError("Every judge process has died. Run the command again to go on.")

    def _answer(self, judge: Any) -> Result:
        try:
            answer = judge.recv()
        except (EOFError, ConnectionError):
            self.processes.pop(judge).join()
            return _our_fault("its judge process died")
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self) -> None:
        for judge in self.processes.values():
            judge.kill()
            judge.join()


def _hand_out(judge: Any, waiting: Iterator[Any], busy: dict[Any, Any]) -> None:
    with suppress(StopIteration):
        busy[judge] = item = next(waiting)
        judge.send(item)


def _serve(grader: Any, control: socket.socket, job: Job, manager: Connection) -> None:
    end_with_parent()
    warnings.simplefilter("ignore")
    gc.enable()
    gc.set_threshold(YOUNG_OBJECTS)
    sys.stdout = open(os.devnull, "w")  # noqa: SIM115, PTH123
    if sys.platform == "linux":  # an answer of the wrong shape can broadcast to a huge array
        limit = psutil.Process().memory_info().vms + _JUDGE_MEMORY
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
        with suppress(OSError):  # so that each note from a worker does not interrupt that worker
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))

    def work() -> None:
        while True:
            manager.send(_attempt(job, grader, control, manager.recv()))

    try:
        grader.serve(work)
    except (CourseError, OSError) as error:  # no other submission would fare better
        manager.send(error)
        manager.recv()


def _attempt(job: Job, grader: Any, control: socket.socket, item: Any) -> Result:
    try:
        for _ in range(_RETRIES):
            with suppress(Disturbed):
                return job(grader, control, item)
        return job(grader, control, item)
    except (NotGradable, OverBudget) as cause:
        reason = printable(str(cause), None)
        return Result(not_graded=NotGraded(Cause.SUBMISSION, reason))
    except CourseError:
        raise
    except GraderFailed as error:
        return _our_fault(str(error))
    except Exception as error:
        return _our_fault(repr(error))


def _our_fault(how: str) -> Result:
    return Result(not_graded=NotGraded(Cause.GRADER, f"the grader failed: {how}"))
