"""Calls across the channel, in both directions.

Plain data is copied. Anything else stays where it is, and the other side gets a `Proxy`.
A worker's data with a class of its own does both, as a `LinkedCopy`.
"""

import builtins
import pickle
import random
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath
from types import BuiltinMethodType, MethodType
from typing import Any

from autograder.sandbox.arguments import BUFFERS, contents, is_mutable, overwrite, state
from autograder.sandbox.channel import Channel
from autograder.sandbox.codec import Malformed, TooLarge, as_data, decode, encode
from autograder.sandbox.kept_arguments import KeptArguments
from autograder.sandbox.library_classes import library_class
from autograder.sandbox.linked_copies import LinkedCopy, copy_traits
from autograder.sandbox.links import Copies, Originals
from autograder.sandbox.operations import run_special_method
from autograder.sandbox.own_objects import public_attribute, public_special_method, require_iterable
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
_MAX_WARNINGS = 100  # of one call
_METHODS = (MethodType, BuiltinMethodType)


@dataclass
class _Call:
    arguments: list[Any]
    fault: Exception | None = None  # a change to one of them could not be made here


class Endpoint:
    """One end of the conversation. It answers only the requests named in `handlers`."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.exported: dict[int, Any] = {}  # holding on to them keeps their ids unique
        self.proxies: dict[int, Proxy] = {}
        self.originals, self.copies = Originals(), Copies(self)
        self.kept = KeptArguments()
        self._calls: list[_Call] = []  # those that are under way there
        self.is_decoding = False
        self.is_testing = False  # whether a test cell is running on this side
        self.handlers: dict[str, Callable[..., Any]] = {
            "call": self.serve_call,
            "attribute": public_attribute,
            "special": public_special_method,
            "used arguments": self._follow_arguments,
            "changed argument": self.kept.update,
            "iterate": self._iterate,
            "changed": self.copies.update,
        }

    @property
    def shares_objects(self) -> bool:
        """Whether the other side may do as it likes with this side's objects. Never the judge's."""
        return self.handlers.get("special") is run_special_method

    def _iterate(self, owner: Any) -> Iterator[Any]:
        if not self.shares_objects:
            require_iterable(owner)
        return iter(owner)

    def ask(self, request: str, *arguments: Any) -> Any:
        if self.is_decoding:  # the other side may be in the middle of something else
            raise TypeError("nothing can be asked while a message is decoded")
        self._tell_changed_arguments()
        self.send(request, *arguments)
        return self.answer()

    def answer(self) -> Any:
        """Wait for the answer to a request, and serve the other side's requests meanwhile."""
        while True:
            match self.receive():
                case ("return", value):
                    return value
                case ("raise", str(kinds), str(message)):
                    error = error_class(kinds)(message)
                    vars(error)["raised_remotely"] = True
                    raise error
                case other:
                    self.serve(other)

    def call(self, function: Remote, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """Call it as if it were here: its warnings and its changes to arguments happen here too."""
        self._calls.append(call := _Call([*args, *kwargs.values()]))
        try:
            answer = self.ask("call", function, args, kwargs)
        finally:
            self._calls.pop()
        if call.fault:
            raise call.fault
        match answer:
            case (value, returned, list(warned)):
                for kind, message in warned:
                    found = error_class(kind)
                    category = found if issubclass(found, Warning) else UserWarning
                    warnings.warn(category(message), stacklevel=3)
                return value if returned is None else call.arguments[returned]
        raise Malformed("not the answer to a call")

    def _follow_arguments(self, changed: Any, kept: Any) -> None:
        if not (self._calls and type(changed) is type(kept) is dict):
            raise Malformed("not about the arguments of a call")
        for position, argument in enumerate(self._calls[-1].arguments):
            try:
                if position in changed and is_mutable(argument):
                    overwrite(argument, changed[position])
            except Exception as error:  # raised later, since the call's answer is yet to be read
                self._calls[-1].fault = error
                continue
            if position in kept and is_mutable(argument) and self.is_testing:
                self.kept.add(kept[position], argument)

    def serve(self, request: Any) -> None:
        match request:
            case ("tell", str(name), *arguments) if name in self.handlers:
                self.handlers[name](*arguments)
            case (str(name), *arguments) if name in self.handlers:
                try:
                    try:
                        result = self.handlers[name](*arguments)
                    finally:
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
        self._tell_changed_arguments()

    def _tell_changed_arguments(self) -> None:
        for reference, changed in self.kept.changes():
            self.send("tell", "changed argument", reference, changed)

    def before_reporting(self, error: BaseException) -> None:
        """Raise here to keep an error from being passed to the other side."""
        if not isinstance(error, Exception):
            raise error

    def send(self, *message: Any) -> None:
        may_hold_kept = self.kept.are_in_step and self.shares_objects and message[0] == "return"
        place = self.kept.place_of if may_hold_kept else None
        self.channel.send(encode(message, self.refer, self.link, place))

    def receive(self) -> Any:
        received = self.channel.receive()
        self.is_decoding = True
        try:
            message = decode(received, self.resolve, self.copies.arrive, self.kept.find)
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
        if not self.shares_objects and issubclass(type(value), (PurePath, *BUFFERS, random.Random)):
            return ["copy", pickle.dumps(value).hex()]  # only a real one is of use
        self.exported[id(value)] = value
        methods, *kind = traits_of(type(value), self.shares_objects)  # type: ignore[arg-type]
        hashed = hash_of(value) if "__hash__" in methods else None
        return ["mine", id(value), methods, *kind, hashed]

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
        *kind, hashed = traits
        if reference not in self.proxies:
            self.proxies[reference] = proxy_class(*kind)(self, reference)
        object.__setattr__(
            self.proxies[reference], "_hash", hashed if type(hashed) is int else None
        )
        return self.proxies[reference]

    def serve_call(self, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        given = dict(enumerate([*args, *kwargs.values()]))
        before = {at: state(argument) for at, argument in given.items() if is_mutable(argument)}
        if type(function) in _METHODS and self.shares_objects:
            self.originals.watch(function.__self__)
        holders = {at: sys.getrefcount(given[at]) for at in before if self.shares_objects}
        try:
            value, caught = _with_warnings(function, args, kwargs)
        finally:
            kept = {at: id(given[at]) for at in holders if sys.getrefcount(given[at]) > holders[at]}
            for at, reference in kept.items():
                self.kept.add(reference, given[at])
            changed = {at: contents(given[at]) for at in before if state(given[at]) != before[at]}
            if changed or kept:
                self.send("tell", "used arguments", changed, kept)
        warned = [(_class_names(w.category), describe(w.message)) for w in caught[:_MAX_WARNINGS]]
        for at, argument in given.items():  # one that is returned must not arrive as a copy
            if value is argument and (at in before or self.is_copy(argument)):
                return None, at, warned
        return value, None, warned

    def is_copy(self, value: object) -> bool:
        """Whether it is a copy of a library's object that the other side holds."""
        return False


def raises_warnings() -> bool:
    return any(action == "error" and not module for action, _, _, module, _ in warnings.filters)


def _with_warnings(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Any, Any]:
    """A notebook may turn warnings into errors. One that it does not catch is only a warning."""
    if raises_warnings():
        with suppress(Warning), warnings.catch_warnings(record=True) as caught:
            return function(*args, **kwargs), caught
    with warnings.catch_warnings(record=True, action="always") as caught:
        return function(*args, **kwargs), caught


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


def error_class(names: str) -> type[Exception]:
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
