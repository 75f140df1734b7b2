"""The Sphinx extension that _config.yml names. Each part of it lives in a module of its own."""

from sphinx.application import Sphinx

PARTS = [
    "citations",
    "download",
    "glossary",
    "icons",
    "images",
    "leftovers",
    "markup",
    "maths",
    "notebooks",
    "numbering",
    "pdf",
    "prose",
    "site",
    "strict",
    "toc",
    "wheel",
]


def setup(app: Sphinx) -> None:
    for part in PARTS:
        app.setup_extension(f"regcourse.book.{part}")
