"""Starting judges for an ordinary assignment, once they mark its solutions as nbgrader does."""

import os
import re
import site
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.classroom.context import ClassContext
from autograder.errors import CourseError
from autograder.files import digest_of, write_files
from autograder.gradebook.comparisons import store_comparison, was_compared
from autograder.homework.master import Role
from autograder.homework.ordinary.master import OrdinaryHomework
from autograder.judge.ordinary.grader import OrdinaryGrader
from autograder.judge.pool import Judges
from autograder.results import Result
from autograder.sandbox.launch import equipped, fork_server
from autograder.sandbox.libraries import KERNEL
from autograder.sandbox.policy import Sandbox
from autograder.submissions.ordinary_work import source_notebooks

_CONFINED = (
    "Unless you pass --trusted, code cannot run programs, use the network or reach other files."
)
_BY_CHANCE = (
    "A test that depends on chance, the order of a set or an environment variable can do this. "
)
# By the error that shows it: what a source lacks, and what to do.
_MACHINE_FAULTS = {
    "ModuleNotFoundError": ("a package", "Install it, or put the module beside the notebook."),
    "ImportError": ("a part of a package", "Mend the import, or install another version."),
    "FileNotFoundError": ("a file", "Put it beside the notebook, or mend the cell that opens it."),
    "PermissionError": ("a right", "Keep the files that it uses beside the notebook."),
}


@contextmanager
def tested_ordinary_judges(
    context: ClassContext, homework: OrdinaryHomework, sandbox: Sandbox, count: int
) -> Iterator[Judges]:
    """Workers may import whatever is installed, short of a package that holds private files."""
    private = [context.folder.root.resolve(), context.course.exercises.resolve()]
    named = [name for name in homework.master.rules.packages if _is_public(name, private)]
    libraries = replace(
        sandbox.libraries,
        preloaded=[*sandbox.libraries.preloaded, KERNEL],
        on_demand=[*sandbox.libraries.on_demand, *_installed(private)],
    )
    modules = [name for name in homework.master.rules.modules if name.partition(".")[0] in named]
    sandbox = replace(sandbox, libraries=libraries, modules=modules, folder_name=homework.name)
    with (
        equipped(sandbox, named, homework.files) as sandbox,
        fork_server(sandbox, count) as controls,
        closing(Judges(OrdinaryGrader(homework), controls, OrdinaryGrader.grade)) as pool,
    ):
        ((_, result),) = pool.grade([None])
        _check_solutions(context, homework, result, _CONFINED * sandbox.confined)
        yield pool


def _is_public(package: str, private: list[Path]) -> bool:
    spec = None if package == "autograder" else find_spec(package)
    places = [*(spec.submodule_search_locations or [spec.origin or "/"])] if spec else ["/"]
    return not any(path.is_relative_to(Path(each).resolve()) for each in places for path in private)


def _installed(private: list[Path]) -> list[str]:
    folders = {*site.getsitepackages(), site.getusersitepackages()}.intersection(sys.path)
    return [
        path.name if path.suffix in (".libs", ".dist-info") else name
        for folder in sorted(folders)
        for path in Path(folder).resolve().glob("*")
        if (name := path.name.partition(".")[0])
        and (name.isidentifier() or path.suffix == ".dist-info")
        and path.suffix != ".pth"
        and not any(each.is_relative_to(path) for each in private)
    ]


