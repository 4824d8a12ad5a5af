"""A stand-in for someone else's program: a real text box, in a process of its own, that saves what it holds."""

import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPlainTextEdit


class ChatBox(QPlainTextEdit):
    """Enter sends, as in a chat, and Shift+Enter starts a line."""

    def keyPressEvent(self, event):
        if event.key() == Qt.Key.Key_Return and not event.modifiers():
            self.insertPlainText("[sent]")
        else:
            super().keyPressEvent(event)


if __name__ == "__main__":
    file = Path(sys.argv[1])
    application, box = QApplication([file.stem]), ChatBox() if "--chat" in sys.argv else QPlainTextEdit()

    def save():
        file.with_suffix(".new").write_text(box.toPlainText(), encoding="utf-8")
        file.with_suffix(".new").replace(file)

    box.textChanged.connect(save)
    box.setGeometry(0, 30, 600, 200)
    box.showFullScreen() if "--full-screen" in sys.argv else box.show()
    save()
    application.exec()
