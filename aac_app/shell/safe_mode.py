"""How much of the profile a run uses. Whatever is wrong with it, the user gets one to speak with."""

import logging
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from aac_app.composer.notices import Notice
from aac_app.profile.recovery import not_saving, open_for_speaking, stand_in
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import unsaved
from aac_app.profile.store import Profile
from aac_app.shell.messages import Launch, Mode
from aac_app.shell.one_copy import Ownership
from assets.translation import later

SAFE_SETTINGS: Mapping[str, Mapping[str, object]] = {
    "prediction": {"model": "off", "plugins": "", "ngram_folder": ""},
    "voice": {"voice": "", "spanish_voice": ""},
    "gaze": {"record": False},
    "listening": {"mode": "off"},
    "dictation": {"on": False},
}
WAY_OUT = later("To leave it: More, Settings, Leave safe mode.")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Start:
    profile: Profile
    notices: tuple[Notice, ...] = ()
    overrides: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """Settings for this run only, by section."""


def open_for(launch: Launch, folder: Path, ownership: Ownership) -> Start:
    overrides = dict(SAFE_SETTINGS) if launch.mode else {}
    if launch.dwell_ms:
        overrides["gaze"] = {**overrides.get("gaze", {}), "dwell_ms": launch.dwell_ms, "adaptive_dwell": False}
    if launch.glance and not launch.mode:
        overrides["gaze"] = {**overrides.get("gaze", {}), "method": "glance"}
    if launch.mode is Mode.BARE:
        detail = later("Sayso kept stopping, so it follows the pointer and keeps nothing.") + f" {WAY_OUT}"
        return Start(_draft_only(folder), (Notice(later("Safe mode"), detail, problem=True),), overrides)
    profile, notices = _open(folder, ownership)
    if launch.mode is Mode.SAFE:
        detail = later("Sayso kept stopping, so the language model and your chosen voice are off.") + f" {WAY_OUT}"
        notices = (Notice(later("Safe mode"), detail, problem=True), *notices)
    elif launch.replay:
        overrides["gaze"] = {**overrides.get("gaze", {}), "source": "replay", "replay_file": str(launch.replay)}
    return Start(profile, notices, overrides)


def _open(folder: Path, ownership: Ownership) -> tuple[Profile, tuple[Notice, ...]]:
    if ownership is Ownership.OWNED:
        profile, trouble = open_for_speaking(folder)
    else:
        profile, trouble = (
            stand_in(folder),
            not_saving(ProfileError(later("Another copy of Sayso has this profile open."))),
        )
    if trouble:
        log.warning("%s", trouble.detail)
    return profile, (Notice(*trouble, problem=True),) if trouble else ()


def _draft_only(folder: Path) -> Profile:
    """The database is not opened, as it may be why Sayso keeps stopping. Private is as it was."""
    profile, kept = Profile.temporary(), unsaved.read(folder)
    profile.home, profile.is_stand_in = folder, True
    with suppress(OSError):
        if not (folder / unsaved.FILE).exists():  # in format 2, the message is in the database
            with closing(stand_in(folder)) as saved:
                kept = unsaved.Unsaved(*saved.draft())
    profile.save_draft(kept.before_cursor, kept.after_cursor, kept.remark)
    return profile
