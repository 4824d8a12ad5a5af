"""The pages of the typing report."""

from collections.abc import Iterator

from aac_app.clinic import Condition
from aac_app.clinic.live import Purpose
from aac_app.clinic.report import charts, tables
from aac_app.clinic.report.document import Block, Document, Heading, Paragraph, glossary
from aac_app.clinic.report.figures import Report, Visit
from aac_app.clinic.report.summary import FEWEST_AIMS, summarise
from aac_app.clinic.simulation.results import Simulation

MEANINGS = {
    "Ways of typing:": "with “letters only” the client spells with no help. With “word suggestions” they can pick "
    "words. With “initials” they type each word’s first letter and pick a sentence. With “glance” they look over "
    "the letters without stopping.",
    "Dwell:": "selecting a key by looking at it for a set time.",
    "Words a minute:": "five characters count as a word. The time includes reading, correcting and Speak. A copied "
    "message counts only if it was said word for word; the time spent on wrong ones counts too.",
    "Keystroke savings:": "how many fewer selections a right message took than spelling it would. “Possible” is the "
    "same had every useful suggestion been taken.",
    "Error rates": "(Soukoreff and MacKenzie, 2003): the share of characters that were erased (corrected) or left "
    "wrong (uncorrected).",
    "Suggestions missed:": "a suggestion was on screen, and the client typed the same text the long way.",
    "Slips:": "in a dwell assessment, the selections that the client did not mean.",
    "Tracking loss:": "the share of the time in which the eyes were not found, blinks included.",
}
ABOUT_THE_MAP = (
    "Each square is the key that the client wanted, and the dot is where the gaze rested on average. Under it: the "
    "mean distance in keys (0.5 is the key’s edge), and how many selections hit another key. A region needs "
    f"{FEWEST_AIMS} selections. This is after Sayso’s correction, and a client may learn to aim off, so it can "
    "understate a poor calibration: the nine-point check measures that."
)


def typing_document(report: Report) -> Document:
    holds = f"This report {'includes' if report.includes_text else 'leaves out'} the text of messages."
    blocks: list[Block] = [Paragraph(holds, "note")]
    if summary := list(summarise(report)):
        blocks += [Heading("Summary"), *summary]
    for visit in report.latest:
        blocks += _visit(visit)
    if len(report.visits) > len(report.latest):
        blocks += _across_visits(report)
    if report.weeks:
        blocks += [Heading("Everyday use"), charts.weeks(report.weeks), tables.weeks_table(report.weeks)]
    if report.visits:
        blocks += glossary(MEANINGS)
    if report.simulation:
        blocks += _simulated(report.simulation)
    if report.includes_text and report.trials:
        blocks += [Heading("Messages"), tables.messages_table(report)]
    return Document("Sayso typing report", report.client, report.made, blocks)


def _visit(visit: Visit) -> Iterator[Block]:
    yield from (Heading(visit.heading), charts.side_by_side(visit.results), tables.visit_table(visit))
    if visit.purpose is not Purpose.HELP:  # its keys and times were changed on purpose
        return
    yield Heading("Gaze accuracy across the screen", 3)
    if any(aim.selections >= FEWEST_AIMS for aim in visit.gaze):
        yield from (charts.gaze_accuracy(visit.gaze), Paragraph(ABOUT_THE_MAP, "note"))
    else:
        yield Paragraph("There is no map, because too few selections were recorded with their aim.", "note")


def _across_visits(report: Report) -> Iterator[Block]:
    yield Heading("Across visits")
    for visit in report.visits:
        series = report.series(visit)
        if len(series) > 1 and visit is series[-1] and visit.purpose is not Purpose.DWELL:
            yield charts.trend(series)
    yield tables.visits_table(report.visits)


def _simulated(simulation: Simulation) -> Iterator[Block]:
    yield Heading("Simulated figures")
    yield Paragraph("These figures come from a computer model of a typist, not from the client.", "marked")
    source = f"{simulation.turns} messages from {simulation.corpus} · predictor: {simulation.predictor}"
    yield Paragraph(f"{source} · {simulation.suggestions} suggestions", "note")
    if speeds := {each.label: simulation.typing[each].wpm for each in Condition if each in simulation.typing}:
        yield charts.simulated(speeds)
    yield from tables.simulation_tables(simulation)
