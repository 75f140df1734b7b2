"""Points for each test, reasons and personal numbers, in our judge and under stock nbgrader."""

import json
import re
import shutil
from dataclasses import replace

import pytest
from nbgrader.api import Gradebook

from autograder.api import create_class, open_class
from autograder.gradescope.results import results_json
from autograder.homework.homework import course_homework
from autograder.homework.local_run import LocalRun
from autograder.homework.preparing import ready_to_release
from autograder.homework.release_lines import PUBLIC_COPY, key_in
from autograder.homework.simulation import filled_in, solutions
from tests.course.small import SMALL
from tests.grading.classes import hand_in, need_confinement, run

MASTER = '''# Scored

## Sizes

<!-- read: sec-mae -->

```{code-cell}
:answer: mse

def mse(y_true, y_pred):
    ### BEGIN SOLUTION
    return np.mean(np.subtract(y_true, y_pred) ** 2)
    ### END SOLUTION
```

```{code-cell}
:check: mse

with check("mse"):
    assert close(mse([3], [5]), 4), "a miss of 2 gives 4"
```

```{code-cell}
:test: mse-values

def pairs(draw):
    return draw.numbers(), draw.numbers()

@worth(4)
def test_mse():
    """`mse` is right."""
    assert_agrees(mse, SOLUTION.mse, pairs)

@worth(0)
def test_mse_of_a_constant():
    """It is right for a constant prediction."""
    assert_agrees(mse, SOLUTION.mse, lambda draw: (draw.numbers(), [3] * draw.n))
```

```{code-cell}
:answer: rmse

def rmse(y_true, y_pred):
    ### BEGIN SOLUTION
    return np.mean(np.subtract(y_true, y_pred) ** 2) ** 0.5
    ### END SOLUTION
```

```{code-cell}
:test: rmse-values

@worth(4)
def test_rmse():
    """`rmse` is right."""
    assert_agrees(rmse, SOLUTION.rmse, pairs)
```

## By hand

Add up $x$, and average $x^2$.

```{code-cell}
:given: misses

def misses(identifier):
    return personal_random(identifier, "misses").sample(range(1, 900), 3)
```

```{code-cell}
:answer: hand

### BEGIN SOLUTION
total = sum(misses(student_id))
square = np.mean(np.square(misses(student_id)))
### END SOLUTION
```

```{code-cell}
:check: hand

with check("by hand"):
    assert is_number(total), "one number"
```

```{code-cell}
:test: hand-values

@worth(2)
def test_total():
    """`total` is right."""
    assert_close(total, np.sum(misses(student_id)), steps="Add all three.")

@worth(2)
def test_square():
    """`square` is right."""
    assert_close(square, np.mean(np.square(misses(student_id))), follows=lambda: total / 7)
```

```{code-cell}
:answer: own

### BEGIN SOLUTION
own_score = 4
### END SOLUTION
```

```{code-cell}
:test: own-score
:points: 4

own_score
```

## A plot

```{code-cell}
:answer: plot

def plot_squares(values):
    ### BEGIN SOLUTION
    return plt.plot(np.sort(values), np.sort(values) ** 2)
    ### END SOLUTION
```

```{code-cell}
:check: plot

with check("plot_squares"):
    assert_curve(drawn(plot_squares, [1, 2]), "square", [1, 2], [1, 4])
```

```{code-cell}
:test: plot-points

@worth(4)
def test_plot():
    """The curve shows the squares."""
    assert_curve(drawn(plot_squares, [3, 77]), "square", [3, 77], [9, 5929])
```
'''
MSE = "def mse(y, p):\n    r = np.subtract(y, p)\n    "
VIA_MSE = "def rmse(y, p): return mse(y, p) ** 0.5"
HOARDS = "seen = []\n" + MSE + "seen.append(len(y))\n    return -max(seen)"
# Variables that can still change once `mse` has seen the hidden inputs.
LIVE = """class Live(list):
    def __iter__(self): return iter([7000 + len(seen)])
class Late:
    def __float__(self): return 7000.0 + len(seen)
total, square = Live([1, 2]), Late()"""
# Each student's answers, and the scores that differ from 4.
WORK = {
    "right": ({"mse": MSE + "return np.array([r @ r / len(r)])", "own": "own_score = 'text'"}, {}),
    "rounds": ({"mse": MSE + "return round(np.mean(r**2), 4)", "own": "own_score = 1.5"}, {"mse-values": 3, "own-score": 1.5}),
    "once": ({"mse": MSE + "return np.median(abs(r))", "rmse": VIA_MSE, "own": "own_score = 0"}, {"mse-values": 0, "own-score": 0}),
    "blameless": ({"mse": MSE + "return np.array([np.mean(r**2)])", "rmse": "def rmse(y, p): return mse(y, p) ** 0.5 * (np.ndim(mse(y, p)) == 0)"}, {}),
    "follows": ({"hand": "total = -7000; square = total / 7"}, {"hand-values": 2}),
    "early": ({"hand": "total = sum(misses('')); square = np.mean(np.square(misses('')))"}, {"hand-values": 2}),
    "prints": ({"mse": MSE + "print(np.mean(r**2))", "hand": "total = sum(misses(student_id))"}, {"mse-values": 3, "hand-values": 2}),
    "guard": ({"mse": MSE + "assert len(r) > 1\n    return np.mean(r**2)"}, {"mse-values": 3.4}),
    "constant": ({"mse": "def mse(y, p): return 4", "rmse": "def rmse(y, p): return 2"}, {"mse-values": 0, "rmse-values": 0}),
    "raises": ({"plot": "def plot_squares(v): raise ValueError(f'no {v}')", "hand": "total, square = -7, 0"}, {"plot-points": 0, "hand-values": 0}),
    "raises-unseen": ({"plot": "def plot_squares(v): return plt.plot(v, [[16, 17], [8]][v[0] // 2])"}, {"plot-points": 0}),
    "raises-in-public": ({"plot": "def plot_squares(v): return plt.plot(v, [[8], [16, 17]][v[0] // 2])"}, {"plot-points": 0}),
    "curve": ({"plot": "def plot_squares(v): return plt.plot(v, np.add(v, 16))"}, {"plot-points": 0}),
    "hoards": ({"mse": HOARDS}, {"mse-values": 0}),
    "live": ({"mse": HOARDS, "hand": LIVE}, {"mse-values": 0, "hand-values": 0}),
    "live-misnamed": ({"hand": "class Live(list): pass\ntotal = Live([1, 2])\nsqare = 1"}, {"hand-values": 0}),
    "shadows": ({"mse": "isinstance = None\ndef mse(y, p): return np.mean(np.subtract(y, p) ** 2)"}, {}),
    "values": ({"mse": MSE + "return 3 * r[0]", "hand": "total = sum(misses(student_id))\nsquare = mse(misses(student_id), [0] * 3)"}, {"mse-values": 0}),
}  # fmt: skip
UNDER_STOCK = ["right", "rounds", "once", "early", "prints"]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    exercises = tmp_path_factory.mktemp("course")
    shutil.copy(SMALL.exercises / "preamble.md", exercises)
    (exercises / "hw1").mkdir()
    (exercises / "hw1/hw1.md").write_text(MASTER)
    return replace(SMALL, exercises=exercises)


