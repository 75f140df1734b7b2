"""Turn a lecture that has been run into the HTML of its slides and notes."""

import json
from dataclasses import dataclass, field, replace
from html import escape
from string import ascii_uppercase
from typing import Any

from bs4 import BeautifulSoup

from autograder.files import digest_of
from regcourse.book.chapter import substitute
from regcourse.practice.figures import PAYLOAD
from regcourse.slides import questions
from regcourse.slides.lecture import CODE, PAUSE, Part, Slide, SlideError, located, picked
from regcourse.slides.markup import Book, Markup
from regcourse.slides.running import Run
from regcourse.slides.source import EQUATION, Item
from regcourse.slides.tables import TABLE, trimmed

STATEMENTS = ("definition", "theorem", "proposition", "lemma", "corollary", "example", "admonition")
LABELS = {"example": "By hand", "result": "Main result"}
SHORT_OPTION = 26  # characters: options this short go two to a row


@dataclass
class Shown:
    """One slide, as HTML."""

    slide: Slide
    title: str = ""
    body: str = ""
    notes: list[str] = field(default_factory=list)
    section: str = ""
    polls: list[questions.Poll] = field(default_factory=list)

    @property
    def label(self) -> str:
        """What the footer calls the slide."""
        if any(sum(option.right for option in poll.options) > 1 for poll in self.polls):
            return "Show of hands: more than one may be right"
        return "Show of hands" if self.polls else LABELS.get(self.slide.kind, "")


