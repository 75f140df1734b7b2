"""TeX as placed glyphs, by matplotlib's mathtext, so that a PDF needs no TeX installation."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import MathTextParser

from autograder.errors import CourseError

# What the book writes and mathtext lacks, in terms of what it has.
_RESPELLED = {
    r"\s+": " ",
    r"\\begin\{cases\}(.*?)\\end\{cases\}": lambda cases: re.sub(
        r",? *&", r"\\text{ if }", cases[1]
    ).replace(r"\\", r",\quad "),
    r"\\\\(\[\w+\])? *&": " ",
    r"\\\\(\[\w+\])?": r"\\quad ",
    r"\\[bB]igg?l\b": r"\\left",
    r"\\[bB]igg?r\b": r"\\right",
    r"\\(begin|end)\{aligned\}|&|\\[bB]igg?\b": "",
    r"\\[lr]vert\b": "|",
    r"\\(le|ge)\b": r"\\\1q",
    r"\\frac(\d)(\w)": r"\\frac{\1}{\2}",
    r"\\sqrt (\w)": r"\\sqrt{\1}",
    r"\\frac\b": r"\\dfrac",
    r"\\sum(?!_)": r"\\Sigma\\,",
    r"\\sum_": r"\\Sigma_",
    r" ?[.,] ?$": "",
}


@dataclass(frozen=True)
class Maths:
    """In points, from the left end of the baseline."""

    width: float
    above: float
    below: float
    glyphs: list[tuple[str, float, str, float, float]]  # font file, size, character, x and y
    rules: list[tuple[float, float, float, float]]  # x, y, width and height


@cache
def typeset(tex: str, size: float) -> Maths:
    respelled = tex
    for pattern, replacement in _RESPELLED.items():
        respelled = re.sub(pattern, replacement, respelled)  # type: ignore[call-overload]
    font = FontProperties(family="DejaVu Sans", size=size, math_fontfamily="dejavusans")
    try:
        width, height, depth, glyphs, rules = MathTextParser("path").parse(
            f"${respelled.strip()}$", 72, font
        )
    except ValueError as error:
        raise CourseError(
            f"The formula {' '.join(tex.split())} of chapters/formulas.md cannot be printed in an "
            f"exam ({str(error).splitlines()[-1]}): write it in plainer TeX."
        ) from None
    placed = [
        (Path(str(face.fname)).name, points, chr(code), x, y)
        for face, points, code, *_, x, y in glyphs
    ]
    return Maths(width, height - depth, depth, placed, list(rules))
