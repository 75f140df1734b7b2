"""One version of a homework: its master, the release made from it, and its known mistakes."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from autograder.course import Course
from autograder.files import digest_of
from autograder.homework.magics import plain_python
from autograder.homework.master import Master, Node, Role, role_of, source_of
from autograder.homework.mistakes import Mistakes, mistakes_text, parse_mistakes
from autograder.homework.release_lines import without_generated
from autograder.homework.rules import read_rules


@dataclass(frozen=True, eq=False)
class Homework:
    name: str
    source: Node  # the master, as an nbgrader source notebook
    mistakes_text: bytes
    mistakes_file: Path  # for messages
    with_notes: Node | None = None  # the source with its notes, which only the course's own has
    earlier_texts: Mapping[str, set[str]] = field(default_factory=dict)  # of cells, by id
    stored_release: Node | None = None  # spares loading nbgrader to make it again
    files: Mapping[str, bytes] = field(default_factory=dict)  # data files, by relative path
    stored_examples: str = ""  # those of its quick checks, if another process has worked them out

    @cached_property
    def with_tests_only(self) -> Node:
        from autograder.homework.release import with_tests_only

        return with_tests_only(self.source)

    @cached_property
    def release(self) -> Node:
        if self.stored_release:
            return self.stored_release
        from autograder.homework.release import without_tests

        return without_tests(self.with_tests_only)

    @cached_property
    def master(self) -> Master:
        return Master.of(self.name, self.source, self.release, self.earlier_texts)

    @cached_property
    def mistakes(self) -> Mistakes:
        """A class may have edited its master, so only the course's own entries must all fit."""
        strict = self.with_notes is not None
        return parse_mistakes(self.mistakes_text, self.mistakes_file, self.master, strict=strict)

    @cached_property
    def digest(self) -> str:
        """Changes with any edit. Running the notebook and saving it again is not one."""
        cells = [
            # Classes store this digest, and its format spells the seed's role so.
            (cell["cell_type"], text, cell["metadata"].get("nbgrader"), role)
            for cell in self.source["cells"]
            for text in [without_generated(source_of(cell))]
            for role in [role_of(cell).name.replace("SEED", "IDENTIFIER")]
        ]
        listed = json.dumps(cells, sort_keys=True).encode()
        return digest_of(listed, self.mistakes_text, *self.files.values())


@cache
def course_homework(course: Course, name: str) -> Homework:
    from autograder.homework.myst import read_master, without_notes

    folder = course.exercises / name
    with_notes = read_master(
        folder / f"{name}.md", course.exercises / "preamble.md", course.fill_references
    )
    source = without_notes(with_notes)
    mistakes, files = mistakes_text(folder), data_files(source, folder)
    return Homework(name, source, mistakes, folder / "mistakes.yml", with_notes, files=files)


def data_files(source: Node, folder: Path) -> dict[str, bytes]:
    """The files beside a master that it lets students read."""
    given = [plain_python(source_of(c)) for c in source["cells"] if role_of(c) is Role.GIVEN]
    return read_rules(given).read_files(folder)
