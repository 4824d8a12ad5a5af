"""The child process that measures recordings and cuts them."""

from aac_app.speech.measures.messages import Cut, Measure, Measured, Pieces
from aac_app.speech.trouble import trouble_of
from aac_app.workers.messages import Progress
from aac_app.workers.pipe import Parent


def main() -> None:
    parent = Parent()
    from aac_app.speech.measures.cutting import cut
    from aac_app.speech.measures.measurer import Measurer

    measurer = Measurer(lambda share: parent.send(Progress(share)))
    while True:
        try:
            match parent.inbox.get():
                case Measure(uid, task, sound, text, usual_pitch, confirmed):
                    result = measurer.measure(task, sound, text, usual_pitch=usual_pitch, confirmed=confirmed)
                    parent.send(Measured(uid, result.to_json()))
                case Cut(sound, phrases):
                    parent.send(Pieces(cut(measurer, sound, phrases)))
        except Exception as error:
            parent.send(trouble_of(error))


if __name__ == "__main__":
    main()
