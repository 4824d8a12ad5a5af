"""The diary's report, with its charts."""

from collections.abc import Sequence
from datetime import date
from typing import Literal

from matplotlib import rc_context
from matplotlib.axes import Axes

from aac_app.clinic import ClinicError
from aac_app.clinic.diary.scores import read_scores
from aac_app.clinic.report import charts
from aac_app.clinic.report import diary_summary as summary
from aac_app.clinic.report.document import Block, Chart, Document, Heading, Paragraph, glossary
from aac_app.clinic.report.tables import Table
from aac_app.clinic.wording import day_in_words
from aac_app.profile.diary import DiaryTake
from aac_app.profile.owner import identity
from aac_app.profile.store import Profile
from aac_app.speech.measures import trends
from aac_app.speech.measures.figures import FIGURES
from aac_app.speech.measures.results import Figure
from aac_app.speech.measures.trends import Check

DAY_SECONDS = 86_400
SMALL_CHARTS: tuple[Figure, ...] = (
    *("articulation_rate", "pause_percent", "understood_percent"),
    *("vowel_seconds", "harmonics_db", "syllables_per_second"),
)
MEANINGS = {
    "Speaking rate:": "words read in a minute, pauses included. Articulation rate leaves out pauses of 0.25 s or more.",
    "Words understood:": "by a speech recogniser that does not know the text. It is stricter than a listener.",
    "Intelligibility score:": "from the same recogniser, scaled to experts’ ratings of learners of English.",
    "Final t and d dropped:": "a rough count. Typical readers drop some too.",
    "Jitter, shimmer and harmonics to noise:": "how regular the held vowel is. They change with the microphone.",
    "Referral point:": (
        f"{trends.REFERRAL_RATE} words a minute was set on other sentences than this passage, so it is a guide."
    ),
}


def diary_document(profile: Profile) -> Document:
    takes, scores = profile.diary.takes(), read_scores(profile)
    if not takes and not scores:
        raise ClinicError("The speech diary is empty.")
    made = trends.checks(takes)
    style: Literal["marked", "body"] = "marked" if summary.needs_attention(made) else "body"
    blocks: list[Block] = [Heading("Summary"), Paragraph("\n".join(summary.rate_in_words(made)), style)]
    if scores:
        blocks.append(Paragraph(summary.scores_in_words(scores[-1])))
    blocks.append(Paragraph(summary.LIMITS, "note"))
    if trends.series(made, "words_per_minute"):
        blocks.append(_rate_chart(made))
    if (changes := summary.changes_table(made)).rows:
        blocks.append(changes)
    if len(made) > 1:
        blocks += [Heading("Other measures at each check", 3), _small_charts(made)]
    tables = summary.checks_table(made), summary.scores_table(scores), _noticed(takes)
    blocks += [table for table in tables if table.rows]
    return Document("Speech diary", identity(profile).name, date.today(), blocks + glossary(MEANINGS))


def _noticed(takes: Sequence[DiaryTake]) -> Table:
    rows = []
    for take in takes:
        result = trends.result_of(take)
        notes = [each.message for each in result.problems] if result else ["It has not been measured."]
        if take.corrected:
            notes.append("A clinician confirmed or corrected the text.")
        if notes:
            rows.append([day_in_words(take.at), take.task.capitalize(), " ".join(dict.fromkeys(notes))])
    return Table("Notes on the recordings", ["Date", "Step", "Note"], rows, shares=(15, 13, 72))


def _rate_chart(made: Sequence[Check]) -> Chart:
    with rc_context(charts.chart_style()):
        figure = charts.new_figure(2.6)
        axes = figure.subplots()
        _plot(axes, made, "words_per_minute", most_dates=7)
        axes.axhline(trends.REFERRAL_RATE, color=charts.COLOURS[5], linestyle="--", label="Usual referral point")
        axes.set_ylim(0, 1.05 * max(axes.get_ylim()[1], trends.NEAR_RATE))
        axes.legend(loc="lower left", frameon=False, ncols=2)
        return charts.as_chart(figure, "Speaking rate at each check. The table of checks has the figures.")


def _small_charts(made: Sequence[Check]) -> Chart:
    with rc_context(charts.chart_style() | {"axes.titlesize": 7, "font.size": 8}):
        figure = charts.new_figure(3.4)
        for axes, name in zip(figure.subplots(2, 3).flat, SMALL_CHARTS, strict=True):
            _plot(axes, made, name, most_dates=4)
        figure.supxlabel("A grey band shows the measurement error around the first check.", fontsize=8)
        return charts.as_chart(figure, "Six more measures at each check. The table of changes has the figures.")


def _plot(axes: Axes, made: Sequence[Check], name: Figure, most_dates: int) -> None:
    points = trends.series(made, name)
    days = [point.at / DAY_SECONDS for point in points]
    axes.plot(days, [point.value for point in points], "o-", color=charts.COLOURS[0], markersize=4)
    if not points:
        axes.set_yticks([])
        axes.text(0.5, 0.5, "Not measured", ha="center", transform=axes.transAxes)
    elif error := trends.measurement_error(points, name):
        top = min(points[0].value + error, 100) if FIGURES[name].unit == "%" else points[0].value + error
        band = max(0, points[0].value - error), top
        axes.axhspan(*band, color=charts.DOUBTFUL, alpha=0.5, linewidth=0, label="Within error of the first check")
    first, last = made[0].at / DAY_SECONDS, made[-1].at / DAY_SECONDS
    ticks = [first + days for days in range(0, int(last - first) + 1, int(last - first) // most_dates + 1)]
    axes.set_xticks(ticks, ["\n".join(day_in_words(tick * DAY_SECONDS).rsplit(" ", 1)) for tick in ticks])
    margin = 1 + (last - first) / 30
    axes.set(title=FIGURES[name].heading, xlim=(first - margin, last + margin))
