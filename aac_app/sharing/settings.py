"""The sharing section of the settings."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class SharingSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    partner_screen: Literal["off", "spoken", "live"] = Field(
        default="off",
        description="A second screen shows the message large, once it is spoken or as it is typed, "
        "with a sign that you are typing.",
    )
    dock_edge: Literal["bottom", "top"] = Field(
        default="bottom", description="Where the keyboard docks, to type into another program."
    )
    dock_height: float = Field(
        default=0.6, ge=0.4, le=0.8, description="The docked keyboard's share of the screen's height."
    )
    learn: bool = Field(
        default=False, description="Keep and learn from text that is copied or typed into another program."
    )
