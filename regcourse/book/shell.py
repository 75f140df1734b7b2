"""Run one chapter in this process, as a Jupyter kernel would, without the cost of starting one."""

import base64
import io
import json
import os
import re
import tempfile
import traceback
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from matplotlib.collections import Collection
from matplotlib.figure import Figure
from matplotlib_inline.backend_inline import flush_figures
from traitlets.config import Config

MOST_VECTOR_POINTS = 1500
NEGATIVE_ZERO = re.compile(r"^-(?=0(\.0*)?%?$)")
Json = dict[str, Any]


class StepError(Exception):
    """A cell or an {eval} field failed. The message is for the chapter's author."""


class Publisher(DisplayPublisher):
    def publish(self, data: Json, metadata: Any = None, *args: Any, **kwargs: Any) -> None:
        self.shell.show(data, metadata)


class ResultHook(DisplayHook):
    def write_output_prompt(self) -> None:
        """A page has no `Out[1]:`."""

    def write_format_data(self, format_dict: Json, md_dict: Any = None) -> None:
        self.shell.show(format_dict, md_dict)  # type: ignore[union-attr]


class ChapterShell(InteractiveShell):
    def __init__(self, image_type: str) -> None:
        super().__init__(
            config=Config({"HistoryManager": {"enabled": False}}),
            display_pub_class=Publisher,
            displayhook_class=ResultHook,
        )
        self.outputs: list[Json] = []
        self.printed = io.StringIO()
        self.separate_out = self.separate_out2 = ""
        self.image_type = image_type
        # For a lecture: the variables after each step, and the figure that a step drew.
        self.variables: list[Json] = []
        self.figures: dict[int, Figure] = {}

    def enable_gui(self, gui: Any = None) -> None:
        """There is no event loop to start."""

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """`run` reports the error."""

    showsyntaxerror = showtraceback

    def draw_figures_inline(self) -> None:
        self.enable_matplotlib("inline")
        plt.uninstall_repl_displayhook()  # it would draw each figure once more, for no screen
        formatters: Any = self.display_formatter
        formatters.active_types = formatters.format_types
        for formatter in formatters.formatters.values():
            formatter.pop(Figure, None)
        formatters.mimebundle_formatter.for_type(Figure, self._render)

    def _render(self, figure: Figure) -> Json:
        self.figures[len(self.variables)] = figure
        for dots in figure.findobj(Collection):
            if max(len(dots.get_paths()), len(dots.get_offsets())) > MOST_VECTOR_POINTS:  # type: ignore[arg-type]
                dots.set_rasterized(True)
        image = io.BytesIO()
        is_svg = self.image_type == "svg"
        # A fixed salt and no date make equal figures equal files, which browsers can keep.
        with plt.rc_context({"svg.hashsalt": "book", "svg.fonttype": "path"}):
            undated = {"Date" if is_svg else "CreationDate": None}
            figure.savefig(
                image, format=self.image_type, dpi=200, bbox_inches="tight", metadata=undated
            )
        if is_svg:
            return {"image/svg+xml": image.getvalue().decode()}
        return {"application/pdf": base64.b64encode(image.getvalue()).decode()}

    def show(self, data: Json, metadata: Json | None) -> None:
        self._keep_printed()
        self.outputs.append(
            {"output_type": "display_data", "data": data, "metadata": metadata or {}}
        )

    def _keep_printed(self) -> None:
        if text := self.printed.getvalue():
            self.outputs.append({"output_type": "stream", "name": "stdout", "text": text})
            self.printed.seek(0)
            self.printed.truncate()

    def run(self, code: str, fields: list[str]) -> Json:
        self.outputs = []
        with redirect_stdout(self.printed), redirect_stderr(io.StringIO()) as complaints:
            if code:
                # The history is how IPython knows that a cell ends in a semicolon.
                outcome = self.run_cell(code, store_history=True)
                if error := outcome.error_before_exec or outcome.error_in_exec:
                    raise StepError(f"this cell failed:\n{_describe(error)}")
                flush_figures()
            values = {field: self._evaluate(field) for field in fields}
        if complaints.getvalue():
            raise StepError(f"this cell wrote to stderr:\n{complaints.getvalue()}")
        self._keep_printed()
        self.variables.append(dict(self.user_ns))
        return {"outputs": self.outputs, "values": values}

    def _evaluate(self, field: str) -> str:
        try:
            shown = eval('f"""{ ' + field.replace("\n", " ") + '}"""', self.user_ns)
        except Exception as error:
            raise StepError(f"{{eval}}`{field}` failed: {error!r}") from error
        return NEGATIVE_ZERO.sub("", shown)


def _describe(error: BaseException) -> str:
    frames = error.__traceback__ and error.__traceback__.tb_next  # the first is IPython's own
    return "".join(traceback.format_exception(type(error), error, frames))


def run_chapter(steps: list[tuple[int, str, list[str]]], image_type: str, report: Path) -> None:
    """Write {"results": [...]} to `report`, or {"line": ..., "error": ...} if a step fails."""
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ["IPYTHONDIR"] = scratch
        shell = ChapterShell.instance(image_type=image_type)
        shell.draw_figures_inline()
        results = []
        for line, code, fields in steps:
            try:
                results.append(shell.run(code, fields))
            except StepError as error:
                report.write_text(json.dumps({"line": line, "error": str(error)}))
                return
        report.write_text(json.dumps({"results": results}))
