"""The lines that each release fills in: its class's key and limits, examples, and links."""

import re
from collections.abc import Mapping
from functools import lru_cache

from autograder.course import Section
from autograder.sandbox.limits import Limits

PUBLIC_COPY = "the book's public copy"
IN_EVERY_SETUP = "def personal_random("  # of every version, with a class key or without
NO_EXAMPLES = "_EXAMPLES = '{}'  # for the quick checks"
_CLASS_LINE = re.compile(r"^_set_class\('([\w-]*)', .*\)$", re.MULTILINE)
_EXAMPLES_LINE = re.compile(r"^_EXAMPLES = .*  # for the quick checks$", re.MULTILINE)
# In a notebook for markers, a space follows every `<`.
_READING = re.compile(r"^(?:\*Read first: .*\* )?< ?!-- read: ([\w -]+) -->$", re.MULTILINE)
_LIMITS = re.compile(r"may run for [\d.e+]+ seconds?, in \d+ MB of memory")


def class_line(key: str | None = "", book: str = "") -> str:
    return f"_set_class({key!r}, {book!r})"


@lru_cache(256)  # most cells of a notebook are the master's
def key_in(source: str) -> str | None:
    """The key is empty in the book's public copy. None: this text has none."""
    found = _CLASS_LINE.search(source)
    return found[1] if found else None


def with_class_line(source: str, key: str = "", book: str = "") -> str:
    return _CLASS_LINE.sub(lambda _: class_line(key, book), source)


def with_examples(source: str, examples: str) -> str:
    return _EXAMPLES_LINE.sub(lambda _: NO_EXAMPLES.replace("'{}'", repr(examples)), source)


def sections_to_read(source: str) -> list[str]:
    return " ".join(_READING.findall(source)).split()


def with_reading(source: str, sections: Mapping[str, Section], book: str = "") -> str:
    """Name the sections of each `<!-- read: LABEL -->`, with links if the book has an address."""

    def line(found: re.Match[str]) -> str:
        known = [sections[label] for label in found[1].split() if label in sections]
        names = "; ".join(
            f"[{s.title}]({book}{s.path})" if book and s.path else s.title for s in known
        )
        stop = "" if known and known[-1].title.endswith("?") else "."
        return f"*Read first: {names}{stop}* " * bool(known) + f"<!-- read: {found[1]} -->"

    return _READING.sub(line, source)


def without_reading(source: str) -> str:
    """Those lines differ between the book's copy of a notebook and a class's."""
    return _READING.sub("", source)


def with_limits(source: str, limits: Limits) -> str:
    seconds = f"{limits.seconds:g} second{'s' * (limits.seconds != 1)}"
    return _LIMITS.sub(f"may run for {seconds}, in {limits.memory_mb} MB of memory", source)


def without_generated(source: str) -> str:
    source = with_limits(source, Limits())
    return _EXAMPLES_LINE.sub(NO_EXAMPLES, with_reading(with_class_line(source), {}))
