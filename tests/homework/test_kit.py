"""The kit works as one cell, and its parts work alone."""

import re
import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest

from autograder.homework.kit import kit_source
from autograder.homework.kit.choices import as_choice, assert_choice, printed_case
from autograder.homework.kit.closeness import close, values_agree
from autograder.homework.kit.credit import require_all
from autograder.homework.kit.evidence import _is_distinctive
from autograder.homework.kit.examples import (
    _MARK_LENGTH,
    _check_digit,
    _mistake_mark,
    _value_faults,
    _value_form,
)
from autograder.homework.kit.functions import assert_agrees, assert_rejects
from autograder.homework.kit.inputs import _cases
from autograder.homework.kit.personal import _version
from autograder.homework.kit.plots import assert_curve, assert_labelled, drawn
from autograder.homework.kit.rules import own_work
from autograder.homework.kit.values import assert_close


def test_the_joined_kit_needs_nothing_of_this_project():
    source, names = kit_source(), {}
    exec(source, names)
    assert "autograder" not in source
    assert names["close"]([1, 2.004], np.array([1, 2]), within=0.01)
    assert not names["close"](np.nan, np.nan)
    draw = names["personal_random"]
    assert draw(" S 12", "q").random() == draw("s12", "q").random() != draw("s13", "q").random()


def test_the_parts_that_the_grader_imports_leave_matplotlib_out():
    code = "from autograder.homework.kit import closeness, personal, runner; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded and "matplotlib" not in loaded


@pytest.mark.parametrize(
    ("value", "expected", "verdict"),
    [
        ({"a": (1.05, " Mae")}, {"a": [1, "MAE"]}, True),
        (1.2, 1, False),
        (1009, 1000, True),
        (np.inf, np.inf, True),
        (5, np.inf, False),
    ],
)
def test_values_agree_within_the_tolerance_given(value, expected, verdict):
    assert values_agree(value, expected, 0.1, 0.01, ignore_case=True) is verdict


def share_of(test, *arguments, **options):
    try:
        test(*arguments, **options)
    except AssertionError as error:
        return error.share
    return 1


def test_a_listed_slip_keeps_half_and_another_wrong_answer_nothing():
    def spread(values):
        return max(values) - min(values)

    def slip(values):
        return max(values) + 100

    def inputs(draw):
        return (draw.numbers(n=draw.size(3)),)

    assert share_of(assert_agrees, slip, spread, inputs) == 0
    assert share_of(assert_agrees, slip, spread, inputs, slips=[slip]) == 0.5
    assert share_of(assert_agrees, sum, spread, inputs, slips=[slip]) == 0
    assert [share_of(assert_close, x, 7, slips=[3]) for x in (7, 3, 4)] == [1, 0.5, 0]


def test_a_dict_for_a_sequence_keeps_most_only_if_its_values_are_right():
    def squares(values):
        return [value**2 for value in values]

    def inputs(draw):
        return (draw.numbers(n=draw.size(3)),)

    assert share_of(assert_agrees, lambda xs: {x: x**2 for x in xs}, squares, inputs) == 0.75
    assert share_of(assert_agrees, lambda xs: {x: x**3 for x in xs}, squares, inputs) == 0


@pytest.mark.parametrize(("label", "is_met"), [(..., False), ("...", False), ("x", True)])
def test_an_outlines_dots_are_no_label(label, is_met):
    def draw():
        plt.plot([0, 1])
        plt.gca().set(xlabel=label, ylabel="y")
        return plt.gca()

    assert (share_of(assert_labelled, drawn(draw)) == 1) is is_met


def test_the_shares_of_unmet_demands_multiply():
    assert share_of(require_all, (False, "a", 0.5), (True, "b", 0), (False, "c", 0.4)) == 0.2


def test_markers_drawn_one_at_a_time_make_a_curve():
    def draw():
        return [plt.plot(x, 2 * x, "o") for x in range(4)]

    assert share_of(assert_curve, drawn(draw), "double", [0, 1, 2, 3], [0, 2, 4, 6]) == 1
    assert share_of(assert_curve, drawn(draw), "other", [0, 1, 2, 3], [9, 1, 7, 3]) == 0


