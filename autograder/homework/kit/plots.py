"""Reading off what a student's function drew."""

import re
import types
from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.homework.kit.calls import _in_words
from autograder.homework.kit.closeness import as_built_in
from autograder.homework.kit.credit import _HALF, _SLIP, _Unmet, require
from autograder.homework.kit.forms import _form_of


def _picture(draw: Callable[..., Any], arguments: Any) -> dict[str, Any]:
    import matplotlib.pyplot as plt  # here, so that the grader can import this file quickly

    plt.close("all")
    show, plt.show = plt.show, lambda *args, **kwargs: None  # showing would close the figure
    try:
        result = draw(*arguments)
    finally:
        plt.show = show
    parts = [*result] if isinstance(result, (tuple, list, np.ndarray)) else [result]
    axes: Any = next((part.axes for part in parts[::-1] if hasattr(part, "axes")), None)
    returned = axes is not None
    if not isinstance(axes, plt.Axes):  # a figure, pyplot itself, or nothing
        every = axes if isinstance(axes, list) else plt.gcf().axes
        axes = next((one for one in every if one.has_data()), None) or plt.gca()
    legend = axes.get_legend() or next(iter(axes.figure.legends), None)
    texts = [] if legend is None else [text.get_text() for text in legend.get_texts()]
    handles = [] if legend is None else [_look(handle) for handle in legend.legend_handles]
    marks = [(line, [line.get_xydata()]) for line in axes.lines]
    for group in axes.collections:
        is_lines = hasattr(group, "get_segments")
        marks.append((group, group.get_segments() if is_lines else [group.get_offsets()]))
    named = []
    for mark, curves in marks:
        # A reader tells a curve by its look in the legend, whatever label it was drawn with.
        look = _look(mark)
        label = texts[handles.index(look)] if handles.count(look) == 1 else mark.get_label()
        named += [(f"{label}".lower(), np.asarray(curve, dtype=float)) for curve in curves]
    boxes = [patch.get_bbox().bounds for patch in axes.patches if hasattr(patch, "get_bbox")]
    return {
        "named": named,
        "bars": [(left + width / 2, height) for left, _, width, height in boxes],
        "xlabel": axes.get_xlabel(),
        "ylabel": axes.get_ylabel(),
        "legend": texts,
        "returned": returned,
    }


def _look(mark: Any) -> str:
    traits = ("color", "linestyle", "marker") if hasattr(mark, "get_marker") else ("facecolor",)
    return repr([as_built_in(getattr(mark, f"get_{trait}", str)()) for trait in traits])


def drawn(draw: Callable[..., Any], *arguments: Any) -> types.SimpleNamespace:
    """Call a function that draws, and read off what it plotted.

    `curves` holds an array of (x, y) rows for each line or scatter, and `named` pairs each with
    its name in lower case. `bars` holds (centre, height).
    """
    found = _picture(draw, arguments)
    return types.SimpleNamespace(curves=[curve for _, curve in found["named"]], **found)


def _runs(curve: Any, count: int) -> list[Any]:
    """The curve from left to right, less an extra point at either end."""
    ordered = curve[np.argsort(curve[:, 0], kind="stable")]
    extra = len(curve) - count
    return [ordered[start : start + count] for start in range(extra + 1)] if extra <= 2 else []


def _are_near(values: Any, expected: Any) -> Any:
    return np.abs(values - expected) <= 1e-3 + 1e-6 * np.abs(expected)


def _near(values: Any, expected: Any) -> bool:
    return bool(_are_near(values, expected).all())


