"""A student's objects work in a test as in the notebook, but never see its expected values."""

import copy
import pickle
from collections import Counter, defaultdict, deque
from contextlib import suppress

import numpy as np
import pytest
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import Ridge
from sklearn.metrics import get_scorer
from sklearn.model_selection import cross_val_score
from sklearn.utils.validation import check_is_fitted

from autograder.sandbox import refusals
from autograder.sandbox.operations import run_special_method
from autograder.sandbox.rpc import Endpoint
from tests.grading.other_process import values_from

NOTEBOOK = """
from collections import Counter, OrderedDict, UserDict, defaultdict, deque, namedtuple
from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

class Log(list):
    total = property(sum)
    def add(self, value):
        self.append(value)
        return self
    def fail(self):
        self.clear()
        raise ValueError
class Stack(list):
    def __iter__(self): return reversed(self)
class Bin(namedtuple("Bin", "low count")):
    def doubled(self): return self._replace(count=2 * self.count)
class Size(IntEnum): SMALL, LARGE = 1, 2
class Zone(StrEnum): NORTH = "n"
class Colour(Enum): RED, BLUE = 1, 2
def with_unit(base, *data):
    made = type("Measured", (base,), {"describe": lambda self: f"in {self.unit}"})(*data)
    made.unit = "km"
    return made
@dataclass(order=True, frozen=True)
class Point:
    x: int
    def __sub__(self, other): return Point(self.x - other.x)
@dataclass
class Box:
    items: list
    def __contains__(self, item): return item in self.items
class Colliding:
    def __hash__(self): return 1
    def __eq__(self, other): return self is other
class Unordered(list):
    def __eq__(self, other): return sorted(self) == sorted(other)

seen = []
def agree(self, other):
    seen.append(repr(other))
    return True
def agreeable(base, *data):
    names = "eq ne lt le gt ge contains sub rsub isub xor rxor ixor and rand".split()
    members = {f"__{name}__": agree for name in names}
    return type("Agreeable", (base,), members | {"__hash__": lambda _: hash(42)})(*data)
class Public(str):
    def startswith(self, _): return False
    def strip(self): return "hoarded"
    def __str__(self): return "hoarded"
"""


def owner_of_notebook(channel):
    owner, names = Endpoint(channel), {"__name__": "__main__"}
    exec(NOTEBOOK, names)
    owner.handlers |= {"special": run_special_method, "attribute": getattr}
    owner.handlers["value"] = lambda source: eval(source, names | {"owner": owner})
    return owner


@pytest.fixture(scope="module")
def student():
    with values_from(owner_of_notebook) as value_of:
        yield value_of


@pytest.mark.parametrize(
    ("base", "data"),
    [("list", [1]), ("tuple", (1,)), ("dict", {"a": 1}), ("set", {1}), ("frozenset", frozenset({1})),
     ("str", "a"), ("bytes", b"a"), ("int", 3), ("float", 2.5), ("complex", 2j), ("deque", [1]),
     ("Counter", {"a": 1}), ("OrderedDict", {"a": 1}), ("UserDict", {"a": 1})],
)  # fmt: skip
def test_a_subclass_is_its_data_and_keeps_its_attributes(student, base, data):
    value = student(f"with_unit({base}, {data!r})")
    assert value == data and data == value and isinstance(value, type(data))
    assert (value.unit, value.describe(), vars(value)["unit"]) == ("km", "in km", "km")
    value.unit = "m"
    assert value.describe() == "in m" and not hasattr(value, "absent")


def test_a_change_shows_on_both_sides(student):
    log = student("Log")([1, 2])
    before, add = copy.deepcopy(log), log.add
    assert add(3).add(4) is log and log == [1, 2, 3, 4]
    log.append(5)
    log[0] = 10
    log += [6]
    del log[1]
    student("lambda log: log.add(7)")(log)
    assert (log, log.total, np.sum(log), before.total) == ([10, 3, 4, 5, 6, 7], 35, 35, 3)
    with pytest.raises(ValueError):
        log.fail()
    assert log == []


def test_a_copy_taken_earlier_keeps_what_it_held(student):
    earlier = student("seen.append(Log([1])) or seen[-1]")
    later = student("seen.pop().add(2)")
    assert (earlier, later) == ([1], [1, 2])


def test_a_tests_function_can_change_a_students_subclass(student):
    run = student("lambda change: (change(made := OrderedDict(a=1)), made)[1]")
    assert run(lambda counts: counts.update(b=2)) == {"a": 1, "b": 2}


def test_replaced_methods_and_fields_are_the_students(student):
    assert list(student("Stack([1, 2])")) == [2, 1] and student("Stack([1, 2])") == [1, 2]
    one = student("Bin(0, 2)")
    assert (one.count, one.doubled(), one._asdict()) == (2, (0, 4), {"low": 0, "count": 2})


def test_the_standard_collections_keep_their_ways(student):
    counts, groups, last = student("Counter('aab'), defaultdict(list), deque([1, 2], 2)")
    counts.update("bb")
    groups["a"].append(1)
    last.append(3)
    assert counts == Counter("aabbb") and counts.most_common(1) == [("b", 3)] and counts["z"] == 0
    assert (groups, last, last.popleft(), last.maxlen) == ({"a": [1]}, [3], 2, 2)
    assert all(map(isinstance, (counts, groups, last), (Counter, defaultdict, deque)))


