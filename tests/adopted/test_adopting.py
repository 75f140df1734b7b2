"""One course that nbgrader has already graded: adopting it, and a term's commands afterwards."""

import csv
import json
import shutil
import zipfile

import pytest

from autograder.api import adopt_class
from autograder.errors import CourseError
from tests.adopted.conftest import BASICS, MODEL, NAME, RIGHT, RIGHT_DATA, SECRET
from tests.adopted.courses import answer, automatic, check, code, put, task
from tests.course.small import SMALL


@pytest.fixture(scope="module")
def graded(taught, tmp_path_factory):
    """The course, adopted and graded with more students, who have their own ideas."""
    course = taught.copy(tmp_path_factory.mktemp("adopted") / "Stats [spring]")
    both = {"basics": RIGHT, "data work": RIGHT_DATA}
    private = ["gradebook.db", f"source/{NAME}/basics.ipynb", f"submitted/ada/{NAME}/basics.ipynb"]
    prying = f"""
        def squares(n):
            for path in {[str(course.root / path) for path in private]} + ['data work.ipynb']:
                try:
                    open(path, "rb").close()
                    return None
                except OSError:
                    pass
            return [i * i for i in range(1, n + 1)]
    """
    course.hand_in(NAME, "prying", {"basics": RIGHT | {"squares": prying}})
    telling = {
        "total": "raise ValueError(In)",
        "bag": "def Bag(*a): raise type(In[-1], (KeyError,), {})(In)",
    }
    course.hand_in(NAME, "telling", {"basics": RIGHT | telling})
    course.hand_in(NAME, "crashing", {"basics": RIGHT | {"bag": "import os; os._exit(1)"}})
    looping = f"{RIGHT['squares']}\nn = 1\nwhile n > 0:\n    m = n"
    course.hand_in(NAME, "looping", {"basics": RIGHT | {"squares": looping}})
    pool = (
        "from multiprocessing import Pool\ndef squares(n):\n    return Pool(1).map(abs, [1, 4][:n])"
    )
    course.hand_in(NAME, "parallel", {"basics": RIGHT | {"squares": pool}})
    hindered = {
        "shell": {"squares": "n = !seq 1\nsquares = int(n[0])"},
        "unpacking": {"squares": f"{RIGHT['squares']}\n!seq 1 > a", "bag": "open('a')"},
        "earlier": {
            "squares": f"{RIGHT['squares']}\nimport socket\nsocket.socket()\nB = 1",
            "bag": "B",
        },
        "indirect": {
            "squares": f"{RIGHT['squares']}\nimport socket\nsocket.socket()\nB = 1",
            "total": f"{RIGHT['total']}\nB\nC = 1",
            "bag": "C",
        },
        "misspelling": {
            "squares": f"{RIGHT['squares']}\nimport socket\nsocket.socket()",
            "bag": "bag = list",
        },
        "elsewhere": {"squares": f"open({str(course.root / 'notes')!r}, 'w')"},
        "piping": {"bag": "!echo 1 | tee a\nBag = list"},
        "installing": {"bag": "%pip install not-installed\nfrom not_installed import Bag"},
        "chaining": {"bag": "!pip install numpy && seq 1 > a\nopen('a')"},
        "looking": {"bag": "!pip install numpy\n!ls | head\nopen('/Users/me/bag.csv')"},
        "unhindered": {
            "squares": f"{RIGHT['squares']}\n!seq 1 > a\nn = !seq 1",
            "bag": "Bag = list",
        },
    }
    for student, answers in hindered.items():
        course.hand_in(NAME, student, {"basics": RIGHT | answers})
    for student in ("renamed", "stripped", "deleted", "skipping"):
        course.hand_in(NAME, student, both if student != "skipping" else {"basics": {}})
    folder = course.folder(NAME, "renamed")
    (folder / "basics.ipynb").rename(folder / "mine (1).ipynb")
    course.edit(
        NAME, "stripped", "basics", lambda cells: [cell.update(metadata={}) for cell in cells]
    )
    course.edit(NAME, "deleted", "basics", lambda cells: [cells.pop(at) for at in (7, 3, 1)])
    skip = {"tags": ["skip-execution"]}
    course.edit(
        NAME, "skipping", "basics", lambda cells: [cell["metadata"].update(skip) for cell in cells]
    )
    helper = {"helper-1.py": RIGHT["bag"], "Untitled.ipynb": ""}
    course.hand_in(NAME, "again", {"basics": RIGHT | {"bag": "from helper import Bag"}}, helper)
    course.hand_in(NAME, "truncated", {"basics": RIGHT}, {"data work-1.ipynb": ""})
    put(course.folder(NAME, "damaged") / "basics.ipynb", "{")
    class_ = course.adopt()
    class_.grade(NAME)
    return course, class_


