"""A homework's own packages and data files, and answers that must be the student's own work."""

import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest

from autograder.api import create_class, open_class
from autograder.errors import CourseError
from autograder.homework.rules import own_work_faults, read_rules
from autograder.judge.suite import Suite
from autograder.sandbox import libraries
from autograder.sandbox.packages import imported_modules
from tests.course.small import SMALL
from tests.grading.classes import Notebook, code, hand_in, need_confinement, run

LIBRARY_MAE = "from sklearn.metrics import mean_absolute_error\n"
SEARCH = """
def mae(y, p):
    from sklearn import ensemble, model_selection, neighbors, cluster, svm
    from scipy import optimize, stats
    x = np.arange(20.0).reshape(-1, 1)
    for model in (ensemble.RandomForestRegressor(3, n_jobs=-1), neighbors.KNeighborsRegressor(2),
                  ensemble.HistGradientBoostingRegressor(max_iter=2), svm.SVR(), cluster.KMeans(2)):
        model_selection.cross_val_score(model, x, x.ravel(), cv=2, n_jobs=2, error_score="raise")
    optimize.linprog([1], bounds=(0, 1))
    return stats.tmean(np.abs(np.subtract(y, p)))
"""


def with_mae(source):
    return Notebook("hw3").write("mae", source)


SCORES = {
    "a-spoils-the-file": (Notebook("hw3").after("fitted-values", code("open('rides.csv', 'w').close()")), 7),
    "b-clean": (Notebook("hw3"), 7),
    "pandas-as-a-tool": (with_mae("import pandas as pd\ndef mae(y, p): return (pd.Series(y) - p).abs().mean()"), 7),
    "many-models": (with_mae(SEARCH), 7),
    "hidden-import": (with_mae("s = __import__('sci' + 'py.spatial').spatial\nmae = lambda y, p: s.distance.cityblock(y, p) / len(y)"), 7),
    "looks-for-a-package": (with_mae("from importlib.util import find_spec\n{}\nfound = mae\ndel mae\nmae = found if find_spec('scipy') and not find_spec('flask') else None"), 7),
    "checks-against-the-library": (with_mae(LIBRARY_MAE + "{}\nright = mean_absolute_error([1], [2]) == mae([1], [2])\nmae = mae if right else None"), 7),
    "calls": (with_mae(LIBRARY_MAE + "def mae(y, p): return mean_absolute_error(y, p)"), 6),
    "alias": (with_mae(LIBRARY_MAE + "mae = mean_absolute_error"), 6),
    "partial": (with_mae(LIBRARY_MAE + "import functools\nmae = functools.partial(mean_absolute_error)"), 6),
    "imports-first": (with_mae("def h(*a): return mean_absolute_error(*a)\nmae = lambda *a: h(*a)").before("setup", code(LIBRARY_MAE)), 6),
    "ufunc": (with_mae("def mae(y, p):\n    import scipy\n    return scipy.special.huber(1, np.subtract(y, p)).mean() + 0.5"), 6),
    "other-package": (with_mae("import statsmodels.tools.eval_measures as e\nmae = e.meanabs"), 6),
    "changes-its-table": (Notebook("hw3").write("by-zone", "{}\nplain = by_zone\ndef by_zone(t):\n    t['new'] = 1\n    return plain(t)"), 5),
}  # fmt: skip


@pytest.fixture(scope="module")
def class_(tmp_path_factory):
    need_confinement()
    made = create_class(tmp_path_factory.mktemp("a") / "class", homeworks=["hw3"], course=SMALL)
    for student, (work, _) in SCORES.items():
        hand_in(made.folder, student, work, "hw3")
    made.grade("hw3", jobs=1)
    return made


@pytest.mark.parametrize("student", SCORES)
def test_tools_keep_their_marks_and_handing_over_the_question_does_not(class_, student):
    marks = class_.marks("hw3", student)
    assert marks.total == SCORES[student][1], marks.result


