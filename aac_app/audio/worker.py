"""The child process that holds Qt's audio devices. After any trouble, the app replaces it."""

import sys
import threading

from PySide6.QtCore import QCoreApplication, QLoggingCategory

from aac_app.workers.pipe import Parent


def main() -> None:
    app = Parent()
    # Before the import, at which Qt starts to chatter. Trouble reaches the user as a message instead.
    QLoggingCategory.setFilterRules("*=false")
    from aac_app.audio.qt_audio import Audio

    events = QCoreApplication(sys.argv)
    audio = Audio(app)

    def relay() -> None:
        while True:
            audio.asked.emit(app.inbox.get())

    threading.Thread(target=relay, daemon=True).start()
    events.exec()


if __name__ == "__main__":
    main()