class Deck:
    def __init__(self, run: Run, book: Book) -> None:
        self.lecture, self.source, self.book = run.lecture, run.source, book
        self.markup, self.for_notes = Markup(book, run.source), Markup(book, run.source, True)
        self.images: dict[str, bytes] = {}
        self.slides: list[Shown] = []
        for slide, computed in zip(run.lecture.slides, run.computed, strict=True):
            with located(run.lecture.path, slide.line):
                self._add(slide, computed)

    def _add(self, slide: Slide, computed: dict[str, Any]) -> None:
        if "error" in computed:
            raise SlideError(computed["error"])
        for words in computed.get("quotes", []):
            self.source.quote(words)
        values = computed.get("values", {})
        self._outputs = iter(computed.get("outputs", []))
        self._figures = iter(computed.get("figures", []))
        shown = Shown(slide, self.markup.inline(substitute(slide.title, values)))
        shown.section = self.source.section_number(slide.place)
        self.slides.append(shown)
        self._note(substitute(slide.notes, values))
        steps = [""]
        for part in slide.parts:
            if part.kind == PAUSE:
                steps.append("")
            else:
                text = part.text if part.kind in CODE else substitute(part.text, values)
                steps[-1] += getattr(self, f"_{part.kind}")(replace(part, text=text))
        shown.body = steps[0] + "".join(f'<div class="fragment">{x}</div>' for x in steps[1:])
        if slide.stepwise:
            soup = BeautifulSoup(shown.body, "html.parser")
            for step in soup.select("tbody > tr, :is(ul, ol):not(.choices) > li"):
                step["class"] = "fragment"
            shown.body = str(soup)

    def _note(self, text: str) -> None:
        self.slides[-1].notes.append(self.for_notes.block(text))

    def _item(self, part: Part, *kinds: str) -> Item:
        return self.book.holder(part.text, self.source).item(part.text, *kinds)

    # One method for each kind of part.

    def _text(self, part: Part) -> str:
        return self.markup.block(part.text)

    def _statement(self, part: Part) -> str:
        item = self._item(part, *STATEMENTS)
        blocks = picked(item.text.split("\n\n"), part.options.get("parts"), "part")
        kind = "" if item.kind == "admonition" else f"<b>{item.kind.title()}</b> "
        body = self.markup.block("\n\n".join(blocks))
        name = f'<p class="name">{kind}{self.markup.inline(item.title)}</p>'
        return f'<div class="statement {item.kind}">{name}{body}</div>'

    def _equation(self, part: Part) -> str:
        found = [each["tex"] for each in EQUATION.finditer(self._item(part).text)]
        (tex,) = picked(found, [part.pick("number")], f"equation in {part.text} with the number")
        return self.markup.block(f"$$\n{tex.strip().rstrip('.,')}\n$$")

    def _table(self, part: Part) -> str:
        found = TABLE.findall(self._item(part).text)
        (table,) = picked(found, [part.pick("number")], f"table in {part.text} with the number")
        html = self.markup.block(table) if table.startswith("|") else table
        return trimmed(html, part.options.get("rows"), part.options.get("columns"))

    def _figure(self, part: Part) -> str:
        cell = self.source.notebook.cells[self.source.last_cell(part.text)]
        about = cell.metadata["mystnb"]
        alt = escape(about.get("image", {}).get("alt", ""))
        if "panels" not in part.options:  # a caption describes the book's own arrangement
            self._note(f"**The book's caption.** {about['figure'].get('caption', '')}")
        if svg := next(self._figures):
            name = f"figures/{digest_of(svg.encode())[:16]}.svg"
            self.images[name] = svg.encode()
            return f'<img class="figure" src="{name}" alt="{alt}">'
        html = "".join(output.get("data", {}).get("text/html", "") for output in cell.outputs)
        if not (payload := PAYLOAD.search(html)):
            raise SlideError(f"{part.text} is neither drawn by matplotlib nor a movable figure.")
        figure, slider = json.loads(payload[1]), ""
        if "slider" in figure:
            ends = f'max="{len(figure["values"]) - 1}" value="{figure["start"]}"'
            slider = f'<label>{escape(figure["slider"])}<b></b><input type="range" {ends}></label>'
        return f"""<div class="movable"><div class="slider-figure">
<div role="img" aria-label="{alt}"><div class="slider-chart"></div></div>
<span class="slider-controls"></span></div><div class="readout">{slider}<output></output></div>
<script type="application/json">{payload[1]}</script></div>"""

    def _setup(self, part: Part) -> str:
        next(self._outputs)
        return ""

    def _code(self, part: Part) -> str:
        return f'<pre class="code">{escape(part.text)}</pre>{self._output(part)}'

    def _output(self, part: Part) -> str:
        html = ""
        for output in next(self._outputs):
            data = output.get("data", {"text/plain": output.get("text")})
            if "image/svg+xml" in data:
                raise SlideError("draw this figure in the chapter, and show it with {figure}.")
            table = TABLE.search(data.get("text/html", ""))
            html += trimmed(table[0]) if table else f"<pre>{escape(data['text/plain'])}</pre>"
        return html

    def _question(self, part: Part) -> str:
        poll = questions.poll(part, self.source)
        self.slides[-1].polls.append(poll)
        lettered = list(zip(ascii_uppercase, poll.options, strict=False))
        right = " and ".join(letter for letter, option in lettered if option.right)
        self._note(f"**The answer is {right}.** The next key press shows it.\n\n{poll.solution}")
        for letter, option in lettered:
            if option.why:
                verdict = "right" if option.right else "wrong"
                self._note(f"**{letter} is {verdict}** ({option.text.rstrip('.')}). {option.why}")
        items = "".join(
            f'<li data-right="{option.right}"><span>{self.markup.inline(option.text)}</span></li>'
            for option in poll.options
        )
        short = max(len(option.text) for option in poll.options) <= SHORT_OPTION
        classes = "choices fragment custom" + " short" * short
        return f'{self.markup.block(poll.text)}<ol class="{classes}">{items}</ol>'

    _choices = _question

    def _working(self, part: Part) -> str:
        steps = map(questions.as_markdown, questions.bank_variant(part).steps)
        return self.markup.block("\n".join(f"1. {step}" for step in steps))
