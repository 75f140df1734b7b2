"""The judge's end of the conversation: what crosses the channel only while a test runs."""

import io
import pickle
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from autograder.sandbox.channel import Channel
from autograder.sandbox.library_copies import SentObjects
from autograder.sandbox.links import MAX_WATCHED
from autograder.sandbox.rpc import Endpoint


class _PartFinder(pickle.Pickler):
    """Notes the libraries' objects inside one, such as the steps of a pipeline."""

    def __init__(self, file: io.BytesIO, packages: Sequence[str]) -> None:
        super().__init__(file)
        self.packages = {*packages} - {"pandas"}  # whose objects are data
        self.parts: list[object] = []

    def reducer_override(self, value: object) -> Any:
        if type(value).__module__.partition(".")[0] in self.packages and hasattr(value, "__dict__"):
            self.parts.append(value)
        return NotImplemented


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
            self.kept.clear()
            self._sent.turn_back()
            self._sent, self.is_testing = SentObjects(), False

    def share_global_generators(self) -> None:
        """Until this test cell ends."""
        self.kept.add_global_generators()
        self.send("tell", "share generators")

    def refer(self, value: Any) -> list[Any]:
        """A library's object, such as a model to be fitted, is of use only as a real one."""
        if type(value).__module__.partition(".")[0] in ("numpy", *self.packages):
            with suppress(Exception):
                return self._copy_of(value)
        return super().refer(value)

    def _copy_of(self, value: object) -> list[Any]:
        pickler = _PartFinder(pickled := io.BytesIO(), self.packages)
        pickler.dump(value)
        if type(pickle.loads(pickled.getvalue())) is not type(value):  # as SciPy's Normal does
            raise pickle.PicklingError("its copy would be another kind of object")
        if not (self.is_testing and hasattr(value, "__dict__")):
            return ["copy", pickled.getvalue().hex()]
        parts = [value, *(part for part in pickler.parts if part is not value)][: MAX_WATCHED // 2]
        return ["copy", pickle.dumps(parts).hex(), *map(self._sent.add, parts)]

    def resolve(self, owner: str, reference: Any, *traits: Any) -> Any:
        if owner == "copy of":
            return self._sent.turn_into(reference, super().resolve("mine", *traits))
        return super().resolve(owner, reference, *traits)