@pytest.fixture(scope="module")
def graded(course, tmp_path_factory):
    need_confinement()
    root = tmp_path_factory.mktemp("scored") / "class"
    taught = create_class(root, course=course, book_url="https://book.example/")
    master, public = taught.master("hw1"), course_homework(course, "hw1").master
    for student, (answers, _) in WORK.items():
        hand_in(
            taught.folder,
            student,
            filled_in(master, solutions(master) | answers, seed_unlike_blank(master)),
        )
    names = {}
    exec("\n".join(public.by_id[cell].source for cell in ("setup", "misses")), names)
    typed = names["misses"]("s1")
    hand = {"hand": f"total = {sum(typed)}; square = {sum(x * x for x in typed) / 3}"}
    hand_in(taught.folder, "public", filled_in(public, solutions(public) | hand, "s1"))
    taught.grade("hw1")
    return taught


def seed_unlike_blank(master):
    names = {}
    exec("\n".join(master.by_id[cell].source for cell in ("setup", "misses")), names)
    return next(seed for seed in "abcdefgh" if names["misses"](seed) != names["misses"](""))


def scores(taught, student):
    cells = taught.marks("hw1", student).cells
    return {name: mark.score for name, mark in cells.items() if mark.score != 4}


def first_test(taught, student, cell=0):
    return taught.marks("hw1", student).result.cells[cell].tests[0]


