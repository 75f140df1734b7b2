"""A lecture's text, read into slides."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from autograder.errors import CourseError
from regcourse.contents import Contents
from regcourse.omissions import as_selected

T = TypeVar("T")

KINDS = ("opening", "example", "result")
PAUSE = "pause"
TEXT = "text"
CODE = ("setup", "code", "output")
FENCED = (*CODE, "choices")
OPTIONS = {
    "figure": ("panels",),
    "statement": ("parts",),
    "equation": ("number",),
    "table": ("number", "rows", "columns"),
    "question": ("variant",),
    "working": ("variant",),
}

_FENCE_OR_HEADING = re.compile(r"^```.*?^```|^## +(?P<title>[^\n]*)", re.M | re.S)
_FIELDS = re.compile(r"\s*((?::\w+:.*\n)*)")
_NOTES = re.compile(r"^Notes:", re.M | re.I)
_PART = re.compile(
    r"^```\{(?P<fence>[\w:-]+)\}[^\n]*\n(?P<content>.*?)^```[ \t]*$"
    r"|^\{(?P<name>[\w:-]+)\}(?P<words>[ \t][^\n]*|$)"
    r"|^\. \. \.[ \t]*$",
    re.M | re.S,
)


class SlideError(ValueError):
    """A fault in one slide, worded for its author."""


@dataclass
class Part:
    """Text, a pause, a fenced block, or something from the chapter, whose label is `text`."""

    kind: str
    text: str = ""
    options: dict[str, list[int]] = field(default_factory=dict)

    def pick(self, option: str) -> int:
        return self.options.get(option, [1])[0]


@dataclass
class Slide:
    line: int
    title: str
    parts: list[Part]
    notes: str
    minutes: float = 0
    kind: str = ""
    place: str = ""  # the label of the place in the chapter whose variables it uses
    stepwise: bool = False

    def has(self, *kinds: str) -> bool:
        return any(part.kind in kinds for part in self.parts)

    @property
    def texts(self) -> list[str]:
        """All that its author wrote for people to read."""
        written = [part.text for part in self.parts if part.kind in (TEXT, "choices")]
        return [self.title, *written, self.notes]


@dataclass
class Lecture:
    path: Path
    slides: list[Slide]  # the first is the title slide, and has no title of its own

    @property
    def minutes(self) -> float:
        return sum(slide.minutes for slide in self.slides)


@contextmanager
def located(path: Path, line: int) -> Iterator[None]:
    try:
        yield
    except SlideError as error:
        raise CourseError(f"{path}:{line}: {error}") from error


def picked(items: list[T], positions: list[int] | None, what: str) -> list[T]:
    """The items at these positions, counted from 1, or all of them."""
    if beyond := [at for at in positions or [] if at > len(items)]:
        raise SlideError(f"there is no {what} {beyond[0]}: it has {len(items)}.")
    return [items[at - 1] for at in positions] if positions else items


def read_lecture(path: Path, book: Contents) -> Lecture:
    try:
        text = path.read_text("utf-8-sig").replace("\N{NO-BREAK SPACE}", " ")
    except UnicodeDecodeError as error:
        raise CourseError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    text = as_selected(re.sub(r"[ \t]+$", "", text, flags=re.M), book) + "\n"
    headings = [found for found in _FENCE_OR_HEADING.finditer(text) if found["title"]]
    starts = [(0, ""), *((found.end(), found["title"].strip()) for found in headings)]
    ends = [*(found.start() for found in headings), len(text)]
    slides: list[Slide] = []
    for (start, title), end in zip(starts, ends, strict=True):
        line = text.count("\n", 0, start) + 1
        with located(path, line):
            slides.append(_slide(line, title, text[start:end], slides[-1].place if slides else ""))
    return Lecture(path, slides)


def _slide(line: int, title: str, text: str, place: str) -> Slide:
    fields = _FIELDS.match(text)
    assert fields
    body, *notes = _NOTES.split(text[fields.end() :], maxsplit=1)
    slide = Slide(line, title, list(_parts(body)), "".join(notes).strip(), place=place)
    for name, typed in re.findall(r":(\w+):(.*)", fields[1]):
        match name.lower(), typed.strip():
            case "minutes", value if re.fullmatch(r"\d+([.,]\d+)?", value):
                slide.minutes = float(value.replace(",", "."))
            case "kind", value if value.lower() in KINDS:
                slide.kind = value.lower()
            case "from", value:
                slide.place = value
            case "stepwise", "":
                slide.stepwise = True
            case _:
                raise SlideError(
                    f"cannot read `:{name}:{typed}`. A slide takes `:minutes: NUMBER`, "
                    f"`:from: LABEL`, `:stepwise:` and `:kind:` with one of {', '.join(KINDS)}."
                )
    return slide


def _parts(body: str) -> Iterator[Part]:
    position = 0
    for found in _PART.finditer(body):
        if before := body[position : found.start()].strip():
            yield Part(TEXT, before)
        position = found.end()
        if found["fence"] in FENCED:
            yield Part(found["fence"], found["content"].rstrip())
        elif found["name"] in OPTIONS:
            yield _pulled(found["name"], *found["words"].split())
        elif name := found["fence"] or found["name"]:
            lines, fences = ", ".join(OPTIONS), ", ".join(FENCED)
            raise SlideError(f"{{{name}}} is unknown here. Lines: {lines}. Fences: {fences}.")
        else:
            yield Part(PAUSE)
    if rest := body[position:].strip():
        yield Part(TEXT, rest)


def _pulled(kind: str, label: str = "", *words: str) -> Part:
    if not label:
        raise SlideError(f"{{{kind}}} needs a label.")
    part = Part(kind, label)
    for word in words:
        name, _, value = word.partition("=")
        if name not in OPTIONS[kind] or not re.fullmatch(r"[1-9]\d*(,[1-9]\d*)*", value):
            known = " or ".join(f"{option}=1" for option in OPTIONS[kind])
            raise SlideError(f"cannot read `{word}` after {{{kind}}} {label}. Write {known}.")
        part.options[name] = list(map(int, value.split(",")))
    return part
