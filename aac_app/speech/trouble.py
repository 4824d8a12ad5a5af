"""What the speech processes tell the window when they fail."""

from aac_app.audio.sound import AudioError
from aac_app.profile.schema import ProfileError
from aac_app.workers.messages import Trouble
from assets.libraries import ModelError
from assets.translation import later


def trouble_of(error: Exception) -> Trouble:
    """An unforeseen error's message may quote what was said, so only its kind is passed on."""
    if isinstance(error, ModelError | ProfileError | AudioError):
        return Trouble(str(error))
    return Trouble(later("Something went wrong ({kind}).", kind=type(error).__name__))