def test_a_judge_leaves_the_libraries_of_its_own_process_unguarded(class_):
    before = list(sys.meta_path)
    sys.meta_path[:] = others = [finder for finder in before if not hasattr(finder, "answers")]
    try:
        Suite(class_.master("hw3"))
        assert sys.meta_path == others
    finally:
        sys.meta_path[:] = before


def test_the_files_are_released_and_travel_with_the_versions(class_):
    assert (class_.folder.root / "release/hw3/rides.csv").read_text().startswith("day,")
    with zipfile.ZipFile(class_.gradescope("hw3")) as archive:
        assert archive.read("data/rides.csv").startswith(b"day,")
        assert b"\nscikit-learn==" in archive.read("requirements.txt")


def test_a_new_version_or_file_makes_marks_due(class_, monkeypatch):
    assert class_.status("hw3").waiting == []
    with monkeypatch.context() as patch:
        patch.setattr(libraries, "distribution_of", lambda _: libraries.distribution("numpy"))
        assert len(class_.status("hw3").waiting) == len(SCORES)
    data = class_.folder.root / "source/hw3/rides.csv"
    before = data.read_text()
    data.write_text(before + "2024-03-05,north,1,4\n")
    assert len(class_.status("hw3").waiting) == len(SCORES)
    data.write_text(before)


@pytest.mark.slow
def test_stock_nbgrader_gives_the_same_marks(tmp_path):
    made = create_class(tmp_path / "class", homeworks=["hw3"], course=SMALL)
    students = ["pandas-as-a-tool", "calls", "alias", "imports-first"]
    for student in students:
        hand_in(made.folder, student, SCORES[student][0], "hw3")
    run(made.folder, "nbgrader", "autograde", "hw3")
    assert [made.marks("hw3", s).total for s in students] == [SCORES[s][1] for s in students]


def test_the_quick_check_names_the_call():
    cells = SCORES["calls"][0]
    script = "\n".join(
        cells.cell(name)["source"] for name in ("setup", "rules", "mae", "mae-check")
    )
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "may not call sklearn.metrics.mean_absolute_error" in said
    assert "rides.csv is missing" in said


def test_only_public_modules_of_allowed_packages_are_loaded_ahead():
    source = "import os, a.b as c, a.__main__\nfrom a import (x,\n y as z)\nimport a.tests.t, ab"
    assert imported_modules(source, ["a"]) == ["a.b", "a", "a.x", "a.y"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("data_files('../hw1/hw1.md')", "must lie in"),
        ("data_files('absent.csv')", "absent.csv, which"),
        ("allow_packages(names)", "plain strings"),
    ],
)
def test_a_rule_that_cannot_hold_is_refused(line, cause):
    with pytest.raises(CourseError, match=cause):
        read_rules([line]).read_files(SMALL.exercises / "hw3")


def test_an_answer_may_not_take_a_name_that_the_set_up_cell_needs(tmp_path):
    exercises = shutil.copytree(SMALL.exercises, tmp_path / "exercises")
    master = exercises / "hw3" / "hw3.md"
    master.write_text(master.read_text().replace("def mae(", "types = []\ndef mae(", 1))
    with pytest.raises(CourseError, match="Cell mae of hw3 defines `types`"):
        create_class(tmp_path / "c", homeworks=["hw3"], course=replace(SMALL, exercises=exercises))


def test_a_release_states_the_limits_of_its_class(new_class):
    class_ = open_class(new_class().root, course=SMALL)
    class_.folder.settings.write_text("seconds = 2.5\nmemory_mb = 300")
    assert "for 2.5 seconds, in 300 MB" in class_.release("hw1").read_text()


def test_a_misspelt_own_work_is_a_fault():
    faults = own_work_faults(["own_work('mae mea', 'numpy.mean', 'numpy.maen')"], {"mae"})
    assert [fault.split()[2] for fault in faults] == ["mea,", "numpy.maen,"]
