"""Reading an ordinary nbgrader assignment. As under stock, the gradebook's cells count."""

import fnmatch
import json
from collections.abc import Iterator
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, Any

from autograder.classroom.context import ClassContext
from autograder.classroom.ordinary.stock_config import CONFIG_FILE, option
from autograder.errors import CourseError
from autograder.files import digest_of
from autograder.gradebook.registered import RegisteredCell, RegisteredNotebook, registered_notebooks
from autograder.gradebook.release_records import last_release
from autograder.homework.master import Node, Role, source_of
from autograder.homework.ordinary.master import (
    OrdinaryCell,
    OrdinaryHomework,
    OrdinaryMaster,
    StockOptions,
)
from autograder.homework.rules import MAX_DATA_MB

if TYPE_CHECKING:
    from traitlets.config import Config

_USUAL_IGNORED = (".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback")
_NO_TIMEOUT = 3600
_EXECUTE = "Execute", "NbGraderPreprocessor", "ExecutePreprocessor", "NotebookClient"
_AUTOGRADE = "Autograde", "BaseConverter"
_STEPS_THAT_MARK = "OverwriteCells", "Execute", "SaveAutoGrades", "AssignLatePenalties"
_KNOWN_STEPS = ("nbgrader.", "nbconvert.", "autograder.stock.")


def read_ordinary(context: ClassContext, name: str) -> OrdinaryHomework:
    folder = context.folder
    sources = read_sources(context, name)
    options = check_supported(folder.config, name, sources)
    registered = registered_notebooks(context.gradebook, name)
    if not registered:
        advice = context.course.command(f"release {quote(name)}")
        raise CourseError(f"{name} is not in the gradebook: run {advice}.")
    notebooks, has_other_code = {}, False
    marked = [
        notebook
        for notebook, entered in registered.items()
        if any(cell.is_answer or cell.points is not None for cell in entered.cells.values())
    ]
    for notebook, entered in registered.items():
        source = sources.get(notebook, {"cells": [], "metadata": {}})
        release = folder.step("release", name) / f"{notebook}.ipynb"
        prefix = "" if marked == [notebook] else f"{notebook}."  # as the gradebook names them
        released = _read_notebook(release) if release.is_file() else None
        has_other_code |= _plain_code(source) != _plain_code(released or source)
        notebooks[notebook] = list(_cells(notebook, prefix, entered, source, released))
    metadata = {"kernelspec": next(iter(registered.values())).kernelspec}
    digest, last = source_digest(sources), last_release(context.gradebook, name)
    differs = _differs(sources, registered)
    return OrdinaryHomework(
        name,
        {},
        b"",
        folder.mistakes(name),
        whole=OrdinaryMaster.spanning(name, notebooks, metadata if metadata["kernelspec"] else {}),
        files=_supplementary_files(folder.step("source", name), options.ignored),
        options=options,
        source_digest=digest,
        differs_from_source=differs,
        is_outdated=bool((differs or has_other_code) and last and last.released != digest),
    )


def read_sources(context: ClassContext, name: str) -> dict[str, Node]:
    folder = context.folder.step("source", name)
    return {
        each: _read_notebook(folder / f"{each}.ipynb") for each in context.folder.notebooks(name)
    }


def source_digest(sources: dict[str, Node]) -> str:
    """Changes with any edit. Running a notebook and saving it again is not one."""
    cells = {
        name: [(c["cell_type"], source_of(c), c["metadata"].get("nbgrader")) for c in node["cells"]]
        for name, node in sources.items()
    }
    return digest_of(json.dumps(cells, sort_keys=True).encode())


def _plain_code(notebook: Node) -> list[str]:
    """The code cells that the gradebook does not hold, which are read from the release."""
    code = (node for node in notebook["cells"] if node["cell_type"] == "code")
    return [source_of(node) for node in code if not _grade_id(node)]


def _differs(sources: dict[str, Node], registered: dict[str, RegisteredNotebook]) -> bool:
    """An autotest always seems to, since the gradebook holds it written out."""
    for name, source in sources.items():
        for node in source["cells"]:
            flags = node["metadata"].get("nbgrader", {})
            if any(map(flags.get, ("grade", "solution", "locked", "task"))):
                cell = registered[name].cells.get(_grade_id(node)) if name in registered else None
                points = flags.get("points") if flags.get("grade") or flags.get("task") else None
                if not cell or cell.points != (points and float(points)):
                    return True
                if not cell.is_answer and cell.source != source_of(node):
                    return True
    return sources.keys() != registered.keys()


def _supplementary_files(folder: Path, ignored: tuple[str, ...]) -> dict[str, bytes]:
    paths = [
        path
        for path in sorted(folder.rglob("*"))
        for parts in [path.relative_to(folder).parts]
        if path.is_file() and not any(fnmatch.filter(parts, each) for each in (*ignored, "*.ipynb"))
    ]
    if sum(path.stat().st_size for path in paths) > MAX_DATA_MB << 20:
        raise CourseError(f"The files in {folder} take more than {MAX_DATA_MB} MB.")
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def _read_notebook(path: Path) -> Node:
    try:
        notebook = json.loads(path.read_bytes())
        source_digest({"": notebook})  # reads every cell
        return {"metadata": {}} | notebook
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise CourseError(f"{path} is not a readable notebook: {error!r}.") from None


