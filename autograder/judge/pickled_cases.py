"""A test's inputs as bytes, for sending them to a worker and for recognising them again."""

import pickle
from typing import Any

UNPICKLABLE = (pickle.PicklingError, AttributeError, TypeError)  # such as a test's own function
_MAX_LISTS = 2000


class PickledCases:
    """The kit makes each case once and never changes it, so one pickle serves every student."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, ...], tuple[list[Any], bytes]] = {}

    def __call__(self, cases: Any) -> bytes:
        if (ids := tuple(map(id, cases))) not in self._known:
            if len(self._known) >= _MAX_LISTS:
                del self._known[next(iter(self._known))]
            # Holding on to the cases keeps their ids unique.
            self._known[ids] = [*cases], pickle.dumps(cases)
        return self._known[ids][1]
