"""Choosing the partner and the topic. A new name or topic is typed as the message first."""

from dataclasses import replace
from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.draft import Draft
from aac_app.composer.pages import parts
from aac_app.composer.pages.listing import ListPage, quoted
from aac_app.profile.entries import LONGEST_NAME
from aac_app.profile.partners import Partner
from assets.translation import later, tr
from keyboards.targets import Button, Target
from predictors.punctuation import FINAL_MARKS

TOPICS = (
    later("My health"),
    later("Medicine"),
    later("Family"),
    later("Food and drink"),
    later("The news"),
    later("Sport"),
    later("Television"),
    later("Money"),
    later("Plans"),
)


def _typed_name(composer: Composer) -> str:
    text = composer.draft.finished().rstrip(FINAL_MARKS)
    return text if len(text) <= LONGEST_NAME and not composer.profile.private else ""


class PeoplePage(ListPage):
    title = later("Who are you talking with?")
    hint = later(
        "What you say to someone is offered only with them, unless you Share it. "
        "To add someone, type their name, then choose Add."
    )

    def entries(self) -> list[Button]:
        profile = self.composer.profile
        people = [Partner(tr("Anyone")), *profile.partners]
        return [
            Button(
                f"partner:{person.id or 'anyone'}",
                person.name,
                partial(self._choose, person),
                hint=person.relationship,
                active=person.id == profile.company.partner,
            )
            for person in people
        ]

    def top_keys(self) -> list[Target]:
        composer, partner = self.composer, self.composer.profile.partner
        share = partial(self._share, partner) if partner else None
        keys = [
            parts.command("topic", tr("Topic"), lambda: composer.open(TopicPage(composer)), "tag"),
            parts.command("add-partner", tr("Add"), self._add if _typed_name(composer) else None, "user-plus"),
            parts.command("share", tr("Share"), share, "share-2", active=bool(partner and partner.shared)),
        ]
        return [*super().top_keys(), *parts.placed(keys, parts.PICKS[1:])]

    def _choose(self, person: Partner) -> None:
        self.composer.home()
        self.composer.profile.choose(replace(self.composer.profile.company, partner=person.id))

    def _add(self) -> None:
        composer, name = self.composer, _typed_name(self.composer)
        composer.home()
        if composer.profile.change(
            lambda: composer.profile.stored.partners.save(Partner(name)), tr("Added"), tr("{name} is added.", name=name)
        ):
            composer.edit(lambda _: Draft())
            self._choose(composer.profile.partners[-1])

    def _share(self, partner: Partner) -> None:
        where = tr("only with them") if partner.shared else tr("in front of anyone")
        self.composer.home()
        self.composer.profile.change(
            partial(self.composer.profile.stored.partners.save, replace(partner, shared=not partner.shared)),
            tr("Not shared") if partner.shared else tr("Shared"),
            tr("What you say to {name} is now offered {where}.", name=partner.name, where=where),
        )


class TopicPage(ListPage):
    title = later("Topic")
    columns = 4

    def __init__(self, composer: Composer) -> None:
        super().__init__(composer)
        topic = composer.profile.company.topic
        now = tr("The topic is {topic}.", topic=quoted(topic)) if topic else tr("A topic steers the suggestions.")
        self.hint = f"{now}\n" + tr("For one of your own, type it first and choose Use my message.")

    def entries(self) -> list[Button]:
        current, typed = self.composer.profile.company.topic, _typed_name(self.composer)
        return [
            Button("topic:typed", tr("Use my message"), partial(self._take, typed) if typed else None, "pencil"),
            *(
                Button(
                    f"topic:{number}", topic or tr("No topic"), partial(self._choose, topic), active=topic == current
                )
                for number, topic in enumerate(("", *map(tr, TOPICS)))
            ),
        ]

    def _take(self, topic: str) -> None:
        self.composer.edit(lambda _: Draft())
        self._choose(topic)

    def _choose(self, topic: str) -> None:
        self.composer.home()
        self.composer.profile.choose(replace(self.composer.profile.company, topic=topic))
