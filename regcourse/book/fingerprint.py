"""Digests that change whenever something that the book is made from changes."""

import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from autograder.files import digest_of
from regcourse.paths import CHAPTERS, EXERCISES, LECTURES
from regcourse.sections import book_sections, omitted_homework


def files_in(folder: Path) -> list[Path]:
    found = folder.rglob("*")
    return sorted(path for path in found if path.is_file() and "__pycache__" not in path.parts)


def package_files(package: str) -> dict[str, Path]:
    """Each source and data file of a package, by its path from the folder above the package."""
    spec = find_spec(package)
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    return {path.relative_to(folder.parent).as_posix(): path for path in files_in(folder)}


def digest(files: Iterable[Path], *facts: object) -> str:
    parts = [part for path in files for part in (path.name.encode(), path.read_bytes())]
    return digest_of(*parts, repr(facts).encode())


def of_computation() -> str:
    """All that a chapter's results depend on, besides its own code."""
    # Folder names such as numpy-2.4.1.dist-info give every version without opening a file.
    libraries = {about.name for folder in sys.path for about in Path(folder).glob("*-info")}
    files = [*package_files("regmetrics").values(), Path(__file__).with_name("shell.py")]
    return digest(files, sys.version, sorted(libraries))


def of_toolchain() -> str:
    """The code that turns sources and results into pages and notebooks, and all that it runs."""
    ours = [*package_files("regcourse").values(), *package_files("autograder").values()]
    # An installed package carries the course, which is no part of the toolchain.
    tools = [path for path in ours if {CHAPTERS, EXERCISES, LECTURES}.isdisjoint(path.parents)]
    return digest(tools, of_computation())


def of_homework() -> str:
    return digest(files_in(EXERCISES), book_sections(), omitted_homework(), of_toolchain())
