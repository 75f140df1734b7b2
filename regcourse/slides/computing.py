"""A lecture's numbers, code and figures, worked out in the process that ran its chapter."""

import json
import re
import warnings
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

import numpy as np

from regcourse.book.shell import ChapterShell, Json, StepError
from regcourse.slides.drawing import redraw

_NUMBER = re.compile(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?(?:e-?\d+)?")


def _each(values: Iterable[Any], form: str) -> list[str]:
    return [value if isinstance(value, str) else format(value + 0, form) for value in values]


SHOW = SimpleNamespace(
    list=lambda values, form="g": ", ".join(_each(values, form)),
    sum=lambda values, form="g": " + ".join(_each(values, form)).replace("+ -", "- "),
    row=lambda values, form="g": " | ".join(_each(values, form)),
)


def numbers_in(words: str) -> Any:
    """The one number in these words, or an array of them all."""
    found = _NUMBER.findall(words.replace("−", "-"))
    numbers = [json.loads(each.replace(",", "")) for each in found]
    return numbers[0] if len(numbers) == 1 else np.array(numbers)


def answer(shell: ChapterShell, requests: list[Json]) -> None:
    """Print, as JSON, what each slide has asked for, or why it cannot have it."""
    quotes: list[str] = []  # checked by the deck, since the chapter's prose is not in this run

    def quoted(words: str) -> Any:
        quotes.append(words)
        return numbers_in(words)

    own: Json = {"show": SHOW, "quoted": quoted}
    figures, answers = dict(shell.figures), []
    for request in requests:
        before = shell.variables[request["cell"]] | own
        quotes.clear()
        shell.user_ns.clear()
        shell.user_ns.update(before)
        try:
            answers.append(_work(shell, request, figures) | {"quotes": list(quotes)})
        except (StepError, ValueError, Warning) as error:
            answers.append({"error": str(error)})
        own |= {name: new for name, new in shell.user_ns.items() if new is not before.get(name)}
    shell.printed.truncate(shell.printed.seek(0))  # what a failed block had printed
    print(json.dumps(answers))


def _work(shell: ChapterShell, request: Json, figures: dict[int, Any]) -> Json:
    outputs = [shell.run(code, [])["outputs"] for code in request["code"]]
    with warnings.catch_warnings(action="error", category=UserWarning):
        drawn = [
            redraw(figures[cell], panels, with_text) if cell in figures else None
            for cell, panels, with_text in request["figures"]
        ]
    values = shell.run("", request["fields"])["values"]
    return {"outputs": outputs, "figures": drawn, "values": values}
