"""One ordinary notebook, run cell by cell in a worker that has become a kernel."""

import os
import signal
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter

from autograder.errors import NotGradable
from autograder.judge.session import MAX_RESTARTS, MAX_TIME_LIMITS
from autograder.judge.worker_handle import (
    TOO_MANY_FILES,
    TOO_MUCH_MEMORY,
    GraderFailed,
    WorkerHandle,
    WorkerLost,
)
from autograder.sandbox.limits import MAX_SCRATCH_FILES, MAX_SCRATCH_MB, TRUSTED_ROOM
from autograder.sandbox.obstacles import NEEDS_MEMORY

_GRACE = 3  # seconds in which an interrupted cell must stop
IF_TRUSTED = "if you have read it and trust it, use --student, --force and --trusted"

# How a folder differs from the source's supplementary files. None: that file is not there.
# A name that ends in a slash is a folder's.
Files = dict[str, Path | bytes | None]


@dataclass(frozen=True)
class Raised:
    kind: str  # the nearest built-in class
    message: str
    line: int  # in the cell
    inner_code: str  # the line that raised, if it is in a cell's function that this cell called


@dataclass
class Outcome:
    """What one cell did. All of it comes from the worker, where the student's code runs."""

    output: str = ""
    stderr: list[str] = field(default_factory=list)
    value: str | None = None
    error: Raised | None = None
    commands: list[str] = field(default_factory=list)  # for a shell, which were passed over
    installs: bool = False  # it has a command to install a package, which is never run
    obstacle: str = ""  # what it tried and confinement forbade, in words that follow "its code"
    pictures: list[str] = field(default_factory=list)
    is_endless: bool = False


@dataclass
class Run:
    outcomes: list[Outcome]
    stopped: dict[int, str]  # why we stopped a cell, by its position
    files: Files  # as the notebook left them


_OUTCOME = TypeAdapter(Outcome)


class Kernel(WorkerHandle):
    interrupted = False
    is_confined = True

    def prepare(self, files: Files) -> None:
        """Before any of the student's code runs."""
        try:
            for name, content in files.items():
                self._put(Path(self.scratch, name), content, is_folder=name.endswith("/"))
            self.allow(60)
            self.is_confined = self.ask("ready")
        except (FileExistsError, IsADirectoryError, NotADirectoryError) as error:
            name = Path(error.filename).name
            raise NotGradable(
                f"its {name} is a file where the source has a folder, or the reverse"
            ) from None
        except (Exception, WorkerLost) as error:
            raise GraderFailed(f"its kernel did not start: {error!r}") from None
        if not self.is_confined:
            self._max_files *= TRUSTED_ROOM
            self._max_bytes *= TRUSTED_ROOM

    def _put(self, path: Path, content: Path | bytes | None, is_folder: bool) -> None:
        if not is_folder:
            path.unlink(missing_ok=True)
        if content is None:
            return
        made = [each for each in (path, *path.parents) if not each.exists()]
        (path if is_folder else path.parent).mkdir(parents=True, exist_ok=True)
        if not is_folder:
            self._max_bytes += path.write_bytes(
                content.read_bytes() if isinstance(content, Path) else content
            )
            os.utime(path, (0, 0))
        self._max_files += len(made)
        for each in made:  # the worker may be another user, whose folder this is
            each.chmod(0o777)

    def files(self) -> dict[str, int]:
        """With the time at which each was written."""
        return {
            str(path.relative_to(self.scratch)) + "/" * path.is_dir(): path.stat().st_mtime_ns
            for path in Path(self.scratch).rglob("*")
            if not path.is_symlink() and (path.is_file() or path.is_dir())
        }

    def changes_since(self, before: dict[str, int]) -> Files:
        def content(name: str) -> bytes:
            return b"" if name.endswith("/") else Path(self.scratch, name).read_bytes()

        now = self.files()
        return {
            name: content(name) if name in now else None
            for name in before | now
            if before.get(name) != now.get(name)
        }

    def run(self, source: str, keeps_pictures: bool, seconds: float) -> Outcome:
        self.interrupted = False
        self.allow(seconds)
        try:
            return _OUTCOME.validate_python(self.ask("run", source, keeps_pictures))
        except Exception:
            self.give_up()

    def out_of_time(self) -> None:
        """Like nbgrader, interrupt the cell and keep what it has defined so far."""
        if self.interrupted:
            super().out_of_time()
        self.interrupted = True
        self.allow(_GRACE)
        os.kill(self.pid, signal.SIGINT)


def run_notebook(
    start: Callable[[], Kernel],
    cells: list[tuple[str, bool]],
    files: Files,
    seconds: float,
    *,
    keep_files: bool,
) -> Run:
    """Each cell is its code, and whether to draw its figures.

    When a cell ends the worker, the notebook starts again without that cell.
    """
    left_out: dict[int, str] = {}
    spent = 0.0
    too_long = f"ran for more than {seconds:g} s"
    while len(left_out) <= MAX_RESTARTS:
        kernel, run = start(), Run([], dict(left_out), files)
        try:
            kernel.prepare(files)
            before = kernel.files() if keep_files else {}
            for position, cell in enumerate(cells):
                if position in left_out:
                    is_limited = kernel.is_confined and left_out[position] == TOO_MUCH_MEMORY
                    run.outcomes.append(Outcome(obstacle=NEEDS_MEMORY if is_limited else ""))
                    continue
                run.outcomes.append(kernel.run(*cell, seconds))
                if kernel.interrupted:
                    run.stopped[position] = too_long
                elif run.outcomes[-1].is_endless:
                    run.stopped[position] = "ran into a loop that never ends"
                if spent + kernel.spent > MAX_TIME_LIMITS * seconds:
                    raise NotGradable(
                        f"its code runs for more than {MAX_TIME_LIMITS * seconds:g} s in all"
                    )
            if keep_files:
                run.files = files | kernel.changes_since(before)
            return run
        except WorkerLost as cause:
            # Files are counted only now and then, so the cell that wrote them is not known.
            if kernel.is_confined and str(cause) == TOO_MANY_FILES:
                raise NotGradable(
                    f"its code writes more than {MAX_SCRATCH_MB} MB or {MAX_SCRATCH_FILES:,} "
                    f"files, which confined code cannot do ({IF_TRUSTED})"
                ) from None
            left_out[len(run.outcomes)] = too_long if kernel.interrupted else str(cause)
        finally:
            spent += kernel.spent
            kernel.end()
    raise NotGradable(f"its code stopped Python more than {MAX_RESTARTS} times")
