"""A failing example for a plotting function that went wrong, taken from its public quick check."""

import re
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, Self

from autograder.homework.kit.calls import _call_text, _in_words
from autograder.sandbox.rpc import was_raised_remotely

_ANOTHER_FAULT = "The call below raises no error, but its plot is not right."
_RAISES = "That is on the test's input. On the one below, your function raises an error."


@dataclass
class DrawingTrial:
    """Feedback questions it as it does a failed `assert_agrees`."""

    name: str
    check: str  # the master's own code
    given: Callable[[], dict[str, Any]]
    curve: str = ""  # the one that is wrong; empty if the function raised
    function: Any = None
    named: str = ""
    fault: str = ""  # of the curve in the example, which may differ from that on the test's input
    remark: str = ""  # if only one of the example and the test's input raises

    @classmethod
    def behind(
        cls, error: BaseException | None, check: str, given: Callable[[], dict[str, Any]]
    ) -> Self | None:
        """None unless the check draws, and the function raised or drew a curve's points wrongly."""
        plot = re.search(r"drawn\((\w+)", check)
        curve = "" if was_raised_remotely(error) else getattr(error, "curve", None)
        return cls(plot[1], check, given, curve) if plot and curve is not None else None

    def is_shown_by(self, example: str) -> bool:
        return bool(self.curve) and example.startswith(f"{self.name}(")

    def small_example(self) -> tuple[str, str, str] | None:
        names, calls = self.given(), []
        draw, compare = names["drawn"], names["assert_curve"]

        def assert_curve(picture: Any, name: str, *points: Any, **options: Any) -> None:
            if name.split()[0] == self.curve.split()[0]:
                compare(picture, name, *points, **options)

        if self.curve:
            names |= {"assert_curve": assert_curve, "assert_labelled": lambda *_, **__: None}

        def drawn(function: Any, *arguments: Any) -> Any:
            calls.append(_call_text(self.name, arguments))
            return draw(function, *arguments)

        try:
            exec(
                self.check, names | {self.name: self.function, "drawn": drawn, "check": nullcontext}
            )
        except Exception as error:
            if was_raised_remotely(error):
                self.remark = _RAISES * bool(self.curve)
                return calls[-1], _in_words(error), "draws the plot, with no error"
            self.remark = _ANOTHER_FAULT * (not self.curve)
            if points := getattr(error, "points", None):
                self.fault = str(error) if self.curve else ""
                return calls[-1], points[0], points[1]
            if isinstance(error, AssertionError):
                return calls[-1], str(error), "draws the plot that the question describes"
        return None
