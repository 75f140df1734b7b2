"""Collecting what a cell of an ordinary notebook prints and shows, as nbgrader would see it."""

import io
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import DisplayFormatter

MAX_OUTPUT = 5000  # characters kept of each cell


class Outcome:
    """What one cell did."""

    def __init__(self) -> None:
        self.output = ""
        self.stderr = [""]  # in the pieces that a kernel would send
        self.value: str | None = None  # the first that it shows, unless an error came before
        self.error: dict[str, Any] | None = None
        self.commands: list[str] = []
        self.installs = False
        self.obstacle = ""
        self.pictures: list[str] = []
        self.is_endless = False


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, shell: Any, is_stderr: bool) -> None:
        self.shell, self.is_stderr = shell, is_stderr
        self.name = "stderr" if is_stderr else "stdout"

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text)}")
        self.shell.before_output()
        outcome = self.shell.outcome
        if len(outcome.output) <= MAX_OUTPUT:
            outcome.output += text[:MAX_OUTPUT]
        # nbgrader stops reading a cell's outputs at its value.
        if self.is_stderr and outcome.value is None and len(outcome.stderr[-1]) <= MAX_OUTPUT:
            outcome.stderr[-1] += text[:MAX_OUTPUT]
        return len(text)

    def flush(self) -> None:
        pieces = self.shell.outcome.stderr
        if self.is_stderr and pieces[-1] and len(pieces) < 100:
            pieces.append("")

    def fileno(self) -> int:
        return 1 + self.is_stderr

    def close(self) -> None:
        pass


class ValueHook(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        assert self.shell
        self.shell.before_output()
        outcome = self.shell.outcome
        if outcome.value is None and not outcome.error:
            outcome.value = format_dict.get("text/plain", "")[:MAX_OUTPUT]


class Publisher(DisplayPublisher):
    shell: Any

    def clear_output(self, wait: bool = False) -> None:
        """nbgrader never sees a warning that was cleared."""
        self.shell.is_clearing = True
        if not wait:
            self.shell.before_output()


class Formatter(DisplayFormatter):
    """HTML and the like are slow to make, and only code that captures its output can see them."""

    parent: Any

    def format(self, obj: object, include: Any = None, exclude: Any = None) -> Any:
        is_captured = not isinstance(self.parent.display_pub, Publisher)
        self.active_types = self.format_types if is_captured else ["text/plain"]
        return super().format(obj, include, exclude)
