"""Mono audio in memory, and its conversion from and to files."""

import io
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FULL_SCALE = 32767
COMPRESSION = 2.0


class AudioError(Exception):
    """A problem with a voice, a device or a sound file, in words for the user."""


@dataclass(frozen=True)
class Sound:
    """16-bit mono samples. numpy is imported on use, which keeps it out of the window's start-up."""

    pcm: bytes
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.pcm) / 2 / self.rate

    @property
    def peak(self) -> float:
        """From 0 to 1."""
        return float(abs(self.samples()).max(initial=0))

    @classmethod
    def from_samples(cls, samples: "NDArray[np.floating]", rate: int) -> Self:
        return cls((samples.clip(-1, 1) * FULL_SCALE).round().astype("<i2").tobytes(), rate)

    def samples(self, rate: int | None = None) -> "NDArray[np.float32]":
        """From -1 to 1, resampled if a rate is given."""
        import numpy as np
        import soxr

        samples = np.frombuffer(self.pcm, "<i2").astype(np.float32) / np.float32(FULL_SCALE)
        return np.asarray(soxr.resample(samples, self.rate, rate or self.rate), np.float32)

    def between(self, start_s: float, end_s: float) -> Self:
        return type(self)(self.pcm[2 * round(start_s * self.rate) : 2 * round(end_s * self.rate)], self.rate)

    def compressed(self) -> Self:
        """Louder with no higher peak: the soft parts are raised, and the loud ones rounded off."""
        import numpy as np

        return self.from_samples(np.tanh(COMPRESSION * self.samples()), self.rate)

    @classmethod
    def decode(cls, content: bytes) -> Self:
        import soundfile

        try:
            samples, rate = soundfile.read(io.BytesIO(content), dtype="float32", always_2d=True)
        except soundfile.LibsndfileError as error:
            raise AudioError("The recording is damaged.") from error
        return cls.from_samples(samples.mean(axis=1), rate)

    def encode(self) -> bytes:
        """As a FLAC file."""
        import soundfile

        file = io.BytesIO()
        soundfile.write(file, self.samples(), self.rate, format="FLAC")
        return file.getvalue()
