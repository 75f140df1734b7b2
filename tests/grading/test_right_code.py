"""Code that is right in a student's own kernel keeps its marks, and endless loops cost little."""

import subprocess
import sys
from textwrap import indent

import pytest

from autograder.api import open_class
from tests.course.small import SMALL
from tests.grading.classes import MAE_CELLS, Notebook, code, hand_in, lost, need_confinement

SOLVED = Notebook().cell("mae")["source"]


def wrapped(body, above=""):
    """A `mae` that gives the right value, by way of `body`, which may use `right`."""
    lines = "".join(f"    {line}\n" for line in body.splitlines())
    source = f"{SOLVED}\nplain = mae\n{above}\ndef mae(y, p):\n    right = plain(y, p)\n{lines}"
    return Notebook().write("mae", source)


def residuals_as(expression):
    return Notebook().write(
        "disagree", f"{{}}\nimport array, collections\nresiduals_a = {expression}"
    )


RIGHT = {
    "nested-quotes": wrapped('return right', 'd = {"n": 1}\nprint(f"{d["n"]}")'),
    "nested-quotes-inside": wrapped('d = {"n": right}\nassert f"{"a" = }{d["n"]!s:>{9}}" "{" f"{"\\n".join("ab")}" == "\\"a\\" = \'a\'" + str(right).rjust(9) + "{a\\nb"\nreturn right'),
    "newer-beside-magic": Notebook().write("mae", '%matplotlib inline\n{}\nprint(f"{"a"}")'),
    "type-parameters": wrapped("return same(Box[float](right).item)", "type Pair[T] = tuple[T, T]\ndef same[T](x: T) -> T: return x\nclass Box[T]:\n    def __init__(self, item: T): self.item = item"),
    "bare-exception-list": wrapped("try: 1 / 0\nexcept KeyError, ZeroDivisionError: return right"),
    "template-printed": wrapped("return right", 'print(t"{1}")'),
    "newer-functions": wrapped("return math.sumprod(*batched([right, 1], 1))", "import math\nfrom itertools import batched"),
    "imports-in-try": wrapped("return math.fabs(right) * ONE * FALLBACK", "try:\n    import seaborn\n    import math\n    ONE = 1\nexcept ImportError:\n    FALLBACK = 1"),
    "one-name-absent": wrapped("return fabs(right)", "from math import nothing, fabs"),
    "display-options": wrapped("display(plt.figure(), clear=True)\ndisplay(1, display_id=True).update(2)\nreturn right"),
    "warnings-as-errors": wrapped("try: np.log(0)\nexcept RuntimeWarning: return right", "import warnings\nwarnings.simplefilter('error')"),
    "warning-gets-out": wrapped("np.log(0)\nreturn right", "import warnings\nwarnings.simplefilter('error')"),
    "two-bases": Notebook().write("mae", "class Bad(TypeError, ValueError): pass\n" + SOLVED.replace("ValueError", "Bad")),
    "annotations-read": wrapped("return cast(right)", "def typed(f): return lambda x: f.__annotations__['x'](x)\n@typed\ndef cast(x: float, y: Absent = 0): pass"),
    "annotations-lazy": wrapped("return right * (f.__annotations__['x'] == 'int')", "def f(x: int): pass").before("mae", code("from __future__ import annotations")),
    "dataclass": wrapped("return Score(right).value", "import dataclasses, typing\n@dataclasses.dataclass\nclass Score:\n    kinds: typing.ClassVar[int]\n    value: float"),
    "user-list": residuals_as("collections.UserList(residuals_a)"),
    "packed-array": residuals_as("array.array('d', residuals_a)"),
    "asyncio": wrapped("return asyncio.run(later(right)) * ONE", "import asyncio\nasync def later(x):\n    await asyncio.sleep(0.001)\n    return await asyncio.to_thread(float, x)\nONE = await later(1)"),
    "thread-pool": wrapped("with ThreadPoolExecutor(16) as pool: return max(pool.map(float, [right] * 99))", "from concurrent.futures import ThreadPoolExecutor"),
    "own-source": wrapped("assert 'def mae' in inspect.getsource(mae)\nreturn right", "import inspect"),
    "deep-recursion": wrapped("return down(2000, right)", "def down(n, x): return down(n - 1, x) if n else x"),
}  # fmt: skip