@pytest.mark.parametrize(
    "typed", ["C", " c.", "(C)", "Option C", "C, because A is wrong", "C - it is so", "C (last)"]
)
def test_a_choice_may_have_a_full_stop_or_a_reason(typed):
    assert as_choice(typed) == "c"


@pytest.mark.parametrize("typed", ["C or D", "C, D", "C, A, B", "C, or else D", "C (or D)", "C/D"])
def test_several_options_are_no_choice(typed):
    assert as_choice(typed) != "c"


def test_a_choice_may_stand_in_a_list_or_be_the_thing_that_it_names():
    assert (as_choice(["C"]), as_choice(np.median), as_choice(["C", "D"])) == (
        "c",
        "median",
        ["C", "D"],
    )


def test_a_boolean_may_be_typed_in_quotes():
    assert as_choice("True") is True and as_choice(" false") is False


def test_a_column_is_close_to_its_numbers_but_a_table_is_not():
    assert close(np.array([[1], [2]]), [1, 2])
    assert not close(np.array([[1, 2], [1, 2]]), [1, 2])


def test_a_negated_interval_keeps_most_of_its_points():
    with pytest.raises(AssertionError, match="wrong sign") as raised:
        assert_close((-9, -2), (2, 9))
    assert raised.value.share == 0.75


def test_the_numbers_for_everyone_are_the_same_in_every_class():
    names, shared, personal = {}, set(), set()
    exec(kit_source(), names)
    for key in ["", "one", "two", "three"]:
        names["_set_class"](key)
        shared.add(names["personal_random"]("everyone", "q").random())
        personal.add(names["personal_random"]("s12", "q").random())
    assert len(shared) == 1 < len(personal)


def test_running_own_work_again_adds_no_import_hook(monkeypatch):
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    before = len(sys.meta_path)
    for _ in range(3):
        own_work("mae", "some_library.metrics.mae")
    assert len(sys.meta_path) == before + 1


def failure_of(test, *arguments, **options):
    with pytest.raises(AssertionError) as raised:
        test(*arguments, **options)
    return raised.value


def mean_size(w):
    r = np.array([3.5, -17.25, 40, 8])
    sizes = w.show("The sizes", w.step(np.abs(r), {"the signs are kept": r}))
    mean = sizes.sum() / w.step(
        4, {"it is divided by 3": 3, "one is left out of n": 3, "no mean": 1}
    )
    return w.show("The mean", w.step(mean, ideas={"the median is taken": np.median(sizes)}))


@pytest.mark.parametrize(
    ("value", "cause", "share"),
    [
        (8.562, "the signs are kept", 0.5),
        (12.625, "the median is taken", 0),
        (34.25, "the signs are kept, and no mean", 0.25),
        (22.917, "", 0.5),  # two slips give this
        (16.438, "", 0.5),  # a slip in arithmetic
        (51.3, "", 0),
    ],
)
def test_a_wrong_value_is_named_only_by_a_unique_match(value, cause, share):
    failure = failure_of(assert_close, value, mean_size, data="four errors")
    assert failure.reason.partition("you get if ")[2].partition(".")[0] == cause
    assert failure.share == share
    assert "The sizes: [3.5, 17.25, 40, 8]." in failure.reason and "17.18" not in failure.reason


def test_one_entry_with_the_wrong_sign_is_told_so():
    failure = failure_of(assert_close, [4, 2.5], [4, -2.5])
    assert "entry 2 is wrong" in failure.reason and "wrong sign" in failure.reason


def test_a_match_that_chance_could_make_is_not_named():
    failure = failure_of(assert_close, 3, lambda w: w.step(2, {"you count from 1": 3}))
    assert "count from 1" not in failure.reason and failure.share == 0.5


@pytest.mark.parametrize("value", ["7", None, [1, 2, 3], [1, np.nan], {1, 3}, [[1, 2], [3]]])
def test_an_answer_of_another_form_is_told_the_form(value):
    assert "asks for 2 finite numbers" in failure_of(assert_close, value, [5, 9]).reason


