"""The evaluation for a speech-generating device. The therapist writes every judgement; Sayso adds what it measured.

The sections follow Medicare's coverage criteria for such devices. docs/clinic-reference.md gives the source.
"""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from aac_app.clinic import ClinicError
from aac_app.clinic.clients import require_name
from aac_app.clinic.diary.scores import read_scores
from aac_app.clinic.live import Purpose
from aac_app.clinic.live.days import read_days
from aac_app.clinic.live.records import Records
from aac_app.clinic.report import diary_summary, tables
from aac_app.clinic.report.document import Block, Document, Heading, Paragraph
from aac_app.clinic.report.figures import Report, make_report
from aac_app.clinic.report.recommendation import recommend, setting_in_words
from aac_app.clinic.report.summary import changes, verdict
from aac_app.clinic.wording import day_in_words
from aac_app.profile.store import Profile
from aac_app.profile.wording import counted
from aac_app.speech.measures import trends

NOTES = "funding report"
LONGEST_NOTE = 20_000
MOST_WEEKS = MOST_CHECKS = 8
TO_WRITE = "[For the therapist to write.]"
MEASURED = "Measured by Sayso:"


class Field(NamedTuple):
    name: str
    title: str
    hint: str = ""
    kind: Literal["line", "text", "tick"] = "text"
    optional: bool = False


class Section(NamedTuple):
    title: str
    fields: tuple[Field, ...]
    measured: str = ""
    """What Sayso adds to it."""


CLIENT = Section(
    "Client",
    (
        Field("born", "Date of birth", kind="line"),
        Field("insurance", "Medicare or insurance number", kind="line"),
        Field("contact", "Address and telephone", kind="line", optional=True),
        Field("physician", "Treating practitioner", kind="line"),
        Field("evaluated", "Date of evaluation", kind="line"),
    ),
    "the client’s name",
)
DIAGNOSIS = Section(
    "Diagnosis and impairment",
    (
        Field("diagnosis", "Medical diagnosis", "With its code and date of onset", "line"),
        Field("impairment", "Communication impairment", "Its type and severity"),
        Field("course", "Anticipated course"),
        Field("language", "Language skills and cognitive ability"),
    ),
)
DIARY = Section(
    "Speech diary", (Field("speech", "Interpretation", "What the diary shows", optional=True),), "the diary’s figures"
)
NEEDS = Section(
    "Daily communication needs",
    (
        Field("needs", "Needs", "With whom, where and about what, medical needs included"),
        Field("natural", "Natural modes of communication", "Whether speech, writing or gesture could meet them"),
    ),
    "the latest weeks of everyday use",
)
TRIED = Section(
    "What was tried",
    (
        Field("treatments", "Other treatments and devices", "What was considered, and why it was ruled out"),
        Field("abilities", "Ability to use the device", "Cognitive and physical, with vision, hearing and position"),
    ),
    "the latest session of each kind, and how it compares with earlier ones",
)
RECOMMENDATION = Section(
    "Recommendation",
    (
        Field("device", "Device and accessories", "Each item, such as the device, eye tracker and mount"),
        Field("rationale", "Rationale and expected benefit", "Why this device and each accessory"),
        Field("upgrade", "Benefit over the present device", "Only for an upgrade", optional=True),
    ),
    "the settings that the latest assessment and comparison support",
)
GOALS = Section(
    "Goals and treatment plan",
    (
        Field("goals", "Functional communication goals", "With the treatment options"),
        Field("plan", "Treatment plan and training schedule"),
    ),
)
SIGNATURE = Section(
    "Signature",
    (
        Field("therapist", "Speech-language pathologist", "Name and credentials", "line"),
        Field("licence", "License number and contact", kind="line"),
        Field("forwarded", "A copy goes to the treating practitioner before the device is ordered.", kind="tick"),
        Field("independent", "I am not an employee of the supplier, and have no financial tie to it.", kind="tick"),
    ),
)
SECTIONS = (CLIENT, DIAGNOSIS, DIARY, NEEDS, TRIED, RECOMMENDATION, GOALS, SIGNATURE)


def read_notes(profile: Profile) -> dict[str, str]:
    return profile.read_state(NOTES, dict[str, str], {})


