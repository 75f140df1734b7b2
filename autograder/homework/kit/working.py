"""A question's working, which can be run again with some of its steps done wrongly."""

import functools
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.homework.kit.calls import _in_words
from autograder.homework.kit.credit import _HALF, _same
from autograder.homework.kit.evidence import _last_place, _reach, _shared_unit

# How often an unrelated error may give the same number as some wrong steps do: for the mark to
# follow one such step, and for it to follow two or for feedback to name any.
_SOMETIMES, _SELDOM = 0.15, 0.02


class _Working:
    """One run of `working(w)`. Each wrong step is known by words that can follow "if"."""

    def __init__(self, *wrong: str) -> None:
        self.wrong = wrong
        self.keeps: dict[str, float] = {}
        self.shown: dict[str, Any] = {}
        self.is_ambiguous = False  # other wrong steps, or chance, could give the student's answer

    def slip(self, words: str, keeps: float = _HALF) -> bool:
        """Whether this run makes that slip."""
        self.keeps[words] = keeps
        return words in self.wrong

    def step(self, right: Any, slips: Any = (), ideas: Any = ()) -> Any:
        """`right`, or what stands in its place under a slip or a wrong idea that this run makes."""
        for options, keeps in ((slips, _HALF), (ideas, 0)):
            for words in options:
                if self.slip(words, keeps):
                    right = options[words]
        return right

    def show(self, what: str, value: Any) -> Any:
        """An intermediate result, which a student with a wrong answer is shown."""
        self.shown[what] = value
        return value

    def lines(self, answer: Any) -> list[str]:
        """Any result that happens to be the answer, or an entry of it, is left out."""
        secret = [answer, *np.ravel(answer)]
        return [
            f"{what}: {_in_words(value, 5)}."
            for what, value in self.shown.items()
            if not any(_same(value, each, 0.001) for each in secret)
        ]


@functools.lru_cache(2000)
def _results_of(*numbers: Any) -> dict[int, Any]:
    """Kept for each working and version, since they are the same for every student."""
    return {}


def _wrong_results(working: Callable[..., Any], right: _Working, count: int) -> dict[Any, Any]:
    """What each choice of `count` wrong steps gives."""
    found = {}
    for wrong in itertools.combinations(right.keeps, count):
        try:
            with np.errstate(all="ignore"):
                found[wrong] = np.ravel(working(_Working(*wrong))).astype(float)
        except (ArithmeticError, LookupError, ValueError):  # these steps cannot go together
            continue
    return found


def _cause_of(
    got: Any, expected: Any, working: Any, right: _Working, data: str
) -> tuple[str, "float | None"]:
    """The wrong steps that give these entries, and what they keep; None if no such steps do.

    The words are empty unless there is just one match, which chance is unlikely to make. Where
    it is not unlikely enough for them to be told, `right.is_ambiguous` is set.
    """
    off = np.abs(got - expected) > 0.001
    unit = np.array([_last_place(number) for number in got])
    reach = np.array([_reach(number) for number in got])
    known = _results_of(working.__code__, data, expected.tobytes(), *right.lines(expected))
    for count, limit in ((1, _SOMETIMES), (2, _SELDOM)):
        if count not in known:
            known[count] = _wrong_results(working, right, count)
        results = {key: row for key, row in known[count].items() if row.shape == got.shape}
        table = np.reshape([*results.values()], (-1, len(got)))
        fits = (np.abs(table - got) <= reach)[:, off].all(axis=1)
        if not (matches := [*itertools.compress(results, fits)]):
            continue
        # Errors of this size spread over a stretch, of which each rival result takes one unit.
        gap, every = np.abs(got - expected)[off], np.append(got, table)
        if (every % 10 == 0).mean() > 0.5:  # such as costs in tens of dollars
            unit = np.maximum(unit, 10)
        is_rival = (np.abs(table - expected)[:, off] <= 2 * gap).all(axis=1)
        rivals = {(*row,) for row in table[is_rival][:, off].tolist()}
        coarse = np.maximum(unit, [*map(_shared_unit, got, expected)])
        chance, at_worst = (
            len(rivals - {(*expected[off],)}) * np.prod(np.minimum(each[off] / (4 * gap), 1))
            for each in (unit, coarse)
        )
        keeps = max(float(np.prod([right.keeps[words] for words in key])) for key in matches)
        # A step that would have changed the right entries too is not the one that was made.
        fits_all = (np.abs(results[matches[0]] - got) <= np.maximum(reach, 0.001)).all()
        right.is_ambiguous = at_worst > _SELDOM or not fits_all or (count == 1 and len(matches) > 1)
        if chance > limit or matches[1:]:
            return "", keeps if count == 1 else None
        return ", and ".join(matches[0]), keeps
    return "", None
