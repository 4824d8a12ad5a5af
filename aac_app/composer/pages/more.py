"""The way to every other page. To add one, add its line to `ToolsPage.groups`, or to More's if it is used all day."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aac_app.composer.pages import parts
from aac_app.composer.pages.agreements import agreement_keys
from aac_app.composer.pages.choosing import choice_entries
from aac_app.composer.pages.edit import EditPage
from aac_app.composer.pages.history import HistoryPage
from aac_app.composer.pages.listing import GroupsPage
from aac_app.composer.pages.other_windows import aside_key, dock_key
from aac_app.composer.pages.people import PeoplePage
from aac_app.composer.pages.phrases import PhrasesPage
from aac_app.composer.pages.settings import SettingsPage
from aac_app.composer.pages.show import ShowPage
from aac_app.composer.pages.texts import TextsPage
from aac_app.composer.pages.words import WordsPage
from aac_app.composer.partner_view import set_phrases
from aac_app.composer.screen import Screen
from aac_app.composer.services import HelperWindow
from aac_app.voice.messages import Loudness
from assets.translation import later, tr
from keyboards.targets import Button, Kind, Target


class MorePage(GroupsPage):
    title, reading = later("More"), parts.BESIDE_SIDE

    def groups(self) -> dict[str, list[Button]]:
        composer = self.composer
        edit = self.opening(EditPage) if composer.draft.text else None
        return {
            tr("Say"): [
                Button("phrases", tr("Phrases"), self.opening(PhrasesPage), "message-square-text"),
                Button("history", tr("History"), self.opening(HistoryPage), "history"),
                Button("texts", tr("Long texts"), self.opening(TextsPage), "scroll-text"),
                Button("be-heard", tr("Be heard"), self.opening(BeHeardPage), "megaphone"),
            ],
            tr("Options"): [
                Button("people", tr("People, topic"), self.opening(PeoplePage), "users"),
                self._private_key(),
                Button("settings", tr("Settings"), self.opening(SettingsPage), "settings"),
                Button("tools", tr("Tools"), self.opening(ToolsPage), "toolbox"),
            ],
            tr("This message"): [
                Button("edit", tr("Edit"), edit, "text-cursor"),
                parts.remark_key(composer),
                parts.clear_key(composer),
            ],
        }

    def top_keys(self) -> list[Target]:
        # No idle gaze comes here, so the usual dwell will do.
        answers = (replace(key, kind=Kind.ENTRY) for key in parts.answer_keys(self.composer))
        return [*answers, *parts.placed(self.composer.session_keys, parts.PICKS[3:])]

    def _private_key(self) -> Button:
        private = self.composer.profile.private
        switch = self.composer.then_home(partial(self.composer.set_private, not private))
        if self.composer.in_remark:  # ending it would erase the message that waits unseen
            return Button("private", tr("Private"), None, "lock")
        if not private:
            return Button("private", tr("Private"), switch, "lock")
        label = tr("Clear, end Private") if self.composer.draft.text else tr("End Private")
        return Button("private", label, switch, "lock-open", active=True, kind=Kind.DESTRUCTIVE)


class BeHeardPage(GroupsPage):
    title, hint = later("Be heard"), later("Quieter and Louder change only the next thing that you say.")

    def groups(self) -> dict[str, list[Button]]:
        composer = self.composer
        laugh = composer.then_home(partial(composer.say, set_phrases(composer).laugh))
        show = None if composer.profile.private else self.opening(ShowPage)
        return {
            tr("Sounds"): [
                Button("laugh", tr("Laugh"), laugh, "laugh"),
                Button("chime", tr("Chime"), composer.then_home(composer.services.sounds.chime), "bell-ring"),
            ],
            tr("Next message"): [
                self._loudness_key("quieter", tr("Quieter"), "volume-1"),
                self._loudness_key("louder", tr("Louder"), "megaphone"),
            ],
            tr("If they missed it"): [
                Button("show", tr("Show large"), show, "presentation"),
                replace(parts.again_key(composer), kind=Kind.ENTRY),
            ],
        }

    def _loudness_key(self, loudness: Loudness, label: str, icon: str) -> Button:
        conversation = self.composer.conversation
        is_on = conversation.loudness == loudness

        def switch() -> None:
            conversation.loudness = "usual" if is_on else loudness

        return Button(loudness, label, self.composer.then_home(switch), icon, active=is_on)


class ToolsPage(GroupsPage):
    """It also shows the notices that ask nothing of the user."""

    title = later("Tools")

    def screen(self) -> Screen:
        self.hint = " · ".join(notice.title for notice in self.composer.notices.all() if notice.quiet)
        return super().screen()

    def groups(self) -> dict[str, list[Button]]:
        composer, can_record = self.composer, self.composer.services.own_speech is not None
        open_clinic = None if composer.session_keys else self._opening_window("Clinic")
        copy = composer.once_meant(tr("Copy"), composer.then_home(composer.other_program.copy))
        can_copy = composer.services.desktop and composer.draft.text.strip() and not composer.in_remark
        return {
            tr("Words and speech"): [
                Button("my-words", tr("My words"), self.opening(WordsPage), "book-open"),
                *(replace(entry, icon="mic") for entry in choice_entries(composer, "tools")),
                Button("dictation", tr("Dictation"), self._open_dictation if can_record else None, "speech"),
                Button("diary", tr("Speech diary"), self._open_diary if can_record else None, "audio-lines"),
            ],
            tr("This computer"): [
                dock_key(composer),
                aside_key(composer),
                Button("copy", tr("Copy"), copy if can_copy else None, "copy"),
            ],
            tr("For helpers"): [
                Button("setup", tr("Set-up"), self._opening_window("set-up"), "sliders-horizontal"),
                Button("clinic", tr("Clinic"), open_clinic, "chart-column"),
                *agreement_keys(composer),
            ],
        }

    def _opening_window(self, name: HelperWindow) -> Callable[[], None] | None:
        open_window = self.composer.services.open_window
        return open_window and self.composer.then_home(partial(open_window, name))

    def _open_dictation(self) -> None:
        from aac_app.composer.pages.enrolment import DictationPage  # those who never talk need not load these

        if own_speech := self.composer.services.own_speech:
            self.composer.open(DictationPage(self.composer, own_speech()))

    def _open_diary(self) -> None:
        from aac_app.composer.pages.diary import DiaryPage

        if own_speech := self.composer.services.own_speech:
            self.composer.open(DiaryPage(self.composer, own_speech()))