def save_notes(profile: Profile, changed: Mapping[str, str]) -> None:
    """A box that is too full does not hold up the others."""
    fitting = {name: text for name, text in changed.items() if len(text) <= LONGEST_NOTE}
    profile.write_state(NOTES, read_notes(profile) | fitting)
    for field in (field for section in SECTIONS for field in section.fields):
        if field.name in changed and field.name not in fitting:
            raise ClinicError(f"“{field.title}” is not saved: a box holds at most {LONGEST_NOTE:,} characters.")


def unwritten(section: Section, notes: Mapping[str, str]) -> list[Field]:
    return [field for field in section.fields if not (field.optional or notes.get(field.name, "").strip())]


def document_for(profile: Profile) -> Document:
    sessions, notes = Records(profile).sessions(), read_notes(profile)
    report = make_report(sessions, client=require_name(profile), days=read_days(profile), may_be_empty=True)
    measured: dict[Section, list[Block]] = {
        CLIENT: [Paragraph(report.client, label="Name:")],
        DIARY: list(_diary(profile)),
        NEEDS: list(_everyday(report)),
        TRIED: list(_trials(report)),
        RECOMMENDATION: list(_supported(report)),
    }
    about = f"Tables, and text that begins “{MEASURED}”, come from the software. All else is the therapist’s."
    blocks: list[Block] = [Paragraph(about, "note")]
    if missing := sum(len(unwritten(section, notes)) for section in SECTIONS):
        blocks.append(
            Paragraph(f"the therapist has {counted(missing, 'marked part')} still to complete.", "marked", "Draft:")
        )
    for number, section in enumerate(SECTIONS, 1):
        written = [block for field in section.fields for block in _written(field, notes.get(field.name, "").strip())]
        facts = measured.get(section, [])
        blocks.append(Heading(f"{number}. {section.title}"))
        blocks += facts + written if section in (CLIENT, DIARY) else written + facts
    blocks.append(Paragraph(f"Signature: {'_' * 38}    Date: {'_' * 16}", "signing"))
    return Document("Speech-generating device evaluation", report.client, report.made, blocks)


def _diary(profile: Profile) -> Iterator[Block]:
    """A long diary is thinned to a few checks, with the first and the last."""
    made, scores = trends.checks(profile.diary.takes()), read_scores(profile)
    if made:
        spaced = {round(at * (len(made) - 1) / (MOST_CHECKS - 1)) for at in range(MOST_CHECKS)}
        yield Paragraph(" ".join([*diary_summary.rate_in_words(made), diary_summary.LIMITS]), "measured", MEASURED)
        yield diary_summary.checks_table([check for at, check in enumerate(made) if at in spaced])
    else:
        yield Paragraph("Sayso has no speech checks for this client on this computer.", "measured")
    if scores:  # a clinician entered them, so they are not set as measured
        yield Paragraph(diary_summary.scores_in_words(scores[-1]))


def _written(field: Field, text: str) -> Iterator[Block]:
    if field.kind == "tick":
        yield Paragraph(field.title, "body" if text else "marked", "Confirmed:" if text else "Not confirmed:")
    elif text:
        first, *rest = filter(str.strip, text.splitlines())
        yield from (Paragraph(first, label=f"{field.title}:"), *map(Paragraph, rest))
    elif not field.optional:
        yield Paragraph(TO_WRITE, "marked", f"{field.title}:")


def _trials(report: Report) -> Iterator[Block]:
    """A simulation has no place here: it says nothing of what the client did."""
    if not report.visits:
        yield Paragraph("Sayso has no typing session for this client on this computer.", "measured")
    for visit in report.standing:
        yield Heading(visit.heading, 3)
        yield tables.visit_table(visit, brief=True)
        for finding in filter(None, (verdict(visit), *changes(report, visit))):
            yield Paragraph(finding, "measured", MEASURED)


def _everyday(report: Report) -> Iterator[Block]:
    if report.weeks:
        yield tables.weeks_table(report.weeks[-MOST_WEEKS:])._replace(title="Everyday use of Sayso")
        yield Paragraph(report.changes_in_use, "measured", MEASURED)


def _supported(report: Report) -> Iterator[Block]:
    """Only from the latest day of each kind: an older one may describe abilities that have gone."""
    last_day = {visit.purpose: visit.date for visit in report.visits}
    for visit in report.standing:
        is_current = visit.purpose is not Purpose.HELP and visit.date == last_day[visit.purpose]
        if is_current and (best := recommend(visit).result):
            text = f"The {visit.title.lower()} of {day_in_words(visit.date)} supports {setting_in_words(best)}."
            yield Paragraph(text, "measured", MEASURED)