def test_a_wrong_choice_is_told_its_case_and_what_it_does():
    def show():
        print("first: A cost\n  that is squared.\nsecond: Another.")

    def choose(value):
        options = {"mean": "It suits squares.", "median": "It suits sizes."}
        case = lambda: printed_case("first", show)  # noqa: E731
        return failure_of(assert_choice, value, "mean", "Why.", options=options, case=case)

    assert choose("median").reason.splitlines() == [
        "Your case: A cost that is squared.",
        "You chose 'median'. It suits sizes.",
        "Why.",
    ]
    assert [choose(x).share for x in ("meann", "medain", "mean or median", 3)] == [0.75, 0, 0, 0]


def test_a_number_in_place_of_a_parameter_is_named():
    def scaled(values, tau):
        return tau * max(values)

    def inputs(draw):
        return draw.numbers(1, 30), draw.choice([0.1, 0.3, 0.8])

    failure = failure_of(assert_agrees, lambda values, tau: 0.75 * max(values), scaled, inputs)
    assert failure.reason == "It behaves as if `tau` were a fixed number, such as 0.75."


def test_verdicts_alone_do_not_prove_a_fixed_number():
    def is_large(value, limit):
        return value > limit

    def inputs(draw):
        return draw.each(1.5, 2.5, 1.7, 3.5), draw.each(0.2, 9, 0.4, 8)

    failure = failure_of(assert_agrees, lambda value, limit: value**2 > 4, is_large, inputs)
    assert "fixed number" not in failure.reason


def test_a_failing_example_is_shrunk_and_stays_valid():
    def last(values):
        return values[-1]

    def rising(draw):
        return (draw.sequence(sorted(draw.sample(range(-40, 60), draw.n + 7))),)

    trial = failure_of(assert_agrees, min, last, rising).trial
    unshrunk = trial.example(*_cases(last, rising, True))[0]
    call = trial.small_example()[0]
    values = [*trial.failing_case[0]]
    assert len(call) < len(unshrunk) and len(values) >= 8 and values == sorted(set(values))


@pytest.mark.parametrize(("value", "is_ambiguous"), [(22.917, True), (0, True), (8.562, False)])
def test_an_answer_that_several_slips_give_is_kept_from_the_known_mistakes(value, is_ambiguous):
    failure = failure_of(assert_close, value, mean_size)
    assert failure.ambiguous == [value] * is_ambiguous
    assert ("does not show which step" in failure.reason) == is_ambiguous


@pytest.mark.parametrize(
    ("value", "right", "is_named"),
    [
        ([0.6, 0.57], [0.60218, 0.5729], True),
        ([0.6021, 0.5741], [0.60218, 0.5729], False),
        ([0, 0.9], [0.049, 0.949], False),
    ],
)
def test_only_a_rounded_answer_is_told_that_it_has_too_few_decimals(value, right, is_named):
    reason = failure_of(assert_close, value, right).reason
    assert ("right only to 2 decimals" in reason) == is_named


@pytest.mark.parametrize(
    ("numbers", "is_distinctive"),
    [
        ([8], False),
        ([599], False),
        ([4100], False),
        ([0.875], False),
        ([0.167], False),
        ([9, 9, -9], False),
        ([16.5, 0.9], True),
        ([2225], True),
        ([-5.982], True),
        ([36.25], False),  # one of the data
    ],
)
def test_only_distinctive_numbers_are_evidence(numbers, is_distinctive):
    assert _is_distinctive(numbers, [3, -36.25]) == is_distinctive


@pytest.mark.parametrize(
    ("value", "right", "is_named"),
    [(80, 900, False), (0.125, 40, False), (15 / 131, 14 / 131, False), (15 / 131, 14 / 127, True)],
)
def test_a_slip_keeps_its_credit_whether_or_not_it_is_named(value, right, is_named):
    failure = failure_of(assert_close, value, lambda w: w.step(right, {"a day is lost": value}))
    assert ("a day is lost" in failure.reason) == is_named == (not failure.ambiguous)
    assert failure.share >= 0.5
    assert ("a slip could have given it" in failure.reason) == (not is_named)


