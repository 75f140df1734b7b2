"""A failing example for a function whose tests declare no inputs, such as one that fits a model."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from autograder.homework.kit.calls import _in_words
from autograder.homework.kit.credit import _same
from autograder.homework.kit.examples import _value_of


@dataclass
class ListedTrial:
    """Feedback questions it as it does a failed `assert_agrees`."""

    name: str
    rights: dict[str, Any]  # what the solution gives for each of the answer's public examples
    given: Callable[[], dict[str, Any]]
    function: Any = None
    named: str = ""

    def is_shown_by(self, example: str) -> bool:
        return example in self.rights

    def small_example(self) -> tuple[str, str, str] | None:
        names = self.given() | {self.name: self.function}
        for example, right in self.rights.items():
            if not _same(value := _value_of(example, names), right):
                return example, _in_words(value), _in_words(right)
        return None
