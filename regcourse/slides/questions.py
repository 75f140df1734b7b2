"""Questions for a show of hands: from the bank, the chapter's exercises, or a lecture's own."""

import math
import re
from dataclasses import dataclass

from regcourse.practice.bank import Variant, questions
from regcourse.practice.bank.draw import Draw
from regcourse.practice.feedback import feedback_markdown
from regcourse.practice.fields import BlockError, Option, read_block
from regcourse.slides.lecture import Part, SlideError, picked
from regcourse.slides.source import Source

MOST_OPTIONS = 4
LEAST_GAP = 0.05  # as a fraction: an estimate in the head cannot tell closer options apart
ANSWER_BLOCK = re.compile(
    r"^```\{(numeric|choice)-answer\}\n((?::[^\n]*\n)*)(.*?)^```", re.M | re.S
)


@dataclass
class Poll:
    """All its text is Markdown."""

    text: str
    options: list[Option]
    solution: str = ""


def poll(part: Part, source: Source) -> Poll:
    if part.kind == "choices":
        return Poll("", _explained(part.text))
    if part.text in source.items or part.text.startswith("ex-"):
        return _from_exercise(part.text, source)
    variant = bank_variant(part)
    options = [
        Option(as_markdown(each.text), each.right, as_markdown(each.why))
        for each in variant.options(MOST_OPTIONS)
    ]
    return Poll(as_markdown(variant.text), options, as_markdown(" ".join(variant.steps)))


def bank_variant(part: Part) -> Variant:
    """A public variant, since no exam uses those."""
    if part.text not in questions():
        raise SlideError(f"the question bank has no question {part.text}.")
    return picked(questions()[part.text].public_variants, [part.pick("variant")], "variant")[0]


def as_markdown(plain: str) -> str:
    return re.sub(r"([\\`*_<$|\[])", r"\\\1", plain)


def _from_exercise(label: str, source: Source) -> Poll:
    text = source.item(label, "exercise").text
    if not (block := ANSWER_BLOCK.search(text)):
        raise SlideError(f"{label} has no numeric or choice answer, so it has no options to show.")
    options = _explained(block[3])
    if block[1] == "numeric":
        unit = "".join(re.findall(r":unit: *(.*)", block[2]))
        options = _far_apart(options)[:MOST_OPTIONS]
        values = [round(float(option.text), 9) for option in options]
        # All get as many digits, or the longest would stand out as the answer.
        exact = [f",.{n}f" for n in (0, 1) if all(round(value, n) == value for value in values)]
        for option, value in zip(options, values, strict=True):
            rounded = format(
                value, exact[0] if exact else ",.0f" if abs(value) >= 99.95 else "#.3g"
            )
            option.text = as_markdown(f"{rounded} {unit}".replace(" %", "%").strip())
        options = Draw(label).shuffled(options)
    solution = source.items.get(f"solution of {label}")
    return Poll(text[: block.start()], options, solution.text if solution else "")


def are_close(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=LEAST_GAP)


def _far_apart(options: list[Option]) -> list[Option]:
    """The right option, and then each wrong one that is not too near an earlier one."""
    kept: list[Option] = []
    for option in sorted(options, key=lambda option: not option.right):
        if not any(are_close(float(option.text), float(other.text)) for other in kept):
            kept.append(option)
    return kept


def _explained(block: str) -> list[Option]:
    try:
        options = read_block(block).options
        return [Option(each.text, each.right, feedback_markdown(each.why)) for each in options]
    except BlockError as error:
        raise SlideError(str(error)) from error