def assert_curve(
    picture: Any, name: str, x: Any, y: Any, *, not_called: str = "", slips: Any = ()
) -> None:
    """Some curve has these points, and no name that the pattern `not_called` finds.

    `slips` are other heights, which keep half.
    """
    wanted = _runs(np.column_stack([x, y]).astype(float), len(x))[0]
    singles = [curve for curve in picture.curves if len(curve) == 1]  # drawn one point at a time
    named = picture.named + ([("", np.vstack(singles))] if singles else [])
    named.sort(key=lambda row: not _is_called(row[0], name))  # a fault is sought there first
    runs = [(label, run) for label, curve in named for run in _runs(curve, len(x))]
    if labels := [label for label, run in runs if _near(run, wanted)]:
        others = [label for label in labels if not_called and re.search(not_called, label)]
        is_misnamed = others == labels and name.lower().split()[0] not in " ".join(labels)
        require(not is_misnamed, f"The {name} curve carries another curve's name.", _SLIP)
        return
    for _, run in runs:
        x_fits, y_fits = _near(run[:, 0], wanted[:, 0]), _near(run[:, 1], wanted[:, 1])
        x_form = ("", 1) if x_fits else _form_of([run[:, 0]], [wanted[:, 0]], [0], 1e-4)
        y_form = ("", 1) if y_fits else _form_of([run[:, 1]], [wanted[:, 1]], [len(x)], 1e-4)
        if y_fits or (x_form[1] and y_form[1]):
            x_words = x_form[0] or "is not the one asked for" * (not x_fits)
            faults = [f"{k} {words}" for k, words in [("x", x_words), ("y", y_form[0])] if words]
            share = min(x_form[1] or _SLIP, y_form[1])
            reason = f"On the {name} curve, {', and '.join(faults)}."
            raise _WrongCurve(reason, name, [run], wanted, share)
    for _, curve in named:
        is_turned = any(_near(run, wanted) for run in _runs(curve[:, ::-1], len(x)))
        require(not is_turned, f"On the {name} curve, x and y have changed places.", _HALF)
        meets = _are_near(wanted[:, None], curve[:200]).all(axis=2)
        missing, spare = (np.sum(~meets.any(axis=axis)) for axis in (1, 0))
        fault = (
            "one point in the wrong place" if len(curve) == len(x) else "points missing or to spare"
        )
        if missing <= 1 and (spare <= 1 or len(curve) != len(x)):
            raise _WrongCurve(f"The {name} curve has {fault}.", name, [curve], wanted, _SLIP)
    require(picture.curves, "Nothing is drawn on the axes.")
    reason = f"None of your curves has the x values or the heights of the {name} curve."
    if not runs:
        reason = f"No curve has the number of points that the {name} curve needs."
    elif any(_near(run[:, 0], wanted[:, 0]) for _, run in runs):
        reason = f"A curve is drawn at the x values of the {name} curve, but at other heights."
    slipped = (_runs(np.column_stack([x, heights]), len(x))[0] for heights in slips)
    share = _HALF * any(_near(run, curve) for curve in slipped for _, run in runs)
    raise _WrongCurve(reason, name, _candidates(named, name, wanted), wanted, share)


class _WrongCurve(_Unmet):
    """Its points are kept out of the reason, since only those of a quick check may be shown."""

    def __init__(self, reason: str, name: str, yours: Any, wanted: Any, share: float = 0) -> None:
        super().__init__(reason, share)
        self.curve = name
        self.points = ["; and ".join(map(_points_text, yours)), _points_text(wanted)]


def _points_text(curve: Any) -> str:
    return f"x = {_in_words(curve[:, 0], 4)}, y = {_in_words(curve[:, 1], 4)}"


def _is_called(label: str, name: str) -> bool:
    return label.split()[:1] == name.lower().split()[:1]


def _candidates(named: Any, name: str, wanted: Any) -> list[Any]:
    """The curve with that label. With no such label, any of about the right length may be meant."""
    called = [curve for label, curve in named if _is_called(label, name)]
    curves = sorted(called or (c for _, c in named), key=lambda c: abs(len(c) - len(wanted)))
    return [curve for curve in curves if len(curve) == len(curves[0])][:4]


def _is_label(text: str) -> bool:
    """An outline's dots are none. Left without quotes, they are drawn as "Ellipsis"."""
    return text.strip(" .…\t\n") not in ("", "Ellipsis")


def assert_labelled(picture: Any, names: int = 0) -> None:
    """Something is drawn, both axes are labelled, a legend has `names` entries, and it returns."""
    require(picture.curves or picture.bars, "Nothing is drawn on the axes.")
    legend_fault = "The legend names too few curves." if picture.legend else "There is no legend."
    demands = {
        "The x axis has no label.": _is_label(picture.xlabel),
        "The y axis has no label.": _is_label(picture.ylabel),
        legend_fault: len(picture.legend) >= names,
        "The function does not return its Axes.": picture.returned,
    }
    faults = [words for words, is_met in demands.items() if not is_met]
    require(not faults, " ".join(faults), max(1 - len(faults) / 3, 0))
