"""The hidden tests of numbers that a student works out or constructs."""

import re
from typing import Any

import numpy as np

from autograder.homework.kit.calls import _in_words
from autograder.homework.kit.closeness import _unwrapped, is_number
from autograder.homework.kit.credit import _HALF, _SLIP, _holds, _same, _Unmet, require
from autograder.homework.kit.evidence import _is_distinctive
from autograder.homework.kit.forms import _form_of, _is_near, _numbers_in
from autograder.homework.kit.personal import _class
from autograder.homework.kit.working import _cause_of, _Working

_TYPED = 0.001  # how far off a number that the student sets may be
_AMBIGUOUS = "Your answer alone does not show which step went wrong."
_followed: set[str] = set()  # the names behind each `follows` that accepted an answer


def assert_close(
    value: Any,
    expected: Any,
    *,
    n: int = 0,
    follows: Any = None,
    data: str = "",
    steps: str = "",
    within: float = _TYPED,
    slips: Any = (),
    reached: Any = None,
) -> None:
    """A number or sequence that the student set is right. The right one is never told.

    `expected` is that value, or the working that gives it. `n` is the number of values behind it.
    `follows()` works it out from the student's own earlier answer, so that a slip there costs
    nothing here. `data` tells the student which numbers they were given, and `steps` the method.
    `slips` are results that keep half. `reached(value)` says what a wrong candidate scores.
    """
    if _class.key is None:  # notebooks from before keys asked for two decimals
        within = max(within, 0.01)
    within *= 1.0001  # an answer exactly at the limit is inside it
    right, working = _Working(), expected if callable(expected) else None
    expected = working(right) if working else expected
    if _same(value, expected, within):
        return
    is_trivial = _same(value, 1) or _holds(lambda: all(_same(x, 0) for x in np.ravel(value)))
    if follows and not is_trivial and _holds(lambda: _same(value, follows(), within)):
        _followed.update(getattr(getattr(follows, "__code__", None), "co_names", ()))
        return
    yours = f"{f'For {data}, your' if data else 'Your'} answer is {_in_words(value)}"
    words, share = ("", 0.0) if is_trivial else _plain_form(value, expected, n, within)
    is_near = follows and not is_trivial and _holds(lambda: _same(value, follows(), 0.01))
    got, wanted = _entries(value, expected), np.ravel(expected)
    shown = right.lines(expected)
    method = [f"Method: {steps}"] * bool(steps)
    method += ["Compare your working with these right steps, on your data:"] * bool(shown)
    method += [f"- {line}" for line in shown]
    require("decimal" not in words, "\n".join([f"{yours}, which {words}.", *method]), share)
    near = f"{yours}, which is near, but off by more than {within:.1g}."
    require(not is_near, "\n".join([near, *method]), _SLIP)
    at_hand = _numbers_in(" ".join([data, *shown]))
    is_telling = got is not None and _is_distinctive(got[np.abs(got - wanted) > within], at_hand)
    # A form that keeps most points can be seen in the number. The others are guesses at a cause.
    verdict = f", which {words if is_telling or share == _SLIP else 'is not right'}."
    if got is None:
        form = f"{wanted.size} finite numbers" if np.ndim(expected) else "one finite number"
        verdict = f", which {words}." if words else f", and the question asks for {form}."
    elif share < _SLIP:
        cause, keeps = "", None
        if working and not is_trivial:
            cause, keeps = _cause_of(got, wanted.astype(float), working, right, data)
        is_telling = is_telling and not right.is_ambiguous
        if cause or not words:
            if any(_same(value, slip, within) for slip in slips):
                cause, keeps, is_telling = "", _HALF, False  # it has another explanation too
            verdict, share = _judged(got, wanted, within, bool(cause), keeps, bool(data))
            verdict += f" That is what you get if {cause}." * bool(cause and is_telling)
            share *= not is_trivial
    lines = [reached(float(got[0]))] if reached and got is not None else []
    is_ambiguous = is_trivial or (got is not None and not is_telling)
    if is_ambiguous and not (words and share == _SLIP):
        is_unexplained = share > 0 and verdict == ", which is not right."
        credit = " It counts as partly right, since a slip could have given it." * is_unexplained
        lines.append(_AMBIGUOUS + credit)
    error = _Unmet("\n".join([yours + verdict, *lines, *method]), share)
    error.ambiguous = [value] * is_ambiguous
    raise error


