"""A question with one set of numbers: its text, its answer and its worked solution."""

import math
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from regcourse.practice.bank.draw import Draw
from regcourse.practice.bank.wording import NUMBER, shown, tidied

Numbers = tuple[str, ...]


def three_figures(value: float) -> float:
    """Half a unit in the third significant figure: how near an answer must be."""
    return 0.005 * 10 ** math.floor(math.log10(abs(value))) if value else 0


class Option(NamedTuple):
    text: str
    right: bool
    why: str


@dataclass
class Variant:
    """All text is plain. `wrong` maps what is said about a known mistake to the value it gives."""

    text: str
    answer: float
    steps: list[str]
    wrong: dict[str, float]
    unit: str = ""
    whole: bool = False  # the answer is a count, and must be exact

    def __post_init__(self) -> None:
        self.text, self.steps = tidied(self.text), list(map(tidied, self.steps))
        self.answer = round(float(self.answer), 10) + 0
        self.wrong = {tidied(why): round(float(value), 10) + 0 for why, value in self.wrong.items()}

    @property
    def numbers(self) -> Numbers:
        """The numbers that are given. Two variants that only reorder them count as the same."""
        return tuple(sorted(NUMBER.findall(self.text)))

    def tolerance(self, value: float) -> float:
        """How near to the answer, or to a wrong value, a number must be to count as it."""
        return 0 if self.whole and value.is_integer() else three_figures(value)

    def is_unambiguous(self) -> bool:
        """Whether the answer is not zero, and no rounding turns one value into another."""
        pairs = combinations([self.answer, *self.wrong.values()], 2)
        return self.answer != 0 and all(
            abs(a - b) > 2 * (self.tolerance(a) + self.tolerance(b)) for a, b in pairs
        )

    def options(self, count: int = 4) -> list[Option]:
        """The answer among the first known mistakes, shuffled, for a show of hands."""
        values = [("", self.answer), *self.wrong.items()][:count]
        options = [Option(self.with_unit(value), not why, why) for why, value in values]
        return Draw(self.text).shuffled(options)

    def with_unit(self, value: float) -> str:
        return f"{shown(value)} {self.unit}".replace(" %", "%").strip()
