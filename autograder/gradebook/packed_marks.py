"""A class's marks, held in a tenth of the memory that their objects would take."""

import pickle
import zlib
from collections.abc import Iterable, Iterator, Mapping

from autograder.gradebook.marks import Marks


class PackedMarks(Mapping[str, Marks]):
    """By student. Each look-up gives a new copy."""

    def __init__(self) -> None:
        self._packed: dict[str, bytes] = {}

    def __setitem__(self, student: str, marks: Marks) -> None:
        self._packed[student] = zlib.compress(pickle.dumps(marks), 1)

    def put_in_order(self, students: Iterable[str]) -> None:
        self._packed = {student: self._packed[student] for student in students if student in self}

    def __getitem__(self, student: str) -> Marks:
        return pickle.loads(zlib.decompress(self._packed[student]))

    def __contains__(self, student: object) -> bool:
        return student in self._packed

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)
