"""The listening section of the settings."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from aac_app.listening.messages import Language, ModelSize


class ListeningSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    mode: Literal["off", "always", "one_turn"] = Field(
        default="off",
        description="Sayso can hear your partner and offer replies that fit. Nothing heard is stored or leaves this "
        "computer. Where a television is on, listen to one turn at a time.",
    )
    device: str = Field(default="", description="Name of the microphone. Empty means the default one.")
    model: ModelSize = Field(default="base", description="Whisper's size. Larger is more accurate, and slower.")
    language: Language = Field(default="en", description="The partner's language; auto decides at each turn.")
