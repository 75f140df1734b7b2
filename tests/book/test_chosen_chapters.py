"""Real builds and classes, in a copy of the course whose _toc.yml is edited after a full build."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from regcourse.paths import COURSE
from tests.contents.editing import NUMBERED, REORDERED, TOC, UNIT

pytestmark = pytest.mark.slow


@pytest.fixture
def course(tmp_path):
    copy = tmp_path / "course"
    for name in ["regcourse", "chapters", "exercises", "lectures"]:
        if (COURSE / name).exists():
            shutil.copytree(COURSE / name, copy / name)
    shutil.copy(COURSE / "_config.yml", copy)
    return copy


def run(course, toc, *arguments, inside=None, status=0):
    (course / "_toc.yml").write_text(toc)
    command = [sys.executable, "-m", "regcourse", *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(course), "REGCOURSE_TOC": ""}
    done = subprocess.run(
        command, cwd=inside or course, env=environment, capture_output=True, text=True
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def words(out, page):
    html = BeautifulSoup((out / "html" / "chapters" / f"{page}.html").read_text(), "html.parser")
    return " ".join(html.find("article").get_text().split())


def test_the_four_week_unit_leaves_nothing_of_the_other_chapters(course, whole_site):
    out = shutil.copytree(whole_site.parent, course / "_build")
    printed = run(course, UNIT, "build")
    assert "Exercise 4.7 (The dashboard): pinball loss" in printed

    omitted = [name for name in NUMBERED if name not in UNIT]
    gone = re.compile("|".join([*omitted, r"hw([4-9]|10)\b"]))
    made = [str(path.relative_to(out)) for path in out.rglob("*")]
    assert [path for path in made if gone.search(path) and ".executed" not in path] == []
    for path in [*out.glob("html/chapters/*"), out / "html" / "searchindex.js"]:
        assert not gone.search(path.read_text()), path.name
    assert sorted(path.name for path in out.glob("html/homework/*")) == ["hw1", "hw2", "hw3"]
    assert "4. Choosing and reporting" in words(out, "index")
    assert "Chapter 4: Choosing and reporting" in words(out, "questions")
    assert "Huber" not in words(out, "questions") + words(out, "progress")
    assert "Gneiting" in words(out, "bibliography") and "Diebold" not in words(out, "bibliography")


def test_a_reordering_renumbers_the_book_and_the_homework(course, whole_site):
    out = shutil.copytree(whole_site.parent, course / "_build")
    assert "07-quantile-loss, which comes later" in run(course, REORDERED, "build")
    assert words(out, "05-r-squared").startswith("3. R² and skill scores")
    assert "Definition 11.1 (Pinball loss)" in words(out, "07-quantile-loss")
    assert "For unequal costs, see Chapter 11." in words(out, "01-definitions")
    assert re.findall(r"Chapter (\d+): ", words(out, "questions")) == list(map(str, range(1, 12)))
    notebook = (out / "html" / "homework" / "hw5" / "hw5.ipynb").read_text()
    assert set(re.findall(r"Chapter (\d+)", notebook)) <= {"1", "2", "3", "7"}
    assert "goes with Chapter 3." in "".join(json.loads(notebook)["cells"][0]["source"])


def test_a_new_class_follows_the_choice_and_an_old_one_keeps_its_marks(course, tmp_path):
    new, old = tmp_path / "new", tmp_path / "old"
    run(course, UNIT, "init", new)
    assert sorted(path.name for path in new.glob("release/*")) == ["hw1", "hw2", "hw3"]
    assert "chapters/04-huber, which _toc.yml" in run(course, UNIT, "verify", "hw4", status=1)

    def marks(toc):
        run(course, toc, "grade", "hw4", "--trusted", inside=old)
        script = "from autograder.api import open_class as o; "
        script += "print({s: m.total for s, m in sorted(o().status('hw4').graded.items())})"
        return subprocess.check_output([sys.executable, "-c", script], cwd=old)

    run(course, TOC, "demo", old, "--homework", "hw4", "--students", "4")
    before, release = marks(TOC), (old / "release" / "hw4" / "hw4.ipynb").read_bytes()
    assert marks(UNIT) == before and before.count(b":") == 4
    assert (old / "release" / "hw4" / "hw4.ipynb").read_bytes() == release
    feedback = "".join(path.read_text() for path in old.glob("feedback/*/hw4/*.html"))
    assert "in the full book" in feedback and "04-huber" not in feedback
