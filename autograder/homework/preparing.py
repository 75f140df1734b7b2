"""Making a homework ready to release, by filling in the lines of `release_lines.py`."""

from collections.abc import Mapping
from dataclasses import replace

from autograder.course import Section
from autograder.errors import CourseError
from autograder.homework.homework import Homework
from autograder.homework.magics import plain_python
from autograder.homework.master import Node, id_of, role_of, source_of
from autograder.homework.public_examples import public_examples
from autograder.homework.release_lines import (
    key_in,
    with_class_line,
    with_examples,
    with_limits,
    with_reading,
)
from autograder.names import bound_names, read_names
from autograder.sandbox.limits import Limits

_known: dict[tuple[str, int], str] = {}


def ready_to_release(
    homework: Homework,
    sections: Mapping[str, Section],
    key: str = "",
    book: str = "",
    limits: Limits | None = None,
) -> Homework:
    """The homework with its class's key, and with the examples of its quick checks."""
    if class_key(homework.source) is None:
        return homework
    version = homework.digest, hash(tuple(sections.items()))
    if version not in _known:
        _refuse_clashes(homework)
        _known[version] = homework.stored_examples or public_examples(homework, sections)

    def filled(notebook: Node) -> Node:
        return notebook | {"cells": [cell | {"source": text(cell)} for cell in notebook["cells"]]}

    def text(cell: Node) -> str:
        source = with_limits(with_class_line(source_of(cell), key, book), limits or Limits())
        return with_reading(with_examples(source, _known[version]), sections, book)

    with_notes = homework.with_notes and filled(homework.with_notes)
    return replace(
        homework, source=filled(homework.source), with_notes=with_notes, stored_release=None
    )


def _refuse_clashes(homework: Homework) -> None:
    """The kit shares its globals with the answers, which would replace what it needs."""
    code = {id_of(c): c for c in homework.source["cells"] if c["cell_type"] == "code"}
    texts = {name: plain_python(source_of(cell)) for name, cell in code.items()}
    needed = read_names(next(text for text in texts.values() if key_in(text) is not None))
    for name, cell in code.items():
        if role_of(cell).is_students and (clashes := bound_names(texts[name]) & needed):
            raise CourseError(
                f"Cell {name} of {homework.name} defines `{min(clashes)}`, a name that the set-up "
                "cell needs for something else. Choose another."
            )


def class_key(notebook: Node) -> str | None:
    keys = (key_in(source_of(cell)) for cell in notebook["cells"])
    return next((key for key in keys if key is not None), None)
