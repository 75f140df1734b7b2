"""A given cell may set a variable from the student's id, for solutions and tests to use."""

import pytest

from autograder.homework.audit import audit_homework
from autograder.homework.homework import course_homework
from tests.grading.test_cross_check import class_with

MASTER = '''# Homework 1: personal variables

## Question 1

```{code-cell}
:given: my-days

STEP = 7
def my_days(identifier):
    return personal_random(identifier, "days").sample(range(100, 900), 3)
days = my_days(student_id)
days.sort()
print(days)
```

```{code-cell}
:given: first-days

first_days = days[:2]
```

```{code-cell}
:answer: total

### BEGIN SOLUTION
total = sum(first_days)
### END SOLUTION
```

```{code-cell}
:check: total

with check("total"):
    assert is_number(total)
```

```{code-cell}
:test: total-value

@worth(1)
def test_total():
    """`total` is right."""
    assert_close(total, sum(first_days), steps="Add them.")
```

## Question 2

```{code-cell}
:answer: later

def later(day, step=STEP):
    ### BEGIN SOLUTION
    return day + step
    ### END SOLUTION
```

```{code-cell}
:test: later-values

@worth(2)
def test_later():
    """`later` adds a week."""
    assert later(1) == SOLUTION.later(1)
```
'''
STUDENTS = {
    "right": ({}, 3),
    "also-right": ({"total": "total = days[0] + days[1]\ndays = first_days = None"}, 3),
    "changes-its-data": ({"total": "first_days.pop()\ntotal = sum(first_days) * 7"}, 2),
    "wrong-function": ({"later": "def later(day): return day"}, 1),
}


@pytest.fixture(scope="module")
def class_(tmp_path_factory):
    answers = {student: typed for student, (typed, _) in STUDENTS.items()}
    made = class_with(answers, tmp_path_factory.mktemp("a"), MASTER)
    made.grade("hw1", jobs=1)
    return made


@pytest.mark.parametrize("student", STUDENTS)
def test_each_student_is_marked_on_their_own_numbers(class_, student):
    assert class_.marks("hw1", student).total == STUDENTS[student][1]


def test_the_solution_passes_its_tests_and_its_quick_check_in_every_version(class_):
    audit = audit_homework(course_homework(class_.course, "hw1"), {})
    assert audit.faults == [] and audit.notes[-1].endswith("1 points are personal")
