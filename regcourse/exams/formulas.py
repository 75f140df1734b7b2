"""An exam's formula sheet: the book's formulas for its chapters, less what it should test."""

import re
from collections.abc import Iterator, Sequence

from regcourse.contents import Page, plain_title
from regcourse.exams.record import Formula
from regcourse.paths import CHAPTERS
from regcourse.references import REFERENCE, parse_reference, targets_in, targets_named

# The identities, and the table of best constants, are themselves the answers to questions.
_LEFT_OUT = "sec-formulas-identities"
_TABLES_LEFT_OUT = "sec-formulas-minimisers"

_SECTION = re.compile(r"^\(([\w-]+)\)=\n## (.+)$", re.M)
_ROW = re.compile(r"^\| *(\{ref\}.*?) *\| *\$(.*?)\$ *\|", re.M)
_DISPLAYED = re.compile(r"((?:^[^\n$|`].*\n)+)\n\$\$\n((?s:.*?))\n\$\$", re.M)


def formula_sheet(chapters: Sequence[Page]) -> list[Formula]:
    page = CHAPTERS / "formulas.md"
    taught = {label for each in chapters for label in targets_in(each)}
    _, *parts = _SECTION.split(page.read_text("utf-8-sig") if page.exists() else "")
    formulas = []
    for label, heading, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        for words, tex in _entries(label, text):
            sections = set(targets_named(words))
            if sections and sections <= taught:
                words = re.sub(REFERENCE, lambda found: parse_reference(found[0]).words, words)
                words = " ".join(words.split())
                formulas.append(Formula(heading=plain_title(heading), words=words, tex=tex))
    return formulas


def _entries(label: str, text: str) -> Iterator[tuple[str, str]]:
    if label not in (_LEFT_OUT, _TABLES_LEFT_OUT):
        yield from _ROW.findall(text)
    if label != _LEFT_OUT:
        yield from _DISPLAYED.findall(text)
