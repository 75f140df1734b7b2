"""The judge's end of one worker: starting it, watching its time and files, and ending it."""

import json
import math
import os
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn

import psutil

from autograder.errors import CourseError
from autograder.judge.judge_endpoint import JudgeEndpoint
from autograder.sandbox.channel import Channel
from autograder.sandbox.codec import Malformed
from autograder.sandbox.limits import (
    DISK_FAULT,
    ENDLESS_LOOP,
    MAX_FILE_MB,
    MAX_SCRATCH_FILES,
    MAX_SCRATCH_MB,
    OUT_OF_MEMORY,
)

_TICK = 0.05  # seconds between looks at a busy worker
_WAITING_FOR_THE_MACHINE = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
TOO_MANY_FILES, TOO_MUCH_MEMORY = "wrote too many files", "used too much memory"
_WHY_IT_STOPPED = {
    OUT_OF_MEMORY: TOO_MUCH_MEMORY,
    ENDLESS_LOOP: "ran into a loop that never ends",
}
_OWN_SIGNALS = (
    "SEGV",
    "BUS",
    "ILL",
    "FPE",
    "ABRT",
    "TRAP",
    "SYS",
    "XFSZ",
    "PIPE",
    "ALRM",
    "PROF",
    "VTALRM",
)
_FROM_OUTSIDE = set(range(1, signal.NSIG)) - {signal.Signals[f"SIG{name}"] for name in _OWN_SIGNALS}


class WorkerLost(BaseException):
    """The worker crashed or was stopped. Not an `Exception`, so that no test can expect it."""


class GraderFailed(BaseException):
    """Something other than the student's code went wrong."""


class Disturbed(GraderFailed):
    """The machine got in a worker's way, so the submission is worth grading again at once."""


