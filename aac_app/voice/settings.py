"""The voice section of the settings."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Echo = Literal["off", "word", "sentence"]


class VoiceSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    voice: str = Field(default="", description="An id from `sayso say --list`. Empty means the computer's own voice.")
    rate: float = Field(default=1.0, ge=0.5, le=2.0, description="Speed of speech; 1 is normal.")
    volume: float = Field(default=0.8, ge=0.1, le=1.0, description="Loudness of speech.")
    device: str = Field(default="", description="Name of the speaker for speech. Empty means the default one.")
    lead_in_ms: int = Field(
        default=0, ge=0, le=3000, description="A pause before speech, for Bluetooth speakers that clip the first word."
    )
    echo: Echo = Field(default="off", description="Say each word or sentence as soon as it is finished, before Speak.")
    call_volume: float = Field(default=1.0, ge=0.3, le=1.0, description="Loudness of the Call alarm.")
    call_device: str = Field(default="", description="Name of the speaker for Call. Empty means the default one.")
    click_volume: float = Field(default=0.3, ge=0.0, le=1.0, description="Loudness of the selection click; 0 is off.")
