"""Self-contained HTML pages. Every value put into a template is escaped."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from autograder.prose import phrase_html, prose_html

_markdown = MarkdownIt("commonmark", {"html": False}).disable("image")


@cache
def _inline_markdown(text: str) -> Markup:
    """For the course's own words, which use `code` and *emphasis*."""
    return Markup(_markdown.renderInline(text))


def points_text(value: float) -> str:
    return f"{round(value, 2):g}"


def _without_advice(reason: str) -> str:
    """A reason may end in brackets that tell staff which options to use."""
    return re.sub(r" \([^()]* --[^()]*\)$", "", reason)


_environment = Environment(
    loader=PackageLoader("autograder.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.filters |= {"markdown": _inline_markdown, "points": points_text}
_environment.filters["without_advice"] = _without_advice
_environment.filters |= {"prose": prose_html, "phrase": phrase_html}  # for what markers wrote


def load_templates(*names: str) -> None:
    for name in names:
        _environment.get_template(name)


def render_page(template: str, **values: object) -> str:
    return _environment.get_template(template).render(**values)