def _check_solutions(
    context: ClassContext, homework: OrdinaryHomework, result: Result, limits: str
) -> None:
    """A source may lack solutions or fail its tests, but not just because it is graded here."""
    name, gradebook = homework.name, context.gradebook
    if result.not_graded:
        raise CourseError(f"The source of {name} cannot be graded: {result.not_graded.reason}.")
    short = [cell for cell in result.cells if not cell.written and not cell.passed]
    if not short:
        return
    commands = [note for note in result.repairs if "shell command" in note]
    errors = [*(error for q in result.questions for error in q.errors), *(c.cause for c in short)]
    faults = (error for error in errors if error.startswith(tuple(_MACHINE_FAULTS)))
    fault = next((each for each in faults if not _students_bring(context, name, each)), None)
    if fault and not all(cell.earned for cell in short):  # a test may give its solution only a part
        lacked, advice = next(v for kind, v in _MACHINE_FAULTS.items() if fault.startswith(kind))
        advice = f"{' '.join(commands)[:300]} Do that in Python." if commands else advice
        raise CourseError(
            f"The source of {name} needs {lacked} that it does not have here ({fault[:300]}), "
            f"so no mark was stored. {advice} {limits}".strip()
        )
    scores = repr([cell.earned for cell in result.cells])
    digest = digest_of(f"{homework.marks_digest} {scores}".encode(), *homework.files.values())
    if was_compared(gradebook, name, digest):  # a real kernel takes seconds
        return
    stock = _stock_scores(homework)
    if differing := [cell for cell in short if cell.earned != stock[cell.cell_id]]:
        cell, *others = differing
        notes, guess = [cell.cause, *commands], "" if commands else _BY_CHANCE
        also = f"These differ too: {', '.join(each.cell_id for each in others)}. " if others else ""
        raise CourseError(
            f"The source of {name} earns {stock[cell.cell_id]:g} for test {cell.cell_id} "
            f"in an ordinary kernel and {cell.earned:g} here "
            f"({' '.join(notes).strip()[:300]}), so no mark was stored. "
            + f"{also}{guess}{limits}".strip()
        )
    store_comparison(gradebook, name, digest)


def _students_bring(context: ClassContext, name: str, fault: str) -> bool:
    """Whether the file or module that the source lacks is one that has been handed in."""
    lacked = re.search(r"(?:directory: |No module named )'([^']+)'|: (\S+) not found", fault)
    path = Path(lacked[1] or lacked[2]) if lacked else Path("/")
    folders = (context.folder.submitted(each, name) for each in context.folder.submitters(name))
    is_inside = not path.is_absolute() and ".." not in path.parts
    return is_inside and any(
        (folder / each).exists() for folder in folders for each in (path, f"{path}.py")
    )


def _stock_scores(homework: OrdinaryHomework) -> dict[str, float]:
    """The instructor's own notebooks, run and scored by nbgrader in a real kernel."""
    from unittest.mock import patch

    from nbformat.v4 import new_code_cell, new_notebook
    from nbgrader.preprocessors import Execute, IgnorePattern
    from nbgrader.utils import determine_grade

    options, scores = homework.options, {}
    quiet = ["--HistoryManager.hist_file=:memory:", "--log-level=ERROR"]
    execute = Execute(timeout=round(options.timeout), kernel_name="python3", extra_arguments=quiet)
    # A kernel draws inline unless a backend is named, as grading a master has done in this process.
    with (
        TemporaryDirectory() as folder,
        patch.dict(os.environ, NBGRADER_EXECUTION="autograde", MPLBACKEND=""),
    ):
        write_files(Path(folder), {**homework.files, **source_notebooks(homework.master)})
        for cells in homework.master.notebooks.values():
            code = [cell for cell in cells if cell.is_code]
            nodes = [new_code_cell(c.source, metadata=c.released["metadata"]) for c in code]
            notebook = new_notebook(cells=nodes)
            try:
                execute.preprocess(notebook, {"metadata": {"path": folder}})
                IgnorePattern(pattern=options.harmless_stderr).preprocess(notebook, {})
                for cell, node in zip(code, notebook.cells, strict=True):
                    if cell.role is Role.TEST:
                        scores[cell.id] = determine_grade(node)[0] or 0
            except (RuntimeError, ValueError, LookupError) as error:
                raise CourseError(f"nbgrader cannot run {homework.name}: {error!r}.") from None
    return scores
