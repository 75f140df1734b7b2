"""What pages and homework say, and what the build reports, under a choice of chapters."""

import re

import pytest

from autograder.errors import CourseError
from autograder.homework.annotate import annotate
from autograder.homework.myst import read_master
from regcourse.book import chapter
from regcourse.needs import describe_selection
from regcourse.omissions import as_selected
from regcourse.paths import EXERCISES
from regcourse.references import check_chapters_exist, targets_in, targets_named
from regcourse.sections import omitted_homework
from tests.contents.editing import NUMBERED, PAGES, REORDERED, TOC, UNIT, with_chapters, without

DEBRIS = re.compile(
    r"<!-- (with|end|each)|\(see\s*\)|(See|, see)\s*[.,]|[a-z] [.,] [A-Za-z]|\|-+\|\n\n"
)
TYPED_PLACE = re.compile(
    r"\b(Chapters?|Sections?|Homeworks?|Exercise|Theorem|Figure)\s+\d|worth\s+\d+\s+points\."
    r"|\b([Pp]revious|[Nn]ext|[Ll]ast|[Ee]arlier|[Ll]ater|first two|eleven)\s+(chapter|homework)"
)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("It is so (see\n{numref}`sec-folds`). Next", "It is so. Next"),
        ("It is so ({prf:ref}`def-mape`), and", "It is so, and"),
        ("So. For more, see {numref}`Chapter %s <ch-huber>`. Next", "So. Next"),
        ("So.\n\nSee {ref}`sec-folds`. Next", "So.\n\nNext"),
        ("See {ref}`sec-folds` and {ref}`sec-mae`.", "See {ref}`sec-mae`."),
        ("Use {ref}`the bootstrap <sec-score-bootstrap>`.", "Use the bootstrap."),
        ("Use {term}`MAPE` or {term}`MAE`.", "Use MAPE or {term}`MAE`."),
        ("Use [folds](09-uncertainty.md#folds).", "Use folds."),
        ("So. {numref}`sec-folds` has it.", "So. The full book's section “Folds” has it."),
        ("In {doc}`04-huber`", "In the full book's chapter “Huber loss and its relatives”"),
        ("By {prf:ref}`def-huber`", "By the full book's definition “Huber loss”"),
        (
            "By {eq}`eq-dependent-variance`",
            "By an equation under “Is the difference real?” in the full book",
        ),
        ("In {homework}`hw4`", "In the full course's Homework 4"),
        ("A<!-- with hw8 --> b<!-- end --><!-- with ch-choosing hw1 --> c<!-- end -->", "A c"),
        ("A<!-- without ch-huber --> b<!-- end --><!-- without hw1 --> c<!-- end -->", "A b"),
        ("A typo stays (see {ref}`sec-foldz`).", "A typo stays (see {ref}`sec-foldz`)."),
    ],
)
def test_a_reference_to_an_omitted_chapter(choose, written, read):
    assert as_selected(written, choose(UNIT)) == read


@pytest.mark.parametrize(
    "toc",
    [*map(without, PAGES), *(with_chapters(at + 1) for at in range(len(NUMBERED)))],
    ids=[*(f"without-{name}" for name in PAGES), *(f"only-{name}" for name in NUMBERED)],
)
def test_every_reference_that_is_left_has_a_target(choose, toc):
    book = choose(toc)
    texts = {page.name: as_selected(page.text, book) for page in book.pages}
    known = {target for page in book.pages for target in targets_in(page)}
    known |= {f"term:{line.lower()}" for line in texts.get("glossary", "").splitlines()}
    known |= {path.name for path in EXERCISES.iterdir()} - omitted_homework(book).keys()
    for page in book.pages:
        assert set(targets_named(texts[page.name])) <= known, page.name
        prose = re.sub(r"(?s)```\{code-.*?```|\$\$.*?\$\$", "code", texts[page.name])
        assert [found[0] for found in DEBRIS.finditer(prose)] == [], page.name
    names = {}
    for step in chapter.steps(chapter.parse(texts.get("formulas", "# None\n"))):
        exec(step.code, names)
        assert all(eval(f"f'{{{field}}}'", names) for field in step.fields)


def test_a_deleted_chapter_is_named_as_the_cause(choose, tmp_path):
    check_chapters_exist(choose(UNIT))
    (tmp_path / "chapters" / "05-r-squared.md").unlink()
    with pytest.raises(CourseError, match=r"refers to ch-r-squared.* put it back"):
        check_chapters_exist(choose(without("05-r-squared")))


def test_entries_leave_with_their_chapter(choose):
    book = choose(UNIT)
    texts = {page.name: as_selected(page.text, book) for page in book.pages}
    for page, kept, gone in [
        ("glossary", ["\nLeverage\n", "\nMiss\n", "\nBias\n"], ["\nMAPE\n", "bias–variance"]),
        ("formulas", ["MedAE", "Poisson", "## Losses"], ["Huber", r"\tau", "CRPS", "## Against"]),
    ]:
        assert [words for words in kept + gone if words in texts[page]] == kept


def test_homework_leaves_with_any_chapter_that_sets_it(choose, tmp_path):
    assert omitted_homework(choose(UNIT)).keys() == {f"hw{number}" for number in range(4, 11)}
    assert omitted_homework(choose(without("10-case-study"))).keys() == {"hw9"}
    (tmp_path / "chapters" / "aside.md").write_text("(ch-aside)=\n# Aside\n\n{homework}`hw1`\n")
    assert omitted_homework(choose(without("08-choosing"))).keys() == {"hw8"}


def test_an_instructors_copy_of_a_chapter_stands_in_for_it(choose, tmp_path):
    original = tmp_path / "chapters" / "04-huber.md"
    original.with_stem("my-huber").write_text(original.read_text())
    book = choose(TOC.replace("04-huber", "my-huber"))
    assert omitted_homework(book) == {}
    assert as_selected("{ref}`sec-huber-scale`", book) == "{ref}`sec-huber-scale`"


def test_questions_that_need_an_omitted_or_later_chapter_are_named(choose):
    assert list(describe_selection(choose(TOC))) == []
    omitted = "\n".join(describe_selection(choose(without("09-uncertainty"))))
    assert "need chapters/09-uncertainty, which _toc.yml leaves out" in omitted
    assert "hw10, Question 5: “Folds”" in omitted and "hw8, " not in omitted
    later = "\n".join(describe_selection(choose(REORDERED)))
    assert "need chapters/07-quantile-loss, which comes later, as chapter 11" in later
    assert "Exercise 9.4 (A margin for each slice): pinball loss" in later
    assert "Practice question “From pinball loss to money”" in later


def test_no_number_or_order_is_typed(choose):
    texts = {page.name: page.text for page in choose(TOC).pages}
    texts |= {path: path.read_text().partition("\n")[2] for path in EXERCISES.rglob("*.*")}
    assert {name: found[0] for name in texts if (found := TYPED_PLACE.search(texts[name]))} == {}


def test_a_masters_stated_total_follows_its_cells():
    master = read_master(EXERCISES / "hw1" / "hw1.md", EXERCISES / "preamble.md")
    assert re.search(r"worth\s100 points", master["cells"][0]["source"])
    flags = [cell["metadata"].get("nbgrader", {}) for cell in master["cells"]]
    next(each for each in flags if each.get("solution") and each["grade"])["points"] += 2.5
    assert re.search(r"worth\s102.5 points", annotate(master)["cells"][0]["source"])
