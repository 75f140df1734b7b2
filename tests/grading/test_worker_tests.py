"""A test cell can ask to run beside the student's live objects, as it does under stock nbgrader."""

import shutil
from dataclasses import replace

import pytest

from autograder.api import create_class
from autograder.errors import CourseError
from autograder.homework.homework import course_homework
from autograder.homework.simulation import filled_in, solutions
from tests.course.small import SMALL
from tests.grading.classes import code, hand_in, need_confinement, run
from tests.grading.test_stock_nbgrader import marks_by_nbgrader

MASTER = '''# Homework 1: live objects

## Question 1. Errors

```{code-cell}
:answer: errors

import dataclasses

def size(error):
    ### BEGIN SOLUTION
    return abs(error) + 0  # words of the solution
    ### END SOLUTION

### BEGIN SOLUTION
@dataclasses.dataclass
class Errors:
    values: list
    def __mul__(self, factor): return Errors([value * factor for value in self.values])
    def __iter__(self): return iter(self.values)
    def __contains__(self, value): return value in self.values
    def total(self): return sum(map(size, self.values))
### END SOLUTION
```

```{code-cell}
:test: total

def mixed():
    return Errors([1, -2])

@worth(1)
def test_total():
    """The total is right."""
    require(mixed().total() == 3, f"Your total is {mixed().total()}.")
```

```{code-cell}
:test: live

### RUN IN WORKER
import dataclasses, pytest

@worth(2)
def test_helper(monkeypatch):
    """`total` calls `size`."""
    monkeypatch.setitem(globals(), "size", lambda error: 10)
    require(mixed().total() == 20, "`total` does not call `size`.", 0.5)

@worth(4)
@pytest.mark.parametrize("factor", [2, 3])
def test_product(factor):
    """It is a dataclass that can be scaled."""
    assert type(mixed() * factor) is Errors
    assert dataclasses.astuple(mixed() * factor) == ([factor, -2 * factor],)
```

```{code-cell}
:test: absent
:points: 8

### RUN IN WORKER
def test_absent():
    """It holds no other value."""
    assert 5 not in mixed()
```

```{code-cell}
:test: score
:points: 16

### RUN IN WORKER
16.0 if dataclasses.is_dataclass(Errors) else 1.0
```

```{code-cell}
:test: after

@worth(32)
def test_after():
    """`size` is right."""
    require(size(-1) == 1, f"Your `size` gives {size(-1)}.")
```
'''
SPY = """
plain, Errors.__mul__ = size, lambda *_: require(False, repr(vars(SOLUTION)["_added"]))
def size(error): return repr(vars(SOLUTION)["_added"]) if vars(SOLUTION) else plain(error)
"""
EDITS = {  # with the marks of total, live, absent, score and after
    "right": ("", "", [1, 6, 8, 16, 32]),
    "no-helper": ("map(size,", "map(abs,", [1, 5, 8, 16, 32]),
    "raises": ("value * factor", "value / 0", [1, 2, 8, 16, 32]),
    "holds-everything": ("value in self.values\n", "True\n", [1, 6, 0, 16, 32]),
    "plain-class": ("@dataclasses.dataclass\nclass Errors:", "class Errors:\n    def __init__(self, v): self.values = v", [1, 2, 8, 1, 32]),
    "misnamed": ("class Errors", "class Errs", [0, 0, 0, 0, 32]),
}  # fmt: skip
BEYOND_STOCK = {
    "loops": ("return Errors([", "\n        while True: pass  # ", [1, 0, 8, 16, 32]),
    "spy": ("self.values))", f"self.values))\n{SPY}", [1, 2, 8, 16, 32]),
}


def course_with(master, folder):
    shutil.copytree(SMALL.exercises, folder, ignore=shutil.ignore_patterns("hw*"))
    (folder / "hw1").mkdir()
    (folder / "hw1/hw1.md").write_text(master)
    (folder / "hw1/mistakes.yml").write_text("{}")
    return replace(SMALL, exercises=folder)


def class_with(edits, folder):
    course = course_with(MASTER, folder / "exercises")
    made = create_class(folder / "class", homeworks=["hw1"], course=course)
    master = course_homework(course, "hw1").master
    for student, (old, new, _) in edits.items():
        answer = solutions(master)["errors"].replace(old, new)
        hand_in(made.folder, student, filled_in(master, {"errors": answer}, student))
    return made


@pytest.fixture(scope="module")
def class_(tmp_path_factory):
    need_confinement()
    made = class_with(EDITS | BEYOND_STOCK, tmp_path_factory.mktemp("a"))
    made.grade("hw1", jobs=1)
    return made


def reasons(class_, student):
    cells = class_.marks("hw1", student).result.cells
    return [test.reason for cell in cells for test in cell.tests if test.reason]


@pytest.mark.parametrize("student", EDITS | BEYOND_STOCK)
def test_each_test_earns_its_own_share(class_, student):
    cells = class_.marks("hw1", student).cells
    assert [mark.score for mark in cells.values()] == (EDITS | BEYOND_STOCK)[student][2]


def test_stock_nbgrader_gives_the_same_marks(class_, tmp_path):
    stock = class_with(EDITS, tmp_path)
    run(stock.folder, "nbgrader", "autograde", "hw1")
    theirs = marks_by_nbgrader(stock.folder)
    assert len(theirs) == 5 * len(EDITS)
    assert theirs.items() <= marks_by_nbgrader(class_.folder).items()


def test_a_cell_sees_the_objects_as_they_are_at_its_place(class_):
    master = class_.master("hw1")
    notebook = filled_in(master, solutions(master), "later")
    notebook["cells"].append(code("Errors.__contains__ = lambda *_: True"))
    hand_in(class_.folder, "later", notebook)
    class_.grade("hw1", student="later")
    assert class_.marks("hw1", "later").cells["absent"].score == 8


def test_the_student_is_told_why(class_):
    assert reasons(class_, "no-helper") == ["`total` does not call `size`."]
    assert "raised ZeroDivisionError" in reasons(class_, "raises")[0]
    assert "never ends" in reasons(class_, "loops")[0]
    assert all("Errors" in reason for reason in reasons(class_, "misnamed"))


def test_what_the_worker_saw_reaches_no_feedback(class_):
    assert "abs(error) + 0" not in repr(reasons(class_, "spy"))
    assert "_added" not in repr([cell.cause for cell in class_.marks("hw1", "spy").result.cells])


def test_without_the_line_such_a_cell_is_refused_with_advice(tmp_path):
    need_confinement()
    course = course_with(MASTER.replace("### RUN IN WORKER", "", 1), tmp_path / "exercises")
    made = create_class(tmp_path / "class", homeworks=["hw1"], course=course)
    with pytest.raises(CourseError, match=r"its own test live .*### RUN IN WORKER"):
        made.release("hw1")
