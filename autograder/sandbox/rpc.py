"""Calls across the channel, in both directions.

Plain data is copied. Anything else stays where it is, and the other side gets a `Proxy`.
A worker's data with a class of its own does both, as a `LinkedCopy`.
"""

import builtins
import pickle
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import PurePath
from types import BuiltinMethodType, MethodType
from typing import Any

from autograder.sandbox import refusals
from autograder.sandbox.arguments import BUFFERS, contents, is_mutable, overwrite, state
from autograder.sandbox.channel import Channel
from autograder.sandbox.codec import Malformed, TooLarge, as_data, decode, encode
from autograder.sandbox.library_classes import library_class
from autograder.sandbox.linked_copies import LinkedCopy, copy_traits
from autograder.sandbox.links import Copies, Originals
from autograder.sandbox.operations import run_special_method
from autograder.sandbox.proxies import Proxy, Remote, hash_of, proxy_class, traits_of

_BUILT_IN_ERRORS: dict[str, type[Exception]] = {
    name: kind
    for name, kind in vars(builtins).items()
    if isinstance(kind, type)
    and issubclass(kind, Exception)
    # These need more than a message.
    and not issubclass(kind, UnicodeDecodeError | UnicodeEncodeError | UnicodeTranslateError)
    and kind is not ExceptionGroup
}
_METHODS = (MethodType, BuiltinMethodType)


