"""Which of the course's questions need a chapter that _toc.yml leaves out, or puts after theirs.

A question needs a chapter if it refers to it, or uses a name that the chapter defines.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from autograder.course import in_natural_order
from autograder.homework.release_lines import sections_to_read
from regcourse.contents import Contents, Page
from regcourse.omissions import POINTER
from regcourse.paths import EXERCISES
from regcourse.practice.bank import questions
from regcourse.references import targets_in, targets_named
from regcourse.sections import omitted_homework, setting_chapters

_EXERCISE = re.compile(  # with its solution
    r"^[:`]{3,}\{exercise\} *(.*?)$(.*?)(?=^[:`]{3,}\{exercise\}|^#+ |\*\*Next:|\Z)", re.M | re.S
)
_HOMEWORK_QUESTION = re.compile(r"^## (Question \d+)\.(.*?)(?=^## |\Z)", re.M | re.S)
_NOT_ASKED = re.compile(
    r"^```\{code-cell\}.*?^```$|^\+\+\+ *\{.*?(?=^\+\+\+|^```\{|\Z)", re.M | re.S
)
_FEEDBACK = re.compile(r"^why:.*(?:\n(?!\w+:|`|:).*)*", re.M)
# The book defines these, but its readers have met them before.
_EVERYDAY = {"bias", "median", "residual"}


class Question(NamedTuple):
    name: str
    chapter: Page  # after which it is set
    text: str


class Need(NamedTuple):
    question: str
    chapter: Page
    what: str


def describe_selection(book: Contents) -> Iterator[str]:
    """What an instructor should know of their choice of chapters, line by line."""
    if omitted := in_natural_order(omitted_homework(book)):
        yield f"Left out with their chapters: {', '.join(omitted)}."
    by_chapter: dict[Page, list[Need]] = defaultdict(list)
    for need in unmet_needs(book):
        by_chapter[need.chapter].append(need)
    for page in sorted(by_chapter, key=lambda page: page.name):
        place = f"comes later, as chapter {page.number}" if page.number else "_toc.yml leaves out"
        yield f"These questions need chapters/{page.name}, which {place}:"
        yield from (f"  {need.question}: {need.what}" for need in by_chapter[page])


def unmet_needs(book: Contents) -> Iterator[Need]:
    asked = list(_questions(book))
    for page in [*book.chapters, *book.omitted_chapters]:
        targets, names = targets_in(page), _defined_names(page)
        for name, home, text in asked:
            if page.number and page.number <= (home.number or 0):
                continue
            # The files' names give the order of writing. A question may mention what is to come.
            is_assumed = page.name < home.name
            labels = sections_to_read(text) + targets_named(
                text if is_assumed else POINTER.sub("", text)
            )
            found = [f"“{targets[at].title or at}”" for at in labels if at in targets]
            if is_assumed and not found:
                found = [" ".join(each.split()).replace("^2", "²") for each in names.findall(text)]
            if distinct := {each.lower(): each for each in found}:
                yield Need(name, page, ", ".join(distinct.values()))


def _defined_names(page: Page) -> re.Pattern[str]:
    """The title of each definition, and the words of its label: def-mape gives MAPE."""
    names = {
        name
        for label, target in targets_in(page).items()
        if target.kind == "definition"
        for name in (target.title.lower(), re.sub(r"^def-|(?<=e)s$", "", label))
    }
    spellings = [
        re.sub(r"\\[ -]", r"[\\s-]+", re.escape(name)).replace("2", r"(?:²|\^2)")
        for name in sorted(names - _EVERYDAY - {""}, key=lambda name: (-len(name), name))
    ]
    return re.compile(rf"(?<![\w.-])(?:{'|'.join(spellings) or '(?!)'})(?=s?(?!\w))", re.I)


def _questions(book: Contents) -> Iterator[Question]:
    for name, pages in setting_chapters(book).items():
        master = EXERCISES / name / f"{name}.md"
        if master.exists() and all(page.number for page in pages):
            prose = _NOT_ASKED.sub("", master.read_text("utf-8-sig"))
            for number, text in _HOMEWORK_QUESTION.findall(prose):
                yield Question(f"{name}, {number}", pages[-1], text)
    for page in book.chapters:
        for at, (title, text) in enumerate(_EXERCISE.findall(page.text), 1):
            asked = f"{title} {_FEEDBACK.sub('', text)}"
            yield Question(f"Exercise {page.number}.{at} ({title})", page, asked)
    if any("{question-bank}" in page.text for page in book.pages):
        chapters = {page.label: page for page in book.chapters}
        for question in questions().values():
            if question.chapter in chapters:
                name, text = f"Practice question “{question.title}”", question.variant(0).text
                yield Question(name, chapters[question.chapter], text)