def test_adopting_changes_no_source_mark_or_configuration(course):
    files, marks = course.files(), course.marks(NAME)
    assert NAME in course.regcourse("adopt").stdout
    after = course.files()
    assert {name for name in files if files[name] != after[name]} == {"gradebook.db"}
    assert {name.partition("/")[0] for name in after.keys() - files.keys()} <= {
        "class.toml",
        "backups",
        ".lock",
    }
    assert course.marks(NAME) == marks
    ada = course.adopt().marks(NAME, "ada")  # a second time does no harm
    assert (ada.total, ada.points, ada.comments) == (13, 15, {"basics.style": "Tidy."})


def test_grading_again_leaves_what_nbgrader_and_its_markers_stored(taught, graded):
    stock, ours = taught.marks(NAME), graded[0].marks(NAME)
    assert {student: ours[student] for student in stock} == stock
    assert automatic(stock["bob"]) == {
        **{"basics.small": 0, "basics.share": 1, "basics.value": 0, "basics.uses-helper": 0},
        **{"basics.objects": 0, "basics.why": 0, "basics.style": None},
        **{"data work.small": 0, "data work.plot": 0},
    }
    assert (stock["ada"]["late"], stock["bob"]["late"]) == (0, 1)
    kept = {
        name: data
        for name, data in taught.files().items()
        if name.startswith(("source", "release", "submitted", "nbgrader_"))
    }
    assert kept.items() <= graded[0].files().items()


@pytest.mark.parametrize(
    ("student", "points"),
    [
        ("prying", 7),
        ("crashing", 5),
        ("looping", 7),
        ("unhindered", 5),
        ("looking", 5),
        ("misspelling", 5),
        ("again", 7),
        ("renamed", 9),
        ("stripped", 9),
        ("deleted", 9),
        ("skipping", 0),
    ],
)
def test_awkward_work_gets_the_points_of_its_answers(graded, student, points):
    assert graded[1].marks(NAME, student).earned == points


def test_a_mark_that_cannot_be_known_is_held_back(graded):
    held = graded[1].status(NAME).not_graded
    assert held.keys() == {
        *("damaged", "parallel", "shell", "unpacking", "earlier", "elsewhere"),
        *("piping", "installing", "chaining", "indirect", "truncated"),
    }
    assert "may be the missing data work.ipynb" in held["truncated"]
    assert "installs a package" in held["installing"]
    assert "'seq 1'" in held["shell"] and "network" in held["earlier"]
    assert "basics.ipynb is damaged" in held["damaged"] and "another process" in held["parallel"]


def test_an_excluded_student_with_work_is_not_taken_for_missing(course):
    course.hand_in(NAME, "absent", {"basics": RIGHT})
    course.configure("c.CourseDirectory.student_id_exclude = 'absent,bob'")
    class_ = course.adopt()
    assert class_.grade(NAME).graded == ["ada"]
    status = class_.status(NAME)
    assert status.missing == [] and status.not_graded.keys() == {"absent", "bob"}
    assert all("student_id_exclude" in reason for reason in status.not_graded.values())


def test_feedback_explains_without_hidden_tests_or_model_answers(graded):
    course, class_ = graded
    pages = {path.parts[-3]: path.read_text() for path in course.root.glob("feedback/*/*/*.html")}
    assert not [s for s, page in pages.items() if SECRET in page or MODEL in page]
    assert "Tidy." in pages["ada"] and "Part A" in pages["ada"]
    assert "total does not use squares" in pages["bob"] and "late" in pages["bob"]
    assert "KeyError" in pages["telling"]
    assert "data work: " in class_.report(NAME).read_text()


def test_markers_see_a_plot_that_the_student_did_not_save(graded):
    notebook = json.loads(graded[1].folder.autograded("ada", NAME).read_text())
    assert "image/png" in notebook["cells"][-1]["outputs"][-1]["data"]


