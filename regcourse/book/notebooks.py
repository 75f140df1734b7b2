"""Hand Sphinx each chapter as a notebook that has already been run."""

from pathlib import Path

import nbformat
import yaml
from myst_nb.core.read import MystMetadataParsingError
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from regcourse.book import chapter, fingerprint
from regcourse.book.execution import ChapterError, Executor
from regcourse.book.tables import add_printable_tables
from regcourse.book.toc import book_of
from regcourse.contents import Contents
from regcourse.definition import REGRESSION
from regcourse.omissions import as_selected, omitted_targets

logger = logging.getLogger(__name__)


class Notebooks:
    def __init__(self, app: Sphinx) -> None:
        image_type = "pdf" if app.builder.format == "latex" else "svg"
        self.executor = Executor(Path(app.doctreedir).parent / ".executed", image_type)
        self.book = book_of(app)
        self.ready: dict[str, NotebookNode] = {}
        app.connect("env-get-outdated", self.outdated)
        app.connect("env-before-read-docs", self.execute)
        app.connect("source-read", self.replace_source)

    def outdated(self, app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> set[str]:
        """Pages whose text or tools have changed. Sphinx goes by dates, which a copy can keep."""
        tools = self.executor.image_type, fingerprint.of_toolchain()
        shared = (tools, REGRESSION.homework_names(), self.book, omitted_targets(self.book))
        current = {
            name: fingerprint.digest([Path(env.doc2path(name))], shared) for name in env.found_docs
        }
        previous, vars(env)["made_from"] = vars(env).get("made_from", {}), current
        return {name for name in current if current[name] != previous.get(name)}

    def execute(self, app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
        paths = {name: Path(env.doc2path(name)) for name in docnames}
        self.ready = {name: parse_page(path, self.book) for name, path in paths.items()}
        results = self.executor.results(
            {paths[name]: chapter.steps(notebook) for name, notebook in self.ready.items()}
        )
        for name, notebook in self.ready.items():
            chapter.fill_in(notebook, results[paths[name]])
            if app.builder.format == "latex":
                add_printable_tables(notebook)
            for variable in chapter.needed_from_removed_cells(notebook):
                logger.warning(
                    "%r is set only in a removed cell, so the downloaded notebook would fail",
                    variable,
                    location=name,
                )

    def replace_source(self, app: Sphinx, docname: str, source: list[str]) -> None:
        source[0] = nbformat.writes(self.ready[docname])


def parse_page(path: Path, book: Contents) -> NotebookNode:
    try:
        return chapter.parse(as_selected(path.read_text(encoding="utf-8-sig"), book))
    except (MystMetadataParsingError, yaml.YAMLError) as error:
        raise ChapterError(f"{path}: {error}") from error


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", Notebooks)
