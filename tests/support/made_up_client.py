"""A made-up client's two visits, everyday use and speech diary. A script types, and a synthetic voice reads."""

import datetime
import random
import time

from msgspec import structs

from aac_app.audio.turns import RATE
from aac_app.clinic import Condition, actions
from aac_app.clinic.access import Access
from aac_app.clinic.live.days import Day, add_days
from aac_app.clinic.phrases import read_phrases
from aac_app.profile.agreements import FIGURES, Agreements
from aac_app.speech.measures.measurer import Measurer
from aac_app.speech.measures.prompts import PASSAGE
from predictors.initials import comparable
from tests.support.clinic import Client, Strays, assess, move_back
from tests.support.diary import DAY, in_a_room, vowel
from tests.support.speech import speech


class MadeUpClient(Client):
    def __init__(self, folder):
        super().__init__(folder)
        self._random = random.Random(0)
        self.clinician.set_state("clinic first row", "0")

    def make_everything_up(self):
        self._type_a_session(pause_s=0.3)
        move_back(self.clinician, 56)
        assess(self, Strays(330, 0.5))
        self._compare_keys()
        self._type_a_session(pause_s=0.7)
        self._use_every_day()
        self._keep_a_diary()

    def _type_a_session(self, pause_s):
        self.is_asked([Condition.LETTERS, Condition.WORDS], read_phrases("short"), trials=5)
        self._take_part(pause_s)

    def _compare_keys(self):
        ways = [Access(), Access(large_keys=True), Access("switch")]
        actions.compare_access(self.clinician, ways, read_phrases("short"), 4, letters_only=True)
        self.waits()
        self._take_part(0.6)

    def _take_part(self, pause_s):
        composer = self.composer
        self.select("session:yes")
        while composer.session_keys:
            if composer.screen.target("session:start"):
                self.select("session:start")
                self._copy(composer.copying.phrase, pause_s + 0.8 * (composer.settings.gaze.method == "switch"))
            else:
                self.select(next(filter(composer.screen.target, ("session:ready", "session:answer:1"))))

    def _copy(self, phrase, pause_s):
        self.pause_s = pause_s * self._random.uniform(0.7, 1.3)
        for word in comparable(phrase).split():
            for letter in word:
                if word in map(comparable, self.labels("word")):
                    self.pick("word", word)
                    break
                if self._random.random() < 0.03:
                    self.select("key:q", "backspace")
                self.type(letter)
            else:
                self.type(" ")
        self.select("speak")

    def _use_every_day(self):
        """Eight weeks, in which typing slows by a third."""
        days = []
        for days_ago in range(56):
            speed = (9 + days_ago / 12) * self._random.uniform(0.92, 1.08)
            messages = self._random.randint(20, 40)
            characters = 24 * messages
            seconds = characters / 5 / speed * 60
            erased, lost = characters * self._random.uniform(0.03, 0.06), seconds * self._random.uniform(0.04, 0.08)
            day = datetime.date.today() - datetime.timedelta(days_ago)
            days.append(Day(day, "home", messages, characters, seconds, round(erased), seconds, lost))
        with self.clinician.transaction() as database:
            add_days(database, days)
        Agreements(self.clinician).answer(FIGURES, "yes")

    def _keep_a_diary(self):
        """The latest check is really measured. The earlier ones are the same recordings, given quicker rates."""
        measurer, sentences = Measurer(), [speech(f"{each}.").samples(RATE) / 2 for each in PASSAGE[:-1].split(". ")]
        reading = in_a_room(*(part for sentence in sentences for part in (sentence, 1.3)))
        held = in_a_room(vowel(9))
        passage, sustained = measurer.measure("passage", reading, PASSAGE), measurer.measure("vowel", held)
        for days_ago, quicker in (84, 41), (63, 28), (42, 24), (21, 8), (0, 0):
            at, check = time.time() - days_ago * DAY - 120, f"check {days_ago}"
            figures = passage.figures | {"words_per_minute": passage.figures["words_per_minute"] + quicker}
            result = structs.replace(passage, figures=figures)
            self.clinician.diary.add(check, "passage", PASSAGE, reading.encode(), result.to_json(), at)
            self.clinician.diary.add(check, "vowel", "Aaah", held.encode(), sustained.to_json(), at + 60)
        self.composer.change_settings(diary={"consent": True})
