"""Assignments of many kinds, graded both by us and by the real nbgrader."""

import pytest

from autograder.api import create_class
from autograder.errors import CourseError
from tests.adopted.courses import (
    StockCourse,
    answer,
    automatic,
    check,
    code,
    locked,
    put,
    task,
    text,
    written,
)
from tests.course.small import SMALL
from tests.grading.classes import need_confinement

# A test cell of 4 points, and what nbgrader gives for it.
ENDINGS = [
    ("2.5", 2.5),
    ("0", 0),
    ("-1", 4),
    ("1;", 4),
    ("True", 4),
    ("False", 4),
    ("'3'", 4),
    ("[1]", 4),
    ("float('nan')", 4),
    ("1e-3", 0.001),
    ("import numpy as np\nnp.float64(1)", 4),
    ("from fractions import Fraction\nFraction(1, 2)", 4),
    ("class Score:\n    def __repr__(self): return ' 3 '\nScore()", 3),
    ("print(1)", 4),
    ("display(1)", 4),
    ("if True:\n    1", 4),
    ("x = 1", 4),
    ("%%time\n2", 2),
    ("def timed(a):\n    b = %time a + 1\n    return b\ntimed(1)", 2),
    ("%%capture\nassert False", 0),
    ("%precision 1\n1.26", 1.3),
    ("%precision\n_ + 1", 2.26),
    ("import sys\nprint('oh', file=sys.stderr)\n3", 0),
    ("sys.stderr.write('')\n3", 3),
    ("import warnings\nwarnings.warn('old', DeprecationWarning)", 0),
    ("with warnings.catch_warnings(action='ignore'):\n    warnings.warn('quiet')", 4),
    ("np.array([1.0]) / 0;", 0),
    ("import logging\nlogging.warning('logged')", 0),
    (
        "import unittest\nclass T(unittest.TestCase):\n    def test(self): pass\nunittest.main(argv=[''], exit=False);",
        0,
    ),
    ("import doctest\ndoctest.testmod().failed", 0),
    ("import pytest\nwith pytest.raises(KeyError):\n    {}[1]", 4),
    ("def test_never_called():\n    assert False", 4),
    ("sys.exit(0)", 0),
    ("exit(1)\nquit(1)\n2", 2),
    ("breakpoint()\n2", 2),
    ("raise KeyboardInterrupt", 0),
    ("input()", 0),
    ("def broken(:", 0),
    ("%no_such_magic", 0),
    ("import os\nassert os.environ['NBGRADER_EXECUTION'] == 'autograde'", 4),
    ("import inspect\ndef f(): return 1\nassert 'return 1' in inspect.getsource(f)", 4),
    ("import pickle\nassert type(pickle.loads(pickle.dumps(Score()))) is Score", 4),
    (
        "from unittest.mock import patch\nwith patch('__main__.f', return_value=2):\n    n = f()\nn",
        2,
    ),
    ("%%writefile made.py\nVALUE = 1", 4),
    ("import made\nmade.VALUE", 1),
    ("%run made.py\nVALUE", 1),
    ("os.mkdir('inner')\n%cd inner\n%cd ..\n1 + len(os.listdir('inner'))", 1),
    ("import asyncio\nawait asyncio.sleep(0, 3)", 3),
    ("later = asyncio.create_task(asyncio.sleep(0, 2))", 4),
    ("await later", 2),
    ("asyncio.run(asyncio.sleep(0))", 0),
    ("import decimal\ndecimal.setcontext(decimal.Context(prec=3))", 4),
    ("decimal.getcontext().prec", 3),
    ("import builtins\nbuiltins.input = lambda: 1\ninput()", 1),
    ("input()", 0),
    ("import getpass\nwith pytest.raises(NotImplementedError):\n    getpass.getpass()", 4),
    ("assert sys.stdout.writable() and sys.stdout.name == 'stdout'", 4),
    ("sys.stdout.write([])", 0),
    ("from IPython.display import HTML", 4),
    ("%%capture shown\ndisplay(HTML('<p>'))", 4),
    ("len(shown.outputs[0].data['text/html'])", 3),
    ("assert isinstance(get_ipython(), sys.modules['ipykernel.zmqshell'].ZMQInteractiveShell)", 4),
    ("from multiprocessing.pool import ThreadPool\nThreadPool(2).map(abs, [-3])[0]", 3),
    ("%autosave 0\n1", 1),
    ("%load_ext autoreload\n%autoreload 2\n%config InlineBackend.figure_format = 'retina'", 4),
    ("%%writefile made.py\nVALUE = 2.0", 4),
    ("made.VALUE", 2),
    ("%%writefile inner/deep.py\nVALUE = 3", 4),
    ("sys.path.append('inner')\nimport deep\ndeep.VALUE", 3),
    ("import autograder\nautograder.VALUE", 1),
    ("import colorsys\nassert not hasattr(colorsys, 'VALUE')", 4),
    ("import importlib.util\nassert importlib.util.find_spec('not_installed') is None", 4),
    ("importlib.invalidate_caches()\nimport tabulate", 4),
    ("import nbformat\nassert len(nbformat.read('quiz.ipynb', 4).cells) > 50", 4),
    ("!ls\n%cat made.py\n%store n\n1", 1),
    (
        "import sqlite3\nwith sqlite3.connect('own.db') as db:\n    db.execute('create table t as select 3')\n"
        "db.execute('select * from t').fetchone()[0]",
        3,
    ),
    (
        "import shutil, pathlib\npathlib.Path('inner/new').touch()\nshutil.copytree('inner', 'twin')\n"
        "os.rename('twin/new', 'moved')\nos.path.getsize('moved') + 1",
        1,
    ),
    ("np.memmap('mapped', mode='w+', shape=9).flush()", 4),
    (
        "import getpass, mimetypes\ngetpass.getuser(), os.environ['PATH'], mimetypes.guess_type('a.png')",
        4,
    ),
    ("import pandas as pd\npd.get_option('display.max_columns') / 10", 2),
    (
        "shell = get_ipython()\nassert 'IPKernelApp' in shell.config and 'ZMQ' in type(shell).__name__",
        4,
    ),
    ("from IPython.display import clear_output\nlogging.warning('gone')\nclear_output()", 4),
    ("logging.warning('stays')\nclear_output(wait=True)", 0),
    ("shell.ast_node_interactivity = 'all'", 4),
    ("1\n2\nshell.ast_node_interactivity = 'last_expr'\nassert False", 1),
    ("import matplotlib.pyplot as plt\nplt.plot([1]);\nlen(plt.gca().lines)", 1),
    ("len(plt.gca().lines)", 0),
    ("plt.plot([1])\nplt.show()\nlen(plt.get_fignums())", 0),
    ("import matplotlib\nmatplotlib.use('Agg')\nplt.plot([1]);", 4),
    ("len(plt.gca().lines)", 1),
    (
        "import importlib.metadata, yaml\nassert importlib.metadata.version('PyYAML') == yaml.__version__",
        4,
    ),
]


