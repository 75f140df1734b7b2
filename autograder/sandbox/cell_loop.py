"""As in a kernel, each cell of an ordinary notebook runs inside one event loop."""

import asyncio
import contextvars
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any


class CellLoop:
    """Made after the fork, so that workers share none of its descriptors."""

    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self.context = contextvars.copy_context()  # decimal and NumPy keep their settings in it
        asyncio.set_event_loop(self.loop)

    def __call__(self, cell: Coroutine[Any, Any, Any]) -> Any:
        task = self.loop.create_task(cell, context=self.context)
        try:
            return self.loop.run_until_complete(task)
        finally:
            if task.cancel():  # it was interrupted as it waited, and must not go on in a later cell
                with suppress(asyncio.CancelledError):
                    self.loop.run_until_complete(task)
