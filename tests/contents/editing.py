"""Edits of the whole book's _toc.yml."""

import re

from regcourse.paths import COURSE

TOC = (COURSE / "tests" / "whole_book.yml").read_text()
PAGES = re.findall(r"file: chapters/(\S+)", TOC)
NUMBERED = [name for name in PAGES if name[0].isdigit()]


def without(*names):
    return re.sub(rf"(?m)^(?=.*chapters/({'|'.join(names)})\b)", "# ", TOC)


def with_chapters(*numbers):
    """These chapters, by the numbers of their files, in this order."""
    lines = "".join(f"      - file: chapters/{NUMBERED[number - 1]}\n" for number in numbers)
    return re.sub(r"(?m)(^ +- file: chapters/\d.*\n)+", lines, TOC)


UNIT = with_chapters(1, 2, 3, 8)  # the four-week unit of docs/instructors.md
REORDERED = with_chapters(1, 2, 5, 3, 4, 6, 8, 9, 10, 11, 7)
