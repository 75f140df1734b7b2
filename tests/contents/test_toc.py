"""_toc.yml as people edit it."""

import re

import pytest

from autograder.errors import CourseError
from regcourse.cli.main import main
from regcourse.paths import COURSE
from tests.contents.editing import NUMBERED, TOC, UNIT, without

HUBER = "      - file: chapters/04-huber\n"


def numbers(book):
    return {page.name: page.number for page in book.chapters}


@pytest.mark.parametrize(
    "toc",
    [
        re.sub(r"(chapters/[\w-]+)", r"\1.md", UNIT),
        UNIT.replace("file: chapters/", "file: "),
        UNIT.replace("- file: ", "- "),
        "\ufeff" + UNIT.replace("\n", "\r\n"),
        UNIT.replace("    numbered: 2\n", ""),
        UNIT[: UNIT.index("  - caption: Practice")],
        re.sub(r".*chapters/(questions|progress|score).*\n", "", UNIT),
        re.sub(r"  - caption: Practice\n.*\n", "", UNIT),
        re.sub(r"(?=.*- file: chapters/03)", "  - caption: More\n    chapters:\n", UNIT, count=1),
        "root: chapters/index\nchapters:\n" + "\n".join(re.findall("- file.*", UNIT)),
    ],
    ids=lambda toc: "",
)
def test_ways_to_write_the_same_choice(choose, toc):
    expected = {"01-definitions": 1, "02-optimal-constants": 2, "03-outliers": 3, "08-choosing": 4}
    assert numbers(choose(toc)) == expected


@pytest.mark.parametrize(
    ("toc", "message"),
    [
        (TOC.replace("04-huber", "04-hubber"), "04-hubber.*Did you mean chapters/04-huber?"),
        (TOC.replace(HUBER, HUBER + HUBER.replace("huber", "huber.md")), "04-huber twice"),
        (TOC.replace(HUBER, " " + HUBER), "cannot be read at line 11"),
        (TOC.replace(HUBER, "\t" + HUBER.lstrip()), "cannot be read at line 11"),
        (TOC.replace(HUBER, HUBER.replace("file", "fiel")), "has `fiel:`"),
        (TOC.replace(HUBER, HUBER.replace("- ", "  ")), "second `file:` at line 11"),
        (TOC.replace("  - caption: Practice\n", ""), "second `chapters:` at line 19"),
        (without(*NUMBERED), "lists no chapter"),
        ("", "root: chapters/index"),
    ],
    ids=lambda value: "",
)
def test_a_slip_is_named(choose, toc, message):
    with pytest.raises(CourseError, match=message):
        choose(toc)


def test_a_chapter_of_ones_own_is_numbered_in_its_place(choose, tmp_path):
    (tmp_path / "chapters" / "mine.md").write_text("# My $R^2$\n")
    book = choose(TOC.replace(HUBER, HUBER.replace("04-huber", "mine") + HUBER))
    assert (book.chapter("4").title, book.chapter("huber").number) == ("My R²", 5)


def test_the_bibliography_stays_while_pages_cite_it(choose):
    assert choose(without("bibliography")).pages[-1].name == "bibliography"


def test_asking_for_an_omitted_chapter_names_the_cause(choose):
    with pytest.raises(CourseError, match="leaves out huber"):
        choose(UNIT).chapter("huber")


def test_a_command_in_another_checkout_says_whose_course_it_reads(
    choose, tmp_path, monkeypatch, capsys
):
    choose(UNIT)
    (tmp_path / "exercises").mkdir()
    for folder, is_other in [(tmp_path / "chapters", True), (COURSE / "chapters", False)]:
        monkeypatch.chdir(folder)
        main(["verify", "no-such-homework"])
        note = f"reads the course in {COURSE}, not the one in {tmp_path}"
        assert (note in capsys.readouterr().err) == is_other