class WorkerHandle(JudgeEndpoint):
    def __init__(self, control: socket.socket, modules: Sequence[str] = ()) -> None:
        """The worker starts with these `modules` of the homework's packages loaded."""
        ours, theirs = socket.socketpair()
        ours.settimeout(_TICK)
        super().__init__(Channel(ours, self._watch))
        self.control = control
        self.handlers["lacks"] = lambda _: None
        with theirs:
            started = self._ask_supervisor(list(modules), [theirs.fileno()])
        if "refusal" in started:
            raise CourseError(started["refusal"])
        self.pid, self.scratch, self.packages = (started[k] for k in ("pid", "scratch", "packages"))
        self._max_files = MAX_SCRATCH_FILES + started["data_files"]
        self._max_bytes = (MAX_SCRATCH_MB << 20) + started["data_bytes"]
        self._untouched = self._last_write()
        self._status: int | None = None
        self._disturbance = ""
        self.lost = ""
        self.before_next: tuple[Any, ...] = ()  # a message that matters only if another follows
        self.timed_out = False
        self.spent = 0.0
        self._next_look = time.monotonic() + _TICK
        self.allow(0)

    @cached_property
    def _process(self) -> psutil.Process:
        return psutil.Process(self.pid)

    def allow(self, seconds: float) -> None:
        """Start the clock on one statement or test cell."""
        self._allowed, self._used = seconds, 0.0
        self._last_cpu: float | None = None

    def end(self) -> int:
        """Raises, however often it is called, if what the worker did cannot be relied on."""
        if self._status is None:
            self.channel.link.close()
            if self._found_the_disk_full():
                self._disturbance = f"the temporary folder {tempfile.gettempdir()} is full"
            self._status = self._ask_supervisor(None, [])["status"]
            if self._status == DISK_FAULT:
                self._disturbance = (
                    f"the temporary folder {tempfile.gettempdir()} is full or faulty"
                )
        if self._disturbance:
            raise Disturbed(self._disturbance)
        return self._status

    def send(self, *message: Any) -> None:
        if self.lost:
            raise WorkerLost(self.lost)
        try:
            first, self.before_next = self.before_next, ()
            if first:
                super().send(*first)
            super().send(*message)
        except ConnectionError:
            self._after_hanging_up()

    def receive(self) -> Any:
        had_pandas = "pandas" in sys.modules
        try:
            message = super().receive()
        except (EOFError, ConnectionError):
            self._after_hanging_up()
        except Malformed:
            self.give_up()
        if not had_pandas and "pandas" in sys.modules:
            self._last_cpu = None  # loading it for the first table is not the student's time
        return message

    def serve(self, request: Any) -> None:
        try:
            super().serve(request)
        except (Malformed, TypeError):
            self.give_up()

    def give_up(self, cause: str = "") -> NoReturn:
        if not self.lost:
            status = self.end()
            self.timed_out |= status == ENDLESS_LOOP
            self.lost = cause or _WHY_IT_STOPPED.get(status, "crashed Python")
        raise WorkerLost(self.lost)

    def _after_hanging_up(self) -> NoReturn:
        """A confined worker can send no signal, so one that is not a crash came from outside."""
        if self._status is None and self._dies_unaided() and -self.end() in _FROM_OUTSIDE:
            self._disturbance = f"its worker was killed from outside, by signal {-self.end()}"
            self.end()
        self.give_up()

    def _dies_unaided(self) -> bool:
        with suppress(psutil.NoSuchProcess):
            process = self._process
            for wait in range(12):  # four seconds in all
                if process.status() == psutil.STATUS_ZOMBIE:
                    break
                time.sleep(2**wait / 1000)
            else:
                return False
        return True

    def _last_write(self) -> int:
        return Path(self.scratch).stat().st_mtime_ns

    def _found_the_disk_full(self) -> bool:
        """For code that caught the error itself."""
        with suppress(OSError):
            disk = os.statvfs(self.scratch)
            if disk.f_files and not disk.f_favail:
                return True
            room = disk.f_bavail * disk.f_frsize
            return room < MAX_FILE_MB << 20 and self._last_write() != self._untouched
        return False

    def out_of_time(self) -> None:
        self.timed_out = True
        self.give_up(f"ran for more than {self._allowed:g} s")

    def _ask_supervisor(self, request: object, descriptors: list[int]) -> dict[str, Any]:
        with suppress(ConnectionError):
            socket.send_fds(self.control, [json.dumps(request).encode()], descriptors)
            if reply := self.control.recv(2**16):
                return json.loads(reply)
        raise GraderFailed("the process that starts workers has ended")

    def _watch(self, idle: bool) -> None:
        """Count time spent computing or asleep, but not time spent waiting for a busy machine."""
        if not idle and time.monotonic() < self._next_look:
            return
        self._next_look = time.monotonic() + _TICK
        with suppress(psutil.NoSuchProcess):  # the channel will tell
            process = self._process
            # The judge's own time counts too: a worker can keep it busy with calls.
            cpu = sum(process.cpu_times()[:2]) + time.process_time()
            passed = 0 if self._last_cpu is None else cpu - self._last_cpu
            status = process.status() if idle else psutil.STATUS_RUNNING
            if status in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP):
                self._disturbance = "its worker was stopped from outside"
                self.end()
            if status not in _WAITING_FOR_THE_MACHINE:
                passed = max(passed, _TICK)
            self._last_cpu = cpu
            self._used += passed
            self.spent += passed
        if self._used > self._allowed:
            self.out_of_time()
        files, size = self._scratch_use()
        if files > self._max_files or size > self._max_bytes:
            self.give_up(TOO_MANY_FILES)

    def _scratch_use(self) -> tuple[float, int]:
        """Files and bytes, counted no further than the limit."""
        folders, files, size = [self.scratch], 0, 0
        for folder in folders:
            try:
                with suppress(FileNotFoundError), os.scandir(folder) as entries:
                    for entry in entries:
                        files, size = files + 1, size + entry.stat(follow_symlinks=False).st_size
                        folders += [entry.path] if entry.is_dir(follow_symlinks=False) else []
            except OSError:  # too deep, or closed to us: what cannot be measured is not allowed
                return math.inf, size
            if files > self._max_files:
                break
        return files, size