@pytest.mark.parametrize("student", WORK)
def test_each_answer_earns_its_share(graded, student):
    assert scores(graded, student) == WORK[student][1]


def test_lost_points_have_a_reason_and_a_small_example(graded):
    assert "rounded to 4 decimals" in first_test(graded, "rounds").reason
    assert "prints its result" in first_test(graded, "prints").reason
    assert "before an id is typed" in first_test(graded, "early", 2).reason
    assert "one slip costs once" in first_test(graded, "once", 1).reason
    guard = first_test(graded, "guard")
    assert (
        re.fullmatch(r"mse\(\[-?\d\], \[-?\d\]\)", guard.call) and "AssertionError" in guard.yours
    )
    assert guard.call in graded.folder.feedback("guard", "hw1").read_text()
    assert guard.call in json.dumps(
        results_json(graded.marks("hw1", "guard").result, {}, "visible")
    )


def test_only_a_function_that_lost_points_is_said_to_have_been_replaced(graded):
    assert not first_test(graded, "blameless", 1).reason


def test_a_value_that_follows_from_an_earlier_slip_is_told_why_it_keeps_its_points(graded):
    def square(student):
        return graded.marks("hw1", student).result.cells[2].tests[1]

    assert square("follows").share == 1 and "from your own `total`" in square("follows").reason
    assert not square("rounds").reason


def test_a_wrong_value_is_told_its_steps_and_a_plot_that_raises_a_public_call(graded):
    assert first_test(graded, "raises", 2).reason.endswith("Add all three.")
    plot = first_test(graded, "raises", -1)
    assert (plot.call, plot.yours) == ("plot_squares([1, 2])", "raises ValueError: no [1, 2]")


def test_a_plot_is_told_when_its_example_and_its_test_fail_differently(graded):
    plot = first_test(graded, "raises-in-public", -1)
    assert "other heights. That is on the test's input" in plot.reason
    assert plot.yours.startswith("raises ValueError")
    plot = first_test(graded, "raises-unseen", -1)
    assert "raised ValueError" in plot.reason and "raises no error" in plot.reason
    assert plot.yours == "x = [1, 2], y = [16, 17]"


def test_a_wrong_curve_is_shown_on_the_public_example(graded):
    plot = first_test(graded, "curve", -1)
    assert (plot.call, plot.yours) == ("plot_squares([1, 2])", "x = [1, 2], y = [17, 18]")
    assert plot.right == "x = [1, 2], y = [1, 4]" and "77" not in plot.reason


LATER_STEP = """
```{code-cell}
:answer: later

def make_scorer(factor):
    ### BEGIN SOLUTION
    return lambda x: factor * x
    ### END SOLUTION
```

```{code-cell}
:test: later-values

@worth(6)
def test_later():
    '''`make_scorer` is right.'''
    require(make_scorer(77)(3) == 231, "Its scorer is wrong.")
```
"""


@pytest.fixture(scope="module")
def extended(course, tmp_path_factory):
    """A class whose homework gained a step, and one that began with that step."""
    need_confinement()
    root = tmp_path_factory.mktemp("extended")
    own = replace(course, exercises=shutil.copytree(course.exercises, root / "exercises"))
    old = create_class(root / "class", course=course).master("hw1")
    (own.exercises / "hw1/hw1.md").write_text(MASTER + LATER_STEP)
    (own.exercises / "hw1/mistakes.yml").write_text(
        "answers: {later: {examples: ['make_scorer(2)(5)']}}"
    )
    classes = open_class(root / "class", course=own), create_class(root / "new", course=own)
    for taught in classes:
        taught.release("hw1", keep="course")
        new = taught.master("hw1")
        answers = solutions(old) | {"own": "own_score = 0"}
        hand_in(taught.folder, "old", filled_in(old, answers, "s1"))
        hand_in(taught.folder, "skipped", filled_in(new, answers, "s1"))
        wrong = {"later": "def make_scorer(factor): return lambda x: factor + x"}
        hand_in(taught.folder, "wrong", filled_in(new, answers | wrong, "s1"))
        taught.grade("hw1")
    return classes


