"""The book's contents as _toc.yml chooses them: which chapters, in what order, under what number.

A file's name, such as 03-outliers, is a lasting id. A chapter's number is its place in _toc.yml.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from autograder.errors import CourseError
from regcourse.paths import COURSE

_TITLE = re.compile(r"^(?:\(([\w-]+)\)=\s+)?# (.+)$", re.M)


@dataclass(frozen=True)
class Page:
    path: Path
    title: str
    label: str  # of its title, such as ch-outliers; it may have none
    number: int | None = None  # only a chapter that is in the book has one
    part: str = ""  # the caption above it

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
    toc = course / "_toc.yml"
    return _read(toc, toc.read_text("utf-8-sig"))


def plain_title(heading: str) -> str:
    return re.sub(r"[$`*\\]", "", heading).replace("^2", "²").strip()


def _names(page: Page) -> set[str]:
    return {page.name.lower(), re.sub(r"^\d+-", "", page.name.lower())}


@cache
def _read(toc: Path, text: str) -> Contents:
    listed = _parse(toc, text)
    files = {path.stem: path for path in sorted((toc.parent / "chapters").glob("*.md"))}
    pages: dict[str, Page] = {}
    for typed, part, numbered in [(listed.get("root"), "", False), *_entries(toc, listed)]:
        name = str(typed).strip().removeprefix("./").removeprefix("chapters/").removesuffix(".md")
        if name not in files:
            near = get_close_matches(name.lower(), files, 1)
            advice = f"Did you mean chapters/{near[0]}?" if near else "Pages are .md files there."
            raise CourseError(f"{toc} lists {typed}, but chapters/ has no such page. {advice}")
        if name in pages:
            raise CourseError(f"{toc} lists chapters/{name} twice. Delete one of the two lines.")
        page = _page(files[name])
        is_chapter = page.label.startswith("ch-") or (numbered and page.label[:4] != "sec-")
        number = 1 + sum(bool(earlier.number) for earlier in pages.values())
        pages[name] = replace(page, number=number if is_chapter else None, part=part)
    if not any(page.number for page in pages.values()):
        raise CourseError(f"{toc} lists no chapter. Keep at least one.")
    omitted = (_page(path) for name, path in files.items() if name not in pages)
    return Contents(tuple(pages.values()), tuple(omitted))


def _parse(toc: Path, text: str) -> dict[str, Any]:
    import yaml

    try:
        listed = yaml.safe_load(text)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise CourseError(
            f"{toc} cannot be read at line {line}: {error.problem}. "
            "Indent each `- file:` line like its neighbours, with spaces."
        ) from error
    if not isinstance(listed, dict) or not listed.get("root"):
        raise CourseError(f"{toc} needs the line `root: chapters/index`, for the front page.")
    return listed


def _entries(toc: Path, listed: dict[str, Any]) -> Iterator[tuple[str, str, bool]]:
    """Each listed file, with its part's caption and whether that part is numbered."""
    for part in listed.get("parts") or [listed]:
        for entry in part.get("chapters") or []:
            if not isinstance(entry, dict) or "file" not in entry:
                raise CourseError(f"{toc} lists {entry}. Write `- file: chapters/NAME`.")
            yield entry["file"], str(part.get("caption") or ""), bool(part.get("numbered"))


def _page(path: Path) -> Page:
    found = _TITLE.search(path.read_text("utf-8-sig"))
    return Page(path, plain_title(found[2]), found[1] or "") if found else Page(path, "", "")
