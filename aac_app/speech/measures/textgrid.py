"""A measurement as a Praat TextGrid."""

from collections.abc import Iterable, Iterator

from aac_app.speech.measures.results import Measurement

Interval = tuple[float, float, str]


def to_textgrid(result: Measurement) -> bytes:
    """In the long text format, which every program reads."""
    end = max([0.01, result.seconds, *(word.end for word in result.words)])
    tiers: dict[str, list[Interval]] = {
        "words": [(word.start, word.end, word.text) for word in result.words],
        "pauses": [(*pause, "pause") for pause in result.pauses],
        "problems": [(*span, each.message) for each in result.problems for span in [each.span or (0.0, end)]],
    }
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", "xmin = 0", f"xmax = {end}"]
    lines += ["tiers? <exists>", f"size = {len(tiers)}", "item []:"]
    for number, (name, labelled) in enumerate(tiers.items(), 1):
        intervals = list(_without_holes(labelled, end))
        fields = ['class = "IntervalTier"', f'name = "{name}"', "xmin = 0", f"xmax = {end}"]
        lines += [f"    item [{number}]:", *(f"        {each}" for each in fields)]
        lines.append(f"        intervals: size = {len(intervals)}")
        for at, (start, stop, text) in enumerate(intervals, 1):
            fields = [f"xmin = {start}", f"xmax = {stop}", 'text = "{}"'.format(text.replace('"', '""'))]
            lines += [f"        intervals [{at}]:", *(f"            {each}" for each in fields)]
    return "".join(f"{line}\n" for line in lines).encode()


def _without_holes(intervals: Iterable[Interval], end: float) -> Iterator[Interval]:
    """Praat allows no hole, no overlap and no interval of no length, such as a skipped word's."""
    now = 0.0
    for start, stop, text in intervals:
        if stop > (start := max(start, now)):
            if start > now:
                yield now, start, ""
            yield start, stop, text
            now = stop
    if now < end:
        yield now, end, ""
