"""Which settings a dwell assessment or an access comparison supports, and why."""

from collections.abc import Sequence
from typing import NamedTuple

from aac_app.clinic.access import Access, Rating
from aac_app.clinic.estimates import FEWEST
from aac_app.clinic.live import Purpose
from aac_app.clinic.live.dwell_search import FEWEST_TRIALS
from aac_app.clinic.report.figures import Result, Visit
from aac_app.clinic.wording import in_seconds

FEWEST_AT_BEST = 2
MOST_SLIPS, NOTABLE_SLIPS = 0.2, 0.08
TRY_OTHER_WAYS = "Check the tracker’s calibration, then compare Large keys, a blink or a switch."
UNRATED = "The client has not rated its effort and comfort."
UNSTEADY = "A setting or the tracker changed during the session, so its trials cannot be compared."


class Recommendation(NamedTuple):
    result: Result | None
    """The one that the trials support, if any."""
    reasons: Sequence[str]
    evidence: Sequence[str] = ()

    @property
    def access(self) -> Access | None:
        return self.result.access if self.result else None

    def __str__(self) -> str:
        verdict = f"The trials support {setting_in_words(self.result)}." if self.result else "No recommendation."
        return " ".join((verdict, *self.reasons))


def setting_in_words(result: Result) -> str:
    """The usual settings are spelled out, since a funder does not know them and they may change."""
    access = result.access or Access()
    if access.dwell_ms:
        return f"a dwell time of {in_seconds(access.dwell_ms)}"
    if access.method:
        return f"selecting by {access.label.lower()}"
    if access != Access():
        return access.label.lower()
    ways = "".join(f" ({each.way_of_selecting})" for each in result.chosen[:1])
    return f"keeping the usual settings{ways}"


def recommend(visit: Visit) -> Recommendation:
    if not visit.is_like_for_like:
        return Recommendation(None, [UNSTEADY])
    return _dwell(visit) if visit.purpose is Purpose.DWELL else _access(visit)


def evidence(result: Result) -> str:
    details = [result.accuracy]
    if result.dictated or result.access == Access(dictation=True):
        details.append(f"{result.dictated} dictated")
    if result.slips is not None:
        details.append(f"{result.slips} of {result.selections} selections slipped")
    if result.rating:
        details.append(str(result.rating))
    speed = f"{result.wpm.value:.1f} words a minute" if result.trials else "not tried"
    return f"{result.label}: {speed} ({'; '.join(details)})."


def _dwell(visit: Visit) -> Recommendation:
    results = [each for each in visit.results if each.trials]
    best = next((each for each in results if each.access == Access(dwell_ms=visit.best_dwell_ms or 0)), None)
    if not best or best.trials < FEWEST_AT_BEST or sum(each.trials for each in results) < FEWEST_TRIALS:
        return Recommendation(None, ["Too few phrases were finished to choose a dwell time."])
    slips = (best.slips or 0) / max(best.selections, 1)
    if slips > MOST_SLIPS or 2 * (best.right or 0) < best.trials:
        why = f"The most promising time, {in_seconds(visit.best_dwell_ms or 0)}, proved inaccurate."
        return Recommendation(None, [why, "You can assess again after a rest.", TRY_OTHER_WAYS], [evidence(best)])
    at = results.index(best)
    if any(_felt(each).is_too_much for each in results[:at]):
        reasons = ["The client found a quicker time a strain."]
    else:
        reasons = ["Over all the phrases, it gave the best balance of speed and slips."]
        if any(each.wpm.value > best.wpm.value for each in results):
            reasons.append("Another time shows a higher speed, but a few phrases can be quick by luck.")
    if _felt(best).is_too_much:
        reasons.append("The client found even this a strain, so compare other ways of selecting.")
    elif not _felt(best).is_given:
        reasons.append(UNRATED)
    if slips > NOTABLE_SLIPS:
        reasons.append(f"Slips were common even so. {TRY_OTHER_WAYS}")
    neighbours = *results[max(at - 1, 0) : at], *results[at + 1 : at + 2]
    return Recommendation(best, reasons, list(map(evidence, (best, *neighbours))))


def _access(visit: Visit) -> Recommendation:
    """Of those that were accurate and no strain, the fastest. Within chance of that, the easiest or the usual."""
    ranked = visit.ranked
    lines = list(map(evidence, ranked))
    if sum(each.trials + each.skipped >= FEWEST for each in ranked) < 2:
        return Recommendation(None, [f"Too few trials: two ways need {FEWEST} messages each."], lines)
    usable = [each for each in ranked if each.is_enough and each.is_reliable and not _felt(each).is_too_much]
    if not usable:
        return Recommendation(None, ["Each way was inaccurate, a strain, or tried too few times."], lines)
    close = [each for each in usable if each is usable[0] or not usable[0].wpm.is_clearly_above(each.wpm)]
    best = min(close, key=lambda each: (_felt(each).strain, each.access != Access()))
    if len(usable) == 1:
        why = "Each of the others was inaccurate, a strain, or tried too few times."
    elif len(close) == 1:
        why = "Of the ways that were accurate and no strain, it was the fastest, by more than chance."
    else:
        why = (
            "The best speeds are too close to tell apart with this many trials, so the client’s ratings decide. "
            "If those are equal too, the usual settings come first."
        )
    unrated = [] if _felt(best).is_given else [UNRATED]
    return Recommendation(best, [why, *unrated], lines)


def _felt(result: Result) -> Rating:
    return result.rating or Rating()