def test_every_ending_of_a_test_cell_in_one_of_our_classes(tmp_path, monkeypatch):
    need_confinement()
    monkeypatch.setenv("MPLBACKEND", "agg")  # as after grading one of our homeworks
    class_ = create_class(tmp_path / "class", homeworks=["hw2"], course=SMALL)
    course = StockCourse(class_.folder.root)
    cells = [check(f"t{number}", 4, source) for number, (source, _) in enumerate(ENDINGS)]
    helpers = {"autograder.py": "VALUE = 1", "colorsys.py": "VALUE = 1"}
    course.write("quiz", {"quiz.ipynb": cells, **helpers}, generate=False)
    source = class_.folder.source("quiz").read_bytes()
    release = class_.release("quiz")
    assert "1e-3" in release.read_text() and "run_tests" not in release.read_text()
    course.hand_in("quiz", "ada", {"quiz": {}})
    stock = course.copy(tmp_path / "stock")
    class_.grade("quiz")
    stock.nbgrader("autograde", "quiz")
    for marks in (stock.marks("quiz"), course.marks("quiz")):
        earned = automatic(marks["ada"])
        assert [(text, earned[f"quiz.t{n}"]) for n, (text, _) in enumerate(ENDINGS)] == ENDINGS
    assert class_.folder.source("quiz").read_bytes() == source


