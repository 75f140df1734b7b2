"""The hidden tests of numbers that a student works out or constructs."""

import re
from typing import Any

from autograder.homework.kit.calls import _in_words
from autograder.homework.kit.closeness import as_built_in
from autograder.homework.kit.credit import _HALF, _SLIP, _holds, _same, _Unmet, require
from autograder.homework.kit.forms import _form_of, _is_near
from autograder.homework.kit.personal import _class

_TYPED = 0.001  # how far off a number that the student sets may be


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
) -> None:
    """A number or sequence that the student set is right. The right one is never told.

    `n` is the number of values behind it. `follows()` works it out from the student's own
    earlier answer, so that a slip there costs nothing here. `data` tells the student which
    numbers they were given. `slips` are the results of one wrong step, which keep half.
    `steps` says what to check, where the form of a wrong answer does not explain it.
    """
    if _class.key is None:  # notebooks from before keys asked for two decimals
        within = max(within, 0.01)
    within *= 1.0001  # an answer exactly at the limit is inside it
    if _same(value, expected, within):
        return
    is_trivial = _same(value, 0) or _same(value, 1)
    if follows and not is_trivial and _holds(lambda: _same(value, follows(), within)):
        return
    yours = f"{f'For {data}, your' if data else 'Your'} answer is {_in_words(value)}"
    is_rounded = follows and not is_trivial and _holds(lambda: _same(value, follows(), 0.01))
    require(not is_rounded, f"{yours}, which has too few right decimals.", _SLIP)
    words, share = _form_of([value], [expected], [n], within)
    # One number can fit a form by chance, so only the forms that are plain to see are named.
    if is_trivial or (share < _SLIP and not re.search("square of|n times|n - 1", words)):
        words, share = "", 0
    words = re.sub("is rounded to .*", "has too few decimals", words)
    words = re.sub("is n times .*", f"is {n} times the right one", words)
    require(not words, f"{yours}, which {words}.", share)
    advice = f" Check each step. {steps}" * bool(steps)
    got, right = as_built_in(value), as_built_in(expected)
    if isinstance(got, list) and isinstance(right, list) and len(got) == len(right):
        wrong = [at + 1 for at in range(len(right)) if not _same(got[at], right[at], within)]
        if len(wrong) < len(right):
            places = " and ".join(f"{at}" for at in wrong)
            which = f"entries {places} are" if wrong[1:] else f"entry {places} is"
            raise _Unmet(f"{yours}: {which} wrong.{advice}", 1 - len(wrong) / len(right))
    is_near = _is_near(got, right, 0.01, 0.005) and not is_trivial
    near = f"{yours}, which is near, but off by more than {within:.1g}.{advice}"
    require(not is_near, near, _SLIP)
    is_slip = not is_trivial and any(_same(value, slip, within) for slip in slips)
    require(not is_slip, f"{yours}, which comes from one wrong step.{advice}", _HALF)
    raise _Unmet(f"{yours}, which is not right.{advice}")


def assert_reaches(value: float, target: float, what: str, *, start: float) -> None:
    """A constructed example takes `what` as far as `target`, from the `start` that is no feat."""
    progress = (value - start) / (target - start)
    needed = f"{'at least' if target > start else 'at most'} {target:.6g}"
    share = _SLIP if progress >= 0.75 else _HALF if progress >= 0.4 else 0.25 * (progress > 0.1)
    require(progress >= 1 - 1e-9, f"{what} is {value:.6g}; {needed} is needed.", share)