def check_supported(config: "Config", name: str, sources: dict[str, Node]) -> StockOptions:
    """Refuses, by name, what cannot be graded as stock nbgrader would."""
    for notebook, source in sources.items():
        kernel, info = (source["metadata"].get(k) or {} for k in ("kernelspec", "language_info"))
        language = kernel.get("language") or info.get("name") or "python"
        if not language.casefold().startswith("python"):
            raise CourseError(
                f"{notebook}.ipynb of {name} is written in {language}: only Python is supported."
            )
    for key in ("pre_convert_hook", "post_convert_hook"):
        if option(config, _AUTOGRADE, key):
            raise _unsupported(f"Autograde.{key}")
    for key in ("sanitize_preprocessors", "autograde_preprocessors"):
        for step in map(_dotted, option(config, _AUTOGRADE, key, [])):
            if not step.startswith(_KNOWN_STEPS):
                raise _unsupported(f"the step {step} in Autograde.{key}")
    for key in ("kernel_manager_class", "extra_arguments", "timeout_func", "skip_cells_with_tag"):
        if option(config, _EXECUTE, key):
            raise _unsupported(f"Execute.{key}")
    for step in _STEPS_THAT_MARK:
        if not option(config, [step], "enabled", True):
            raise _unsupported(f"{step}.enabled")
    timeout = option(config, _EXECUTE, "timeout", 30)
    is_ignoring = option(config, ["IgnorePattern"], "enabled")
    return StockOptions(
        timeout if timeout and timeout > 0 else _NO_TIMEOUT,
        option(config, ["IgnorePattern"], "pattern", "") if is_ignoring else "",
        tuple(option(config, ["CourseDirectory"], "ignore", list(_USUAL_IGNORED))),
        tuple(option(config, _AUTOGRADE, "exclude_overwriting", {}).get(name, ())),
    )


def _dotted(step: Any) -> str:
    kind = step if isinstance(step, type) else type(step)
    return step if isinstance(step, str) else f"{kind.__module__}.{kind.__name__}"


def _unsupported(setting: str) -> CourseError:
    return CourseError(
        f"{CONFIG_FILE} sets {setting}, which could change marks and is not supported: "
        "take it out, or grade with `nbgrader autograde`."
    )


def _cells(
    notebook: str, prefix: str, entered: RegisteredNotebook, source: Node, release: Node | None
) -> Iterator[OrdinaryCell]:
    """In the order of the release, which has the course's header and footer too."""
    solved = {_grade_id(node): source_of(node) for node in source["cells"]}
    nodes = list((release or source)["cells"])
    present = set(map(_grade_id, nodes))
    nodes += [
        {"cell_type": cell.cell_type, "source": "", "metadata": {"nbgrader": {"grade_id": key}}}
        for key, cell in entered.cells.items()
        if key not in present
    ]
    for position, node in enumerate(nodes):
        key, text = _grade_id(node), source_of(node)
        if cell := entered.cells.get(key):
            # Without a release, nothing says which part of a locked cell is hidden.
            shown = cell.source if cell.is_answer else text if release else ""
            flags = {"nbgrader": _flags(key, cell), "tags": node["metadata"].get("tags", [])}
            node = node | {"cell_type": cell.cell_type, "source": shown, "metadata": flags}
            text = solved.get(key, cell.source) if cell.is_answer else cell.source
        else:
            key, node = "", node | {"metadata": {"tags": node["metadata"].get("tags", [])}}
        yield OrdinaryCell(
            prefix + (key or f"+{position}"),  # no grade id holds a plus sign
            _role(node, cell),
            "",
            text,
            node,
            frozenset([source_of(node).strip()]),
            is_task=bool(cell and cell.is_task),
            notebook=notebook,
            grade_id=key,
        )


def _grade_id(node: Node) -> str:
    return node["metadata"].get("nbgrader", {}).get("grade_id", "")


def _flags(key: str, cell: RegisteredCell) -> Node:
    flags = {
        "grade_id": key,
        "grade": cell.points is not None and not cell.is_task,
        "solution": bool(cell.is_answer),
        "task": bool(cell.is_task),
        "locked": bool(cell.locked),
        "checksum": cell.checksum,
        "cell_type": cell.cell_type,
        "schema_version": 3,
    }
    return flags if cell.points is None else flags | {"points": cell.points}


def _role(node: Node, cell: RegisteredCell | None) -> Role:
    is_code = node["cell_type"] == "code"
    if cell and cell.points is not None:
        return Role.TEST if is_code and not (cell.is_answer or cell.is_task) else Role.WRITTEN
    if cell and cell.is_answer:
        return Role.ANSWER
    return (Role.GIVEN if cell else Role.FREE) if is_code else Role.TEXT
