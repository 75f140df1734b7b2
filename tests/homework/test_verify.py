"""`verify` passes a sound master, and names each kind of fault in one that is not."""

import json
import shutil
from dataclasses import replace

import pytest

from autograder.api import create_class
from autograder.errors import CourseError
from autograder.files import write_whole
from autograder.homework.simulation import filled_in, solutions
from autograder.sandbox.policy import Confine
from regcourse.cli.main import main
from tests.course.small import SMALL

MASTER, MISTAKES = "hw1.md", "mistakes.yml"
NEW_MISTAKE = "  unused: {title: T, explanation: E, section: sec-mae}\nanswers:"
ILLUSTRATION = (
    "        illustration: {setting: the residuals 1 and 3, wrong: 1 + 3, right: (1 + 3) / 2}\n"
)
TWIN = """      - mistake: weights-ignored
        edit: {"hand_bias = np.mean": "hand_bias = 5 * np.mean"}
        examples: [hand_bias]
  mae:
"""
# Those in one group do not disturb each other, so one run shows them all.
FAULTS = [
    {
        "a blank notebook: earns marks in plot-curve": (MASTER, "drawn(plot_shares, SEATTLE_HIGHS).curves", "[np.c_[range(7), SEATTLE_HIGHS / 77]]"),
        "right answer 1 to mae: loses mae-values": (MISTAKES, '{"np.abs": "abs"}', '{"np.abs": ""}'),
        "unnamed answer 1 to mae: is named as sum-for-mean": (MISTAKES, '"np.max"', '"np.sum"'),
        "weights-ignored in combine: loses no marks": (MASTER, "[3, 1]), 2)", "[1, 1]), 3)"),
        "unused: no answer shows this mistake": (MISTAKES, "answers:", NEW_MISTAKE),
        "advice: its model answer has no **Rubric**": (MASTER, "**Rubric**", "Marking"),
        "shift-any: a test has no docstring": (MASTER, '"""`rmse_after_shift` is right for any shift."""', "pass"),
        "sum-for-mean in by-hand: needs an illustration": (MISTAKES, ILLUSTRATION, ""),
        "mae-check: sets _score, which the set-up": (MASTER, 'with check("mae"):', '_score = 0\nwith check("mae"):'),
        "the book has no section sec-none": (MISTAKES, "more.\n    section: sec-mae", "more.\n    section: sec-none"),
    },
    {
        "': loses shift-any": (MASTER, "- 2 * bias", "+ 2 * bias"),
        "weights-ignored in combine: is named as nothing": (MISTAKES, "[2, 8], [1, 2]", "[2, 8], [1, 1]"),
        "sum-for-mean in by-hand is right for": (MASTER, "randint(4, 9)", "randint(0, 1)"),
        "sum-for-mean looks like weights-ignored": (MISTAKES, "  mae:\n", TWIN),
    },
    {"sum-for-mean in by-hand: has an example that does not show it": (MISTAKES, "wrong: 1 + 3", "wrong: 2")},
]  # fmt: skip


def test_a_sound_master_has_no_fault(capsys):
    assert main(["verify"], SMALL) == 0, capsys.readouterr().out


@pytest.mark.parametrize("faults", FAULTS)
def test_each_fault_is_named(faults, tmp_path, capsys):
    exercises = shutil.copytree(SMALL.exercises, tmp_path / "exercises")
    for name, old, new in faults.values():
        path = exercises / "hw1" / name
        assert path.read_text().count(old) == 1, old
        path.write_text(path.read_text().replace(old, new))
    assert main(["verify", "hw1"], replace(SMALL, exercises=exercises)) == 1
    printed = capsys.readouterr().out
    assert [fault for fault in faults if fault not in printed] == [], printed


QUESTION_ON_TABLES = """
## Question 9. Tables

```{code-cell}
:given: tables

allow_packages("pandas")
import pandas as pd
```

```{code-cell}
:answer: doubled

def doubled(table):
    ### BEGIN SOLUTION
    return table.set_index("day") * 2
    ### END SOLUTION
```

```{code-cell}
:check: doubled

with check("doubled"):
    pass
```

```{code-cell}
:test: doubled-values

def dated(draw):
    return (pd.DataFrame({"x": draw.numbers(), "day": pd.date_range("2027-01-01", periods=draw.n)}),)

@worth(2)
def test_doubled():
    '''It doubles.'''
    assert_agrees(doubled, SOLUTION.doubled, dated)
```
"""


@pytest.mark.slow
def test_a_function_of_tables_passes_its_own_tests_and_quick_check(tmp_path, capsys):
    exercises = shutil.copytree(SMALL.exercises, tmp_path / "exercises")
    master = exercises / "hw1" / MASTER
    master.write_text(master.read_text() + QUESTION_ON_TABLES)
    assert main(["verify", "hw1"], replace(SMALL, exercises=exercises)) == 0, capsys.readouterr()


QUESTION_ON_A_CLASS = """
## Question 9. A log

```{code-cell}
:answer: log

### BEGIN SOLUTION
class Log(list):
    total = property(sum)
    def __str__(self):
        return "a log"
### END SOLUTION
```

```{code-cell}
:test: log-total

@worth(1)
def test_total():
    '''It has a total.'''
    log = Log([1, 2])
    log.append(3)
    require(log.total == 6 and log == [1, 2, 3] and isinstance(log, Log), "It is wrong.")
    require(str(log) == str(SOLUTION.Log()), "Its text is wrong.")
```

```{code-cell}
:test: log-base

@worth(1)
def test_base():
    '''It is a list.'''
    require(issubclass(Log, list), "It is wrong.")
```
"""


def test_a_test_that_cannot_cross_the_channel_is_named_as_that(tmp_path, capsys):
    exercises = shutil.copytree(SMALL.exercises, tmp_path / "exercises")
    master = exercises / "hw2/hw2.md"
    master.write_text(master.read_text() + QUESTION_ON_A_CLASS)
    assert main(["verify", "hw2"], replace(SMALL, exercises=exercises)) == 1
    printed = capsys.readouterr().out
    assert "log-base: passes in one process" in printed and "log-total" not in printed
    assert printed.count("at: require(issubclass(Log") == 1
    with pytest.raises(CourseError, match=r"log-base .* passes in one process"):
        course = replace(SMALL, exercises=exercises)
        create_class(tmp_path / "class", homeworks=["hw2"], course=course).release("hw2")


def test_a_name_that_the_release_never_mentions_is_no_step_added_later(tmp_path):
    exercises = shutil.copytree(SMALL.exercises, tmp_path / "exercises")
    master = exercises / "hw2/hw2.md"
    master.write_text(
        master.read_text() + QUESTION_ON_A_CLASS.partition("```{code-cell}\n:test: log-base")[0]
    )
    made = create_class(
        tmp_path / "class", homeworks=["hw2"], course=replace(SMALL, exercises=exercises)
    )
    answers = solutions(made.master("hw2"))
    del answers["log"]
    notebook = json.dumps(filled_in(made.master("hw2"), answers, "s1"))
    write_whole(made.folder.submitted("s1", "hw2") / "hw2.ipynb", notebook)
    made.grade("hw2", confine=Confine.IF_POSSIBLE)
    marks = made.marks("hw2", "s1")
    assert marks.total > 0 and marks.cells["log-total"].score == 0
