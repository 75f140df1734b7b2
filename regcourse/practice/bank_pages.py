"""Puts the question bank into the site: a page of all its questions, and "Try another"."""

import json
import re
from itertools import groupby
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from regcourse.contents import contents
from regcourse.practice.assets import write_named
from regcourse.practice.bank import Question, Variant, questions
from regcourse.practice.exercises import with_class
from regcourse.sections import book_sections

FOLDER = "_static/questions"
LABEL_PREFIX = "question-"


class QuestionBank(SphinxDirective):
    """A section for each chapter, with an exercise for each of its questions."""

    def run(self) -> list[nodes.Node]:
        book, sections = book_sections(), []
        places = {page.label: page.number or 0 for page in contents().chapters}
        taught = [question for question in questions().values() if question.chapter in places]
        taught.sort(key=lambda question: places[question.chapter])
        for chapter, group in groupby(taught, lambda question: question.chapter):
            section = nodes.section(ids=[f"questions-{chapter}"])
            section += nodes.title(text=book[chapter].title)
            section += self.parse_text_to_nodes("\n\n".join(map(as_exercise, group)))
            sections.append(section)
        return list(sections)


def as_exercise(question: Question) -> str:
    variant, label = question.public_variants[0], LABEL_PREFIX + question.name
    options = [f":bank: {question.name}"]
    options += [f":unit: {variant.unit}"] * bool(variant.unit) + [":whole:"] * variant.whole
    wrong = [f"wrong: {value}\nwhy: {_literal(why)}" for why, value in variant.wrong.items()]
    lines = [
        f"::::{{exercise}} {_literal(question.title)}\n:label: {label}\n:nonumber:\n",
        f"{_literal(variant.text)}\n",
        "```{numeric-answer}",
        *options,
        f"right: {variant.answer}",
        *wrong,
        f"```\n::::\n\n:::{{solution}} {label}",
        *(f"1. {_literal(step)}" for step in variant.steps),
        ":::",
    ]
    return "\n".join(lines)


def _literal(text: str) -> str:
    return re.sub(r"[\\`*_$<\[|]", r"\\\g<0>", text)


def as_data(variant: Variant) -> dict[str, Any]:
    """What the page's script needs to show a variant and to judge an answer."""
    options = [
        {"right": not why, "value": value, "tolerance": variant.tolerance(value), "why": why}
        for why, value in [("", variant.answer), *variant.wrong.items()]
    ]
    shown = {name: getattr(variant, name) for name in ("text", "steps", "unit", "whole")}
    return shown | {"options": options}


def link_variants(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Each question's variants go into a file, to be fetched when the reader nears it."""
    if app.builder.format != "html":
        return
    for answer in with_class("practice-answer", doctree):
        if name := answer.get("bank"):
            variants = list(map(as_data, questions()[name].public_variants[1:]))
            content = json.dumps(variants, ensure_ascii=False, separators=(",", ":")).encode()
            file = write_named(Path(app.outdir, FOLDER, f"{name}.json"), content)
            answer += nodes.raw("", f'<data value="../questions/{file}"></data>', format="html")


def setup(app: Sphinx) -> None:
    app.add_directive("question-bank", QuestionBank)
    app.connect("doctree-resolved", link_variants)
