"""The gaze section of the app's settings."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class GazeSettings(Struct, frozen=True):
    """Where gaze comes from and how it selects."""

    dwell_ms: Annotated[int, Meta(ge=100, le=5000, description="How long to look at a letter.")] = 800
    suggestion_factor: Annotated[
        float, Meta(ge=1, le=4, description="Dwell time for a suggestion, as a multiple of that for a letter.")
    ] = 1.25
    command_factor: Annotated[
        float, Meta(ge=1, le=4, description="Dwell time for Speak, Call and page changes, as a multiple.")
    ] = 1.25
    destructive_factor: Annotated[
        float, Meta(ge=1, le=4, description="Dwell time for keys that remove text, such as Clear, as a multiple.")
    ] = 1.75
    wake_ms: Annotated[int, Meta(ge=1500, le=6000, description="How long to look at Wake or Call while resting.")] = (
        2000
    )
    adaptive_dwell: Annotated[
        bool, Meta(description="Shorten the dwell for likely letters, and follow how often you correct.")
    ] = False
    method: Annotated[
        Literal["dwell", "switch", "blink", "scan"],
        Meta(
            description="How to select: keep looking, look and press a switch, look and blink slowly, "
            "or press a switch as rows and keys light up in turn."
        ),
    ] = "dwell"
    long_blink_ms: Annotated[int, Meta(ge=400, le=2000, description="The shortest blink that selects.")] = 700
    scan_step_ms: Annotated[int, Meta(ge=300, le=6000, description="How long scanning stays on each row or key.")] = (
        1200
    )
    drift_correction: Annotated[bool, Meta(description="Follow slow drift of the tracker while you type.")] = True
    source: Annotated[
        str, Meta(description="Where gaze comes from: pointer, tobii, gazepoint, dasher, replay or a plug-in's name.")
    ] = "pointer"
    still_pointer: Annotated[
        Literal["auto", "lost", "dwell"],
        Meta(
            description="What a motionless pointer means: lost eyes, a dwell, "
            "or (auto) lost eyes only if it has been trembling as a gaze does."
        ),
    ] = "auto"
    tobii_python: Annotated[str, Meta(description="The Python 3.10 program that has tobii-research installed.")] = ""
    tobii_address: Annotated[str, Meta(description="The Tobii tracker's address; empty takes the first one found.")] = (
        ""
    )
    eye: Annotated[
        Literal["both", "left", "right"], Meta(description="Which eye a Tobii or Gazepoint tracker follows.")
    ] = "both"
    gazepoint_host: Annotated[str, Meta(description="The computer that runs Gazepoint Control.")] = "127.0.0.1"
    gazepoint_port: Annotated[int, Meta(ge=1, le=65535, description="Gazepoint Control's port.")] = 4242
    dasher_port: Annotated[
        int, Meta(ge=1, le=65535, description="The UDP port on this computer that a Dasher bridge sends gaze to.")
    ] = 5555
    replay_file: Annotated[str, Meta(description="The CSV file that the replay source plays.")] = ""
    replay_loop: Annotated[bool, Meta(description="Play the recording again and again.")] = False
    replay_width: Annotated[int, Meta(ge=1, description="The recorded screen's width, for a file in pixels.")] = 1920
    replay_height: Annotated[int, Meta(ge=1, description="The recorded screen's height, for a file in pixels.")] = 1080
    record: Annotated[
        bool, Meta(description="Save gaze to CSV files in the profile. What you typed can be read from them.")
    ] = False
    viewing_distance_cm: Annotated[
        float, Meta(ge=20, le=200, description="From the eyes to the screen, for reporting accuracy in degrees.")
    ] = 60

    def same_source(self, other: "GazeSettings") -> bool:
        """Whether a connection made with `other` can stay open."""
        prefixes = ("source", "eye", f"{self.source}_")
        names = (name for name in self.__struct_fields__ if name.startswith(prefixes))
        return all(getattr(self, name) == getattr(other, name) for name in names)
