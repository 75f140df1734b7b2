"""What a `why:` field says: a known mistake in the homework's words, the author's own, or both."""

import re
from functools import cache
from pathlib import Path

from autograder.homework.mistakes import Explanation, mistakes_files, read_explanations
from regcourse.contents import contents
from regcourse.omissions import as_selected
from regcourse.paths import EXERCISES
from regcourse.practice.fields import BlockError

MISTAKE = re.compile(r"(hw\d+)/(\S*[\w])[.:,]?\s*(.*)", re.DOTALL)


def quoted_files(why: str) -> list[Path]:
    named = MISTAKE.fullmatch(why)
    paths = mistakes_files(EXERCISES / named[1]) if named else ()
    return [path for path in paths if path.exists()]


@cache
def _explanations(homework_folder: Path, *contents: bytes) -> dict[str, Explanation]:
    """A chapter asks dozens of times, so the files are parsed once for as long as they stay."""
    return read_explanations(homework_folder)


def feedback_markdown(why: str) -> str:
    named = MISTAKE.fullmatch(why)
    if not named:
        return why
    homework, name, own_words = named.groups()
    known = _explanations(EXERCISES / homework, *map(Path.read_bytes, quoted_files(why)))
    if name not in known:
        choices = ", ".join(known) or "none yet"
        raise BlockError(f"mistake not found: {homework}/{name} ({homework} has {choices})")
    mistake = known[name]
    title = mistake.title.rstrip(".")
    # An explanation holds no TeX, so a dollar sign in it is money.
    explanation = re.sub(r"(?<!\\)\$", r"\\$", mistake.explanation)
    reading = as_selected(f"See {{ref}}`{mistake.section}`.", contents())
    return f"**{title}.** {explanation}\n\n{own_words}\n\n{reading}"
