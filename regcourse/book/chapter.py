"""A chapter's text as a notebook: what it asks Python to do, and where the answers go."""

import ast
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from myst_nb.core.read import read_myst_markdown_notebook
from nbformat import NotebookNode, from_dict

EVAL = re.compile(r"\{eval\}`([^`]+)`")
MATHS = re.compile(
    r"(?<!\\)\$\$.+?\$\$|(?<!\\)\$(?:\\.|[^$\\\n]|\n(?!\n))+\$|(```|:::)\{math\}.+?\1", re.DOTALL
)
TEXT_OFFSET = 2
MAGIC = re.compile(r"^[%!].*", re.MULTILINE)
NOTEBOOK_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


class Step(NamedTuple):
    """One cell's work: code to run, then the {eval} fields of its text or its caption."""

    line: int
    code: str
    fields: list[str]


def parse(text: str) -> NotebookNode:
    notebook = read_myst_markdown_notebook(text, add_source_map=True)
    lines, starts = text.splitlines(), notebook.metadata["source_map"]
    for position, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            # myst-nb counts from before the blank lines that it strips, and then adds TEXT_OFFSET.
            while not lines[starts[position]]:
                starts[position] += 1
            starts[position] += 1 - TEXT_OFFSET
    notebook.metadata = from_dict({**NOTEBOOK_METADATA, "source_map": starts})
    return notebook


def steps(notebook: NotebookNode) -> list[Step]:
    return [
        Step(
            line + TEXT_OFFSET * (cell.cell_type == "markdown"),
            cell.source if cell.cell_type == "code" else "",
            [field for place, key in _places(cell) for field in EVAL.findall(place[key])],
        )
        for line, cell in zip(notebook.metadata["source_map"], notebook.cells, strict=True)
    ]


def fill_in(notebook: NotebookNode, results: list[dict[str, Any]]) -> None:
    """Give each code cell its outputs, and put each field's value in its place."""
    for cell, result in zip(notebook.cells, results, strict=True):
        for place, key in _places(cell):
            place[key] = substitute(place[key], result["values"])
        if cell.cell_type == "code":
            cell.outputs = from_dict(result["outputs"])


def needed_from_removed_cells(notebook: NotebookNode) -> list[str]:
    """Names that readers' cells use, and that only a cell tagged remove-cell defines."""
    defined: dict[bool, set[str]] = {True: set(), False: set()}
    used = set()
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        removed = "remove-cell" in cell.metadata.get("tags", [])
        for node in ast.walk(ast.parse(MAGIC.sub("", cell.source))):
            match node:
                case ast.Name(name, ast.Load()) if not removed:
                    used.add(name)
                case ast.Name(name, ast.Store()) | ast.arg(name):
                    defined[removed].add(name)
                case ast.FunctionDef(name) | ast.ClassDef(name):
                    defined[removed].add(name)
                case ast.alias(name, alias):
                    defined[removed].add(alias or name.split(".")[0])
    return sorted(used & defined[True] - defined[False])


def substitute(text: str, values: dict[str, str]) -> str:
    maths = [found.span() for found in MATHS.finditer(text)]

    def value(field: re.Match[str]) -> str:
        shown = values[field[1]]
        if any(start < field.start() < end for start, end in maths):
            # In TeX a bare % starts a comment, and a bare comma is followed by a space.
            return re.sub(r"(?<=\d),(?=\d{3})", "{,}", re.sub(r"(?<!\\)%", r"\\%", shown))
        return shown

    return EVAL.sub(value, text)


def _places(cell: NotebookNode) -> Iterator[tuple[NotebookNode, str]]:
    """Where a cell keeps text that readers see, as (mapping, key)."""
    if cell.cell_type == "markdown":
        yield cell, "source"
    for group, key in [("figure", "caption"), ("image", "alt")]:
        if key in (options := cell.metadata.get("mystnb", {}).get(group, {})):
            yield options, key
