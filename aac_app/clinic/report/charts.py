"""The report's charts, as PNG images, which both browsers and Qt's PDF writer draw alike."""

import base64
import io
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from matplotlib import font_manager, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from aac_app.clinic import Condition
from aac_app.clinic.estimates import Estimate
from aac_app.clinic.live.measures import REGIONS, Aim
from aac_app.clinic.report.figures import Result, Visit
from aac_app.composer.screen import COLUMNS, ROWS
from assets import ASSETS

WIDTH_INCHES, DPI = 7, 200
MOST_DATES = 8
# Okabe and Ito's colours, which colour-blind readers can tell apart; the markers serve for a grey printer.
COLOURS = dict(zip(Condition, ("#7f7f7f", "#e69f00", "#009e73", "#0072b2", "#cc79a7"), strict=True))
MARKERS = dict(zip(Condition, "os^Dv", strict=True))


@cache
def _style() -> Any:
    for font in (ASSETS / "fonts").glob("*.ttf"):
        font_manager.fontManager.addfont(font)
    return {
        "font.family": ["Atkinson Hyperlegible Next", "DejaVu Sans"],
        "font.size": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titleweight": "bold",
        "axes.titlelocation": "left",
        "axes.titlesize": 10,
    }


def side_by_side(results: Mapping[Condition, Result]) -> str:
    with rc_context(_style()):
        figure = _figure(2.4)
        speed, savings = figure.subplots(1, 2)
        _bars(speed, "Words a minute", {each: result.wpm for each, result in results.items()})
        _bars(savings, "Keystroke savings, %", {each: result.measures["savings"] for each, result in results.items()})
        return _encoded(figure)


def simulated(speeds: Mapping[Condition, Estimate]) -> str:
    with rc_context(_style()):
        figure = _figure(2.2)
        _bars(figure.subplots(), "Simulated words a minute", speeds, hatch="//")
        return _encoded(figure)


def trend(visits: Sequence[Visit]) -> str:
    with rc_context(_style()):
        figure = _figure(2.3)
        axes = figure.subplots()
        for number, condition in enumerate(Condition):
            points = {at: v.conditions[condition].wpm for at, v in enumerate(visits) if condition in v.conditions}
            if points:
                axes.errorbar(
                    [at + 0.04 * (number - 1.5) for at in points],
                    [each.value for each in points.values()],
                    _margins(list(points.values())),
                    color=COLOURS[condition],
                    marker=MARKERS[condition],
                    elinewidth=0.8,
                    label=condition.label,
                )
        ticks = range(0, len(visits), len(visits) // MOST_DATES + 1)
        axes.set_xticks(ticks, [visits[at].date for at in ticks])
        axes.margins(y=0.1)
        axes.set(title="Words a minute at each visit", xlim=(-0.4, len(visits) - 0.6), ylim=(0, None))
        figure.legend(loc="outside right center", frameon=False)
        return _encoded(figure)


def gaze_accuracy(aims: Sequence[Aim]) -> str:
    with rc_context(_style()):
        figure = _figure(3.1)
        axes = figure.subplots()
        width, height = COLUMNS / REGIONS[0], ROWS / REGIONS[1]
        found = {(aim.column, aim.row): aim for aim in aims}
        cells = [[found.get((column, row)) for column in range(REGIONS[0])] for row in range(REGIONS[1])]
        distances = [[aim.distance if aim else float("nan") for aim in row] for row in cells]
        image = axes.imshow(distances, cmap="Oranges", vmin=0, vmax=0.5, alpha=0.7, extent=(0, COLUMNS, ROWS, 0))
        for row, line in enumerate(cells):
            for column, aim in enumerate(line):
                x, y = (column + 0.5) * width, (row + 0.38) * height
                axes.add_patch(Rectangle((column * width, row * height), width, height, fill=False, color="#999999"))
                label = f"{aim.distance:.2f} ({aim.selections})" if aim else "no selections"
                axes.text(x, y + 0.9, label, ha="center", va="center", color="black" if aim else "#777777")
                if aim:
                    axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor="white", edgecolor="#555555"))
                    axes.plot(x, y, "+", color="#777777")
                    axes.plot(x + aim.right, y + aim.down, "o", color="#b03000", markersize=4)
        axes.set(xticks=[], yticks=[])
        figure.colorbar(image, label="Distance from the key's centre, in keys", shrink=0.9)
        return _encoded(figure)


def _figure(height: float) -> Figure:
    return Figure((WIDTH_INCHES, height), DPI, layout="constrained")


def _bars(axes: Axes, title: str, estimates: Mapping[Condition, Estimate | None], hatch: str = "") -> None:
    shown = {condition: estimate for condition, estimate in estimates.items() if estimate}
    bars = axes.bar(
        [condition.label.replace(" and ", " and\n") for condition in shown],
        [estimate.value for estimate in shown.values()],
        0.6,
        yerr=_margins(list(shown.values())),
        color=[COLOURS[condition] for condition in shown],
        capsize=4 * any(each.low is not None for each in shown.values()),  # one message has no interval
        hatch=hatch,
        edgecolor="white",
    )
    axes.bar_label(bars, fmt="%.1f", padding=2)
    axes.axhline(0, color="black", linewidth=0.8)
    axes.use_sticky_edges = min(estimate.low or estimate.value for estimate in shown.values()) >= 0
    axes.margins(y=0.2)
    bottom, top = axes.get_ylim()
    if top - bottom < 1:  # all are 0
        axes.set_ylim(0, 100)
    axes.set(title=title, xlim=(-0.6, max(1, len(shown) - 1) + 0.6))


def _margins(estimates: Sequence[Estimate]) -> list[list[float]]:
    bounds = [[each.low for each in estimates], [each.high for each in estimates]]
    return [
        [0 if end is None else abs(end - e.value) for end, e in zip(ends, estimates, strict=True)] for ends in bounds
    ]


def _encoded(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="png", metadata={"Software": None})
    return f"data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}"
