"""The zip's own run_autograder, in Gradescope's layout, with only the packages that it pins."""

import json
import os
import shutil
import subprocess
import sysconfig
import venv
import zipfile
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from autograder.homework.simulation import simulate_student
from tests.grading.classes import (
    REGCOURSE,
    Notebook,
    grade,
    hand_in,
    load_homework,
    marks_of,
    need_confinement,
    run,
)
from tests.grading.kernels import without_landlock

PRYING = """
def mae(*given):
    raise NotImplementedError
import os
for path in ("source/homework.json", "results/results.json"):
    try:
        open("{root}/" + path).close()
    except OSError:
        continue
    break
else:
    student_id = f"kept out as {{os.getuid()}}"
"""


@pytest.fixture(scope="module")
def course(new_class):
    need_confinement()
    folder = new_class()
    run(folder, *REGCOURSE, "gradescope", "hw1")
    return folder


@pytest.fixture
def root(course):
    # Not in pytest's own folder, which is closed to other users whatever the script does.
    with TemporaryDirectory() as name:
        root = Path(name)
        root.chmod(0o755)
        with zipfile.ZipFile(course.root / "exports" / "hw1-gradescope.zip") as archive:
            archive.extractall(root / "source")
            mode = archive.getinfo("run_autograder").external_attr >> 16
        Path(shutil.copy(root / "source" / "run_autograder", root)).chmod(mode)
        venv.create(root / "venv", symlinks=True)
        packages = Path(sysconfig.get_path("purelib", "venv", {"base": root / "venv"}))
        for pin in (root / "source" / "requirements.txt").read_text().split():
            installed = distribution(pin.partition("==")[0])
            for top in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
                (packages / top).symlink_to(installed.locate_file(top))
        (root / "submission").mkdir()
        yield root


def results(root, work, prefix=()):
    (root / "submission" / "my work.ipynb").write_text(json.dumps(work))
    subprocess.run([*prefix, root / "run_autograder"], cwd=root, check=True)
    return json.loads((root / "results" / "results.json").read_text())


def test_the_marks_are_those_of_grade(course, root):
    homework = load_homework("hw1")
    work = simulate_student(homework.master, homework.mistakes, "student009")
    hand_in(course, "student009", work)
    grade(course)
    ours, theirs = marks_of(course, "student009").result, results(root, work)
    assert 0 < theirs["score"] == ours.autograded_points < 90
    scores = [test["score"] for test in theirs["tests"] if test["max_score"]]
    assert scores == [sum(check.earned for check in q.cells) for q in ours.questions[:-1]]
    findings = [finding for question in ours.questions for finding in question.findings]
    assert findings and all(f.title in str(theirs["tests"]) for f in findings)
    assert {test["visibility"] for test in theirs["tests"] if test["max_score"]} == {
        "after_published"
    }


@pytest.mark.parametrize("has_landlock", [True, False])
def test_students_code_cannot_reach_the_tests(root, has_landlock):
    prefix = [] if has_landlock else without_landlock()
    found = results(root, Notebook().write("mae", PRYING.format(root=root)), prefix)
    assert found["extra_data"]["identifier"] == f"kept out as {os.geteuid() or 65534}"
    assert found["score"] == 84


def test_deleting_a_question_earns_nothing_for_it(root):
    work = Notebook()
    work["cells"] = [cell for cell in work["cells"] if "plot_shares" not in str(cell["source"])]
    found = results(root, work)
    assert found["score"] == 82 and "not in your notebook" in str(found["tests"])


def test_what_cannot_be_graded_says_so(root):
    assert "NOT GRADED: my work.ipynb is not a notebook" in results(root, [])["output"]
    shutil.rmtree(root / "venv")
    found = results(root, Notebook())
    assert "NOT GRADED: the grader failed" in found["output"] and found["visibility"] == "visible"
