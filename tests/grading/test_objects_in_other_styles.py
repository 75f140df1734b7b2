"""A test that the solution passes must treat an answer in another style as the notebook would."""

import datetime as dt
import io
import itertools
import sys
import types
from collections.abc import Iterable
from dataclasses import FrozenInstanceError
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, sparse
from sklearn.base import BaseEstimator, RegressorMixin

from autograder.sandbox.codec import Malformed, encode
from autograder.sandbox.rpc import Endpoint
from autograder.sandbox.worker import Worker
from tests.grading.other_process import values_from

NOTEBOOK = """
import io, itertools, pathlib, sys, types
from dataclasses import dataclass
import numpy as np
import pandas as pd
from PIL import Image
from scipy import optimize, sparse
from sklearn.base import BaseEstimator, RegressorMixin

class Endless:
    def __iter__(self): yield from itertools.count()
class Restarting:
    def __iter__(self):
        self.left = 3
        return self
    def __next__(self):
        if not self.left: raise StopIteration
        self.left -= 1
        return self.left
class Indexed:
    def __getitem__(self, at): return [5, 6][at]
class OnlyNext:
    def __next__(self): raise StopIteration
class Total:
    n = 1
    def __iadd__(self, other):
        self.n += other.n
        return self
class Mine(RegressorMixin, BaseEstimator): pass
@dataclass(frozen=True)
class Frozen: x: int

sys.modules["late"] = late = types.ModuleType("late")
exec("class Base: pass", vars(late))
sys.modules["unloaded"] = unloaded = types.ModuleType("unloaded")
exec("import late\\nclass Model(late.Base): pass", vars(unloaded))
table = pd.DataFrame({"zone": list("aab"), "fare": [1.0, 2.0, 4.0]})
"""


def owner_of_notebook(channel):
    worker = Worker(channel, 1024)
    exec(NOTEBOOK, worker.namespace)
    worker.handlers["value"] = lambda source: eval(source, worker.namespace)
    return worker


@pytest.fixture(scope="module")
def student():
    with values_from(owner_of_notebook) as value_of:
        yield value_of


def test_an_iterable_need_not_end(student):
    assert list(itertools.islice(student("Endless()"), 3)) == [0, 1, 2]


def test_each_loop_calls_the_students_iter(student):
    restarting = student("Restarting()")
    assert list(restarting) == list(restarting) == [2, 1, 0]


def test_an_object_can_be_called_or_looped_over_only_if_the_students_can(student):
    assert list(student("Indexed()")) == [5, 6] and callable(student("Indexed"))
    assert not callable(student("Indexed()")) and not isinstance(student("Indexed()"), Iterable)
    with pytest.raises(TypeError):
        list(student("OnlyNext()"))


def test_adding_in_place_needs_two_of_the_students_objects(student):
    total = student("Total()")
    total += student("Total()")
    assert total.n == 2
    with pytest.raises(TypeError):
        total += types.SimpleNamespace(n=1)


def test_pandas_takes_a_tests_function_for_a_function(student):
    spread = student("lambda f: table.groupby('zone').fare.agg(f)")
    assert spread(lambda fares: fares.max() - fares.min()).tolist() == [1, 0]


def test_a_tests_iterator_can_be_looped_over_and_no_more(student):
    first = student("lambda items: list(itertools.islice(items, 2))")
    assert first(itertools.count()) == [0, 1] and first(n for n in [7]) == [7]
    with pytest.raises(AttributeError):
        student("lambda items: items.gi_frame")(n for n in [7])
    with Path(__file__).open() as file, pytest.raises(TypeError, match="do nothing else with it"):
        first(file)


@pytest.mark.parametrize(
    ("made", "kinds"),
    [("Mine()", [RegressorMixin, BaseEstimator]),
     ("optimize.minimize(sum, [0], bounds=[(0, 1)])", [optimize.OptimizeResult, dict]),
     ("sparse.dok_array((2, 2))", [sparse.dok_array, sparse.sparray]),
     ("iter(Endless())", [types.GeneratorType]),
     ("table.groupby('zone')", [pd.api.typing.DataFrameGroupBy])],
)  # fmt: skip
def test_an_object_is_an_instance_of_all_its_libraries_classes(student, made, kinds):
    value = student(made)
    assert all(isinstance(value, kind) for kind in kinds) and not isinstance(value, pd.DataFrame)


def test_it_does_not_matter_what_the_judge_had_loaded(student, monkeypatch):
    model, late = student("unloaded.Model()"), types.ModuleType("late")
    assert not isinstance(model, BaseEstimator)
    exec("class Base: pass", vars(late))
    monkeypatch.setitem(sys.modules, "late", late)
    assert isinstance(model, late.Base)


def test_no_object_passes_for_plain_data():
    paths = "builtins:float numpy:ndarray pandas:Series scipy.optimize._optimize:OptimizeResult"
    value = Endpoint(None).resolve("mine", 1, "", paths, "Mine", None)
    assert not isinstance(value, float | np.ndarray | pd.Series | dict)


@pytest.mark.parametrize(
    ("source", "error"),
    [("np.linalg.inv([[0]])", np.linalg.LinAlgError),
     ("pd.read_csv(io.StringIO())", pd.errors.EmptyDataError),
     ("setattr(Frozen(1), 'x', 2)", FrozenInstanceError)],
)  # fmt: skip
def test_an_error_keeps_its_librarys_class(student, source, error):
    with pytest.raises(error):
        student(source)


def test_dtypes_and_times_of_day_are_copied(student):
    kinds = ["float32", "object", "Int64", "str", "category", "M8[s]", "datetime64[us, UTC]"]
    table = pd.DataFrame({kind: pd.Series([1]).astype(kind) for kind in kinds})
    pd.testing.assert_series_equal(student("lambda t: t.dtypes")(table), table.dtypes)
    assert student("pd.Timestamp('2024-01-01 09:30').time()") == dt.time(9, 30)


def test_only_a_plain_dtype_is_built():
    message = encode(["dtype", "(9999,9999)f8"], id).replace(b'"list"', b'"built"')
    message = (len(message) - 4).to_bytes(4) + message[4:]
    with pytest.raises(Malformed):
        Endpoint(types.SimpleNamespace(receive=lambda: message)).receive()


def test_a_path_or_a_buffer_reaches_the_student_as_a_real_one(student):
    assert student("lambda path: (path / 'b.csv').suffix")(Path("a")) == ".csv"
    assert student("pd.read_csv")(io.StringIO("a,b\n1,2\n")).shape == (1, 2)
    student("lambda to: table.to_csv(to, index=False)")(written := io.StringIO())
    assert written.getvalue().startswith("zone,fare\na,1.0")


def test_an_image_gives_its_array(student):
    assert np.asarray(student("Image.new('L', (2, 3))")).shape == (3, 2)
