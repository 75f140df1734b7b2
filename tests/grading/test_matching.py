"""However a notebook is mangled, the plan runs each test once, after its answer."""

import copy
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.errors import NotGradable
from autograder.homework.master import Role
from autograder.submissions.matching import is_untouched, match_cells
from autograder.submissions.plan import plan_steps
from autograder.submissions.reading import HandedCell, notebook_from
from tests.grading.classes import Notebook, code, load_homework, text

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
MASTER = load_homework("hw1").master
CLEAN = Notebook()["cells"]
ANSWERS = {cell.id: Notebook().cell(cell.id)["source"] for cell in MASTER.having(Role.ANSWER)}
places = st.integers(0, len(CLEAN) - 1)
edits = st.tuples(
    st.sampled_from(["copy", "move", "strip", "delete", "add", "retype"]), places, places
)
junk = st.recursive(
    st.none() | st.integers() | st.sampled_from(["code", "markdown", "mae", "def mae(): pass", ""]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(
                [
                    "cell_type",
                    "source",
                    "metadata",
                    "nbgrader",
                    "grade_id",
                    "id",
                    "outputs",
                    "data",
                    "attachments",
                ]
            ),
            inner,
            max_size=4,
        )
    ),
    max_leaves=12,
)


def mangled(changes):
    cells = copy.deepcopy(CLEAN)
    for action, at, to in changes:
        at %= len(cells)
        is_answer = cells[at]["source"] in ANSWERS.values()
        if action == "copy":
            cells.insert(to, dict(cells[at]))
        elif action == "move":
            cells.insert(to, cells.pop(at))
        elif action == "strip":
            cells[at] = {"cell_type": cells[at]["cell_type"], "source": cells[at]["source"]}
        elif action == "add":
            cells.insert(at, code("scratch = 1") if to % 2 else text("A note."))
        elif action == "delete" and not is_answer:
            del cells[at]
        elif action == "retype" and not is_answer:
            cells[at] = cells[at] | {"cell_type": "raw"}
    return {"cells": cells}


def plan(document):
    return plan_steps(match_cells(notebook_from(document), MASTER), MASTER)[0]


@seeded
@given(st.lists(edits, max_size=25))
def test_each_test_runs_once_after_its_answer_and_the_data(changes):
    steps = plan(mangled(changes))
    for cell in MASTER.cells:
        if cell.role is Role.ANSWER:
            answer = ANSWERS[cell.id]
        elif cell.role is Role.TEST:
            (place,) = [i for i, step in enumerate(steps) if step.cell is cell and step.is_masters]
            assert any(s.handed and s.is_code and s.handed.source == answer for s in steps[:place])
            assert any(s.is_masters and s.cell.id == "setup" for s in steps[:place])


@seeded
@given(st.lists(edits, max_size=25))
def test_the_students_code_keeps_its_order(changes):
    document = mangled(changes)
    own = {*ANSWERS.values(), "scratch = 1"}
    handed = [
        c["source"] for c in document["cells"] if c["source"] in own and c["cell_type"] == "code"
    ]
    ran = [s.handed.source for s in plan(document) if s.handed and s.is_code]
    assert [source for source in ran if source in own] == handed


@seeded
@given(st.lists(junk, max_size=5) | junk)
def test_any_json_is_planned_or_refused(cells):
    try:
        steps = plan({"cells": cells})
    except NotGradable:
        assert not isinstance(cells, list)
    else:
        assert [s.cell for s in steps if s.role is Role.TEST] == MASTER.having(Role.TEST)


def test_other_links_to_the_book_are_no_edit_of_a_question():
    asked = "## Question 1\n\n*Read first: {}.* <!-- read: sec-mae -->\n\nWhat is it?"
    texts = frozenset([asked.format("[MAE](https://example.edu/mae)")])
    cell = replace(MASTER.having(Role.TEXT)[1], texts=texts)
    assert is_untouched(HandedCell("markdown", asked.format("MAE")), cell)
    assert not is_untouched(HandedCell("markdown", asked.format("MAE") + " It is 3."), cell)
