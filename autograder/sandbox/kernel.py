"""A worker for an ordinary nbgrader notebook: IPython itself runs each cell, tests included.

The fork server loads this module only for such a notebook, and makes the shell once for all.
"""

import base64
import builtins
import getpass
import io
import linecache
import os
import re
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from multiprocessing.context import BaseContext
from pathlib import Path
from subprocess import PIPE, STDOUT
from types import ModuleType
from typing import Any

from IPython.core.error import StdinNotImplementedError
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.paths import get_ipython_package_dir
from IPython.utils.text import LSString, SList
from traitlets.config import Config

from autograder.sandbox.cell_loop import CellLoop
from autograder.sandbox.cell_outputs import Formatter, Outcome, Publisher, Stream, ValueHook
from autograder.sandbox.endless_loops import LoopWatcher
from autograder.sandbox.figures import close_figures
from autograder.sandbox.file_commands import run_file_commands
from autograder.sandbox.notebook_folder import LocalModules, pass_over_file_attributes
from autograder.sandbox.obstacles import (
    WRITES_LARGE_FILE,
    has_memory_to_spare,
    is_confined,
    obstacle_behind,
)
from autograder.sandbox.rpc import built_in_name, describe

MAX_PICTURES = 5
_ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "TMPDIR"} | {
    "NBGRADER_EXECUTION": "autograde",
    "PATH": f"{Path(sys.executable).parent}:{os.defpath}",
    "USER": "student",
}
_CELL_FILE = "<ipython-input-"
_INSTALLS = re.compile(r"\b(pip3?|conda|mamba|apt|apt-get)\b.* ((un)?install|update|upgrade)\b")