def _plain_form(value: Any, expected: Any, n: int, within: float) -> tuple[str, float]:
    """One number can fit a form by chance, so only the forms that are plain to see are named."""
    if isinstance(value, dict) and _same([*value.values()], expected, within):
        return "is a dict, where a sequence belongs", _SLIP
    words, share = _form_of([value], [expected], [n], within)
    is_common = any(_same(value, whole) for whole in range(13))
    if share < _SLIP and (is_common or not re.search("square of|n times|n - 1", words)):
        return "", 0
    if "rounded" in words and not _is_rounded(value, expected):
        return "", 0
    words = words.replace("is rounded to", "is right only to")
    return re.sub("is n times .*", f"is {n} times the right one", words), share


def _is_rounded(value: Any, expected: Any) -> bool:
    """Not a long number that is merely near, nor a round one that rounding would leave far off."""
    return _same(value, np.round(value, 2)) and _is_near(value, expected, 0.0051, 0.2)


def _entries(value: Any, expected: Any) -> Any:
    """The answer as a flat array, or None if it has another form than the right one."""
    if np.ndim(expected) == 0:
        return np.ravel(value).astype(float) if is_number(value) else None
    is_whole = _holds(lambda: len(value) == len(expected) and all(map(is_number, value)))
    is_flat = is_whole and np.ndim(expected) == 1 and not isinstance(value, (set, dict))
    return np.array([np.ravel(item)[0] for item in value], dtype=float) if is_flat else None


def _judged(
    got: Any, wanted: Any, within: float, has_cause: bool, keeps: "float | None", is_by_hand: bool
) -> tuple[str, float]:
    """What to say of an answer of the right form, and its share. Each right entry counts."""
    wrong = [at for at in range(len(got)) if not _same(got[at], wanted[at], within)]
    got, wanted, count = got[wrong], wanted[wrong], len(got)
    # A fraction near 1, such as a share of variance, is near by what it leaves.
    size = np.minimum(np.abs(wanted), np.where((wanted > 0) & (wanted < 1), 1 - wanted, np.inf))
    limit, near_keeps = (0.1, _HALF) if is_by_hand else (0.05, 0.25)
    verdict = "not right"
    if _is_near(got, wanted, 0 if has_cause else 0.01, 0.005) and not (has_cause and not keeps):
        verdict, keeps = f"near, but off by more than {within:.1g}", _SLIP
    elif keeps is None and (np.abs(got - wanted) <= limit * size).all():
        verdict, keeps = f"wrong, but within {limit:.0%} of the right one", near_keeps
    said = f", which is {verdict}."
    if len(wrong) < count:
        places = " and ".join(f"{at + 1}" for at in wrong)
        which = f"entries {places} are" if wrong[1:] else f"entry {places} is"
        said = f": {which} wrong (counting from 1), and the rest is close enough."
        words, share = _plain_form(got, wanted, 0, within)
        if words and not has_cause and got.all():
            said += f" The wrong part {words}." * (share == _SLIP or _is_distinctive(got))
            keeps = share
    return said, 1 - len(wrong) * (1 - (keeps or 0)) / count


def assert_reaches(value: float, target: float, what: str, *, start: float, data: str = "") -> None:
    """A constructed example takes `what` as far as `target`, from the `start` that is no feat.

    `data` is a sentence with the scores behind the value.
    """
    value = _unwrapped(value)
    progress = (value - start) / (target - start)
    needed = f"{'at least' if target > start else 'at most'} {target:.6g}"
    share = _SLIP if progress >= 0.75 else _HALF if progress >= 0.4 else 0.25 * (progress > 0.1)
    reason = f"{data} {what} is {value:.6g}; {needed} is needed."
    require(progress >= 1 - 1e-9, reason.strip(), share)
