"""What the user is told about the language model and the microphone."""

from aac_app.composer.notices import Notice
from aac_app.composer.services import Listening, microphone_is_open
from assets.translation import tr
from predictors.protocols import ModelStatus


def model_notice(status: ModelStatus) -> Notice | None:
    meanwhile = " " + tr("You can type meanwhile, with simpler suggestions.")
    match status.state:
        case "downloading":
            done = "" if status.progress is None else f" {status.progress:.0%}"
            detail = tr("The language model downloads only once.") + meanwhile
            return Notice(tr("Downloading") + done, detail, progress=status.progress)
        case "loading":
            return Notice(tr("Model loading"), tr("The language model is loading.") + meanwhile)
        case "failed":
            detail = f"{status.message} " + tr("Sayso keeps trying.") + meanwhile
            return Notice(tr("No language model"), detail, problem=True)
        case "ready" if status.message:
            return Notice(tr("Plug-in set aside"), status.message, problem=True)
    return None


def listening_notice(listening: Listening | None) -> Notice | None:
    if listening is None:
        return None
    if microphone_is_open(listening):
        return Notice(tr("Hearing speech") if listening.state == "hearing" else tr("Microphone on"), leading=True)
    if listening.state == "failed":
        return Notice(tr("Not listening"), listening.notice, problem=True)
    if listening.progress is not None:
        detail = tr("Downloading the model for listening, once only: {progress}.", progress=f"{listening.progress:.0%}")
        return Notice(tr("Getting listener"), detail, progress=listening.progress)
    return Notice(tr("Microphone starting")) if listening.state == "loading" else None