def test_collect_mark_and_export(course, tmp_path):
    class_ = course.adopt()
    course.hand_in(NAME, "cy", {"basics": RIGHT, "data work": RIGHT_DATA})
    course.hand_in(NAME, "dee", {"data work": RIGHT_DATA})
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as download:
        for student in ("cy", "dee"):
            for path in course.folder(NAME, student).glob("*.ipynb"):
                download.write(path, f"{student}/{path.name}")
            shutil.rmtree(course.folder(NAME, student))
    assert class_.collect(NAME, tmp_path / "download.zip").new == ["cy", "dee"]
    assert (course.folder(NAME, "dee") / "data work.ipynb").exists()
    # New work, which nbgrader has not seen, under marks that were given in formgrader.
    course.edit(NAME, "ada", "basics", lambda cells: cells[-2].update(source="Something else."))
    class_.grade(NAME)
    for cell, score in (("basics.why", 2), ("basics.style", 2.5), ("data work.plot", 1)):
        class_.set_score(NAME, "cy", cell, score)
    class_.set_score(NAME, "bob", "basics.style", 3)
    class_.set_comment(NAME, "cy", "data work.plot", "Label the axes.")
    exported = class_.export(NAME)
    assert class_.marks(NAME, "ada").cells["basics.why"].work_changed
    assert not class_.marks(NAME, "ada").cells["data work.small"].work_changed
    assert {"ada", "dee"} <= dict(exported.held).keys()
    rows = list(csv.reader(exported.marks_file.read_text("utf-8-sig").splitlines()))
    assert "14.5" in next(row for row in rows if row[0] == "cy")
    assert class_.marks(NAME, "bob").total == 0  # late
    assert course.marks(NAME)["cy"]["data work.plot says"] == "Label the axes."
    assert not class_.grade(NAME).graded


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("c.Autograde.pre_convert_hook = print", "pre_convert_hook"),
        ("c.Autograde.sanitize_preprocessors.append('mine.Step')", "mine.Step"),
        ("c.ExecutePreprocessor.extra_arguments = ['--pylab']", "extra_arguments"),
        ("c.OverwriteCells.enabled = False", "OverwriteCells.enabled"),
    ],
)
def test_a_setting_that_could_change_marks_is_refused_by_name(course, line, named):
    course.configure(line)
    marks = course.marks(NAME)
    class_, adoption = adopt_class(course.root, course=SMALL)
    assert named in adoption.refused[NAME]
    with pytest.raises(CourseError, match=named):
        class_.grade(NAME)
    assert course.marks(NAME) == marks


def test_a_missing_late_plug_in_is_refused_before_any_mark(course):
    course.configure("c.AssignLatePenalties.plugin_class = 'absent.Plugin'")
    course.hand_in(NAME, "new", {"basics": RIGHT})
    marks = course.marks(NAME)
    with pytest.raises(CourseError, match=r"absent\.Plugin"):
        course.adopt().grade(NAME)
    assert course.marks(NAME) == marks


def test_a_source_edited_before_adoption_is_graded_as_last_generated(course):
    edited = [*BASICS[:3], check("small", 1, "assert squares(2) == [1, 4]"), *BASICS[4:]]
    course.write(NAME, {"basics.ipynb": edited}, generate=False)
    marks = course.marks(NAME)
    class_, adoption = adopt_class(course.root, course=SMALL)
    assert adoption.differing == [NAME]
    assert not class_.grade(NAME).rereleased and course.marks(NAME) == marks


def test_another_language_is_refused_by_name(course):
    notebook = {"cells": [], "metadata": {"kernelspec": {"name": "ir", "language": "R"}}}
    put(course.root / "source" / "lab" / "lab.ipynb", json.dumps(notebook))
    adoption = adopt_class(course.root, course=SMALL)[1]
    assert adoption.ready == [NAME] and "written in R" in adoption.refused["lab"]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("c.CourseDirectory.db_url = 'mysql://server/marks'", "mysql"),
        ("c.x = )", "SyntaxError"),
        ("c.CourseDirectory.source_directory = 'other'", "other/ASSIGNMENT"),
    ],
)
def test_a_folder_that_cannot_be_adopted_is_left_alone(course, line, named):
    course.configure(line)
    files = course.files()
    with pytest.raises(CourseError, match=named):
        adopt_class(course.root, course=SMALL)
    assert course.files() == files


def test_a_missing_package_is_refused_before_any_mark(course):
    path = course.root / "release" / NAME / "basics.ipynb"
    notebook = json.loads(path.read_text())
    notebook["cells"][3:3] = [code("import not_installed"), code("del squares")]
    path.unlink()
    path.write_text(json.dumps(notebook))
    marks = course.marks(NAME)
    with pytest.raises(CourseError, match="not_installed"):
        course.adopt().grade(NAME)
    assert course.marks(NAME) == marks