class Endpoint:
    """One end of the conversation. It answers only the requests named in `handlers`."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.exported: dict[int, Any] = {}  # holding on to them keeps their ids unique
        self.proxies: dict[int, Proxy] = {}
        self.originals, self.copies = Originals(), Copies(self)
        self.is_decoding = False
        self.is_testing = False  # whether a test cell is running on this side
        self.handlers: dict[str, Callable[..., Any]] = {
            "call": self.serve_call,
            "attribute": _attribute,
            "special": _only_next,
            "iterate": self._iterate,
            "changed": self.copies.update,
        }

    @property
    def shares_objects(self) -> bool:
        """Whether the other side may do as it likes with this side's objects. Never the judge's."""
        return self.handlers.get("special") is run_special_method

    def _iterate(self, owner: Any) -> Iterator[Any]:
        if not self.shares_objects:
            _require_iterator(owner)
        return iter(owner)

    def ask(self, request: str, *arguments: Any) -> Any:
        if self.is_decoding:  # the other side may be in the middle of something else
            raise TypeError("nothing can be asked while a message is decoded")
        self.send(request, *arguments)
        return self.answer()

    def answer(self) -> Any:
        """Wait for the answer to a request, and serve the other side's requests meanwhile."""
        while True:
            match self.receive():
                case ("return", value):
                    return value
                case ("raise", str(kinds), str(message)):
                    error = _error_class(kinds)(message)
                    vars(error)["raised_remotely"] = True
                    raise error
                case other:
                    self.serve(other)

    def call(self, function: Remote, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """Call it as if it were here: its warnings and its changes to arguments happen here too."""
        match self.ask("call", function, args, kwargs):
            case (value, returned, dict(changed), list(warned)):
                for position, argument in enumerate([*args, *kwargs.values()]):
                    if position in changed and is_mutable(argument):
                        overwrite(argument, changed[position])
                    if type(returned) is int and position == returned:
                        value = argument
                for kind, message in warned:
                    category = _BUILT_IN_ERRORS.get(kind, UserWarning)
                    warnings.warn(category(message), stacklevel=3)  # type: ignore[call-overload]
                return value
        raise Malformed("not the answer to a call")

    def serve(self, request: Any) -> None:
        match request:
            case ("tell", str(name), *arguments) if name in self.handlers:
                self.handlers[name](*arguments)
            case (str(name), *arguments) if name in self.handlers:
                try:
                    try:
                        result = self.handlers[name](*arguments)
                    finally:
                        if self.originals.watched:
                            self._tell_changes()
                    self.send("return", result)
                except BaseException as error:
                    self.before_reporting(error)
                    self.send("raise", _class_names(type(error)), describe(error))
            case _:
                raise Malformed("not a request")

    def _tell_changes(self) -> None:
        for reference, data in self.originals.changes():
            self.send("tell", "changed", reference, data)

    def before_reporting(self, error: BaseException) -> None:
        """Raise here to keep an error from being passed to the other side."""
        if not isinstance(error, Exception):
            raise error

    def send(self, *message: Any) -> None:
        self.channel.send(encode(message, self.refer, self.link))

    def receive(self) -> Any:
        received = self.channel.receive()
        self.is_decoding = True
        try:
            message = decode(received, self.resolve, self.copies.arrive)
        finally:
            self.is_decoding = False
        if type(message) is not tuple:
            raise Malformed("not a message")
        if message and message[0] == "return":
            return message
        # Handlers check names, and must not be answered by methods of the sender's choosing.
        return tuple([as_data(p) if issubclass(type(p), LinkedCopy) else p for p in message])

    def refer(self, value: Any) -> list[Any]:
        if isinstance(value, Proxy) and value._endpoint is self:
            return ["yours", value._reference]
        if not self.shares_objects and issubclass(type(value), (PurePath, *BUFFERS)):
            return ["copy", pickle.dumps(value).hex()]  # only a real one can be opened or read
        self.exported[id(value)] = value
        methods, path = traits_of(type(value), self.shares_objects)  # type: ignore[arg-type]
        return ["mine", id(value), methods, path, hash_of(value) if "__hash__" in methods else None]

    def link(self, value: Any, base: type) -> tuple[str, list[Any]] | None:
        if isinstance(value, LinkedCopy) and value._endpoint is self:
            return "object", ["yours", value._reference]
        if not self.shares_objects:
            return None
        self.exported[id(value)] = value
        return "linked", [id(value), *copy_traits(value, base)]

    def resolve(self, owner: str, reference: Any, *traits: Any) -> Any:
        if owner == "yours":
            if self.shares_objects:
                self.originals.watch(self.exported[reference])
            return self.exported[reference]
        methods, path, hashed = traits
        if reference not in self.proxies:
            self.proxies[reference] = proxy_class(methods, path)(self, reference)
        object.__setattr__(
            self.proxies[reference], "_hash", hashed if type(hashed) is int else None
        )
        return self.proxies[reference]

    def serve_call(self, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        given = dict(enumerate([*args, *kwargs.values()]))
        before = {at: state(argument) for at, argument in given.items() if is_mutable(argument)}
        if type(function) in _METHODS and self.shares_objects:
            self.originals.watch(function.__self__)
        value, caught = _with_warnings(function, args, kwargs)
        changed = {at: contents(given[at]) for at in before if state(given[at]) != before[at]}
        warned = [(built_in_name(w.category), describe(w.message)) for w in caught[:10]]
        # An argument that is returned is sent as its position, so that `is` tells it from a copy.
        for at, argument in given.items():
            if value is argument and (at in before or self.is_copy(argument)):
                return None, at, changed, warned
        return value, None, changed, warned

    def is_copy(self, value: object) -> bool:
        """Whether it is a copy of a library's object that the other side holds."""
        return False


def _with_warnings(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Any, Any]:
    """A notebook may turn warnings into errors. One that it does not catch is only a warning."""
    if any(action == "error" and not module for action, _, _, module, _ in warnings.filters):
        with suppress(Warning), warnings.catch_warnings(record=True) as caught:
            return function(*args, **kwargs), caught
    with warnings.catch_warnings(record=True, action="default") as caught:
        return function(*args, **kwargs), caught


def _attribute(owner: object, name: str) -> Any:
    """The judge tells only what a function is called, and what a test's own object makes public."""
    is_tests_own = type(owner).__module__ not in sys.modules and not name.startswith("_")
    if not is_tests_own and name not in ("__name__", "__qualname__", "__doc__"):
        if not name.startswith("_"):
            refusals.note(refusals.TESTS_OBJECT)
        raise AttributeError(name)
    return getattr(owner, name)


def _only_next(owner: Any, name: str, *_: object) -> Any:
    _require_iterator(owner if name == "__next__" else None)
    return next(owner)


def _require_iterator(owner: object) -> None:
    """Not a file: a solution might loop over it where another right answer reads it."""
    if not isinstance(owner, Iterator) or hasattr(type(owner), "read"):
        raise TypeError(refusals.note(refusals.TESTS_OBJECT))


def holds_remote(value: Any) -> bool:
    """Whether any part of it is a proxy or a linked copy."""
    found: list[object] = []
    try:
        encode(value, found.append, lambda part, _: found.append(part))
    except TooLarge:
        return True
    return bool(found)


def was_raised_remotely(error: BaseException | None) -> bool:
    return hasattr(error, "raised_remotely")


def describe(error: object) -> str:
    with suppress(Exception):
        return str(error)[:500]
    return ""


def built_in_name(kind: type) -> str:
    """The nearest built-in class. `pytest.skip` and `exit` have none, and become plain errors."""
    names = (base.__name__ for base in kind.__mro__ if _BUILT_IN_ERRORS.get(base.__name__) is base)
    return next(names, "RuntimeError")


def _class_names(kind: type) -> str:
    paths = [
        base.__name__ if base.__module__ == "builtins" else f"{base.__module__}:{base.__name__}"
        for base in kind.__mro__
    ]
    return " ".join(paths[:20])


def _error_class(names: str) -> type[Exception]:
    """One that is an instance of each named class that is built in, or is a library's."""
    bases: list[type] = []
    for name in names.split()[:20]:
        found = _BUILT_IN_ERRORS.get(name) or library_class(name)
        is_plain = found and issubclass(found, Exception) and _takes_a_message(found)
        if found and is_plain and not any(issubclass(base, found) for base in bases):
            bases.append(found)
    with suppress(TypeError):
        if len(bases) > 1:
            return type(bases[0].__name__, tuple(bases), {})
    return bases[0] if bases else RuntimeError


def _takes_a_message(kind: type) -> bool:
    return not any("__init__" in vars(b) for b in kind.__mro__ if b.__module__ != "builtins")
