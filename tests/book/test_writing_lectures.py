"""What a lecture takes from its chapter, and what its author is told, on a small course."""

import pytest
from bs4 import BeautifulSoup

from autograder.errors import CourseError
from regcourse.book import chapter
from regcourse.book.execution import Executor
from regcourse.slides.build import build_slides, preview_slides

CHAPTER = """(ch-one)=
# One

```{code-cell} ipython3
import matplotlib.pyplot as plt
r = [3, -4]
```

(sec-later)=
## Later, in 2015

:::{prf:theorem} Sums
:label: thm-sums

The sum is {eval}`sum(r)`.

$$
a + b = b + a
$$ (eq-sums)
:::

| Case | Left | Right |
|---|---|---|
| first | a | b |
| second | c | d |

```{code-cell} ipython3
---
mystnb:
  figure: {name: fig-two, caption: Two panels.}
  image: {alt: Two lines.}
---
r = [7, 8]
fig, (top, bottom) = plt.subplots(2, sharex=True)
top.set(title="Upper")
bottom.set(title="Lower", xlabel="Shared");
```

With 1,500.5, −2 and 1e-2 in prose.

::::{exercise} Near
:label: ex-near

How many? Tick one.

```{numeric-answer}
right: 10
wrong: 10.125
wrong: 5.5
```
::::
"""
LECTURE = """## Early {eval}`show.sum(r)`
```{setup}
r.append(99)
```
## Late
:From: sec-later
{eval}`show.list(r)` in {quote}`2015`, <b>as text</b>. See {numref}`Chapter %s <ch-two>`.

{statement} thm-sums parts=1
{table} sec-later rows=2 columns=1,3
{figure} fig-two panels=1
"""


def write_course(course, lecture=LECTURE, order=("one", "two")):
    files = {
        "_config.yml": "title: Small",
        "_toc.yml": "root: chapters/index\nchapters:\n"
        + "".join(f"- file: chapters/{name}\n" for name in order),
        "chapters/index.md": "# Front\n",
        "chapters/one.md": CHAPTER,
        "chapters/two.md": "(ch-two)=\n# Two\n",
        "lectures/one.md": lecture,
    }
    for name, text in files.items():
        (course / name).parent.mkdir(exist_ok=True)
        (course / name).write_text(text)


def built(course, **changes):
    write_course(course, **changes)
    build_slides(course / "out", course)
    return BeautifulSoup((course / "out/slides/one.html").read_text(), "html.parser")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return tmp_path_factory.mktemp("small")


def test_a_slide_shows_the_chapter_as_it_stands_at_that_place(course):
    _, early, late = built(course).select("section")
    assert early.h2.text == "Early 3 - 4 + 99"
    assert late.p.text == "7, 8 in 2015, <b>as text</b>. See Chapter 2."
    assert [cell.text for cell in late.select("th, td")] == ["Case", "Right", "second", "d"]
    assert "Section 1.1" in late.footer.text and "Two panels." not in late.aside.text
    figure = (course / "out/slides" / late.img["src"]).read_text()
    assert "Upper" in figure and "Shared" in figure and "Lower" not in figure


def test_a_slide_takes_numbers_options_and_a_caption_from_the_prose(course):
    lecture = '## All\n{eval}`show.list(2 * quoted("With 1,500.5, −2 and 1e-2"))`\n'
    slide = built(course, lecture=lecture + "{figure} fig-two\n{question} ex-near\n")
    assert slide.select(".body p")[0].text == "3001, −4, 0.02"
    assert sorted(option.text for option in slide.select(".choices li")) == ["10.0", "5.5"]
    assert "Two panels." in slide.text


def test_the_book_gets_the_chapters_run_untouched_by_the_lecture(course, monkeypatch):
    assert "The sum is −1." in built(course).text
    monkeypatch.setattr(Executor, "_run_all", lambda *_: pytest.fail("the chapter ran again"))
    path, steps = course / "chapters/one.md", chapter.steps(chapter.parse(CHAPTER))
    results = Executor(course / "out/.executed", "svg").results({path: steps})[path]
    assert [step["values"] for step in results if step["values"]] == [{"sum(r)": "-1"}]


def test_lectures_follow_the_contents(course):
    assert "Section 2.1" in built(course, order=("two", "one")).text
    assert "Chapter 2" not in built(course, order=("one",)).text
    write_course(course, order=("two",))
    build_slides(course / "out", course)
    assert [path.name for path in (course / "out/slides").glob("*.html")] == ["index.html"]


def test_a_file_saved_on_windows_reads_the_same(course):
    assert (
        built(
            course, lecture="\ufeff" + LECTURE.replace("## ", "##\xa0").replace("\n", " \r\n")
        ).text
        == built(course).text
    )


@pytest.mark.parametrize(
    ("markup", "message"),
    [
        ("{figure} fig-gone", "one.md has no label fig-gone"),
        ("{statement} thm-sum", "no label thm-sum. Did you mean thm-sums"),
        ("{figure} eq-sums", "eq-sums is of the kind equation"),
        (":from: sec-gone", "no label sec-gone"),
        (":minutes: two", "cannot read `:minutes: two`"),
        ("{table} sec-later rows=3", "there is no row 3"),
        ("{picture} fig-two", "{picture} is unknown"),
        ("{question} no-such", "no question no-such"),
        ("{quote}`2016`", "does not say '2016'"),
        ("$x = {quote}`2016`$", "does not say '2016'"),
        ("{quote}`in 201`", "does not say 'in 201'"),
        ('{eval}`quoted("in 2016") + 1`', "does not say 'in 2016'"),
        (r"$\nosuch$", "bad TeX"),
        ("```{choices}\nright: a\nwrong: b\nwhy: hw1/gone\n```", "mistake not found: hw1/gone"),
        ("{eval}`gone`", "name 'gone' is not defined"),
    ],
)
def test_a_fault_is_named_with_its_slide(course, markup, message):
    with pytest.raises(CourseError, match=r"lectures/one\.md:12: ") as error:
        built(course, lecture=f"{LECTURE}## Faulty\n{markup}\n")
    assert message in str(error.value)


def test_a_preview_says_what_a_lecture_lacks(course):
    question = "## Vote\n{eval}`77`, 3.5, $x^3$?\n```{choices}\nright: 10 g\nwrong: 10.1 g\n```\n"
    others = "## Sum\n{eval}`r[:55][0] + 0.8:.3f`\n{question} ex-near\n"
    write_course(course, LECTURE + question + others)
    report = "\n".join(preview_slides(course / "out", ["one"], course))
    lacking = "0 minutes|opening question|main result|hand example|2 questions|chapter's figures"
    lacking += "|`:minutes:`|`Notes:`|: 10, 10.1, 3.5 typed by hand|3 or more options|a `why:`"
    lacking += "|: 99 typed in Python|: 0.8 typed in Python|10 and 10.1 are too close|says 'Tick'"
    assert [words for words in lacking.split("|") if words not in report] == []
    assert "2015" not in report.replace(str(course), "") and report.count("in Python") == 2
