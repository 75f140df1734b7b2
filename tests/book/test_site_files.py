"""What the published folder holds, and what it must not."""

import os
import re
import subprocess
import sys
import sysconfig
from functools import cache
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup

from autograder.sandbox.launch import ONE_THREAD
from regcourse.definition import REGRESSION

MYST_LEFTOVER = re.compile(r"\{[a-z:-]+\}`|^(```+|:::+)\{|^:::", re.MULTILINE)
VERBATIM = {"pre", "code", "script", "math"}
RUN_NOTEBOOKS = """
import importlib.util, json, multiprocessing, sys
libraries, runs, *notebooks = sys.argv[1:]
sys.path.append(libraries)
for package in ["regmetrics", "regcourse"]:
    assert not getattr(importlib.util.find_spec(package), "origin", None)
sys.modules["vl_convert"] = sys.modules["rfc3987_syntax"] = None  # readers need neither
import altair, matplotlib.pyplot, pandas
from IPython.core.interactiveshell import InteractiveShell
matplotlib.use("agg")

def run(notebook):
    shell = InteractiveShell.instance()
    for cell in json.load(open(notebook))["cells"] * int(runs):
        if cell["cell_type"] == "code":
            shell.run_cell("".join(cell["source"])).raise_error()

for notebook in notebooks:
    process = multiprocessing.get_context("fork").Process(target=run, args=[notebook])
    process.start()
    process.join()
    assert process.exitcode == 0, notebook
"""


@cache
def read(path):
    return BeautifulSoup(path.read_text(), "html.parser")


@cache
def anchors(path):
    return set(re.findall(r'\bid="([^"]+)"', path.read_text()))


def test_links_lead_somewhere(site, page_name):
    page = site / "chapters" / f"{page_name}.html"
    dead = []
    for link in read(page).select("a[href]"):
        address = urlsplit(link["href"])
        if address.scheme or ("homework/" in address.path and not (site / "homework").exists()):
            continue
        target = (page.parent / unquote(address.path)).resolve() if address.path else page
        exists = target.is_file() and target.is_relative_to(site.resolve())
        if not exists or (address.fragment and unquote(address.fragment) not in anchors(target)):
            dead.append(link["href"])
    assert dead == []


def names_above(words):
    return {parent.name for parent in words.parents}


def test_no_markup_is_left_unread(site, page_name):
    article = read(site / "chapters" / f"{page_name}.html").article
    text = "".join(words for words in article.strings if VERBATIM.isdisjoint(names_above(words)))
    assert re.findall(r".{0,30}(?:\{eval\}|`|:::|\$\$|\\[a-z]{3,}).{0,30}", text) == []


def test_notebooks_are_plain_markdown(site):
    notebooks = list(site.glob("chapters/*.ipynb"))
    assert notebooks
    for path in notebooks:
        notebook = nbformat.read(path, 4)
        nbformat.validate(notebook)
        assert not [cell.source for cell in notebook.cells if MYST_LEFTOVER.search(cell.source)]
        assert read(path.with_suffix(".html")).select(f'a[download][href="{path.name}"]')


@pytest.mark.parametrize("runs", ["1", pytest.param("2", marks=pytest.mark.slow)])
def test_every_notebook_runs_where_the_project_is_not_installed(site, tmp_path, runs):
    notebooks = sorted(site.glob("chapters/*.ipynb"))
    assert notebooks
    # -S leaves .pth files unread, and with them the editable install of this project.
    libraries = sysconfig.get_path("purelib")
    command = [sys.executable, "-I", "-S", "-c", RUN_NOTEBOOKS, libraries, runs, *notebooks]
    environment = os.environ | ONE_THREAD | {"IPYTHONDIR": str(tmp_path), "TMPDIR": str(tmp_path)}
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-2000:] + run.stderr


def test_sources_are_not_published(site):
    assert [*site.glob("_sources/**/*.*"), *site.rglob("*.md"), *site.rglob("*.yml")] == []


@pytest.mark.parametrize("name", REGRESSION.homework_names())
def test_site_carries_the_student_notebook_and_links_to_it(whole_site, name):
    published = whole_site / "homework" / name / f"{name}.ipynb"
    handed_out = whole_site.parent / published.relative_to(whole_site)
    assert published.read_text() == handed_out.read_text()
    assert "BEGIN SOLUTION" not in published.read_text()
    assert "BEGIN HIDDEN TESTS" not in published.read_text()
    assert (whole_site.parent / "solutions" / name / f"{name}.ipynb").is_file()
    link = f'href="../homework/{name}/{name}.ipynb"'
    assert any(link in page.read_text() for page in whole_site.glob("chapters/*.html"))


# From MathML Core. `is_half_read` makes the browser tests pass over Firefox's word on these.
CHILDREN = dict.fromkeys(["mfrac", "mroot", "msub", "msup", "munder", "mover"], 2)
CHILDREN |= {"msubsup": 3, "munderover": 3}


def malformed_maths(html):
    return [
        str(element)
        for element in html.find_all(list(CHILDREN))
        if len(element.find_all(recursive=False)) != CHILDREN[element.name]
    ]


def test_scripts_and_fractions_have_the_right_number_of_children(site, page_name):
    assert malformed_maths(read(site / "chapters" / f"{page_name}.html")) == []


def test_that_check_sees_a_fraction_without_a_denominator(whole_site):
    page = BeautifulSoup((whole_site / "chapters" / "formulas.html").read_text(), "html.parser")
    page.find("mfrac").find_all(recursive=False)[1].decompose()
    assert len(malformed_maths(page)) == 1