def test_a_mistake_explains_a_function_only_if_it_fails_on_the_same_cases():
    def inputs(draw):
        return (draw.each(1, 2, 3, 4),)

    def double(x):
        return 2 * x

    trial = failure_of(assert_agrees, lambda x: 2 * x + (x > 3), double, inputs).trial
    assert trial.goes_wrong_like(lambda x: 2 * x + x // 4)
    assert not trial.goes_wrong_like(lambda x: 2 * x + 1)


def test_an_error_that_is_returned_does_not_count_as_raised():
    def first(values):
        if not values:
            raise ValueError
        return values[0]

    def returning(values):
        return values[0] if values else ValueError()

    failure = failure_of(
        assert_rejects, returning, first, lambda draw: ([],), valid=lambda draw: ([1],)
    )
    assert "returned and not raised" in failure.trial.small_example()[1]


@pytest.mark.parametrize(("value", "is_named"), [([9.437, 5.183], True), ([9.437, 3.291], False)])
def test_a_slip_is_not_named_if_it_would_have_spoilt_a_right_entry_too(value, is_named):
    def working(w):
        return w.step(np.array([6.752, 3.291]), {"the rows are swapped": np.array([9.437, 5.183])})

    assert ("rows are swapped" in failure_of(assert_close, value, working).reason) == is_named


@pytest.mark.parametrize(
    ("right", "typed"),
    [
        ("np.sqrt(np.sum(y * p) + 1)", "(np.sum(y * p) + 1) ** 1 / 2"),
        ("(np.sum(y * p) + 1) ** 0.5", "(np.sum(y * p) + 1) ** 1 / 2"),
        ("y @ p / np.sum(p**2)", "y @ p / np.sum(p) ** 2"),
        ("y @ p / (p @ p)", "y @ p / np.sum(p) ** 2"),
        ("y[0] + ratio(y, p)", "y[0] + ratio(p, y)"),
        ("y * p", "np.cumsum(y * p)"),
        ("1 + y[0] * y[1] / p[0]", "1 + y[0] * p[0] / y[1]"),
        ("1 - y[0] / (p[0] + p[1] + 2)", "1 - y[0] / p[0] + p[1] + 2"),
        ("y[0] * (y[1] + p[0] + p[1])", "y[0] * (y[1] + p[1])"),
        ("np.outer(y, p + 3).sum(axis=1)", "np.outer(y, p + 3).sum(axis=0)"),
        ("[y[at] * p[at] for at in [np.argsort(y)]][0]", "np.sort(y) * p"),
    ],
)
def test_a_slip_of_typing_keeps_half(right, typed):
    code = f"def f(y, p): return {right}"
    names = {"np": np, "_added": [code], "ratio": lambda a, b: a.sum() / b.sum()}
    exec(code, names)

    def inputs(draw):
        return tuple(np.array(draw.numbers(1, 20, n=draw.size(3))) for _ in range(2))

    answer = eval(f"lambda y, p: {typed}", names)
    assert failure_of(assert_agrees, answer, names["f"], inputs).share == 0.5


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda xs: [3 * x for x in xs[1:] + xs[:1]], "right values in another order"),
        (lambda xs: [xs[0], 101], "wrong number of values"),
        (lambda xs: [x + 101 for x in xs], ""),
    ],
)
def test_a_wrong_order_or_length_is_told_and_earns_nothing(answer, words):
    def triples(values):
        return [3 * value for value in values]

    def inputs(draw):
        return (draw.sample(range(1, 99), draw.size(4)),)

    failure = failure_of(assert_agrees, answer, triples, inputs)
    assert words in failure.reason and bool(failure.reason) == bool(words) and not failure.share


def test_a_curve_with_the_heights_of_a_listed_slip_keeps_half():
    picture, x, y = drawn(plt.plot, [3, 1, 2], [9, 14, 11]), [3, 1, 2], [1, 5, 2]
    assert share_of(assert_curve, picture, "MAE", x, y, slips=[[9, 14, 11]]) == 0.5
    assert share_of(assert_curve, picture, "MAE", x, y, slips=[[9, 11, 14]]) == 0


def test_repeated_points_do_not_hide_how_many_are_wrong():
    picture = drawn(plt.plot, [1, 2, 5, 6], [2, 2, 0, 0])
    failure = failure_of(assert_curve, picture, "cost", [1, 2, 2, 3], [2, 2, 2, 1])
    assert "one point" not in failure.reason and failure.share == 0


