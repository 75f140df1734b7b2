"""Draw one of the book's figures again, in the shape of a slide and with type for a large room."""

import copy
import io

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from regcourse.slides.lecture import picked

# In the slide's pixels, of which it has 1280 by 720.
WIDTH, HEIGHT, LINE_OF_TEXT = 1160, 540, 66
PIXELS_PER_POINT = 2.15
SMALLEST_POINTS = 12


def redraw(original: Figure, panels: list[int] | None, with_text: bool) -> str:
    """As SVG. Chosen panels, counted from 1 in reading order, are set side by side."""
    figure = copy.deepcopy(original)
    if panels:
        _keep_only(figure, picked(figure.axes, panels, "panel"))
    height = HEIGHT - LINE_OF_TEXT * with_text
    figure.set_size_inches(WIDTH / PIXELS_PER_POINT / 72, height / PIXELS_PER_POINT / 72)
    figure.set_layout_engine("constrained")
    for text in figure.findobj(Text):
        text.set_fontsize(max(float(text.get_fontsize()), SMALLEST_POINTS))
    image = io.StringIO()
    with plt.rc_context({"svg.hashsalt": "slides", "svg.fonttype": "path"}):
        figure.savefig(image, format="svg", dpi=250, metadata={"Date": None})
    return image.getvalue()


def _keep_only(figure: Figure, kept: list[Axes]) -> None:
    """A panel takes over the tick labels, axis labels and legend that others held for it."""
    for ax in kept:
        for name in ("x", "y"):
            sharing = getattr(ax, f"get_shared_{name}_axes")().get_siblings(ax)
            labels = (getattr(other, f"get_{name}label")() for other in [ax, *sharing])
            ax.set(**{f"{name}label": next(filter(None, labels), "")})
        ax.tick_params(labelbottom=True, labelleft=True)
    handles, names = kept[0].get_legend_handles_labels()
    if names and not figure.legends and not any(ax.get_legend() for ax in kept):
        figure.legend(handles, names, loc="outside upper right", ncols=len(names))
    for ax in set(figure.axes) - set(kept):
        ax.set(visible=False, in_layout=False)  # removing it would reset the ticks that it shares
    grid = figure.add_gridspec(1, len(kept))
    for ax in figure.axes:
        ax.set_subplotspec(grid[kept.index(ax) if ax in kept else 0])
