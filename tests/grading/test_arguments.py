"""A test sees what the student's code did to its arguments, as it would in the notebook."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from autograder.sandbox.arguments import overwrite
from autograder.sandbox.worker import Worker
from tests.grading.other_process import values_from

NOTEBOOK = """
import copy
import numpy as np
from sklearn.base import clone

X, Y = np.arange(6.0).reshape(-1, 1), np.arange(6.0)

class Wrapper:
    def __init__(self, model): self.model = model
    def fit(self): self.model.fit(X, Y)
def double(matrix): matrix.data *= 2
def fit_and_fail(model):
    model.fit(X, Y)
    raise ValueError
"""


def owner_of_notebook(channel):
    worker = Worker(channel, 1024)
    exec(NOTEBOOK, worker.namespace)
    worker.handlers["value"] = lambda source: eval(source, worker.namespace)
    return worker


@pytest.fixture(scope="module")
def notebook():
    with values_from(owner_of_notebook, ["sklearn", "scipy"]) as value_of:
        yield value_of


@pytest.fixture
def student(notebook):
    with notebook.testing():
        yield notebook


@pytest.mark.parametrize(
    "given",
    [[1], {"a": 1}, {1}, np.ones(2), pd.DataFrame({"a": [1]}), pd.Series([1]), Ridge(), KFold(),
     sparse.csr_array(np.eye(2))],
    ids=lambda given: type(given).__name__,
)  # fmt: skip
def test_an_argument_that_is_returned_is_told_from_a_copy(student, given):
    assert student("lambda _, given: given")(0, given=given) is given
    assert student("copy.deepcopy")(given) is not given


def test_a_model_is_fitted_only_if_the_student_fits_it(student):
    model = Ridge(0)
    student("lambda model: clone(model).fit(X, Y)")(model)
    assert type(model) is Ridge and not hasattr(model, "coef_")
    assert student("lambda model: model.fit(X, Y)")(model) is model
    assert isinstance(model, Ridge) and vars(model)["coef_"] == pytest.approx([1])
    assert student("lambda model: model.predict([[7]])")(model) == pytest.approx([7])


def test_a_change_shows_inside_a_collection_and_after_an_error(student):
    models = {"plain": Ridge(), "scaled": make_pipeline(StandardScaler(), Ridge())}
    student("lambda models: models['scaled'].fit(X, Y) and None")(models)
    assert hasattr(models["scaled"][-1], "coef_") and not hasattr(models["plain"], "coef_")
    with pytest.raises(ValueError):
        student("fit_and_fail")(models["plain"])
    assert hasattr(models["plain"], "coef_")


def test_an_object_that_is_kept_is_the_same_one_later(student):
    changed, shown = Ridge(), Ridge()
    student("Wrapper")(changed).fit()
    assert hasattr(changed, "coef_") and student("Wrapper")(shown).model is shown


def test_a_cache_is_no_change_to_a_sparse_matrix(student):
    matrix = sparse.csr_array(([1.0, 1.0], [0, 1], [0, 1, 2]))
    assert student("lambda matrix: matrix.max()")(matrix) == 1
    assert (matrix @ np.ones(2)).tolist() == [1, 1]
    student("double")(matrix)
    assert matrix.toarray().tolist() == [[2, 0], [0, 2]]


def test_no_change_outlasts_its_test_cell_or_is_made_outside_one(notebook):
    model, normal, fit = Ridge(), stats.norm(), notebook("lambda model: model.fit(X, Y)")
    with notebook.testing():
        fit(model)
        notebook("lambda normal: normal.rvs()")(normal)
    assert type(model) is Ridge and vars(model) == vars(Ridge())
    assert type(normal) is type(stats.norm()) and normal.cdf(0) == 0.5
    assert hasattr(fit(model), "coef_") and not hasattr(model, "coef_")


@pytest.mark.parametrize("make", [np.random.default_rng, np.random.RandomState])
def test_a_random_generator_moves_on(student, make):
    ours, theirs, draw = make(1), make(1), student("lambda rng: rng.normal()")
    assert [draw(theirs), draw(theirs), theirs.normal()] == [ours.normal() for _ in range(3)]


def test_a_random_generator_takes_no_position_outside_its_buffer():
    generator = np.random.RandomState(1)
    state = generator.get_state(legacy=False)
    state["state"]["pos"] = 625
    with pytest.raises(ValueError, match="not the state"):
        overwrite(generator, state)