def test_a_number_near_to_what_follows_is_shown_the_method():
    failure = failure_of(lambda: assert_close(2.505, 7.1, follows=lambda: 2.5, steps="Add."))
    assert "near" in failure.reason and "Method: Add." in failure.reason


def test_a_total_in_place_of_its_terms_is_named_and_keeps_half():
    def squares(values):
        return np.square(values)

    def inputs(draw):
        return (draw.numbers(n=draw.size(2)),)

    failure = failure_of(assert_agrees, lambda values: squares(values).sum(), squares, inputs)
    assert "is the total of" in failure.reason and failure.share == 0.5


@pytest.mark.parametrize(("label", "count"), [("MAE", 1), ("first", 2)])
def test_a_wrong_curve_with_no_telling_label_is_shown_beside_the_others(label, count):
    def plot():
        plt.plot([1, 2, 3], [70, 11, 40], label=label)
        plt.plot([1, 2, 3], [3, 90, 8], label="second")

    yours, _ = failure_of(assert_curve, drawn(plot), "MAE", [1, 2, 3], [1, 5, 2]).points
    assert "[70, 11, 40]" in yours and yours.count("y = ") == count


def test_results_padded_with_nans_keep_most_of_their_points():
    def changes(values):
        return np.diff(values)

    def inputs(draw):
        return (draw.numbers(n=draw.size(3)),)

    failure = failure_of(assert_agrees, lambda v: [np.nan, np.nan, *changes(v)], changes, inputs)
    assert "NaNs besides" in failure.reason and failure.share == 0.75


@pytest.mark.parametrize(("kept", "end"), [(slice(-1), "last"), (slice(1, None), "first")])
def test_a_function_that_misses_one_end_of_its_data_keeps_half(kept, end):
    def spread(values):
        return np.std(values)

    def inputs(draw):
        return (draw.numbers(n=draw.size(3)),)

    failure = failure_of(assert_agrees, lambda values: spread(values[kept]), spread, inputs)
    assert f"without their {end} value" in failure.reason and failure.share == 0.5


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (-0.186, "has the wrong sign"),
        (18.58, "100 times too large"),
        (0.2, "more decimals"),
        (0.8, "is not right$"),
        (0.297, "is not right$"),
    ],
)
def test_a_quick_check_tells_the_form_of_a_wrong_number(typed, words):
    mark = _check_digit(0.1858, "share", _MARK_LENGTH)
    assert re.search(words, _value_form(np.array([typed]), "share", mark, [mark[0]]))


def test_a_quick_check_tells_a_mistake_from_a_number_with_the_same_two_decimals():
    assert _mistake_mark(0.94024, "skill") == _mistake_mark(0.94, "skill")
    assert _mistake_mark(0.94024, "skill") != _mistake_mark(0.937, "skill")


def test_a_quick_check_blames_a_blank_id_only_if_every_number_fits_it():
    def right(name, version):
        return {"first": 1.377, "second": 90.213}[name] + version

    known = {"values": {}, "marks": {}, "finer": {}}
    for name in ("first", "second"):
        marks = [_check_digit(right(name, version), name, _MARK_LENGTH) for version in range(64)]
        known["values"][name] = "student_id", "label", " ".join(m[0] for m in marks), []
        known["marks"][name] = " ".join(marks)
        known["finer"][name] = "".join(_mistake_mark(right(name, v), name)[0] for v in range(64))
    blank, own = _version("", "label"), _version("s1", "label")
    early = {"student_id": "s1", "first": right("first", blank), "second": right("second", blank)}
    assert "before an id is typed" in _value_faults(known, early)[0]
    near = early | {"second": early["second"] - 0.004}
    assert "before an id is typed" not in _value_faults(known, near)[0]
    fault, caution = _value_faults(known, early | {"second": right("second", own)})
    assert fault.endswith("is not right.") and "misses about 1 in 16" in caution


def test_a_subclass_of_set_agrees_with_its_items():
    class Labels(set):
        pass

    assert values_agree(Labels("ab"), {"a", "b"}, 0, 0)
    assert not values_agree(Labels("a"), {"a", "b"}, 0, 0)