@pytest.mark.slow
def test_a_mended_test_is_released_and_graded_and_a_new_one_refused(course):
    class_ = course.adopt()
    class_.grade(NAME)
    mended = [*BASICS[:3], check("small", 1, "assert squares(2) == [1, 4]"), *BASICS[4:]]
    course.write(NAME, {"basics.ipynb": mended}, generate=False)
    assert class_.status(NAME).waiting == ["ada", "bob"]
    assert class_.grade(NAME).rereleased
    assert class_.marks(NAME, "bob").cells["basics.small"].score == 1
    assert class_.marks(NAME, "ada").total == 13
    course.write(NAME, {"basics.ipynb": [*mended, check("new", 1, "pass")]}, generate=False)
    with pytest.raises(CourseError, match="Cannot add or remove cells"):
        class_.grade(NAME)
    assert class_.folder.release(NAME).exists()


@pytest.mark.slow
def test_nbgraders_own_commands_still_work(course):
    course.adopt().grade(NAME)
    marks = course.marks(NAME)
    course.nbgrader("generate_feedback", NAME, "--force")
    assert "Tidy." in (course.root / "feedback" / "ada" / NAME / "basics.html").read_text()
    course.nbgrader("autograde", NAME, "--force", "--student", "bob")
    course.nbgrader("export")
    assert course.marks(NAME) == marks


def test_the_line_that_states_a_time_can_be_pasted_though_the_name_has_spaces(course, tmp_path):
    course.adopt()
    shutil.copytree(course.folder(NAME, "ada"), tmp_path / "download" / "bob")
    (tmp_path / "download" / "bob" / "timestamp.txt").unlink()
    said = course.regcourse("collect", NAME, tmp_path / "download").stdout
    assert f'add "{NAME}"."bob" = "TIME"' in said


def test_feedback_does_not_take_a_call_of_input_for_an_unwritten_answer(empty):
    cells = [answer("f", "def f(): return 1"), check("t", 1, "assert f() == 1")]
    empty.write("lab", {"lab.ipynb": cells})
    empty.hand_in("lab", "ada", {"lab": {"f": "def f(): return int(input())"}})
    empty.adopt().grade("lab")
    page = (empty.root / "feedback/ada/lab/lab.html").read_text()
    assert "calls input()" in page and "still raises" not in page


def test_feedback_names_input_at_the_top_level_and_holds_no_note_for_markers(empty):
    first = [check("early", 1, "pass", "assert True"), answer("x", "x = 1")]
    empty.write("lab", {"lab.ipynb": [*first, check("t", 1, "assert x"), task("do", 1, "Do it.")]})
    empty.hand_in("lab", "ada", {"lab": {"x": "x = input()"}})
    empty.adopt().grade("lab")
    page = (empty.root / "feedback/ada/lab/lab.html").read_text()
    assert "calls input()" in page and "NotImplemented" not in page and "Look for" not in page


@pytest.mark.parametrize("given", ["absent", f"absent/{NAME}", f"{NAME}/absent"])
def test_one_students_folder_is_collected_as_theirs(course, tmp_path, given):
    shutil.copytree(course.root / "release" / NAME, tmp_path / given)
    class_ = course.adopt()
    assert class_.collect(NAME, tmp_path / given).new == ["absent"]
    assert (course.folder(NAME, "absent") / "data/rides.csv").exists()


def test_a_notebooks_own_name_is_no_student_and_a_stranger_is_announced(course, tmp_path):
    shutil.copytree(course.root / "release" / NAME, tmp_path / "late" / "zed")
    got = course.adopt().collect(NAME, tmp_path / "late" / "zed")
    assert not got.new and "put it in a folder" in dict(got.unplaced)["basics.ipynb"]
    said = course.regcourse("collect", NAME, tmp_path / "late").stdout
    assert "Taken for new students" in said and f"regcourse grade '{NAME}'" in said


@pytest.mark.slow
def test_a_missing_import_stops_grading_only_while_it_fails_a_test(empty):
    tests = [check("t", 1, "assert x"), check("half", 1, "0.5")]
    empty.write("lab", {"lab.ipynb": [code("import not_installed\nx = 1"), *tests]})
    empty.hand_in("lab", "ada", {"lab": {}})
    class_ = empty.adopt()
    with pytest.raises(CourseError, match=r"needs a package .* Install it"):
        class_.grade("lab")
    empty.write("lab", {"lab.ipynb": [code("x = 1\nimport not_installed"), *tests]}, generate=False)
    assert class_.grade("lab").graded == ["ada"]
