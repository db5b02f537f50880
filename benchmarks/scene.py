"""One scene of 41 slopes, as our slider and as each of its peers."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.axes import Axes

from course_utils import datasets, plots
from course_utils.plots.look import DPI, WIDTH

X, Y = datasets.make_curve(50)
SLOPES = np.linspace(0, 10, 41)
TITLE, AXES = "Turn the line", dict(xlim=(0, 1), ylim=(-2, 14))


def moving_part(ax: Axes, slope: float) -> None:
    plots.residuals(ax, X, Y, 4 + slope * X)
    plots.fit(ax, [0, 1], [4, 4 + slope])


def fixed_part() -> Axes:
    _, ax = plt.subplots(figsize=(WIDTH, 4.2), dpi=DPI)
    ax.set(title=TITLE, xlabel="x", ylabel="y", **AXES)
    plots.data(ax, X, Y)
    return ax


def ours() -> None:
    fig, ax = plots.figure(TITLE, x="x", y="y", **AXES)
    plots.data(ax, X, Y)
    slope = plots.Slider("Slope", SLOPES)
    plots.explore(
        fig, lambda slope: moving_part(ax, slope), "A line turns.", slope=slope
    )


def with_interact() -> None:
    from ipywidgets import FloatSlider, interact

    def draw(slope: float) -> None:
        moving_part(fixed_part(), slope)
        plt.show()

    interact(draw, slope=FloatSlider(0, min=0, max=10, step=0.25))


def with_jshtml() -> str:
    """Return the animation, moving the existing lines as a careful user would."""
    ax = fixed_part()
    moving_part(ax, 0)
    _, strokes, line = ax.lines

    def update(slope: float) -> None:
        strokes.set_ydata(np.c_[Y, 4 + slope * X, X * np.nan].ravel())
        line.set_ydata([4, 4 + slope])

    html = FuncAnimation(ax.figure, update, SLOPES).to_jshtml()
    plt.close(ax.figure)
    return html