@pytest.mark.slow
def test_several_notebooks_under_nbgraders_commands_in_one_of_our_classes(tmp_path):
    need_confinement()
    class_ = create_class(tmp_path / "class", homeworks=["hw2"], course=SMALL)
    course = StockCourse(class_.folder.root)
    cells = [
        answer("x", "x = 1"),
        check("t", 2, "assert x", "assert x == 1, 'SECRET'"),
        written("w", 1, "MODEL"),
    ]
    course.write("lab", {"a.ipynb": cells, "b.ipynb": cells})
    course.hand_in("lab", "ada", {"a": {"x": "x = 1", "w": "Words."}, "b": {"x": "x = 2"}})
    course.nbgrader("autograde", "lab")
    class_.set_score("lab", "ada", "a.w", 1)
    course.nbgrader("generate_feedback", "lab")
    pages = [path.read_text() for path in course.root.glob("feedback/ada/lab/*.html")]
    assert len(pages) == 2 and not any("SECRET" in page or "MODEL" in page for page in pages)
    stock = course.marks("lab")
    class_.grade("lab")
    assert course.marks("lab") == stock and class_.status("lab").graded["ada"].total == 3
    assert not class_.status("lab").unmarked


@pytest.mark.slow
def test_own_folders_delimiters_header_timeout_and_late_plug_in(tmp_path):
    course = StockCourse(
        tmp_path / "course", "masters/{name}", "out/{name}", "{student}/in/{name}", "db/marks.db"
    )
    (course.root / "db").mkdir(parents=True)
    put(course.root / "header.ipynb", [locked("head", "import math")])
    put(
        course.root / "late.py",
        "from nbgrader.plugins import BasePlugin\n"
        "class Hourly(BasePlugin):\n"
        "    def late_submission_penalty(self, student_id, score, total_seconds_late):\n"
        "        return total_seconds_late / 3600\n",
    )
    course.configure(
        "c.CourseDirectory.directory_structure = '{student_id}/{nbgrader_step}/{assignment_id}'",
        "c.CourseDirectory.source_directory = 'masters'",
        "c.CourseDirectory.release_directory = 'out'",
        "c.CourseDirectory.submitted_directory = 'in'",
        "c.CourseDirectory.autograded_directory = 'done'",
        "c.CourseDirectory.db_url = 'sqlite:///db/marks.db'",
        "c.CourseDirectory.ignore.append('*.private')",
        "c.CourseDirectory.student_id_exclude = 'tutor'",
        "c.IncludeHeaderFooter.header = 'header.ipynb'",
        "c.ClearSolutions.begin_solution_delimeter = 'START'",
        "c.ClearSolutions.end_solution_delimeter = 'STOP'",
        "c.ClearSolutions.code_stub = {'python': 'pass  # yours'}",
        "c.ClearHiddenTests.begin_test_delimeter = 'HIDE'",
        "c.ClearHiddenTests.end_test_delimeter = 'SHOW'",
        "c.ExecutePreprocessor.timeout = 2",
        "c.IgnorePattern.enabled = True",
        "c.IgnorePattern.pattern = 'harmless'",
        "c.Autograde.exclude_overwriting = {'2027.lab': ['helper.py']}",
        "c.AssignLatePenalties.plugin_class = 'late.Hourly'",
    )
    first = [
        answer("root", "def root(x):\n    ### START\n    return math.sqrt(x)\n    ### STOP"),
        check("t", 3, "assert root(4) == 2", "assert root(SECRET := 81) == 9", ("HIDE", "SHOW")),
        answer("save", "open('saved.txt', 'w').write('kept');"),
        check("ignored", 1, "import os\nassert not os.path.exists('key.private')"),
        locked("folder", "os.mkdir('empty')"),
    ]
    second = [
        check("carried", 1, "assert open('saved.txt').read() == 'kept' and 'root' not in dir()"),
        check("folder", 1, "import os\nassert os.path.isdir('empty')"),
        check("brought", 1, "assert open('results.txt').read() == 'mine'"),
        check("helper", 2, "import helper, given\nassert helper.double(given.N) == 6"),
        task("talk", 1, "Give a talk."),
    ]
    right = "def double(x): return 2 * x"
    files = {"helper.py": right, "given.py": "N = 3", "key.private": ""}
    course.write("2027.lab", {"1.first.ipynb": first, "2.second.ipynb": second} | files)
    with course.gradebook() as gradebook:
        gradebook.update_or_create_assignment("2027.lab", duedate="2027-02-05 12:00:00 UTC")
    root, save = "def root(x): return x ** 0.5", "open('saved.txt', 'w').write('kept')"
    students = {
        "right": ({"root": root, "save": save}, {"given.py": "N = 0"}, "2027-02-05 11:00:00 UTC"),
        "tutor": ({}, {}, None),
        "brings": ({}, {"results.txt": "mine", "key.private": ""}, None),
        "late": ({"root": root, "save": save}, {}, "2027-02-05 15:30:00 UTC"),
        "seconds": ({"root": root}, {"helper.py": "double = abs"}, "2027-02-05 12:00:36 UTC"),
        "loops-after": ({"root": f"{root}\nwhile True: pass"}, {}, None),
        "loops-inside": ({"root": "def root(x):\n    while True: pass", "save": save}, {}, None),
        "slow": ({"root": f"import time\n{root}\ntime.sleep(60)\ndel root"}, {}, None),
        "warns": (
            {
                "root": "import warnings\ndef root(x):\n    warnings.warn('harmless')\n    return x ** 0.5"
            },
            {},
            None,
        ),
        "no-helper": (
            {"root": "import scipy.special as s\nroot = lambda x: s.cbrt(x) ** 1.5 // 1"},
            {},
            None,
        ),
    }
    for student, (answers, files, time) in students.items():
        course.hand_in("2027.lab", student, {"1.first": answers, "2.second": {}}, files, time)
    (course.folder("2027.lab", "no-helper") / "helper.py").unlink()
    ours, stock = course.both_ways("2027.lab")
    assert ours == stock and "tutor" not in ours
    assert ours["brings"]["2.second.brought"][0] == ours["brings"]["1.first.ignored"][0] == 1
    assert [stock[student]["late"] for student in ("right", "late")] == [0, 7]
    assert [
        stock[student]["1.first.t"][0] for student in ("loops-after", "loops-inside", "warns")
    ] == [3, 0, 3]
    pages = list(tmp_path.glob("course-adopted/*/feedback/2027.lab/*.html"))
    assert pages and not any("SECRET" in page.read_text() for page in pages)


