"""The judge's end of the conversation: what crosses the channel only while a test runs."""

import pickle
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from autograder.sandbox.channel import Channel
from autograder.sandbox.library_copies import SentObjects
from autograder.sandbox.rpc import Endpoint


class JudgeEndpoint(Endpoint):
    packages: Sequence[str] = ()  # the homework's own

    def __init__(self, channel: Channel) -> None:
        super().__init__(channel)
        self._sent = SentObjects()
        self.handlers["changed copy"] = lambda _: None  # decoding it does all that is needed

    @contextmanager
    def testing(self) -> Iterator[None]:
        """Around one test cell. Outside it, no worker has a hold on the judge's own objects."""
        self.is_testing = True
        try:
            yield
        finally:
            self._sent.turn_back()
            self._sent, self.is_testing = SentObjects(), False

    def refer(self, value: Any) -> list[Any]:
        """A library's object, such as a model to be fitted, is of use only as a real one."""
        if type(value).__module__.partition(".")[0] in ("numpy", *self.packages):
            with suppress(Exception):
                copy = ["copy", pickle.dumps(value).hex()]
                is_followed = self.is_testing and hasattr(value, "__dict__")
                return [*copy, self._sent.add(value)] if is_followed else copy
        return super().refer(value)

    def resolve(self, owner: str, reference: Any, *traits: Any) -> Any:
        if owner == "copy of":
            return self._sent.turn_into(reference, super().resolve("mine", *traits))
        return super().resolve(owner, reference, *traits)
