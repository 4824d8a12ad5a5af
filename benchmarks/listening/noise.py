"""What listening makes of ten minutes without speech.

python -m benchmarks.listening.noise
"""

from aac_app.audio.turns import turns_in
from aac_app.speech.whisper import Transcriber
from tests.support.noise import noises


def main():
    transcriber = Transcriber("base", "en")
    heard = " ".join(transcriber.transcribe(turn) for turn in turns_in(noises(600))).strip()
    print(f"ten minutes of silence and noise: {heard or 'no text'}")


if __name__ == "__main__":
    main()
