"""What the grader needs of the book: its labelled sections, and the chapters that set homework."""

import re

from autograder.course import Section
from regcourse.contents import Contents, Page, contents, plain_title

_LABELLED_HEADING = re.compile(r"^\(([\w-]+)\)=\n+#+ (.+)$", re.M)
_HOMEWORK = re.compile(r"\{homework\}`([^`]+)`")
_CLOSING = re.compile(r"\*\*Next:\*\*(?:.|\n(?!\n))*")


def book_sections() -> dict[str, Section]:
    book = contents()
    return {
        label: _section(book, page, plain_title(heading), f"#{label}")
        for page in [*book.omitted, *book.pages]
        for label, heading in _LABELLED_HEADING.findall(page.text)
    }


def homework_title(name: str) -> str:
    """It keeps the number of its name, by which files and an LMS's columns are matched to it."""
    return f"Homework {name.removeprefix('hw')}"


def setting_chapters(book: Contents) -> dict[str, list[Page]]:
    """For each homework, the chapters that close with it, or failing that, those that link to it.

    Omitted chapters are among them.
    """
    linking: dict[str, list[Page]] = {}
    closing: dict[str, list[Page]] = {}
    for page in [*book.chapters, *book.omitted_chapters]:
        text = page.text
        for found, part in [(linking, text), (closing, " ".join(_CLOSING.findall(text)))]:
            for name in dict.fromkeys(_HOMEWORK.findall(part)):
                found.setdefault(name, []).append(page)
    return linking | closing


def omitted_homework(book: Contents | None = None) -> dict[str, str]:
    """The homework that leaves with an omitted chapter, and a sentence that says so."""
    book = book or contents()
    if not book.omitted_chapters:
        return {}
    return {
        name: f"{name} goes with {' and '.join(gone)}, which _toc.yml leaves out."
        for name, pages in setting_chapters(book).items()
        if (gone := [f"chapters/{page.name}" for page in pages if not page.number])
    }


def homework_chapters() -> dict[str, list[Section]]:
    """For each homework of the course, the chapters that set it."""
    book = contents()
    return {
        name: [_section(book, page, page.title) for page in pages]
        for name, pages in setting_chapters(book).items()
        if all(page.number for page in pages)
    }


def _section(book: Contents, page: Page, title: str, anchor: str = "") -> Section:
    if page in book.omitted:
        return Section(f"“{title}” in the full book", "")
    chapter = f"Chapter {page.number}: " if page.number else ""
    return Section(chapter + title, f"chapters/{page.name}.html{anchor}")
