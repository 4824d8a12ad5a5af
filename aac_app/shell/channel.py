"""The one channel between a profile's keyboard and Sayso's other windows: a local socket, private to the account."""

import logging
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from msgspec import DecodeError, json
from PySide6.QtCore import QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from aac_app.shell.channel_messages import WindowMessage


def _address(folder: Path) -> str:
    return f"sayso-{sha256(os.fsencode(Path.home()) + os.fsencode(folder.resolve())).hexdigest()[:16]}"


class Line(QObject):
    """One window's connection, from either end. A message is a line of JSON."""

    received = Signal(object)

    def __init__(self, socket: QLocalSocket | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.socket = socket or QLocalSocket()
        self.socket.setParent(self)
        self.socket.readyRead.connect(self._read)

    @property
    def is_open(self) -> bool:
        return self.socket.state() == QLocalSocket.LocalSocketState.ConnectedState

    def reach(self, folder: Path) -> bool:
        """Connect to that profile's keyboard, if one is open and this is not connected yet."""
        if self.socket.state() == QLocalSocket.LocalSocketState.UnconnectedState:
            self.socket.connectToServer(_address(folder))
        return self.is_open

    def send(self, message: WindowMessage) -> None:
        if self.is_open:
            self.socket.write(json.encode(message) + b"\n")
            self.socket.flush()  # the sender may be about to work for a long time

    def _read(self) -> None:
        while self.socket.canReadLine():
            with suppress(DecodeError):  # from another version of Sayso
                self.received.emit(json.decode(self.socket.readLine().data(), type=WindowMessage))


class Channel(QLocalServer):
    """The keyboard's end. Only the copy that holds the profile opens it."""

    received = Signal(Line, object)

    def __init__(self, folder: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.lines: list[Line] = []
        self.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self.newConnection.connect(self._accept)
        QLocalServer.removeServer(_address(folder))  # a killed keyboard leaves its socket behind
        if not self.listen(_address(folder)):
            logging.getLogger(__name__).warning("Other windows cannot reach the keyboard: %s", self.errorString())

    def send(self, message: WindowMessage) -> None:
        for line in tuple(self.lines):
            line.send(message)

    def close(self) -> None:
        """Lines that outlived it would report their end to an object that is gone."""
        for line in tuple(self.lines):
            line.socket.abort()
        super().close()

    def _accept(self) -> None:
        line = Line(self.nextPendingConnection(), self)
        self.lines.append(line)
        line.received.connect(lambda message: self.received.emit(line, message))
        line.socket.disconnected.connect(lambda: self._drop(line))

    def _drop(self, line: Line) -> None:
        self.lines.remove(line)
        line.deleteLater()
