"""One judge's supplier of workers. It forks one when asked, and afterwards kills it and cleans up.

A request is a list of modules with the worker's end of the channel, or null to end that worker.
"""

import ctypes
import json
import os
import resource
import signal
import socket
import sys
import tempfile
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import psutil

from autograder.sandbox.channel import Channel
from autograder.sandbox.confinement import Confinement
from autograder.sandbox.limits import MAX_FILE_MB, TRUSTED_ROOM
from autograder.sandbox.policy import Sandbox
from autograder.sandbox.scratch import Scratch
from autograder.sandbox.worker import Worker

MAX_MESSAGE = 2**16
_PR_SET_PDEATHSIG = 1
_LIBC = ctypes.CDLL(None)


class Supervisor:
    def __init__(self, sandbox: Sandbox, readable: list[Path], root: Path, judge: int) -> None:
        """Scratch folders lie in `root`, which is also the private root if one is used."""
        self.sandbox, self.root = sandbox, root
        self.user = None if sandbox.user is None else sandbox.user - judge
        scratch = root / f"scratch-{judge}" / sandbox.folder_name
        self.scratch = Scratch(scratch, sandbox.data, self.user)
        by_landlock = None if sandbox.private_root else readable
        self.confinement = (
            Confinement(by_landlock, scratch, sandbox.is_ordinary) if sandbox.confined else None
        )
        self.memory = psutil.Process().memory_info().vms + (sandbox.limits.memory_mb << 20)
        self.deputy: socket.socket | None = None  # a supervisor that has packages loaded
        self.deputy_has: set[str] = set()

    def serve(self, control: socket.socket, server: socket.socket | None) -> None:
        """Requests for modules go to a deputy, which the fork `server` makes.

        So this process stays small, and other submissions' workers stay cheap to fork.
        """
        private = [control, server] if server else [control]
        with suppress(ConnectionError):
            while (request := socket.recv_fds(control, MAX_MESSAGE, 1))[1]:
                modules, link = json.loads(request[0]), request[1][0]
                if modules and server:
                    self._relay(control, self._deputy_with(modules, server), link)
                else:
                    self._supervise(control, link, [*private, *filter(None, [self.deputy])])

    def _supervise(self, control: socket.socket, link: int, private: list[socket.socket]) -> None:
        def work() -> None:
            channel = Channel(socket.socket(fileno=link))
            worker = Worker(channel, self.sandbox.limits.memory_mb)
            self.confine()
            with suppress(EOFError, ConnectionError):  # the judge is done with it
                worker.work()

        self.scratch.reset()
        worker = fork(work, private)
        os.close(link)
        try:
            _reply(
                control,
                pid=worker,
                scratch=str(self.scratch.path),
                packages=self.sandbox.libraries.packages,
                data_files=len(self.scratch.data),
                data_bytes=self.scratch.data_bytes,
            )
            control.recv(MAX_MESSAGE)
        finally:
            status = _end(worker)
        _reply(control, status=status)

    def confine(self) -> None:
        """Make this process, which has just been forked, safe for a student's code."""
        os.setpgid(0, 0)
        os.chdir(self.scratch.path)
        os.environ.clear()
        os.dup2(sys.stdout.fileno(), sys.stderr.fileno())  # both lead nowhere from here on
        if self.sandbox.private_root:
            os.chroot(self.root)
            os.devnull = f"{Path.cwd()}/.null"  # a container may not allow making the real one
        tempfile.tempdir = str(Path.cwd())
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # so that it is not taken for the student's
        limits = {resource.RLIMIT_FSIZE: MAX_FILE_MB << 20, resource.RLIMIT_CORE: 0}
        if self.confinement or not self.sandbox.is_ordinary:  # a pool of processes needs more
            limits[resource.RLIMIT_NOFILE] = 32
        else:
            limits[resource.RLIMIT_FSIZE] *= TRUSTED_ROOM
        if sys.platform == "linux":
            limits[resource.RLIMIT_AS] = self.memory
        for kind, limit in limits.items():
            resource.setrlimit(kind, (limit, limit))
        if self.user is not None:
            os.setgroups([])
            os.setgid(self.user)
            os.setuid(self.user)
        if sys.platform == "linux":
            _LIBC.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if self.confinement:
            self.confinement.enter()

    def _deputy_with(self, modules: list[str], server: socket.socket) -> socket.socket:
        if not self.deputy or not self.deputy_has.issuperset(modules):
            if self.deputy:
                self.deputy.close()
            self.deputy, theirs = socket.socketpair()
            with theirs:
                socket.send_fds(server, [json.dumps(modules).encode()], [theirs.fileno()])
            self.deputy_has.update(modules)
        return self.deputy

    def _relay(self, control: socket.socket, deputy: socket.socket, link: int) -> None:
        socket.send_fds(deputy, [b"[]"], [link])
        os.close(link)
        for source, target in ((deputy, control), (control, deputy), (deputy, control)):
            if not (message := source.recv(MAX_MESSAGE)):
                raise ConnectionResetError
            target.send(message)


def refuse(control: socket.socket, cause: str) -> None:
    """In place of a supervisor, where workers cannot be had."""
    with suppress(ConnectionError):
        while control.recv(MAX_MESSAGE):
            _reply(control, refusal=cause)


def fork(work: Callable[[], object], private: list[socket.socket]) -> int:
    """Do `work` in a child that does not have the `private` sockets, and return its id."""
    if (child := os.fork()) == 0:
        _work_and_exit(work, private)
    return child


def _work_and_exit(work: Callable[[], object], private: list[socket.socket]) -> NoReturn:
    try:
        for link in private:
            link.close()
        work()
        os._exit(0)
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(1)


def _reply(control: socket.socket, **facts: Any) -> None:
    control.send(json.dumps(facts).encode())


def _end(worker: int) -> int:
    # Its group holds whatever an unconfined worker has started.
    for kill in (os.killpg, os.kill):
        with suppress(ProcessLookupError, PermissionError):
            kill(worker, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
