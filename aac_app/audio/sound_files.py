"""Reads the sound files that people bring."""

from collections.abc import Iterator
from pathlib import Path

from aac_app.audio.sound import AudioError, Sound

BLOCK_FRAMES = 1 << 16
PHONE_SUFFIXES = (".m4a", ".aac", ".mp4", ".3gp")
SUFFIXES = (".wav", ".mp3", ".flac", ".ogg", ".opus", ".aif", ".aiff", *PHONE_SUFFIXES)


def read_sound_file(path: Path, rate: int) -> Iterator[Sound]:
    """In short blocks, so that a file's length does not matter. Channels are mixed."""
    import numpy as np
    import soundfile
    import soxr

    try:
        if path.suffix.lower() in PHONE_SUFFIXES:
            from aac_app.audio.phone_recordings import read_phone_recording

            path.open("rb").close()  # Qt would call a missing file damaged
            yield from read_phone_recording(path, rate)
            return
        with path.open("rb") as content, soundfile.SoundFile(content) as file:
            resampler = soxr.ResampleStream(file.samplerate, rate, 1)
            more = True
            while more:
                block = np.nan_to_num(file.read(BLOCK_FRAMES, dtype="float32", always_2d=True))
                more = len(block) == BLOCK_FRAMES
                yield Sound.from_samples(resampler.resample_chunk(block.mean(axis=1), last=not more), rate)
    except OSError as error:
        raise AudioError(f"Cannot read {path}: {error.strerror}.") from error
    except soundfile.LibsndfileError as error:
        raise AudioError(f"{path} is damaged, or is not a WAV, MP3, M4A, FLAC, Ogg or AIFF file.") from error