@pytest.mark.slow
def test_autotests(empty):
    put(
        empty.root / "autotests.yml",
        """
        python3:
            setup: "from hashlib import md5"
            hash: 'md5(({{snippet}} + "{{salt}}").encode()).hexdigest()'
            dispatch: "type({{snippet}})"
            normalize: "str({{snippet}})"
            check: 'assert {{snippet}} == \"\"\"{{value}}\"\"\", \"\"\"{{message}}\"\"\"'
            success: "print('All right')"
            templates:
                default:
                    - test: "{{snippet}}"
                      fail: "{{snippet}} is wrong"
        """,
    )
    cells = [
        answer("f", "def f(n):\n    return n * 3"),
        check("open", 1, "### AUTOTEST f(1); f(2)"),
        check("hashed", 2, "### HASHED AUTOTEST f(3)"),
        check("hidden", 4, "", "### AUTOTEST f(-1)"),
    ]
    empty.write("auto", {"auto.ipynb": cells, "about.ipynb": [locked("f", "pass")]})
    for student, body in {"right": "3 * n", "close": "abs(3 * n)", "few": "min(3 * n, 6)"}.items():
        empty.hand_in("auto", student, {"about": {}, "auto": {"f": f"def f(n): return {body}"}})
    ours, stock = empty.both_ways("auto")
    assert ours == stock
    assert {s: sum(automatic(marks).values()) for s, marks in stock.items()} == {
        "right": 7,
        "close": 3,
        "few": 5,
    }


