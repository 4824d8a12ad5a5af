"""A stand-in for someone else's program: a real text box, in a process of its own, that saves what it holds."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication, QPlainTextEdit

if __name__ == "__main__":
    file = Path(sys.argv[1])
    application, box = QApplication([file.stem]), QPlainTextEdit()

    def save():
        file.with_suffix(".new").write_text(box.toPlainText(), encoding="utf-8")
        file.with_suffix(".new").replace(file)

    box.textChanged.connect(save)
    box.setGeometry(0, 30, 600, 200)
    box.showFullScreen() if "--full-screen" in sys.argv else box.show()
    save()
    application.exec()
