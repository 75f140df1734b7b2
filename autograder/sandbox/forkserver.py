"""The ancestor of all workers: a fresh Python that has loaded libraries and nothing else.

A child inherits its parent's memory, so no test, solution or submission ever passes through here.
It forks one supervisor for each judge, and stays to load more of a homework's packages,
once, if a submission imports them.
"""

import gc
import io
import json
import os
import select
import socket
import warnings
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import mkdtemp
from typing import NoReturn

from autograder.sandbox.figures import prepare_figures
from autograder.sandbox.libraries import Libraries, OnlyAllowed, library_paths
from autograder.sandbox.limits import YOUNG_OBJECTS, Limits
from autograder.sandbox.policy import Sandbox, refusal
from autograder.sandbox.private_root import build_private_root
from autograder.sandbox.probe import find_breach
from autograder.sandbox.scratch import remove_tree
from autograder.sandbox.supervisor import MAX_MESSAGE, Supervisor, fork, refuse
from autograder.sandbox.warm_up import warm_up_channel, warm_up_packages
from autograder.sandbox.worker import compile_given


def main(preloaded: list[str]) -> NoReturn:
    Libraries(preloaded).load()
    controls, sandbox = _read_orders()
    libraries = sandbox.libraries
    libraries.load()
    prepare_figures()
    warm_up_channel()
    compile_given(sandbox.given)
    packages = libraries.allowed_packages()
    readable = library_paths(packages) if sandbox.confined else []
    if "threadpoolctl" in packages:
        # It would look in /proc for thread pools to limit. A worker has neither.
        vars(import_module("threadpoolctl"))["open"] = lambda *_, **__: io.BytesIO()
    if sandbox.confined:
        import py_landlock  # noqa: F401
        import pyseccomp  # noqa: F401
    OnlyAllowed(packages).install()
    home = Path(mkdtemp(prefix="autograder-"))
    try:
        home.chmod(0o700 if sandbox.private_root else 0o711)
        _ForkServer(sandbox, readable, home).serve(controls)
    finally:
        remove_tree(home)
    os._exit(0)


def _read_orders() -> tuple[list[socket.socket], Sandbox]:
    controls = []
    with socket.socket(fileno=os.dup(0)) as orders, orders.makefile("rb") as rest:
        while descriptors := socket.recv_fds(orders, 1, 1)[1]:
            controls.append(socket.socket(fileno=descriptors[0]))
        if not controls:  # the command has ended
            os._exit(0)
        fields = json.load(rest)
    with Path(os.devnull).open() as nothing:
        os.dup2(nothing.fileno(), 0)
    limits, libraries = Limits(**fields.pop("limits")), Libraries(**fields.pop("libraries"))
    return controls, Sandbox(limits, libraries, **fields)


def _load(modules: Iterable[str]) -> None:
    gc.disable()
    for name in modules:
        # If it is no module, or a broken one, the student's own import will say so.
        with suppress(Exception, SystemExit), warnings.catch_warnings(action="ignore"):
            import_module(name)
    warm_up_packages()


class _ForkServer:
    def __init__(self, sandbox: Sandbox, readable: list[Path], home: Path) -> None:
        self.sandbox, self.readable, self.root = sandbox, readable, home / "root"
        self.refusal = self._prepare(home)
        self.supervisors: dict[socket.socket, int] = {}  # with the number of each one's judge

    def _prepare(self, home: Path) -> str:
        """Returns why no student's code may run, if anything stands in the way."""
        try:
            self.root.mkdir()
            self.root.chmod(0o755)
            if self.sandbox.private_root:
                build_private_root(self.root, self.readable)
            if not self.sandbox.confined:
                return ""
            trial = Supervisor(self.sandbox, self.readable, self.root, 0)
            breach = find_breach(trial.confine, home / "outside")
        except OSError as error:
            return f"The folder for workers cannot be made in {home.parent}: {error}."
        if trial.confinement and trial.confinement.ruleset is not None:
            os.close(trial.confinement.ruleset)
        return breach and refusal(breach)

    def serve(self, controls: list[socket.socket]) -> None:
        _load(self.sandbox.modules)
        for judge, control in enumerate(controls):
            ours, theirs = socket.socketpair()
            self.supervisors[ours] = judge
            self._start_supervisor(judge, control, theirs, controls[judge + 1 :])
            theirs.close()
        while self.supervisors:
            for link in select.select(list(self.supervisors), [], [])[0]:
                self._answer(link)
        with suppress(ChildProcessError):
            while True:
                os.wait()

    def _answer(self, link: socket.socket) -> None:
        modules, descriptors, *_ = socket.recv_fds(link, MAX_MESSAGE, 1)
        if not descriptors:
            del self.supervisors[link]
            return
        _load(json.loads(modules))
        self._start_supervisor(self.supervisors[link], socket.socket(fileno=descriptors[0]), None)
        os.waitpid(-1, os.WNOHANG)  # the deputy that it replaces

    def _start_supervisor(
        self,
        judge: int,
        control: socket.socket,
        server: socket.socket | None,
        others: list[socket.socket] | None = None,
    ) -> None:
        def supervise() -> None:
            if self.refusal:
                refuse(control, self.refusal)
            else:
                Supervisor(self.sandbox, self.readable, self.root, judge).serve(control, server)

        # Keeps the collector from touching, and so copying, the inherited pages in every worker.
        gc.freeze()
        gc.enable()
        gc.set_threshold(YOUNG_OBJECTS)
        fork(supervise, [*self.supervisors, *(others or ())])
        control.close()
