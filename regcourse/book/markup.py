"""The book's own role and directive: {homework}`hw1` and {show-source}."""

import ast
import inspect
import shutil
from html import escape
from pathlib import Path
from pkgutil import resolve_name
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective, SphinxRole
from sphinx.util.osutil import relative_uri

from regcourse.book.published import data_files_of, linked_homework
from regcourse.definition import REGRESSION
from regcourse.sections import homework_title

logger = logging.getLogger(__name__)


class download_link(nodes.Inline, nodes.TextElement):
    """Becomes a link on the site, and stays words in print and in a downloaded notebook."""


class HomeworkRole(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        if self.text not in REGRESSION.homework_names():
            logger.warning("homework not found: %r", self.text, location=self.get_location())
        parts: list[nodes.Node] = [self._link(homework_title(self.text), f"{self.text}.ipynb")]
        for at, name in enumerate(data_files_of(self.text)):
            parts += [nodes.Text(", " if at else " (with "), self._link(name, name)]
        return parts + [nodes.Text(")")] * (len(parts) > 1), []

    def _link(self, title: str, file: str) -> download_link:
        address = relative_uri(self.env.docname, quote(f"homework/{self.text}/{file}"))
        return download_link(self.rawtext, title, href=address)


def visit_download_link(writer: nodes.NodeVisitor, node: download_link) -> None:
    link = f'<a class="homework" href="{node["href"]}" download>{escape(node.astext())}</a>'
    writer.body.append(link)  # type: ignore[attr-defined]
    raise nodes.SkipNode


def publish_homework(app: Sphinx, error: Exception | None) -> None:
    if not error and app.builder.format == "html" and app.config.book_writes_homework:
        from regcourse.homework import write_student_notebooks  # slow to import

        site = Path(app.outdir)
        shutil.rmtree(site / "homework", ignore_errors=True)
        if names := linked_homework(site):
            write_student_notebooks(REGRESSION, site / "homework", names)


def pass_through(writer: nodes.NodeVisitor, node: nodes.Node) -> None:
    """Write the node's children and nothing else."""


class ShowSource(SphinxDirective):
    """The code of regmetrics functions, without their docstrings and type annotations."""

    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        try:
            code = "\n\n\n".join(map(source_of, self.arguments[0].split()))
        except (AttributeError, ImportError, TypeError, ValueError) as error:
            raise self.error(f"show-source: {error}") from error
        return [nodes.literal_block(code, code, language="python", classes=["show-source"])]


def source_of(name: str) -> str:
    function = resolve_name(f"regmetrics.{name.removeprefix('regmetrics.')}")
    source = inspect.getsource(function)
    definition = ast.parse(source).body[0]
    if not isinstance(definition, ast.FunctionDef):
        raise TypeError(f"{name} is not a function")
    for argument in ast.walk(definition.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    first = definition.body[0]
    skipped = first.end_lineno if ast.get_docstring(definition) else first.lineno - 1
    header = f"def {definition.name}({ast.unparse(definition.args)}):"
    return "\n".join([header, *source.splitlines()[skipped:]])


def setup(app: Sphinx) -> None:
    app.add_node(
        download_link, html=(visit_download_link, None), latex=(pass_through, pass_through)
    )
    # `regcourse build` turns this off, because it makes the notebooks alongside the book.
    app.add_config_value("book_writes_homework", True, "")
    app.connect("build-finished", publish_homework)
    app.add_role("homework", HomeworkRole())
    app.add_directive("show-source", ShowSource)
