"""Every homework is whole, fair by its own trials, and runs without this project."""

import functools
import subprocess
import sys

import nbformat
import pytest
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from autograder.homework.homework import course_homework
from autograder.homework.master import Role
from autograder.homework.simulation import filled_in, solutions
from autograder.judge.suite import Suite
from autograder.judge.worker_tests import WorkerTests
from regcourse.definition import REGRESSION
from regcourse.paths import COURSE
from tests.grading.classes import BIN

HOMEWORKS = REGRESSION.homework_names()


@pytest.mark.parametrize(
    "name", [HOMEWORKS[0], *(pytest.param(name, marks=pytest.mark.slow) for name in HOMEWORKS[1:])]
)
def test_verify_finds_no_fault(name):
    done = subprocess.run([BIN / "regcourse", "verify", name], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", HOMEWORKS)
def test_a_homework_has_100_points_and_enough_questions(name):
    master = course_homework(REGRESSION, name).master
    roles = [{cell.role for cell in asked.cells} for asked in master.questions.values()]
    assert sum(cell.points for cell in master.cells) == 100
    assert sum(Role.TEST in found for found in roles) >= 8
    assert any(Role.WRITTEN in found for found in roles)
    assert any(master.seed_name in cell.reads for cell in master.having(Role.TEST))
    nbformat.validate(nbformat.from_dict(course_homework(REGRESSION, name).release))


@pytest.mark.parametrize("name", HOMEWORKS)
def test_no_hidden_test_of_the_course_reaches_a_worker(name, monkeypatch):
    monkeypatch.chdir(REGRESSION.exercises / name)
    master = course_homework(REGRESSION, name).master
    assert not any(cell.runs_in_worker for cell in master.cells)
    assert not WorkerTests(Suite(master)).to_cross_check


def test_the_course_has_ten_homeworks_in_order_and_150_known_mistakes():
    assert [f"hw{n}" for n in range(1, 11)] == HOMEWORKS
    assert (
        sum(len(course_homework(REGRESSION, name).mistakes.explanations) for name in HOMEWORKS)
        >= 150
    )


def clean_python(folder, *packages):
    """A clean environment with only numpy, matplotlib, a kernel and these packages."""
    python = folder / "bin" / "python"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    install = [BIN / "uv", "pip", "install", "--quiet", "--python", python]
    pins = ["--constraint", COURSE / "requirements.txt"]
    subprocess.run([*install, *pins, "numpy", "matplotlib", "ipykernel", *packages], check=True)
    assert subprocess.run(
        [python, "-c", "import regmetrics"], cwd=folder, capture_output=True
    ).returncode
    return python


@pytest.fixture(scope="module")
def students_python(tmp_path_factory):
    """For each homework, an environment with what the students' guide says to install."""
    made = functools.cache(lambda *more: clean_python(tmp_path_factory.mktemp("student"), *more))
    return lambda name: made("pandas", "scipy", "scikit-learn") if name == "hw10" else made()


def printed_by(notebook, python, folder, *, allow_errors=False):
    kernel = AsyncKernelManager()
    kernel._kernel_spec = KernelSpec(
        argv=[str(python), "-m", "ipykernel", "-f", "{connection_file}"]
    )
    node = nbformat.from_dict(notebook)
    NotebookClient(node, km=kernel, allow_errors=allow_errors).execute(cwd=folder, cleanup_kc=True)
    return "".join(out.get("text", "") for cell in node.cells for out in cell.get("outputs", []))


@pytest.mark.parametrize("name", HOMEWORKS)
def test_a_solved_notebook_runs_without_this_project(name, students_python, tmp_path):
    master = course_homework(REGRESSION, name).master
    solved = filled_in(master, solutions(master), "s123")
    printed = printed_by(solved, students_python(name), tmp_path)
    assert printed.count("✓") >= len(master.having(Role.CHECK)) - 1 and "fit to hand in" in printed
    assert "✗" not in printed and "… " not in printed


def test_quick_checks_speak_of_blanks_and_of_borrowed_work(tmp_path):
    borrowed = filled_in(
        course_homework(REGRESSION, "hw1").master, {"mae": "from regmetrics import mae"}
    )
    printed = printed_by(borrowed, sys.executable, tmp_path, allow_errors=True)
    assert "✗ regmetrics is not allowed" in printed
    assert "… mse: not answered yet" in printed
    assert "✗ student_id" in printed


def test_under_stock_nbgrader_absent_packages_are_refused_and_scipy_still_imports(tmp_path):
    master = course_homework(REGRESSION, "hw1").master
    imports = "import scipy.stats; print('SciPy'); import regmetrics; print('imported regmetrics')"
    notebook = filled_in(master, {"mae": imports})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NBGRADER_EXECUTION", "autograde")
        printed = printed_by(notebook, sys.executable, tmp_path, allow_errors=True)
    assert "SciPy" in printed and "imported regmetrics" not in printed
