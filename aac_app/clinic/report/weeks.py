"""Whether everyday typing has got harder, in plain words."""

from collections.abc import Iterator, Sequence
from itertools import chain

from aac_app.clinic.estimates import FEWEST
from aac_app.clinic.live.days import FEWEST_MESSAGES, Day, Period, by_week
from aac_app.clinic.wording import day_in_words, listed
from aac_app.profile.wording import counted

BASELINE_WEEKS = 4
SLOWER, MORE_POINTS = 0.15, 5
"""The least that is worth telling: a share of the speed, and points of corrections or of tracking loss."""
WARNING = "Everyday typing has got harder."


def changes_in_use(days: Sequence[Day]) -> str:
    """The latest full enough week, against the weeks just before it and, for a slow decline, the first ones."""
    if not days:
        return ""
    weeks = [week for week in by_week(days) if Period.of(week).is_enough]
    last_day = f"The last figures are from {day_in_words(max(each.day for each in days))}."
    if len(weeks) < 2:
        needs = f"two weeks, each with {FEWEST_MESSAGES} messages over {FEWEST} days"
        return f"There is too little everyday use to show a change: that takes {needs}. {last_day}"
    *earlier, latest = weeks
    if later := [each for each in days if each.day > latest[-1].day]:
        since = Period.of(later)
        use = f"{counted(since.messages, 'message')} on {counted(since.days, 'day')}"
        last_day = f"Since then there has been too little use to judge: {use}. {last_day}"
    return f"{_verdict(Period.of(latest), earlier)} {last_day}"


def _verdict(now: Period, earlier: Sequence[list[Day]]) -> str:
    week = f"the week of {day_in_words(now.start)}"
    first_weeks = earlier[: min(BASELINE_WEEKS, max(1, len(earlier) // 2))]
    for baseline in earlier[-BASELINE_WEEKS:], first_weeks:
        then = Period.of(list(chain(*baseline)))
        span = "the week of" if len(baseline) == 1 else f"the {len(baseline)} weeks from"
        if worse := list(_worse(now, then)):
            return f"{WARNING} Between {span} {day_in_words(then.start)} and {week}, {listed(worse)}."
    speed = f" In {week}, the speed was {now.wpm.value:.1f} words a minute." if now.wpm else ""
    return f"Everyday use shows no clear decline.{speed}"


def _worse(now: Period, then: Period) -> Iterator[str]:
    if now.wpm and then.wpm and now.wpm.value <= (1 - SLOWER) * then.wpm.value and then.wpm.is_clearly_above(now.wpm):
        yield f"speed fell from {then.wpm.value:.1f} to {now.wpm.value:.1f} words a minute"
    for name, new, old in (
        ("corrections", now.corrections, then.corrections),
        ("tracking loss", now.tracking_loss, then.tracking_loss),
    ):
        if new and old and new.value >= old.value + MORE_POINTS and new.is_clearly_above(old):
            yield f"{name} rose from {old.value:.0f}% to {new.value:.0f}%"
