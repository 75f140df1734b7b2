"""What a student's code may do with a judge's object: use what a test's own class makes public."""

from collections.abc import Iterator
from typing import Any

from autograder.sandbox import refusals
from autograder.sandbox.operations import ON_ONE, run_special_method

TESTS_MODULE = "hidden_tests"
_OF_A_FUNCTION = ("__name__", "__qualname__", "__doc__")
_SPECIAL = (*ON_ONE, "__copy__", "__deepcopy__")


def is_tests_own(value: object) -> bool:
    """Whether its class is defined in a cell of the master."""
    return type(value).__module__ == TESTS_MODULE


def is_public(name: str) -> bool:
    return not name.startswith("_") or name.startswith("__sklearn_")


def public_attribute(owner: object, name: str) -> Any:
    if name in _OF_A_FUNCTION or (is_tests_own(owner) and is_public(name)):
        return getattr(owner, name)
    if name == "__dict__" and is_tests_own(owner):  # scikit-learn looks here for what was fitted
        return {key: value for key, value in vars(owner).items() if is_public(key)}
    if not name.startswith("_"):
        refusals.note(refusals.TESTS_OBJECT)
    raise AttributeError(name)


def public_special_method(owner: Any, name: str, *args: Any) -> Any:
    sets_public = (
        name in ("__setattr__", "__delattr__")
        and type(args[0]) is str
        and not args[0].startswith("_")
    )
    if is_tests_own(owner) and (name in _SPECIAL or sets_public):
        return run_special_method(owner, name, *args)
    require_iterable(owner if name == "__next__" else None)
    return next(owner)


def require_iterable(owner: object) -> None:
    """Not a file: a solution might loop over it where another right answer reads it."""
    is_iterator = isinstance(owner, Iterator) and not hasattr(type(owner), "read")
    if not (is_iterator or is_tests_own(owner)):
        raise TypeError(refusals.note(refusals.TESTS_OBJECT))
