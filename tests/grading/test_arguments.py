"""A test sees what the student's code did to its arguments, as it would in the notebook."""

import random
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from autograder.sandbox import sparse_matrices
from autograder.sandbox.arguments import as_view, overwrite
from autograder.sandbox.worker import Worker
from tests.grading.other_process import values_from

NOTEBOOK = """
import copy, random
import numpy as np
from sklearn.base import clone
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline

X, Y = np.arange(6.0).reshape(-1, 1), np.arange(6.0)

class Wrapper:
    def __init__(self, model): self.model = model
    def fit(self): self.model.fit(X, Y)
def double(matrix): matrix *= 2
class Keeper:
    def __init__(self, kept): self.kept = kept
    def add(self): self.kept["b"] = 1
    def draw(self): return self.kept.random()
def fit_and_fail(model):
    model.fit(X, Y)
    raise ValueError
"""


def owner_of_notebook(channel):
    worker = Worker(channel, 1024)
    exec(NOTEBOOK, worker.namespace)
    worker.snapshot(0, [])
    worker.handlers["value"] = lambda source: eval(source, worker.namespace)
    return worker


@pytest.fixture(scope="module")
def notebook():
    with values_from(owner_of_notebook, ["sklearn", "scipy"]) as value_of:
        yield value_of


@pytest.fixture
def student(notebook):
    notebook.judge.send("tell", "restore", 0)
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


@pytest.mark.parametrize("part", ["x[1:, ::-2]", "x.T", "x.ravel()", "x[:0]", "x[[0]]", "x.copy()"])
@pytest.mark.parametrize("order", "CF")
def test_a_view_is_told_from_a_copy(student, part, order):
    x = np.arange(12.0).reshape(3, 4).copy(order)
    theirs, ours = student(f"lambda x: {part}")(x), eval(part)
    assert np.array_equal(theirs, ours) and np.shares_memory(theirs, x) == np.shares_memory(ours, x)


def test_no_view_reaches_outside_its_array():
    for length, place in [(5, (8, [8])), (5, (0, [-8])), (5, (0, [2**62])), (0, (0, [8]))]:
        with pytest.raises(ValueError, match="not a place"):
            as_view(np.ones(length), np.ones(5), place)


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


def test_a_step_of_a_pipeline_is_the_tests_own(student):
    scaler, ridge = StandardScaler(), Ridge()
    student("lambda p: p.set_params(ridge__alpha=7) and None")(make_pipeline(scaler, ridge))
    assert ridge.alpha == 7 and type(scaler) is StandardScaler


@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "lil"])
def test_a_sparse_matrix_changes_only_with_its_entries(student, layout):
    matrix = sparse.csr_array([[1.0, 2], [0, 3]])[:, [1, 0]].asformat(layout)
    before = matrix.copy()
    assert student("lambda matrix: matrix.tocsr().max()")(matrix) == 3
    assert (matrix != before).nnz == 0
    student("double")(matrix)
    assert matrix.toarray().tolist() == [[4, 2], [6, 0]]


def test_a_sparse_matrix_holds_no_entry_outside_it():
    with pytest.raises(ValueError, match="exceeds"):
        sparse_matrices.build(["csr_array", (1, 1), np.array([5]), np.array([0]), np.ones(1)])


def test_data_that_an_object_keeps_is_shared_in_both_directions(student):
    table, values = pd.DataFrame({"a": [1]}), np.ones(2)
    student("Keeper")(table).add()
    kept, copied = student("Keeper")(values), student("lambda v: Keeper(np.array(v))")(values)
    values[0] = 5
    assert list(table) == ["a", "b"] and (kept.kept[0], copied.kept[0]) == (5, 1)


@pytest.mark.parametrize("make", [np.random.default_rng, random.Random])
def test_two_objects_draw_from_one_generator(student, make):
    ours, theirs = make(1), make(1)
    both = [student("Keeper")(theirs), student("Keeper")(theirs)] * 60
    assert [each.draw() for each in both] == [ours.random() for _ in both]


def test_an_argument_that_only_a_result_held_is_no_longer_looked_at(student):
    given, paired = np.ones(2), student("lambda x: (x, 0)")
    for _ in range(1500):
        paired(given)
    kept = student("Keeper")(given)
    given[0] = 5
    assert kept.kept[0] == 5


def test_a_generator_spawns_new_children(student):
    generator, draw = np.random.default_rng(0), student("lambda rng: rng.spawn(1)[0].normal()")
    assert draw(generator) != draw(generator)


def test_a_test_that_seeds_shares_the_global_generators(notebook):
    draw = notebook("lambda: (np.random.rand(), random.random())")
    with notebook.testing():
        notebook.judge.share_global_generators()
        np.random.seed(5)
        random.seed(5)
        drawn = [draw(), (np.random.rand(), random.random())]
    ours, pythons = np.random.RandomState(5), random.Random(5)
    assert drawn == [(ours.rand(), pythons.random()) for _ in drawn]
    assert np.random.rand() == np.random.RandomState(0).rand()


@pytest.mark.parametrize(
    "use",
    ["clone(model).fit(X, Y)", "copy.deepcopy(model).fit(X, Y)", "cross_val_predict(model, X, Y, cv=2)",
     "make_pipeline(model).fit(X, Y).predict(X)"],
)  # fmt: skip
def test_a_tests_own_estimator_can_be_used_in_any_style(student, use):
    seen = []

    class Spy(RegressorMixin, BaseEstimator):
        __module__ = "hidden_tests"

        def fit(self, x, y):
            seen.append(len(x))
            self.mean_ = np.mean(y)
            return self

        def predict(self, x):
            return np.full(len(x), self.mean_)

    student(f"lambda model: {use}")(Spy())
    assert sum(seen) == 6


def test_an_object_whose_pickle_is_another_is_not_sent_as_that(student):
    with suppress(AttributeError):  # the refusal, for as long as SciPy has this fault
        assert student("lambda normal: normal.mean()")(stats.Normal(mu=2.0, sigma=3.0)) == 2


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


@pytest.mark.parametrize("given", [[1], {"a": 1}, np.ones(2), pd.DataFrame({"a": [1]})], ids=repr)
def test_an_argument_is_told_from_a_copy_wherever_it_comes_back(student, given):
    assert student("Keeper")(given).kept is given
    assert student("lambda given: {'a': (0, given)}")(given)["a"][1] is given
    assert student("lambda given: Keeper(copy.copy(given))")(given).kept is not given


def test_a_view_is_told_from_a_copy_wherever_it_comes_back(student):
    x = np.arange(6.0)
    view, copied = student("lambda x: (x[:2], x[2:].copy())")(x)
    assert np.shares_memory(view, x) and not np.shares_memory(copied, x)
    keeper = student("lambda x: Keeper(x[::-2])")(x)
    keeper.kept[0] = 9
    assert x[5] == 9 and list(student("lambda keeper: keeper.kept + 0")(keeper)) == [9, 3, 1]


def test_a_change_to_data_shows_after_an_error(student):
    values = [2, 1]
    with pytest.raises(ZeroDivisionError):
        student("lambda values: values.sort() or 1 / 0")(values)
    assert values == [1, 2]


def test_a_change_that_cannot_be_followed_fails_only_its_own_call(student):
    with pytest.raises(ValueError, match="reshape"):
        student("lambda x: x.resize(5, refcheck=False)")(np.ones(2))
    assert student("1 + 1") == 2
