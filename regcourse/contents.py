"""The book's contents as _toc.yml chooses them: which chapters, in what order, under what number.

A file's name, such as 03-outliers, is a lasting id. A chapter's number is its place in _toc.yml.
"""

import os
import re
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from autograder.errors import CourseError
from regcourse.paths import COURSE
from regcourse.toc_file import read_entries

_TITLE = re.compile(r"^(?:\(([\w-]+)\)=\s+)?# (.+)$", re.M)


@dataclass(frozen=True)
class Page:
    path: Path
    title: str
    label: str  # of its title, such as ch-outliers; it may have none
    number: int | None = None  # only a chapter that is in the book has one
    part: str = ""  # the caption above it
    listed_as: str = ""  # in the sidebar, if _toc.yml gives it another title there

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def text(self) -> str:
        return self.path.read_text("utf-8-sig")


@dataclass(frozen=True)
class Contents:
    pages: tuple[Page, ...]  # in order, from the front page on
    omitted: tuple[Page, ...]  # in chapters/, but not in the book

    @property
    def chapters(self) -> list[Page]:
        return [page for page in self.pages if page.number]

    @property
    def omitted_chapters(self) -> list[Page]:
        """Not one that an instructor's copy, with the same label, has replaced."""
        kept = {page.label for page in self.pages}
        return [page for page in self.omitted if page.label[:3] == "ch-" and page.label not in kept]

    def chapter(self, typed: str) -> Page:
        """A chapter of the book, by its number there or by its name: 3, 03-outliers or outliers."""
        name = Path(typed.strip().lower()).stem
        for page in self.chapters:
            if name.lstrip("0") == str(page.number) or name in _names(page):
                return page
        left_out = any(name in _names(page) for page in self.omitted)
        fault = f"_toc.yml leaves out {typed}" if left_out else f"There is no chapter {typed}"
        offered = ", ".join(f"{page.number} ({page.name})" for page in self.chapters)
        raise CourseError(f"{fault}. The course has chapters {offered}.")


def contents(course: Path = COURSE) -> Contents:
    """REGCOURSE_TOC names a file to read in place of this course's _toc.yml, as the tests do."""
    other = os.environ.get("REGCOURSE_TOC") if course == COURSE else None
    toc = Path(other) if other else course / "_toc.yml"
    return _read(course, toc, toc.read_text("utf-8-sig"))


def plain_title(heading: str) -> str:
    return re.sub(r"[$`*\\]", "", heading).replace("^2", "²").strip()


def _names(page: Page) -> set[str]:
    return {page.name.lower(), re.sub(r"^\d+-", "", page.name.lower())}


@cache
def _read(course: Path, toc: Path, text: str) -> Contents:
    files = {path.stem: path for path in sorted((course / "chapters").glob("*.md"))}
    pages: dict[str, Page] = {}
    for entry in read_entries(toc, text):
        name = entry.file.removeprefix("./").removeprefix("chapters/").removesuffix(".md")
        if name not in files:
            near = get_close_matches(name.lower(), files, 1)
            advice = f"Did you mean chapters/{near[0]}?" if near else "Pages are .md files there."
            raise CourseError(f"{toc} lists {entry.file}, which is no page in chapters/. {advice}")
        if name in pages:
            raise CourseError(f"{toc} lists chapters/{name} twice. Delete one of the two lines.")
        page = _page(files[name])
        if not page.title:
            raise CourseError(f"{page.path} needs a title: a line that starts with `# `.")
        is_chapter = page.label.startswith("ch-") or (entry.numbered and page.label[:4] != "sec-")
        number = 1 + sum(bool(earlier.number) for earlier in pages.values()) if is_chapter else None
        pages[name] = replace(page, number=number, part=entry.part, listed_as=entry.title)
    if "bibliography" in files.keys() - pages and any("{cite" in p.text for p in pages.values()):
        pages["bibliography"] = replace(_page(files["bibliography"]), part="Appendices")
    omitted = tuple(_page(path) for name, path in files.items() if name not in pages)
    book = Contents(tuple(pages.values()), omitted)
    if book.omitted_chapters and not book.chapters:
        raise CourseError(f"{toc} lists no chapter. Keep at least one.")
    return book


def _page(path: Path) -> Page:
    found = _TITLE.search(path.read_text("utf-8-sig"))
    return Page(path, plain_title(found[2]), found[1] or "") if found else Page(path, "", "")
