"""Values cross the channel unchanged, and no bytes make the decoder do anything but refuse."""

import itertools
import json
import os
import random
import socket
import struct
import sys
import threading
import warnings
from contextlib import suppress
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from autograder.sandbox.channel import Channel
from autograder.sandbox.codec import MAX_DEPTH, Malformed, TooLarge, decode, encode
from autograder.sandbox.operations import run_special_method
from autograder.sandbox.rpc import Endpoint

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
dtypes = st.sampled_from(["bool", "int8", "uint16", "int64", "float32", "float64", "complex128"])
leaves = (
    scalars
    | st.binary(max_size=5)
    | st.fractions()
    | st.complex_numbers()
    | arrays.arrays(dtypes, arrays.array_shapes(min_dims=0, min_side=0, max_side=3))
)
values = st.recursive(
    leaves,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(scalars, inner, max_size=3)
    ),
    max_leaves=8,
)
words = st.sampled_from(
    [
        "list",
        "tuple",
        "set",
        "dict",
        "array",
        "scalar",
        "texts",
        "objects",
        "bytes",
        "complex",
        "fraction",
        "object",
        "float64",
        "built",
        "<f8",
        "|O",
        "|b1",
    ]
)
trees = st.recursive(
    scalars | words | st.integers(0, 16),
    lambda inner: (
        st.lists(inner, max_size=5)
        | st.builds(lambda tag, rest: [tag, *rest], words, st.lists(inner, max_size=4))
    ),
    max_leaves=12,
)


def round_trip(value):
    return decode(encode(value, lambda _: []), lambda: None)


def message(tree, raw=b""):
    header = json.dumps(tree).encode()
    return struct.pack("!I", len(header)) + header + raw


@seeded
@given(values)
def test_values_arrive_unchanged(value):
    assert repr(round_trip(value)) == repr(value)


@seeded
@given(st.binary(max_size=40) | st.builds(message, trees, st.binary(max_size=16)))
def test_any_bytes_give_plain_data_or_a_refusal(data):
    with suppress(Malformed):
        encode(decode(data, lambda *_: None), lambda value: pytest.fail(f"not data: {value!r}"))


@seeded
@given(values, st.data())
def test_a_damaged_message_gives_plain_data_or_a_refusal(value, data):
    damaged = bytearray(encode(value, id))
    damaged[data.draw(st.integers(0, len(damaged) - 1))] = data.draw(st.integers(0, 255))
    with suppress(Malformed):
        encode(decode(damaged, lambda *_: None), lambda value: pytest.fail(f"not data: {value!r}"))


@pytest.mark.parametrize(
    "tree",
    [
        ["array", "|O", [1], True, 8],
        ["array", "<f8", [0, 10**12], True, 0],
        ["list", ["bytes", 8], ["bytes", 8]],
        ["texts", [3000], "x" * 10_000, *[""] * 2999],
        json.loads('["list",' * 99 + "1" + "]" * 99),
    ],
)
def test_small_messages_that_stand_for_dangerous_values_are_refused(tree):
    with pytest.raises(Malformed):
        decode(message(tree, bytes(8)), lambda *_: None)


@pytest.mark.parametrize(
    "value",
    [
        np.zeros(5 * 10**6),
        range(10**12),
        10**5000,
        json.loads("[" * (MAX_DEPTH + 2) + "]" * (MAX_DEPTH + 2)),
    ],
    ids=type,
)
def test_values_past_the_limits_are_not_sent(value):
    with pytest.raises(TooLarge):
        round_trip(value)


DAYS = pd.date_range("2024-03-30", periods=3, name="day")
TABLE = pd.DataFrame(
    {
        "number": [1.5, np.nan, 3],
        "text": ["a", None, "c"],
        "mixed": pd.Series(["a", 1, (2, 3)], dtype=object),
        "nullable": pd.array([1, None, 3], dtype="Int64"),
        "band": pd.cut([1, 5, 9], 2),
        "day": DAYS,
        "zoned": DAYS.tz_localize("Europe/Rome"),
        "month": DAYS.to_period("M"),
        "gap": DAYS - DAYS[0],
        "date": DAYS.date,
    }
)


