"""Markdown with maths and the book's roles, as HTML for a slide or for its notes."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.myst_role import myst_role_plugin
from pybtex.database import parse_string

from regcourse.book.maths import ask_katex
from regcourse.contents import Contents, Page, plain_title
from regcourse.definition import REGRESSION
from regcourse.practice.bank.wording import HYPHEN_AS_MINUS
from regcourse.sections import homework_title
from regcourse.slides.lecture import SlideError
from regcourse.slides.source import Source

MATHML = re.compile(r"<math.*?</math>", re.S)
PUNCTUATION = re.compile(r"[.,;:?!)]+")
QUOTE = re.compile(r"\{quote\}`([^`]*)`")
REFERENCES = ("ref", "numref", "eq", "prf:ref")


class Book:
    """Every page, omitted ones too, since a lecture may restate what any of them says."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.source = cache(lambda page: Source.unrun(page, contents))

    @cached_property
    def texts(self) -> dict[Page, str]:
        return {page: page.text for page in (*self.contents.pages, *self.contents.omitted)}

    @cached_property
    def works(self) -> Any:
        files = self.contents.pages[0].path.parent.glob("references/*.bib")
        return parse_string("\n".join(path.read_text("utf-8") for path in files), "bibtex").entries

    def citation(self, keys: str, in_brackets: bool) -> str:
        cited = []
        for key in map(str.strip, keys.split(",")):
            if key not in self.works:
                raise SlideError(f"the bibliography has no work {key}.")
            people = self.works[key].persons.get("author", [])
            names = [" ".join(map(str, p.rich_prelast_names + p.rich_last_names)) for p in people]
            authors = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
            year = self.works[key].fields.get("year", "")
            cited.append(f"{authors}, {year}" if in_brackets else f"{authors} ({year})")
        return f"({'; '.join(cited)})" if in_brackets else " and ".join(cited)

    def holder(self, label: str, own: Source) -> Source:
        """The chapter that has this label. Failing that, the lecture's own, to name the fault."""
        if label in own.items:
            return own
        others = (self.source(page) for page, text in self.texts.items() if label in text)
        return next((source for source in others if label in source.items), own)


class Markup:
    def __init__(self, book: Book, source: Source, for_notes: bool = False) -> None:
        self.book, self.source, self.for_notes = book, source, for_notes
        self.parser = MarkdownIt("commonmark", {"typographer": True, "html": False})
        self.parser.enable(["table", "smartquotes"]).use(dollarmath_plugin).use(myst_role_plugin)
        rules: Any = self.parser.renderer.rules  # type: ignore[attr-defined]
        rules["text"] = lambda tokens, at, *_: escape(HYPHEN_AS_MINUS.sub("−", tokens[at].content))
        rules["myst_role"] = self._role
        for name in ("math_inline", "math_block", "math_block_label"):
            rules[name] = self._maths

    def block(self, text: str) -> str:
        return self.parser.render(text)

    def inline(self, text: str) -> str:
        return self.parser.renderInline(text)

    def _maths(self, tokens: Sequence[Token], at: int, *_: object) -> str:
        tex, display = tokens[at].content.strip(), tokens[at].type != "math_inline"
        tex = QUOTE.sub(lambda found: self.source.quote(found[1]), tex)
        answer = ask_katex(tex, display)
        if "error" in answer:
            raise SlideError(f"bad TeX in {tex!r}: {answer['error']}")
        if self.for_notes:  # the speaker's window has none of our styles, and MathML needs none
            return "".join(MATHML.findall(answer["html"]))
        if display:
            return f"<div>{answer['html']}</div>"
        # A formula stays on one line, with the punctuation that follows it.
        mark = ""
        for after in tokens[at + 1 : at + 2]:
            if after.type == "text" and (found := PUNCTUATION.match(after.content)):
                mark, after.content = found[0], after.content[found.end() :]
        return f'<span class="unbroken">{answer["html"]}{mark}</span>'

    def _role(self, tokens: Sequence[Token], at: int, *_: object) -> str:
        role, text = tokens[at].meta["name"], " ".join(tokens[at].content.split())
        if role in REFERENCES:
            return self.inline(self._reference(role, text))
        if role == "quote":
            return self.inline(self.source.quote(text))
        if role in ("cite:t", "cite:p"):
            return escape(self.book.citation(text, in_brackets=role == "cite:p"))
        if role == "homework":
            if text not in REGRESSION.homework_names():
                raise SlideError(f"there is no homework {text}.")
            return homework_title(text)
        if role == "eval":
            raise SlideError("this text holds another chapter's numbers, which only it can use.")
        raise SlideError(f"a slide cannot show {{{role}}}`{text}`.")

    def _reference(self, role: str, text: str) -> str:
        """Words that make sense in a room, where nobody can follow a link."""
        explicit = re.fullmatch(r"(.+?) *<(.+)>", text)
        words, label = explicit.groups() if explicit else ("", text)
        source = self.book.holder(label, self.source)
        item = source.item(label)
        if words and "%s" not in words:
            return words
        if role == "numref" and item.kind == "section" and source.page.number:
            section = source.section_number(label)
            return f"Section {section}" if section else f"Chapter {source.page.number}"
        if item.kind == "equation" and self.for_notes:
            return f"${' '.join(item.text.split('$$')[1].split()).rstrip('., ')}$"
        if item.kind in ("equation", "figure", "table"):
            return f"the book's {item.kind}"
        return f"“{plain_title(item.title)}”"
