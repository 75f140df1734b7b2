"""A test that something does not happen must fail where it happens, as under stock nbgrader."""

import pytest

from autograder.api import create_class
from autograder.errors import CourseError
from autograder.homework.audit import audit_homework
from autograder.homework.homework import course_homework
from autograder.homework.simulation import filled_in, solutions
from tests.grading.classes import hand_in, need_confinement, run
from tests.grading.test_stock_nbgrader import marks_by_nbgrader
from tests.grading.test_worker_tests import course_with

CASES = {  # the body of a right function, of a wrong one, and of the test
    "patched": ("return sum(x)", "return np.sum(x)", "monkeypatch.setattr(np, 'sum', None)\nassert f([1]) == 1"),
    "helper": ("return 1", "return mean([1])", "monkeypatch.setitem(globals(), 'mean', None)\nassert f(0) == 1"),
    "prints": ("return 1", "print(x)", "f(1)\nassert not capsys.readouterr().out"),
    "errstate": ("return 1", "return 1 / x", "with np.errstate(all='raise'): f(np.zeros(1))"),
    "shared": ("return [0]", "return vars(f).setdefault('kept', [0])", "require(f(0) is not f(0), 'It is the same list.')"),
    "setting": ("return 1", "np.seterr(under='warn')", "before = np.geterr()\nf(0)\nassert np.geterr() == before"),
    "file": ("return 1", "open('log', 'w').close()", "f(0)\nassert not os.path.exists('log')"),
    "contains": ("return Bag(False)", "return Bag(True)", "assert 5 not in f(0)"),
    "in_place": ("return x - mean(x)", "x -= mean(x)\nreturn x", "before = DATA.copy()\nassert close(f(DATA), [-1, 1]) and close(DATA, before)"),
    "given_data": ("return x + 1", "MORE[:] += 1\nreturn MORE", "assert close(f(MORE), [2, 4]) and close(MORE, [1, 3])"),
    "warns_once": ("warnings.warn('a')", "for _ in 'ab': warnings.warn('a')", "with pytest.warns() as said: f(0)\nassert len(said) == 1"),
    "warns_twice": ("for _ in 'ab': warnings.warn('a')", "warnings.warn('a')", "with pytest.warns() as said: f(0)\nassert len(said) == 2"),
    "fixture": ("return sorted(x)", "x.sort()", "f(unsorted)\nassert unsorted == [2, 1]"),
    "raises": ("raise ValueError", "return 1", "with pytest.raises(ValueError): f(0)"),
}  # fmt: skip
HEAD = '''# Homework 1: things that must not happen

```{code-cell}
:given: data

import os, warnings
DATA, MORE = np.array([1.0, 3.0]), np.array([1.0, 3.0])
class Bag:
    def __init__(self, says): self.says = says
    def __iter__(self): return iter([])
    def __contains__(self, _): return self.says
```

## Question 0

```{code-cell}
:answer: mean

def mean(x):
    ### BEGIN SOLUTION
    return sum(x) / len(x)
    ### END SOLUTION
```

```{code-cell}
:test: mean-test

import pytest

@pytest.fixture
def unsorted():
    return [2, 1]

class TestMean:
    @worth(1)
    def test_mean(self):
        """It is the mean."""
        assert mean([1, 3]) == 2
```
'''


def function(name, body):
    body = body.replace("vars(f)", f"vars({name})").replace("\n", "\n    ")
    return f"def {name}(x):\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION\n"


def question(name, right, test, line=""):
    fixtures = ", ".join(each for each in ("monkeypatch", "capsys", "unsorted") if each in test)
    body = test.replace("f(", f"{name}(").replace("\n", "\n    ")
    return f'''
## Question {name}

```{{code-cell}}
:answer: {name}

{function(name, right)}```

```{{code-cell}}
:test: {name}-test

{line}
@worth(1)
def test_{name}({fixtures}):
    """It behaves."""
    {body}
```
'''


MASTER = HEAD + "".join(question(name, right, test) for name, (right, _, test) in CASES.items())
WRONG = {name: function(name, wrong) for name, (_, wrong, _) in CASES.items()}
REUSES = {"raises": function("raises", "raise ValueError") + "close = require = DATA = None"}
LOOKS = """
import gc, types
def shared(x):
    codes = [c for c in gc.get_objects() if isinstance(c, types.FunctionType)]
    seen = [c.__code__.co_consts for c in codes if c.__name__.startswith("test_shared")]
    assert not seen, seen
    return [0]
"""


def class_with(students, folder, master=MASTER):
    need_confinement()
    course = course_with(master, folder / "exercises")
    made = create_class(folder / "class", homeworks=["hw1"], course=course)
    master = course_homework(course, "hw1").master
    for student, answers in students.items():
        hand_in(made.folder, student, filled_in(master, solutions(master) | answers, student))
    return made


@pytest.fixture(scope="module")
def class_(tmp_path_factory):
    students = {"right": {}, "wrong": WRONG, "reuses": REUSES, "looks": {"shared": LOOKS}}
    made = class_with(students, tmp_path_factory.mktemp("a"))
    made.grade("hw1", jobs=1)
    return made


@pytest.mark.parametrize("name", CASES)
def test_only_the_wrong_answer_loses_its_point(class_, name):
    scores = [class_.marks("hw1", s).cells[f"{name}-test"].score for s in ("right", "wrong")]
    assert scores == [1, 0]


def test_stock_nbgrader_gives_the_same_marks(class_, tmp_path):
    stock = class_with({"right": {}, "wrong": WRONG}, tmp_path)
    run(stock.folder, "nbgrader", "autograde", "hw1")
    theirs = marks_by_nbgrader(stock.folder)
    assert len(theirs) == 2 * (len(CASES) + 1)
    assert theirs.items() <= marks_by_nbgrader(class_.folder).items()


def test_a_student_may_still_reuse_a_given_name(class_):
    assert class_.marks("hw1", "reuses").total == len(CASES) + 1


def test_the_reason_is_the_masters_and_never_the_workers(class_):
    def reason(student):
        cells = class_.marks("hw1", student).result.cells
        return next(cell.tests[0].reason for cell in cells if cell.cell_id == "shared-test")

    assert reason("wrong") == "It is the same list."
    assert reason("looks") == "Your code raised AssertionError when this test called it."


def test_a_solution_that_fails_only_there_is_refused_unless_the_cell_stays_in_the_judge(tmp_path):
    _, wrong, test = CASES["file"]
    made = class_with({}, tmp_path / "a", HEAD + question("file", wrong, test))
    with pytest.raises(CourseError, match=r"its own test file-test .*### RUN IN JUDGE"):
        made.release("hw1")
    made = class_with({}, tmp_path / "b", HEAD + question("file", wrong, test, "### RUN IN JUDGE"))
    assert made.release("hw1").is_file()


def test_verify_can_try_mutants_on_tests_that_use_pytest(tmp_path):
    some = "".join(question(name, *CASES[name][::2]) for name in ("raises", "patched"))
    audit = audit_homework(course_homework(course_with(HEAD + some, tmp_path / "e"), "hw1"), {})
    assert audit.faults == [
        "patched: always returning 1 earns points",
        "patched: always returning True earns points",
    ]
