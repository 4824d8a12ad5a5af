"""The order and hiding that an export carries, and what they would change in a profile."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from math import inf

from aac_app.profile.entries import Entry
from aac_app.profile.importing.items import Item
from aac_app.profile.pages import Page, Placing


class ImportedOrder:
    def __init__(self, present: Iterable[Page], oldest_first: Iterable[str], placings: Mapping[str, Placing]) -> None:
        """`oldest_first` and `placings` are of the profile's entries, by identity."""
        self._present, self._placings = {page.name: page for page in present}, placings
        self._ages = {identity: age for age, identity in enumerate(oldest_first)}
        self._rows: defaultdict[str, dict[str, Item]] = defaultdict(dict)
        """By page, and then by identity."""
        self.places: dict[str, int | None] = {}
        """Of the phrases that get another, by identity."""
        self.pages: dict[str, Page] = {}
        """Those that change, as they will be."""

    def take_in(self, entry: Entry, item: Item) -> None:
        if item.placing and entry.kind == "phrase":
            self._rows[entry.category][entry.identity] = item
            if item.placing.place != self._placings.get(entry.identity, Placing()).place:
                self.places[entry.identity] = item.placing.place

    def settle(self, changed: Iterable[tuple[Entry, Entry]], removed: Iterable[Entry]) -> None:
        """Call it after the last `take_in`. It marks the rows that change nothing but the order."""
        self._follow_renamed_pages(changed, removed)
        for name, listed in self._rows.items():
            rows = list(listed.values())
            # By most of its rows, since one that was moved here or typed in does not speak for the page.
            votes = Counter((row.placing.page_place, row.placing.hidden) for row in rows if row.placing)
            place, hidden = max(votes, key=lambda vote: (vote != (None, False), votes[vote]))
            hidden = hidden and 2 * sum(count for vote, count in votes.items() if vote[1]) >= len(rows)
            page = self.pages.get(name) or self.page_before(name)
            if (page.place, page.hidden) != (place, hidden):
                self.pages[name] = page._replace(place=place, hidden=hidden)
            if hidden != page.hidden:
                _mark(rows[0], f"Its page is {'hidden' if hidden else 'shown'}")
            here = sorted(listed.keys() & self._ages.keys(), key=self._ages.__getitem__)
            for identity in _moving({each: self._placings.get(each, Placing()).place for each in here}, self.places):
                _mark(listed[identity], "Its place on the page changes")
        page_places = {name: page.place for name, page in self._present.items()}
        for name in _moving(page_places, {name: page.place for name, page in self.pages.items()}):
            for row in list(self._rows.get(name, {}).values())[:1]:
                _mark(row, "Its page is moved")

    def _follow_renamed_pages(self, changed: Iterable[tuple[Entry, Entry]], removed: Iterable[Entry]) -> None:
        """A page that loses all its phrases lives on where most of them went."""
        went: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for old, new in changed:
            if old.kind == new.kind == "phrase" and old.category != new.category:
                went[old.category][new.category] += 1
        lost = Counter(entry.category for entry in removed if entry.kind == "phrase")
        for name, heirs in went.items():
            if (old_page := self._present.get(name)) and heirs.total() + lost[name] >= old_page.phrases:
                ((heir, _),) = heirs.most_common(1)
                page = self.pages.get(heir) or self._present.get(heir) or old_page._replace(name=heir)
                self.pages[heir] = page._replace(former=(*page.former, *old_page.former, name))

    def page_before(self, name: str) -> Page:
        return self._present.get(name) or Page(name, 0)


def _moving(places: Mapping[str, int | None], new_places: Mapping[str, int | None]) -> list[str]:
    """Those that will stand elsewhere. Giving a place to all that had none need not move any."""
    before = sorted(places, key=lambda name: places[name] or inf)
    after = sorted(places, key=lambda name: new_places.get(name, places[name]) or inf)
    return [name for name, other in zip(before, after, strict=True) if name != other]


def _mark(item: Item, note: str) -> None:
    if item.state == "known":
        item.state, item.note = "changed", note
