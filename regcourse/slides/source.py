"""What a lecture can take from a chapter, by label."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from nbformat import NotebookNode

from regcourse.book.notebooks import parse_page
from regcourse.contents import Contents, Page
from regcourse.slides.lecture import SlideError

_HEADING = re.compile(r"^(?P<labels>(?:\([\w-]+\)=\s+)*)(?P<level>#+) (?P<title>.+)$", re.M)
_BOX = re.compile(
    r"^(?P<fence>:{3,}|`{3,})\{(?:prf:)?(?P<kind>\w+)\} *(?P<title>[^\n]*)\n"
    r"(?P<options>(?::\w+:[^\n]*\n)*)(?P<body>.*?)^(?P=fence)[ \t]*$",
    re.M | re.S,
)
_CELL = re.compile(r"<!-- cell (\d+) ([\w-]*) -->")
EQUATION = re.compile(r"^\$\$(?P<tex>.+?)\$\$(?: *\((?P<label>[\w-]+)\))?", re.M | re.S)


class Item(NamedTuple):
    """A section, figure, equation, or box such as a theorem, with its place in the text."""

    kind: str
    title: str
    text: str
    start: int
    end: int


class Source:
    def __init__(self, page: Page, notebook: NotebookNode) -> None:
        self.page, self.notebook = page, notebook
        self.text = "\n\n".join(_as_text(*each) for each in enumerate(notebook.cells)) + "\n"
        self.items: dict[str, Item] = {}
        self.headings = list(_HEADING.finditer(self.text))
        for at, heading in enumerate(self.headings):
            # The chapter's own label stands for its opening, up to the first section.
            level = max(2, len(heading["level"]))
            later = (each for each in self.headings[at + 1 :] if len(each["level"]) <= level)
            start, end = heading.start(), next((each.start() for each in later), len(self.text))
            for label in re.findall(r"[\w-]+", heading["labels"]) + [""] * (at == 0):
                text = self.text[heading.end() : end]
                self.items[label] = Item("section", heading["title"], text, start, end)
        for box in _BOX.finditer(self.text):
            item = Item(box["kind"], box["title"], box["body"].strip(), *box.span())
            for label in re.findall(r":(?:label|name): *(\S+)", box["options"]):
                self.items[label] = item
            if box["kind"] == "solution":
                self.items[f"solution of {box['title'].strip()}"] = item
        for found in EQUATION.finditer(self.text):
            if found["label"]:
                self.items[found["label"]] = Item("equation", "", found[0], *found.span())
        for cell in _CELL.finditer(self.text):
            if cell[2]:
                self.items[cell[2]] = Item("figure", "", "", *cell.span())

    @classmethod
    def unrun(cls, page: Page, book: Contents) -> "Source":
        return cls(page, parse_page(page.path, book))

    def item(self, label: str, *kinds: str) -> Item:
        if label not in self.items:
            near = "".join(f" Did you mean {x}?" for x in get_close_matches(label, self.items, 1))
            raise SlideError(f"{self.page.path.name} has no label {label}.{near}")
        if kinds and (found := self.items[label].kind) not in kinds:
            raise SlideError(f"{label} is of the kind {found}, not {' or '.join(kinds)}.")
        return self.items[label]

    def quote(self, words: str) -> str:
        """The same words, if the chapter has them. Part of a longer number does not count."""
        whole = rf"(?<!\d)(?<!\d\.){re.escape(words)}(?!\.?\d)"
        if not re.search(whole, " ".join(self.page.text.split())):
            remedy = "If you have reworded the chapter, quote its new words here."
            raise SlideError(f"{self.page.path.name} does not say {words!r}. {remedy}")
        return words

    def last_cell(self, label: str, *kinds: str) -> int:
        """The last code cell that has run by the end of what is labelled."""
        cells = _CELL.findall(self.text, 0, self.item(label, *kinds).end)
        return int(cells[-1][0]) if cells else 0

    def section_number(self, label: str) -> str:
        start = self.item(label).start
        count = sum(each["level"] == "##" and each.start() <= start for each in self.headings)
        return f"{self.page.number}.{count}" if count else ""


def _as_text(position: int, cell: NotebookNode) -> str:
    """A code cell leaves a marker, and any data frame that it shows."""
    if cell.cell_type != "code":
        return cell.source
    name = cell.metadata.get("mystnb", {}).get("figure", {}).get("name", "")
    shown = (output.get("data", {}).get("text/html", "") for output in cell.outputs)
    tables = [html for html in shown if 'class="dataframe"' in html]
    return "\n".join([f"<!-- cell {position} {name} -->", *tables])
