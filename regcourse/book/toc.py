"""Give Sphinx the pages that _toc.yml chooses, and list the chapters on the front page."""

import shutil
from itertools import groupby
from pathlib import Path

import yaml
from docutils import nodes
from sphinx.application import ENV_PICKLE_FILENAME, Sphinx
from sphinx.config import Config
from sphinx.util.docutils import SphinxDirective

from autograder.files import write_whole
from regcourse.contents import Contents, Page, contents
from regcourse.sections import omitted_homework, setting_chapters


def book_of(app: Sphinx) -> Contents:
    return contents(Path(app.srcdir))


def choose_pages(app: Sphinx, config: Config) -> None:
    """Sphinx reads a tidied copy, in which the chapters are numbered and nothing else is."""
    book = book_of(app)
    front, *pages = book.pages
    parts, last = [], ""
    for (caption, numbered), run in groupby(pages, lambda page: (page.part, bool(page.number))):
        part = {"numbered": 2 * numbered, "chapters": list(map(_entry, run))}
        parts.append(part | ({"caption": caption} if caption not in ("", last) else {}))
        last = caption
    tidied = yaml.safe_dump({"format": "jb-book", "root": _entry(front)["file"], "parts": parts})
    path = Path(app.doctreedir, "_toc.yml")
    if not path.exists() or path.read_text() != tidied:
        # Sphinx would keep the omitted pages' trees, and give other pages their old neighbours.
        Path(app.doctreedir, ENV_PICKLE_FILENAME).unlink(missing_ok=True)
        for made in [path.with_name("chapters"), Path(app.outdir).with_name("jupyter_execute")]:
            shutil.rmtree(made, ignore_errors=True)
        write_whole(path, tidied)
    config.external_toc_path = str(path)
    omitted = [f"chapters/{page.path.name}" for page in book.omitted]
    config.exclude_patterns = [*config.exclude_patterns, *omitted]


def _entry(page: Page) -> dict[str, str]:
    entry = {"file": f"chapters/{page.name}", "title": page.listed_as}
    return {key: value for key, value in entry.items() if value}


def print_chapters_first(app: Sphinx) -> None:
    """In print, every page after the first without a number is an appendix."""
    if app.builder.format == "latex":
        app.config.external_site_map.root.subtrees.sort(key=lambda part: not part.numbered)


def _homework(book: Contents, page: Page) -> str:
    """A homework's number need not be its chapter's."""
    names = [name for name, pages in setting_chapters(book).items() if page in pages]
    omitted = omitted_homework(book)
    return ", ".join(name.removeprefix("hw") for name in names if name not in omitted)


class ChapterList(SphinxDirective):
    """A table of the book's chapters. Each line of the body is `LABEL: the chapter's question`."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        book = contents(Path(self.env.srcdir))
        questions = dict(line.partition(": ")[::2] for line in self.content)
        lines = ["| Chapter | The question it answers | Homework |", "|---|---|---|"]
        for page in book.chapters:
            title = f"{page.number}. {{doc}}`/chapters/{page.name}`"
            lines.append(f"| {title} | {questions.get(page.label, '')} | {_homework(book, page)} |")
        if book.omitted_chapters:
            lines.append(
                "\nThese chapters were chosen for your course from a longer book. Where the text "
                "mentions *the full book*, it means a part that your course leaves out."
            )
        return self.parse_text_to_nodes("\n".join(lines))


def setup(app: Sphinx) -> None:
    app.add_directive("chapter-list", ChapterList)
    app.connect("builder-inited", print_chapters_first)
    app.connect("config-inited", choose_pages, priority=890)  # before sphinx-external-toc reads it
