"""Random numbers that are the same for the same seed, on any machine and version of Python."""

import random
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")


class Redraw(Exception):
    """These numbers do not suit the question, so the generator is run again."""


def require(condition: object) -> None:
    if not condition:
        raise Redraw


class Draw:
    def __init__(self, seed: str, for_exam: bool = False) -> None:
        self._for_exam = for_exam
        # Python hashes a string seed with SHA-512, and keeps only `random` alike across versions.
        self._uniform = random.Random(seed).random

    def bound(self, site: int, *, exam: int) -> int:
        """The end of a range that must be wider for a large class's exam.

        The site's range stays, because readers' saved answers belong to its numbers.
        """
        return exam if self._for_exam else site

    def whole(self, low: int, high: int, step: int = 1) -> int:
        """One of low, low + step, ..., high."""
        return self.one_of(range(low, high + 1, step))

    def one_of(self, choices: Sequence[T]) -> T:
        return choices[int(self._uniform() * len(choices))]

    def shuffled(self, values: Iterable[T]) -> list[T]:
        return sorted(values, key=lambda _: self._uniform())

    def wholes(self, count: int, low: int, high: int, step: int = 1) -> Any:
        """An array of different numbers, in no order."""
        return np.array(self.shuffled(range(low, high + 1, step))[:count])

    def signed(self, count: int, low: int, high: int) -> Any:
        """An array of different sizes from low to high. Half, rounded down, are negative."""
        signs = self.shuffled([-1] * (count // 2) + [1] * (count - count // 2))
        return self.wholes(count, low, high) * signs
