"""The book's labelled sections, read from the chapters so that feedback can link to them."""

import re

from autograder.course import Section
from regcourse.contents import Page, contents, plain_title

_LABELLED_HEADING = re.compile(r"^\(([\w-]+)\)=\n+#+ (.+)$", re.M)


def book_sections() -> dict[str, Section]:
    book = contents()
    return {
        label: _section(page, plain_title(heading), f"#{label}")
        for page in [*book.pages, *book.omitted]
        for label, heading in _LABELLED_HEADING.findall(page.text)
    }


def homework_chapters() -> dict[str, list[Section]]:
    """For each homework, the chapters of the book that link to it."""
    chapters: dict[str, list[Section]] = {}
    for page in contents().chapters:
        for name in set(re.findall(r"\{homework\}`([^`]+)`", page.text)):
            chapters.setdefault(name, []).append(_section(page, page.title))
    return chapters


def _section(page: Page, title: str, anchor: str = "") -> Section:
    chapter = f"Chapter {page.number}: " if page.number else ""
    return Section(chapter + title, f"chapters/{page.name}.html{anchor}")