class ZMQInteractiveShell(InteractiveShell):
    """Libraries tell a notebook from a terminal by this name, or by the attribute `kernel`."""

    kernel = None
    db: Any = {}  # noqa: RUF012 - for %cd and %store
    outcome = Outcome()
    keeps_pictures = is_running = is_clearing = has_backend = False
    is_inline = is_interactive = True
    loops = LoopWatcher(lambda: None)
    modules: LocalModules | None = None
    cell_loop: CellLoop
    configurables: list[Any]
    before_reporting: Callable[[BaseException], None]

    def init_ipython_dir(self, ipython_dir: Any) -> None:
        self.ipython_dir = get_ipython_package_dir()  # nothing is read from or left in $HOME

    def init_profile_dir(self, profile_dir: Any) -> None:
        self.profile_dir = profile_dir

    def init_virtualenv(self) -> None:
        pass

    def init_display_formatter(self) -> None:
        self.display_formatter = Formatter(parent=self)
        self.configurables.append(self.display_formatter)

    def should_run_async(self, *args: Any, **kwargs: Any) -> bool:
        """A cell that another one runs, as `%%capture` does, is in the loop already."""
        is_outermost = self.is_running and not self.cell_loop.loop.is_running()
        return is_outermost or super().should_run_async(*args, **kwargs)

    def enable_matplotlib(self, gui: Any = None) -> tuple[None, str]:
        self.use_backend(gui or "inline")
        self.is_interactive = self.has_backend = True
        return None, "inline"

    def use_backend(self, backend: str, **_: object) -> None:
        """Agg does all the drawing, but only inline figures end with their cell."""
        self.is_inline = "inline" in backend

    def set_interactive(self, is_on: bool) -> ExitStack:
        """As `plt.ion` and `plt.ioff`, which would make Agg draw after every change."""
        undo = ExitStack()
        undo.callback(setattr, self, "is_interactive", self.is_interactive)
        # A kernel loads its backend for the first figure, and that turns this on again.
        has_backend = self.has_backend or sys.modules["matplotlib.pyplot"].get_fignums()
        self.is_interactive = is_on or not has_backend
        return undo

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if {magic_name, line.strip().rpartition(".")[2]} & {"autoreload", "aimport", "autosave"}:
            if self.modules and magic_name == "autoreload":
                self.modules.reloads = line.strip() not in ("0", "off")
            return None
        return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def system(self, command: str) -> None:
        if done := self._run_command(self.var_expand(command, depth=1)):
            print(done.stdout, end="")
            self.user_ns["_exit_code"] = done.returncode

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> SList | LSString:
        passed_over = len(self.outcome.commands)
        done = self._run_command(self.var_expand(cmd, depth=depth + 1))
        if len(self.outcome.commands) > passed_over:
            self.outcome.obstacle = f"reads the output of the shell command {cmd[:200]!r}"
        text = done.stdout if done else ""
        return SList(text.splitlines()) if split else LSString(text)

    def _os_system(self, command: str) -> int:
        done = self._run_command(str(command))
        return done.returncode << 8 if done else 0

    def _run_command(self, command: str) -> subprocess.CompletedProcess[str] | None:
        """Only a trusted worker can start a program, and none may change what is installed."""
        parts = re.split(r"(&&|\|\||;)", command)  # with the separators in the odd places
        installs = [bool(_INSTALLS.search(part)) for part in parts]
        self.outcome.installs |= any(installs)
        if all(installs[::2]):
            return None
        rest = "".join("true" if skip else p for p, skip in zip(parts, installs, strict=True))
        if not is_confined():
            return subprocess.run(rest, shell=True, stdout=PIPE, stderr=STDOUT, errors="replace")
        if not (done := run_file_commands(rest)):
            self.outcome.commands.append(command[:200])
        return done

    def before_output(self) -> None:
        if self.is_clearing:
            self.is_clearing = False
            self.outcome.output, self.outcome.stderr, self.outcome.value = "", [""], None

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            self.note(error)

    showsyntaxerror = showindentationerror = showtraceback

    def _format_exception_for_storage(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return {}  # IPython would spend most of a failed cell's time on a traceback nobody reads

    async def run_ast_nodes(self, nodelist: Any, cell_name: str, *args: Any, **kwargs: Any) -> Any:
        self.loops.cells[cell_name] = nodelist
        return await super().run_ast_nodes(nodelist, cell_name, *args, **kwargs)

    def note(self, error: BaseException) -> None:
        if not (isinstance(error, MemoryError) and has_memory_to_spare()):
            self.before_reporting(error)
        places = [
            (f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)
        ]
        in_cells = [(file, line) for file, line in places if file.startswith(_CELL_FILE)]
        lines = [line for _, line in in_cells]
        if isinstance(error, SyntaxError):
            lines.append(error.lineno or 0)
        self.outcome.error = {
            "kind": built_in_name(type(error)) if isinstance(error, Exception) else "SystemExit",
            "message": f"{type(error).__name__}: {describe(error)}",
            "line": lines[0] if lines else 0,
            "inner_code": linecache.getline(*in_cells[-1]).strip() if in_cells[1:] else "",
        }
        self.outcome.obstacle = obstacle_behind(error) or self.outcome.obstacle

    def finish_figures(self, *args: Any, **kwargs: Any) -> None:
        """As in a notebook, figures end with `plt.show()` or with their cell."""
        pyplot: Any = sys.modules.get("matplotlib.pyplot")
        figures = pyplot.get_fignums() if pyplot else []
        self.has_backend |= bool(figures)
        for number in figures if self.keeps_pictures else []:
            if len(self.outcome.pictures) < MAX_PICTURES:
                with suppress(Exception), io.BytesIO() as picture:
                    pyplot.figure(number).savefig(picture, format="png", bbox_inches="tight")
                    self.outcome.pictures.append(base64.b64encode(picture.getvalue()).decode())
        if self.is_inline:
            close_figures()

    def start(
        self, loops: LoopWatcher, before_reporting: Callable[[BaseException], None]
    ) -> dict[str, Callable[..., Any]]:
        """In a worker, after its fork. Returns the requests that it answers."""
        self.loops, self.before_reporting = loops, before_reporting
        self.loop_runner = self.cell_loop = CellLoop()
        loops.on_endless = self._stop_endless_loop
        sys.modules["__main__"] = self.user_module
        sys.stdout, sys.stderr = Stream(self, False), Stream(self, True)
        os.environ.update(_ENVIRONMENT, HOME=str(Path.cwd()))
        vars(os)["system"] = self._os_system
        if is_confined():
            pass_over_file_attributes()
            # Each library has its own error for a file that is cut short, but all get this signal.
            signal.signal(signal.SIGXFSZ, self._note_large_file)
            # A pool of threads takes such a lock, which would be a file outside the folder.
            BaseContext.Lock = lambda _: threading.Lock()  # type: ignore[assignment, return-value]
        sys.argv = ["ipykernel_launcher.py"]
        vars(builtins)["display"] = display
        # In a kernel, none of these stops the cell that calls it.
        self.user_ns.update(exit=_go_on, quit=_go_on)
        sys.breakpointhook = _go_on
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            vars(pyplot).update(show=self.finish_figures, switch_backend=self.use_backend)
            vars(pyplot)["ion"] = partial(self.set_interactive, True)
            vars(pyplot)["ioff"] = partial(self.set_interactive, False)
            vars(pyplot.matplotlib)["use"] = self.use_backend
        signal.signal(signal.SIGINT, self._interrupt)
        return {"ready": self.ready, "run": self.run}

    def ready(self) -> bool:
        """Returns whether it is confined."""
        self.modules = LocalModules()
        return is_confined()

    def run(self, source: str, keeps_pictures: bool) -> dict[str, Any]:
        self.outcome = outcome = Outcome()
        self.keeps_pictures, self.is_running, self.is_clearing = keeps_pictures, True, False
        # A kernel sets these for each cell, so a replacement ends with the cell that made it.
        vars(builtins)["input"] = vars(getpass)["getpass"] = _no_input
        try:
            assert self.modules
            self.modules.refresh()
            result = self.run_cell(source, store_history=True)
            error = result.error_before_exec or result.error_in_exec
        except KeyboardInterrupt as interrupt:
            error = interrupt
        self.is_running = False
        if error is not None and outcome.error is None:
            self.note(error)
        if self.is_interactive:
            self.finish_figures()
        return vars(outcome)

    def _stop_endless_loop(self) -> None:
        """It would be interrupted in the end, so nothing changes but the wait."""
        self.outcome.is_endless = True
        self._interrupt()

    def _note_large_file(self, *_: object) -> None:
        self.outcome.obstacle = WRITES_LARGE_FILE

    def _interrupt(self, *_: object) -> None:
        if self.is_running:
            raise KeyboardInterrupt


def _go_on(*args: object, **kwargs: object) -> None:
    pass


def _no_input(prompt: str = "", stream: object = None) -> str:
    raise StdinNotImplementedError("nobody is there to answer input() while a notebook is graded")


def _new_shell() -> ZMQInteractiveShell:
    config = Config(
        HistoryManager={"enabled": False, "hist_file": ":memory:"},
        DisplayFormatter={"active_types": ["text/plain"]},
        IPKernelApp={"parent_appname": ""},  # or tqdm would draw its bars on standard error
    )
    main = sys.modules["__main__"]
    shell = ZMQInteractiveShell.instance(
        config=config, displayhook_class=ValueHook, display_pub_class=Publisher, colors="nocolor"
    )
    vars(builtins)["get_ipython"] = shell.get_ipython  # pandas asks as it is loaded
    sys.modules["__main__"] = main
    # tqdm looks for this module. The real one is slow to load.
    sys.modules["ipykernel.zmqshell"] = stand_in = ModuleType("ipykernel.zmqshell")
    vars(stand_in)["ZMQInteractiveShell"] = ZMQInteractiveShell
    # Loads what IPython would otherwise load again in every worker.
    shell.run_cell("%load_ext storemagic\n%matplotlib inline\n[1.0]", store_history=True)
    shell.reset()
    shell.has_backend = False
    return shell


SHELL = _new_shell()
