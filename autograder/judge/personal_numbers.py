"""A master's generators of personal numbers, run once for each student and not in every test."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from types import FunctionType
from typing import Any


def is_generator(value: object) -> bool:
    """Whether this is a function that draws personal numbers for the identifier given to it."""
    if not isinstance(value, FunctionType):
        return False
    return value.__code__.co_argcount == 1 and "personal_random" in value.__code__.co_names


class RememberedGenerator:
    def __init__(self, generator: Callable[..., Any]) -> None:
        self.generator, self.__name__ = generator, generator.__name__
        self.drawn: dict[str, Any] = {}  # by identifier; emptied for each submission

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        match arguments:
            case [str(identifier)] if not named:
                if identifier not in self.drawn:
                    self.drawn[identifier] = self.generator(identifier)
                with suppress(TypeError):  # an iterator cannot be copied, so it is made anew
                    return deepcopy(self.drawn[identifier])
        return self.generator(*arguments, **named)
