"""Making a question's valid inputs: large ones for hidden tests, and small ones to show."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.homework.kit.calls import _as_result, _call_each
from autograder.homework.kit.personal import _StableRandom
from autograder.homework.kit.source_text import _as_code

_HIDDEN_SIZES = (3, 4, 5, 6, 7, 8, 1, 2, 9, 12, 15, 40)
_PUBLIC_SIZES = (2, 3, 4, 1, 5) * 10 + (6, 7, 8, 9, 12) * 2


class _Draw(_StableRandom):
    """The maker of one input. Cases take turns at whole numbers, decimals, lists and arrays."""

    def begin(self, turn: int, n: int, small: bool) -> None:
        self.turn, self.n, self.small = turn, n, small

    def size(self, least: int = 1) -> int:
        """This case's length, raised to `least`. `numbers` uses it from then on."""
        self.n = max(self.n, least)
        return self.n

    def each(self, *options: Any) -> Any:
        """The options in turn, so that each is sure to occur."""
        return options[(self.turn + self.turn // 12) % len(options)]

    def number(self, low: float = -20, high: float = 20) -> float:
        is_whole = self.turn % 4 in (0, 3)
        if self.small or self.turn % 4 == 3:  # few values, so that some repeat
            start = max(low, min(-3, high - 9))
            low, high = start, min(high, start + 9)
        if (is_whole or self.small) and math.floor(high) - math.ceil(low) >= 1:
            whole = self.randint(math.ceil(low), math.floor(high))
            is_half = self.turn % 4 == 2 and whole + 0.5 <= high and self.random() < 0.5
            return whole + 0.5 if is_half else whole
        value = self.uniform(low, high)
        return min(max(round(value, 2), low), high) if self.small else value

    def numbers(self, low: float = -20, high: float = 20, n: "int | None" = None) -> Any:
        return self.sequence([self.number(low, high) for _ in range(self.n if n is None else n)])

    def sequence(self, values: Any) -> Any:
        """These numbers as a list or as an array of floats."""
        return np.array(values, dtype=float) if self.turn % 2 else [*values]


def _cases(
    solution: Callable[..., Any], inputs: Callable[[Any], Any], public: bool
) -> tuple[list[Any], list[Any]]:
    """Inputs with the solution's results. The public ones come shortest first."""
    held = [cell.cell_contents for cell in inputs.__closure__ or ()]
    options = (getattr(part, "__code__", None) or repr(part) for part in held)
    key = inputs.__code__, public, *options
    made = solution.__dict__.setdefault("cases", {})
    if key not in made:
        draw, cases = _Draw(f"{solution.__name__}/{inputs.__name__}/{public}"), []
        for turn, n in enumerate(_PUBLIC_SIZES if public else _HIDDEN_SIZES):
            draw.begin(turn, n, public)
            case = inputs(draw)
            cases.append(case if isinstance(case, tuple) else (case,))
        if public:
            hidden = {_as_code(case) for case in _cases(solution, inputs, False)[0]}
            written = [_as_code(case) for case in cases]
            texts = dict(zip(written, cases, strict=False))
            # An input that keeps coming up, such as two empty lists, is no secret.
            shown = [text for text in texts if text not in hidden or written.count(text) > 2]
            cases = [texts[text] for text in sorted(shown, key=len)]
        made[key] = cases, [_as_result(*outcome) for outcome in _call_locally(solution, cases)]
    return made[key]


_call_locally = _call_each  # the grader sends `_call_each` to where the student's code runs