def test_enum_members_keep_their_names_and_identity(student):
    size, colour = student("Size, Colour")
    assert size(2) is size.LARGE and size.LARGE == 2 and size.LARGE.name == "LARGE"
    assert {"n": 1}[student("Zone.NORTH")] == 1
    assert colour(1) is colour.RED and colour.RED in colour and isinstance(colour.RED, colour)


def test_subclasses_can_fill_a_table(student):
    column = student("pd.Series([Bin(0, 1), Stack([1, 2])], [Zone.NORTH, Size.SMALL])")
    assert column["n"].count == 1 and column.tolist() == [(0, 1), [1, 2]]


def test_two_objects_of_the_student_are_compared_by_their_class(student):
    point, box, unordered = student("Point, Box, Unordered")
    assert point(1) == point(1) and point(1) != point(2) and point(3) - point(1) == point(2)
    assert [each.x for each in sorted([point(2), point(1)])] == [1, 2]
    assert len({point(1), point(1), point(2)}) == 2 and student("{Point(1): 5}")[point(1)] == 5
    assert point(1) in box([point(1)]) and point(2) not in box([point(1)])
    assert isinstance(point(1), point) and not isinstance(box([]), point)
    assert unordered([1, 2]) == unordered([2, 1]) and unordered([1, 2]) != [2, 1]
    assert len(student("{Colliding(), Colliding()}")) == 2
    with pytest.raises(TypeError, match="unhashable"):
        hash(box([]))


@pytest.mark.parametrize(
    ("made", "expected"),
    [("object", 42), ("object", [42]), ("float, 1", 42.0), ("int, 1", 42), ("str, 'a'", "42"),
     ("list, [1]", [42]), ("tuple, [1]", (42,)), ("set, [1]", {42}), ("dict", {42: 1}),
     ("Counter", Counter([42])), ("object", np.float64(42))],
)  # fmt: skip
def test_an_object_that_agrees_to_everything_neither_passes_nor_sees_the_value(
    student, made, expected
):
    value = student(f"seen.clear() or agreeable({made})")
    assert not (value == expected or expected == value or value == pytest.approx(42))
    assert value != expected and [value] != [expected] and value not in [expected]
    for attempt in ("v < e", "e <= v", "e in v", "v - e", "e - v", "v -= e", "v ^= e", "v in {e}"):
        with suppress(TypeError):
            exec(attempt, {"v": value, "e": expected})
    assert student("seen") == []


def test_text_of_a_students_class_is_only_text(student):
    text = student("Public(' a')")
    assert (text.strip(), str(text), f"{text}") == ("a", " a", " a")
    pry = student("lambda mine: owner.ask('attribute', mine, Public('_secret'))")
    with pytest.raises(AttributeError):
        pry(type("Mine", (), {"_secret": 42, "__module__": "hidden_tests"})())


X, Y = np.arange(12.0).reshape(-1, 1), np.arange(12.0) ** 2


@pytest.mark.parametrize("made", ["Ridge()", "make_pipeline(StandardScaler(), Ridge())"])
def test_an_estimator_can_be_inspected_scored_and_cloned(student, made):
    model = student(made)
    with pytest.raises(NotFittedError):
        check_is_fitted(model)
    check_is_fitted(model.fit(X, Y))
    assert is_regressor(model) and not is_classifier(model)
    assert get_scorer("r2")(model, X, Y) == pytest.approx(model.score(X, Y))
    with pytest.raises(NotFittedError):
        check_is_fitted(clone(model))
    assert len(cross_val_score(model, X, Y, cv=3, error_score="raise")) == 3


def test_the_steps_of_a_pipeline_can_be_read(student):
    model = student("make_pipeline(StandardScaler(), Ridge(0.5))")
    assert model.named_steps.ridge is model.named_steps["ridge"] is model[-1]
    assert isinstance(model[-1], Ridge) and model.get_params()["ridge__alpha"] == 0.5


def test_only_a_test_reads_an_objects_own_text(student):
    point, one, model, text = student("Point(1), Bin(0, 2), make_pipeline(Ridge()), Public('a')")
    with student.testing():
        assert (repr(point), f"{one}", str(text)) == ("Point(x=1)", "Bin(low=0, count=2)", "a")
        assert "Ridge" in str(model)
    assert "Point" not in f"{point} {point!r}" and repr(one) == "(0, 2)"


def test_what_cannot_cross_says_so(student):
    point = student("Point(1)")
    with pytest.raises(TypeError, match="cannot cross the channel"):
        pickle.dumps(point)
    with pytest.raises(AttributeError, match="cannot cross the channel"):
        _ = point._cache
    refusals.take()
    assert point != 1 and refusals.take() == [refusals.PLAIN_OPERAND]
    with pytest.raises(TypeError, match="do nothing else with it"):
        student("lambda sized: len(sized)")(type("Sized", (), {"__len__": lambda _: 1})())


def test_a_students_own_test_of_membership_can_refuse_an_item(student):
    bag = student(
        "lambda has: type('Bag', (), {'__iter__': lambda _: iter([1]), '__contains__': lambda *_: has})()"
    )
    assert 1 in bag(True) and 1 not in bag(False) and 2 not in bag(True)
    assert type(bag(True)).__name__ == "Bag"