# Each runs long enough to be looked at, with values that seem to stand still.
ENDS = {
    "counter": "n = 0\nwhile n < 3 * 10**6: n += 1",
    "clock": "import time\nend = time.process_time() + 0.25\nwhile time.process_time() < end: pass",
    "chance": "np.random.seed(1)\nwhile np.random.rand() > 2e-6: pass",
    "iterator": "items = iter(range(4 * 10**6, -1, -1))\nwhile next(items): pass",
    "by-raising": "n = 0\ntry:\n    while True:\n        n += 1\n        z = 1 / (3 * 10**6 - n)\nexcept ZeroDivisionError: pass",
    "in-a-helper": "n, on = 0, True\ndef step():\n    global n, on\n    n += 1\n    on = n < 2 * 10**6\nwhile on: step()",
    "inner-loop": "for _ in range(10**6):\n    k = 0\n    while k < 2: k += 1",
    "generator": "def ones():\n    while True: yield 1\nfor _ in zip(range(4 * 10**6), ones()): pass",
    "turns-round": "n, step = 9, 1\nwhile n != 5:\n    n += step\n    if n > 10**6: step = -1",
    "limit-moves": "n, end = 9, 5\nwhile n != end:\n    n += 1\n    if n > 2 * 10**6: end = n",
    "breaks-out": "n = 9\nwhile n != 5:\n    n += 2\n    if n > 4 * 10**6: break",
    "draws-decide": "rng, x = np.random.default_rng(1), 1\nwhile x:\n    u = rng.random()\n    x = int(u > 2e-6)",
    "shuffles": "rng, a = np.random.RandomState(0), [*range(8)]\nwhile a != [*range(7, -1, -1)]:\n    _ = rng.shuffle(a)",
    "through-another": "n, on = 0, True\nwhile on:\n    n += 1\n    m = n // (2 * 10**6)\n    on = not m",
}
RIGHT |= {f"ends-{name}": wrapped("return right * DONE", f"if True:\n    {loop.replace(chr(10), chr(10) + '    ')}\n    DONE = 1") for name, loop in ENDS.items()}  # fmt: skip
RIGHT |= {f"ends-in-function-{name}": wrapped("return right * DONE", f"def slow():\n{indent(ENDS[name], '    ')}\n    return 1\nDONE = slow()") for name in ("turns-round", "limit-moves", "breaks-out")}  # fmt: skip

ENDLESS = {
    "bare": wrapped("while True: pass"),
    "no-step": wrapped("i, sizes = 0, []\nwhile i < len(y):\n    sizes.append(abs(y[i] - p[i]))"),
    "counts": wrapped("n = 0\nwhile right > 0:\n    n += 1\n    if right < 0: return n"),
    "too-fine": wrapped("low, high = 0.0, 9.0\nwhile high - low > 0:\n    middle = (low + high) / 2\n    if f(middle) < 2: low = middle\n    else: high = middle", "def f(x): return np.square(x)"),
    "past-its-limit": wrapped("c, best = 0.0, 9\nwhile c != 1:\n    best = min(best, abs(right - c))\n    c += 0.1"),
    "wrong-way": wrapped("n, i = 5, 0\nwhile i < n:\n    i -= 1"),
    "nothing-kept": wrapped("rng, means = np.random.default_rng(), []\nwhile len(means) < 9:\n    mean = rng.choice(5, 3).mean()"),
    "swings": wrapped("x = 0.3\nwhile abs(x) > 1e-9:\n    x -= np.sign(x) * 0.5"),
}  # fmt: skip

UNKNOWN = {
    "template": (wrapped('return t"{right}".values[0]'), "syntax of Python 3.14", (3, 14)),
    "replace": (wrapped("return right * ONE", "import copy\nONE = bool(copy.replace)"), "copy.replace", (3, 13)),
}  # fmt: skip


@pytest.fixture(scope="module")
def class_(new_class):
    need_confinement()
    made = open_class(new_class().root, course=SMALL)
    others = {name: work for name, (work, *_) in UNKNOWN.items()}
    others["broken"] = wrapped('print(f"{right}"\nreturn right')
    for student, work in (RIGHT | ENDLESS | others).items():
        hand_in(made.folder, student, work)
    made.grade("hw1")
    return made


@pytest.mark.parametrize("student", RIGHT)
def test_right_code_keeps_its_marks(class_, student):
    assert lost(class_.folder, student) == set(), class_.marks("hw1", student).result.repairs


@pytest.mark.parametrize("student", ENDLESS)
def test_an_endless_loop_is_noticed_before_its_time_is_up(class_, student):
    assert lost(class_.folder, student) == MAE_CELLS
    causes = {cell.cause for cell in class_.marks("hw1", student).result.cells if cell.cause}
    assert causes == {"Your code ran into a loop that never ends."}


@pytest.mark.parametrize("student", UNKNOWN)
def test_a_mark_that_rests_on_a_newer_python_is_held_back(class_, student):
    _, feature, since = UNKNOWN[student]
    marks = class_.marks("hw1", student)
    assert not marks.not_graded if sys.version_info >= since else feature in marks.not_graded


def test_a_plain_syntax_error_is_not_held_back(class_):
    assert lost(class_.folder, "broken") == MAE_CELLS


FIGURES = """
import sys, matplotlib.pyplot as plt
from autograder.sandbox.figures import keep_spare_figures
if sys.argv[1] == "spare": keep_spare_figures(plt)
def narrowed(): plt.figure().subplots_adjust(left=0.4)
def styled(): plt.figure(); plt.rc("axes", facecolor="red")
for start in eval(sys.argv[2]):
    start(); plt.plot([1, 3], label="a"); plt.legend(); plt.tight_layout()
    figure = plt.gcf(); figure.canvas.draw()
    print(hash(bytes(figure.canvas.buffer_rgba())), figure.number, len(figure.axes))
"""


@pytest.mark.parametrize(
    "starts",
    [
        "plt.subplots, lambda: plt.subplots(figsize=(3, 2), gridspec_kw={'left': 0.3}), plt.figure",
        "narrowed, lambda: plt.subplots(1, 2), styled, plt.subplots",
    ],
)
def test_a_spare_figure_looks_like_a_new_one(starts):
    def pixels(way):
        command = [sys.executable, "-c", FIGURES, way, starts]
        return subprocess.check_output(command, env={"PYTHONHASHSEED": "0", "MPLBACKEND": "agg"})

    assert pixels("spare") == pixels("new")
