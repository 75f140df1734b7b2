"""Numbers worked out before an id was typed keep half, and are called that only on evidence."""

from types import SimpleNamespace

import pytest

from autograder.homework.kit.credit import _Unmet
from autograder.judge.retrying import _allow_for_blank_seed
from autograder.judge.suite import Outcome


@pytest.mark.parametrize(
    ("ambiguous", "is_named"), [([False], True), ([True], False), ([True, True], True)]
)
def test_one_ambiguous_number_proves_no_blank_id(ambiguous, is_named):
    errors = {f"test_{at}": _Unmet("It is not right.") for at in range(len(ambiguous))}
    for error, is_so in zip(errors.values(), ambiguous, strict=True):
        error.ambiguous = [4] * is_so
    outcome = Outcome(errors=errors)
    _allow_for_blank_seed(SimpleNamespace(test_points=dict.fromkeys(errors, 1)), outcome)
    assert outcome.share("test_0") == 0.5
    assert ("before an id is typed" in outcome.error("test_0").reason) == is_named
