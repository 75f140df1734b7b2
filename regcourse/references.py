"""The references in a page's text, and the things in the book that they can refer to."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from autograder.errors import CourseError
from regcourse.contents import Contents, Page, plain_title

REFERENCE = (
    r"\{(?:ref|numref|eq|prf:ref|doc|term|homework)\}`[^`]+`"
    r"|(?<![!\w\]])\[[^\[\]]*\]\((?!\w+:)[\w./#-]+\)"
)
_LABELLED = re.compile(
    r"(?P<kind>(?:^\([\w-]+\)=\s+)+)#+ (?P<heading>.+)"
    r"|\{(?:prf:)?(?P<box>[a-z]+)\} *(?P<title>.*)\n(?::.*\n)*?:(?:label|name): *(?P<label>[\w-]+)"
    r"|\$\$ *\((?P<equation>[\w-]+)\)"
    r"|^ +figure:\n(?:.*\n)*? +name: *(?P<figure>[\w-]+)"
    r"|^\((?P<passage>[\w-]+)\)=",
    re.M,
)
_LISTED_CHAPTER = re.compile(r"^(ch-[\w-]+): ", re.M)  # under {chapter-list}


class Reference(NamedTuple):
    target: str  # a label, a homework's name, "page:NAME" or "term:name"
    words: str  # the author's own for the link, if they hold no number


class Target(NamedTuple):
    page: Page
    kind: str  # chapter, section, theorem, figure and so on
    title: str


def parse_reference(markup: str) -> Reference:
    if link := re.fullmatch(r"\[(.*)\]\(([^#]*)#?(.*)\)", markup, re.S):
        words, path, label = link.groups()
        is_page = path.endswith(".md") or "/" in path
        return Reference(f"page:{PurePosixPath(path).stem}" if is_page else path or label, words)
    role, _, body = markup[1:-1].partition("}`")
    titled = re.fullmatch(r"(.*?)\s*<([^<>]+)>", body, re.S)
    words, target = titled.groups() if titled else (body * (role == "term"), body)
    if role == "term":
        target = f"term:{' '.join(target.lower().split())}"
    elif role == "doc":
        target = f"page:{PurePosixPath(target).stem}"
    return Reference(target, "" if re.search(r"%s|\{number\}|\{name\}", words) else words)


def targets_named(text: str) -> list[str]:
    return [parse_reference(markup).target for markup in re.findall(REFERENCE, text)]


def targets_in(page: Page) -> dict[str, Target]:
    whole = Target(page, "chapter" if page.label.startswith("ch-") else "page", page.title)
    found = {label: Target(page, kind, title) for label, kind, title in _labels(page.text)}
    return found | dict.fromkeys(filter(None, [f"page:{page.name}", page.label]), whole)


def check_chapters_exist(book: Contents) -> None:
    """A chapter whose file is deleted would otherwise show only as many undefined labels."""
    labels = {label for page in [*book.pages, *book.omitted] for label in targets_in(page)}
    for page in book.pages:
        for target in _LISTED_CHAPTER.findall(page.text) + targets_named(page.text):
            if target.startswith("ch-") and target not in labels:
                raise CourseError(
                    f"{page.path} refers to {target}, but no file in chapters/ has that label. If "
                    "you deleted or moved that chapter's file, put it back. To leave a chapter "
                    "out, delete only its line in _toc.yml."
                )


def _labels(text: str) -> Iterator[tuple[str, str, str]]:
    for found in _LABELLED.finditer(text):
        if found["heading"]:
            title = plain_title(found["heading"]).removesuffix(" (optional)")
            yield from ((label, "section", title) for label in re.findall(r"[\w-]+", found["kind"]))
        elif found["box"]:
            kind = {"math": "equation"}.get(found["box"], found["box"])
            has_title = kind not in ("figure", "table") and "{" not in found["title"]
            yield found["label"], kind, plain_title(found["title"]) * has_title
        else:
            kind = str(found.lastgroup)
            yield found[kind], kind, ""
