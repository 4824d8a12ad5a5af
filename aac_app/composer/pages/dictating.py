"""The main screen while dictation is on."""

from dataclasses import replace

from aac_app.composer.composer import Composer
from aac_app.composer.dictating import Dictating
from aac_app.composer.pages import parts
from aac_app.composer.pages.keyboard import KeyboardPage
from aac_app.composer.screen import Screen
from aac_app.composer.suggestions import Question
from assets.translation import later, tr
from keyboards.targets import Button, Kind, Target

HINT = later("Say one sentence, at your own pace. Typing its initials helps. Undo drops the recording.")


class DictatingKeyboard(KeyboardPage):
    def __init__(self, composer: Composer, dictating: Dictating) -> None:
        super().__init__(composer)
        self.dictating = dictating

    @property
    def takes_glances(self) -> bool:
        """Eyes wander while their owner talks."""
        return not self.dictating.take

    def question(self) -> Question:
        return self.dictating.question(super().question())

    def screen(self) -> Screen:
        screen, take = super().screen(), self.dictating.take
        if take and self.composer.draft is take.began_on and not self.composer.suggestions.can_go_back:
            keys = (replace(key, action=self.dictating.cancel) if key.id == "undo" else key for key in screen.targets)
            screen = replace(screen, targets=tuple(keys))
        return replace(screen, microphone_open=self.dictating.microphone != "closed")

    def backspace(self) -> None:
        if self.dictating.take and not self.composer.draft.pending:
            self.dictating.cancel()
        else:
            super().backspace()

    def leave(self) -> None:
        self.dictating.close_microphone()

    def _is_idle(self) -> bool:
        return not self.dictating.take and super()._is_idle()

    def _expects_sentences(self) -> bool:
        return bool(self.dictating.take) or super()._expects_sentences()

    def _microphone_keys(self) -> list[Button]:
        dictating = self.dictating
        if dictating.microphone != "closed":
            is_lit = dictating.microphone == "listening"  # the eyes are still on it, so it says when to begin
            key = parts.command("talk", tr("Done"), dictating.close_microphone, "check", active=is_lit)
        else:
            label = tr("Talk again") if dictating.take else tr("Talk")
            exercise = self.composer.exercise
            start = self.composer.then_home(dictating.start) if not exercise or exercise.dictation else None
            key = parts.command("talk", label, start, "speech")
        return [*super()._microphone_keys(), key]

    def _mode_keys(self) -> list[Target]:
        if not self.dictating.left_out:
            return super()._mode_keys()
        insist = Target("insist", tr("It was me"), Kind.COMMAND, parts.SIDE_BOTTOM, self.dictating.insist, "check")
        return [*super()._mode_keys(), insist]

    def _hint(self) -> str:
        if self.dictating.microphone == "waiting":
            return later("Wait to speak.")
        return HINT if self.dictating.take else super()._hint()
