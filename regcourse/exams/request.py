"""From what an instructor types to the request that decides an exam's questions."""

import re
from collections.abc import Iterable, Iterator

from autograder.errors import CourseError
from regcourse.contents import Page, contents
from regcourse.exams.record import Request
from regcourse.practice.bank import questions

Typed = str | int | Iterable[str | int]


def request_of(
    model: Request | None,
    chapters: Typed,
    minutes: int | None,
    without: Typed,
    by_name: bool | None,
) -> Request:
    """Whatever is not given is as in `model`."""
    names = tuple(sorted(page.name for page in chosen_chapters(chapters)))
    left_out = tuple(sorted(set(_words(without))))
    if unknown := [name for name in left_out if name not in questions()]:
        raise CourseError(f"There is no question {unknown[0]}: use a name that this command lists.")
    if minutes is not None and not (isinstance(minutes, int) and minutes > 0):
        raise CourseError(f"An exam cannot last {minutes!r} minutes: give a whole number above 0.")
    given = {"chapters": names or None, "minutes": minutes, "without": left_out or None}
    stated = {key: value for key, value in given.items() if value} | (
        {} if by_name is None else {"by_name": by_name}
    )
    if not model and not (names and minutes):
        raise CourseError("Say what the exam is on, such as --chapters 1-5 --minutes 60.")
    return Request.model_validate((model.model_dump() if model else {}) | stated)


def chosen_chapters(typed: Typed) -> list[Page]:
    """In the book's order. Each is a number, a range such as 1-5, a name, or "all"."""
    book, chosen = contents(), set[Page]()
    for word in _words(typed):
        if ends := re.fullmatch(r"(\d+)[-–](\d+)", word):
            low, high = sorted(book.chapters.index(book.chapter(end)) for end in ends.groups())
            chosen.update(book.chapters[low : high + 1])
        else:
            chosen.update(book.chapters if word == "all" else [book.chapter(word)])
    return [page for page in book.chapters if page in chosen]


def _words(typed: Typed) -> Iterator[str]:
    for each in [typed] if isinstance(typed, str | int) else typed:
        yield from re.findall(r"[^\s,;]+", re.sub(r"\s*([-–])\s*", r"\1", str(each).casefold()))