@pytest.mark.slow
def test_pandas_and_scikit_learn(empty):
    rows = "".join(f"{n},{n % 7},{3 * n + n % 5}\n" for n in range(60))
    fit = "from sklearn.linear_model import LinearRegression\nmodel = LinearRegression().fit(X, y)"
    cells = [
        locked(
            "load",
            "import pandas as pd\ntable = pd.read_csv('table.csv')\nX, y = table[['a', 'b']], table.y",
        ),
        text("Fit a model."),
        answer("fit", fit),
        code("table.describe()"),
        check(
            "kind",
            1,
            "from sklearn.base import RegressorMixin\nassert isinstance(model, RegressorMixin)",
        ),
        check(
            "good",
            4,
            "",
            "from sklearn.model_selection import cross_val_score\nround(4 * max(float(cross_val_score(model, X, y, cv=3, n_jobs=2).mean()), 0), 3)",
        ),
        check("names", 1, "model.predict(X);"),
    ]
    empty.write("ml", {"models.ipynb": cells, "table.csv": "a,b,y\n" + rows})
    students = {
        "right": fit,
        "arrays": fit.replace("(X, y)", "(X.values, y)"),
        "forest": "from sklearn.ensemble import RandomForestRegressor as R\nmodel = R(5, random_state=0, n_jobs=-1).fit(X, y)",
        "clusters": "from sklearn.cluster import KMeans\nmodel = KMeans(2, random_state=0).fit(X)",
        "neighbours": "!pip --version\nfrom sklearn.neighbors import KNeighborsRegressor as K\nmodel = K().fit(X, y)\ntable.plot();",
        "own": "import scipy.stats, jinja2\ntable.style.to_html()\n" + fit,
    }
    for student, typed in students.items():
        empty.hand_in("ml", student, {"models": {"fit": typed}})
    ours, stock = empty.both_ways("ml")
    assert ours == stock
    assert 3.9 < stock["right"]["models.good"][0] < 4 and stock["arrays"]["models.names"][0] == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("test", "named"),
    [
        ("out = !seq 1\nassert '2' not in out", "shell command"),
        ("import os\nassert os.system('ls -l answer.txt') == 0", "shell command"),
        ("%%bash\ntrue", "another process|PermissionError"),
        ("5", "more than its 1 points"),
    ],
)
def test_a_source_that_a_worker_cannot_grade_is_refused(empty, test, named):
    empty.write("lab", {"lab.ipynb": [check("t", 1, test)]})
    empty.hand_in("lab", "ada", {"lab": {}})
    with pytest.raises(CourseError, match=named):
        empty.adopt().grade("lab")
    assert empty.marks("lab") == {}


@pytest.mark.slow
def test_trusted_notebooks_run_their_shell_commands(empty):
    test = "word = 'one'\n!conda install --help && echo {word} > said\nout = !cat said\nassert out == [word]"
    empty.write("lab", {"lab.ipynb": [check("t", 1, test)]})
    empty.hand_in("lab", "ada", {"lab": {}})
    empty.regcourse("adopt")
    empty.regcourse("grade", "lab", "--trusted")
    assert empty.marks("lab")["ada"]["lab.t"][0] == 1


def test_a_cell_that_is_interrupted_as_it_waits_does_not_go_on_later(empty):
    empty.configure("c.Execute.timeout = 2")
    cells = [
        answer("wait", "import asyncio\nended = []"),
        check("after", 1, "await asyncio.sleep(1)\nassert not ended"),
    ]
    empty.write("quiz", {"quiz.ipynb": cells})
    waiting = "import asyncio\nended = []\nawait asyncio.sleep(2.8)\nended.append(1)"
    empty.hand_in("quiz", "ada", {"quiz": {"wait": waiting}})
    class_ = empty.adopt()
    class_.grade("quiz")
    assert class_.marks("quiz", "ada").earned == 1
