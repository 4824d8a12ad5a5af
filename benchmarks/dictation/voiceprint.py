"""How well dictation tells the user's voice from another's, and the making of the mixture that it starts from.

    python -m benchmarks.dictation.voiceprint measure FOLDER
    python -m benchmarks.dictation.voiceprint train FOLDER...

To measure, the folder's manifest.csv has the columns path, speaker, sex and role (enrol or eval). To train, the folders
hold sound files of many speakers.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from aac_app.audio.sound_files import SUFFIXES, read_whole
from aac_app.audio.turns import RATE
from aac_app.speech.own.voiceprint import OWN_SHARE, VOICES, Frames, Voiceprint, voiced_frames
from benchmarks.recordings import rows_of, share

GAUSSIANS = 64
SHORT_FRAMES = 70


def frames_in(file: Path) -> Frames:
    return voiced_frames(read_whole(file, RATE, 120))


def train(folders: list[str]) -> None:
    from sklearn.mixture import GaussianMixture

    files = sorted(file for folder in folders for file in Path(folder).rglob("*") if file.suffix in SUFFIXES)
    frames = np.concatenate([frames_in(file) for file in files])
    mixture = GaussianMixture(GAUSSIANS, covariance_type="diag", max_iter=40, random_state=0).fit(frames)
    np.savez(VOICES, weights=mixture.weights_, means=mixture.means_, variances=mixture.covariances_)
    print(f"{len(files)} files, {len(frames)} frames")


def measure(folder: str) -> None:
    clips, sexes = defaultdict(list), {}
    for row in rows_of(folder):
        clips[row["speaker"], row["role"]].append(frames_in(row["path"]))
        sexes[row["speaker"]] = row["sex"]
    for recorded, length in (2, None), (30, None), (30, SHORT_FRAMES):
        accepted = defaultdict(list)
        for user in sexes:
            voice = Voiceprint(clips[user, "enrol"][:recorded])
            for other in sexes:
                who = "the user" if other == user else "same sex" if sexes[other] == sexes[user] else "other sex"
                accepted[who] += [voice.likeness(frames[:length]) >= OWN_SHARE for frames in clips[other, "eval"]]
        shares = ", ".join(f"{who} {share(each)}" for who, each in sorted(accepted.items()))
        print(f"{recorded} recordings, {'0.7 s' if length else 'a sentence'}: taken for the user: {shares}")


if __name__ == "__main__":
    if sys.argv[1] == "train":
        train(sys.argv[2:])
    else:
        measure(sys.argv[2])
