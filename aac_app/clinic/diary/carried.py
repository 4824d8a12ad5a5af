"""The part of the speech diary that goes in the carried file: its figures and scores, and no sound."""

import sqlite3
import time

from msgspec import Struct, structs

from aac_app.clinic.diary.scores import Scores, check_scores, read_scores
from aac_app.profile.diary import DiaryTake, add_carried
from aac_app.profile.store import Profile
from aac_app.speech.measures.results import Measurement
from aac_app.speech.measures.trends import result_of


class CarriedDiary(Struct, frozen=True):
    takes: list[DiaryTake] = []
    scores: list[Scores] = []

    @classmethod
    def of(cls, profile: Profile) -> "CarriedDiary":
        """What the recogniser heard stays behind: it may be something that was said in the room."""
        measured = ((take, result_of(take)) for take in profile.diary.takes())
        takes = [take._replace(result=structs.replace(found, heard="").to_json()) for take, found in measured if found]
        return cls(takes, read_scores(profile))

    @property
    def checks(self) -> int:
        return len({take.check for take in self.takes})

    def validate(self) -> None:
        for take in self.takes:
            if Measurement.from_json(take.result).task != take.task or not 0 < take.at < 2 * time.time():
                raise ValueError
        for each in self.scores:
            check_scores(each)

    def lacking_in(self, profile: Profile) -> "CarriedDiary":
        """A text can be corrected only where its sound is, so that correction replaces a copy of the figures."""
        here, days = {take.uid: take for take in profile.diary.takes()}, {each.day for each in read_scores(profile)}

        def is_news(take: DiaryTake) -> bool:
            if take.uid not in here:
                return True
            return take.corrected and take != here[take.uid] and not profile.diary.has_sound(take.uid)

        return CarriedDiary(list(filter(is_news, self.takes)), [each for each in self.scores if each.day not in days])

    def add_to(self, database: sqlite3.Connection) -> None:
        add_carried(database, self.takes, (each.stored for each in self.scores))
