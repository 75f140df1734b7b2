"""Random numbers of a student's own."""

import types
from collections.abc import Sequence
from random import Random
from typing import Any

# Each personal question has this many versions, so that every one of them can be verified.
_VERSIONS = 64
# Its numbers are the same in every class, since the quick checks are worked out once for all.
_EVERYONE = "everyone"
_class = types.SimpleNamespace(key="", book="", version=None)


def _set_class(key: "str | None", book: str = "") -> None:
    """The key is "" in the book's public copy, and None for notebooks from before keys."""
    _class.key, _class.book = key, book


class _StableRandom(Random):
    """Python promises the same numbers in every version only of `random()`, so all rest on it."""

    def randint(self, a: int, b: int) -> int:
        return a + int(self.random() * (b - a + 1))

    def randrange(self, *limits: Any) -> Any:
        return self.choice(range(*limits))

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def choice(self, seq: Any) -> Any:
        return seq[int(self.random() * len(seq))]

    def choices(self, population: Any, *, k: int = 1) -> Any:  # type: ignore[override]
        random, count = self.random, len(population)
        return [population[int(random() * count)] for _ in range(k)]

    def sample(self, population: Any, k: int) -> Any:  # type: ignore[override]
        left = [*population]
        return [left.pop(int(self.random() * len(left))) for _ in range(k)]

    def shuffle(self, x: Any) -> None:
        x[:] = self.sample(x, len(x))

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Nearly normal: twelve uniform numbers add up to a variance of 1."""
        total = -6.0
        for _ in range(12):
            total += self.random()
        return mu + sigma * total


def normalised_id(typed: object) -> str:
    """Letter case and spaces make no difference to an id."""
    return "".join(f"{typed}".casefold().split())


def _version(identifier: object, question: str) -> int:
    is_shared = identifier == _EVERYONE
    if _class.version is not None and not is_shared:
        return int(_class.version)
    key = "" if is_shared else _class.key
    chance = _StableRandom(f"{key}/{normalised_id(identifier)}/{question}")
    return chance.randint(0, _VERSIONS - 1)


def personal_random(identifier: object, question: str) -> Random:
    """The same random numbers on every computer for one class, identifier and question."""
    if _class.key is None:
        return Random(normalised_id(identifier) + "/" + question)
    return _StableRandom(f"{question}/{_version(identifier, question)}")


def personal_choice(
    identifier: object, question: str, options: Sequence[Any], *, before: Any = None
) -> Any:
    """One of the options. A notebook from before keys gets what all students had `before`."""
    return before if _class.key is None else options[_version(identifier, question) % len(options)]