def test_a_step_that_a_copy_never_had_is_scored_like_the_rest(extended):
    old, skipped = (extended[0].marks("hw1", student) for student in ("old", "skipped"))
    assert old.cells["later-values"].score == 6 * 16 / 20 and not old.needs_person
    assert skipped.cells["later-values"].score == 0 and not skipped.needs_person


def test_a_missing_step_waits_for_a_person_unless_the_class_added_it(extended):
    assert extended[1].marks("hw1", "old").needs_person


def test_a_function_without_declared_inputs_is_shown_a_listed_example(extended):
    test = first_test(extended[0], "wrong", -1)
    assert (test.call, test.yours, test.right) == ("make_scorer(2)(5)", "7", "10")


def test_each_number_of_a_cell_has_a_check_digit_for_its_own_label(course, tmp_path):
    shutil.copytree(course.exercises, tmp_path, dirs_exist_ok=True)
    other = "personal_choice(student_id, 'other', range(64))"
    master = MASTER.replace("total = sum(misses(student_id))", f"total = {other}")
    (tmp_path / "hw1/hw1.md").write_text(master.replace("range(1, 900)", "range(1, 9)"))
    two_labels = replace(course, exercises=tmp_path)
    local_run = LocalRun(ready_to_release(course_homework(two_labels, "hw1"), {}))
    check = local_run.master.by_id["hand-check"].source
    assert "✓" in local_run.run(check)
    for name in ("total", "square"):
        with local_run.trying(f"{name} += 0.5"):
            assert f"{name} = " in local_run.run(check)


def test_code_that_saw_hidden_inputs_shows_nothing(graded):
    assert first_test(graded, "hoards").yours == "-1"
    page = graded.folder.feedback("live", "hw1").read_text()
    shown = re.findall(
        r"answer is \[?(\d+)", page + graded.marks("hw1", "live").result.cells[2].cause
    )
    assert shown == ["7000"] * 3


def test_a_special_case_is_not_told_as_a_second_fault(graded):
    general, special = graded.marks("hw1", "values").result.cells[0].tests
    assert "above first" in special.reason and "above first" not in general.reason


def test_a_reason_that_quotes_no_variable_stays_beside_one_that_is_worded_afresh(graded):
    _, misnamed = graded.marks("hw1", "live-misnamed").result.cells[2].tests
    assert "defines `sqare`" in misnamed.reason


def test_the_public_copy_is_graded_on_its_own_numbers_and_listed(graded):
    assert scores(graded, "public") == {}
    assert graded.marks("hw1", "public").result.numbers_from == PUBLIC_COPY
    assert not graded.marks("hw1", "right").result.numbers_from
    assert "public copy" in graded.report("hw1").read_text().replace("&#39;", "'")


def test_a_release_keeps_its_key_links_the_book_and_holds_no_solution(graded, course, tmp_path):
    def key(taught):
        return key_in(taught.master("hw1").by_id["setup"].source)

    before, released = key(graded), graded.release("hw1", keep="course").read_text()
    assert before == key(graded) != key(create_class(tmp_path / "other", course=course))
    assert "(https://book.example/chapters/one.html#sec-mae)" in released
    assert "np.subtract" not in released and "def pairs" not in released


@pytest.mark.slow
def test_stock_nbgrader_gives_the_same_marks_and_fails_a_blank(graded, tmp_path):
    folder = replace(graded.folder, root=shutil.copytree(graded.folder.root, tmp_path / "class"))
    for student in set(folder.submitters("hw1")) - set(UNDER_STOCK):
        shutil.rmtree(folder.root / "submitted" / student)
    run(folder, "nbgrader", "autograde", "hw1", "--force")
    with Gradebook(f"sqlite:///{folder.gradebook}") as gradebook:
        for student in UNDER_STOCK:
            grades = gradebook.find_submission_notebook("hw1", "hw1", student).grades
            assert {g.name: g.auto_score for g in grades if g.auto_score != 4} == WORK[student][1]
    said = run(folder, "nbgrader", "validate", folder.release("hw1")).stdout
    assert "Success" not in said and "The quick check of mse does not pass" in said


def test_worked_solutions_use_one_students_numbers(graded):
    page = graded.solutions("hw1", "public").read_text()
    assert "s1" in page and "<summary>Hidden tests</summary>" in page
    assert "_add_solution" not in page
    assert "<math" in page and "$x^2$" not in page and "<script" not in page
