"""Ordinary nbgrader courses, made and graded by the real nbgrader."""

import json
import shutil
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook

from autograder.api import adopt_class
from tests.course.small import SMALL
from tests.grading.classes import ENVIRONMENT, REGCOURSE, need_confinement

PYTHON = {"display_name": "Python 3", "language": "python", "name": "python3"}


def _cell(kind, source, grade_id=None, points=None, **flags):
    make = nbformat.v4.new_code_cell if kind == "code" else nbformat.v4.new_markdown_cell
    cell = make(textwrap.dedent(source).strip("\n"))
    if grade_id:
        off = dict.fromkeys(("grade", "solution", "locked", "task"), False)
        cell.metadata.nbgrader = off | flags | {"grade_id": grade_id, "schema_version": 3}
        if points is not None:
            cell.metadata.nbgrader["points"] = points
    return cell


def text(source):
    return _cell("markdown", source)


def code(source):
    return _cell("code", source)


def locked(name, source):
    return _cell("code", source, name, locked=True)


def answer(name, source):
    return _cell("code", source, name, solution=True)


def check(name, points, source, hidden=None, marks=("BEGIN HIDDEN TESTS", "END HIDDEN TESTS")):
    parts = [source, f"### {marks[0]}", hidden, f"### {marks[1]}"] if hidden else [source]
    source = "\n".join(textwrap.dedent(part).strip("\n") for part in parts)
    return _cell("code", source, name, points, grade=True, locked=True)


def written(name, points, source, kind="markdown"):
    return _cell(kind, source, name, points, grade=True, solution=True)


def task(name, points, source):
    return _cell("markdown", source, name, points, task=True, locked=True)


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, list):
        content = nbformat.writes(
            nbformat.v4.new_notebook(cells=content, metadata={"kernelspec": PYTHON})
        )
    path.write_text(content)


@dataclass
class StockCourse:
    root: Path
    source: str = "source/{name}"
    release: str = "release/{name}"
    submitted: str = "submitted/{student}/{name}"
    database: str = "gradebook.db"

    def configure(self, *lines):
        put(self.root / "nbgrader_config.py", "\n".join(["c = get_config()", *lines, ""]))

    def nbgrader(self, *arguments):
        return self._run(sys.executable, "-m", "nbgrader", *arguments)

    def regcourse(self, *arguments, check=True, prefix=()):
        need_confinement()
        return self._run(*prefix, *REGCOURSE, *arguments, check=check)

    def _run(self, *command, check=True):
        done = subprocess.run(
            command, cwd=self.root, env=ENVIRONMENT, capture_output=True, text=True
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def write(self, name, files, generate=True):
        for file, content in files.items():
            put(self.root / self.source.format(name=name) / file, content)
        if generate:
            self.nbgrader("generate_assignment", name)

    def folder(self, name, student):
        return self.root / self.submitted.format(name=name, student=student)

    def hand_in(self, name, student, answers, files=(), time=None):
        """`answers` holds, for each notebook, the text of some of its cells by id."""
        folder = self.folder(name, student)
        shutil.copytree(self.root / self.release.format(name=name), folder, dirs_exist_ok=True)
        for path in folder.rglob("*"):
            path.chmod(0o755)
        for path in folder.glob("*.ipynb"):
            if path.stem not in answers:
                path.unlink()
                continue
            notebook = json.loads(path.read_text())
            for cell in notebook["cells"]:
                typed = answers[path.stem].get(cell["metadata"].get("nbgrader", {}).get("grade_id"))
                cell["source"] = (
                    cell["source"] if typed is None else textwrap.dedent(typed).strip("\n")
                )
            path.write_text(json.dumps(notebook))
        for file, content in dict(files).items():
            put(folder / file, content)
        if time:
            put(folder / "timestamp.txt", time)

    def edit(self, name, student, notebook, change):
        path = self.folder(name, student) / f"{notebook}.ipynb"
        content = json.loads(path.read_text())
        change(content["cells"])
        path.write_text(json.dumps(content))

    def gradebook(self):
        return Gradebook(f"sqlite:///{self.root / self.database}")

    def marks(self, name):
        """All that nbgrader's own API says of each student's marks."""
        with self.gradebook() as gradebook:
            return {
                work.student_id: {
                    "late": work.late_submission_penalty,
                    "times": (work.timestamp, work.duedate),
                    **{
                        f"{notebook.name}.{grade.name}": (
                            grade.auto_score,
                            grade.manual_score,
                            grade.extra_credit,
                        )
                        for notebook in work.notebooks
                        for grade in notebook.grades
                    },
                    **{
                        f"{notebook.name}.{comment.name} says": comment.manual_comment
                        for notebook in work.notebooks
                        for comment in notebook.comments
                    },
                }
                for work in gradebook.find_assignment(name).submissions
            }

    def copy(self, root):
        shutil.copytree(self.root, root)
        return StockCourse(root, self.source, self.release, self.submitted, self.database)

    def adopt(self):
        need_confinement()
        return adopt_class(self.root, course=SMALL)[0]

    def files(self):
        paths = (path for path in self.root.rglob("*") if path.is_file())
        return {str(path.relative_to(self.root)): path.read_bytes() for path in paths}

    def both_ways(self, name):
        """The marks that we give in a copy of the course, and those that nbgrader gives."""
        ours = self.copy(self.root.with_name(f"{self.root.name}-adopted"))
        ours.regcourse("adopt")
        ours.regcourse("grade", name)
        self.nbgrader("autograde", name)
        return ours.marks(name), self.marks(name)


def automatic(marks):
    return {cell: mark[0] for cell, mark in marks.items() if "." in cell and " says" not in cell}
