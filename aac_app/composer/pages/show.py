"""The message in large letters, on the user's own screen."""

from aac_app.composer.page import Page
from aac_app.composer.pages import parts
from aac_app.composer.partner_view import partner_panels
from aac_app.composer.screen import Screen


class ShowPage(Page):
    def screen(self) -> Screen:
        composer = self.composer
        keys = (*parts.standing_keys(composer), parts.keyboard_key(composer))
        return Screen(keys, partner_panels(composer, parts.BODY, composer.draft.finished()))