@pytest.mark.parametrize(
    "table",
    [TABLE, TABLE[:0], TABLE.T, TABLE.set_index(["text", "band"]), TABLE.set_index(DAYS), TABLE[[]],
     TABLE[["day", "day"]], TABLE.groupby("month").agg({"number": ["min", "max"]})],
)  # fmt: skip
def test_tables_arrive_unchanged(table):
    pd.testing.assert_frame_equal(round_trip(table), table)
    for _, column in table.items():
        pd.testing.assert_series_equal(round_trip(column), column)


def parts_of(tree):
    """Every list in a header, so that a part of one kind can be put where another belongs."""
    return [tree, *(p for each in tree if type(each) is list for p in parts_of(each))]


def mutated(chance):
    """A real message about a table or a proxy, with a few parts swapped, dropped or replaced."""
    value = chance.choice(
        [TABLE, TABLE.set_index(["text", "band"]).day, TABLE.zoned[0], [len, DAYS]]
    )
    data = encode(value, lambda _: ["mine", 1, "__len__", "matplotlib.axes._axes:Axes", None])
    (size,) = struct.unpack_from("!I", data)
    tree = json.loads(data[4 : 4 + size])
    for _ in range(chance.randint(1, 2)):
        lists = [part for part in parts_of(tree) if part]
        target, other = chance.choice(lists), json.loads(json.dumps(chance.choice(lists)))
        odd = [-1, 0, 10**9, 2**63, 1e308, None, True, "", "1000000000h", "../UTC", other, *other]
        at = chance.randrange(len(target))
        target[at : at + 1] = chance.choice([[], [chance.choice(odd)], [chance.choice(odd)]])
    return message(tree, data[4 + size :])


def test_a_forged_table_or_proxy_is_refused_or_harmless():
    chance, endpoint, outcomes = random.Random(0), Endpoint(None), set()
    for _ in range(int(os.environ.get("FUZZ_EXAMPLES", 300))):
        try:
            with warnings.catch_warnings(action="ignore"):
                value = decode(mutated(chance), endpoint.resolve)
        except Malformed:
            outcomes.add("refused")
        else:
            outcomes.add("built")
            assert sys.getsizeof(value) < 2**29
    assert outcomes == {"refused", "built"}


@pytest.fixture
def remotely():
    """Calls a function through a stand-in, with its owner in another thread."""
    near, far = socket.socketpair()
    caller, owner = Endpoint(Channel(near)), Endpoint(Channel(far))

    def serve():
        with suppress(EOFError), far:
            while True:
                owner.serve(owner.receive())

    def stand_in(function):
        owner.handlers |= {"special": run_special_method, "attribute": getattr}
        owner.handlers["lend"] = lambda: function
        return caller.ask("lend")

    thread = threading.Thread(target=serve)
    thread.start()
    yield stand_in
    near.close()
    thread.join()


def test_changes_to_arguments_come_back(remotely):
    array, items = np.array([3, 1, 2]), [3, 1, 2]
    remotely(lambda a, b: (a.sort(), b.pop()))(array, b=items)
    assert (array.tolist(), items) == ([1, 2, 3], [3, 1])


def test_a_function_can_be_passed_and_returned(remotely):
    assert remotely(lambda loss: lambda r: loss(r) + 1)(lambda r: r * Fraction(1, 2))(3) == 2.5


def test_errors_arrive_as_their_nearest_built_in_class(remotely):
    with pytest.raises(ValueError, match="Singular"):
        remotely(np.linalg.inv)(np.zeros((2, 2)))


def test_warnings_arrive(remotely):
    with pytest.warns(RuntimeWarning, match="careful"):
        remotely(lambda: warnings.warn("careful", RuntimeWarning, stacklevel=1))()


def test_a_proxy_fetches_but_never_compares(remotely):
    class Bag:
        __len__ = lambda _: 2  # noqa: E731
        __getitem__ = lambda _, at: [4, 5][at]  # noqa: E731
        __contains__ = __eq__ = lambda *_: True

    bag = remotely(Bag())
    assert (len(bag), bag[-1], bag[:1], list(bag), np.sum(bag)) == (2, 5, [4], [4, 5], 9)
    assert 4 in bag and 6 not in bag and bag != [4, 5]
    assert next(iter(remotely(itertools.count(7)))) == 7
