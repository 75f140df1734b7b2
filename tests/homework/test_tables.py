"""Functions that take or return Series and DataFrames."""

import datetime

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats

from autograder.homework.kit.calls import _in_words
from autograder.homework.kit.functions import assert_agrees
from autograder.homework.kit.source_text import _as_code, _from_code


def rides(draw):
    n = draw.size(4)
    zones = ["west", "east", "north", *draw.choices(["west", "east"], k=n - 3)]
    fares = [*draw.sample(range(100, 900), n)]
    days = pd.date_range("2027-03-01", periods=n)
    return (pd.DataFrame({"zone": zones, "fare": fares, "day": days}),)


def by_zone(table):
    return table.groupby("zone")["fare"].mean()


def by_day(table):
    return table.set_index("day")["fare"].diff()


def dearest(table):
    return table.sort_values("fare", ascending=False)[["zone", "fare"]]


def summary(table):
    return table.groupby("zone")["fare"].agg(["min", "max"])


def halves(table):
    return table["fare"] / 2


@pytest.mark.parametrize(
    ("solution", "answer", "share", "words"),
    [
        (by_zone, lambda t: t.groupby("zone", sort=False)["fare"].mean(), 1, ""),
        (by_zone, lambda t: by_zone(t).to_dict(), 1, ""),
        (by_zone, lambda t: by_zone(t).set_axis(t["zone"].unique()), 0.5, "not their labels"),
        (by_zone, lambda t: by_zone(t).to_numpy(), 0.5, "not their labels"),
        (by_zone, lambda t: -by_zone(t), 0.75, "wrong sign"),
        (by_day, lambda t: by_day(t).astype("Float64"), 1, ""),
        (by_day, lambda t: by_day(t).shift(freq="D"), 0.5, "not their labels"),
        (by_day, lambda t: by_day(t).reset_index(drop=True), 0.5, "not their labels"),
        (dearest, lambda t: dearest(t).reset_index(drop=True)[["fare", "zone"]], 1, ""),
        (dearest, lambda t: dearest(t)[::-1], 0.5, "another order"),
        (dearest, lambda t: dearest(t).assign(zone="south"), 0, ""),
        (summary, lambda t: summary(t)[::-1], 1, ""),
        (summary, lambda t: summary(t).set_axis(["max", "min"], axis=1), 0.5, "not their labels"),
        (summary, lambda t: summary(t)["min"], 0, ""),
        (halves, lambda t: [fare / 2 for fare in t["fare"]], 1, ""),
        (halves, lambda t: halves(t).set_axis(t["day"]), 1, ""),
    ],
)
def test_a_table_is_marked_on_its_values_and_labels(solution, answer, share, words):
    try:
        assert_agrees(answer, solution, rides)
        found = 1, ""
    except AssertionError as failure:
        found = failure.share, failure.reason
    assert found[0] == share and words in found[1]


def test_feedback_shows_labels_and_dates():
    days = pd.date_range("2027-03-01", periods=2)
    assert _in_words(pd.Series([1.5, None], days)) == "{2027-03-01: 1.5, 2027-03-02: nan}"
    assert _in_words(pd.DataFrame({"x": [1, 2]})) == "{'x': [1, 2]}"


def test_every_usual_kind_of_column_is_written_as_code_that_makes_it():
    days = pd.date_range("2027-03-01", periods=3)
    table = pd.DataFrame(
        {
            "day": days.where([True, False, True]),
            "local": days.tz_localize("Europe/Paris") + pd.Timedelta(hours=5),
            "month": days.to_period("M"),
            "wait": days - days[0],
            "date": [datetime.date(2027, 1, 2)] * 3,
            "count": pd.array([1, None, 3], dtype="Int64"),
            "small": np.array([1, 2, 3], dtype=np.uint8),
            "size": pd.Categorical(["s", None, "l"], ["s", "l"], ordered=True),
            "band": pd.cut([1, 2, 9], [0, 5, 10]),
            "name": ["a", None, "c"],
        }
    )
    for each in (table, table.set_index(["month", "small"]), table.set_index("day")):
        pd.testing.assert_frame_equal(_from_code(_as_code(each)), each)
        pd.testing.assert_series_equal(_from_code(_as_code(each["count"])), each["count"])
    assert (_from_code(_as_code(days.to_numpy())) == days).all()


def bands(table):
    return pd.cut(table["fare"], [0, 300, 600, 900], labels=["low", "middle", "high"])


def diagonal(table):
    return sparse.csr_matrix(np.diag(table["fare"] / 2))


def normal(table):
    return stats.norm(table["fare"].mean())


def test_a_categorical_or_a_sparse_matrix_compares_by_its_values():
    assert_agrees(lambda t: bands(t).array, bands, rides)
    assert_agrees(lambda t: diagonal(t).tocoo(), diagonal, rides)
    with pytest.raises(AssertionError, match="wrong sign"):
        assert_agrees(lambda t: -diagonal(t), diagonal, rides)


def test_of_another_object_only_a_named_part_is_compared_and_shown():
    with pytest.raises(TypeError, match="`part` must say"):
        assert_agrees(normal, normal, rides)
    with pytest.raises(AssertionError) as unmet:
        assert_agrees(lambda t: stats.norm(len(t)), normal, rides, part=lambda d: d.mean())
    _, yours, right = unmet.value.trial.small_example()
    assert yours == "an object whose tested part is 4" and right.startswith("an object whose")
