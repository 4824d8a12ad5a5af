"""The report's charts, as PNG images, which browsers, Word and Qt's PDF writer draw alike."""

import io
from collections.abc import Mapping, Sequence
from datetime import timedelta
from functools import cache
from itertools import cycle
from typing import Any

from matplotlib import font_manager, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from aac_app.clinic.estimates import Estimate
from aac_app.clinic.live.days import Period
from aac_app.clinic.live.measures import REGIONS, Aim
from aac_app.clinic.report.document import Chart
from aac_app.clinic.report.figures import Result, Visit
from aac_app.clinic.report.summary import FEWEST_AIMS
from aac_app.clinic.wording import day_in_words
from aac_app.composer.screen import COLUMNS, ROWS
from assets import ASSETS

WIDTH_INCHES, DPI = 7, 200
MOST_DATES = 6
# Okabe and Ito's colours, which colour-blind readers can tell apart; the markers serve for a grey printer.
COLOURS, MARKERS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#7f7f7f", "#d55e00"), "os^DvP"
DOUBTFUL = "#c9ced6"


@cache
def chart_style() -> Any:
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


def side_by_side(results: Sequence[Result]) -> Chart:
    """A speed from too few trials, or too many wrong ones, is pale."""
    with rc_context(chart_style()):
        figure = new_figure(0.75 + 0.36 * len(results))
        labels = [f"{each.label}\n{each.accuracy}" for each in results]
        colours = [COLOURS[0] if each.is_enough and each.is_reliable else DOUBTFUL for each in results]
        title = "Words a minute" + " (pale: too few messages, or too few right)" * (DOUBTFUL in colours)
        _bars(figure.subplots(), title, labels, [each.wpm for each in results], color=colours)
        return as_chart(figure, "Words a minute with each thing tried. The table below has the figures.")


def simulated(speeds: Mapping[str, Estimate]) -> Chart:
    with rc_context(chart_style()):
        figure, style = new_figure(0.7 + 0.3 * len(speeds)), {"color": COLOURS[1], "hatch": "//", "edgecolor": "white"}
        _bars(figure.subplots(), "Simulated words a minute", list(speeds), list(speeds.values()), **style)
        return as_chart(figure, "Simulated words a minute in each condition. The table below has the figures.")


def trend(visits: Sequence[Visit]) -> Chart:
    """Of what was tried at the last of them."""
    with rc_context(chart_style()):
        figure = new_figure(2.3)
        axes, latest = figure.subplots(), visits[-1].results
        for number, (result, colour, marker) in enumerate(zip(latest, cycle(COLOURS), cycle(MARKERS))):
            shift = 0.04 * (number - (len(latest) - 1) / 2)
            points = {at + shift: like.wpm for at, visit in enumerate(visits) if (like := visit.result_like(result))}
            _line(axes, points, color=colour, marker=marker, label=result.label)
        _label_dates(axes, [day_in_words(visit.date) for visit in visits])
        axes.set(title=f"{visits[-1].name}: words a minute at each visit")
        figure.legend(loc="outside right center", frameon=False)
        return as_chart(figure, "Words a minute at each visit. The table of visits has the figures.")


def weeks(periods: Sequence[Period]) -> Chart:
    """A week with no use keeps its place."""
    with rc_context(chart_style()):
        figure, first = new_figure(3.4), periods[0].start
        panels = figure.subplots(3, sharex=True, height_ratios=(2, 1, 1))
        titles = {"wpm": "Words a minute", "corrections": "Corrections, %", "tracking_loss": "Tracking loss, %"}
        places = {(each.start - first).days // 7: each for each in periods}
        dates = [day_in_words(first + timedelta(weeks=at)) for at in range(max(places) + 1)]
        for axes, (name, title), colour in zip(panels, titles.items(), COLOURS, strict=False):
            points = {at: estimate for at, each in places.items() if (estimate := getattr(each, name))}
            _line(axes, points, color=colour, marker="o", markersize=4)
            _label_dates(axes, dates)
            axes.set(title=title)
        return as_chart(figure, "Speed, corrections and tracking loss in each week. The table below has the figures.")


def gaze_accuracy(aims: Sequence[Aim]) -> Chart:
    with rc_context(chart_style()):
        figure = new_figure(3.1)
        axes = figure.subplots()
        width, height = COLUMNS / REGIONS[0], ROWS / REGIONS[1]
        found = {(aim.column, aim.row): aim for aim in aims if aim.selections >= FEWEST_AIMS}
        cells = [[found.get((column, row)) for column in range(REGIONS[0])] for row in range(REGIONS[1])]
        distances = [[aim.distance if aim else float("nan") for aim in row] for row in cells]
        image = axes.imshow(distances, cmap="Oranges", vmin=0, vmax=0.5, alpha=0.7, extent=(0, COLUMNS, ROWS, 0))
        for row, line in enumerate(cells):
            for column, aim in enumerate(line):
                x, y = (column + 0.5) * width, (row + 0.38) * height
                axes.add_patch(Rectangle((column * width, row * height), width, height, fill=False, color="#999999"))
                label = f"{aim.distance:.2f}; {aim.wrong} of {aim.selections} wrong" if aim else "too few"
                axes.text(x, y + 0.9, label, ha="center", va="center", color="black" if aim else "#777777", size=8)
                if aim:
                    axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor="white", edgecolor="#555555"))
                    axes.plot(x, y, "+", color="#777777")
                    axes.plot(x + aim.right, y + aim.down, "o", color="#b03000", markersize=4, clip_on=False)
        axes.set(xticks=[], yticks=[], xlim=(0, COLUMNS), ylim=(ROWS, 0))
        figure.colorbar(image, label="Distance from the wanted key, in keys", shrink=0.9, extend="max")
        return as_chart(figure, "A map of the screen, showing how far the gaze rested from the wanted keys.")


def new_figure(height: float) -> Figure:
    return Figure((WIDTH_INCHES, height), DPI, layout="constrained")


def _bars(axes: Axes, title: str, labels: Sequence[str], estimates: Sequence[Estimate], **style: Any) -> None:
    bars = axes.barh(range(len(labels)), [each.value for each in estimates], 0.6, xerr=_margins(estimates), **style)
    axes.bar_label(bars, fmt="%.1f", padding=3)
    axes.set_yticks(range(len(labels)), labels)
    widest = max(1, *(each.high or each.value for each in estimates))
    axes.set(title=title, xlim=(0, 1.1 * widest), ylim=(len(labels) - 0.5, -0.5))


def _line(axes: Axes, points: Mapping[Any, Estimate], **style: Any) -> None:
    estimates = list(points.values())
    if estimates:
        axes.errorbar(list(points), [each.value for each in estimates], _margins(estimates), elinewidth=0.8, **style)


def _label_dates(axes: Axes, dates: Sequence[str]) -> None:
    ticks = range(len(dates) - 1, -1, -(len(dates) // MOST_DATES + 1))
    axes.set_xticks(ticks, [dates[at] for at in ticks])
    axes.set(xlim=(-0.4, len(dates) - 0.6), ylim=(0, max(1, 1.1 * axes.get_ylim()[1])))


def _margins(estimates: Sequence[Estimate]) -> list[list[float]]:
    bounds = [[each.low for each in estimates], [each.high for each in estimates]]
    return [
        [0 if end is None else abs(end - e.value) for end, e in zip(ends, estimates, strict=True)] for ends in bounds
    ]


def as_chart(figure: Figure, description: str) -> Chart:
    image = io.BytesIO()
    figure.savefig(image, format="png", metadata={"Software": None})
    return Chart(image.getvalue(), description)
