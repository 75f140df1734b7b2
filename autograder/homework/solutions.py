"""The instructors' notebook: solutions, reasoning, rubrics and the usual mistakes, executed."""

import html
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from autograder.course import Section
from autograder.errors import CourseError
from autograder.files import digest_of, write_files, write_whole
from autograder.homework.homework import Homework
from autograder.homework.local_run import SEED
from autograder.homework.master import (
    Master,
    Node,
    Role,
    id_of,
    role_of,
    source_of,
    starts_question,
)
from autograder.homework.mistakes import Mistakes
from autograder.homework.myst import FOLDED
from autograder.homework.release import to_json
from autograder.homework.scored_cells import GENERATED
from autograder.prose import prose_html
from autograder.sandbox.launch import ONE_THREAD
from autograder.sandbox.libraries import Libraries

_WARNING = "**Solutions and hidden tests, for instructors. Do not give this notebook to students.**"
_FOLD = "<details><summary>Hidden tests</summary><pre>"
_WITHOUT_SCRIPTS = """{% extends "index.html.j2" %}
{% block html_head_js %}{% endblock %}
{% block html_head_js_mathjax %}{% endblock %}
{% block html_head_js_mermaidjs %}{% endblock %}"""


def solution_notebook(
    homework: Homework, sections: Mapping[str, Section], seed: str = SEED
) -> Node:
    """Each answer is followed by its working. Checks and tests are folded."""
    master, notebook = homework.master, homework.with_notes or homework.source
    cells = [_markdown("warning", _WARNING)]
    question = ""

    def close_question() -> None:
        if usual := _usual_mistakes(question, master, homework.mistakes, sections):
            cells.append(_markdown(f"usual-mistakes-{len(cells)}", usual))

    for cell in notebook["cells"]:
        role = role_of(cell)
        if starts_question(cell):
            close_question()
            question = master.by_id[id_of(cell)].question
        if role is Role.SEED:
            cell = cell | {"source": f"{master.seed_name} = {seed!r}"}
        if role in (Role.TEST, Role.CHECK):
            cell = cell | {"metadata": cell["metadata"] | FOLDED}
        if role is Role.ANSWER:  # an error in a solution must stop the run
            cell = cell | {"metadata": cell["metadata"] | {"tags": []}}
        cells.append(cell)
    close_question()
    return notebook | {"cells": cells}


def write_executed(notebook: Node, path: Path, homework: Homework, libraries: Libraries) -> None:
    """Run the notebook in a real kernel, unless `path` already holds that run."""
    versions = homework.master.rules.added_to(libraries).versions()
    digest = digest_of(json.dumps([notebook, versions]).encode(), *homework.files.values())
    write_files(path.parent, homework.files)
    with suppress(OSError, ValueError):
        is_current = json.loads(path.read_bytes())["metadata"].get("executed_from") == digest
        if is_current and path.with_suffix(".html").exists():
            return
    node = nbformat.from_dict(notebook)
    node.metadata.executed_from = digest
    # With no folders to search, the kernel is this very Python, whatever else is installed.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    if sys.platform == "linux":  # another program can take a free port before the kernel does
        kernel.transport, kernel.ip = "ipc", f"@solutions-{uuid4().hex}"
    environment = {k: v for k, v in os.environ.items() if k != "MPLBACKEND"} | ONE_THREAD
    try:
        with tempfile.TemporaryDirectory() as scratch:
            write_files(Path(scratch), homework.files)
            client = NotebookClient(node, km=kernel, timeout=300, record_timing=False)
            client.execute(cwd=scratch, env=environment, cleanup_kc=True, stderr=subprocess.DEVNULL)
    except CellExecutionError as error:
        raise CourseError(
            f"The solutions of {path.stem} fail: {error.ename}: {error.evalue}"
        ) from None
    for cell in node.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr" or "✗" in output.get("text", ""):
                said = " ".join(output.text.split())
                raise CourseError(f"Cell {cell.id} of the solutions of {path.stem} says: {said}")
        if role_of(cell) is Role.TEST:
            points = homework.master.by_id[id_of(cell)]
            scores = [
                o.data["text/plain"] for o in cell.outputs if o.output_type == "execute_result"
            ]
            if points.test_points and scores != [repr(points.points)]:
                raise CourseError(f"The solutions of {path.stem} lose points in {cell.id}.")
            cell.outputs = []
    write_whole(path.with_suffix(".html"), _web_page(node, homework.master.title))
    write_whole(path, to_json(node))


def _web_page(notebook: Node, title: str) -> str:
    from nbconvert import HTMLExporter

    cells = []
    for cell in notebook["cells"]:
        if role_of(cell) is Role.TEST:
            lines = (x for x in source_of(cell).splitlines() if not x.startswith(GENERATED))
            code = html.escape("\n".join(lines))
            cells.append(_markdown(cell["id"], f"{_FOLD}{code}</pre></details>"))
        elif "cellView" in cell["metadata"]:  # of a folded cell, only its figures
            figures = [output for output in cell["outputs"] if "data" in output]
            shown = cell | {"outputs": figures, "metadata": {"transient": {"remove_source": True}}}
            cells += [shown] if figures else []
        else:
            cells.append(cell)
    pictures = {
        f"attachment:{name}": f"data:{kind};base64,{data}"
        for cell in cells
        for name, forms in cell.get("attachments", {}).items()
        for kind, data in forms.items()
    }

    def as_html(text: str) -> str:
        """With maths as MathML, so that the page needs no script and no network."""
        if text.startswith(_FOLD):
            return text
        return str(prose_html(re.sub(r"(?s)<!--.*?-->", "", text), pictures.get, reflow=True))

    exporter = HTMLExporter(
        raw_template=_WITHOUT_SCRIPTS,
        filters={"markdown2html": as_html},
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    node = nbformat.from_dict(notebook | {"cells": cells})
    return exporter.from_notebook_node(node, {"metadata": {"name": f"{title}: solutions"}})[0]


def _markdown(cell_id: str, text: str) -> Node:
    return {"cell_type": "markdown", "id": cell_id, "metadata": {}, "source": text}


def _usual_mistakes(
    question: str, master: Master, mistakes: Mistakes, sections: Mapping[str, Section]
) -> str:
    names = (w.mistake for w in mistakes.wrong if master.by_id[w.answer].question == question)
    lines = []
    for name in dict.fromkeys(names):
        words = mistakes.explanations[name]
        taught = f" *({sections[words.section].title})*" if words.section in sections else ""
        lines.append(f"- **{words.title}.** {' '.join(words.explanation.split())}{taught}")
    return "\n".join(["### Usual mistakes\n", *lines]) if lines else ""
